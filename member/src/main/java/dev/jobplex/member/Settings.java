package dev.jobplex.member;

import dev.jobplex.catalog.CatalogException;
import dev.jobplex.catalog.DatasetName;
import dev.jobplex.initiator.JobAction;
import dev.jobplex.initiator.JobClass;
import dev.jobplex.initiator.Library;
import dev.jobplex.initiator.Rules;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.nje.NjeOptions;
import dev.jobplex.programs.CobolSettings;
import dev.jobplex.programs.Site;
import dev.jobplex.programs.StandIn;
import dev.jobplex.records.CodePage;
import dev.jobplex.records.Collation;
import dev.jobplex.records.ZosName;
import dev.jobplex.spool.SpoolPolicy;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A home folder's jobplex.yaml, checked and with its defaults filled in. */
public final class Settings {
    /** The names that {@code cluster up} gives its members, in order. */
    public static final List<String> LOCAL_MEMBERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
            .chars()
            .mapToObj(last -> "SYS" + (char) last)
            .toList();

    public static final int MOST_INITIATORS = 9999;

    static final String A_NAME = "1 to 8 letters, digits, $, # or @, with no digit first";
    private static final String OUTPUT_CLASS = "[A-Z0-9]";
    private static final String ENVIRONMENT = "[A-Z0-9$#@]([A-Z0-9$#@_]{0,14}[A-Z0-9$#@])?";
    private static final String AN_ENVIRONMENT = "1 to 16 letters, digits, $, #, @ or inner _";

    private static final int USUAL_ATTEMPTS = 3;
    private static final int MOST_ATTEMPTS = 1_000_000;
    private static final int HIGHEST_LIMIT = 1_000_000;

    private enum Duplicates {
        DELAY,
        NODELAY
    }

    private enum FreeAfter {
        JOB,
        STEP
    }

    private final Path home;
    private final ClusterBlock cluster;
    private final @Nullable ClusterBlock servers;
    private final FlinkBlock flink;
    private final FlinkLink otherHosts;
    private final int port;
    private final HttpBlock http;
    private final BusBlock bus;
    private final WebhookBlock webhooks;
    private final NjeOptions nje;
    private final SignInSettings signIn;
    private final SubmitSettings submit;
    private final @Nullable Path rnlFile;
    private final boolean traceLocks;
    private final Rules rules;
    private final int configuredInitiators;

    private Settings(Home own, Setting file, @Nullable Integer initiatorCount) throws IOException {
        requireKnownKeys(file);
        Home site = own.site();
        home = site.path();
        cluster = new ClusterBlock(file.get("cluster"), home);
        servers = servers(site, cluster);
        flink = new FlinkBlock(file.get("flink"), site, cluster.failureTimeout());
        otherHosts = new FlinkLink(flink);
        String named = file.get("name").upperCase(ZosName.FORM, A_NAME).orElse("SYSA");
        int given = file.get("port").number(0, Endpoint.LAST_PORT).orElse(0);
        port = own.isLocalMember() ? localPort(given, own.name()) : given;
        http = new HttpBlock(file.get("http"), home);
        bus = new BusBlock(file, own);
        webhooks = new WebhookBlock(file.get("webhooks"), home);
        nje = NjeBlock.read(file.get("nje"), bus.site());
        signIn = SignInSettings.read(file.get("sign-in"));
        submit = SubmitSettings.read(file.get("submit"));
        rnlFile = file.get("rnl-file").as("a path", home::resolve).orElse(null);
        traceLocks = file.get("trace-locks").isTrue();
        List<List<String>> configured = initiators(file.get("initiators"));
        configuredInitiators = configured.size();
        List<List<String>> initiators = initiatorCount == null ? configured : servingAll(initiatorCount);
        rules = new Rules(
                own.isLocalMember() ? memberName(own.name()) : named,
                site(file),
                spool(file),
                initiators,
                byName(file.get("classes"), JobAction.JOB_CLASS, Settings::jobClass),
                libraries(file.get("proclibs")),
                libraries(file.get("linklist")),
                Set.copyOf(names(file.get("rerunnable-programs"), ZosName.FORM, A_NAME)),
                byName(
                        file.get("symbols"),
                        ZosName.FORM,
                        symbol -> symbol.text().orElse("")),
                Set.copyOf(names(file.get("environments"), ENVIRONMENT, AN_ENVIRONMENT)),
                file.get("most-attempts").number(1, MOST_ATTEMPTS).orElse(USUAL_ATTEMPTS),
                nje.names());
    }

