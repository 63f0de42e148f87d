package dev.jobplex.spool;

import dev.jobplex.store.Sql;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** What one transaction of a group does to the rows of its jobs. */
final class GroupGate {
    private record Change(JobRecord before, JobRecord after) {}

    private final Sql sql;
    private final Spool spool;
    private final Clock clock;
    private final Map<JobId, JobRecord> locked = new HashMap<>();
    private final List<Change> changes = new ArrayList<>();

    GroupGate(Sql sql, Spool spool, Clock clock) {
        this.sql = sql;
        this.spool = spool;
        this.clock = clock;
    }

    /** Whether it can still be kept from running. One that is queued between two steps cannot. */
    static boolean isUnstarted(JobRecord job) {
        return job.state() != JobState.ENDED && !job.state().holdsLocks() && !job.isEvicted();
    }

    void lock(Collection<JobId> jobs) {
        JobRows.findLocked(
                        sql, jobs.stream().filter(id -> !locked.containsKey(id)).toList())
                .forEach(job -> locked.put(job.id(), job));
    }

    /** A job that has been locked; empty if it has been purged. */
    Optional<JobRecord> row(JobId id) {
        return Optional.ofNullable(locked.get(id));
    }

    void release(JobRecord job, List<Long> concurrent) {
        store(job, gated(job, true, concurrent));
    }

    /** An initiator that has picked or selected the job loses it. */
    void withdraw(JobRecord job) {
        store(job, closed(job.state() == JobState.HELD ? job : job.handedOver(JobState.QUEUED, null)));
    }

    void flush(JobRecord job, String why) {
        new JobLog(job, clock)
                .caption("$HASP1305 " + JobLog.padded(job.name(), 8) + " in job group "
                        + grouping(job).name() + " is flushed")
                .system("JPX080I " + job.name() + " - NOT RUN: " + why)
                .ended(JobResult.Failure.FLUSHED)
                .store(sql);
        store(job, flushed(job, clock.instant()));
    }

    /** The job remembers that it was held, for a restart of the group. */
    static JobRecord flushed(JobRecord job, Instant at) {
        JobRecord ended = job.ended(JobResult.Failure.FLUSHED, job.progress(), at);
        boolean held = job.state() == JobState.HELD && JobTimers.heldUntil(job).isEmpty();
        return held ? ended.directed(Directives.NONE.holding(Directives.Hold.JOB)) : ended;
    }

    /** Makes an ended job wait for its turn again. */
    void rerun(JobRecord job) {
        boolean held = job.directives().hold() != Directives.Hold.NONE || JobTimers.wasNeverReleased(job);
        JobLog log = new JobLog(job, clock).hasp(890, "RESTARTED");
        (held ? log.hasp(101, "HELD") : log).store(sql);
        JobRecord again = job.rerun(job.progress().firstStep());
        store(job, closed(held ? again.handedOver(JobState.HELD, null) : again));
    }

    static JobRecord closed(JobRecord job) {
        return gated(job, false, List.of());
    }

    private static JobRecord gated(JobRecord job, boolean released, List<Long> concurrent) {
        Grouping in = grouping(job);
        return job.under(job.terms().grouped(new Grouping(in.group(), in.name(), released, concurrent)));
    }

    private static Grouping grouping(JobRecord job) {
        return Objects.requireNonNull(job.terms().grouping());
    }

    /** The caller holds its row. */
    void store(JobRecord before, JobRecord after) {
        if (!after.equals(before)) {
            spool.update(sql, before, after);
            changes.add(new Change(before, after));
        }
        locked.put(after.id(), after);
    }

    /** After the commit, wakes whoever waits for these changes. */
    void announce() {
        changes.forEach(change -> spool.watched(change.before(), change.after()));
        if (changes.stream().anyMatch(change -> change.after().terms().isSelectable())) {
            changes.forEach(
                    change -> spool.links().crowds().entered(change.after().id()));
            spool.work().raise();
        }
        if (changes.stream().anyMatch(change -> change.after().state() == JobState.ENDED)) {
            spool.endings().raise();
        }
        if (changes.stream().anyMatch(change -> change.before().state().isDispatched())) {
            spool.orders().raise();
        }
    }
}
