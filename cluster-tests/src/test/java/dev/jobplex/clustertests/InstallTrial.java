package dev.jobplex.clustertests;

import static dev.jobplex.clustertests.Installation.assertNoWarning;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What {@code bin/release --check} runs. */
@Execution(ExecutionMode.SAME_THREAD)
class InstallTrial {
    private static final Path OWN_JDK = Path.of(System.getProperty("java.home"));
    private static final Pattern FEATURE = Pattern.compile("JAVA_VERSION=\"(\\d+)");
    private static final String FLOW = "generator -records 3 -schema record (id:int32)"
            + " | filter -where 'id > 0' | tsort -key id -desc | peek [seq]";

    /** One of each version from 17 on that lies beside this one, the oldest first. */
    static List<Path> jdks() throws IOException {
        var found = new TreeMap<Integer, Path>();
        try (Stream<Path> folders = Files.list(OWN_JDK.getParent())) {
            for (Path jdk : folders.filter(folder -> Files.exists(folder.resolve("release")))
                    .toList()) {
                Matcher feature = FEATURE.matcher(Files.readString(jdk.resolve("release")));
                if (feature.find()) {
                    found.put(Integer.parseInt(feature.group(1)), jdk);
                }
            }
        }
        found.put(Runtime.version().feature(), OWN_JDK);
        return List.copyOf(found.tailMap(17).values());
    }

    @ParameterizedTest
    @MethodSource("jdks")
    void theExampleRunsWithoutAClassDataArchiveAndThenWithOne(Path jdk) throws Exception {
        try (var site = new Site();
                var installed = new Installation(site, jdk)) {
            String example = installed.file("examples/nightly.jcl");
            assertThat(quietly(site, "run", example, "--max-rc", "0").err()).contains(Job.CLEAN);
            assertThat(installed.user().home()).isEmptyDirectory();

            // Nothing but busybox: no Maven, and none of GNU's tools.
            site.shell("mkdir applets && busybox --install -s applets");
            installed.user().launches("env PATH=\"$PWD/applets\" sh links/jobplex");
            site.setVariable("JOBPLEX_CACHE", "");
            List<Command> atOnce = new ArrayList<>();
            for (int i = 0; i < 3; i++) {
                atOnce.add(site.launch("--version"));
            }
            for (Command command : atOnce) {
                assertThat(command.finish().succeeds().err()).isEmpty();
            }
            Patience.await("the class data archive")
                    .atMost(Patience.BUILD)
                    .until(() -> !installed.classArchives().isEmpty());

            site.useLauncher(installed.launcher());
            site.setVariable("JOBPLEX_JAVA_OPTS", "-Xshare:on -XX:+PrintCommandLineFlags");
            assertThat(quietly(site, "run", example, "--max-rc", "0").err())
                    .contains(
                            Job.CLEAN,
                            "SharedArchiveFile=" + installed.classArchives().get(0));
            assertThat(quietly(site, "doctor").out()).containsPattern("ok +class-data");
            assertThat(installed.classArchives()).hasSize(1);
        }
    }

    @ParameterizedTest
    @MethodSource("jdks")
    void aMemberWithTlsRunsFlowsAndJavaStepsAndShowsItsConsole(Path jdk) throws Exception {
        try (var site = new Site();
                var installed = new Installation(site, jdk)) {
            var certificates = new Certificates(site);
            certificates.issue("member", "IP:127.0.0.1", 60);
            installed.user().give(certificates.file("member.key"));
            site.configure("http: {tls: {" + certificates.block("member") + "}}\n");
            site.startDetached(2);

            assertThat(quietly(site, "info").out()).contains("https://");
            assertThat(quietly(site, "doctor").out())
                    .containsPattern("ok +member +SYSA")
                    .containsPattern("ok +certificates");
            assertThat(quietly(site, "osh", FLOW).out()).contains("peek,0: 2");
            runJavaStep(site);
            var terminal = new PseudoTerminal(site, "'" + installed.launcher() + "' console");
            terminal.shows("HELLO +JOB00002 .* CC 0000");
            terminal.type("x\r");
            terminal.awaitEnd();
            assertNoWarning(terminal.received());
            quietly(site, "backup", "saved");
            quietly(site, "stop");
            installed.assertJavaWarnedNoDaemon();
        }
    }

