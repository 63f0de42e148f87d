package dev.jobplex.spool;

import dev.jobplex.store.Sql;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which entries of the system log to read. A null matches any.
 *
 * @param text a part of a line, in either case
 * @param onlyOf the one user whose jobs and doings the reader may see
 * @param onlyCommandsOf the one user whose operator commands the reader may see
 */
public record LogSearch(
        @Nullable Long after,
        @Nullable Long before,
        @Nullable JobId job,
        @Nullable String member,
        @Nullable String who,
        @Nullable String text,
        Set<SystemLog.Kind> kinds,
        @Nullable String onlyOf,
        @Nullable String onlyCommandsOf) {
    /** Members' clocks may differ by so much before a search by job misses its first or last entries. */
    private static final Duration CLOCKS_DIFFER = Duration.ofMinutes(10);

    /** The entries next to {@code after}, or without it the last ones; the nearest first. */
    public List<SystemLog.Entry> read(Sql sql, int limit) {
        Optional<JobRecord.Times> times =
                Optional.ofNullable(job).flatMap(id -> JobRows.find(sql, id)).map(JobRecord::times);
        long first = Math.max(
                after == null ? 0 : after,
                times.map(of -> SystemLog.firstIdAt(of.submitted().minus(CLOCKS_DIFFER)))
                        .orElse(0L));
        long end = before == null ? Long.MAX_VALUE : before;
        List<SystemLog.Entry> found = new ArrayList<>(read(sql, SystemLog.OTHER_ENTRIES, first, end, limit));
        if (kinds.contains(SystemLog.Kind.JOB)) {
            // What is done to a job after its end is among the other entries.
            long quiet = times.map(JobRecord.Times::ended)
                    .map(ended -> SystemLog.firstIdAt(ended.plus(CLOCKS_DIFFER)))
                    .orElse(Long.MAX_VALUE);
            found.addAll(read(sql, SystemLog.JOB_MESSAGES, first, Math.min(end, quiet), limit));
        }
        Comparator<SystemLog.Entry> byId = Comparator.comparingLong(SystemLog.Entry::id);
        return found.stream()
                .sorted(after == null ? byId.reversed() : byId)
                .limit(limit)
                .toList();
    }

    private List<SystemLog.Entry> read(Sql sql, String table, long first, long end, int limit) {
        Conditions where = new Conditions()
                .and("id > ? AND id < ?", first, end)
                .andIfGiven("job_number = ?", job == null ? null : job.number())
                .andIfGiven("member = ?", member)
                .andIfGiven("UPPER(who) = ?", who)
                .andIfGiven("POSITION(UPPER(?) IN UPPER(log_lines)) > 0", text)
                .andAmong("kind", kinds);
        if (onlyOf != null) {
            where.and("(job_owner = ? OR who = ?)", onlyOf, onlyOf);
        }
        if (onlyCommandsOf != null) {
            where.and("(kind <> ? OR who = ?)", SystemLog.Kind.COMMAND, onlyCommandsOf);
        }
        return where.list(
                sql,
                "SELECT * FROM " + table,
                "ORDER BY id" + (after == null ? " DESC" : "") + " LIMIT " + limit,
                SystemLog::read);
    }
}
