package dev.jobplex.programs.process;

import dev.jobplex.programs.Abend;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How a step's process ended, as its {@link Wrapper} saw it. Java and the shell both give death by signal n as status
 * 128+n, but only then does the shell make a remark, such as "Segmentation fault".
 *
 * @param complete whether the wrapper lived to finish the report
 */
record Report(int status, boolean started, boolean complete, String remark, long cpuNanos) {
    static final String NOT_STARTED = "jobplex-not-started";
    static final String ENDED = "jobplex-ended";
    static final int LONGEST = 1 << 20;

    private static final int SIGNALLED = 128;
    private static final Pattern TIME = Pattern.compile("([0-9]{1,9})m([0-9]{1,2})[.,]([0-9]{1,9})s");
    private static final Pattern LAST_LINE = Pattern.compile(ENDED + " ([0-9]{1,3})");
    private static final List<String> SIGNALS = List.of(
            "HUP", "INT", "QUIT", "ILL", "TRAP", "ABRT", "BUS", "FPE", "KILL", "USR1", "SEGV", "USR2", "PIPE", "ALRM",
            "TERM");

    static Report parse(int status, String text) {
        int end = text.lastIndexOf(ENDED + "\n");
        String remarks = end < 0 ? text : text.substring(0, end);
        double seconds = 0;
        Matcher time = TIME.matcher(text.substring(remarks.length()));
        while (time.find()) {
            seconds += 60.0 * Long.parseLong(time.group(1)) + Double.parseDouble(time.group(2) + "." + time.group(3));
        }
        return of(status, remarks, end >= 0, (long) (seconds * 1e9));
    }

    /** The report of a standing shell, if the line ends one. It tells no time, since the shell can still be asked. */
    static Optional<Report> endingWith(String line, CharSequence remarks) {
        Matcher last = LAST_LINE.matcher(line);
        return last.matches()
                ? Optional.of(of(Integer.parseInt(last.group(1)), remarks.toString(), true, 0))
                : Optional.empty();
    }

    private static Report of(int status, String remarks, boolean complete, long cpuNanos) {
        String remark = remarks.replace(NOT_STARTED, "").strip().replace('\n', ' ');
        return new Report(status, !remarks.contains(NOT_STARTED), complete, remark, cpuNanos);
    }

    /** The exit status, unless the process did not start or was ended by a signal. */
    int returnCode(String program) {
        if (status > SIGNALLED && (!complete || !remark.isEmpty())) {
            throw killed(program, status - SIGNALLED);
        }
        if (!started || (!complete && !remark.isEmpty())) {
            throw notStarted(program);
        }
        return status;
    }

    private Abend notStarted(String program) {
        String start = "cannot start " + program + ": ";
        return switch (status) {
            case 127 -> new Abend("S806", 4, start + "it, or the interpreter that it names, was not found");
            case 126 -> new Abend("S706", 4, start + "it may not be executed, or is no program for this machine");
            default -> new Abend("S706", 4, start + remark);
        };
    }

    private static Abend killed(String program, int signal) {
        String name = signal <= SIGNALS.size() ? " (SIG" + SIGNALS.get(signal - 1) + ")" : "";
        String message = program + " was ended by signal " + signal + name;
        return switch (signal) {
            case 4 -> new Abend("S0C1", 1, message);
            case 7 -> new Abend("S0C5", 5, message);
            case 8 -> new Abend("S0C9", 9, message);
            case 11 -> new Abend("S0C4", 4, message);
            case 24 -> new Abend("S322", 0, message + ": it passed its limit of processor time");
            case 25 -> new Abend("SB37", 4, message + ": it passed its limit of file size");
            default -> new Abend("SEC6", 0xFF00 + signal, message);
        };
    }
}
