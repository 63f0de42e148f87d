package dev.jobplex.programs.process;

import dev.jobplex.osh.Processes;
import dev.jobplex.programs.Abend;
import dev.jobplex.programs.StepContext;
import dev.jobplex.programs.isolation.Sandbox;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A process that runs beside its step. It is marked and watched as a step's own is, but its time is not charged, and
 * nothing that it does abends the step.
 */
final class SideProcess implements Processes.Companion {
    private static final Logger LOG = LoggerFactory.getLogger(SideProcess.class);
    private static final long PATIENCE_SECONDS = 5;

    /** The first line tells that the wrapper has read its script, so that the pipe is free for the process. */
    private static final List<String> GREETING = List.of(Wrapper.SHELL, "-c", "echo; exec \"$@\"", "sh");

    private final SingleUseLeader leader;
    private final Sandbox sandbox;
    private final CountDownLatch greeted = new CountDownLatch(1);
    private final CountDownLatch drained = new CountDownLatch(1);
    private boolean killed;

    private SideProcess(SingleUseLeader leader, Sandbox sandbox) {
        this.sandbox = sandbox;
        this.leader = leader;
    }

    /** The sandbox is closed when the process is killed. */
    static SideProcess start(
            Supervisor supervisor, StepContext step, Sandbox sandbox, Command command, Consumer<String> printed)
            throws IOException {
        var streams = new OutputStreams(OutputStream::nullOutputStream, OutputStream::nullOutputStream, true, Map.of());
        List<String> words =
                Stream.concat(GREETING.stream(), command.words().stream()).toList();
        Launch launch = Launch.of(
                sandbox,
                new Command(command.name(), words, command.variables(), command.folder()),
                streams,
                (from, to) -> {});
        try {
            var process =
                    new SideProcess(new SingleUseLeader(supervisor, launch, command.folder(), step.scratch()), sandbox);
            supervisor.pumps().execute(() -> process.serve(printed));
            return process;
        } catch (Abend e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private void serve(Consumer<String> printed) {
        try (InputStream from = leader.output();
                var lines = new JobLogStream(printed)) {
            leader.begin();
            if (from.read() >= 0) {
                greeted.countDown();
                from.transferTo(lines);
            }
        } catch (IOException e) {
            LOG.debug("A pipe to a side process broke; its exit status tells why", e);
        } finally {
            greeted.countDown();
            drained.countDown();
        }
    }

    @Override
    public OutputStream input() throws InterruptedException {
        greeted.await();
        return leader.input();
    }

    @Override
    public int await() throws InterruptedException {
        return leader.awaitStatus();
    }

    @Override
    public synchronized void kill() {
        if (killed) {
            return;
        }
        killed = true;
        List<Integer> survivors = leader.end();
        sandbox.close();
        if (!survivors.isEmpty()) {
            LOG.warn("Processes {} cannot be ended", survivors);
        }
        try {
            if (!drained.await(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                LOG.warn("Some other process holds the output of a step's side process open");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
