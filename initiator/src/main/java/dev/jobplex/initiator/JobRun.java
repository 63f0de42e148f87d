package dev.jobplex.initiator;

import dev.jobplex.glm.Blocker;
import dev.jobplex.glm.Claim;
import dev.jobplex.glm.Enqueued;
import dev.jobplex.glm.LockManager;
import dev.jobplex.glm.Mode;
import dev.jobplex.jcl.Conversion;
import dev.jobplex.jcl.model.Job;
import dev.jobplex.spool.ClassSetting;
import dev.jobplex.spool.DatasetMemory.LockLimit;
import dev.jobplex.spool.Dispatch;
import dev.jobplex.spool.JobId;
import dev.jobplex.spool.JobLog;
import dev.jobplex.spool.JobRecord;
import dev.jobplex.spool.JobState;
import dev.jobplex.spool.Progress;
import dev.jobplex.spool.Spool;
import dev.jobplex.spool.SpoolException;
import dev.jobplex.store.Sql;
import dev.jobplex.store.StoreException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One job in this member's hands, from its selection or resumption until it ends or is handed back. */
final class JobRun {
    private static final Logger LOG = LoggerFactory.getLogger(JobRun.class);

    private final Services services;
    private final JobLocks locks;
    private final JobClass jobClass;
    private final @Nullable ClassSetting classSetting;
    private final JobLog log;
    private final Stopper stopper = new Stopper();
    private final CompletableFuture<Void> granted = new CompletableFuture<>();
    private final ReentrantLock executing = new ReentrantLock();
    private final AtomicInteger attendants = new AtomicInteger();
    private final AtomicBoolean released = new AtomicBoolean();
    private volatile JobRecord record;
    private volatile boolean dispatched;
    private volatile boolean seated;
    private volatile @Nullable Job job;

    /** The claim's commit has only just given the record. The next commit would find any change since. */
    private volatile boolean justClaimed;

    JobRun(Services services, JobRecord record) {
        this.services = services;
        this.record = record;
        this.locks = new JobLocks(services, record);
        this.classSetting = record.state() == JobState.QUEUED
                ? services.controls().settings().classes().get(record.jobClass())
                : record.directives().classSetting();
        this.jobClass = services.rules().jobClass(record.jobClass()).overlaidWith(classSetting);
        this.log = new JobLog(record, services.rules().member(), services.clock());
    }

    JobId id() {
        return record.id();
    }

    String name() {
        return record.name();
    }

    String className() {
        return record.jobClass();
    }

    /** The job as it was when this member last changed or read it. */
    JobRecord record() {
        return record;
    }

    JobLocks locks() {
        return locks;
    }

    Stopper stopper() {
        return stopper;
    }

    /** Completes when the job holds all its locks; is cancelled if the job is withdrawn first. */
    CompletableFuture<Void> granted() {
        return granted;
    }

    /** Whether this member's initiators can pass over the job's namesakes without asking the lock manager. */
    boolean excludesNamesakes() {
        return !dispatched || !jobClass.namesakesOverlap();
    }

    /** Takes the job's name and then the job itself; false if either is not to be had. */
    boolean claim(int initiator) {
        if (!locks.takeName(jobClass)) {
            return false;
        }
        JobRecord queued = record;
        JobRecord selected = services.spool().change(id(), (sql, current) -> {
            // Its group may have taken it back between the look at the queue and the reading of its row.
            if (current.state() != JobState.QUEUED
                    || current.attempt() != queued.attempt()
                    || !queued.terms().isSelectable()) {
                throw new SpoolException(SpoolException.Reason.SUPERSEDED, id() + " has left the queue");
            }
            Integer limit = jobClass.limit();
            if (limit != null && !Spool.hasRoom(sql, current.jobClass(), limit)) {
                throw new SpoolException(SpoolException.Reason.WRONG_STATE, "the class of " + id() + " is full");
            }
            return selected(current, initiator);
        });
        claimed(selected, initiator);
        return true;
    }

    /** The form in which a claim stores the job. */
    JobRecord selected(JobRecord queued, int initiator) {
        return queued.handedOver(JobState.SELECTED, services.rules().member())
                .heldBy(services.incarnation())
                .directed(queued.directives().under(classSetting))
                .dispatched(new Dispatch(initiator, services.clock().instant(), null));
    }

