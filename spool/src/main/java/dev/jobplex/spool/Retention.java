package dev.jobplex.spool;

import dev.jobplex.store.Sql;
import dev.jobplex.store.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Purges the jobs that ended longer ago than the retention, a page at a time, for one thread. */
final class Retention {

    private static final int AT_ONCE = 200;

    /** A commit can be late, and a member's clock behind, so the jobs of this last stretch are looked at again. */
    private static final Duration LATENESS = Duration.ofMinutes(10);

    /** All are looked at again so often, since output may be held no longer. */
    private static final Duration BETWEEN_FULL_PASSES = Duration.ofHours(1);

    private record Ended(JobId id, long at) {}

    private final Store store;
    private final Predicate<JobId> hasHeldOutput;

    /** What is left of the jobs that ended earlier has held output, and may be any number. */
    private long examined;

    private Instant nextFullPass = Instant.MIN;

    Retention(Store store, Predicate<JobId> hasHeldOutput) {
        this.store = store;
        this.hasHeldOutput = hasHeldOutput;
    }

    /** Returns how many it has purged. */
    long purge(Instant cutoff) {
        if (cutoff.isAfter(nextFullPass)) {
            nextFullPass = cutoff.plus(BETWEEN_FULL_PASSES);
            examined = 0;
        }
        long purged = 0;
        long settled = cutoff.minus(LATENESS).toEpochMilli();
        for (List<Ended> page = endedFrom(examined, cutoff);
                !page.isEmpty();
                page = endedFrom(page.get(page.size() - 1).at() + 1, cutoff)) {
            Set<Long> inUse = store.read(Retention::inUse);
            for (Ended job : page) {
                settled = inUse.contains(job.id().number()) ? Math.min(settled, job.at()) : settled;
            }
            List<JobId> due = page.stream()
                    .map(Ended::id)
                    .filter(id -> !inUse.contains(id.number()) && !hasHeldOutput.test(id))
                    .toList();
            for (int from = 0; from < due.size(); from += AT_ONCE) {
                List<JobId> some = due.subList(from, Math.min(due.size(), from + AT_ONCE));
                store.execute(sql -> delete(sql, some, cutoff));
            }
            purged += due.size();
        }
        examined = settled;
        return purged;
    }

    /** A page ends with all the jobs of its last millisecond. */
    private List<Ended> endedFrom(long first, Instant cutoff) {
        String query = "SELECT job_number, ended_at FROM job WHERE ended_at >= ? AND ended_at < ? ORDER BY ended_at";
        Sql.Row<Ended> ended = row -> new Ended(new JobId(row.getLong(1)), row.getLong(2));
        return store.read(sql -> {
            List<Ended> page = sql.list(query + " LIMIT " + AT_ONCE, ended, first, cutoff);
            return page.size() < AT_ONCE
                    ? page
                    : sql.list(query, ended, first, page.get(AT_ONCE - 1).at() + 1);
        });
    }

    /** Output that has yet to be packed for another site stays, as do the jobs of an open group. */
    private static Set<Long> inUse(Sql sql) {
        return new HashSet<>(sql.list(
                "SELECT job_number FROM " + Inbound.TABLE + " WHERE stage = 'ENTERED' UNION " + GroupRows.KEPT_JOBS,
                row -> row.getLong(1)));
    }

    private static void delete(Sql sql, List<JobId> ids, Instant cutoff) {
        for (JobRecord job : JobRows.findLocked(sql, ids)) {
            // It may have been restarted since it was listed.
            if (job.times().ended() != null && job.times().ended().isBefore(cutoff)) {
                PartRows.delete(sql, job.id(), SpoolFile.INPUT, Integer.MAX_VALUE);
                JobRows.delete(sql, job);
            }
        }
    }
}