    private static void requireKnownKeys(Setting file) {
        file.allowing(
                "name",
                "cluster",
                "flink",
                "environments",
                "most-attempts",
                "port",
                "http",
                "site",
                "bus",
                "webhooks",
                "nje",
                "sign-in",
                "submit",
                "initiators",
                "code-page",
                "collation",
                "time-zone",
                "clock",
                "cobol",
                "programs",
                "default-class",
                "default-message-class",
                "default-priority",
                "aging",
                "retention",
                "log-retention",
                "classes",
                "output-classes",
                "proclibs",
                "linklist",
                "rerunnable-programs",
                "run-as",
                "symbols",
                "nodes",
                "step-memory",
                "engine-memory",
                "engine-variables",
                "rnl-file",
                "trace-locks");
    }

    static @Nullable ClusterBlock servers(Home site, ClusterBlock own) throws IOException {
        if (own.namesServers()) {
            return own;
        }
        return site.hasLocalCluster() ? localServers(site) : null;
    }

    private static ClusterBlock localServers(Home site) throws IOException {
        return new ClusterBlock(SettingsFile.read(site.serversFile()), site.path());
    }

    /** The members of a local cluster count up from the port of the settings. */
    static int localPort(int first, String name) {
        int place = LOCAL_MEMBERS.indexOf(name);
        return first == 0 || place < 0 || first + place > Endpoint.LAST_PORT ? 0 : first + place;
    }

    /** Gives it in upper case, or refuses it. */
    public static String memberName(String text) {
        String name = text.toUpperCase(Locale.ROOT);
        if (!ZosName.isValid(name)) {
            throw ApiException.badInput("a member's name is " + A_NAME + ", not '" + text + "'");
        }
        return name;
    }

    /** Refuses a bad file with an {@link ApiException} that names the line. */
    public static Settings load(Home home) throws IOException {
        return load(home, null);
    }

    static Settings load(Home home, @Nullable Integer initiatorCount) throws IOException {
        home.requireKnownFormat();
        return new Settings(home, SettingsFile.read(home.settingsFile()), initiatorCount);
    }

    public String name() {
        return rules.member();
    }

    public Map<String, String> symbols() {
        return rules.symbols();
    }

    /** Library names and absolute folders. */
    public List<String> proclibs() {
        return rules.proclibs().stream()
                .map(library -> library instanceof Library.Folder folder
                        ? folder.path().toString()
                        : ((Library.Cataloged) library).name())
                .toList();
    }

    public CodePage codePage() {
        return rules.site().codePage();
    }

    /** Empty on a single machine. It reads the files of secrets, and so may refuse as {@link #load} does. */
    public Optional<ClusterSettings> cluster() {
        return Optional.ofNullable(servers).map(cluster::with);
    }

    /** What {@link #cluster} gives once a single machine's spool has moved to the home's local cluster. */
    public ClusterSettings localCluster() throws IOException {
        return cluster.with(localServers(Home.at(home)));
    }

    /** Whether the file itself names a cluster's servers, which it does not for a local cluster. */
    public boolean namesServers() {
        return cluster.namesServers();
    }

    public FlinkBlock flink() {
        return flink;
    }

    FlinkLink otherHosts() {
        return otherHosts;
    }

    int port() {
        return port;
    }

    HttpBlock http() {
        return http;
    }

    public BusBlock bus() {
        return bus;
    }

    WebhookBlock webhooks() {
        return webhooks;
    }

    public NjeOptions nje() {
        return nje;
    }

    SubmitSettings submit() {
        return submit;
    }

    SignInSettings signIn() {
        return signIn;
    }

    Optional<Path> rnlFile() {
        return Optional.ofNullable(rnlFile);
    }

    boolean traceLocks() {
        return traceLocks;
    }

    Rules rules() {
        return rules;
    }

    /** How many the file asks for, whatever the command line says. */
    int configuredInitiators() {
        return configuredInitiators;
    }

    private static List<List<String>> initiators(Setting setting) {
        if (setting.list() == null) {
            int usual = Math.max(4, Runtime.getRuntime().availableProcessors());
            return servingAll(setting.number(0, MOST_INITIATORS).orElse(usual));
        }
        return setting.items().stream()
                .map(initiator -> names(initiator, JobAction.JOB_CLASS + "|ALL", "a job class, or all"))
                .map(classes -> classes.contains("ALL") ? List.<String>of() : classes)
                .toList();
    }

    private static List<List<String>> servingAll(int count) {
        return Collections.nCopies(count, List.of());
    }

    private Site site(Setting file) {
        CodePage codePage = file.get("code-page")
                .as("a single-byte code page", CodePage::named)
                .orElse(CodePage.LATIN_1);
        if (codePage.isEbcdic()) {
            throw file.get("code-page").refusal("must extend ASCII; import EBCDIC data with --binary --encoding");
        }
        var engine = new EngineSettings(file, home);
        return new Site(
                codePage,
                file.get("collation").choice(Collation.class).orElse(Collation.EBCDIC),
                clock(file),
                file.get("nodes").number(1, 1024).orElse(Runtime.getRuntime().availableProcessors()),
                engine.stepMemory(),
                cobol(file.get("cobol").allowing("compiler", "options")),
                byName(file.get("programs"), ZosName.FORM, Settings::standIn),
                engine.engine().reaching(otherHosts),
                RunAsSettings.read(file.get("run-as"), home, cluster.data()));
    }

