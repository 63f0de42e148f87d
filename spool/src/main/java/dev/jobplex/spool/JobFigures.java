package dev.jobplex.spool;

import dev.jobplex.store.Store;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts and times over many jobs. A method's {@code onlyOf} is the one owner whose jobs count, or null for all. */
public final class JobFigures {
    /**
     * The jobs of one class that are in one state, and when the first of them was submitted or let go by its group.
     *
     * @param gated whether they stand for job groups, or wait for one
     */
    public record Count(String jobClass, JobState state, boolean gated, long jobs, Instant oldest) {}

    /**
     * A job's latest run. For one that an older Jobplex ran, the initiator is null and the selection is its start.
     *
     * @param submitted or when its job group let it go
     */
    public record Run(
            JobId id,
            String name,
            String member,
            @Nullable Integer initiator,
            JobState state,
            @Nullable String retcode,
            Instant submitted,
            Instant selected,
            @Nullable Instant started,
            @Nullable Instant ended,
            @Nullable String waitedFor) {}

    /** Sums over all the runs of a time, in milliseconds. */
    public record Totals(long runs, long queued, long waiting, long running) {}

    private static final String SELECTED = "COALESCE(selected_at, started_at)";

    private final Store store;

    public JobFigures(Store store) {
        this.store = store;
    }

    public List<Count> unended(@Nullable String onlyOf) {
        return counts(of(onlyOf).andAmong("state", EnumSet.complementOf(EnumSet.of(JobState.ENDED))));
    }

    /** Those that members have, which are few. */
    public List<Count> inHand(@Nullable String onlyOf) {
        return counts(dispatched(onlyOf));
    }

    private List<Count> counts(Conditions where) {
        return store.read(sql -> where.list(
                sql,
                "SELECT job_class, state, COUNT(*), MIN(" + GateTimes.READY + "), " + GateTimes.IS_SHUT
                        + " AS gated FROM job",
                "GROUP BY job_class, state, gated",
                row -> new Count(
                        row.getString(1),
                        JobState.valueOf(row.getString(2)),
                        row.getBoolean(5),
                        row.getLong(3),
                        Instant.ofEpochMilli(row.getLong(4)))));
    }

    public long ended(@Nullable String onlyOf) {
        return count(new Conditions().andIfGiven("owner = ?", onlyOf).and("state = ?", JobState.ENDED));
    }

    public long failedSince(Instant time, @Nullable String onlyOf) {
        return count(endedSince(time, onlyOf).and(JobSearches.FAILED));
    }

    private long count(Conditions where) {
        return store.read(sql -> where.list(sql, "SELECT COUNT(*) FROM job", "", row -> row.getLong(1)))
                .get(0);
    }

    /** Of the runs that an initiator had between two times: those that have not ended, and the longest of the others. */
    public List<Run> runs(Instant from, Instant to, @Nullable String onlyOf, int mostEnded) {
        String start = "SELECT job_number, name, member, initiator, state, retcode, " + GateTimes.READY + " AS ready, "
                + SELECTED + " AS selection, started_at, ended_at, waited_for FROM job";
        String longest = "ORDER BY ended_at - " + SELECTED + " DESC, job_number + 0 LIMIT " + mostEnded;
        return store.read(sql -> {
            // A job that ends between the two queries is in both, and never in neither.
            Map<JobId, Run> runs = new HashMap<>();
            begunBy(to, dispatched(onlyOf))
                    .list(sql, start, "", JobFigures::run)
                    .forEach(run -> runs.put(run.id(), run));
            begunBy(to, endedSince(from, onlyOf))
                    .list(sql, start, longest, JobFigures::run)
                    .forEach(run -> runs.put(run.id(), run));
            return runs.values().stream()
                    .sorted(Comparator.comparing(Run::selected).thenComparing(Run::id))
                    .toList();
        });
    }

    /** A job that was restarted has not been queued since it was submitted, so its time in the queue is left out. */
    public Totals totals(Instant from, Instant to, Instant now, @Nullable String onlyOf) {
        String end = "COALESCE(ended_at, " + now.toEpochMilli() + ")";
        String start = "SELECT COUNT(*), SUM(CASE WHEN run = 1 THEN " + SELECTED + " - " + GateTimes.READY + " END),"
                + " SUM(CASE WHEN waited_for IS NOT NULL THEN COALESCE(started_at, " + end + ") - selected_at END),"
                + " SUM(" + end + " - started_at) FROM job";
        return store.read(sql -> Stream.of(dispatched(onlyOf), endedSince(from, onlyOf))
                .flatMap(where -> begunBy(to, where)
                        .list(
                                sql,
                                start,
                                "",
                                row -> new Totals(row.getLong(1), row.getLong(2), row.getLong(3), row.getLong(4)))
                        .stream())
                .reduce((a, b) ->
                        new Totals(a.runs + b.runs, a.queued + b.queued, a.waiting + b.waiting, a.running + b.running))
                .orElseThrow());
    }

    private static Conditions of(@Nullable String onlyOf) {
        return onlyOf == null
                ? new Conditions()
                : new Conditions().and(Conditions.unindexed("owner") + " = ?", Conditions.asUnindexed(onlyOf));
    }

    private static Conditions dispatched(@Nullable String onlyOf) {
        return of(onlyOf)
                .andAmong(
                        "state",
                        Arrays.stream(JobState.values())
                                .filter(JobState::isDispatched)
                                .toList());
    }

    private static Conditions endedSince(Instant time, @Nullable String onlyOf) {
        return of(onlyOf).and("ended_at >= ?", time);
    }

    private static Conditions begunBy(Instant time, Conditions where) {
        return where.and("member IS NOT NULL AND " + SELECTED + " <= ?", time);
    }

    private static Run run(ResultSet row) throws SQLException {
        return new Run(
                new JobId(row.getLong("job_number")),
                row.getString("name"),
                row.getString("member"),
                row.getObject("initiator", Integer.class),
                JobState.valueOf(row.getString("state")),
                row.getString("retcode"),
                Instant.ofEpochMilli(row.getLong("ready")),
                Instant.ofEpochMilli(row.getLong("selection")),
                JobRows.instant(row, "started_at"),
                JobRows.instant(row, "ended_at"),
                row.getString("waited_for"));
    }
}
