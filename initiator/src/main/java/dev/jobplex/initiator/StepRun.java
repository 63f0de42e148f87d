package dev.jobplex.initiator;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jobplex.catalog.Intent;
import dev.jobplex.jcl.model.DdStatement;
import dev.jobplex.jcl.model.DdTarget;
import dev.jobplex.jcl.model.Executable;
import dev.jobplex.jcl.model.Job;
import dev.jobplex.jcl.model.Step;
import dev.jobplex.programs.Abend;
import dev.jobplex.programs.Dd;
import dev.jobplex.programs.Program;
import dev.jobplex.spool.NewJob;
import dev.jobplex.spool.Outputs;
import dev.jobplex.spool.Part;
import dev.jobplex.spool.Payload;
import dev.jobplex.store.Json;
import dev.jobplex.store.StoreException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One step from allocation to dispositions. It commits nothing: it leaves what is to be committed in its scope. */
final class StepRun {
    /** A step of the work that may fail in any way. */
    interface Action {
        void run() throws IOException;
    }

    private static final Logger LOG = LoggerFactory.getLogger(StepRun.class);
    private static final long WATCH_MILLIS = 100;

    private final StepScope scope;
    private final Job job;
    private final Step step;
    private final StepDds dds;
    private final ProgramFiles files;
    private final List<Part> output = new ArrayList<>();
    private final List<NewJob> submitted = new ArrayList<>();
    private @Nullable ProgramFinder finder;
    private @Nullable Program program;
    private @Nullable Abend abend;
    private int code;

    StepRun(StepScope scope, Job job, int nextFile) {
        this.scope = scope;
        this.job = job;
        this.step = scope.step();
        this.dds = new StepDds(scope, nextFile);
        this.files = new ProgramFiles(scope, dds);
    }

    /** Allocates every DD and finds the program. A program that is not found is an abend, not an allocation failure. */
    void allocate() throws AllocationFailure {
        AllocatedDd joblib = job.joblib() == null ? null : dds.allocateJoblib(job.joblib());
        for (DdStatement dd : step.dds()) {
            dds.allocateCoded(dd);
        }
        if (job.header().messageLevel().allocations()) {
            scope.log().system("IEF236I ALLOC. FOR " + scope.place());
            dds.current()
                    .forEach(dd -> scope.log().system("IEF237I " + device(dd.kind()) + " ALLOCATED TO " + dd.name()));
        }
        AllocatedDd libraries = dds.current().stream()
                .filter(dd -> dd.name().equals("STEPLIB"))
                .findFirst()
                .orElse(joblib);
        ProgramFinder search = new ProgramFinder(scope, libraries);
        finder = search;
        attempt(() -> {
            authorizeLibraries(libraries);
            program = search.find();
        });
    }

    /** z/OS opens the step's libraries whether or not the program is in them. The link list needs no rule. */
    private void authorizeLibraries(@Nullable AllocatedDd libraries) {
        if (libraries != null) {
            libraries.datasets().forEach(library -> authorizeLibrary(libraries.name(), library.name()));
        }
        if (step.program() instanceof Executable.InLibrary reference
                && reference.library() instanceof DdTarget.Permanent library) {
            authorizeLibrary("PGM=*.DD", library.name());
        }
    }

    private void authorizeLibrary(String ddName, String library) {
        if (!scope.services().rules().linkList().contains(new Library.Cataloged(library))) {
            OpenAuthority.require(scope, ddName, Intent.READ, library);
        }
    }

    private static String device(Dd.Kind kind) {
        return switch (kind) {
            case DATASET -> "SMS ";
            case INSTREAM, SYSOUT -> "JES2";
            case PATH -> "UNIX";
            case DUMMY -> "DMY ";
        };
    }

    /** Whether the step may run again by itself if it is interrupted. */
    boolean isRerunnable() {
        boolean onlyDatasets = allocations().noneMatch(allocation -> allocation.kind() == Dd.Kind.PATH)
                && (program == null
                        || RunningStep.isRepeatable(program, scope, dds, files, Objects.requireNonNull(finder)));
        return onlyDatasets
                || job.header().rerunnable()
                || scope.jobClass().rerun()
                || scope.services()
                        .rules()
                        .rerunnablePrograms()
                        .contains(step.program().name());
    }

    /** Runs the program and gathers what it wrote. */
    void execute(StepTime time, ScheduledExecutorService timer) {
        List<SysoutAllocation> sysouts = dds.sysouts();
        scope.services().outputs().show(scope.job().id(), this::soFar);
        boolean limited = time.limit() != null
                || sysouts.stream().anyMatch(sysout -> sysout.target().limit() != null);
        ScheduledFuture<?> watch = limited
                ? timer.scheduleWithFixedDelay(
                        () -> enforceLimits(time, sysouts), WATCH_MILLIS, WATCH_MILLIS, TimeUnit.MILLISECONDS)
                : null;
        try {
            Program found = program;
            if (found != null) {
                attempt(() -> run(found));
            }
        } finally {
            if (watch != null) {
                watch.cancel(false);
            }
        }
        gather();
    }

