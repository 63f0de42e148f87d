package dev.jobplex.programs.sort;

import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The constants for the date and time of the run. Each may be written with an ampersand in front. */
final class RunTime {
    /** @param packed whether it is a number, which DATE1P and its like ask for */
    record Value(String text, boolean packed) {}

    private static final Pattern NUMBERED = Pattern.compile("&?(DATE|TIME)([1-3])(?:(P)|\\((.)\\))?([-+][0-9]{1,4})?");
    private static final Pattern SHAPED = Pattern.compile("&?(DATE|YDDD|TIME)(NS)?(?:=?\\((.*)\\)|=(.+))?");
    private static final Pattern YEAR = Pattern.compile("Y'(?:([0-9]{2,6}|LOW|BLANKS|HIGH)'|(DATE[1-3])'([-+].*)?)");

    private RunTime() {}

    /** DATE1 to DATE5 in a comparison. */
    static Optional<Constant> comparand(Term term, LocalDateTime now) {
        return numbered(term.text(), now)
                .filter(value -> term.text().contains("DATE"))
                .map(value -> new Constant(
                        value.packed() ? Constant.Kind.NUMBER : Constant.Kind.CHARACTERS, value.text(), term.place()));
    }

    /** The digits or the word of a Y'...' constant. */
    static Optional<String> yearConstant(String spelling, LocalDateTime now) {
        Matcher year = YEAR.matcher(spelling);
        if (!year.matches()) {
            return Optional.empty();
        }
        return year.group(1) != null
                ? Optional.of(year.group(1))
                : numbered(year.group(2) + Objects.toString(year.group(3), ""), now)
                        .map(value -> value.text().substring(2));
    }

    /** Any of the items of a reformatting list or a report. */
    static Optional<Value> item(Term term, LocalDateTime now) {
        Matcher shaped = SHAPED.matcher(term.text());
        if (!shaped.matches()) {
            return numbered(term.text(), now);
        }
        boolean separated = shaped.group(2) == null;
        String form = shaped.group(3) != null ? shaped.group(3) : shaped.group(4);
        if (shaped.group(1).equals("TIME")) {
            return Optional.of(new Value(time(term, form, separated, now), false));
        }
        boolean julian = shaped.group(1).equals("YDDD");
        return Optional.of(
                new Value(DateShape.spelt(term, form, julian, separated).text(now.toLocalDate()), false));
    }

    private static Optional<Value> numbered(String text, LocalDateTime now) {
        if (text.matches("&?DATE[45]")) {
            String pattern = "uuuu-MM-dd-HH.mm.ss" + (text.endsWith("5") ? ".SSSSSS" : "");
            return Optional.of(new Value(format(now, pattern), false));
        }
        Matcher found = NUMBERED.matcher(text);
        if (!found.matches() || (found.group(1).equals("TIME") && found.group(5) != null)) {
            return Optional.empty();
        }
        long offset = found.group(5) == null ? 0 : Long.parseLong(found.group(5));
        String parts = switch (found.group(1) + found.group(2)) {
            case "DATE1" -> format(now.plusDays(offset), "uuuu MM dd");
            case "DATE2" -> format(now.plusMonths(offset), "uuuu MM");
            case "DATE3" -> format(now.plusDays(offset), "uuuu DDD");
            case "TIME1" -> format(now, "HH mm ss");
            case "TIME2" -> format(now, "HH mm");
            default -> format(now, "HH");
        };
        return Optional.of(new Value(parts.replace(" ", Objects.toString(found.group(4), "")), found.group(3) != null));
    }

    private static String time(Term term, @Nullable String given, boolean separated, LocalDateTime now) {
        String form = given != null ? given : separated ? "24:" : "24";
        if (!form.matches(separated ? "(12|24)." : "12|24")) {
            throw SortError.syntax(term.place(), "EXPECTED 12 OR 24" + (separated ? ", AND A SEPARATOR" : ""));
        }
        return clock(form, now);
    }

    /** @param form 12 or 24, and the separator if there is one */
    static String clock(String form, LocalDateTime now) {
        boolean halfDays = form.startsWith("12");
        String clock = format(now, halfDays ? "hh mm ss" : "HH mm ss").replace(" ", form.substring(2));
        return halfDays ? clock + (now.getHour() < 12 ? " am" : " pm") : clock;
    }

    private static String format(LocalDateTime time, String pattern) {
        return DateTimeFormatter.ofPattern(pattern, Locale.ROOT).format(time);
    }
}
