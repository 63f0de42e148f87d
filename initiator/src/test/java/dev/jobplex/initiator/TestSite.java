package dev.jobplex.initiator;

import static org.awaitility.Awaitility.await;

import dev.jobplex.access.Authority;
import dev.jobplex.catalog.CatalogPages;
import dev.jobplex.catalog.Content;
import dev.jobplex.catalog.Dataset;
import dev.jobplex.catalog.Entry;
import dev.jobplex.catalog.NamePattern;
import dev.jobplex.glm.Holder;
import dev.jobplex.glm.LockManager;
import dev.jobplex.jcl.Deck;
import dev.jobplex.jcl.NodeNames;
import dev.jobplex.programs.Programs;
import dev.jobplex.programs.Site;
import dev.jobplex.records.CodePage;
import dev.jobplex.records.Collation;
import dev.jobplex.records.Dcb;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordReader;
import dev.jobplex.rnl.ResourceNameLists;
import dev.jobplex.spool.JobRecord;
import dev.jobplex.spool.JobState;
import dev.jobplex.spool.MemberProfile;
import dev.jobplex.spool.Roster;
import dev.jobplex.spool.SpoolPolicy;
import dev.jobplex.spool.StepRecord;
import dev.jobplex.store.DataFolder;
import dev.jobplex.store.Fence;
import dev.jobplex.store.FileSession;
import dev.jobplex.store.Store;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** A member without its HTTP port, on real H2, ZooKeeper and processes. In JCL, HOME stands for its folder. */
final class TestSite implements AutoCloseable {
    static final Site SITE = new Site(CodePage.LATIN_1, Collation.EBCDIC, Clock.systemUTC(), 2, 16 << 20);
    static final SpoolPolicy POLICY = new SpoolPolicy(
            "A",
            "A",
            9,
            new SpoolPolicy.Aging(0, 5, 10),
            Duration.ofDays(7),
            Duration.ZERO,
            Map.of("Z", SpoolPolicy.OutputClass.DUMMY, "H", SpoolPolicy.OutputClass.HOLD));
    static final Map<String, JobClass> CLASSES = Map.of(
            "N", new JobClass(true, false, false, false, JobClass.DsEnqShr.AUTO, null, null),
            "E", new JobClass(false, false, true, false, JobClass.DsEnqShr.DISALLOW, null, null),
            "R", new JobClass(false, true, false, false, JobClass.DsEnqShr.AUTO, null, null),
            "T", new JobClass(false, false, false, true, JobClass.DsEnqShr.AUTO, null, null));

    final Path home;
    final Store store;
    final Services services;
    final Operations operations;
    final Initiators initiators;

    TestSite(Path home) throws IOException {
        this(home, Collections.nCopies(4, List.of()), UnaryOperator.identity());
    }

    TestSite(Path home, List<List<String>> classLists, UnaryOperator<Store> between) throws IOException {
        this(home, classLists, between, SITE);
    }

    TestSite(Path home, Site site) throws IOException {
        this(home, Collections.nCopies(4, List.of()), UnaryOperator.identity(), site);
    }

    private TestSite(Path home, List<List<String>> classLists, UnaryOperator<Store> between, Site site)
            throws IOException {
        this.home = home;
        shareNativeBuilds(home);
        store = Store.embedded(home.resolve("spool"));
        Rules rules = new Rules(
                "SYSA",
                site,
                POLICY,
                classLists,
                CLASSES,
                List.of(new Library.Cataloged("SYS1.PROCLIB"), new Library.Folder(home.resolve("procs"))),
                List.of(new Library.Cataloged("SYS1.LINKLIB"), new Library.Folder(home.resolve("bin"))),
                Set.of(),
                Map.of(),
                Set.of(),
                3,
                NodeNames.alone("N1"));
        String incarnation = admit(rules);
        Fence used = new Fence(between.apply(store), incarnation, Optional::empty);
        services = Services.of(
                rules,
                false,
                used,
                new DataFolder(home.resolve("data"), used),
                LockManager.alone(new Holder("SYSA", incarnation), ResourceNameLists.NONE),
                new Programs(home.resolve("processes")));
        initiators = new Initiators(services);
        operations = new Operations(services, initiators, Authority.SITE_OWNER);
        initiators.takeOver();
        initiators.start();
    }

    private String admit(Rules rules) {
        String incarnation = Fence.newId();
        var process = new MemberProfile.Whereabouts("here", "", 1, "");
        var profile = new MemberProfile(
                rules.offer(), process, URI.create("http://here"), "test", Duration.ZERO, Instant.now(), null, null);
        store.execute(sql -> {
            Roster.live(sql).forEach(dead -> Fence.dismiss(sql, dead.id()));
            Roster.admit(sql, incarnation, profile);
        });
        return incarnation;
    }

    Optional<String> whyWaiting(JobRecord job) {
        return new WaitReasons(services).of(job);
    }

    /** Compiling the launchers takes seconds, so the sites of a run do it once. */
    private static void shareNativeBuilds(Path home) throws IOException {
        if (!Files.exists(home.resolve("native"))) {
            Path shared = Files.createDirectories(Path.of("target", "native").toAbsolutePath());
            Files.createSymbolicLink(Files.createDirectories(home).resolve("native"), shared);
        }
    }