    /** Follows the commit of a claim. */
    void claimed(JobRecord selected, int initiator) {
        record = selected;
        seated = true;
        dispatched = true;
        log.hasp(
                373,
                "STARTED - INIT " + JobLog.padded(Integer.toString(initiator), 4) + " - CLASS "
                        + JobLog.padded(record.jobClass(), 8) + " - SYS " + selected.member());
        log.message("IEF403I " + name() + " - STARTED").caption(StepMessages.TABLE_HEADING);
    }

    /** Converts the job again. One that cannot run is held, ended or left to others, and the answer is false. */
    boolean load() {
        List<String> faults;
        try {
            faults = convert();
        } catch (StoreException | SpoolException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            if (e instanceof IOException
                    && services.clustered()
                    && record.state().holdsLocks()
                    && !record.cancelled()) {
                // The fault may be in this member's view of the shared folder.
                LOG.warn("{} is left to another member, or for later: {}", id(), e.toString());
                return false;
            }
            LOG.error("The input of {} cannot be read", id(), e);
            if (record.state() == JobState.SELECTED) {
                Recovery.holdAfterFault(services, record, e);
                return false;
            }
            faults = List.of("JPX013E THE JOB'S INPUT CANNOT BE READ: " + e);
        }
        if (!faults.isEmpty()) {
            Recovery.endUnrunnable(services, record, faults);
        }
        return faults.isEmpty();
    }

    /** Returns the lines that say why the job cannot run, if it cannot. */
    private List<String> convert() throws IOException {
        Conversion conversion = services.intake().recall(id());
        Job converted = conversion.job();
        Progress progress = record.progress();
        if (converted == null || converted.steps().size() != progress.steps().size()) {
            List<String> faults = new ArrayList<>(List.of("JPX014E THIS RELEASE CONVERTS THE JOB DIFFERENTLY"));
            conversion.diagnostics().forEach(diagnostic -> faults.addAll(diagnostic.logLines()));
            return faults;
        }
        job = new Job(converted.header(), converted.joblib(), converted.steps(), progress.firstStep());
        locks.relate(services.catalog().clustersOf(claims().keySet()));
        locks.limitTo(lockLimits());
        return claims().size() > LockManager.MAX_CLAIMS
                ? List.of("JPX012E A JOB MAY NAME " + LockManager.MAX_CLAIMS + " DATA SETS AT MOST")
                : List.of();
    }

    /** A job that holds its locks keeps just those, whatever the rules have come to say. */
    private Map<String, LockLimit> lockLimits() {
        if (record.state().holdsLocks()) {
            return Objects.requireNonNullElse(record.progress().datasets().lockLimits(), Map.of());
        }
        return record.terms().runsAs() == null
                ? Map.of()
                : DatasetClaims.limits(wanted(), services.accounts().of(record));
    }

    private Map<String, Mode> wanted() {
        Progress progress = record.progress();
        return locks.withClusters(
                DatasetClaims.at(Objects.requireNonNull(job), jobClass, progress.next(), progress.datasets()));
    }

    Map<String, Mode> claims() {
        return DatasetClaims.within(locks.limits(), wanted());
    }

    /** Asks for every data set at once, and says whether they were free. */
    boolean requestDatasets() {
        Enqueued request = locks.requestDatasets(claims());
        if (request.grantedAtOnce()) {
            justClaimed = true;
            granted.complete(null);
        } else {
            follow(request.granted());
        }
        return request.grantedAtOnce();
    }

    Claim nameClaim() {
        return JobLocks.nameClaim(name(), jobClass);
    }

    /** Takes over its name from its CONCURRENT set, which has been granted that. */
    void acceptName() {
        locks.imposeName(jobClass);
    }

    void acceptDatasets() {
        locks.acceptDatasets(claims());
    }

    /** The form in which the job is stored to record the grant of its locks ahead of its first step. */
    JobRecord started(Sql sql, JobRecord current) {
        if (current.state() != JobState.SELECTED) {
            // The reply to an earlier commit was lost.
            return current;
        }
        log.store(sql);
        return current.running(
                current.progress().limitedTo(locks.limits()), services.clock().instant());
    }

    void grantRecorded() {
        log.clear();
        granted.complete(null);
    }

    boolean mayInheritLocks() {
        return !services.clustered() || locks.mayInherit(claims());
    }

    /** Takes the locks of a job that held them when its holder ended; false if a local name is in use here. */
    boolean inheritLocks() {
        if (services.clustered()) {
            return locks.inherit(jobClass, claims());
        }
        locks.impose(jobClass, claims());
        return true;
    }

