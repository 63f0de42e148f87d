package dev.jobplex.initiator;

import dev.jobplex.glm.LockException;
import dev.jobplex.glm.Owner;
import dev.jobplex.spool.JobId;
import dev.jobplex.spool.JobRecord;
import dev.jobplex.spool.JobState;
import dev.jobplex.spool.SpoolException;
import dev.jobplex.store.StoreException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A member's initiators.
 *
 * <ul>
 *   <li>Each polls the spool for its classes; a signal only wakes it early.
 *   <li>A job waiting for data sets keeps its initiator, unless a stalled job is among those that it waits for.
 *   <li>A job that is resumed, or granted after giving up its initiator, needs no free one.
 *   <li>One that picks a job of a CONCURRENT set hands the whole set to a {@link SetRun}.
 * </ul>
 */
public final class Initiators {
    private static final Logger LOG = LoggerFactory.getLogger(Initiators.class);
    static final Duration POLL = Duration.ofSeconds(1);
    private static final long BLOCKER_CHECK_MILLIS = 250;

    private final Services services;
    private final ActiveJobs active;
    private final Takeover takeover;
    private final StalledJobs stalled;
    private final GroupAdvancer groups;
    private final List<Thread> threads = new ArrayList<>();
    private final ThreadPoolExecutor resumed;
    private final ExecutorService unbounded = Executors.newCachedThreadPool(daemons("unbounded-job"));
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, daemons("step-limits"));
    private volatile boolean draining;
    private volatile boolean paused;

    public Initiators(Services services) {
        this.services = services;
        this.active = new ActiveJobs(services);
        this.stalled = new StalledJobs(services.spool(), Duration.ofMillis(BLOCKER_CHECK_MILLIS));
        this.takeover = new Takeover(services, active, this::resumeTakenOver);
        this.groups = new GroupAdvancer(services, this);
        // These jobs hold all their locks and so never wait for each other.
        int width = Math.max(1, services.rules().initiators().size());
        resumed = new ThreadPoolExecutor(
                width, width, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(), daemons("resumed-job"));
        resumed.allowCoreThreadTimeOut(true);
        timer.setRemoveOnCancelPolicy(true);
    }

    static ThreadFactory daemons(String name) {
        return task -> {
            Thread thread = new Thread(task, name);
            thread.setDaemon(true);
            return thread;
        };
    }

    /**
     * Takes over the jobs of incarnations that have ended. On one machine, nothing may ask for a lock before this.
     *
     * @return whether to call again in a moment
     */
    public boolean takeOver() {
        return !draining && takeover.run(!paused && services.data().hasSpace());
    }

    /** Runs the action unless a job is being taken over, and takes none over meanwhile. */
    public void betweenTakeovers(Runnable action) {
        takeover.unlessUnderWay(action);
    }

    /** Resumes those jobs, and starts selecting new ones. */
    public void start() {
        groups.start();
        followSpool();
        for (int i = 0; i < services.rules().initiators().size(); i++) {
            int number = i + 1;

            Thread thread = daemons("initiator-" + number).newThread(() -> serve(number));
            threads.add(thread);
            thread.start();
        }
    }

    /** While paused, running jobs go on, and no other is started or taken over. */
    public void pause(boolean pause) {
        if (paused != pause) {
            paused = pause;
            services.spool().work().raiseHere();
            services.spool().orders().raiseHere();
        }
    }

    public boolean isDraining() {
        return draining;
    }

    /** The numbers of the jobs here that were taken over, or have given up their initiators. */
    public List<Long> unseatedJobs() {
        return active.all().stream()
                .filter(run -> run.isDispatched() && !run.hasInitiator())
                .map(run -> run.id().number())
                .sorted()
                .toList();
    }

    /** Whether this member is paused and has jobs, all of which are held. */
    public boolean isLeftWithHeldJobs() {
        List<JobRecord> jobs = paused ? services.spool().heldBy(services.incarnation()) : List.of();
        return !jobs.isEmpty() && jobs.stream().allMatch(job -> job.state() == JobState.INTERRUPTED);
    }

    /** Makes the jobs in hand agree with the spool, which is the truth. It never waits for ZooKeeper. */
    public void followSpool() {
        // A job still being claimed finds out for itself when it asks the spool.
        List<JobRun> runs = active.all().stream().filter(JobRun::isDispatched).toList();
        Map<JobId, JobRecord> ours = new HashMap<>();
        for (JobRecord job : services.spool().heldBy(services.incarnation())) {
            if (job.state() == JobState.SELECTED && paused) {
                active.requeue(job);
                continue;
            }
            ours.put(job.id(), job);
            if (job.state() == JobState.SELECTED) {
                active.requeueIfAbandoned(job);
            }
        }
        for (JobRun run : runs) {
            JobRecord job = ours.get(run.id());
            follow(run, job != null ? job : services.spool().find(run.id()).orElse(null));
        }
    }

    /** Frees the locks of jobs that are no longer in hand. */
    public void reconcileLocks() {
        services.locks()
                .reconcile(owner -> JobId.parse(owner.jobId())
                        .map(id -> active.find(id).isPresent())
                        .orElse(true));
    }

    /** Acts on what an operator has just done to a job. If that call is lost, {@link #followSpool} does the same. */
    void follow(JobId id) {
        active.find(id)
                .filter(JobRun::isDispatched)
                .ifPresent(run -> follow(run, services.spool().find(id).orElse(null)));
    }

    private void resumeTakenOver(JobRun run) {
        // A single machine must first take all locks again; followSpool then resumes the jobs.
        if (services.clustered()) {
            // These jobs were all running at once, and the others may be waiting for any of them.
            resume(run, unbounded);
        }
    }

    private void follow(JobRun run, @Nullable JobRecord job) {
        if (job == null || !run.isOurs(job)) {
            run.withdraw();
            if (!run.isAttended()) {
                resume(run, unbounded);
            }
        } else if (job.cancelled()) {
            run.stopper().cancel();
            if (!run.isExecuting() && run.granted().isDone()) {
                resume(run, unbounded);
            }
        } else if (job.state() != JobState.INTERRUPTED
                && !run.isAttended()
                && !services.rules().initiators().isEmpty()) {
            resume(run, poolFor(run));
        }
    }

    /** The jobs of a set may wait for each other, so none of them must wait for a thread. */
    private ExecutorService poolFor(JobRun run) {
        return ConcurrentSet.includes(run.record()) ? unbounded : resumed;
    }

    private void serve(int number) {
        try {
            while (true) {
                long seen = services.spool().work().count();
                if (draining) {
                    return;
                }
                if (!runNext(number)) {
                    active.sendReleases();
                    services.spool().work().await(seen, POLL);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            active.sendReleases();
        }
    }

    private boolean runNext(int number) throws InterruptedException {
        Set<String> passed = new HashSet<>();
        try {
            // On a full disk every job would fail, so they stay in the queue.
            while (!draining
                    && !paused
                    && services.controls().isStarted(number)
                    && services.data().hasSpace()
                    && services.locks().isConnected()) {
                ActiveJobs.Pick pick = active.pick(number, passed).orElse(null);
                if (pick == null) {
                    return false;
                }
                if (!pick.set().isEmpty()) {
                    unbounded.execute(new SetRun(services, this, active, pick)::run);
                    return true;
                }
                try {
                    if (dispatch(pick, number)) {
                        return true;
                    }
                } finally {
                    active.seats().free(number);
                }
                passed.add(pick.run().name());
            }
        } catch (StoreException | LockException e) {
            LOG.warn("Initiator {} is waiting: {}", number, e.getMessage());
        } catch (RuntimeException | Error e) {
            LOG.error("Initiator {} met a fault and goes on", number, e);
        }
        return false;
    }

    /** False if the job was passed over for its name. */
    private boolean dispatch(ActiveJobs.Pick pick, int number) throws InterruptedException {
        JobRun run = pick.run();
        boolean handedOn = false;
        run.attend();
        try {
            if (services.controls().jobClass(run.className()).limit() != null) {
                // Several initiators may have picked for the class's last place, which is the first pick's.
                pick.previous().join();
            }
            if (!run.claim(number)) {
                services.selection().putBack(run.id());
                return false;
            }
            if (!run.excludesNamesakes()) {
                services.spool().work().raise();
            }
            // An order may have come since the job was picked.
            if (!mayTake(number, run) || !run.load()) {
                return true;
            }
            pick.previous().join();
            boolean free = run.requestDatasets();
            pick.requested().complete(null);
            if (!free) {
                run.reportWaiting();
            }
            boolean keepsInitiator = free ? !draining : awaitGrant(run);
            if (!keepsInitiator && draining && services.locks().isConnected()) {
                // It will not run here, and must not keep its data sets until this member's last job has ended.
                return true;
            }
            handedOn = true;
            if (keepsInitiator) {
                finish(run, () -> run.execute(timer), active::releaseWithNext);
            } else {
                run.giveUpInitiator();
                resume(run, poolFor(run));
            }
            return true;
        } catch (SpoolException takenBack) {
            services.selection().putBack(run.id());
            return true;
        } finally {
            pick.requested().complete(null);
            if (!handedOn) {
                active.release(run);
            }
            run.unattend();
            if (!handedOn && run.isDispatched()) {
                // Its name is free again, and it may have to go back in the queue.
                services.spool().orders().raiseHere();
                services.spool().work().raise();
            }
        }
    }

    boolean mayTake(int initiator, JobRun run) {
        return !paused && services.controls().mayTake(initiator, run.className());
    }

    /** Runs a job that holds its locks on this thread. */
    void runToEnd(JobRun run) {
        finish(run, () -> run.execute(timer), active::releaseAndWake);
    }

    /** False if the job should give up its initiator, or has been withdrawn. */
    private boolean awaitGrant(JobRun run) throws InterruptedException {
        while (!draining && !isBlockedByStalledJob(run)) {
            try {
                run.granted().get(BLOCKER_CHECK_MILLIS, TimeUnit.MILLISECONDS);
                return !draining;
            } catch (CancellationException | ExecutionException withdrawn) {
                return false;
            } catch (TimeoutException stillWaiting) {
                LOG.trace("{} is still waiting for data sets", run.id());
            }
        }
        return false;
    }

    boolean isBlockedByStalledJob(JobRun run) {
        Set<Owner> held = stalled.owners();
        return !held.isEmpty()
                && services.locks().transitiveBlockers(run.locks().owner()).stream()
                        .anyMatch(held::contains);
    }

    /** Runs the job outside the initiators once it holds its locks. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private void resume(JobRun run, ExecutorService pool) {
        run.attend();
        run.granted().whenComplete((done, withdrawn) -> {
            try {
                (withdrawn == null ? pool : unbounded).execute(() -> {
                    finish(run, () -> !draining && (withdrawn != null || run.execute(timer)), active::releaseAndWake);
                    run.unattend();
                });
            } catch (RejectedExecutionException e) {
                LOG.debug("{} stays for the next member", run.id(), e);
            }
        });
    }

    private void finish(JobRun run, BooleanSupplier isOver, Consumer<JobRun> release) {
        try {
            if (isOver.getAsBoolean()) {
                release.accept(run);
            }
        } catch (Interruption e) {
            LOG.info("{} stays for the next member", run.id());
        } catch (LockException e) {
            LOG.warn("The locks of {} stay for now: {}", run.id(), e.getMessage());
        } catch (RuntimeException | Error e) {
            LOG.error("{} will be taken up again", run.id(), e);
        }
    }

    /** Whether the job is in this member's hands, with locks or a request for them. */
    boolean has(JobId id) {
        return active.find(id).isPresent();
    }

    /** Whether a thread is running the job, is going to, or has yet to let go of it. */
    boolean attends(JobId id) {
        return active.find(id).filter(JobRun::isAttended).isPresent();
    }

    /** Lets running jobs finish and returns when they have. Jobs that were waiting for data sets go back in the queue. */
    public void drain() throws InterruptedException {
        draining = true;
        services.spool().work().raiseHere();
        // A cluster's database comes back; a single machine's may never.
        if (!services.clustered()) {
            active.all().forEach(run -> run.stopper().stopRetrying());
        }
        for (Thread thread : threads) {
            thread.join();
        }
        for (ExecutorService pool : List.of(resumed, unbounded)) {
            pool.shutdown();
            while (!pool.awaitTermination(1, TimeUnit.MINUTES)) {
                LOG.info("Waiting for resumed jobs to end");
            }
        }
        groups.stop();
        timer.shutdownNow();
        if (services.locks().failure().isPresent()) {
            // The incarnation can write nothing more, so the survivors requeue its jobs.
            return;
        }
        try {
            services.spool().heldBy(services.incarnation()).stream()
                    .filter(job -> job.state() == JobState.SELECTED)
                    .forEach(active::requeue);
        } catch (StoreException | SpoolException e) {
            LOG.warn("The next member will requeue the jobs that were waiting: {}", e.getMessage());
        }
    }

    /** Ends every running step without a commit, as a crash would. {@link #drain} then returns quickly. */
    public void interrupt() {
        draining = true;
        active.all().forEach(run -> run.stopper().interrupt());
    }
}
