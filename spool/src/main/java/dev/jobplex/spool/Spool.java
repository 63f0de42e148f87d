package dev.jobplex.spool;

import dev.jobplex.store.News;
import dev.jobplex.store.Sql;
import dev.jobplex.store.Store;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** The jobs. Every change is on disk when its call returns. */
public final class Spool {
    /** Decides a job's next form inside the transaction that stores it. */
    public interface Change {
        JobRecord apply(Sql sql, JobRecord current);
    }

    private static final String DISPATCHED = "state IN ('SELECTED', 'RUNNING', 'INTERRUPTED')";

    private static final String ACTIVE_IN_CLASS =
            " FROM job WHERE state IN ('SELECTED', 'RUNNING') AND " + Conditions.unindexed("job_class") + " = ?";

    /** The sum keeps the planner from walking the whole primary key for the order. */
    private static final String OLDEST_FIRST = " ORDER BY job_number + 0";

    private final Store store;
    private final Notifier notifier;
    private final JobLinks links;
    private final Signal work;
    private final Signal endings;
    private final Signal orders;
    private final Signal transfers = new Signal();
    private volatile BiConsumer<JobRecord, JobRecord> watcher = (before, after) -> {};

    private volatile Runnable groupWaker = () -> {};

    private record Changed(JobRecord before, JobRecord after) {}

    public Spool(Store store, Notifier notifier) {
        this.store = store;
        this.notifier = notifier;
        links = new JobLinks(store);
        work = new Signal(() -> store.announce(News.WORK));
        endings = new Signal(() -> store.announce(News.ENDED));
        orders = new Signal(() -> store.announce(News.ORDERS));
    }

    /** Shows the watcher each job before and after a {@link #change} that this member has made. It must not block. */
    public void watch(BiConsumer<JobRecord, JobRecord> changes) {
        watcher = changes;
    }

    /** Calls the waker after each commit of this member that may have left news for a job group. It must not block. */
    public void onGroupNews(Runnable waker) {
        groupWaker = waker;
    }

    void groupHasNews() {
        groupWaker.run();
    }

    /** Passes on what another member has announced. */
    public void hear(News news) {
        Signal signal = switch (news) {
            case WORK -> work;
            case ENDED -> endings;
            case ORDERS -> orders;
        };
        signal.raiseHere();
    }

    /** Raised when a dispatched job, a member or the resource name lists have been changed from outside. */
    public Signal orders() {
        return orders;
    }

    public JobLinks links() {
        return links;
    }

    public List<Roster.Live> liveMembers() {
        return store.read(Roster::live);
    }

    /** Raised when a job may have become selectable. */
    public Signal work() {
        return work;
    }

    /** Raised when this member has changed a job that travels between sites. */
    public Signal transfers() {
        return transfers;
    }

    /** Raised when a job ends or is purged. */
    public Signal endings() {
        return endings;
    }

    public Optional<JobRecord> find(JobId id) {
        return store.read(sql -> JobRows.find(sql, id));
    }

    /** Those of the jobs that it has. */
    public List<JobRecord> findAll(List<JobId> ids) {
        return store.read(sql -> JobRows.find(sql, ids));
    }

    public JobRecord get(JobId id) {
        return store.read(sql -> JobRows.get(sql, id));
    }

    public List<JobRecord> inState(JobState state) {
        return store.read(sql -> sql.list("SELECT * FROM job WHERE state = ?" + OLDEST_FIRST, JobRows::read, state));
    }

    public List<JobRecord> heldBy(String incarnation) {
        return store.read(sql ->
                sql.list("SELECT * FROM job WHERE " + DISPATCHED + " AND holder = ?", JobRows::read, incarnation));
    }

    /** The dispatched jobs whose holders have ended, and so can change them no more. */
    public List<JobRecord> orphans() {
        return store.read(Spool::orphans);
    }

    public static List<JobRecord> orphans(Sql sql) {
        return sql.list(
                "SELECT * FROM job WHERE " + DISPATCHED
                        + " AND NOT EXISTS (SELECT 1 FROM incarnation WHERE id = holder)" + OLDEST_FIRST,
                JobRows::read);
    }

