package dev.jobplex.programs;

import dev.jobplex.programs.idcams.Idcams;
import dev.jobplex.programs.osh.Osh;
import dev.jobplex.programs.sort.SortCheck;
import dev.jobplex.programs.tso.TsoPrograms;
import dev.jobplex.records.ZosName;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a built-in program's control statements show without being run.
 *
 * @param refusals the program's own messages, less their ids
 * @param execs the REXX execs that are run from SYSEXEC or SYSPROC
 */
public record ControlStatements(List<String> refusals, List<Call> calls, List<String> execs) {
    private static final ControlStatements NOTHING = refusing(List.of());
    private static final int CARD_TEXT = 72;
    private static final String NAME = "(" + ZosName.FORM + ")";
    private static final Pattern CALL = Pattern.compile("CALL +(?:'([^'(]+)|[^'( ]*) *\\(" + NAME + "\\).*");
    private static final Pattern EXEC = Pattern.compile("%" + NAME + "(?: .*)?");

    /** A TSO CALL, whose library is null unless it is named in full. */
    public record Call(@Nullable String library, String program) {}

    /** Statements are passed over if {@code cards} cannot tell what their DD holds. */
    public static ControlStatements examine(
            String program, String parm, Function<String, Optional<List<String>>> cards) {
        String upperParm = parm.toUpperCase(Locale.ROOT);
        Optional<ControlStatements> found = switch (program) {
            // MARGINS in the PARM changes how the cards are read.
            case "IDCAMS" ->
                cards.apply("SYSIN")
                        .filter(sysin -> !upperParm.contains("MAR"))
                        .map(sysin -> refusing(Idcams.check(sysin)));
            case "SORT", "ICEMAN", "DFSORT", "SYNCSORT" -> Optional.of(refusing(new SortCheck(parm, cards).ofSort()));
            case "ICETOOL", "SYNCTOOL" -> Optional.of(refusing(new SortCheck(parm, cards).ofIcetool()));
            case "IKJEFT01", "IKJEFT1A", "IKJEFT1B" ->
                Optional.of(tso(parm, cards.apply("SYSTSIN").orElse(List.of())));
            case "OSH" -> Optional.of(refusing(Osh.check(parm, cards)));
            case "IRXJCL" ->
                Optional.of(new ControlStatements(List.of(), List.of(), execsOf(List.of("%" + upperParm))));
            default -> Optional.empty();
        };
        return found.orElse(NOTHING);
    }

    private static ControlStatements tso(String parm, List<String> systsin) {
        List<String> lines = new ArrayList<>(List.of(parm));
        lines.addAll(systsin);
        List<String> commands = commandsOf(lines);
        List<Call> calls = commands.stream()
                .map(CALL::matcher)
                .filter(Matcher::matches)
                .map(call -> new Call(call.group(1), call.group(2)))
                .toList();
        return new ControlStatements(refusing(TsoPrograms.check(lines)).refusals, calls, execsOf(commands));
    }

    /** The first line of each command, which holds the names that matter here. */
    private static List<String> commandsOf(List<String> lines) {
        List<String> commands = new ArrayList<>();
        boolean continued = false;
        for (String line : lines) {
            String text = line.substring(0, Math.min(line.length(), CARD_TEXT)).strip();
            if (!continued) {
                commands.add(text.toUpperCase(Locale.ROOT));
            }
            continued = text.endsWith("-") || text.endsWith("+");
        }
        return commands;
    }

    private static List<String> execsOf(List<String> commands) {
        return commands.stream()
                .map(EXEC::matcher)
                .filter(Matcher::matches)
                .map(exec -> exec.group(1))
                .toList();
    }

    private static ControlStatements refusing(List<String> messages) {
        List<String> refusals = messages.stream()
                .map(message -> message.lines().findFirst().orElse(""))
                .map(line -> line.replaceFirst("^[A-Z]{3}\\d{3,5}[A-Z] (?:0 )?", ""))
                .toList();
        return new ControlStatements(refusals, List.of(), List.of());
    }
}
