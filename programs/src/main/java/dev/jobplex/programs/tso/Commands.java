package dev.jobplex.programs.tso;

import dev.jobplex.programs.Dd;
import dev.jobplex.programs.Program;
import dev.jobplex.records.RecordException;
import dev.jobplex.records.ZosName;
import java.io.IOException;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds and runs a TSO command: one of Jobplex's, a program, or an exec. */
final class Commands {
    private interface Action {
        int run(List<Operand> operands) throws IOException, CommandFailure;
    }

    /** These read the lines up to END, which must not be mistaken for TSO commands. */
    static final Set<String> WITH_SUBCOMMANDS =
            Set.of("DSN", "EDIT", "E", "ACCOUNT", "OPERATOR", "OPER", "TEST", "IPCS", "CONSOLE");

    private static final Pattern ABSENT = Pattern.compile("ISPSTART|ISPF|PDF|ISPEXEC|SDSF|XMIT|TRANSMIT|RECEIVE|CANCEL"
            + "|STATUS|ST|OUTPUT|OUT|PRINTDS|OUTDES|LINK|LOADGO|RUN|HELP|LISTBC|PROTECT|SMCOPY|PARMLIB|TERMINAL|FTP"
            + "|OSHELL|OMVS|MKDIR|MOUNT|UNMOUNT|OGETX|OPUTX|H(RECALL|MIGRATE|DELETE|LIST|BACKDS|RECOVER|SEND)"
            + "|(ADD|ALT|DEL|LIST)USER|(ADD|ALT|DEL)GROUP|LISTGRP|ADDSD|(ALT|DEL|LIST)DSD|AU|ALU|LU|LG|PE|PERMIT|CONNECT"
            + "|REMOVE|PASSWORD|R(DEFINE|DEF|ALTER|ALT|DELETE|DEL|LIST|ACDCERT|VARY)|SETROPTS|SETR|SEARCH");
    private static final Pattern CONDITION = Pattern.compile(
            "SYSRC *\\( *(EQ|NE|GT|LT|GE|NL|LE|NG|=|>=|<=|>|<|[\u00AC^\\\\][=<>]) *([0-9]{1,9}) *\\)(.*)",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    private static final int MOST_SUBCOMMANDS = 100_000;
    private static final int DEEPEST = 200;

    private final Session session;
    private int lastCode;
    private int depth;
    private boolean ended;

    Commands(Session session) {
        this.session = session;
    }

    int lastCode() {
        return lastCode;
    }

    boolean hasEnded() {
        return ended;
    }

    /** For the terminal monitor, where a command that does not exist has code 12. */
    int run(CommandLine command) throws IOException {
        return attempt(command).orElse(CommandFailure.CODE);
    }

    /** Empty if there is no such command. */
    OptionalInt attempt(CommandLine command) throws IOException {
        session.step().supervision().checkRunning();
        OptionalInt code = OptionalInt.of(CommandFailure.CODE);
        depth++;
        try {
            if (depth > DEEPEST) {
                throw new CommandFailure("JPX164E COMMANDS NEST MORE THAN " + DEEPEST + " DEEP");
            }
            code = dispatch(command);
        } catch (CommandFailure failure) {
            session.report(failure);
        } catch (RecordException e) {
            session.message("JPX168E " + command.name() + " FAILED: " + e.getMessage());
        } finally {
            depth--;
        }
        lastCode = code.orElse(CommandFailure.CODE);
        return code;
    }

    private OptionalInt dispatch(CommandLine command) throws IOException, CommandFailure {
        String name = command.name();
        if (name.equals("WHEN")) {
            return OptionalInt.of(when(command.rest()));
        }
        if (name.equals("TSOEXEC")) {
            return attempt(CommandLine.of(command.rest()));
        }
        Action action = builtIn(name);
        if (action != null) {
            return OptionalInt.of(action.run(command.operands()));
        }
        String member = name.startsWith("%") ? name.substring(1) : name;
        List<String> subcommands = WITH_SUBCOMMANDS.contains(name) && !isExec(member) ? subcommands() : List.of();
        if (ZosName.isValid(member)) {
            Optional<Program> program =
                    name.startsWith("%") ? Optional.empty() : session.files().program(name);
            if (program.isPresent()) {
                List<Dd> input = WITH_SUBCOMMANDS.contains(name)
                        ? List.of(LinesDd.input(session.step(), Terminal.INPUT, subcommands))
                        : List.of();
                return OptionalInt.of(session.files().call(program.get(), name, command.rest(), input));
            }
            Optional<ExecSource> exec = session.libraries().find(member);
            if (exec.isPresent()) {
                return OptionalInt.of(ExecCommand.run(session, exec.get(), command.rest()));
            }
        }
        if (isAbsent(name)) {
            throw absent(name);
        }
        session.reportLacking("IKJ56500I COMMAND " + member + " NOT FOUND");
        return OptionalInt.empty();
    }

    /** Whether z/OS is known to have the command. A stand-in or an exec may supply it. */
    static boolean isAbsent(String name) {
        return WITH_SUBCOMMANDS.contains(name) || ABSENT.matcher(name).matches();
    }

    static CommandFailure absent(String name) {
        return CommandFailure.unsupported("THE " + name + " COMMAND");
    }

    private boolean isExec(String name) throws IOException, CommandFailure {
        return session.libraries().find(name).isPresent();
    }

    private @Nullable Action builtIn(String name) {
        if (AmsCommand.VERBS.contains(name) || AmsCommand.REFUSED_VERBS.contains(name)) {
            return operands -> new AccessMethodServices(session).run(name, operands);
        }
        return switch (name) {
            case "ALLOCATE", "ALLOC" -> operands -> new Allocate(session).run(operands);
            case "ATTRIB", "ATTR" -> operands -> new Allocate(session).attrib(operands);
            case "FREE", "UNALLOC" -> operands -> new Free(session).run(operands);

            case "RENAME", "REN" -> operands -> new AccessMethodServices(session).rename(operands);
            case "LISTDS", "LISTD" -> operands -> new Listings(session).datasets(operands);
            case "LISTALC", "LISTA" -> operands -> new Listings(session).allocations(operands);
            case "CALL" -> operands -> Call.run(session, operands);
            case "SUBMIT", "SUB" -> operands -> new Submit(session).run(operands);
            case "OCOPY" -> operands -> new UnixCopy(session).ocopy(operands);
            case "OGET" -> operands -> new UnixCopy(session).oget(operands);
            case "OPUT" -> operands -> new UnixCopy(session).oput(operands);
            case "EXEC", "EX" -> operands -> ExecCommand.run(session, operands);
            case "ALTLIB" -> operands -> session.libraries().altlib(operands);
            case "EXECUTIL" -> ExecLibraries::executil;
            case "TSOLIB" -> operands -> session.files().tsolib(operands);
            case "PROFILE", "PROF" -> operands -> session.profile().run(session, operands);
            case "TIME" -> operands -> time();
            case "SEND", "SE" -> this::send;
            case "END", "LOGOFF" -> operands -> end();
            default -> null;
        };
    }

    private List<String> subcommands() throws IOException {
        List<String> lines = new ArrayList<>();
        while (lines.size() < MOST_SUBCOMMANDS) {
            String stacked = session.stack().pull();
            String line = stacked != null || session.rexx().isRunning()
                    ? stacked
                    : session.terminal().readCommand();
            if (line == null) {
                break;
            }
            lines.add(line);
            if (CommandLine.of(line).name().equals("END")) {
                break;
            }
        }
        return lines;
    }

    /** In an exec it ends nothing. */
    private int end() {
        ended = !session.rexx().isRunning();
        return ended ? lastCode : 0;
    }

    /** A test that fails leaves the code for the next WHEN. */
    private int when(String text) throws IOException, CommandFailure {
        Matcher condition = CONDITION.matcher(text);
        if (!condition.matches()) {
            throw CommandFailure.invalid("CONDITION", text);
        }
        int order = Integer.compare(lastCode, Integer.parseInt(condition.group(2)));
        boolean holds = switch (RecordText.upper(condition.group(1)).replaceFirst("[\u00AC^\\\\]", "N")) {
            case "EQ", "=" -> order == 0;
            case "NE", "N=" -> order != 0;
            case "GT", ">" -> order > 0;
            case "LT", "<" -> order < 0;
            case "GE", "NL", ">=", "N<" -> order >= 0;
            default -> order <= 0;
        };
        if (!holds) {
            return lastCode;
        }
        CommandLine then = CommandLine.of(condition.group(3));
        return then.isEmpty() ? end() : run(then);
    }

    private int time() throws IOException {
        ZonedDateTime now = ZonedDateTime.now(session.step().site().clock());
        String cpu = DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT)
                .format(LocalTime.MIDNIGHT.plus(session.step().supervision().cpuTime()));
        session.put(session.profile()
                .shown(String.format(
                                Locale.US,
                                "IKJ56650I TIME-%1$tI:%1$tM:%1$tS %1$tp. CPU-%2$s SERVICE-0 SESSION-%2$s %1$tB %1$te,%1$tY",
                                now,
                                cpu)
                        .toUpperCase(Locale.ROOT)));
        return 0;
    }

    /** Nobody is logged on, so the text goes to the job log. */
    private int send(List<Operand> operands) throws CommandFailure {
        if (operands.isEmpty() || !operands.get(0).quoted()) {
            throw CommandFailure.missing("TEXT IN QUOTES");
        }
        Options options =
                new Options("SEND", operands.subList(1, operands.size()), EnumSet.range(Keyword.USER, Keyword.NOWAIT));
        String to = options.has(Keyword.USER)
                ? String.join(",", options.words(Keyword.USER))
                        .replace("*", session.step().owner())
                : "THE OPERATOR";
        session.step()
                .log("JPX169I MESSAGE FOR " + to + ": "
                        + session.toParm(operands.get(0).text()));
        return 0;
    }
}
