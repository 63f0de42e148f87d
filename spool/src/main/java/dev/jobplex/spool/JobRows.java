package dev.jobplex.spool;

import dev.jobplex.store.Json;
import dev.jobplex.store.JsonCache;
import dev.jobplex.store.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The job table, and the queue that mirrors the QUEUED rows of jobs that run here. */
final class JobRows {
    static final int HIGHEST_PRIORITY = 15;
    private static final int NUMBERS_AT_ONCE = 500;
    private static final JsonCache<Terms> TERMS = new JsonCache<>(Terms.class);
    private static final JsonCache<Progress> PROGRESS = new JsonCache<>(Progress.class);

    private JobRows() {}

    static Optional<JobRecord> find(Sql sql, JobId id) {
        return sql.one("SELECT * FROM job WHERE job_number = ?", JobRows::read, id.number());
    }

    static List<JobRecord> find(Sql sql, List<JobId> ids) {
        return among(sql, ids, "");
    }

    static JobRecord get(Sql sql, JobId id) {
        return find(sql, id).orElseThrow(() -> SpoolException.notFound(id));
    }

    /** Also keeps other writes from the job and its output until the transaction ends. */
    static Optional<JobRecord> findLocked(Sql sql, JobId id) {
        return sql.one("SELECT * FROM job WHERE job_number = ?" + sql.lockingRows(), JobRows::read, id.number());
    }

    /** In the order of their numbers, so that calls that overlap cannot deadlock. */
    static List<JobRecord> findLocked(Sql sql, List<JobId> ids) {
        return among(sql, ids, " ORDER BY job_number" + sql.lockingRows());
    }

    /** H2 compares each row that it finds with the whole array, so a long list is asked for in parts. */
    private static List<JobRecord> among(Sql sql, List<JobId> ids, String end) {
        Long[] numbers = ids.stream().map(JobId::number).distinct().sorted().toArray(Long[]::new);
        List<JobRecord> found = new ArrayList<>();
        for (int from = 0; from < numbers.length; from += NUMBERS_AT_ONCE) {
            Object some = Arrays.copyOfRange(numbers, from, Math.min(numbers.length, from + NUMBERS_AT_ONCE));
            found.addAll(sql.list("SELECT * FROM job WHERE job_number = ANY (?)" + end, JobRows::read, some));
        }
        return found;
    }

    static JobRecord getLocked(Sql sql, JobId id) {
        return findLocked(sql, id).orElseThrow(() -> SpoolException.notFound(id));
    }

    /** Reserves {@code count} consecutive numbers and returns the first. */
    static long reserveNumbers(Sql sql, int count) {
        sql.send("UPDATE counter SET last_value = last_value + ? WHERE name = 'job'", count);
        long last = sql.one("SELECT last_value FROM counter WHERE name = 'job'", row -> row.getLong(1))
                .orElseThrow();
        return last - count + 1;
    }