    void takenOver() {
        granted.complete(null);
        dispatched = true;
    }

    /** Takes the job's locks only to keep them for the member that will take it over. */
    void standIn() {
        try {
            if (convert().isEmpty()) {
                locks.impose(jobClass, claims());
            }
        } catch (IOException | IllegalStateException e) {
            LOG.error("The input of {} cannot be read, so its locks are missing until it is taken over", id(), e);
        }
    }

    boolean holdsItsLocks() {
        return dispatched && granted.isDone() && !granted.isCompletedExceptionally();
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void follow(CompletableFuture<Void> request) {
        request.whenComplete((done, failure) -> {
            if (failure == null) {
                granted.complete(null);
            } else {
                granted.cancel(false);
            }
        });
    }

    void reportWaiting() {
        logWaiting(services.locks().blockers(locks.owner()));
    }

    /** @param blockers those of its whole CONCURRENT set */
    void reportWaitingInSet(List<Blocker> blockers) {
        locks.reportWaiting(claims(), blockers);
        logWaiting(blockers);
    }

    private void logWaiting(List<Blocker> blockers) {
        if (blockers.isEmpty()) {
            return;
        }
        log.message("IEF861I FOLLOWING RESERVED DATA SET NAMES UNAVAILABLE TO " + name());
        blockers.stream()
                .map(blocker -> blocker.resource().rname())
                .distinct()
                .forEach(dataset -> log.message("IEF863I DSN = " + dataset + " " + name() + " RC = 04"));
        log.message("IEF099I JOB " + name() + " WAITING FOR DATA SETS");
        services.spool().changeOwn(record, (sql, current) -> {
            log.store(sql);
            return current.waitingFor(JobLocks.describe(blockers));
        });
        log.clear();
    }

    /** Ends the wait for data sets of a job that has been taken out of this member's hands. */
    void withdraw() {
        granted.cancel(false);
    }

    /** True the first time only. The job may be selected here again, and its locks then have the same owner. */
    boolean beginRelease() {
        return !released.getAndSet(true);
    }

    /** Counts a thread that is running the job or is going to; {@link #unattend} takes it off. */
    void attend() {
        attendants.incrementAndGet();
    }

    void unattend() {
        attendants.decrementAndGet();
    }

    boolean isAttended() {
        return attendants.get() > 0;
    }

    boolean isExecuting() {
        return executing.isLocked();
    }

    void giveUpInitiator() {
        justClaimed = false;
        seated = false;
    }

    boolean hasInitiator() {
        return seated;
    }

    boolean isDispatched() {
        return dispatched;
    }

    /**
     * Takes the job on from wherever the spool says it is. Calls take turns, so one too many is harmless.
     *
     * @return false if the job has not ended and must keep its locks
     */
    boolean execute(ScheduledExecutorService timer) {
        executing.lock();
        try {
            while (true) {
                try {
                    return advance(timer);
                } catch (StoreException e) {
                    // The step under way, if any, is lost as in a crash.
                    log.clear();
                    stopper.pauseAfter(e);
                } catch (SpoolException e) {
                    // Our own change may have landed late, so only the spool can say whether the job is still ours.
                    LOG.debug("{} has changed", id(), e);
                }
            }
        } finally {
            executing.unlock();
        }
    }

    private boolean advance(ScheduledExecutorService timer) {
        try {
            JobRecord current =
                    justClaimed ? record : services.spool().find(id()).orElse(null);
            justClaimed = false;
            if (current == null || !isOurs(current)) {
                return true;
            }
            record = current.isInStep() ? Recovery.settleInterruption(services, current) : current;
            if (record.state() == JobState.INTERRUPTED) {
                return false;
            }
            new JobSteps(services, record, Objects.requireNonNull(job), locks, log, stopper, timer).runToEnd();
            return true;
        } catch (StoreException | Interruption e) {
            throw e;
        } catch (IOException | RuntimeException | Error e) {
            if (e instanceof SpoolException changed && changed.isOvertaken()) {
                throw changed;
            }
            if (services.locks().failure().isPresent()) {
                throw new Interruption();
            }
            LOG.error("{} cannot go on", id(), e);
            log.clear();
            return Recovery.holdAfterFault(services, record, e).state() != JobState.INTERRUPTED;
        }
    }

    /** Whether the locks taken here are the ones that the job in this state should hold. */
    boolean isOurs(JobRecord current) {
        return !released.get() && services.holds(current) && current.run() == record.run();
    }
}