    private static void runJavaStep(Site site) throws IOException, InterruptedException {
        site.file("Hello.java", """
                public class Hello implements dev.jobplex.step.StepProgram {
                    public int run(dev.jobplex.step.Step step) {
                        System.out.println("HELLO FROM " + step.jobName());
                        return 0;
                    }
                }
                """);
        site.shell("\"$JAVA_HOME/bin/javac\" -cp \"$JOBPLEX_HOME/jobplex-step.jar\" Hello.java");
        quietly(site, "dataset", "import", "Hello.class", "MY.LOAD(HELLO)", "--binary", "--recfm", "U");
        String job = Jcl.job("HELLO", Jcl.step("GO", "HELLO", "STEPLIB DD DSN=MY.LOAD,DISP=SHR", "SYSOUT DD SYSOUT=*"));
        assertThat(quietly(site, "run", site.file("hello.jcl", job)).out()).contains("HELLO FROM HELLO");
    }

    @ParameterizedTest
    @MethodSource("jdks")
    void aClusterRunsTheExampleAndAFlowOnFlink(Path jdk) throws Exception {
        try (var cluster = new LocalCluster();
                var installed = new Installation(cluster.site(), jdk)) {
            Site site = cluster.site();
            // Away from the usual ports, which the developer's own cluster may have.
            site.setVariable("APT_PM_STARTUP_PORT", "14000");
            site.setVariable("APT_PLAYER_CONNECTION_PORT", "14500");
            assertNoWarning(cluster.start("up", "--members", "1", "--engine", "flink")
                    .succeeds()
                    .err());

            quietly(site, "run", installed.file("examples/nightly.jcl"), "--max-rc", "0");
            site.setVariable(
                    "APT_CONFIG_FILE", cluster.folder().resolve("flink.apt").toString());
            site.setVariable("APT_PM_SHOW_PIDS", "1");
            assertThat(quietly(site, "osh", FLOW).out())
                    .contains("peek,0: 2", "PID " + cluster.process("host-sysa").pid());
            quietly(site, "cluster", "down");
            installed.assertJavaWarnedNoDaemon();
        }
    }

    @Test
    void theManualAndTheCompletionScriptsSuitTheirReaders() throws Exception {
        try (var site = new Site();
                var installed = new Installation(site, OWN_JDK)) {
            assertThat(site.shell("groff -man -Tutf8 -ww -z \"$INSTALLED\"/share/man/man1/*.1 2>&1"))
                    .isEmpty();
            assertThat(site.shell("""
                            fish --no-config -c 'source $INSTALLED/share/fish/vendor_completions.d/jobplex.fish
                                complete -C "jobplex dataset import --lr"'
                            """)).startsWith("--lrecl");
            var zsh = new PseudoTerminal(site, "zsh -f");
            zsh.type(
                    "fpath+=(\"$INSTALLED/share/zsh/site-functions\"); autoload compinit; compinit -uD; echo $((6*7))\r");
            zsh.shows("42");
            zsh.type("jobplex datas\timp\t--lr\t");
            zsh.shows("jobplex dataset import --lrecl=");
            assertThat(Path.of(installed.file("THIRD-PARTY-NOTICES.txt")))
                    .content()
                    .contains("org.webjars.npm.preact ", "flink-shaded-netty ");
        }
    }

    @Test
    void aFreshCloneBuildsOnTheNewestJdkWithAnEmptyMavenCache() throws Exception {
        try (var site = new Site()) {
            var user = new OrdinaryUser(site);
            Path clone = user.home().resolve("my projects/job plex");
            site.shell("git clone -q --no-hardlinks '" + Checkout.ROOT + "' '" + clone + "'");
            user.startsMavenAfresh();
            user.launches("'" + clone.resolve("bin/jobplex") + "'");
            site.setVariable("JAVA_HOME", jdks().get(jdks().size() - 1).toString());

            assertNoWarning(FreshCheckoutTest.buildsItselfAndRunsTheExampleTwice(site, clone));
        }
    }