    static void insert(Sql sql, JobRecord job) {
        sql.send(
                "INSERT INTO job (job_class, priority, state, run, attempt, member, holder, cancelled, started_at,"
                        + " ended_at, retcode, terms, progress, initiator, selected_at, waited_for, directives, name, owner,"
                        + " submitted_at, output_kinds, job_number)"
                        + " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                columns(null, job, job.state() == JobState.ENDED ? OutputKinds.ofLogs(job) : null));
        enqueue(sql, job);
        OutboundRows.follow(sql, null, job);
        GateTimes.follow(sql, null, job);
        followSchedule(sql, job, null, job);
        tellGroup(sql, null, job);
        sql.report(new JobFact.Entered(job));
    }

    static void update(Sql sql, JobRecord before, JobRecord after) {
        sql.report(new JobFact.Changed(before, after));
        tellGroup(sql, before, after);
        if (after.isPurged()) {
            PartRows.delete(sql, before.id(), SpoolFile.INPUT, Integer.MAX_VALUE);
            dequeue(sql, before);
            followSchedule(sql, before, before, null);
            delete(sql, after);
            return;
        }
        boolean ends = after.state() == JobState.ENDED && before.state() != JobState.ENDED;
        sql.send(
                "UPDATE job SET job_class = ?, priority = ?, state = ?, run = ?, attempt = ?, member = ?, holder = ?,"
                        + " cancelled = ?, started_at = ?, ended_at = ?, retcode = ?,"
                        + " terms = COALESCE(?, terms), progress = COALESCE(?, progress),"
                        + " initiator = ?, selected_at = ?, waited_for = ?, directives = ?,"
                        + " name = ?, owner = ?, submitted_at = ?, output_kinds = COALESCE(?, output_kinds)"
                        + " WHERE job_number = ?",
                columns(before, after, ends ? OutputKinds.read(sql, after) : null));
        dequeue(sql, before);
        enqueue(sql, after);
        OutboundRows.follow(sql, before, after);
        GateTimes.follow(sql, before, after);
        followSchedule(sql, after, before, after);
    }

    private static void followSchedule(Sql sql, JobRecord job, @Nullable JobRecord before, @Nullable JobRecord after) {
        if (job.terms().timing() != null || (before != null && before.terms().timing() != null)) {
            JobTimers.follow(sql, before, after);
            JobLinks.follow(sql, job, before, after);
        }
    }

    /** The job must not be in the queue. */
    static void delete(Sql sql, JobRecord job) {
        if (job.terms().away() != null) {
            OutboundRows.leave(sql, job.id());
        }
        if (job.isGroup()) {
            GroupRows.delete(sql, job.id());
        }
        Inbound.purged(sql, job);
        RunTimes.keep(sql, job);
        sql.update("DELETE FROM job WHERE job_number = ?", job.id().number());
        sql.report(new JobFact.Purged(job));
    }

    private static void tellGroup(Sql sql, @Nullable JobRecord before, JobRecord after) {
        if (after.terms().grouping() != null) {
            GroupNews.follow(sql, before, after);
        }
    }

    private static void enqueue(Sql sql, JobRecord job) {
        if (job.state() == JobState.QUEUED && job.terms().isSelectable()) {
            sql.send(
                    "INSERT INTO job_queue (job_number, job_class, job_rank, name, affinity, excluded, environment,"
                            + " runs_as) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                    job.id().number(),
                    job.jobClass(),
                    HIGHEST_PRIORITY - job.priority(),
                    job.name(),
                    betweenCommas(job.terms().affinity()),
                    betweenCommas(job.terms().excluded()),
                    job.terms().environment(),
                    JobLinks.holder(job));
        }
    }

    private static @Nullable String betweenCommas(List<String> members) {
        return members.isEmpty() ? null : "," + String.join(",", members) + ",";
    }

    private static void dequeue(Sql sql, JobRecord job) {
        if (job.state() == JobState.QUEUED) {
            sql.send("DELETE FROM job_queue WHERE job_number = ?", job.id().number());
        }
    }

    /** The JSON of what has not changed is null. */
    private static @Nullable Object[] columns(@Nullable JobRecord before, JobRecord job, @Nullable String outputKinds) {
        JobResult result = job.result();
        Dispatch dispatch = job.times().dispatch();
        return new @Nullable Object[] {
            job.jobClass(),
            job.priority(),
            job.state(),
            job.run(),
            job.attempt(),
            job.member(),
            job.holder(),
            job.cancelled(),
            job.times().started(),
            job.times().ended(),
            result == null ? null : result.retcode(),
            before != null && before.terms().equals(job.terms()) ? null : TERMS.write(job.terms()),
            before != null && before.progress().equals(job.progress()) ? null : Json.write(job.progress()),
            dispatch == null ? null : dispatch.initiator(),
            dispatch == null ? null : dispatch.at(),
            dispatch == null ? null : dispatch.waitedFor(),
            job.directives().equals(Directives.NONE) ? null : Json.write(job.directives()),
            job.name(),
            job.owner(),
            job.times().submitted(),
            outputKinds,
            job.id().number()
        };
    }

    static JobRecord read(ResultSet row) throws SQLException {
        String retcode = row.getString("retcode");
        byte[] directives = row.getBytes("directives");
        return new JobRecord(
                new JobId(row.getLong("job_number")),
                row.getString("name"),
                row.getString("owner"),
                row.getString("job_class"),
                row.getInt("priority"),
                JobState.valueOf(row.getString("state")),
                row.getInt("run"),
                row.getInt("attempt"),
                row.getString("member"),
                row.getString("holder"),
                row.getBoolean("cancelled"),
                new JobRecord.Times(
                        Instant.ofEpochMilli(row.getLong("submitted_at")),
                        dispatch(row),
                        instant(row, "started_at"),
                        instant(row, "ended_at")),
                retcode == null ? null : JobResult.parse(retcode),
                TERMS.read(row.getBytes("terms")),
                PROGRESS.read(row.getBytes("progress")),
                directives == null ? Directives.NONE : Json.read(directives, Directives.class));
    }

    private static @Nullable Dispatch dispatch(ResultSet row) throws SQLException {
        Instant selected = instant(row, "selected_at");
        return selected == null ? null : new Dispatch(row.getInt("initiator"), selected, row.getString("waited_for"));
    }

    static @Nullable Instant instant(ResultSet row, String column) throws SQLException {
        long millis = row.getLong(column);
        return row.wasNull() ? null : Instant.ofEpochMilli(millis);
    }
}
