package dev.jobplex.programs.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.jobplex.programs.Abend;
import dev.jobplex.programs.FakeStep;
import dev.jobplex.programs.Programs;
import dev.jobplex.programs.process.Proc.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SupervisorTest extends ProcessTestBase {
    private static final Abend CANCEL = new Abend("S222", 0, "cancelled");
    private static final int CHILDREN = 5;

    /** Starts children that hide in different ways, and waits until each has written down its pid. */
    private static final String START_CHILDREN = """
            SH pids='%s'; : >"$pids"
            child='trap "" TERM HUP INT; echo $$ >>"$0"; exec sleep 600'
            sh -c "$child" "$pids" &
            (sh -c "$child" "$pids" &)
            (setsid sh -c "$child" "$pids" &)
            (env -i PATH="$PATH" setsid sh -c "$child" "$pids" &) >/dev/null 2>&1
            (ulimit -S -w 7 || ulimit -S -x 7; env -i PATH="$PATH" sh -c "$child" "$pids" &)
            until [ "$(wc -l <"$pids")" -eq 5 ]; do sleep 0.01; done
            """;

    private final List<Process> started = new ArrayList<>();

    @AfterEach
    void endOwnProcesses() {
        started.forEach(Process::destroyForcibly);
    }

    @Test
    void backgroundChildrenEndWithTheirStep() throws IOException {
        assertThat(bpxbatch(startChildren() + "exit 4")).isEqualTo(4);

        assertThat(children()).hasSize(CHILDREN).noneMatch(SupervisorTest::isRunning);
    }

    @Test
    void stopEndsTheWholeTreeAndNothingElse() throws Exception {
        Process bystander = start(new ProcessBuilder("sleep", "600"));
        Future<Integer> run = inBackground(() -> bpxbatch(startChildren() + "wait"));
        awaitChildren();
        FakeStep neighbour = new FakeStep(folder.resolve("neighbour"))
                .withParm("SH echo up; until [ -e ../go ]; do sleep 0.01; done; exit 3");
        Future<Integer> neighbourRun =
                inBackground(() -> programs.builtIn("BPXBATCH").orElseThrow().run(neighbour));
        eventually(() -> !neighbour.logged().isEmpty());

        step.supervision().stop(CANCEL);

        assertThatThrownBy(run::get).cause().isSameAs(CANCEL);
        assertThat(children()).noneMatch(SupervisorTest::isRunning);
        assertThat(bystander.isAlive()).isTrue();
        Files.createFile(neighbour.scratch().resolve("go"));
        assertThat(neighbourRun.get()).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sleep 600", "setsid sleep 600", "env -i setsid sleep 600"})
    void childOfAStepThatEndsAtOnceEndsWithIt(String command) throws IOException {
        bpxbatch("SH " + command + " >/dev/null 2>&1 & echo $!");

        assertThat(isRunning(Long.parseLong(step.logged().get(0)))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "umask 777; ulimit -n 20; trap '' INT; exec 7</dev/null; touch left; kill -USR1 $PPID",
                "renice -n 19 -g $PPID",
                "prlimit --nofile=20: --pid $PPID"
            })
    void stepInheritsNothingFromTheOneBefore(String change) throws IOException {
        String look = "SH echo $(nice; umask; ulimit -n; ls -A . /proc/self/fd; grep SigIgn /proc/$$/status) \"$A\"";
        bpxbatch(look);
        FakeStep other = new FakeStep(folder.resolve("other"));
        other.instream("STDENV", "A=1");
        assertThat(run(other, "SH " + change)).isZero();

        bpxbatch(look);

        assertThat(step.logged()).hasSize(2).containsOnly(step.logged().get(0));
    }

    @Test
    void shellOfATidyStepServesTheNext() throws IOException {
        for (int i = 0; i < 5; i++) {
            bpxbatch("SH echo $PPID");
        }

        // Not always: a busy machine can leave it in doubt whether a step has left something behind.
        assertThat(Set.copyOf(step.logged())).hasSizeLessThan(step.logged().size());
    }

    @Test
    void lateStopOfAStepSparesTheNext() throws Exception {
        bpxbatch("SH true");
        FakeStep next = new FakeStep(folder.resolve("next"));
        Future<Integer> run = inBackground(() -> run(next, "SH echo up; until [ -e ../go ]; do sleep 0.01; done"));
        eventually(() -> !next.logged().isEmpty());

        step.supervision().stop(CANCEL);

        Files.createFile(next.scratch().resolve("go"));
        assertThat(run.get()).isZero();
    }

    @Test
    void idleShellThatDiesIsReplaced() throws IOException {
        bpxbatch("SH echo $PPID");
        ProcessHandle.of(Long.parseLong(step.logged().get(0))).ifPresent(shell -> {
            shell.destroyForcibly();
            shell.onExit().join();
        });

        assertThat(bpxbatch("SH exit 3")).isEqualTo(3);
    }

    @Test
    void stoppedStepStartsNothing() {
        step.supervision().stop(CANCEL);

        assertThat(abendOf(() -> bpxbatch("SH echo ran"))).isSameAs(CANCEL);
        assertThat(step.logged()).isEmpty();
    }

    @Test
    void childThatFloodsTheOutputEndsWithItsStep() throws IOException {
        assertThat(bpxbatch("SH yes & yes >&2 & sleep 0.05; exit 2")).isEqualTo(2);
    }

    @Test
    void timeOfABusyOrphanIsMeteredWhileTheStepRuns() {
        Future<Integer> run = inBackground(() -> bpxbatch("SH (setsid sh -c 'while :; do :; done' &); sleep 600"));

        eventually(() -> step.supervision().cpuTime().toMillis() > 400);
        Duration before = step.supervision().cpuTime();
        step.supervision().stop(CANCEL);

        assertThatThrownBy(run::get).cause().isSameAs(CANCEL);
        assertThat(step.supervision().cpuTime()).isGreaterThanOrEqualTo(before);
    }

    @Test
    void timeOfChildrenThatHaveEndedCounts() throws IOException {
        bpxbatch("SH (until read -r _ _ _ _ _ _ _ _ _ _ _ _ _ user system _ </proc/self/stat"
                + " && [ $((user + system)) -ge 15 ]; do :; done); exit 0");

        assertThat(step.supervision().cpuTime()).isGreaterThan(Duration.ofMillis(140));
        FakeStep next = new FakeStep(folder.resolve("next"));
        run(next, "SH true");
        assertThat(next.supervision().cpuTime()).isLessThan(Duration.ofMillis(140));
    }

    @Test
    void closeEndsRunningStepsAndTheWatchdog() throws Exception {
        Future<Integer> run = inBackground(() -> bpxbatch(startChildren() + "wait"));
        awaitChildren();
        ProcessHandle watchdog = watchdogOf(ProcessHandle.current());

        programs.close();

        assertThat(children()).noneMatch(SupervisorTest::isRunning);
        assertThat(watchdog.isAlive()).isFalse();
        assertThatThrownBy(run::get).hasMessageContaining("shutting down");
        assertThat(folder.resolve("state")).isEmptyDirectory();
    }

    @Test
    void killingTheMemberLeavesNoProcess() throws Exception {
        Process member = start(OneStepMember.builder(folder, startChildren() + "wait"));
        awaitChildren();
        List<Long> all = new ArrayList<>(children());
        member.descendants().forEach(process -> all.add(process.pid()));

        member.destroyForcibly();

        eventually(() -> all.stream().noneMatch(SupervisorTest::isRunning));
    }

    @Test
    void watchdogThatDiesIsReplaced() throws Exception {
        Process member = start(OneStepMember.builder(folder, startChildren() + "wait"));
        awaitChildren();
        ProcessHandle first = watchdogOf(member.toHandle());

        first.destroyForcibly();
        eventually(() -> member.children().anyMatch(child -> !child.equals(first) && isWatchdog(child)));
        member.destroyForcibly();

        eventually(() -> children().stream().noneMatch(SupervisorTest::isRunning));
    }

    @Test
    void nextMemberEndsLeftoversOfADeadMemberButNotOfALiveOne() throws Exception {
        Process member = start(OneStepMember.builder(folder, startChildren() + "wait"));
        awaitChildren();
        new Programs(folder.resolve("state")).close();
        assertThat(children()).allMatch(SupervisorTest::isRunning);

        ProcessHandle watchdog = watchdogOf(member.toHandle());
        start(new ProcessBuilder("/bin/sh", "-c", "kill -STOP " + watchdog.pid()))
                .waitFor();
        member.destroyForcibly().waitFor();
        watchdog.destroyForcibly();
        assertThat(children()).allMatch(SupervisorTest::isRunning);
        new Programs(folder.resolve("state")).close();

        assertThat(children()).noneMatch(SupervisorTest::isRunning);
        assertThat(folder.resolve("state")).isEmptyDirectory();
    }

    @Test
    void memberInTheCLocalePassesTextIntactAndKeepsItsSecrets() throws Exception {
        ProcessBuilder builder = OneStepMember.builder(folder, "SH echo grüße € 日本; env");
        builder.environment().put("LC_ALL", "C");
        builder.environment().put("JOBPLEX_DB_PASSWORD", "hunter2");

        assertThat(start(builder).waitFor()).isZero();
        assertThat(Files.readString(folder.resolve("dd/STDOUT")))
                .startsWith("grüße € 日本\n")
                .contains("PATH=")
                .doesNotContain("hunter2");
    }

    @Test
    void pidThatHasPassedToAnotherProcessIsNotSignalled() throws IOException {
        Process bystander = start(new ProcessBuilder("cat"));
        Status now = Proc.status(bystander.pid()).orElseThrow();

        new Status(now.pid(), now.parent(), now.session(), now.started() - 1, 0, true, 0, false).kill();

        bystander.getOutputStream().close();
        assertThat(bystander.onExit().join().exitValue()).isZero();
    }

    private int run(FakeStep other, String parm) throws IOException {
        return programs.builtIn("BPXBATCH").orElseThrow().run(other.withParm(parm));
    }

    private String startChildren() {
        return START_CHILDREN.formatted(folder.resolve("pids"));
    }

    private List<Long> children() throws IOException {
        Path pids = folder.resolve("pids");
        return Files.exists(pids)
                ? Files.readAllLines(pids).stream().map(Long::valueOf).toList()
                : List.of();
    }

    private void awaitChildren() {
        eventually(() -> children().size() == CHILDREN);
    }

    private Process start(ProcessBuilder builder) throws IOException {
        Process process = builder.start();
        started.add(process);
        return process;
    }

    private static ProcessHandle watchdogOf(ProcessHandle member) {
        return member.children().filter(SupervisorTest::isWatchdog).findFirst().orElseThrow();
    }

    /** Once setsid has become the shell. */
    private static boolean isWatchdog(ProcessHandle process) {
        String command = Proc.read(process.pid() + "/cmdline");
        return command.startsWith(Wrapper.SHELL) && command.contains("jobplex-watchdog");
    }

    private static boolean isRunning(long pid) {
        return Proc.status(pid).filter(Status::running).isPresent();
    }

    private static Future<Integer> inBackground(Callable<Integer> run) {
        FutureTask<Integer> task = new FutureTask<>(run);
        new Thread(task).start();
        return task;
    }

    private static void eventually(Callable<Boolean> condition) {
        await().pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofSeconds(60))
                .until(condition);
    }
}
