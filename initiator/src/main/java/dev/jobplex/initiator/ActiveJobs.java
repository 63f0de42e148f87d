package dev.jobplex.initiator;

import dev.jobplex.glm.LockException;
import dev.jobplex.spool.JobId;
import dev.jobplex.spool.JobRecord;
import dev.jobplex.spool.JobState;
import dev.jobplex.spool.Selection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The jobs in this member's hands. A job is here from before its first ENQ until it has made its last DEQ. */
final class ActiveJobs {
    /**
     * A selected job and its place in line. Jobs ask for their data sets in the order of their selection, so that jobs
     * that conflict run in that order although several initiators select at once.
     *
     * @param set all jobs that start with it, itself included, by number; empty if it starts alone
     */
    record Pick(JobRun run, List<Seated> set, CompletableFuture<Void> previous, CompletableFuture<Void> requested) {}

    record Seated(JobRun run, int initiator) {}

    /** A look at the queue. One that found nothing stands for all initiators of the same classes, for a moment. */
    private record Look(long signals, long nanos) {
        boolean holdsAt(Look later) {
            return signals == later.signals && later.nanos - nanos < Initiators.POLL.toNanos() / 2;
        }
    }

    private static final Logger LOG = LoggerFactory.getLogger(ActiveJobs.class);

    private final Services services;
    private final Map<List<String>, Look> fruitlessLooks = new HashMap<>();
    private final Map<JobId, JobRun> runs = new ConcurrentHashMap<>();
    private final Seats seats;
    private final AtomicInteger unconfirmedReleases = new AtomicInteger();

    /** Since when selection passes over jobs whose CONCURRENT sets could not start here. */
    private final Map<JobId, Long> deferred = new HashMap<>();

    private CompletableFuture<Void> lastInLine = CompletableFuture.completedFuture(null);

    ActiveJobs(Services services) {
        this.services = services;
        this.seats = new Seats(services);
    }

    Seats seats() {
        return seats;
    }

    /**
     * Picks the best job of the first class that has one, and takes the initiator for it.
     *
     * @param passedNames job names to pass over; those that are taken on any member are added
     */
    synchronized Optional<Pick> pick(int initiator, Set<String> passedNames) {
        if (seats.isTaken(initiator)) {
            return Optional.empty();
        }
        List<String> classes = services.controls().classesOf(initiator);
        Look now = new Look(services.spool().work().count(), System.nanoTime());
        Look fruitless = fruitlessLooks.get(classes);
        if (fruitless != null && fruitless.holdsAt(now)) {
            return Optional.empty();
        }
        boolean whole = passedNames.isEmpty();
        runs.values().stream().filter(JobRun::excludesNamesakes).forEach(run -> passedNames.add(run.name()));
        if (services.clustered()) {
            passedNames.addAll(services.locks().takenJobNames());
        }
        deferred.values().removeIf(since -> now.nanos() - since >= Initiators.POLL.toNanos());
        Optional<Pick> pick =
                best(initiator, classes, new Selection.Passed(passedNames, closedClasses(), deferred.keySet()));
        if (pick.isEmpty() && whole) {
            fruitlessLooks.put(classes, now);
        }
        return pick;
    }

    private Optional<Pick> best(int initiator, List<String> classes, Selection.Passed passed) {
        List<@Nullable String> order = classes.isEmpty() ? Collections.singletonList(null) : List.copyOf(classes);
        for (String jobClass : order) {
            Selection.Candidate best = bestOf(jobClass, passed);
            while (best != null) {
                JobRecord job = services.spool().find(best.id()).orElse(null);
                if (runs.containsKey(best.id())) {
                    passed.names().add(best.name());
                    services.selection().putBack(best.id());
                } else if (job != null && job.state() == JobState.QUEUED) {
                    List<JobRecord> together = ConcurrentSet.includes(job) ? startingWith(job) : List.of(job);
                    if (!together.isEmpty()) {
                        return Optional.of(take(initiator, job.id(), together));
                    }
                    services.selection().putBack(best.id());
                }
                best = bestOf(jobClass, passed);
            }
        }
        return Optional.empty();
    }