    /** The figures of a running flow, then what the step has written. */
    private List<Part> soFar() {
        Stream<Part> figures = scope.supervision().progress().stream()
                .map(progress -> new Outputs.Figures(step.name(), new String(Json.write(progress), UTF_8)))
                .map(own -> Outputs.figuresPart(own, scope.job().attempt()));
        Stream<Part> written = dds.sysouts().stream()
                .filter(sysout -> !sysout.target().internalReader())
                .flatMap(sysout -> sysout.soFar().stream());
        return Stream.concat(figures, written).toList();
    }

    private void run(Program found) throws IOException {
        scope.supervision().checkRunning();
        for (Allocation allocation : allocations().toList()) {
            allocation.begin();
        }
        code = RunningStep.run(found, scope, dds, files, Objects.requireNonNull(finder));
    }

    private void enforceLimits(StepTime time, List<SysoutAllocation> sysouts) {
        if (time.isExceededBy(scope.supervision().cpuTime())) {
            String whose = time.ofJob() ? "JOB" : "STEP";
            scope.supervision()
                    .stop(new Abend(
                            StepFailures.OUT_OF_TIME,
                            0,
                            "JPX032E " + scope.place() + " - THE " + whose + " HAS USED THE PROCESSOR TIME OF ITS TIME"
                                    + " LIMIT"));
        }
        for (SysoutAllocation sysout : sysouts) {
            try {
                sysout.enforceLimit();
            } catch (IOException e) {
                LOG.debug("OUTLIM is checked again at the end of the step", e);
            }
        }
    }

    private void gather() {
        files.settle(this::attempt);
        submitted.addAll(dds.submitted());
        for (SysoutAllocation sysout : dds.sysouts()) {
            attempt(() -> {
                Optional<List<NewJob>> jobs = dds.feedsReader(sysout) ? submit(sysout) : Optional.empty();
                jobs.ifPresentOrElse(submitted::addAll, () -> output.addAll(sysout.finished()));
            });
        }
        attempt(abend == null ? scope.files()::passOnWorkFolder : scope.files()::dropWorkFolder);
    }

    /** A step that abended may have written half a job. */
    private Optional<List<NewJob>> submit(SysoutAllocation sysout) throws IOException {
        return abend == null
                ? InternalReader.read(scope, sysout)
                : InternalReader.refused(scope, sysout, "the step abended");
    }

    /** The first failure is the step's abend, unless a later one means that it must be rolled back. */
    private void attempt(Action action) {
        try {
            action.run();
        } catch (Interruption | StoreException e) {
            throw e;
        } catch (IOException | RuntimeException | OutOfMemoryError | StackOverflowError e) {
            Abend next = StepFailures.abendFor(e, scope.place());
            if (abend == null || (StepFailures.voidsStep(next) && !StepFailures.voidsStep(abend))) {
                abend = next;
            } else if (!next.code().equals(abend.code())) {
                scope.log().system(String.valueOf(next.getMessage()));
            }
        }
    }

    /** Gives up all that the step did, and frees the space of its files. Small output stays, to show what happened. */
    void rollBack(Abend cause) {
        abend = cause;
        scope.catalog().rollBack();
        submitted.clear();
        output.removeIf(part -> part.payload() instanceof Payload.Stored);
        scope.files().discardNew();
    }

    /** Applies the dispositions, and returns the lines that report them. */
    List<String> dispose() {
        Integer threshold = step.abnormalFromCode();
        boolean abnormal = abend != null || (threshold != null && code >= threshold);
        boolean report = abend != null || job.header().messageLevel().allocations();
        List<String> lines = new ArrayList<>();
        allocations()
                .forEach(allocation ->
                        allocation.dispose(abnormal).filter(line -> report).ifPresent(lines::add));
        return lines;
    }

    void committed() {
        for (Allocation allocation : allocations().toList()) {
            try {
                allocation.committed();
            } catch (IOException e) {
                LOG.warn("PATHDISP of {} failed: {}", scope.place(), e.toString());
            }
        }
    }

    private Stream<Allocation> allocations() {
        return dds.current().stream().flatMap(dd -> dd.entries().stream());
    }

    @Nullable
    Abend abend() {
        return abend;
    }

    int code() {
        return code;
    }

    Duration cpu() {
        return scope.supervision().cpuTime();
    }

    int nextFile() {
        return dds.nextFile();
    }

    List<Part> output() {
        return output;
    }

    List<NewJob> submitted() {
        return submitted;
    }
}
