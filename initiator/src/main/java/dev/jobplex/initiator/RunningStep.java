package dev.jobplex.initiator;

import dev.jobplex.access.Authority;
import dev.jobplex.catalog.CatalogException;
import dev.jobplex.engine.Supervision;
import dev.jobplex.jcl.model.DdStatement;
import dev.jobplex.jcl.model.Disp;
import dev.jobplex.programs.Abend;
import dev.jobplex.programs.Dd;
import dev.jobplex.programs.Program;
import dev.jobplex.programs.Site;
import dev.jobplex.programs.StepCatalog;
import dev.jobplex.programs.StepContext;
import dev.jobplex.programs.isolation.Rights;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordReader;
import dev.jobplex.store.StoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An allocated step, as its program sees it, or a program that that one has called. */
final class RunningStep implements StepContext {
    private static final Logger LOG = LoggerFactory.getLogger("dev.jobplex.jobs");
    private static final int MOST_LOG_LINES = 10_000;
    private static final int SEQUENCE_NUMBER_LENGTH = 8;
    private static final int DEEPEST_CALL = 32;

    private interface Search {
        Optional<Program> find(String name) throws IOException;
    }

    /** What all the programs of a step share. */
    private record Shared(StepScope scope, StepDds dds, AtomicInteger logLines, AtomicInteger systemLines) {}

    /** One run of one program. */
    private record Task(String programName, String parm, ProgramFiles files, int depth) {}

    private final Shared shared;
    private final StepScope scope;
    private final Task task;
    private final Search search;
    private final List<Dd> replacements;

    private RunningStep(Shared shared, Task task, Search search, List<Dd> replacements) {
        this.shared = shared;
        this.scope = shared.scope();
        this.task = task;
        this.search = search;
        this.replacements = replacements;
    }

    /** Runs the program that PGM= names. */
    static int run(Program program, StepScope scope, StepDds dds, ProgramFiles files, ProgramFinder finder)
            throws IOException {
        return of(scope, dds, files, finder).run(program);
    }

    /** Asks the program before the step starts. */
    static boolean isRepeatable(
            Program program, StepScope scope, StepDds dds, ProgramFiles files, ProgramFinder finder) {
        try {
            return program.touchesOnlyDatasets() || program.isRepeatable(of(scope, dds, files, finder));
        } catch (IOException | Abend unreadableParm) {
            return false;
        }
    }

    private static RunningStep of(StepScope scope, StepDds dds, ProgramFiles files, ProgramFinder finder)
            throws IOException {
        Task task = new Task(scope.step().program().name(), parm(scope, files), files, 0);
        return new RunningStep(
                new Shared(scope, dds, new AtomicInteger(), new AtomicInteger()), task, finder::search, List.of());
    }

    private int run(Program program) throws IOException {
        if (program.runsUsersCode()) {
            Rights.of(this).requireCode(programName());
        }
        Set<String> outputs = program.outputs(this);
        scope.locks()
                .takeForWriting(dds().stream()
                        .filter(dd -> outputs.contains(dd.name()))
                        .flatMap(RunningStep::writtenName)
                        .toList());
        try {
            return program.run(this);
        } catch (IOException | RuntimeException | Error e) {
            task.files().abandonWriters();
            if (e instanceof IllegalArgumentException) {
                // Java throws this in place of a stop that a block and the closing of its resource have both met.
                scope.supervision().checkRunning();
            }
            throw e;
        }
    }

    /** The name that a writer of this DD locks: for VSAM that of the cluster, whichever name the DD gives. */
    private static Stream<String> writtenName(Dd dd) {
        if (dd.vsam().isPresent()) {
            return dd.vsam().stream().map(file -> file.cluster().name());
        }
        return dd instanceof AllocatedDd own
                ? own.datasets().stream().limit(1).map(DatasetAllocation::name)
                : Stream.empty();
    }

    /** PARM, or the records of PARMDD joined without sequence numbers or trailing blanks. */
    private static String parm(StepScope scope, ProgramFiles files) throws IOException {
        String name = scope.step().parmDd();
        if (name == null) {
            return scope.step().parm();
        }
        StringBuilder text = new StringBuilder();
        try (RecordReader in = files.dd(name).orElseThrow().openInput()) {
            for (String record = in.nextText(); record != null; record = in.nextText()) {
                text.append(parmText(record, in.layout()));
                if (text.length() > Layout.MAX_LRECL) {
                    throw new Abend(
                            "S013",
                            0x20,
                            "IEF759I " + scope.place() + " " + name + " - PARMDD IS LONGER THAN 32760 CHARACTERS");
                }
            }
        }
        return text.toString().replace("&&", "&");
    }

    static String parmText(String record, Layout layout) {
        int end = record.length() - SEQUENCE_NUMBER_LENGTH;
        boolean numbered = layout.recfm().isFixed()
                && end > 0
                && record.substring(end).chars().allMatch(Character::isDigit);
        return (numbered ? record.substring(0, end) : record).stripTrailing();
    }

    @Override
    public String jobName() {
        return scope.job().name();
    }

    @Override
    public String jobId() {
        return scope.job().id().toString();
    }

    @Override
    public String owner() {
        return scope.job().owner();
    }

