package dev.jobplex.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrivatePostgresTest {
    private static final Map<String, String> QUICK = Map.of("fsync", "off");
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    @TempDir
    static Path closed;

    private static Path folder;
    private static PrivatePostgres server;

    @BeforeAll
    static void create() throws IOException {
        Files.setPosixFilePermissions(closed, PosixFilePermissions.fromString("rwx------"));
        folder = closed.resolve("it's a \"long\" $name " + "x".repeat(200));
        server = new PrivatePostgres(folder);
    }

    @AfterAll
    static void stop() throws IOException {
        server.stop();
    }

    private static void start() throws IOException {
        server.start("127.0.0.1", 0, QUICK);
    }

    @Test
    void runsUnderAClosedFolderWithAnAwkwardNameAndIsStoppedByAnother() throws IOException {
        start();
        long pid = server.pid().orElseThrow();
        start();

        assertThat(server.pid()).hasValue(pid);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(closed)))
                .isEqualTo("rwx------");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(server.passwordFile())))
                .isEqualTo("rw-------");
        assertThat(Files.readString(server.log()))
                .doesNotContain(server.access(TIMEOUT).password());

        new PrivatePostgres(folder).stop();
        assertThat(server.pid()).isEmpty();
    }

    @Test
    void killedServerStartsAgainOnItsPortWithItsData() throws IOException {
        start();
        int port = server.port();
        try (Store store = Store.postgres(server.access(TIMEOUT), "SYSA", 1)) {
            store.execute(sql -> sql.update("INSERT INTO counter VALUES ('kept', 7)"));
            ProcessHandle.of(server.pid().orElseThrow()).orElseThrow().destroyForcibly();
            await().until(() -> server.pid().isEmpty());
            start();

            assertThat(server.port()).isEqualTo(port);
            List<Long> kept = store.read(
                    sql -> sql.list("SELECT last_value FROM counter WHERE name = 'kept'", row -> row.getLong(1)));
            assertThat(kept).containsExactly(7L);
        }
    }

    @Test
    void busyPortIsNamedAsTheReason() throws IOException {
        start();
        int port = server.port();
        server.stop();
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThatThrownBy(() -> server.start("127.0.0.1", taken.getLocalPort(), QUICK))
                    .hasMessageContaining("Address already in use");
        }
        server.start("127.0.0.1", port, QUICK);
    }

    @Test
    void missingProgramsAreNamedWithWhatToInstall() {
        assertThatThrownBy(() -> PostgresBinaries.among(List.of(closed), null))
                .hasMessageContaining("apt install postgresql");
        assertThatThrownBy(() -> PostgresBinaries.find(9)).hasMessageContaining("made by PostgreSQL 9");
    }
}
