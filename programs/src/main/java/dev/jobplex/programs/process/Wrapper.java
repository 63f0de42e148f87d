package dev.jobplex.programs.process;

import dev.jobplex.programs.Abend;
import dev.jobplex.records.ShellWord;
import java.nio.file.Path;

/**
 * The scripts of the shell that leads a step's session. It runs the program as its one child, marked, and writes a
 * {@link Report}. Since a script travels as UTF-8 through a pipe, the member's locale cannot spoil any text in it.
 */
final class Wrapper {
    static final String SHELL = "/bin/sh";

    /** The leader's descriptor of the program's standard error. */
    static final int ERROR = 3;

    /** The leader's descriptor of the program's standard output. */
    static final int OUTPUT = 4;

    /** Lets the leader outlive a {@code kill 0}. */
    private static final String TRAP = "trap : HUP INT QUIT TERM USR1 USR2 ALRM\n";

    /**
     * A here-document is the one pipe that a shell makes without a fork, and /proc gives it an end to write to. Before
     * 5.1, bash makes a file, which the greeting's status tells.
     */
    private static final String STAND_BY = """
            report() {
            exec 5<<E 6<<E

            E

            E
            exec 3>/proc/self/fd/5 4>/proc/self/fd/6 5<&- 6<&-
            [ "$1" ] || { [ -p /proc/self/fd/3 ]; set -- $?; }
            echo %s "$1"
            }
            report
            """.formatted(Report.ENDED);

    private Wrapper() {}

    /** For a shell that ends with the program. The braces make it read all first, so that the program can have the pipe. */
    static String once(Launch launch, Mark mark, Path folder, Path reportFile) {
        String report = quote(reportFile);
        return "{\n" + limit(mark) + TRAP + "exec 4>&1 3>&2 2>>" + report + "\n" + child(launch, mark, folder, report)
                + "status=$?\n{ echo " + Report.ENDED + "; times; } >&2\nexit $status\n}\n";
    }

    /** Makes a {@link StandingShell}, which greets with a report. */
    static String standBy(Mark mark) {
        return limit(mark) + TRAP + STAND_BY;
    }

    /** For a standing shell. */
    static String next(Launch launch, Mark mark, Path folder) {
        return "{\n" + (launch.streams().merged() ? "exec 3>&4\n" : "") + child(launch, mark, folder, "/proc/$$/fd/2")
                + "report $?\n}\n";
    }

    /** The trap reports a failure to start. Bash skips it when exec fails, hence the look for the program beforehand. */
    private static String child(Launch launch, Mark mark, Path folder, String report) {
        StringBuilder script = new StringBuilder("(\n").append(limit(mark));
        script.append("trap ").append(ShellWord.of("echo " + Report.NOT_STARTED + " >>" + report));
        script.append(" EXIT\ncd ").append(quote(folder)).append(" || exit\nunset OLDPWD\n");
        if (launch.conversation() == null) {
            script.append("exec <").append(quote(launch.input())).append('\n');
        }
        script.append("export ").append(mark.inEnvironment());
        launch.variables().forEach((name, value) -> script.append(' ').append(ShellWord.of(name + "=" + value)));
        launch.streams().descriptors().forEach((name, fd) -> script.append(' ').append(name + "=/proc/$$/fd/" + fd));
        script.append("\nset --");
        launch.command().forEach(word -> script.append(' ').append(ShellWord.of(word)));
        script.append("\ncommand -v -- \"$1\" >/dev/null || exit 127\nexec \"$@\" >&4 2>&3 3>&- 4>&-\n)\n");
        if (script.indexOf("\0") >= 0) {
            throw new Abend("S706", 4, "cannot start " + launch.name() + ": its PARM or a variable holds X'00'");
        }
        return script.toString();
    }

    /** Dash calls the limit on file locks -w, bash -x. */
    private static String limit(Mark mark) {
        return "{ ulimit -S -w " + mark.digits() + " || ulimit -S -x " + mark.digits() + "; } 2>/dev/null\n";
    }

    private static String quote(Path file) {
        return ShellWord.of(file.toAbsolutePath().toString());
    }
}
