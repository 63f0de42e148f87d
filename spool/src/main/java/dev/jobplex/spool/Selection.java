package dev.jobplex.spool;

import dev.jobplex.store.Sql;
import dev.jobplex.store.Store;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the job that an initiator should try next: highest priority, then oldest.
 *
 * <p>In a cluster that job is also marked as picked for a moment, and other members pass over it and its namesakes.
 * Without the mark they would all ask ZooKeeper for the same name. Only SYSZJOBD and the claim decide who gets a job.
 */
public final class Selection {
    /** A queued job, as selection sees it. */
    public record Candidate(JobId id, String name, String jobClass) {}

    /** Jobs to pass over, by their names, their classes and their ids. */
    public record Passed(Set<String> names, Set<String> classes, Set<JobId> jobs) {}

    /** @param linked whether any job of the site has {@link JobLinks} */
    private record Seen(Candidate job, boolean linked) {}

    private static final long PICK_LASTS_MILLIS = 2000;
    private static final String NOW = "CAST(EXTRACT(EPOCH FROM statement_timestamp()) * 1000 AS BIGINT)";
    private static final String NOT_PICKED =
            "NOT (name = ANY (ARRAY(SELECT name FROM job_queue WHERE picked_until > " + NOW + ")))";

    /** How long a crowd is taken to have no new job. Alone, a member hears of each, unless a commit's reply is lost. */
    private static final Duration LAPSE = Duration.ofMinutes(1);

    private static final Duration LAPSE_IN_A_CLUSTER = Duration.ofSeconds(5);

    private final Store store;
    private final Parking parking;
    private final Crowds crowds;
    private final boolean clustered;

    /** Whether the last look marked a job on a site without links, so that the next may skip to the mark. */
    private volatile boolean plentiful;

    public Selection(Store store, JobLinks links, boolean clustered) {
        this.store = store;
        this.parking = links.parking();
        this.crowds = links.crowds();
        this.clustered = clustered;
    }

    /** Looks in one class, or with null in every class. */
    public Optional<Candidate> pick(@Nullable String jobClass, Offer offer, Passed passed) {
        var query = new QueueQuery(jobClass, offer, clustered);
        Conditions fit = notPassed(query.offered(), passed);
        parking.wake();
        return store.read(sql -> {
            for (QueueSpan gap : crowds.gaps(sql, query, passed, clustered ? LAPSE_IN_A_CLUSTER : LAPSE)) {
                Optional<Candidate> best = pick(sql, query, query.within(gap).and(fit));
                if (best.isPresent()) {
                    return best;
                }
            }
            return Optional.empty();
        });
    }

    private Conditions notPassed(Conditions where, Passed passed) {
        if (!passed.names().isEmpty()) {
            where.and("NOT (name = ANY (?))", (Object) passed.names().toArray(String[]::new));
        }
        if (!passed.classes().isEmpty()) {
            where.and("NOT (job_class = ANY (?))", (Object) passed.classes().toArray(String[]::new));
        }
        if (!passed.jobs().isEmpty()) {
            where.and("NOT (job_number = ANY (?))", (Object)
                    passed.jobs().stream().map(JobId::number).toArray(Long[]::new));
        }
        return clustered ? where.and(NOT_PICKED) : where;
    }

    private Optional<Candidate> pick(Sql sql, QueueQuery query, Conditions where) {
        String filter = " FROM job_queue WHERE " + where.text();
        String order = query.order() + " LIMIT 1";
        // Jobs with links may enter before the mark is made, and must not be picked unchecked.
        String unlinked = filter + " AND NOT " + JobLinks.ANY + order;
        Optional<Candidate> marked = plentiful ? mark(sql, unlinked, where.values()) : Optional.empty();
        plentiful = marked.isPresent();
        if (marked.isPresent()) {
            return marked;
        }
        Optional<Seen> seen = look(sql, filter + order, where.values());
        if (seen.isEmpty() || !seen.get().linked()) {
            Optional<Candidate> taken = take(sql, seen, unlinked, where.values());
            plentiful = clustered && taken.isPresent();
            return taken;
        }
        // Only a site whose jobs have links pays for the longer query.
        String best = filter + " AND " + Parking.IS_NOT_PARKED + JobLinks.MET + order;
        List<Object> more = new ArrayList<>(where.values());
        more.add(query.offer().member());
        return take(sql, look(sql, best, more), best, more);
    }

    private static Optional<Seen> look(Sql sql, String best, List<Object> values) {
        return sql.one(
                "SELECT job_number, name, job_class, " + JobLinks.ANY + best,
                row -> new Seen(candidate(row), row.getBoolean(4)),
                values.toArray());
    }

    private Optional<Candidate> take(Sql sql, Optional<Seen> seen, String best, List<Object> values) {
        return clustered && seen.isPresent() ? mark(sql, best, values) : seen.map(Seen::job);
    }

    private static Optional<Candidate> mark(Sql sql, String best, List<Object> values) {
        return sql.leaveHint(
                "selection",
                "UPDATE job_queue SET picked_until = " + NOW + " + " + PICK_LASTS_MILLIS
                        + " WHERE job_number = (SELECT job_number" + best + ") RETURNING job_number, name, job_class",
                Selection::candidate,
                values.toArray());
    }

    /** Takes the mark off a job that was picked and not claimed. */
    public void putBack(JobId id) {
        if (clustered) {
            store.read(sql -> sql.leaveHint(
                    "selection",
                    "UPDATE job_queue SET picked_until = NULL WHERE job_number = ? RETURNING job_number",
                    row -> true,
                    id.number()));
        }
    }

    private static Candidate candidate(ResultSet row) throws SQLException {
        return new Candidate(new JobId(row.getLong(1)), row.getString(2), row.getString(3));
    }
}
