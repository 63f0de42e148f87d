package dev.jobplex.store;

import static dev.jobplex.store.Database.addOne;
import static dev.jobplex.store.Database.counter;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only H2 needs to show. */
class StoreTest {
    @TempDir
    Path folder;

    @Test
    void copyOfTheFileAfterAnAcknowledgementHasTheWrite() throws IOException {
        Path copy = Files.createDirectories(folder.resolve("a copy"));
        try (Store store = Store.embedded(folder)) {
            store.execute(Database::addOne);
            Files.copy(folder.resolve("jobplex.mv.db"), copy.resolve("jobplex.mv.db"));
        }
        try (Store store = Store.embedded(copy)) {
            assertThat(counter(store)).isEqualTo(1);
        }
    }

    /** A copy of the file is what kill -9 would leave. H2 2.5.252 fails this. */
    @Test
    void noAcknowledgedWriteIsLostOnceFileSpaceIsReused() throws IOException {
        Path copy = Files.createDirectories(folder.resolve("copy"));
        Random random = new Random(1);
        try (Store store = Store.embedded(folder)) {
            store.execute(sql -> sql.update("SET RETENTION_TIME 0"));
            for (int writes = 1; writes <= 3000; writes++) {
                String name = "N" + random.nextInt(300);
                byte[] entry = new byte[random.nextInt(2000)];
                store.execute(sql -> {
                    addOne(sql);
                    sql.update("MERGE INTO catalog_entry VALUES (?, 0, ?, NULL)", name, entry);
                });
                if (writes % 29 == 0) {
                    copyWhileNothingWrites(store, copy);
                    try (Store recovered = Store.embedded(copy)) {
                        assertThat(counter(recovered)).isEqualTo(writes);
                    }
                }
            }
        }
    }

    private void copyWhileNothingWrites(Store store, Path copy) {
        store.execute(sql -> assertThatCode(() ->
                        Files.copy(folder.resolve("jobplex.mv.db"), copy.resolve("jobplex.mv.db"), REPLACE_EXISTING))
                .doesNotThrowAnyException());
    }

    @Test
    void databaseThatClosedItselfIsOpenedAgain() throws IOException {
        try (Store store = Store.embedded(folder)) {
            store.execute(Database::addOne);
            counter(store);
            assertThatThrownBy(() -> store.execute(sql -> sql.update("SHUTDOWN IMMEDIATELY")))
                    .isInstanceOf(StoreException.class);
            store.execute(Database::addOne);
            assertThat(counter(store)).isEqualTo(2);
        }
    }

    @Test
    void schemaVersionIsThatOfTheLastMigration() throws IOException {
        try (var migrations = Files.list(Path.of("src/main/resources/db/migration"))) {
            assertThat(migrations.count()).isEqualTo(H2Schema.VERSION);
        }
    }

    @Test
    void newerSchemaIsRefused() throws IOException {
        try (Store store = Store.embedded(folder)) {
            store.execute(sql ->
                    sql.update("UPDATE \"flyway_schema_history\" SET \"version\" = '99' WHERE \"version\" = '1'"));
        }
        assertThatThrownBy(() -> Store.embedded(folder)).hasMessageContaining("schema 99, from a newer Jobplex");
    }

    @Test
    void halfFinishedMigrationIsStartedAgain() throws IOException {
        Files.writeString(folder.resolve("migrating.mv.db"), "cut short");
        try (Store store = Store.embedded(folder)) {
            assertThat(counter(store)).isZero();
        }
    }
}