    @Test
    void aProjectOfItsOwnLocksOnAnEmbeddedAndOnAStockZooKeeper() throws Exception {
        try (var site = new Site()) {
            new OrdinaryUser(site).startsMavenAfresh();
            String classPath = resolve(site, "glm");
            assertThat(classPath).doesNotContain("logback", "log4j", "slf4j-nop", "tcnative", "jspecify");
            String java = OWN_JDK.resolve("bin/java") + " -cp '" + classPath + "' ";
            Path example = Checkout.ROOT.resolve("glm/src/test/java/dev/jobplex/glm/example/Payroll.java");
            int port = SparePorts.take(1).get(0);
            site.file(
                    "zoo.cfg",
                    "dataDir=zoo\nclientPortAddress=127.0.0.1\nadmin.enableServer=false\nclientPort=" + port);
            site.spawn(List.of("sh", "-c", "exec " + java + "org.apache.zookeeper.server.ZooKeeperServerMain zoo.cfg"));

            for (String server : List.of("", "127.0.0.1:" + port + " hush")) {
                assertThat(site.shell(java + "'" + example + "' " + server))
                        .isEqualTo("REPORT waits for [UPDATE(1)]\nREPORT has PAYROLL MASTER\n");
            }
        }
    }

    @Test
    void aProjectOfItsOwnParsesJclAndTestsItOnAnEmbeddedMember() throws Exception {
        try (var site = new Site()) {
            new OrdinaryUser(site).startsMavenAfresh();
            site.setVariable("CHECKOUT", Checkout.ROOT.toString());
            site.setVariable("PARSER", resolve(site, "jcl-parser"));
            site.file("Programs.java", """
                    import dev.jobplex.jcl.*;
                    class Programs {
                        public static void main(String[] args) throws Exception {
                            JobSource source = Deck.read(System.in, "-").jobs().get(0);
                            Converter.convert(source, Environment.of("ANN")).job().steps()
                                    .forEach(step -> System.out.println(step.name()));
                        }
                    }
                    """);
            site.file("job.jcl", Jcl.job("HELLO", Jcl.step("GO", "IEFBR14")));
            assertThat(site.shell("echo \"$PARSER\"; java -cp \"$PARSER\" Programs.java <job.jcl"))
                    .matches("[^:]*/jcl-parser-[^:]*jar\nGO\n");

            dependOn(site, "jobplex-junit");
            assertThat(site.shell("""
                            set -e
                            mkdir -p src/test/java
                            cp -r "$CHECKOUT/junit/src/test/jcl" src/test
                            cp "$CHECKOUT/junit/src/test/java/dev/jobplex/junit/example/SalesTest.java" src/test/java
                            mvn --batch-mode --no-transfer-progress test
                            """)).contains("Tests run: 1, Failures: 0, Errors: 0, Skipped: 0");
        }
    }

    /** The class path of a project that depends on one of the release's libraries. */
    private static String resolve(Site site, String library) throws IOException, InterruptedException {
        dependOn(site, library);
        site.shell("mvn --batch-mode --quiet dependency:build-classpath -Dmdep.outputFile=classpath");
        return Files.readString(site.folder().resolve("classpath"));
    }

    /** The plugins that Maven 3.8 would choose know neither Java 17 nor JUnit 5. */
    private static void dependOn(Site site, String library) throws IOException {
        String version = Installation.ARCHIVE.getFileName().toString().replaceAll("^jobplex-|\\.tar\\.gz$", "");
        site.file("pom.xml", """
                <project>
                  <modelVersion>4.0.0</modelVersion>
                  <groupId>org.example</groupId><artifactId>payroll</artifactId><version>1</version>
                  <properties><maven.compiler.release>17</maven.compiler.release></properties>
                  <repositories><repository><id>jobplex</id><url>%s</url></repository></repositories>
                  <dependencies>
                    <dependency><groupId>dev.jobplex</groupId><artifactId>%s</artifactId><version>%s</version></dependency>
                  </dependencies>
                  <build><plugins>
                    <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version></plugin>
                    <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.6.1</version></plugin>
                  </plugins></build>
                </project>
                """.formatted(
                        Installation.ARCHIVE.resolveSibling("maven").toUri(), library, version));
    }

    private static Result quietly(Site site, String... arguments) throws IOException, InterruptedException {
        Result result = site.call(arguments).succeeds();
        assertNoWarning(result.err() + result.out());
        return result;
    }
}