    /** The jobs that count against a class's limit: all that are dispatched, but for the held ones. */
    public int countActive(String jobClass) {
        return store.read(sql -> countActive(sql, jobClass));
    }

    /** Whether the class is under its limit. No other member can ask until this transaction ends. */
    public static boolean hasRoom(Sql sql, String jobClass, int limit) {
        sql.lock("class " + jobClass);
        return countActive(sql, jobClass) < limit;
    }

    /** The jobs that {@link #hasRoom} counts, under the same lock. */
    public static List<JobRecord> activeIn(Sql sql, String jobClass) {
        sql.lock("class " + jobClass);
        return sql.list("SELECT *" + ACTIVE_IN_CLASS, JobRows::read, Conditions.asUnindexed(jobClass));
    }

    private static int countActive(Sql sql, String jobClass) {
        return sql.one("SELECT COUNT(*)" + ACTIVE_IN_CLASS, row -> row.getInt(1), Conditions.asUnindexed(jobClass))
                .orElseThrow();
    }

    public List<JobRecord> list(JobFilter filter) {
        return store.read(sql -> JobSearches.list(sql, filter));
    }

    /** Changes a job in one transaction with whatever else the change writes. */
    public JobRecord change(JobId id, Change change) {
        Changed done = store.write(sql -> {
            JobRecord before = JobRows.getLocked(sql, id);
            JobRecord changed = change.apply(sql, before);
            if (!changed.equals(before)) {
                update(sql, before, changed);
            }
            return new Changed(before, changed);
        });
        changed(done.before(), done.after());
        return done.after();
    }

    void insert(Sql sql, JobRecord job) {
        JobRows.insert(sql, job);
        if (job.state() == JobState.ENDED) {
            notifier.ended(sql, job);
        }
    }

    void update(Sql sql, JobRecord before, JobRecord after) {
        JobRows.update(sql, before, after);
        if (after.state() == JobState.ENDED && before.state() != JobState.ENDED) {
            notifier.ended(sql, after);
        }
    }

    /** Reports the end of a run that the job's row never shows, since the same commit begins the next. */
    public void endedInPassing(Sql sql, JobRecord before, JobRecord ended) {
        sql.report(new JobFact.Changed(before, ended));
        notifier.ended(sql, ended);
    }

    void changed(JobRecord before, JobRecord after) {
        announce(after);
        watched(before, after);
    }

    void watched(JobRecord before, JobRecord after) {
        // WITH waits for a job's start, and AFTER and BEFORE for its end.
        boolean moved =
                before.state() != after.state() && (after.state().holdsLocks() || after.state() == JobState.ENDED);
        if (links.areInUse() && (moved || after.isPurged())) {
            links.parking().noteMove(before);
            work.raise();
        }
        watcher.accept(before, after);
    }

    /** Changes a job on condition that it has not changed hands since {@code held} was read. */
    public JobRecord changeOwn(JobRecord held, Change change) {
        return change(held.id(), (sql, current) -> {
            requireOwn(held, current);
            return change.apply(sql, current);
        });
    }

    static void requireOwn(JobRecord held, JobRecord current) {
        if (current.attempt() != held.attempt() || current.state() == JobState.ENDED) {
            throw new SpoolException(SpoolException.Reason.SUPERSEDED, held.id() + " has changed hands");
        }
    }

    void announce(JobRecord job) {
        if (job.terms().grouping() != null
                && (job.state() == JobState.ENDED
                        || job.isPurged()
                        || !job.terms().grouping().released())) {
            groupHasNews();
        }
        Timing timing = job.terms().timing();
        if (timing != null && timing.hasLinks()) {
            links.found(true);
        }
        if (job.terms().away() != null || job.terms().sender() != null) {
            transfers.raise();
        }
        if (job.state() == JobState.QUEUED) {
            links.crowds().entered(job.id());
            work.raise();
        } else if (job.state() == JobState.ENDED) {
            endings.raise();
        }
    }
}
