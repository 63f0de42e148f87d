package dev.jobplex.programs.tso;

import dev.jobplex.records.ZosName;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The operands of EXECIO.
 *
 * @param count null for an asterisk
 * @param firstRecord 0 to go on from the last one read
 */
record ExecioRequest(
        @Nullable Integer count,
        Operation operation,
        String ddName,
        int firstRecord,
        @Nullable String stem,
        Set<Flag> flags) {
    enum Operation {
        DISKR,
        DISKRU,
        DISKW
    }

    enum Flag {
        FIFO,
        LIFO,
        SKIP,
        OPEN,
        FINIS
    }

    private static final Pattern HEAD = Pattern.compile("(\\*|[0-9]{1,9}) +(DISKR|DISKRU|DISKW) +(" + ZosName.FORM
            + ")(?: +([0-9]{1,9}))? *(?:\\(([^()]*)\\)? *)?");

    static ExecioRequest parse(String operands) throws CommandFailure {
        Matcher head = HEAD.matcher(RecordText.upper(operands).replace('\t', ' '));
        if (!head.matches() || (head.group(4) != null && head.group(2).equals("DISKW"))) {
            throw new CommandFailure(
                    "IRX0601E EXECIO takes lines or *, DISKR, DISKRU or DISKW, a ddname and options, not: " + operands);
        }
        Operation operation = Operation.valueOf(head.group(2));
        Set<Flag> flags = EnumSet.noneOf(Flag.class);
        String stem = null;
        Iterator<String> words = Stream.of(Objects.toString(head.group(5), "").split(" ", -1))
                .filter(word -> !word.isEmpty())
                .iterator();
        while (words.hasNext()) {
            String word = words.next().replaceFirst("^FINI$", "FINIS");
            if (word.equals("STEM") && words.hasNext()) {
                stem = words.next();
            } else if (word.matches(operation == Operation.DISKW ? "OPEN|FINIS" : "OPEN|FINIS|FIFO|LIFO|SKIP")) {
                flags.add(Flag.valueOf(word));
            } else {
                throw new CommandFailure("IRX0611E Invalid EXECIO option " + word + ".");
            }
        }
        if (stem != null && !RexxToken.isVariable(stem)) {
            throw new CommandFailure("IRX0614E EXECIO STEM variable name " + stem + " is not valid.");
        }
        if ((stem == null ? 0 : 1)
                        + Stream.of(Flag.FIFO, Flag.LIFO)
                                .filter(flags::contains)
                                .count()
                > 1) {
            throw new CommandFailure("IRX0612E EXECIO takes only one of FIFO, LIFO and STEM.");
        }
        return new ExecioRequest(
                head.group(1).equals("*") ? null : Integer.valueOf(head.group(1)),
                operation,
                head.group(3),
                head.group(4) == null ? 0 : Integer.parseInt(head.group(4)),
                stem,
                flags);
    }

    boolean has(Flag flag) {
        return flags.contains(flag);
    }

    /** How many records it asks for at most. */
    long limit() {
        return count == null ? Long.MAX_VALUE : count;
    }
}
