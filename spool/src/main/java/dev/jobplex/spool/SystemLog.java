package dev.jobplex.spool;

import dev.jobplex.records.Printable;
import dev.jobplex.store.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The log of all members: every job's messages, the members' own, and each change with who made it. */
public final class SystemLog {
    public enum Kind {
        /** Lines of a job's JESMSGLG. */
        JOB,
        /** What a member says of itself or the cluster. */
        MEMBER,
        WARNING,
        /** An operator command and its response. */
        COMMAND,
        CHANGE,
        /** A sign-in, a failed one, a refusal, a backup, or a change to a user, token or rule. */
        SECURITY,
        /** A message for a user, who stands as its author. */
        NOTIFY
    }

    /** Its id rises with the time, and is unique. */
    public record Entry(
            long id,
            Kind kind,
            @Nullable String member,
            @Nullable JobId job,
            @Nullable String who,
            List<String> lines) {
        public Instant at() {
            return Instant.EPOCH.plus(id / IDS_A_MICROSECOND, ChronoUnit.MICROS);
        }
    }

    /** Someone who makes changes through one member. */
    public record Author(String who, String member) {
        /** Logs a change in the transaction that makes it. The text is a phrase such as "drained SYSB". */
        public void changed(Sql sql, String text) {
            insert(sql, nextId(), Kind.CHANGE, member, null, who, List.of(text));
        }

        public void changed(Sql sql, JobRecord job, String text) {
            insert(sql, nextId(), Kind.CHANGE, member, job, who, List.of(text));
        }

        /** Logs a change to a user, token or rule, which not all may read of. */
        public void changedAccess(Sql sql, String text) {
            insert(sql, nextId(), Kind.SECURITY, member, null, who, List.of(text));
        }
    }

    /** The times that {@link #covers} takes, in words. */
    public static final String YEARS = "the years 1970 to 2199";

    static final String JOB_MESSAGES = "job_message";
    static final String OTHER_ENTRIES = "system_log";

    /** Members draw the last bits of an id by chance, so that they need no counter to share. */
    private static final int IDS_A_MICROSECOND = 1024;

    private static final Instant END = LocalDate.of(2200, 1, 1).atStartOfDay().toInstant(ZoneOffset.UTC);
    private static final int LONGEST_LINE = 2000;
    private static final int LONGEST_WHO = 16;
    private static final int MOST_LINES = 1000;
    private static final Pattern SECRET = Pattern.compile("(?i)(jp[tsc]_)[0-9a-f]{8,}");
    private static final AtomicLong LAST_ID = new AtomicLong();

    private SystemLog() {}

    /** Whether an entry of that time would have an id. */
    public static boolean covers(Instant time) {
        return !time.isBefore(Instant.EPOCH) && time.isBefore(END);
    }

    /** An id for an entry of this moment. */
    public static long nextId() {
        long now = firstIdAt(Instant.now()) + ThreadLocalRandom.current().nextInt(IDS_A_MICROSECOND);
        return LAST_ID.updateAndGet(last -> Math.max(now, last + 1));
    }

    /** A time before 1970, as a very long retention gives, would overflow. */
    public static long firstIdAt(Instant time) {
        return time.isBefore(Instant.EPOCH)
                ? 0
                : (time.getEpochSecond() * 1_000_000 + time.getNano() / 1000) * IDS_A_MICROSECOND;
    }

    /** Adds an entry that was made earlier, unless an attempt that seemed to fail has added it. */
    public static void add(Sql sql, Entry entry) {
        sql.update("DELETE FROM " + OTHER_ENTRIES + " WHERE id = ?", entry.id());
        insert(sql, entry.id(), entry.kind(), entry.member(), null, entry.who(), entry.lines());
    }

    /** Takes the one who submitted the job, if these are its first messages. */
    static void addMessages(Sql sql, JobRecord job, @Nullable String member, @Nullable String who, List<String> lines) {
        for (int from = 0; from < lines.size(); from += MOST_LINES) {
            List<String> some = lines.subList(from, Math.min(lines.size(), from + MOST_LINES));
            insert(sql, nextId(), Kind.JOB, member, job, who, some);
        }
    }

    /** Returns its id. The user is null if they are another site's. */
    static long addNotice(Sql sql, JobRecord job, String member, @Nullable String user, String line) {
        long id = nextId();
        insert(sql, id, Kind.NOTIFY, member, job, recipient(user), List.of(line));
        return id;
    }

    /** Adds a message from another site, unless some member has. */
    public static void addForeignNotice(Sql sql, long id, String member, String user, String line) {
        sql.lock("notice " + id);
        if (sql.one("SELECT 1 FROM " + OTHER_ENTRIES + " WHERE id = ?", row -> true, id)
                .isEmpty()) {
            insert(sql, id, Kind.NOTIFY, member, null, recipient(user), List.of(line));
        }
    }

    /** JCL may name one that no user can be. */
    private static @Nullable String recipient(@Nullable String user) {
        return user == null || user.length() > LONGEST_WHO ? null : user;
    }

    private static void insert(
            Sql sql,
            long id,
            Kind kind,
            @Nullable String member,
            @Nullable JobRecord job,
            @Nullable String who,
            List<String> lines) {
        sql.send(
                "INSERT INTO " + (kind == Kind.JOB ? JOB_MESSAGES : OTHER_ENTRIES) + " VALUES (?, ?, ?, ?, ?, ?, ?)",
                id,
                kind,
                member,
                job == null ? null : job.id().number(),
                job == null ? null : job.owner(),
                who,
                text(lines));
    }

    private static String text(List<String> lines) {
        StringJoiner text = new StringJoiner("\n");
        for (String line : lines.subList(0, Math.min(lines.size(), MOST_LINES))) {
            text.add(safe(line, LONGEST_LINE));
        }
        if (lines.size() > MOST_LINES) {
            text.add("(" + (lines.size() - MOST_LINES) + " more lines)");
        }
        return text.toString();
    }

    /** One printable line, cut at that length, and without any token that was pasted into a command or a path. */
    public static String safe(String line, int longest) {
        String cut = line.length() > longest ? line.substring(0, longest) + "..." : line;
        return Printable.of(cut.indexOf('_') < 0 ? cut : SECRET.matcher(cut).replaceAll("$1..."));
    }

    /** Removes the oldest entries from before that time, up to {@code most} from each table; false if there were none. */
    static boolean trim(Sql sql, Instant before, int most) {
        int removed = 0;
        for (String table : List.of(JOB_MESSAGES, OTHER_ENTRIES)) {
            List<Long> ids = sql.list(
                    "SELECT id FROM " + table + " WHERE id < ? ORDER BY id LIMIT ?",
                    row -> row.getLong(1),
                    firstIdAt(before),
                    most);
            removed +=
                    ids.isEmpty() ? 0 : sql.update("DELETE FROM " + table + " WHERE id <= ?", ids.get(ids.size() - 1));
        }
        return removed > 0;
    }

    static Entry read(ResultSet row) throws SQLException {
        long job = row.getLong("job_number");
        return new Entry(
                row.getLong("id"),
                Kind.valueOf(row.getString("kind")),
                row.getString("member"),
                job == 0 ? null : new JobId(job),
                row.getString("who"),
                List.of(row.getString("log_lines").split("\n", -1)));
    }
}