    @Override
    public Authority authority() {
        return scope.authority();
    }

    @Override
    public String systemName() {
        return scope.services().rules().member();
    }

    @Override
    public String stepName() {
        return scope.step().name();
    }

    @Override
    public String programName() {
        return task.programName();
    }

    @Override
    public String parm() {
        return task.parm();
    }

    @Override
    public Map<String, String> symbols() {
        return scope.step().exportedSymbols();
    }

    @Override
    public List<Dd> dds() {
        Stream<AllocatedDd> own =
                task.files().dds().stream().filter(dd -> replacement(dd.name()).isEmpty());
        return Stream.<Dd>concat(own, replacements.stream()).toList();
    }

    @Override
    public Optional<Dd> dd(String name) {
        return replacement(name).or(() -> task.files().dd(name));
    }

    private Optional<Dd> replacement(String name) {
        return replacements.stream().filter(dd -> dd.name().equals(name)).findFirst();
    }

    @Override
    public StepCatalog catalog() {
        return shared.dds().catalog();
    }

    @Override
    public Optional<Program> program(String name) throws IOException {
        return search.find(name);
    }

    @Override
    public int call(Program program, String name, String parm) throws IOException {
        scope.supervision().checkRunning();
        if (task.depth() == DEEPEST_CALL) {
            throw new Abend(
                    "S878",
                    0x10,
                    "JPX160E " + scope.place() + " - " + name + " WAS NOT CALLED: PROGRAMS NEST AT MOST " + DEEPEST_CALL
                            + " DEEP");
        }
        ProgramFiles files = task.files().forCall();
        RunningStep called =
                new RunningStep(shared, new Task(name, parm, files, task.depth() + 1), search, replacements);
        List<Abend> failures = new ArrayList<>();
        AtomicInteger code = new AtomicInteger();
        attempt(() -> code.set(called.run(program)), failures);
        files.settle(action -> attempt(action, failures));
        attempt(files::dropFolder, failures);
        scope.supervision().checkRunning();
        if (failures.isEmpty()) {
            return code.get();
        }
        failures.stream().skip(1).forEach(later -> log(String.valueOf(later.getMessage())));
        throw failures.get(0);
    }

    /** A failure that voids the step also stops it, so that no caller can go on from there. */
    private void attempt(StepRun.Action action, List<Abend> failures) {
        try {
            action.run();
        } catch (Interruption | StoreException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            Abend abend = StepFailures.abendFor(e, scope.place());
            failures.add(abend);
            if (StepFailures.voidsStep(abend)) {
                scope.supervision().stop(abend);
            }
        }
    }

    @Override
    public StepContext withDds(List<Dd> more) {
        Set<String> names = more.stream().map(Dd::name).collect(Collectors.toSet());
        Stream<Dd> kept = replacements.stream().filter(dd -> !names.contains(dd.name()));
        return new RunningStep(
                shared, task, search, Stream.concat(kept, more.stream()).toList());
    }

    @Override
    public StepContext withLibrary(Dd library) {
        ProgramFinder first = new ProgramFinder(scope, (AllocatedDd) library);
        Search both = name ->
                library.libraries().stream().anyMatch(each -> each.members().contains(name))
                        ? first.search(name)
                        : search.find(name);
        return new RunningStep(shared, task, both, replacements);
    }

    @Override
    public Dd allocate(DdStatement dd) throws IOException, CatalogException {
        return task.files().view(shared.dds().allocateDynamic(dd));
    }

    @Override
    public List<String> free(String ddName, Disp.@Nullable Action disposition) throws IOException, CatalogException {
        // A step that was stopped may have written half a job to the internal reader.
        scope.supervision().checkRunning();
        AllocatedDd dd = shared.dds()
                .find(ddName)
                .orElseThrow(
                        () -> new CatalogException(CatalogException.Reason.NOT_FOUND, ddName + " is not allocated"));
        task.files().release(dd);
        return shared.dds().free(dd, disposition);
    }

    @Override
    public void lockForUpdate(Dd dataset) {
        InPlaceUpdate.of(scope, dataset).lock();
    }

    @Override
    public void rewrite(Dd dataset, RecordReader records) throws IOException {
        InPlaceUpdate.of(scope, dataset).rewrite(records);
    }

    @Override
    public Site site() {
        return scope.services().rules().site();
    }

    @Override
    public Supervision supervision() {
        return scope.supervision();
    }

    /** In lower case, so that no DD's file has this name. */
    @Override
    public Path scratch() throws IOException {
        return Files.createDirectories(task.files().folder().resolve("scratch"));
    }

    @Override
    public Path workingFolder() throws IOException {
        return task.files().folder().resolve("work");
    }

    @Override
    public void systemLog(String line) {
        LOG.info("{} {}: {}", jobId(), scope.place(), line);
        if (shared.systemLines().incrementAndGet() <= MOST_LOG_LINES) {
            scope.log().message(line);
        }
    }

    @Override
    public void log(String line) {
        int count = shared.logLines().incrementAndGet();
        if (count <= MOST_LOG_LINES) {
            scope.log().system(count < MOST_LOG_LINES ? line : "JPX021W FURTHER MESSAGES OF THIS STEP ARE LEFT OUT");
        }
    }
}
