package dev.jobplex.programs.process;

import dev.jobplex.programs.Abend;
import dev.jobplex.programs.StepContext;
import dev.jobplex.programs.isolation.Origin;
import dev.jobplex.programs.isolation.Sandbox;
import dev.jobplex.programs.isolation.Spawns;
import dev.jobplex.store.DiskFullException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.StampedLock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts the processes of one member's steps, each marked, in its own session and under the watchdog. */
final class Supervisor implements AutoCloseable {
    private final Path stateFolder;
    private final Mark mark = Mark.forNewMember();
    private final AtomicLong serials = new AtomicLong();
    private final AtomicInteger running = new AtomicInteger();
    private final StampedLock spawning = new StampedLock();
    private final ExecutorService pumps = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "step-output");
        thread.setDaemon(true);
        return thread;
    });
    private final StandingShells shells = new StandingShells(this);
    private final Set<Path> sandboxPlaces = new HashSet<>();
    private @Nullable String setsid;
    private @Nullable Path markFile;
    private @Nullable Watchdog watchdog;
    private boolean closed;

    Supervisor(Path stateFolder) {
        this.stateFolder = stateFolder;
        MarkFile.endLeftovers(stateFolder);
    }

    /** Refuses code that the step may not run. */
    Sandbox sandbox(StepContext step, Origin origin) throws IOException {
        return Sandbox.open(
                step, origin, () -> noteSandboxPlace(step.site().isolation().folder()));
    }

    private synchronized String noteSandboxPlace(Path folder) throws IOException {
        keepWatch();
        if (!sandboxPlaces.contains(folder)) {
            MarkFile.addSandboxPlace(Objects.requireNonNull(markFile), folder);
            sandboxPlaces.add(folder);
        }
        return mark.sandboxPrefix();
    }

    /** Runs a step's process to its end and returns its exit status. */
    int run(StepContext step, Launch launch) throws IOException {
        step.supervision().checkRunning();
        int status;
        running.incrementAndGet();
        try {
            status = new ProcessRun(this, step, launch).run();
        } catch (IOException | RuntimeException e) {
            settleAfterFailure(step, launch.sandbox());
            throw e;
        } finally {
            running.decrementAndGet();
        }
        launch.sandbox().settle();
        return status;
    }

    int running() {
        return running.get();
    }

    /** What an abending program has written counts too. Only a full disk outranks the abend. */
    private static void settleAfterFailure(StepContext step, Sandbox sandbox) throws IOException {
        try {
            sandbox.settle();
        } catch (IOException e) {
            if (DiskFullException.caused(e)) {
                throw e;
            }
            step.log(String.valueOf(e.getMessage()));
        }
    }

    Leader lead(StepContext step, Launch launch, Path folder) throws IOException {
        Optional<Leader> standing = shells.lead(launch, folder);
        return standing.isPresent() ? standing.get() : new SingleUseLeader(this, launch, folder, step.scratch());
    }

    Mark nextMark() {
        return mark.forStep(serials.incrementAndGet());
    }

    /** Starts a shell that waits for its script on standard input. */
    Process spawn(Launch launch, Mark stepMark, boolean mergesStreams) throws IOException {
        checkOpen();
        if (launch.sandbox().isApart()) {
            awaitSpawns();
        }
        long stamp = spawning.readLock();
        try {
            ProcessBuilder builder = new ProcessBuilder(Wrapper.SHELL, "-s").redirectErrorStream(mergesStreams);
            builder.environment().keySet().removeIf(name -> !Environment.isInherited(name));
            builder.environment().put(Mark.VARIABLE, stepMark.digits());
            launch.sandbox().enter(builder);
            builder.command().add(0, keepWatch());
            return builder.start();
        } catch (IOException e) {
            throw notStarted(launch, e);
        } finally {
            spawning.unlockRead(stamp);
        }
    }

    /** As {@link #keepWatch()}, before a launch that needs no spawn. */
    void keepWatch(Launch launch) throws InterruptedIOException {
        checkOpen();
        try {
            keepWatch();
        } catch (IOException e) {
            throw notStarted(launch, e);
        }
    }

    private static Abend notStarted(Launch launch, IOException cause) {
        return new Abend("S706", 4, "cannot start " + launch.name() + ": " + cause.getMessage());
    }

    /**
     * Waits for the spawns under way. Each holds a copy of the member's open files for a moment, and Linux will not run
     * a file that is open for writing.
     */
    void awaitSpawns() {
        spawning.unlockWrite(spawning.writeLock());
        Spawns.await();
    }

    Executor pumps() {
        return pumps;
    }

    /** Makes sure that a watchdog is running, and returns the path of setsid. */
    synchronized String keepWatch() throws IOException {
        checkOpen();
        if (setsid == null) {
            setsid = findSetsid(Objects.requireNonNullElse(System.getenv("PATH"), "") + ":/usr/bin:/bin");
        }
        if (markFile == null) {
            markFile = MarkFile.create(stateFolder, mark);
        }
        if (watchdog == null || !watchdog.isAlive()) {
            watchdog = new Watchdog(setsid, mark);
        }
        return setsid;
    }

    synchronized void checkOpen() throws InterruptedIOException {
        if (closed) {
            throw new InterruptedIOException("the member is shutting down");
        }
    }

    static String findSetsid(String searchPath) throws IOException {
        return Stream.of(searchPath.split(":", -1))
                .filter(folder -> folder.startsWith("/") && folder.chars().allMatch(c -> c < 0x80))
                .map(folder -> Path.of(folder, "setsid"))
                .filter(Files::isExecutable)
                .map(Path::toString)
                .findFirst()
                .orElseThrow(() -> new IOException("setsid is not on the member's PATH; install util-linux"));
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        awaitSpawns();
        synchronized (this) {
            if (markFile != null) {
                MarkFile.endProcesses(markFile, mark);
                markFile = null;
            }
            if (watchdog != null) {
                watchdog.dismiss();
            }
        }
        pumps.shutdown();
    }
}
