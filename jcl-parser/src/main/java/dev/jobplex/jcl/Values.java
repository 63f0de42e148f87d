package dev.jobplex.jcl;

import dev.jobplex.jcl.model.TimeLimit;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the kinds of value that many parameters share. A missing, empty or reported value is null. */
final class Values {
    private static final int MOST_MINUTES = 357_912;
    private static final int UNLIMITED_MINUTES = 1440;
    private static final List<String> YES_OR_NO = List.of("YES", "Y", "NO", "N");

    record Endings(@Nullable String normal, @Nullable String abnormal) {}

    private final Problems problems;

    Values(Problems problems) {
        this.problems = problems;
    }

    <E extends Enum<E>> @Nullable E choice(@Nullable Operand operand, List<E> choices) {
        if (operand == null || operand.value().isEmpty()) {
            return null;
        }
        String text = plain(operand);
        for (int i = 0; i < choices.size(); i++) {
            if (choices.get(i).name().equals(text)) {
                return choices.get(i);
            }
        }
        refuse(operand, choices.stream().map(Enum::name).toList());
        return null;
    }

    @Nullable
    String word(@Nullable Operand operand, List<String> choices) {
        if (operand == null || operand.value().isEmpty()) {
            return null;
        }
        String text = plain(operand);
        if (choices.contains(text)) {
            return text;
        }
        refuse(operand, choices);
        return null;
    }

    private void refuse(Operand operand, List<String> choices) {
        String text = plain(operand);
        String message = text + " is not valid here in " + operand.field() + "; use " + String.join(", ", choices);
        problems.misspelt(MessageId.BAD_VALUE, operand.valueOnly(), message, text, choices);
    }

    @Nullable
    Boolean yesOrNo(@Nullable Operand operand) {
        String word = word(operand, YES_OR_NO);
        return word == null ? null : word.charAt(0) == 'Y';
    }

    @Nullable
    Integer number(@Nullable Operand operand, int least, int most) {
        if (operand == null || operand.value().isEmpty()) {
            return null;
        }
        int number = Names.number(plain(operand));
        if (number < least || number > most) {
            problems.badValue(
                    operand,
                    operand.field() + " needs a number from " + least + " to " + most + " here, not "
                            + operand.value());
            return null;
        }
        return number;
    }

    @Nullable
    String name(@Nullable Operand operand, String what) {
        if (operand == null) {
            return null;
        }
        String text = plain(operand);
        if (Names.isName(text)) {
            return text;
        }
        problems.badValue(operand, "'" + text + "' is not a valid " + what + " name: use " + Names.RULE);
        return null;
    }

    @Nullable
    String dataSetName(Operand operand, String name) {
        String fault = Names.dataSetFault(name);
        if (fault != null) {
            problems.badValue(operand, "'" + name + "' is not a valid data set name: " + fault);
        }
        return fault == null ? name : null;
    }

    @Nullable
    String outputClass(@Nullable Operand operand) {
        if (operand == null || operand.value().isEmpty()) {
            return null;
        }
        String text = Syntax.unquote(plain(operand));
        if (text.length() == 1 && (Names.isDigit(text.charAt(0)) || (text.charAt(0) >= 'A' && text.charAt(0) <= 'Z'))) {
            return text;
        }
        problems.badValue(operand, "an output class is one capital letter or digit, not " + text);
        return null;
    }

    /** The subparameters. Reports those past the number that the parameter has, and any with a keyword. */
    List<Operand> atMost(Operand operand, int most) {
        List<Operand> parts = operand.parts();
        for (int i = 0; i < parts.size(); i++) {
            if (i >= most || !parts.get(i).isPositional()) {
                String message = i >= most
                        ? operand.field() + " takes at most " + most + (most == 1 ? " value" : " values")
                        : operand.field() + " has no subparameter "
                                + parts.get(i).key();
                problems.error(MessageId.BAD_VALUE, parts.get(i), message);
                break;
            }
        }
        return parts;
    }

    @Nullable
    TimeLimit time(@Nullable Operand operand) {
        if (operand == null) {
            return null;
        }
        atMost(operand, 2);
        Operand first = operand.part(0);
        if (!first.value().isEmpty() && Names.isStart(first.value().charAt(0))) {
            String word = word(first, List.of("NOLIMIT", "MAXIMUM"));
            return "MAXIMUM".equals(word)
                    ? new TimeLimit.Cpu(Duration.ofMinutes(MOST_MINUTES))
                    : new TimeLimit.Unlimited();
        }
        Integer minutes = number(first, 0, MOST_MINUTES);
        Integer seconds = number(operand.part(1), 0, 59);
        if (minutes == null && seconds == null) {
            return null;
        }
        Duration duration =
                Duration.ofMinutes(minutes == null ? 0 : minutes).plusSeconds(seconds == null ? 0 : seconds);
        if (duration.equals(Duration.ofMinutes(UNLIMITED_MINUTES))) {
            return new TimeLimit.Unlimited();
        }
        return duration.isZero() ? new TimeLimit.Remainder() : new TimeLimit.Cpu(duration);
    }

    /** PATHDISP and OUTDISP: what happens at a normal and at an abnormal end. The second defaults to the first. */
    Endings endings(@Nullable Operand operand, List<String> choices) {
        if (operand == null) {
            return new Endings(null, null);
        }
        atMost(operand, 2);
        String normal = word(operand.part(0), choices);
        return new Endings(normal, operand.part(1).isEmpty() ? normal : word(operand.part(1), choices));
    }

    /** A single value may stand in parentheses. */
    static String plain(Operand operand) {
        String value = operand.value();
        return Syntax.isList(value) ? value.substring(1, value.length() - 1) : value;
    }
}
