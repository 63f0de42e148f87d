package dev.jobplex.cli;

import dev.jobplex.member.Home;
import dev.jobplex.member.api.MemberOptions;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;

/** Loads the classes that belong in the launcher's class data archive, by running the common commands. */
public final class Rehearsal {
    private static final String JOB = """
            //TRIAL    JOB CLASS=A
            //COPY     EXEC PGM=IEBGENER
            //SYSPRINT DD SYSOUT=*
            //SYSIN    DD DUMMY
            //SYSUT2   DD DSN=&&DATA,DISP=(NEW,PASS)
            //SYSUT1   DD *
            TRIAL
            //SORT     EXEC PGM=SORT,COND=(4,LT)
            //SYSOUT   DD SYSOUT=*
            //SORTIN   DD DSN=&&DATA,DISP=(OLD,DELETE)
            //SORTOUT  DD DSN=TRIAL.SORTED,DISP=(MOD,CATLG)
            //SYSIN    DD *
              SORT FIELDS=(1,5,CH,A)
            //SHELL    EXEC PGM=BPXBATCH,PARM='SH echo TRIAL'
            //STDOUT   DD SYSOUT=*
            //IN       DD DSN=TRIAL.SORTED,DISP=SHR
            """;

    /** Each has the job as its standard input. */
    private static final List<String> COMMANDS = List.of(
            "run --timeout 60 -",
            "submit --wait --timeout 60 --json -",
            "check -",
            "status JOB00001",
            "status JOB00001 --json",
            "wait JOB00001",
            "output JOB00001",
            "output JOB00001 SHELL/STDOUT",
            "jobs",
            "info",
            "locks",
            "members",
            "groups",
            "log",
            "command $DA",
            "dataset import - TRIAL.TEXT",
            "dataset export TRIAL.TEXT -",
            "dataset list",
            "dataset delete TRIAL.TEXT",
            "purge JOB00001",
            "bus publish trial TRIAL",
            "bus routes",
            "events --timeout 0.1",
            "--help");

    /** What a cluster needs, and the other commands. Neither can be rehearsed without servers or much time. */
    private static final Pattern UNREHEARSED = Pattern.compile(String.join(
            "|",
            "dev/jobplex/(cli|member|member/(api|bus|events)|glm|store|net|spool|initiator|catalog)/[^/]+",
            "org/postgresql/(|core/|core/v3/|jdbc/|util/|hostchooser/|shaded/.*/)[^/]+",
            "com/zaxxer/hikari/(|pool/|util/)[^/]+",
            "org/apache/zookeeper/(|client/|common/|proto/|txn/|server/(|auth/|persistence/|quorum/|quorum/auth/|util/))[^/]+",
            "org/apache/curator/(|drivers/|framework/imps/|framework/state/)[^/]+"));

    private Rehearsal() {}

    /** Takes an empty folder for its home. */
    public static void main(String[] args) throws IOException {
        rehearse(Home.at(Path.of(args[0])), System.out);
        for (String jar : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            loadUnrehearsed(jar);
        }
        Main.main(new String[] {"--version"});
    }

    /** Returns the commands that failed. */
    static List<String> rehearse(Home home, OutputStream out) throws IOException {
        home.createPrivately();
        home.replace("jobplex.yaml", "name: SYSA\ninitiators: 2\n");
        // The second start finds a spool, which takes other classes than making one.
        List<String> failed = perform(home, COMMANDS.subList(0, 1), out);
        Host.Hosted member = Main.host(home, new MemberOptions(0, null));
        try {
            failed.addAll(perform(home, COMMANDS, out));
        } finally {
            member.close();
        }
        return failed;
    }

    /** The commands see none of the user's variables, which could name a member of theirs. */
    private static List<String> perform(Home home, List<String> commands, OutputStream out) {
        Map<String, String> environment = Map.of("JOBPLEX_HOME", home.path().toString());
        List<String> failed = new ArrayList<>();
        for (String command : commands) {
            var input = new ByteArrayInputStream(JOB.getBytes(StandardCharsets.UTF_8));
            var jobplex = new Jobplex(new Terminal(input, out, out, false), environment, Main::host);
            if (jobplex.execute(command.split(" ")) != Exit.SUCCESS) {
                failed.add(command);
            }
        }
        return failed;
    }

    private static void loadUnrehearsed(String jar) throws IOException {
        try (var classes = new JarFile(jar)) {
            classes.stream()
                    .map(JarEntry::getName)
                    .filter(name ->
                            name.endsWith(".class") && UNREHEARSED.matcher(name).matches())
                    .forEach(Rehearsal::load);
        }
    }

    private static void load(String file) {
        String name = file.substring(0, file.length() - ".class".length()).replace('/', '.');
        try {
            Class.forName(name, false, Rehearsal.class.getClassLoader());
        } catch (ClassNotFoundException | LinkageError e) {
            // It extends a class of a library that Jobplex does without.
        }
    }
}
