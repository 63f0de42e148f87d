package dev.jobplex.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.jobplex.glm.EmbeddedZooKeeper;
import dev.jobplex.member.Home;
import dev.jobplex.member.ProcessIdentity;
import dev.jobplex.member.doctor.Doctor;
import dev.jobplex.store.PostgresAccess;
import dev.jobplex.store.PrivatePostgres;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DoctorTest {
    @TempDir
    Path folder;

    private TestSite site;
    private Path home;

    @BeforeEach
    void createSite() {
        site = new TestSite(folder);
        home = site.home.path();
    }

    @AfterEach
    void stopMembers() {
        site.close();
    }

    @Test
    void aHomeThatDoesNotExistIsSoundAndIsNotMade() {
        assertThat(examine())
                .contains("ok home: " + home + " does not exist yet", "ok settings: the defaults")
                .doesNotContain("error ");
        assertThat(home).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            format       | Jobplex home, format 2          | error home: the home folder @ has format 2
            jobplex.yaml | prot: 1                         | error settings: @/jobplex.yaml:1:
            jobplex.yaml | rnl-file: absent                | error settings: @/absent
            jobplex.yaml | http: {tls: {certificate: no}}  | error settings: @/jobplex.yaml:1: http.tls cannot be used
            jobplex.yaml | http: {listen: 0.0.0.0}         | error settings: @/jobplex.yaml:1: http.listen names
            jobplex.yaml | cobol: {compiler: ./cobc}       | error cobol: there is no program @/./cobc
            jobplex.yaml | step-memory: 900GB              | warning memory:
            data/ab/0123456789abcdef-1 | records           | error settings: @/data holds data sets, but their catalog
            """)
    void aFaultInAFileIsNamedAndLeftThere(String file, String text, String verdict) throws IOException {
        site.home.createPrivately();
        site.file("my home/" + file, text + "\n");
        Map<Path, String> before = NewerHomeTest.contents(home);

        assertThat(examine()).contains(verdict.replace("@", home.toString()));
        assertThat(NewerHomeTest.contents(home)).isEqualTo(before);
    }

    @Test
    void aHomeThatIsAFileOrOpenToOthersIsNamed() throws IOException {
        Files.createFile(home);
        assertThat(examine()).contains("error home: " + home + " is not a folder");

        Files.delete(home);
        site.start().close();
        assertThat(examine()).contains("ok home: " + home);
        Files.setPosixFilePermissions(home, PosixFilePermissions.fromString("rwxr-xr-x"));
        assertThat(examine()).contains("warning home: other users can get into");
        Files.setPosixFilePermissions(home.resolve("token"), PosixFilePermissions.fromString("rw-r--r--"));
        assertThat(examine()).contains("warning home: other users can get at");
    }

    @Test
    void aMemberIsAskedAndItsAbsenceExplained() throws IOException {
        TestSite.Running member = site.start();
        assertThat(examine()).contains("warning member: SYSA, version 1.0, answers at " + member.url() + ", but this");
        site.home.replace("token", "another\n");
        assertThat(examine()).contains("error member: process ");
        member.close();
        assertThat(examine()).contains("ok member: none is running");
        try (Home.Lock lock = site.home.lock()) {
            assertThat(examine()).contains("warning member: a process has locked");
        }
        site.home.replace("address", "http://127.0.0.1:1\n1\nof an earlier boot\n");
        assertThat(examine()).contains("process 1, ended without stopping");
    }

    @Test
    void aFrozenMemberIsNotWaitedFor() throws Exception {
        site.home.createPrivately();
        Process frozen = new ProcessBuilder("sh", "-c", "kill -STOP $$").start();
        try {
            ProcessIdentity process = ProcessIdentity.of(frozen.pid()).orElseThrow();
            await().until(process::isFrozen);
            site.home.replace("address", "http://127.0.0.1:1\n" + process.pid() + "\n" + process.birth() + "\n");

            assertThat(examine()).contains("error member: the member at http://127.0.0.1:1 is frozen");
        } finally {
            frozen.destroyForcibly();
        }
    }

    @Test
    void aPortThatAnotherProgramHasIsAnError() throws IOException {
        try (var other = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            for (String setting : List.of("port: %d", "bus: {port: %d}")) {
                configure(setting.formatted(other.getLocalPort()));
                assertThat(examine()).contains("error port: a member cannot listen on port " + other.getLocalPort());
            }
        }
    }

    @Test
    void aCertificateDrawsAWarningBeforeItExpires() throws Exception {
        configure("http: {tls: {certificate: ../own.pem, key: ../own.key}}");
        shell("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=own -days 30"
                + " -keyout own.key -out own.pem");

        assertThat(examine()).containsPattern("ok certificates: CN=own in .*own.pem, of http.tls, is valid until");
        assertThat(examineIn(Duration.ofDays(20))).containsPattern("warning certificates: .* expires at");
        assertThat(examineIn(Duration.ofDays(31))).containsPattern("error certificates: .* expired at");
    }

    @Test
    @Tag("long")
    void aClustersServersAndClockAreTried() throws Exception {
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx--x--x"));
        var postgres = new PrivatePostgres(folder.resolve("postgres"));
        postgres.start("127.0.0.1", 0, Map.of("fsync", "off"));
        try (var zooKeeper = EmbeddedZooKeeper.start();
                var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            PostgresAccess database = postgres.access(Duration.ofSeconds(10));
            String block = "cluster: {database: '" + database.url() + "', user: " + database.user()
                    + ", password: '%s', data: ../shared, zookeeper: '%s', secret: '%s', failure-timeout: %s}";
            String server = zooKeeper.access().connectString();

            configure(block.formatted(
                    database.password(), server, zooKeeper.access().secret(), "30s"));
            assertThat(examine())
                    .containsPattern("warning postgresql: .* does not sync")
                    .contains("ok clock:", "ok zookeeper: " + server, "shared, the setting cluster.data, is not");
            assertThat(examineIn(Duration.ofHours(1))).containsPattern("warning clock: .* 3[56].. s ahead of");

            String both = server + ",127.0.0.1:" + silent.getLocalPort();
            configure(block.formatted(
                    database.password(), both, zooKeeper.access().secret(), "8s"));
            assertThat(examine()).containsPattern("warning zookeeper: .* does not answer");

            configure(block.formatted("wrong", "127.0.0.1:" + silent.getLocalPort(), "any", "2s"));
            assertThat(examine())
                    .contains("error postgresql: the database ")
                    .containsPattern("error zookeeper: .* does not answer");
        } finally {
            postgres.crash();
        }
    }

    private void configure(String settings) throws IOException {
        site.home.createPrivately();
        Files.writeString(site.home.settingsFile(), settings + "\n");
    }

    private String shell(String script) throws IOException, InterruptedException {
        Process process = new ProcessBuilder("sh", "-ec", script)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(said).isZero();
        return said;
    }

    private String examine() {
        return examineIn(Duration.ZERO);
    }

    private String examineIn(Duration future) {
        return Doctor.examine(site.home, Clock.offset(Clock.systemUTC(), future), DoctorCommand::ask).stream()
                .map(verdict -> verdict.severity() + " " + verdict.check() + ": " + verdict.message())
                .collect(Collectors.joining("\n"));
    }
}