    private static Clock clock(Setting file) {
        ZoneId zone = file.get("time-zone")
                .as("a time zone such as Europe/Paris", ZoneId::of)
                .orElseGet(ZoneId::systemDefault);
        return file.get("clock")
                .as("a date and time such as 2022-07-06 12:00:00", text -> LocalDateTime.parse(text.replace(' ', 'T')))
                .map(time -> Clock.fixed(time.atZone(zone).toInstant(), zone))
                .orElseGet(() -> Clock.system(zone));
    }

    private CobolSettings cobol(Setting setting) {
        return new CobolSettings(
                setting.get("compiler")
                        .as(
                                "a program",
                                text -> text.contains("/")
                                        ? home.toAbsolutePath().resolve(text).toString()
                                        : text)
                        .orElse(CobolSettings.DEFAULT.compiler()),
                setting.get("options").items().stream()
                        .flatMap(option -> option.text().stream())
                        .toList());
    }

    private static StandIn standIn(Setting setting) {
        if ("no-op".equalsIgnoreCase(setting.scalar())) {
            return new StandIn(null);
        }
        if (setting.mapping() == null) {
            throw setting.refusal("must be no-op, or hold a line of the form command: TEXT");
        }
        return new StandIn(setting.allowing("command")
                .get("command")
                .text()
                .filter(command -> !command.isBlank())
                .orElseThrow(() -> setting.refusal("needs a command")));
    }

    private static SpoolPolicy spool(Setting file) {
        Setting aging = file.get("aging").allowing("rate", "low", "high");
        return new SpoolPolicy(
                file.get("default-class")
                        .upperCase(JobAction.JOB_CLASS, "a job class")
                        .orElse("A"),
                file.get("default-message-class")
                        .upperCase(OUTPUT_CLASS, "one letter or digit")
                        .orElse("A"),
                file.get("default-priority").number(0, 15).orElse(9),
                new SpoolPolicy.Aging(
                        aging.get("rate").number(0, 1440).orElse(0),
                        aging.get("low").number(0, 15).orElse(5),
                        aging.get("high").number(0, 15).orElse(10)),
                file.get("retention").duration().orElse(Duration.ofDays(30)),
                file.get("log-retention").duration().orElse(Duration.ofDays(90)),
                byName(
                        file.get("output-classes"),
                        OUTPUT_CLASS,
                        kind -> kind.choice(SpoolPolicy.OutputClass.class).orElse(SpoolPolicy.OutputClass.KEEP)));
    }

    private static JobClass jobClass(Setting setting) {
        setting.allowing("duplicates", "rerun", "free-datasets-after", "trusted-readers", "dsenqshr", "time", "limit");
        return new JobClass(
                setting.get("duplicates").choice(Duplicates.class).orElse(Duplicates.DELAY) == Duplicates.NODELAY,
                setting.get("rerun").isTrue(),
                setting.get("free-datasets-after").choice(FreeAfter.class).orElse(FreeAfter.JOB) == FreeAfter.STEP,
                setting.get("trusted-readers").isTrue(),
                setting.get("dsenqshr").choice(JobClass.DsEnqShr.class).orElse(JobClass.DEFAULT.dsEnqShr()),
                setting.get("time").duration().filter(time -> !time.isZero()).orElse(null),
                setting.get("limit").number(0, HIGHEST_LIMIT).orElse(null));
    }

    /** What has a slash is a folder, relative to the home folder. */
    private List<Library> libraries(Setting setting) {
        return setting.items().stream()
                .flatMap(item -> item.as("a library's name, or a folder with a slash in it", this::library).stream())
                .toList();
    }

    private Library library(String text) {
        if (text.contains("/")) {
            return new Library.Folder(home.resolve(text).toAbsolutePath().normalize());
        }
        try {
            return new Library.Cataloged(DatasetName.parse(text).toString());
        } catch (CatalogException e) {
            throw new IllegalArgumentException(e);
        }
    }

    private static List<String> names(Setting list, String pattern, String expected) {
        return list.items().stream()
                .flatMap(item -> item.upperCase(pattern, expected).stream())
                .toList();
    }

    static <T> Map<String, T> byName(Setting mapping, String pattern, Function<Setting, T> reader) {
        Map<String, T> values = new HashMap<>();
        mapping.fields().forEach((key, setting) -> {
            String name = key.toUpperCase(Locale.ROOT);
            if (!name.matches(pattern)) {
                throw setting.refusal("is not a valid name here");
            }
            if (values.put(name, reader.apply(setting)) != null) {
                throw setting.refusal("is given twice");
            }
        });
        return Map.copyOf(values);
    }
}
