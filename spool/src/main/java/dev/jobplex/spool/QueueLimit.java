package dev.jobplex.spool;

import dev.jobplex.store.Sql;
import dev.jobplex.store.Store;
import java.time.Duration;
import java.util.List;

/**
 * Bounds the jobs that are queued or held. It counts them only when the numbers that have been given out since the last
 * count could have filled the queue. Members that admit jobs at the same moment can overstep the limit by those.
 */
public final class QueueLimit {

    /** While the queue is full, counting takes at most this share of the time. */
    private static final int TIMES_THE_COST = 10;

    /** A count that was slow for an outage says nothing of the next one's cost. */
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);

    private static final int COUNTED_AT_WILL = 5000;

    private final Store store;
    private final long most;
    private long counted;
    private long newestWhenCounted;
    private long nextCount = System.nanoTime();
    private long newest = -1;
    private long entering;

    public QueueLimit(Store store, long most) {
        this.store = store;
        this.most = most;
    }

    /** If there is room for the jobs, it is theirs until {@link #entered}. */
    public synchronized boolean admits(int jobs) {
        if (newest < 0) {
            newest = store.read(QueueLimit::newestNumber);
        }
        if (!fits(jobs) && (counted < COUNTED_AT_WILL || System.nanoTime() - nextCount >= 0)) {
            count();
        }
        boolean fits = fits(jobs);
        entering += fits ? jobs : 0;
        return fits;
    }

    /** Gives back the room of the admitted jobs, of which the stored ones are in the spool now. */
    public synchronized void entered(int admitted, List<JobRecord> stored) {
        entering -= admitted;
        stored.forEach(job -> newest = Math.max(newest, job.id().number()));
    }

    /** Whether a submit with this key would only be given its earlier jobs. */
    public boolean isRepeat(String requestKey) {
        return store.read(sql -> sql.one("SELECT 1 FROM submission WHERE request_key = ?", row -> true, requestKey))
                .isPresent();
    }

    private boolean fits(int jobs) {
        return counted + (newest - newestWhenCounted) + entering + jobs <= most;
    }

    private void count() {
        long began = System.nanoTime();
        long last = Math.max(newest, store.read(QueueLimit::newestNumber));
        counted = store.read(sql -> sql.one(
                        "SELECT COUNT(*) FROM job WHERE state IN (?, ?)",
                        row -> row.getLong(1),
                        JobState.QUEUED,
                        JobState.HELD)
                .orElseThrow());
        newest = last;
        newestWhenCounted = last;
        long now = System.nanoTime();
        nextCount = now + Math.min((now - began) * (TIMES_THE_COST - 1), LONGEST_PAUSE.toNanos());
    }

    private static long newestNumber(Sql sql) {
        return sql.one("SELECT MAX(job_number) FROM job", row -> row.getLong(1)).orElseThrow();
    }
}
