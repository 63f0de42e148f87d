package dev.jobplex.initiator;

import dev.jobplex.access.Authority;
import dev.jobplex.catalog.CatalogTransaction;
import dev.jobplex.catalog.NotAuthorized;
import dev.jobplex.catalog.VersionConflict;
import dev.jobplex.engine.Supervision;
import dev.jobplex.jcl.model.Decision;
import dev.jobplex.jcl.model.Flow;
import dev.jobplex.jcl.model.Job;
import dev.jobplex.jcl.model.Step;
import dev.jobplex.jcl.model.StepEnd;
import dev.jobplex.programs.Abend;
import dev.jobplex.spool.JobLog;
import dev.jobplex.spool.JobRecord;
import dev.jobplex.spool.JobResult;
import dev.jobplex.spool.NewJob;
import dev.jobplex.spool.Part;
import dev.jobplex.spool.Progress;
import dev.jobplex.spool.Spool;
import dev.jobplex.spool.SpoolException;
import dev.jobplex.store.FileSession;
import dev.jobplex.store.StoreException;
import java.io.IOException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Takes a job that holds its locks through its remaining steps, one commit for each, to its end. */
final class JobSteps {
    /** When a step ran, and with what limit. */
    private record Timing(LocalDateTime start, Duration elapsed, StepTime limit) {}

    private final Services services;
    private final Job job;
    private final JobLocks locks;
    private final JobLog log;
    private final Stopper stopper;
    private final ScheduledExecutorService timer;
    private JobRecord record;

    /** As the rules stood when the current step began. */
    private Authority user = Authority.SITE_OWNER;

    JobSteps(
            Services services,
            JobRecord record,
            Job job,
            JobLocks locks,
            JobLog log,
            Stopper stopper,
            ScheduledExecutorService timer) {
        this.services = services;
        this.record = record;
        this.job = job;
        this.locks = locks;
        this.log = log;
        this.stopper = stopper;
        this.timer = timer;
    }

    void runToEnd() throws IOException {
        while (record.state().isDispatched()) {
            try (FileSession files = services.data().session()) {
                CatalogTransaction catalog = services.catalog().begin(files, stopper::pauseAfter);
                user = services.accounts().of(record);
                UserProtection.guard(catalog, user, log);
                Progress progress = passOver(record.progress().limitedTo(locks.limits()), log);
                if (result(progress) == null && Admission.isRevoked(user, record, log)) {
                    progress = progress.halted(Progress.Halt.ALLOCATION_FAILED);
                }
                if (result(progress) == null) {
                    runStep(progress, files, catalog);
                } else {
                    commit(files, catalog, List.of(), List.of(), log.draft(), progress);
                }
            } finally {
                services.outputs().hide(record.id());
            }
            if (record.state().isDispatched()) {
                locks.shrinkTo(DatasetClaims.at(
                        job,
                        services.jobClass(record),
                        record.progress().next(),
                        record.progress().datasets()));
            }
        }
    }

    /** Flushes steps until one is to run. */
    private Progress passOver(Progress from, JobLog lines) {
        Progress progress = from;
        while (result(progress) == null && Flow.decide(job, progress.ends()) instanceof Decision.Bypass why) {
            StepMessages.bypassed(lines, record, job.steps().get(progress.next()), why);
            progress = progress.flushed();
        }
        return progress;
    }

    /** How the job ends if it ends here; null if a step is still to be considered. */
    private @Nullable JobResult result(Progress progress) {
        if (progress.halt() != null) {
            return progress.halt() == Progress.Halt.ALLOCATION_FAILED
                    ? JobResult.Failure.JCL_ERROR
                    : new JobResult.Completed(new StepEnd.Abended(StepFailures.OUT_OF_TIME));
        }
        StepEnd cancelled = new StepEnd.Abended(StepFailures.CANCELLED);
        boolean cancelling = record.cancelled() || stopper.isCancelled();
        if (cancelling && progress.ends().contains(cancelled)) {
            return new JobResult.Completed(cancelled);
        }
        if (progress.isFinished()) {
            return new JobResult.Completed(Flow.result(job, progress.ends()));
        }
        return cancelling ? JobResult.Failure.CANCELED : null;
    }

    private void runStep(Progress progress, FileSession files, CatalogTransaction catalog) throws IOException {
        Step step = job.steps().get(progress.next());
        Supervision supervision = stopper.nextStep();
        JobMemory memory = new JobMemory(progress.datasets(), job.header().gdgBias());
        try (StepLocks stepLocks = new StepLocks(locks, catalog, supervision)) {
            StepScope scope = new StepScope(
                    services, record, user, step, files, catalog, locks, stepLocks, memory, supervision, log);
            StepRun run = new StepRun(scope, job, progress.nextFile());
            try {
                run.allocate();
            } catch (AllocationFailure failure) {
                catalog.rollBack();
                log.system(String.valueOf(failure.getMessage()));
                commit(
                        files,
                        catalog,
                        List.of(),
                        List.of(),
                        log.draft(),
                        progress.halted(Progress.Halt.ALLOCATION_FAILED));
                return;
            }
            recordStart(progress.starting(run.isRerunnable()));
            StepTime limit = StepTime.of(
                    job.header().time(),
                    Flow.time(job, progress.ends()),
                    progress.cpu(),
                    progress.timeLeft(),
                    scope.jobClass().stepTime());
            LocalDateTime start = LocalDateTime.now(services.clock());
            long began = System.nanoTime();
            run.execute(limit, timer);
            conclude(scope, run, new Timing(start, Duration.ofNanos(System.nanoTime() - began), limit));
        }
    }

