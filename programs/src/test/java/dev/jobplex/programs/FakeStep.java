package dev.jobplex.programs;

import dev.jobplex.access.Authority;
import dev.jobplex.engine.Supervision;
import dev.jobplex.jcl.model.DdStatement;
import dev.jobplex.jcl.model.Disp;
import dev.jobplex.records.CodePage;
import dev.jobplex.records.Collation;
import dev.jobplex.records.Dcb;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordFormat;
import dev.jobplex.records.RecordReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** A step whose DDs and catalog are in memory. Only its scratch folder and exposed DDs touch the disk. */
public final class FakeStep implements StepContext {
    public static final Clock CLOCK = Clock.fixed(Instant.parse("2024-02-29T12:30:45Z"), ZoneOffset.UTC);

    private final Path folder;
    private final List<FakeDd> dds = new CopyOnWriteArrayList<>();
    private final List<String> log = new CopyOnWriteArrayList<>();
    private final Supervision supervision = new Supervision();
    private final Map<String, Program> programs = new HashMap<>();
    private final FakeCatalog catalog;
    private Site site = new Site(CodePage.LATIN_1, Collation.EBCDIC, CLOCK, 2, 16 << 20);
    private String programName = "PROGRAM";
    private String parm = "";
    private Map<String, String> symbols = Map.of();

    /** @param folder a temporary folder of the test's */
    public FakeStep(Path folder) {
        this.folder = folder;
        this.catalog = new FakeCatalog(folder);
    }

    public FakeStep withParm(String text) {
        parm = text;
        return this;
    }

    public FakeStep withProgramName(String name) {
        programName = name;
        return this;
    }

    /** Makes a program callable. */
    public FakeStep withProgram(String name, Program program) {
        programs.put(name, program);
        return this;
    }

    public FakeStep withSite(Site settings) {
        site = settings;
        return this;
    }

    public FakeStep withSymbols(Map<String, String> exported) {
        symbols = exported;
        return this;
    }

    /** {@code DD *}. */
    public FakeDd instream(String name, String... cards) {
        int width =
                Math.max(80, Arrays.stream(cards).mapToInt(String::length).max().orElse(0));
        return add(name, Dd.Kind.INSTREAM, Dcb.UNKNOWN)
                .holding(new Layout(RecordFormat.FB, width, site.codePage()), cards);
    }

    /** {@code DD SYSOUT=*}. */
    public FakeDd sysout(String name) {
        return add(name, Dd.Kind.SYSOUT, Dcb.UNKNOWN).appending();
    }

    public FakeDd dummy(String name) {
        return add(name, Dd.Kind.DUMMY, Dcb.UNKNOWN);
    }

    /** An existing data set with one record for each text. */
    public FakeDd dataset(String name, Layout layout, String... records) {
        return add(name, Dd.Kind.DATASET, Dcb.UNKNOWN).holding(layout, records);
    }

    public FakeDd dataset(String name, Layout layout, List<byte[]> records) {
        return add(name, Dd.Kind.DATASET, Dcb.UNKNOWN).holding(layout, records);
    }

    /** A new, empty data set. */
    public FakeDd output(String name, Dcb dcb) {
        return add(name, Dd.Kind.DATASET, dcb);
    }

    public FakeDd add(String name, Dd.Kind kind, Dcb dcb) {
        FakeDd dd = new FakeDd(name, kind, dcb, folder.resolve("dd"), supervision);
        dds.add(dd);
        return dd;
    }

    /** The lines added to JESYSMSG. */
    public List<String> logged() {
        return List.copyOf(log);
    }

    @Override
    public String jobName() {
        return "TESTJOB";
    }

    @Override
    public String jobId() {
        return "JOB00042";
    }

    @Override
    public String owner() {
        return "ALICE";
    }

    @Override
    public Authority authority() {
        return Authority.SITE_OWNER;
    }

    @Override
    public String systemName() {
        return "SYSA";
    }

    @Override
    public String stepName() {
        return "STEP1";
    }

    @Override
    public String programName() {
        return programName;
    }

    @Override
    public String parm() {
        return parm;
    }

    @Override
    public Map<String, String> symbols() {
        return symbols;
    }

    @Override
    public List<Dd> dds() {
        return List.copyOf(dds);
    }

    @Override
    public Optional<Dd> dd(String name) {
        return dds().stream().filter(dd -> dd.name().equals(name)).findFirst();
    }

    @Override
    public FakeCatalog catalog() {
        return catalog;
    }

    @Override
    public Optional<Program> program(String name) {
        return Optional.ofNullable(programs.get(name));
    }

    @Override
    public int call(Program program, String name, String text) throws IOException {
        String callerName = programName;
        String callerParm = parm;
        try {
            return program.run(withProgramName(name).withParm(text));
        } finally {
            programName = callerName;
            parm = callerParm;
        }
    }

    @Override
    public StepContext withDds(List<Dd> replacements) {
        throw needsInitiator();
    }

    @Override
    public StepContext withLibrary(Dd library) {
        throw needsInitiator();
    }

    @Override
    public Dd allocate(DdStatement dd) {
        throw needsInitiator();
    }

    @Override
    public List<String> free(String ddName, Disp.Action disposition) {
        throw needsInitiator();
    }

    @Override
    public void lockForUpdate(Dd dataset) {
        throw needsInitiator();
    }

    @Override
    public void rewrite(Dd dataset, RecordReader records) {
        throw needsInitiator();
    }

    private static UnsupportedOperationException needsInitiator() {
        return new UnsupportedOperationException("test this on the initiator's TestSite");
    }

    @Override
    public Site site() {
        return site;
    }

    @Override
    public Supervision supervision() {
        return supervision;
    }

    @Override
    public Path workingFolder() throws IOException {
        return scratch().resolve("work");
    }

    @Override
    public Path scratch() throws IOException {
        return Files.createDirectories(folder.resolve("scratch"));
    }

    @Override
    public void log(String line) {
        log.add(line);
    }
}
