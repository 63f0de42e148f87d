package dev.jobplex.store;

import static dev.jobplex.store.Database.TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PostgresOpeningTest {
    private PrivatePostgres server;
    private PostgresAccess good;

    @BeforeEach
    void start() throws IOException {
        server = Database.server();
        good = server.access(TIMEOUT);
    }

    private PostgresAccess at(String url) {
        return new PostgresAccess(url, good.user(), good.password(), TIMEOUT);
    }

    private static void run(PostgresAccess access, String statement) throws IOException, SQLException {
        try (Connection connection = new PostgresConnector(access, "TEST").connect()) {
            new Sql(connection).update(statement);
        }
    }

    private PostgresAccess emptySchema(String name) throws IOException, SQLException {
        run(good, "CREATE SCHEMA " + name);
        return at(good.url() + "?currentSchema=" + name);
    }

    private void assertRefused(PostgresAccess access, Class<? extends Exception> type, String reason) {
        assertThatThrownBy(() -> Store.postgres(access, "SYSA", 1))
                .isInstanceOf(type)
                .hasMessageContaining(reason)
                .hasMessageNotContaining("hunter2")
                .hasMessageNotContaining(good.password());
    }

    @Test
    void refusalsNameTheCauseAndNeverThePassword() throws Exception {
        assertRefused(
                new PostgresAccess(good.url(), good.user(), "hunter2", TIMEOUT),
                IOException.class,
                "password authentication failed");
        assertRefused(new PostgresAccess(good.url(), good.user(), null, TIMEOUT), IOException.class, "no password");
        assertRefused(at(good.url() + "?password=hunter2"), IOException.class, "password authentication failed");
        assertRefused(at(good.url() + "_not"), IOException.class, "database \"jobplex_not\" does not exist");
        assertRefused(at(good.url().replace("//", "//me:hunter2@")), IOException.class, "must look like");
        assertRefused(at("jdbc:h2:mem:?password=hunter2"), IOException.class, "must look like");
        assertRefused(at(good.url() + "?targetServerType=any"), IOException.class, "only the primary");
        assertRefused(at(good.url() + "?currentSchema=absent"), IOException.class, "has no schema");
        PostgresAccess used = emptySchema("used");
        run(used, "CREATE TABLE payroll (id INT)");
        assertRefused(used, IOException.class, "tables that are not Jobplex's");
    }

    @Test
    void serverThatIsSilentOrAbsentIsAPassingFailure() throws IOException {
        String url;
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            url = "jdbc:postgresql://127.0.0.1:" + silent.getLocalPort() + "/jobplex?password=hunter2";
            assertRefused(
                    new PostgresAccess(url, "me", null, Duration.ofSeconds(1)), StoreException.class, "timed out");
        }
        assertRefused(at(url), StoreException.class, "cannot be reached: Connection refused");
    }

    @Test
    void membersThatOpenAnEmptyDatabaseTogetherAllGetIt() throws Exception {
        PostgresAccess empty = server.createDatabase("together", TIMEOUT);
        Callable<Long> open = () -> {
            try (Store store = Store.postgres(empty, "SYSA", 1)) {
                return Database.counter(store);
            }
        };
        ExecutorService members = Executors.newCachedThreadPool();
        for (Future<Long> opened : members.invokeAll(Collections.nCopies(4, open))) {
            assertThat(opened.get()).isZero();
        }
        members.shutdown();
    }

    @Test
    void schemaIsUpgradedOnlyOnceNoMemberBeatsAndThenRefusesOlderOnes(@TempDir Path next) throws Exception {
        int newer = H2Schema.VERSION + 1;
        Files.writeString(next.resolve("V" + newer + "__next.sql"), "CREATE TABLE later (id INT);");
        String[] locations = Stream.concat(PostgresSchema.LOCATIONS.stream(), Stream.of("filesystem:" + next))
                .toArray(String[]::new);
        PostgresAccess access = emptySchema("upgraded");
        ScheduledExecutorService heart = Executors.newSingleThreadScheduledExecutor();
        try (Store old = Store.postgres(access, "SYSA", 1)) {
            old.execute(sql -> Fence.admit(sql, Fence.newId(), "SYSA"));
            heart.scheduleWithFixedDelay(
                    () -> old.execute(sql -> sql.update("UPDATE incarnation SET beat = beat + 1")),
                    0,
                    50,
                    TimeUnit.MILLISECONDS);
            assertThatThrownBy(() -> PostgresSchema.prepare(access, "SYSB", newer, locations))
                    .hasMessageContaining("older members are running (SYSA)");

            heart.shutdown();
            assertThat(heart.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
            PostgresAccess hasty =
                    new PostgresAccess(access.url(), access.user(), access.password(), Duration.ofMillis(300));
            PostgresSchema.prepare(hasty, "SYSB", newer, locations);
            List<String> live = old.read(sql -> sql.list("SELECT id FROM incarnation", row -> row.getString(1)));
            assertThat(live).isEmpty();
        }
        assertRefused(
                access,
                IOException.class,
                "schema " + newer + ", from a newer Jobplex; this one reads up to schema " + H2Schema.VERSION);
    }

    @Test
    void catalogNamesAreOrderedByTheirBytesWhateverTheLocale() throws IOException {
        try (Store store = Store.postgres(good, "SYSA", 1)) {
            List<String> collation = store.read(sql -> sql.list(
                    "SELECT collation_name FROM information_schema.columns WHERE table_schema = current_schema()"
                            + " AND table_name = 'catalog_entry' AND column_name = 'name'",
                    row -> row.getString(1)));
            assertThat(collation).containsExactly("C");
        }
    }
}
