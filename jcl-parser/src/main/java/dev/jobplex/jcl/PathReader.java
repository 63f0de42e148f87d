package dev.jobplex.jcl;

import dev.jobplex.jcl.model.DdTarget;
import dev.jobplex.jcl.model.DdTarget.FileData;
import dev.jobplex.jcl.model.DdTarget.PathOption;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads PATH and the parameters that go with it. */
final class PathReader {
    private static final int LONGEST = 255;
    private static final List<String> ENDINGS = List.of("KEEP", "DELETE");
    private static final List<String> OPTIONS = List.of(
            "ORDONLY", "OWRONLY", "ORDWR", "OAPPEND", "OCREAT", "OEXCL", "OTRUNC", "ONOCTTY", "ONONBLOCK", "OSYNC");
    private static final List<String> MODES = List.of(
            "SIRUSR", "SIWUSR", "SIXUSR", "SIRWXU", "SIRGRP", "SIWGRP", "SIXGRP", "SIRWXG", "SIROTH", "SIWOTH",
            "SIXOTH", "SIRWXO", "SISUID", "SISGID");
    private static final List<Integer> MODE_BITS = List.of(0400, 0200, 0100, 0700, 040, 020, 010, 070, 04, 02, 01, 07);

    private final Problems problems;
    private final Values values;

    PathReader(Context context) {
        this.problems = context.problems;
        this.values = context.values;
    }

    DdTarget read(Operand operand, ParameterSet parameters) {
        String path = Syntax.unquote(operand.value());
        if (!path.startsWith("/") || path.length() > LONGEST || path.chars().anyMatch(Character::isISOControl)) {
            problems.badValue(operand, "PATH must start with a slash and have at most 255 printable characters");
        }
        Values.Endings endings = values.endings(parameters.get("PATHDISP"), ENDINGS);
        DdTarget file = new DdTarget.UnixFile(
                path,
                options(parameters.get("PATHOPTS")),
                "DELETE".equals(endings.normal()),
                "DELETE".equals(endings.abnormal()),
                mode(parameters.get("PATHMODE")),
                fileData(parameters.get("FILEDATA")));
        return path.equals("/dev/null") ? new DdTarget.Dummy() : file;
    }

    private Set<PathOption> options(@Nullable Operand operand) {
        Set<PathOption> options = EnumSet.noneOf(PathOption.class);
        for (Operand part : operand == null ? List.<Operand>of() : operand.parts()) {
            String word = values.word(part, OPTIONS);
            for (PathOption option : PathOption.values()) {
                if (option.name().equals(word)) {
                    options.add(option);
                }
            }
        }
        // z/OS takes more than one kind of access as ORDWR.
        Set<PathOption> oneWay = EnumSet.of(PathOption.ORDONLY, PathOption.OWRONLY);
        if (options.contains(PathOption.ORDWR) || options.containsAll(oneWay)) {
            options.removeAll(oneWay);
            options.add(PathOption.ORDWR);
        }
        return Collections.unmodifiableSet(options);
    }

    private @Nullable Integer mode(@Nullable Operand operand) {
        if (operand == null) {
            return null;
        }
        int mode = 0;
        for (Operand part : operand.parts()) {
            String word = values.word(part, MODES);
            if ("SISUID".equals(word) || "SISGID".equals(word)) {
                problems.error(MessageId.UNSUPPORTED, part, "PATHMODE " + word + " is not supported");
            } else if (word != null) {
                mode |= MODE_BITS.get(MODES.indexOf(word));
            }
        }
        return mode;
    }

    private @Nullable FileData fileData(@Nullable Operand operand) {
        if (operand != null && operand.value().equals("RECORD")) {
            problems.error(MessageId.UNSUPPORTED, operand, "FILEDATA=RECORD is not supported: use TEXT or BINARY");
            return null;
        }
        return values.choice(operand, List.of(FileData.values()));
    }
}
