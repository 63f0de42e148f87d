package dev.jobplex.spool;

import dev.jobplex.jcl.model.Schedule;
import dev.jobplex.store.Sql;
import dev.jobplex.store.Store;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * SCHEDULE's AFTER, BEFORE, DELAY and WITH. {@code job_link} has what they ask for as long as it matters, and selection
 * holds that against the jobs as they are. So nothing has to be passed on when a job starts, ends or is purged.
 */
public final class JobLinks {
    enum Kind {
        /** No job of the name may be unfinished. */
        AFTER,
        /** A job of the name must be in the spool. */
        ARRIVAL,
        /** A job of the name must be running on the member. */
        WITH,
        /** Waits until a job that has BEFORE with this one's name enters, and removes it. */
        DELAY,
        /** Holds back the jobs of the name. */
        BEFORE
    }

    private record Link(Kind kind, String name, @Nullable String limitedTo) {}

    static final String ANY = "EXISTS (SELECT 1 FROM job_link)";
    static final String ANY_MEMBER = "%";

    // Among namesakes the earlier goes first, so that a job does not wait for itself.
    private static final String PARENTS = " FROM job p WHERE p.name = l.name AND p.state <> 'ENDED'"
            + " AND (l.name <> l.job_name OR p.job_number < l.job_number)";

    /** Whether link {@code l} keeps its own job waiting. Its parameter is a pattern for the member. */
    private static final String UNMET = "CASE l.kind"
            + " WHEN 'AFTER' THEN EXISTS (SELECT 1" + PARENTS + ")"
            + " WHEN 'ARRIVAL' THEN NOT EXISTS (SELECT 1 FROM job p WHERE p.name = l.name"
            + " AND (l.name <> l.job_name OR p.job_number < l.job_number))"
            + " WHEN 'WITH' THEN NOT EXISTS (SELECT 1 FROM job p WHERE p.name = l.name AND p.state = 'RUNNING'"
            + " AND p.member LIKE ?)"
            + " ELSE l.kind = 'DELAY' END";

    /** Whether link {@code b} holds back a row of {@code job_queue}. */
    private static final String HOLDS_BACK = "b.name = job_queue.name AND b.kind = 'BEFORE'"
            + " AND (b.limited_to IS NULL OR b.limited_to = job_queue.runs_as)"
            + " AND (b.name <> b.job_name OR b.job_number < job_queue.job_number)";

    /** A condition on {@code job_queue}. Its parameter is the member's name. */
    static final String MET = " AND NOT EXISTS (SELECT 1 FROM job_link l WHERE l.job_number = job_queue.job_number AND "
            + UNMET + ") AND NOT EXISTS (SELECT 1 FROM job_link b WHERE " + HOLDS_BACK + ")";

    /** More than one, since a look that found none may be older than a link that this member has just made. */
    private static final int LOOKS_TO_FORGET = 2;

    private final Store store;
    private final Crowds crowds = new Crowds();
    private final Parking parking;
    private final AtomicInteger looksLeft = new AtomicInteger();

    JobLinks(Store store) {
        this.store = store;
        parking = new Parking(store, crowds);
    }

    Crowds crowds() {
        return crowds;
    }

    Parking parking() {
        return parking;
    }

    /** Whether any job had a link a moment ago. It spares other sites wake-ups and look-ups, and decides no order. */
    boolean areInUse() {
        return looksLeft.get() > 0;
    }

    void found(boolean any) {
        looksLeft.updateAndGet(left -> any ? LOOKS_TO_FORGET : Math.max(0, left - 1));
    }

    /** Why links keep a queued job from starting on any member. */
    public Optional<String> whyWaiting(JobRecord job) {
        return areInUse() || job.terms().timing() != null ? whyWaitingOn(job, ANY_MEMBER) : Optional.empty();
    }

    /** Why links keep a queued job from starting on this member. */
    public Optional<String> whyWaitingOn(JobRecord job, String member) {
        long number = job.id().number();
        return store.read(sql -> sql.one(
                        "SELECT l.kind, l.name, (SELECT MIN(p.job_number)" + PARENTS + ") FROM job_link l"
                                + " WHERE l.job_number = ? AND " + UNMET + " ORDER BY l.kind, l.name LIMIT 1",
                        row -> reason(Kind.valueOf(row.getString(1)), row.getString(2), row.getLong(3)),
                        number,
                        member)
                .or(() -> sql.one(
                        "SELECT b.job_name, b.job_number FROM job_queue, job_link b WHERE job_queue.job_number = ? AND "
                                + HOLDS_BACK + " ORDER BY b.job_number LIMIT 1",
                        row -> reason(Kind.BEFORE, row.getString(1), row.getLong(2)),
                        number)));
    }

