package dev.jobplex.spool;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Wakes threads early. Read {@link #count()} before looking, and no change after the look is missed. */
public final class Signal {
    private final Runnable tellOthers;
    private long count;

    public Signal() {
        this(() -> {});
    }

    Signal(Runnable tellOthers) {
        this.tellOthers = tellOthers;
    }

    public synchronized long count() {
        return count;
    }

    /** Wakes the threads of every member. */
    public void raise() {
        raiseHere();
        tellOthers.run();
    }

    public synchronized void raiseHere() {
        count++;
        notifyAll();
    }

    /** Waits until the count has moved past {@code seen}, or for {@code longest}. */
    public synchronized void await(long seen, Duration longest) throws InterruptedException {
        long deadline = System.nanoTime() + longest.toNanos();
        for (long left = longest.toNanos(); count == seen && left > 0; left = deadline - System.nanoTime()) {
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
    }
}
