package dev.jobplex.initiator;

import dev.jobplex.access.Authority;
import dev.jobplex.catalog.CatalogTransaction;
import dev.jobplex.engine.Supervision;
import dev.jobplex.glm.Owner;
import dev.jobplex.jcl.Conversion;
import dev.jobplex.jcl.Converter;
import dev.jobplex.jcl.Environment;
import dev.jobplex.jcl.JobSource;
import dev.jobplex.jcl.model.DdStatement;
import dev.jobplex.jcl.model.Job;
import dev.jobplex.programs.Abend;
import dev.jobplex.programs.Program;
import dev.jobplex.spool.Directives;
import dev.jobplex.spool.JobId;
import dev.jobplex.spool.JobLog;
import dev.jobplex.spool.JobRecord;
import dev.jobplex.spool.JobState;
import dev.jobplex.spool.NewJob;
import dev.jobplex.spool.Part;
import dev.jobplex.spool.PartReader;
import dev.jobplex.store.FileSession;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/**
 * Runs IDCAMS as a step that is in no job and needs no initiator. Its changes stay in {@code catalog} and its locks
 * with {@code owner}: the caller commits the former, or not, and then frees the latter.
 */
public record ForegroundIdcams(
        Services services, Authority caller, Owner owner, FileSession files, CatalogTransaction catalog) {
    public static final int LONGEST_LINE = 255;

    private static final int MOST_LINES_PRINTED = 100_000;
    private static final String USER = "IDCAMS";

    /**
     * Returns the highest condition code.
     *
     * @throws Abend if it fails or runs out of time; nothing of it may then be committed
     */
    public int run(List<String> commands, Duration limit, PartReader.Lines listing) throws IOException {
        var supervision = new Supervision();
        StepScope scope = scope(source(commands), supervision);
        var dds = new StepDds(scope, scope.job().progress().nextFile());
        var opened = new ProgramFiles(scope, dds);
        var late = new Abend(
                StepFailures.OUT_OF_TIME,
                0,
                "it passed its time limit of " + limit.toSeconds() + " s; submit it as a job");
        CompletableFuture<Void> alarm = CompletableFuture.runAsync(
                () -> supervision.stop(late),
                CompletableFuture.delayedExecutor(limit.toMillis(), TimeUnit.MILLISECONDS));
        try {
            int code = execute(scope, dds, opened);
            for (Part part : dds.sysouts().get(0).finished()) {
                PartReader.read(part, files, listing);
            }
            return code;
        } finally {
            alarm.cancel(false);
        }
    }

    private int execute(StepScope scope, StepDds dds, ProgramFiles opened) throws IOException {
        List<Exception> failures = new ArrayList<>();
        AtomicInteger code = new AtomicInteger();
        Consumer<StepRun.Action> attempt = action -> {
            try {
                action.run();
            } catch (IOException | RuntimeException e) {
                failures.add(e);
            }
        };
        try {
            for (DdStatement dd : scope.step().dds()) {
                dds.allocateCoded(dd);
            }
        } catch (AllocationFailure e) {
            throw new IllegalStateException("SYSIN and SYSPRINT need nothing that could be missing", e);
        }
        Program idcams = services.programs().builtIn("IDCAMS").orElseThrow();
        attempt.accept(() -> code.set(RunningStep.run(idcams, scope, dds, opened, new ProgramFinder(scope, null))));
        opened.settle(attempt);
        if (failures.isEmpty()) {
            return code.get();
        }
        throw failures.get(0) instanceof RuntimeException unchecked
                ? unchecked
                : StepFailures.abendFor(failures.get(0), scope.place());
    }

    /** Each command line moves one column to the right, so that none can be taken for JCL. */
    private static JobSource source(List<String> commands) {
        List<String> cards = new ArrayList<>(List.of(
                "//IDCAMS JOB",
                "//AMS EXEC PGM=IDCAMS,PARM='MARGINS(2 " + (LONGEST_LINE + 1) + ")'",
                "//SYSPRINT DD SYSOUT=*,OUTLIM=" + MOST_LINES_PRINTED,
                "//SYSIN DD *"));
        int firstLine = 1 - cards.size();
        commands.forEach(line -> cards.add(" " + line));
        return new JobSource("input", firstLine, cards);
    }

    /** The JCL names no library and no data set, so it is only the step that needs the caller's authority. */
    private StepScope scope(JobSource source, Supervision supervision) throws IOException {
        var admission = new Admission(services, Authority.SITE_OWNER, catalog, files);
        Environment environment = admission.environment(USER, Map.of());
        Conversion conversion = Converter.convert(source, environment);
        Job job = conversion.job();
        if (job == null) {
            throw DeckConversion.refusal(conversion.diagnostics());
        }
        JobRecord record = neverQueued(admission.convert(source, environment, ""));
        var log = new JobLog(record, services.clock());
        UserProtection.guard(catalog, caller, log);
        var locks = new JobLocks(services, owner);
        return new StepScope(
                services,
                record,
                caller,
                job.steps().get(0),
                files,
                catalog,
                locks,
                new StepLocks(locks, catalog, supervision),
                new JobMemory(record.progress().datasets(), job.header().gdgBias()),
                supervision,
                log);
    }

    private JobRecord neverQueued(NewJob job) {
        return new JobRecord(
                new JobId(0),
                job.header().name(),
                caller.user(),
                "A",
                0,
                JobState.RUNNING,
                1,
                1,
                services.rules().member(),
                null,
                false,
                new JobRecord.Times(job.submitted(), null, job.submitted(), null),
                null,
                job.terms(),
                job.progress(),
                Directives.NONE);
    }
}
