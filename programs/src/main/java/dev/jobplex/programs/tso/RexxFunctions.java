package dev.jobplex.programs.tso;

import java.io.IOException;
import java.time.Clock;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Answers an exec's calls of external routines: those of TSO/E, those taken over from Regina, and other execs. */
record RexxFunctions(Session session, RunningExec exec, RexxWire wire) {
    private static final Pattern ONLY_IN_TSO = Pattern.compile("OUTTRAP|MSG|PROMPT|SYSDSN|LISTDSI|SYSVAR");
    private static final int MOST_TRAPPED = 999_999_999;

    void serve(RexxWire.Message call) throws IOException {
        String name = RecordText.upper(call.text(0).replace(RexxRewriter.MARK, ""));
        Arguments arguments =
                new Arguments(call.fields().subList(1, call.fields().size()));
        try {
            String value = rewritten(name, call.text(0).endsWith(RexxRewriter.MARK), arguments);
            value = value != null ? value : builtIn(name, arguments);
            if (value != null) {
                wire.answer(RexxWire.Answer.DONE, value);
            } else {
                external(name, arguments, call.request() == RexxWire.Request.FUNCTION);
            }
        } catch (IncorrectCall e) {
            if (!"".equals(e.getMessage())) {
                session.step().log("JPX174I " + name + " IN EXEC " + exec.source.name() + ": " + e.getMessage());
            }
            wire.answer(RexxWire.Answer.ERROR, null);
        } catch (CommandFailure failure) {
            session.report(failure);
            wire.answer(RexxWire.Answer.FAILURE, null);
        }
    }

    private void external(String name, Arguments arguments, boolean function)
            throws IOException, CommandFailure, IncorrectCall {
        ExecSource routine = session.libraries()
                .findRoutine(name, exec.source)
                .orElseThrow(() -> CommandFailure.lacking("JPX163E ROUTINE " + name
                        + (ONLY_IN_TSO.matcher(name).matches()
                                ? " NEEDS IKJEFT01"
                                : " IS NOT AN EXEC OF SYSEXEC OR SYSPROC, OR IS NOT SUPPORTED")));
        ExecEnd end = session.rexx()
                .run(routine, function ? RunningExec.Kind.FUNCTION : RunningExec.Kind.SUBROUTINE, arguments.values());
        if (end.error() != 0) {
            throw new IncorrectCall("");
        }
        wire.answer(RexxWire.Answer.DONE, end.result());
    }

    /** What the rewriter has made of instructions. An exec may have the same names for routines of its own. */
    private @Nullable String rewritten(String name, boolean marked, Arguments arguments) throws IOException {
        if (!marked) {
            return null;
        }
        ExecSource source = exec.source;
        return switch (name) {
            case "INTERPRET" -> RexxRewriter.rewriteInterpreted(arguments.text(1, ""), exec.program);
            case "EXTERNAL" -> Objects.requireNonNullElse(session.terminal().readLine(), "");
            case "SOURCE" ->
                String.join(
                        " ",
                        "TSO",
                        exec.kind.name(),
                        source.name(),
                        source.ddName(),
                        source.library(),
                        "?",
                        exec.environment,
                        session.isTso() ? "TSO/E" : "MVS",
                        "?");
            default -> null;
        };
    }

    /** Null if there is no such function. */
    private @Nullable String builtIn(String name, Arguments arguments)
            throws IOException, CommandFailure, IncorrectCall {
        if (!session.isTso() && ONLY_IN_TSO.matcher(name).matches()) {
            return null;
        }
        Clock clock = session.step().site().clock();
        return switch (name) {
            case "DATE" -> RexxClock.date(arguments, LocalDate.now(clock));
            case "TIME" -> RexxClock.time(arguments, LocalTime.now(clock), exec);
            case "QUEUED" -> Integer.toString(session.stack().size());
            case "SOURCELINE" -> sourceLine(arguments);
            case "USERID" -> session.step().owner();
            case "EXTERNALS" -> "0";
            case "LINESIZE" -> "131";
            case "OUTTRAP" -> outtrap(arguments);
            case "MSG", "PROMPT" -> toggle(name.equals("MSG"), arguments);
            case "SYSDSN" -> new DatasetFacts(session).sysdsn(arguments.text(1, ""));
            case "LISTDSI" -> new DatasetFacts(session).listdsi(arguments.text(1, ""), wire);
            case "SYSVAR" -> SystemVariables.sysvar(session, arguments);
            case "MVSVAR" -> SystemVariables.mvsvar(session, arguments);
            case "BPXWDYN" -> Bpxwdyn.run(session, arguments.text(1, ""), wire);
            default -> null;
        };
    }

    private String sourceLine(Arguments arguments) throws IncorrectCall {
        List<String> lines = exec.source.lines();
        if (!arguments.has(1)) {
            return Integer.toString(lines.size());
        }
        int number = arguments.count(1, 0);
        if (number < 1 || number > lines.size()) {
            throw new IncorrectCall("there is no line " + number);
        }
        return lines.get(number - 1);
    }

    private String toggle(boolean messages, Arguments arguments) throws IncorrectCall {
        String before = (messages ? exec.showsMessages : exec.prompts) ? "ON" : "OFF";
        boolean on = arguments.choice(1, before, "ON|OFF").equals("ON");
        if (messages) {
            exec.showsMessages = on;
        } else {
            exec.prompts = on;
        }
        return before;
    }

    private String outtrap(Arguments arguments) throws IOException, IncorrectCall {
        String stem = arguments.word(1, "");
        if (stem.isEmpty()) {
            return exec.trap == null ? "OFF" : exec.trap.stem();
        }
        if (!RexxToken.isVariable(stem)) {
            throw new IncorrectCall(stem + " is not a variable name");
        }
        int most = arguments.word(2, "").matches("\\*?") ? MOST_TRAPPED : arguments.count(2, 0);
        boolean concatenates = arguments.choice(3, "CONCAT", "CONCAT|NOCONCAT").equals("CONCAT");
        OutputTrap trap = stem.equals("OFF")
                ? null
                : new OutputTrap(session.memory(), stem, most, concatenates, arguments.count(4, 0));
        if (exec.trap != null) {
            exec.trap.store(wire);
        }
        exec.trap = trap;
        if (trap != null) {
            trap.announce(wire);
        }
        return stem;
    }
}
