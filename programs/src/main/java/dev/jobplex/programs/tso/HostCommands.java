package dev.jobplex.programs.tso;

import dev.jobplex.programs.Abend;
import dev.jobplex.programs.Dd;
import dev.jobplex.programs.Program;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The host command environments of an exec. None of them leads to a shell. */
record HostCommands(Session session, Execio execio, RexxWire wire) {
    private static final int NOT_FOUND = -3;
    private static final int BAD_VARIABLE = -2;
    private static final Pattern LINKING = Pattern.compile("LINK|ATTACH|LINKMVS|ATTCHMVS|LINKPGM|ATTCHPGM");
    private static final Pattern TAKES_DD_LIST = Pattern.compile("IEB.*|ICEGENER|IDCAMS");

    /** The places in a utility's list of other DD names. */
    private static final List<String> DD_LIST =
            List.of("", "", "", "", "SYSIN", "SYSPRINT", "", "SYSUT1", "SYSUT2", "SYSUT3", "SYSUT4");

    /** Returns RC: after an abend its code, which for a system abend is negative. */
    int run(String environment, String text) throws IOException {
        CommandLine command = CommandLine.of(text);
        String address = RecordText.upper(environment);
        try {
            if (!exists(address)) {
                throw CommandFailure.unsupported("ADDRESS " + address);
            }
            if (command.isEmpty()) {
                return 0;
            }
            return LINKING.matcher(address).matches() ? link(address, command) : command(address, command);
        } catch (CommandFailure failure) {
            session.report(failure);
            return failure.isUnsupported() ? NOT_FOUND : CommandFailure.CODE;
        } catch (Abend abend) {
            session.reportAbend(command.name(), abend);
            String digits = abend.code().substring(1);
            return abend.code().startsWith("S") ? -Integer.parseInt(digits, 16) : Integer.parseInt(digits);
        }
    }

    private boolean exists(String address) {
        return address.equals("MVS")
                || (address.equals("TSO") && session.isTso())
                || LINKING.matcher(address).matches();
    }

    private int command(String address, CommandLine command) throws IOException, CommandFailure {
        DataStack stack = session.stack();
        switch (command.name()) {
            case "NEWSTACK" -> stack.newStack();
            case "DELSTACK" -> stack.deleteStack();
            case "EXECUTIL" -> {
                if (!RecordText.upper(command.rest()).matches("(SEARCHDD|EXECDD)\\b.*")) {
                    throw CommandFailure.unsupported("EXECUTIL " + command.rest());
                }
            }
            default -> {
                return query(address, command, stack);
            }
        }
        return 0;
    }

    private int query(String address, CommandLine command, DataStack stack) throws IOException, CommandFailure {
        return switch (command.name()) {
            case "EXECIO" -> execio.run(command.rest(), wire);
            case "MAKEBUF" -> stack.makeBuffer();
            case "DROPBUF" -> dropBuffers(command.rest(), stack);
            case "QBUF" -> stack.bufferCount();
            case "QELEM" -> stack.bufferSize();
            case "QSTACK" -> stack.stackCount();
            case "SUBCOM" -> exists(RecordText.upper(command.rest())) ? 0 : 1;
            default ->
                address.equals("TSO") ? session.commands().attempt(command).orElse(NOT_FOUND) : exec(command);
        };
    }

    private static int dropBuffers(String operand, DataStack stack) {
        if (!operand.matches("[0-9]{0,9}")) {
            return 1;
        }
        int first = operand.isEmpty() ? stack.bufferCount() : Integer.parseInt(operand);
        if (first > stack.bufferCount()) {
            return 2;
        }
        stack.dropBuffers(first);
        return 0;
    }

    /** Without TSO, any other command is an exec. */
    private int exec(CommandLine command) throws IOException, CommandFailure {
        CommandLine call = command.name().matches("EX|EXEC") ? CommandLine.of(command.rest()) : command;
        ExecSource exec = session.libraries()
                .find(call.name().replaceFirst("^%", ""))
                .orElseThrow(() -> CommandFailure.lacking("JPX163E " + call.name()
                        + " IS NEITHER AN EXEC NOR A COMMAND OF ADDRESS MVS; TSO COMMANDS NEED IKJEFT01"));
        return ExecCommand.run(session, exec, call.rest());
    }

    private int link(String address, CommandLine command) throws IOException, CommandFailure {
        String name = command.name();
        Program program = SessionDds.requireProgram(session.files().context(), name);
        if (address.equals("LINK") || address.equals("ATTACH") || command.rest().isEmpty()) {
            return session.files().call(program, name, command.rest(), List.of());
        }
        List<String> variables = List.of(command.rest().split(" +", -1));
        if (address.endsWith("PGM")
                || variables.size() > (TAKES_DD_LIST.matcher(name).matches() ? 2 : 1)) {
            throw CommandFailure.unsupported("ADDRESS " + address + " WITH THESE PARAMETERS FOR " + name);
        }
        List<@Nullable String> values = wire.get(variables);
        String parm = Objects.requireNonNullElse(values.get(0), RecordText.upper(variables.get(0)));
        if (parm.length() > Short.MAX_VALUE || !RexxToken.isVariable(variables.get(0))) {
            return BAD_VARIABLE;
        }
        String ddList = values.size() > 1 ? Objects.requireNonNullElse(values.get(1), "") : "";
        return session.files().call(program, name, parm, renamed(ddList));
    }

    private List<Dd> renamed(String ddList) throws CommandFailure {
        List<Dd> dds = new ArrayList<>();
        for (int place = 0; place < DD_LIST.size() && place * 8 < ddList.length(); place++) {
            String other = ddList.substring(place * 8, Math.min(ddList.length(), place * 8 + 8))
                    .trim();
            Optional<Dd> dd = session.files().dd(RecordText.upper(other));
            boolean needed = place < DD_LIST.indexOf("SYSUT1");
            if (!other.isEmpty()
                    && !DD_LIST.get(place).isEmpty()
                    && (dd.isPresent()
                            || needed
                            || session.files().dd(DD_LIST.get(place)).isPresent())) {
                dds.add(new RenamedDd(DD_LIST.get(place), session.files().require(RecordText.upper(other))));
            }
        }
        return dds;
    }
}