    /** @param number that of the other job, where the kind has one */
    private static String reason(Kind kind, String name, long number) {
        return switch (kind) {
            case AFTER -> "waiting for " + name + "(" + new JobId(number) + ") to end (SCHEDULE AFTER)";
            case ARRIVAL -> "waiting for a job " + name + " to be submitted (SCHEDULE AFTER with DELAY=YES)";
            case WITH -> "waiting for a job " + name + " to be running (SCHEDULE WITH)";
            case DELAY -> "waiting for a job with BEFORE=" + name + " to be submitted (SCHEDULE DELAY=YES)";
            case BEFORE -> "waiting for " + name + "(" + new JobId(number) + ") to end (its SCHEDULE BEFORE)";
        };
    }

    /** The user who may hold a job without being an operator. */
    static @Nullable String holder(JobRecord job) {
        return job.owner().equals(job.terms().runsAs()) ? job.owner() : null;
    }

    /** Keeps the job's rows, once its row in the queue is as it should be; null stands for a job not in the spool. */
    static void follow(Sql sql, JobRecord job, @Nullable JobRecord before, @Nullable JobRecord after) {
        Set<Link> old = of(before);
        Set<Link> now = of(after);
        for (Link link : old) {
            if (!now.contains(link)) {
                sql.update(
                        "DELETE FROM job_link WHERE job_number = ? AND kind = ? AND name = ?",
                        job.id().number(),
                        link.kind(),
                        link.name());
            }
        }
        for (Link link : now) {
            if (!old.contains(link)) {
                add(sql, job, link);
            }
        }
    }

    /** DELAY and BEFORE cancel out, whichever comes first. */
    private static void add(Sql sql, JobRecord job, Link link) {
        long number = job.id().number();
        if (link.kind() == Kind.DELAY && isAwaited(sql, job)) {
            return;
        }
        sql.update(
                "INSERT INTO job_link (job_number, kind, name, job_name, limited_to) VALUES (?, ?, ?, ?, ?)",
                number,
                link.kind(),
                link.name(),
                job.name(),
                link.limitedTo());
        if (link.kind() == Kind.BEFORE && !link.name().equals(job.name())) {
            String delays = "DELETE FROM job_link WHERE name = ? AND kind = 'DELAY'";
            if (link.limitedTo() == null) {
                sql.update(delays, link.name());
            } else {
                sql.update(delays + " AND limited_to = ?", link.name(), link.limitedTo());
            }
        }
    }

    private static boolean isAwaited(Sql sql, JobRecord job) {
        return sql.one(
                        "SELECT 1 FROM job_link WHERE name = ? AND kind = 'BEFORE' AND job_number <> ?"
                                + " AND (limited_to IS NULL OR limited_to = ?) LIMIT 1",
                        row -> true,
                        job.name(),
                        job.id().number(),
                        holder(job))
                .isPresent();
    }

    private static Set<Link> of(@Nullable JobRecord job) {
        Timing timing = job == null ? null : job.terms().timing();
        if (job == null || timing == null || job.state() == JobState.ENDED) {
            return Set.of();
        }
        Schedule schedule = timing.schedule();
        Set<Link> links = new HashSet<>();
        schedule.before().forEach(name -> links.add(new Link(Kind.BEFORE, name, timing.limitedTo())));
        if (job.state().holdsLocks() || job.isEvicted()) {
            return links;
        }
        schedule.after().forEach(name -> links.add(new Link(Kind.AFTER, name, null)));
        if (schedule.with() != null) {
            links.add(new Link(Kind.WITH, schedule.with(), null));
        }
        if (schedule.delay() && job.run() == 1) {
            List<String> parents = schedule.after();
            parents.forEach(name -> links.add(new Link(Kind.ARRIVAL, name, null)));
            if (parents.isEmpty()) {
                links.add(new Link(Kind.DELAY, job.name(), holder(job)));
            }
        }
        return links;
    }
}