    /** The queued jobs of the job's set; none if they cannot start here now. */
    private List<JobRecord> startingWith(JobRecord job) {
        ConcurrentSet set = ConcurrentSet.of(services, job);
        List<JobRecord> queued = set.queued();
        if (set.mayStartHere(services)
                && queued.stream().anyMatch(mate -> mate.id().equals(job.id()))
                && queued.stream().noneMatch(mate -> runs.containsKey(mate.id()))) {
            return queued;
        }
        // A job that has yet to enter the queue is not deferred, so the set is looked at again as soon as it does.
        defer(queued.stream().filter(mate -> mate.terms().isSelectable()).toList());
        defer(List.of(job));
        return List.of();
    }

    /** Has selection pass over the jobs for a moment, but not over their namesakes. */
    synchronized void defer(List<JobRecord> jobs) {
        jobs.forEach(job -> deferred.put(job.id(), System.nanoTime()));
    }

    private Pick take(int initiator, JobId picked, List<JobRecord> together) {
        seats.take(initiator);
        List<Seated> set = new ArrayList<>();
        for (JobRecord job : together) {
            JobRun run = new JobRun(services, job);
            runs.put(job.id(), run);
            set.add(new Seated(run, job.id().equals(picked) ? initiator : seats.takeAny(job.jobClass())));
        }
        JobRun run = Objects.requireNonNull(runs.get(picked));
        Pick pick = new Pick(run, set.size() > 1 ? set : List.of(), lastInLine, new CompletableFuture<>());
        lastInLine = CompletableFuture.allOf(pick.previous(), pick.requested());
        return pick;
    }

    private Selection.@Nullable Candidate bestOf(@Nullable String jobClass, Selection.Passed passed) {
        return services.selection()
                .pick(jobClass, services.controls().offer(), passed)
                .orElse(null);
    }

    private Set<String> closedClasses() {
        Set<String> closed = new HashSet<>();
        services.controls().classes().forEach((name, jobClass) -> {
            if (services.controls().isHeld(name)
                    || (jobClass.limit() != null && services.spool().countActive(name) >= jobClass.limit())) {
                closed.add(name);
            }
        });
        return closed;
    }

    /** False while an initiator is still finding out that the job is not in the queue. */
    synchronized boolean adopt(JobRun run) {
        return runs.putIfAbsent(run.id(), run) == null;
    }

    Optional<JobRun> find(JobId id) {
        return Optional.ofNullable(runs.get(id));
    }

    List<JobRun> all() {
        return List.copyOf(runs.values());
    }

    /** Frees the job's locks, which must follow the commit that ended it or handed it back. */
    void release(JobRun run) {
        if (!run.beginRelease()) {
            return;
        }
        try {
            run.locks().releaseAll();
        } finally {
            runs.remove(run.id(), run);
        }
    }

    /** Like {@link #release}, and then has every initiator look for what the job kept waiting. */
    void releaseAndWake(JobRun run) {
        release(run);
        services.spool().work().raise();
    }

    /**
     * Like {@link #releaseAndWake}, for an initiator that looks for its next job at once. In a cluster the DEQ shares a
     * transaction with that job's first ENQ. If it finds none, it must call {@link #sendReleases}.
     */
    @SuppressWarnings("FutureReturnValueIgnored")
    void releaseWithNext(JobRun run) {
        if (!services.clustered() || !run.beginRelease()) {
            releaseAndWake(run);
            return;
        }
        CompletableFuture<Void> freed;
        try {
            freed = run.locks().releaseAllWithNext();
        } finally {
            runs.remove(run.id(), run);
        }
        unconfirmedReleases.incrementAndGet();
        freed.whenComplete((done, failure) -> {
            unconfirmedReleases.decrementAndGet();
            services.spool().work().raise();
        });
    }

    void sendReleases() {
        try {
            if (unconfirmedReleases.get() > 0) {
                services.locks().sendDeqs();
            }
        } catch (LockException stopped) {
            LOG.debug("The other members will free the locks", stopped);
        }
    }

    /** Puts back a job that this member selected and has let go of, as when the reply to its claim was lost. */
    synchronized void requeueIfAbandoned(JobRecord selected) {
        if (!runs.containsKey(selected.id())) {
            requeue(selected);
        }
    }

    /** Puts back a job of this member's, unless it has started. */
    void requeue(JobRecord selected) {
        services.spool()
                .change(
                        selected.id(),
                        (sql, current) -> current.state() == JobState.SELECTED && services.holds(current)
                                ? current.handedOver(JobState.QUEUED, null)
                                : current);
    }
}