    /** Also records the grant of the job's locks, before its first step runs. */
    private void recordStart(Progress starting) {
        record = persistently((sql, current) -> {
            if (current.progress().next() == starting.next()
                    && Objects.equals(current.progress().started(), starting.started())) {
                return current;
            }
            log.store(sql);
            return current.running(starting, services.clock().instant());
        });
        log.clear();
        if (record.cancelled()) {
            stopper.cancel();
        }
    }

    private void conclude(StepScope scope, StepRun run, Timing timing) throws IOException {
        Abend abend = run.abend();
        if (abend == null || !StepFailures.voidsStep(abend)) {
            try {
                commitStep(scope, run, timing, true);
                run.committed();
                return;
            } catch (VersionConflict | NotAuthorized | IOException e) {
                abend = StepFailures.abendFor(e, scope.place());
            }
        }
        run.rollBack(abend);
        commitStep(scope, run, timing, false);
    }

    private void commitStep(StepScope scope, StepRun run, Timing timing, boolean takesEffect) throws IOException {
        // Before the draft, since a refused disposition writes to the log itself.
        List<String> dispositions = takesEffect ? run.dispose() : List.of();
        JobLog lines = log.draft();
        Abend abend = run.abend();
        StepEnd end;
        if (abend == null) {
            StepEnd.Returned returned = new StepEnd.Returned(run.code());
            StepMessages.returned(lines, record, scope.step(), returned);
            end = returned;
        } else {
            StepMessages.abended(lines, record, scope.step(), abend);
            end = new StepEnd.Abended(abend.code());
        }
        dispositions.forEach(lines::system);
        if (!takesEffect) {
            lines.both("JPX033I " + scope.place() + " - THE STEP WAS ROLLED BACK; ITS DATA SETS ARE AS THEY WERE");
        }
        Duration cpu = run.cpu();
        StepMessages.accounted(lines, record, scope.step(), end, timing.start(), cpu, timing.elapsed());
        Progress before = record.progress();
        Progress progress = before.ended(end, cpu, timing.elapsed())
                .leaving(
                        timing.limit().leftAfter(cpu),
                        run.nextFile(),
                        takesEffect ? scope.memory().snapshot() : before.datasets());
        if (abend != null
                && abend.code().equals(StepFailures.OUT_OF_TIME)
                && timing.limit().ofJob()) {
            progress = progress.halted(Progress.Halt.JOB_TIME_USED);
        }
        commit(scope.files(), scope.catalog(), run.output(), run.submitted(), lines, passOver(progress, lines));
    }

    private void commit(
            FileSession files,
            CatalogTransaction catalog,
            List<Part> output,
            List<NewJob> submitted,
            JobLog lines,
            Progress progress)
            throws IOException {
        JobResult result = result(progress);
        if (result != null) {
            endJob(catalog, lines, progress, result);
        }
        Map<String, String> clusters = locks.clusterOfPart();
        Commit commit = new Commit(
                files,
                catalog,
                output,
                services.submissions().prepare(submitted),
                lines,
                progress,
                result,
                () -> DatasetClaims.carriedOver(job, progress.next(), progress.datasets(), clusters));
        commit.sync();
        record = persistently((sql, current) -> commit.apply(sql, current, services));
        log.clear();
        services.submissions().announce(commit.submitted());
    }

    private void endJob(CatalogTransaction catalog, JobLog lines, Progress progress, JobResult result) {
        job.steps().stream().skip(progress.next()).forEach(step -> StepMessages.notExecuted(lines, record, step));
        boolean abended = result == JobResult.Failure.CANCELED
                || progress.ends().stream().anyMatch(StepEnd.Abended.class::isInstance);
        UserProtection.guard(catalog, user, lines);
        Dispositions.atJobEnd(catalog, record, progress.datasets(), abended).forEach(lines::system);
        if (result == JobResult.Failure.JCL_ERROR) {
            lines.message("IEF453I " + record.name() + " - JOB FAILED - JCL ERROR");
        } else if (result == JobResult.Failure.CANCELED) {
            lines.both("IEF251I " + record.name() + " JOB CANCELLED");
        } else {
            lines.message("IEF404I " + record.name() + " - ENDED");
        }
        lines.ended(result);
    }

    /** While the database is away the job waits, and loses nothing. */
    private JobRecord persistently(Spool.Change change) {
        AtomicReference<@Nullable JobRecord> offered = new AtomicReference<>();
        while (true) {
            try {
                return services.spool().changeOwn(record, (sql, current) -> {
                    JobRecord changed = change.apply(sql, current);
                    offered.set(changed);
                    return changed;
                });
            } catch (StoreException e) {
                stopper.pauseAfter(e);
            } catch (SpoolException e) {
                JobRecord last = offered.get();
                if (!e.isOvertaken() || last == null || last.state().isDispatched()) {
                    throw e;
                }
                // Only its own commit takes a running job from a live member, so it was the reply that was lost.
                services.spool().endings().raise();
                return last;
            }
        }
    }
}
