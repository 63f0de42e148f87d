package dev.jobplex.programs.tso;

import dev.jobplex.jcl.SystemSymbol;
import dev.jobplex.programs.StepContext;
import java.math.BigDecimal;
import java.time.ZonedDateTime;

/** SYSVAR and MVSVAR. What has no meaning here has the value that it has in a batch job on z/OS 2.5. */
final class SystemVariables {
    private SystemVariables() {}

    static String sysvar(Session session, Arguments arguments) throws CommandFailure {
        StepContext step = session.step();
        String name = arguments.word(1, "");
        return switch (name) {
            case "SYSUID" -> step.owner();
            case "SYSPREF" -> session.profile().prefix();
            case "SYSENV" -> "BACK";
            case "SYSISPF" -> "NOT ACTIVE";
            case "SYSNEST" -> session.rexx().isNested() ? "YES" : "NO";
            case "SYSICMD" -> session.rexx().outermostName();
            case "SYSPCMD" -> "EXEC";
            case "SYSPROC" -> "BATCH";
            case "SYSTERMID", "SYSSCMD", "SYSHSM", "SYSLRACF" -> "";
            case "SYSLTERM", "SYSSRV" -> "0";
            case "SYSWTERM" -> "132";
            case "SYSCPU" ->
                BigDecimal.valueOf(step.supervision().cpuTime().toMillis() / 10, 2)
                        .toPlainString();
            case "SYSTSOE" -> "4050";
            case "SYSRACF" -> "NOT INSTALLED";
            case "SYSJES" -> "JES2 Z/OS 2.5";
            case "SYSNODE" -> "LOCAL";
            case "SYSPLANG", "SYSSLANG" -> "ENU";
            case "SYSDTERM", "SYSKTERM" -> "NO";
            default -> throw CommandFailure.unsupported("SYSVAR(" + name + ")");
        };
    }

    static String mvsvar(Session session, Arguments arguments) throws CommandFailure {
        StepContext step = session.step();
        String name = arguments.word(1, "");
        return switch (name) {
            case "SYSNAME", "SYSSMFID", "SYSPLEX", "SYSCLONE" ->
                symbol(step, name.equals("SYSSMFID") ? "SYSNAME" : name);
            case "SYMDEF" -> symbol(step, arguments.word(2, ""));
            case "SYSMVS" -> "SP7.2.5";
            case "SYSOPSYS" -> "Z/OS 02.05.00 JOBPLEX";
            case "SYSSMS" -> "ACTIVE";
            case "SYSAPPCLU", "SYSSECLAB" -> "";
            default -> throw CommandFailure.unsupported("MVSVAR(" + name + ")");
        };
    }

    /** Empty for a symbol that is not defined. */
    private static String symbol(StepContext step, String name) {
        String fixed = SystemSymbol.fixed(name, step.systemName(), step.jobName());
        String value = fixed != null
                ? fixed
                : SystemSymbol.ofTime(name, ZonedDateTime.now(step.site().clock()));
        return value == null ? "" : value;
    }
}
