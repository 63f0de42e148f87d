package dev.jobplex.spool;

import dev.jobplex.jcl.model.Schedule;
import dev.jobplex.store.Sql;
import dev.jobplex.store.Store;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps a crowd of jobs that wait for their {@link JobLinks} out of selection's way, by ranking them behind every
 * priority. That is only a hint: selection still tests each job that it takes, any change to a job unparks it, and a
 * sweep mends what a race or a member's death has left wrong.
 */
final class Parking {
    static final String IS_PARKED = "job_rank > " + JobRows.HIGHEST_PRIORITY;
    static final String IS_NOT_PARKED = "job_rank <= " + JobRows.HIGHEST_PRIORITY;

    /** Selection tests fewer than this in a moment. */
    private static final int CROWD = 50;

    private static final int AT_ONCE = 500;
    private static final int MOST_NAMES = 10_000;

    private final Store store;
    private final Crowds crowds;
    private final Set<String> moved = ConcurrentHashMap.newKeySet();
    private final Set<String> freed = ConcurrentHashMap.newKeySet();

    Parking(Store store, Crowds crowds) {
        this.crowds = crowds;
        this.store = store;
    }

    /** Notes that a job has started, ended or gone. What does not fit is left to the sweep. */
    void noteMove(JobRecord job) {
        if (moved.size() + freed.size() < MOST_NAMES) {
            Timing timing = job.terms().timing();
            moved.add(job.name());
            freed.addAll((timing == null ? Schedule.NONE : timing.schedule()).before());
        }
    }

    /** Unparks the jobs that the noted moves let start. With none noted it runs no statement. */
    void wake() {
        List<JobId> ready = new ArrayList<>();
        ready.addAll(readyAmong("job_link", taken(moved)));
        ready.addAll(readyAmong("job", taken(freed)));
        rank(ready, false);
    }

    private static Set<String> taken(Set<String> names) {
        Set<String> taken = new HashSet<>(names);
        taken.removeIf(name -> !names.remove(name));
        return taken;
    }

    private List<JobId> readyAmong(String table, Collection<String> names) {
        List<JobId> ready = new ArrayList<>();
        for (String name : names) {
            // As a join, H2 may start from the queue and test every parked job.
            ready.addAll(store.read(sql -> sql.list(
                    "SELECT n.job_number FROM " + table + " n WHERE n.name = ? AND (SELECT " + IS_PARKED + JobLinks.MET
                            + " FROM job_queue WHERE job_queue.job_number = n.job_number)",
                    row -> new JobId(row.getLong(1)),
                    name,
                    JobLinks.ANY_MEMBER)));
        }
        return ready;
    }

    /** Parks and unparks by the jobs as they are. True if it has unparked one. */
    boolean sweep() {
        List<JobId> waiting = queued(IS_NOT_PARKED + " AND NOT (TRUE" + JobLinks.MET + ")");
        if (waiting.size() >= CROWD) {
            rank(waiting, true);
        }
        // Last, since one of those may have been freed just before it was parked.
        List<JobId> ready = queued(IS_PARKED + JobLinks.MET);
        rank(ready, false);
        return !ready.isEmpty();
    }

    private List<JobId> queued(String condition) {
        return store.read(sql -> sql.list(
                "SELECT job_number FROM job_queue WHERE " + condition,
                row -> new JobId(row.getLong(1)),
                JobLinks.ANY_MEMBER));
    }

    private void rank(List<JobId> jobs, boolean parked) {
        for (int from = 0; from < jobs.size(); from += AT_ONCE) {
            List<JobId> some = jobs.subList(from, Math.min(jobs.size(), from + AT_ONCE));
            store.execute(sql -> rank(sql, some, parked));
            some.forEach(crowds::entered);
        }
    }

    /** Under the locks of the jobs' rows, which every other change to the queue takes first. */
    private static void rank(Sql sql, List<JobId> jobs, boolean parked) {
        sql.updateEach(
                "UPDATE job_queue SET job_rank = ? WHERE job_number = ?",
                JobRows.findLocked(sql, jobs),
                job -> new Object[] {
                    JobRows.HIGHEST_PRIORITY + (parked ? 1 : -job.priority()),
                    job.id().number()
                });
    }
}
