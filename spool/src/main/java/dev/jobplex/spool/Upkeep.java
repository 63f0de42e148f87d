package dev.jobplex.spool;

import dev.jobplex.store.Sql;
import dev.jobplex.store.Store;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Priority aging, retention and purging. */
public final class Upkeep {
    private static final Duration BETWEEN_TRIMS = Duration.ofHours(1);
    private static final int PURGED_BETWEEN_TRIMS = 1000;
    private static final int LOOKS_IN_A_KEYS_LIFE = 24;
    private static final int TRIMMED_AT_ONCE = 2000;

    private final Store store;

    private final SpoolPolicy policy;
    private final Clock clock;
    private final Instant started;
    private final Retention retention;
    private Instant runTimesTrimmed;
    private long purgedSinceTrim;
    private Instant keysForgotten;

    public Upkeep(Store store, SpoolPolicy policy, Clock clock) {
        this.store = store;

        this.policy = policy;
        this.clock = clock;
        this.started = clock.instant();
        this.retention = new Retention(store, this::hasHeldOutput);
        this.runTimesTrimmed = started;
        this.keysForgotten = Instant.EPOCH;
    }

    /** Raises the priority of waiting jobs by one for each aging interval that has passed, once for all members. */
    public void age() {
        SpoolPolicy.Aging aging = policy.aging();
        if (aging.rate() == 0) {
            return;
        }
        Duration interval = Duration.ofDays(1).dividedBy(aging.rate());
        Instant aged = store.read(Upkeep::lastAged);
        // Jobs do not age while no member runs.
        Instant from = aged.isAfter(started) ? aged : started;
        long due = Duration.between(from, clock.instant()).dividedBy(interval);
        if (due <= 0) {
            return;
        }
        Instant until = from.plus(interval.multipliedBy(due));
        store.execute(sql -> {
            if (sql.update("UPDATE counter SET last_value = ? WHERE name = 'aged' AND last_value = ?", until, aged)
                    > 0) {
                raisePriorities(sql, aging, (int) Math.min(due, JobRows.HIGHEST_PRIORITY));
            }
        });
    }

    static Instant lastAged(Sql sql) {
        return sql.one(
                        "SELECT last_value FROM counter WHERE name = 'aged'",
                        row -> Instant.ofEpochMilli(row.getLong(1)))
                .orElseThrow();
    }

    private static void raisePriorities(Sql sql, SpoolPolicy.Aging aging, int gain) {
        int bestRank = JobRows.HIGHEST_PRIORITY - aging.high();
        sql.update(
                "UPDATE job SET priority = LEAST(priority + ?, ?) WHERE state = ? AND priority >= ? AND priority < ? AND NOT "
                        + GateTimes.IS_SHUT,
                gain,
                aging.high(),
                JobState.QUEUED,
                aging.low(),
                aging.high());
        sql.update(
                "UPDATE job_queue SET job_rank = GREATEST(job_rank - ?, ?) WHERE job_rank <= ? AND job_rank > ?",
                gain,
                bestRank,
                JobRows.HIGHEST_PRIORITY - aging.low(),
                bestRank);
    }

    /** Purges the jobs that ended longer ago than the retention and have no held output, and trims the system log. */
    public void expire() {
        Instant now = clock.instant();
        store.execute(sql -> Inbound.forgetOld(sql, now));
        if (now.isAfter(runTimesTrimmed.plus(BETWEEN_TRIMS)) || purgedSinceTrim >= PURGED_BETWEEN_TRIMS) {
            new RunTimes(store).trim(now);
            runTimesTrimmed = now;
            purgedSinceTrim = 0;
        }
        Instant oldestEntry = now.minus(policy.logRetention());
        boolean more = !policy.logRetention().isZero();
        while (more) {
            more = store.write(sql -> SystemLog.trim(sql, oldestEntry, TRIMMED_AT_ONCE));
        }
        if (!policy.retention().isZero()) {
            purgedSinceTrim += retention.purge(now.minus(policy.retention()));
        }
    }

    /** Forgets the keys of submits that are older. They have no index by time, so it looks seldom, and outside a write. */
    public void forgetKeys(Duration lifetime) {
        Instant now = clock.instant();
        if (now.isBefore(keysForgotten.plus(lifetime.dividedBy(LOOKS_IN_A_KEYS_LIFE)))) {
            return;
        }
        String last = "";
        while (true) {
            String after = last;
            List<String> keys = store.read(sql -> sql.list(
                    "SELECT request_key FROM submission WHERE request_key >= ? AND submitted_at < ? ORDER BY request_key LIMIT ?",
                    row -> row.getString(1),
                    after,
                    now.minus(lifetime),
                    TRIMMED_AT_ONCE));
            if (keys.isEmpty()) {
                break;
            }
            store.execute(sql ->
                    sql.updateEach("DELETE FROM submission WHERE request_key = ? AND submitted_at < ?", keys, key ->
                            new Object[] {key, now.minus(lifetime)}));
            last = keys.get(keys.size() - 1);
        }
        keysForgotten = now;
    }

    public boolean hasHeldOutput(JobId id) {
        return store.read(sql -> PartRows.outline(sql, id, SpoolFile.INPUT + 1)).stream()
                .map(Outputs.Summary::file)
                .anyMatch(policy::holds);
    }
}
