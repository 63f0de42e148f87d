package dev.jobplex.member;

import dev.jobplex.glm.LockManager;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** Whether a member hears from ZooKeeper and the database. No call waits for either. */
final class Contact {
    private final LockManager locks;
    private final long timeout;
    private final long interval;
    private final AtomicBoolean heard = new AtomicBoolean(true);
    private final AtomicBoolean answerUnreported = new AtomicBoolean(true);
    private volatile long answered = System.nanoTime();
    private volatile long beaten = System.nanoTime();
    private CompletableFuture<Void> ping = CompletableFuture.completedFuture(null);
    private long checked = System.nanoTime();
    private long cutOff;

    Contact(LockManager locks, Duration failureTimeout) {
        this.locks = locks;
        this.timeout = failureTimeout.toNanos();
        this.interval = FailureDetector.interval(failureTimeout).toNanos();
    }

    /**
     * Pings ZooKeeper, and says whether neither has been heard for so long that others are about to take the jobs. While
     * either answers, it will tell if they do. For one thread.
     */
    boolean isCutOff() {
        if (ping.isDone()) {
            ping = locks.ping().thenRun(() -> {
                answered = System.nanoTime();
                answerUnreported.set(true);
                heard.set(true);
            });
        }
        long now = System.nanoTime();
        // A pause of this process does not count: the whole cluster may have been paused with it.
        cutOff = heard.getAndSet(false) ? 0 : cutOff + Math.min(now - checked, 2 * interval);
        checked = now;
        return cutOff >= timeout - 2 * interval;
    }

    void heardFromDatabase() {
        beaten = System.nanoTime();
        heard.set(true);
    }

    /** Whether ZooKeeper has answered since the last call. */
    boolean takeAnswer() {
        return answerUnreported.getAndSet(false);
    }

    boolean hasDatabase() {
        return System.nanoTime() - beaten < timeout / 3;
    }

    boolean hasZooKeeper() {
        return System.nanoTime() - answered < timeout / 3;
    }
}
