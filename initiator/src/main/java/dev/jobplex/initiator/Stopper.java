package dev.jobplex.initiator;

import dev.jobplex.engine.Supervision;
import dev.jobplex.programs.Abend;
import dev.jobplex.spool.Signal;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries a cancel, or the member's sudden stop, to whichever step a job is running or runs next. */
final class Stopper {
    private static final Logger LOG = LoggerFactory.getLogger(Stopper.class);
    private static final Duration PAUSE = Duration.ofSeconds(1);

    private final Signal changes = new Signal();
    private Supervision current = new Supervision();
    private boolean cancelled;
    private boolean interrupted;
    private boolean impatient;

    synchronized Supervision nextStep() {
        if (interrupted) {
            throw new Interruption();
        }
        current = new Supervision();
        if (cancelled) {
            cancel();
        }
        return current;
    }

    synchronized void cancel() {
        cancelled = true;
        current.stop(new Abend(StepFailures.CANCELLED, 0, "JPX034I THE JOB WAS CANCELLED"));
    }

    synchronized boolean isCancelled() {
        return cancelled;
    }

    synchronized void interrupt() {
        interrupted = true;
        current.stop(new Interruption());
        stopRetrying();
    }

    /** Gives up waiting for the database. */
    synchronized void stopRetrying() {
        impatient = true;
        changes.raise();
    }

    /** Waits a moment before a failed database call is repeated. */
    void pauseAfter(RuntimeException failure) {
        long seen = changes.count();
        synchronized (this) {
            if (impatient) {
                throw new Interruption();
            }
        }
        LOG.warn("A job is waiting: {}", failure.getMessage());
        try {
            changes.await(seen, PAUSE);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Interruption();
        }
    }
}
