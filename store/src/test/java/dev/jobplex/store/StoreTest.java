package dev.jobplex.store;

import static dev.jobplex.store.Database.counter;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.h2.mvstore.MVStore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only H2 needs to show. */
class StoreTest {
    @TempDir
    Path folder;

    @Test
    void copyOfTheFilesAfterAnAcknowledgementHasTheWrite(@TempDir Path copy) throws IOException {
        try (Store store = Store.embedded(folder)) {
            store.execute(Database::addOne);
            // Nothing else writes while the one writer does this.
            store.execute(sql -> assertThatCode(() -> JournalTest.copyAsAKillWould(folder, copy))
                    .doesNotThrowAnyException());
        }
        assertThat(folder.resolve(Journal.NAME)).doesNotExist();
        try (Store store = Store.embedded(copy)) {
            assertThat(counter(store)).isEqualTo(1);
        }
    }

    @Test
    void databaseThatClosedItselfShowsAReaderAllThatWasAcknowledged() throws IOException {
        try (Store store = Store.embedded(folder)) {
            store.execute(Database::addOne);
            counter(store);
            assertThatThrownBy(() -> store.execute(sql -> sql.update("SHUTDOWN IMMEDIATELY")))
                    .isInstanceOf(StoreException.class);
            assertThat(counter(store)).isEqualTo(1);
            store.execute(Database::addOne);
            assertThat(counter(store)).isEqualTo(2);
        }
    }

    @Test
    void readThatSawACommitWhichNeverReachedTheFileIsMadeAgain() throws Exception {
        try (Store store = Store.embedded(folder);
                Connection own = H2Schema.source(folder.resolve(H2Schema.NAME)).getConnection()) {
            counter(store);
            store.execute(Database::addOne);
            var seen = new CompletableFuture<Void>();
            var read = new FutureTask<>(() -> store.read(sql -> {
                if (!seen.isDone()) {
                    await().pollInSameThread().until(() -> Database.counterIn(sql) == 2);
                    seen.complete(null);
                    return 2L;
                }
                return Database.counterIn(sql);
            }));
            // The journal has no form for a short, so this goes straight to the file.
            var write = new FutureTask<>(
                    () -> store.write(sql -> sql.update("UPDATE counter SET last_value = last_value + ?", (short) 1)));

            MVStore file = H2Writer.fileOf(own);
            // Keeps the writer from the file, and then closes that as a full disk does.
            file.executeFilestoreOperation(() -> {
                new Thread(write).start();
                new Thread(read).start();
                seen.orTimeout(1, TimeUnit.MINUTES).join();
                file.closeImmediately();
            });

            assertThatThrownBy(write::get).hasCauseInstanceOf(StoreException.class);
            assertThat(counter(store)).isEqualTo(1);
            assertThat(read.get()).as("the read").isEqualTo(1);
        }
    }

    @Test
    void schemaVersionIsThatOfTheLastMigration() throws IOException {
        try (var migrations = Files.list(Path.of("src/main/resources/db/migration"))) {
            assertThat(migrations.count()).isEqualTo(H2Schema.VERSION);
        }
    }

    @Test
    void newerSchemaIsRefusedUntouched() throws IOException {
        try (Store store = Store.embedded(folder)) {
            store.execute(sql ->
                    sql.update("UPDATE \"flyway_schema_history\" SET \"version\" = '99' WHERE \"version\" = '1'"));
        }
        byte[] before = Files.readAllBytes(folder.resolve("jobplex.mv.db"));

        assertThatThrownBy(() -> Store.embedded(folder)).hasMessageContaining("schema 99, from a newer Jobplex");

        assertThat(folder.resolve("jobplex.mv.db")).hasBinaryContent(before);
    }

    @Test
    void halfFinishedMigrationIsStartedAgain() throws IOException {
        Files.writeString(folder.resolve("migrating.mv.db"), "cut short");
        try (Store store = Store.embedded(folder)) {
            assertThat(counter(store)).isZero();
        }
    }
}