    static void until(Callable<Boolean> condition) {
        await().atMost(Duration.ofSeconds(60))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(10))
                .until(condition);
    }

    /** A shell step with its command in STDPARM. */
    static String shell(String step, String command) {
        return "//" + step + " EXEC PGM=BPXBATCH\n//STDOUT DD SYSOUT=*\n//STDPARM DD *\nSH " + command + "\n/*\n";
    }

    /** A step that marks its arrival and then waits until {@link #open} is called. */
    static String gate(String name) {
        return shell(name, "echo >>HOME/" + name + ".in; until [ -e HOME/" + name + " ]; do sleep 0.02; done");
    }

    /** An IEBGENER step that writes one record to SYSUT2, whose operands follow. */
    static String write(String step, String record, String sysut2) {
        return copy(step, "*\n" + record + "\n/*", sysut2);
    }

    static String copy(String step, String sysut1, String sysut2) {
        return "//" + step + " EXEC PGM=IEBGENER\n//SYSPRINT DD SYSOUT=*\n//SYSIN DD DUMMY\n//SYSUT1 DD " + sysut1
                + "\n//SYSUT2 DD " + sysut2 + "\n";
    }

    static String idcams(String step, String command) {
        return "//" + step + " EXEC PGM=IDCAMS\n//SYSPRINT DD SYSOUT=*\n//SYSIN DD *\n " + command + "\n/*\n";
    }

    void awaitArrival(String gate) {
        until(() -> Files.exists(home.resolve(gate + ".in")));
    }

    void open(String gate) throws IOException {
        Files.createFile(home.resolve(gate));
    }

    JobRecord submit(String jcl) throws IOException {
        byte[] deck = jcl.replace("HOME", home.toString()).getBytes(StandardCharsets.UTF_8);
        return entry().submit(Deck.read(new ByteArrayInputStream(deck), "test.jcl"), "ALICE", Map.of(), null)
                .get(0);
    }

    JobRecord now(JobRecord job) {
        return services.spool().get(job.id());
    }

    JobRecord awaitState(JobRecord job, JobState state) {
        until(() -> now(job).state() == state);
        return now(job);
    }

    /** Also waits for its thread to let go: an order before that is left to a poll, which only a member has. */
    JobRecord awaitInterrupted(JobRecord job) {
        awaitState(job, JobState.INTERRUPTED);
        until(() -> !initiators.attends(job.id()));
        return now(job);
    }

    /** Also waits for the job's locks to go. */
    JobRecord awaitEnd(JobRecord job) {
        awaitState(job, JobState.ENDED);
        until(() -> !initiators.has(job.id()));
        return now(job);
    }

    void awaitWaiting(JobRecord job) {
        until(() -> log(job).contains("IEF099I"));
    }

    JobRecord run(String jcl) throws IOException {
        return awaitEnd(submit(jcl));
    }

    /** Runs steps that must end with code 0. */
    JobRecord prepare(String steps) throws IOException {
        JobRecord job = run("//PREPARE JOB\n" + steps);
        if (!retcode(job).equals("CC 0000")) {
            throw new AssertionError(log(job));
        }
        return job;
    }

    static String retcode(JobRecord job) {
        return job.result().retcode();
    }

    static List<String> completions(JobRecord job) {
        return job.progress().steps().stream().map(StepRecord::completion).toList();
    }

    List<String> output(JobRecord job, String ddName) throws IOException {
        List<String> lines = new ArrayList<>();
        for (var summary : services.outputs().list(job.id())) {
            if (summary.file().ddName().equals(ddName)) {
                services.outputs().read(job.id(), summary.file().number(), 0, lines::add);
            }
        }
        return lines;
    }

    String log(JobRecord job) throws IOException {
        return String.join("\n", output(job, "JESMSGLG")) + "\n" + String.join("\n", output(job, "JESYSMSG"));
    }

    List<Entry> entries(String pattern) throws Exception {
        return new CatalogPages(services.store(), NamePattern.parse(pattern))
                .from("", Integer.MAX_VALUE, name -> true, entry -> true);
    }

    List<String> names(String pattern) throws Exception {
        return entries(pattern).stream().map(Entry::name).toList();
    }

    /** Adds a member in its stored form; the library is created if there is none. */
    void putMember(String library, String member, Layout layout, byte[] stored) throws IOException {
        try (FileSession files = services.data().session()) {
            var catalog = services.catalog().begin(files);
            var file = files.create();
            try (file) {
                file.write(stored);
            }
            Dataset before = catalog.dataset(library)
                    .orElse(Dataset.empty(
                            library, Instant.now(), Dataset.Organization.PO, Dcb.UNKNOWN, layout.codePage()));
            catalog.put(before.written(member, Content.EMPTY.followedBy(file.stored(), layout, files), layout));
            catalog.commitAlone(sql -> {});
        }
    }

    void putCards(String library, String member, String text) throws IOException {
        String cards = text.lines().map("%-80s"::formatted).collect(Collectors.joining());
        putMember(library, member, Layout.cards(CodePage.LATIN_1), CodePage.LATIN_1.encode(cards));
    }

    Dataset dataset(String name) {
        try (FileSession files = services.data().session()) {
            return services.catalog().begin(files).dataset(name).orElseThrow();
        }
    }

    List<String> records(String name) throws IOException {
        return records(name, null);
    }

    List<String> records(String name, String member) throws IOException {
        Dataset dataset = dataset(name);
        List<String> records = new ArrayList<>();
        try (FileSession files = services.data().session();
                RecordReader in =
                        RecordReader.of(files.open(dataset.contentOf(member).files()), dataset.layout())) {
            for (String record = in.nextText(); record != null; record = in.nextText()) {
                records.add(record.stripTrailing());
            }
        }
        return records;
    }

    /** Stops as {@code stop --now} does. */
    @Override
    public void close() throws InterruptedException {
        initiators.interrupt();
        initiators.drain();
        services.programs().close();
        services.locks().close();
        store.close();
        home.resolve("native").toFile().delete();
    }

    JobEntry entry() {
        return new JobEntry(services, Authority.SITE_OWNER);
    }
}
