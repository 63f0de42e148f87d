package dev.jobplex.engine.run;

import dev.jobplex.engine.Supervision;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One run of a score. The first failure interrupts every thread that is playing; a thread that has left is never
 * interrupted, and carries no interrupt of ours away.
 */
final class Performance {
    @FunctionalInterface
    interface Part {
        void play() throws IOException, InterruptedException;
    }

    private final String name;
    private final Supervision supervision;
    private final Set<Thread> playing = new HashSet<>();
    private final Set<Thread> interrupted = new HashSet<>();
    private @Nullable Throwable failure;

    Performance(String name, Supervision supervision) {
        this.name = name;
        this.supervision = supervision;
    }

    /** Plays a part on this thread, unless the performance has failed. */
    void play(Part part) {
        if (!enter()) {
            return;
        }
        CpuMeter meter = CpuMeter.charging(supervision);
        try (meter) {
            part.play();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            leave();
            fail(e);
        } catch (IOException | RuntimeException | Error e) {
            leave();
            fail(e);
        } finally {
            leave();
        }
    }

    /** Fails the performance if its step has been stopped. */
    void noticeStop() {
        try {
            supervision.checkRunning();
        } catch (RuntimeException cause) {
            failWith(cause);
        }
    }

    /** A stop comes first: a player may feel its effects before the stop itself reaches us. */
    void fail(Throwable cause) {
        noticeStop();
        failWith(cause);
    }

    synchronized void rethrowFailure() throws IOException {
        if (failure instanceof InterruptedException) {
            var e = new InterruptedIOException(name + " was interrupted");
            e.initCause(failure);
            throw e;
        }
        Failures.rethrow(failure);
    }

    private synchronized void failWith(Throwable cause) {
        if (failure == null) {
            failure = cause;
            interrupted.addAll(playing);
            playing.forEach(Thread::interrupt);
        }
    }

    private synchronized boolean enter() {
        return failure == null && playing.add(Thread.currentThread());
    }

    private synchronized void leave() {
        playing.remove(Thread.currentThread());
        if (interrupted.remove(Thread.currentThread())) {
            Thread.interrupted();
        }
    }
}
