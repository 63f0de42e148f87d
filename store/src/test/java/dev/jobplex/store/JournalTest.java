package dev.jobplex.store;

import static dev.jobplex.store.Database.addOne;
import static dev.jobplex.store.Database.counter;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Drives the writer by hand, so that a checkpoint comes only where a test puts it. */
class JournalTest {
    private static final String FILE = "jobplex.mv.db";
    private static final String INSERT = "INSERT INTO catalog_entry VALUES (?, ?, ?, ?)";

    @TempDir
    static Path blank;

    @TempDir
    Path folder;

    @TempDir
    Path copy;

    private H2Writer writer;

    @BeforeAll
    static void makeTheTables() throws IOException, SQLException {
        H2Schema.prepare(blank).close();
    }

    @BeforeEach
    void open() throws IOException, SQLException {
        Files.copy(blank.resolve(FILE), folder.resolve(FILE));
        writer = H2Writer.open(H2Schema.prepare(folder), folder);
    }

    @AfterEach
    void close() throws IOException {
        writer.abandon();
    }

    @Test
    void everyKindOfValueComesBackAndNothingOfAFailedWrite() throws Exception {
        String text = "caf\u00e9 \0 " + (char) 0xd83d + "?";
        Consumer<Sql> failing = sql -> {
            addOne(sql);
            throw new IllegalStateException("undone");
        };
        assertThat(writer.attempt(failing, new ArrayList<>())).hasMessage("undone");
        write(sql -> {
            sql.update(INSERT, "A", Long.MAX_VALUE, new byte[] {0, -1}, text);
            sql.updateEach(INSERT, List.of("B", "C", "D"), name -> new Object[] {name, 7, new byte[0], null});
            sql.update("DELETE FROM catalog_entry WHERE ? AND name = ANY (?)", true, new String[] {"B", "C"});
        });
        assertThat(writer.isAheadOfItsFile()).isTrue();
        copyAsAKillWould(folder, copy);

        try (Store store = Store.embedded(copy)) {
            List<String> rows = store.read(sql -> sql.list(
                    "SELECT * FROM catalog_entry ORDER BY name",
                    row -> row.getString(1) + row.getLong(2) + Arrays.toString(row.getBytes(3)) + row.getString(4)));
            assertThat(rows).containsExactly("A" + Long.MAX_VALUE + "[0, -1]" + text, "D7[]null");
            assertThat(counter(store)).isZero();
        }
    }

    /** H2 2.5.252 fails this. */
    @Test
    void noAcknowledgedWriteIsLostOnceFileSpaceIsReused() throws Exception {
        Random random = new Random(1);
        write(sql -> sql.update("SET RETENTION_TIME 0"));
        for (int writes = 1; writes <= 3000; writes++) {
            String name = "N" + random.nextInt(300);
            byte[] entry = new byte[random.nextInt(2000)];
            write(sql -> {
                addOne(sql);
                sql.update("MERGE INTO catalog_entry VALUES (?, 0, ?, NULL)", name, entry);
            });
            if (random.nextBoolean()) {
                writer.checkpoint();
            }
            if (writes % 29 == 0) {
                copyAsAKillWould(folder, copy);
                assertThat(counterOfTheCopy()).isEqualTo(writes);
            }
        }
    }

    @Test
    void writeThatTheJournalCannotHoldGoesToTheFile() throws Exception {
        write(Database::addOne);
        write(sql -> sql.update(INSERT, "LARGE", 1, new byte[Changes.MOST_BYTES], null));
        assertThat(writer.isAheadOfItsFile()).isFalse();
        write(sql -> sql.update("UPDATE counter SET last_value = last_value + ?", (short) 1));
        assertThat(writer.isAheadOfItsFile()).isFalse();
        write(Database::addOne);

        copyAsAKillWould(folder, copy);
        assertThat(counterOfTheCopy()).isEqualTo(3);
    }

    @Test
    void entryThatWasCutOffOrHalfWrittenIsLeftOut() throws Exception {
        write(Database::addOne);
        write(Database::addOne);
        byte[] journal = Files.readAllBytes(folder.resolve(Journal.NAME));
        byte[] flipped = journal.clone();
        flipped[flipped.length - 1]++;

        for (byte[] torn : List.of(Arrays.copyOf(journal, journal.length - 1), flipped)) {
            copyAsAKillWould(folder, copy);
            Files.write(copy.resolve(Journal.NAME), torn);
            assertThat(counterOfTheCopy()).isEqualTo(1);
        }
    }

    @Test
    void damageAheadOfAcknowledgedCommitsIsRefused() throws Exception {
        write(Database::addOne);
        int second = (int) Files.size(folder.resolve(Journal.NAME));
        write(Database::addOne);
        write(Database::addOne);
        copyAsAKillWould(folder, copy);
        byte[] journal = Files.readAllBytes(copy.resolve(Journal.NAME));
        Arrays.fill(journal, second, second + 16, (byte) 0);
        Files.write(copy.resolve(Journal.NAME), journal);

        assertThatThrownBy(this::counterOfTheCopy).hasMessageContaining("is damaged after commit 1");
        assertThat(copy.resolve(Journal.NAME)).hasBinaryContent(journal);

        Files.delete(copy.resolve(Journal.NAME));
        assertThat(counterOfTheCopy()).isEqualTo(1);
    }

    @Test
    void writerThatFollowsAFailedOneKeepsWhatIsOnlyInMemory() throws Exception {
        write(Database::addOne);
        Connection keepsItOpen = H2Schema.source(folder.resolve(H2Schema.NAME)).getConnection();
        writer.abandon();
        writer = H2Writer.open(keepsItOpen, folder);
        write(Database::addOne);

        copyAsAKillWould(folder, copy);
        assertThat(counterOfTheCopy()).isEqualTo(2);
    }

    @Test
    void journalOfAnotherDatabaseIsNotReplayed() throws Exception {
        write(Database::addOne);
        copyAsAKillWould(folder, copy);
        Files.copy(blank.resolve(FILE), copy.resolve(FILE), REPLACE_EXISTING);

        assertThat(counterOfTheCopy()).isZero();
    }

    @Test
    void fileThatIsOlderThanItsJournalIsRefused() throws Exception {
        copyAsAKillWould(folder, copy);
        write(Database::addOne);
        writer.checkpoint();
        write(Database::addOne);
        Files.copy(folder.resolve(Journal.NAME), copy.resolve(Journal.NAME), REPLACE_EXISTING);

        assertThatThrownBy(this::counterOfTheCopy).hasMessageContaining("its file ends at commit 0");
    }

    @Test
    void newerFormatIsRefusedUntouched() throws Exception {
        write(Database::addOne);
        copyAsAKillWould(folder, copy);
        byte[] journal = Files.readAllBytes(copy.resolve(Journal.NAME));
        journal[7] = 2;
        Files.write(copy.resolve(Journal.NAME), journal);

        assertThatThrownBy(this::counterOfTheCopy).hasMessageContaining("format 2, from a newer Jobplex");
        assertThat(copy.resolve(Journal.NAME)).hasBinaryContent(journal);
        assertThat(copy.resolve(FILE)).hasSameBinaryContentAs(folder.resolve(FILE));
    }

    private void write(Consumer<Sql> work) throws IOException, SQLException {
        assertThat(writer.attempt(work, new ArrayList<>())).isNull();
        writer.commit();
    }

    static void copyAsAKillWould(Path from, Path to) throws IOException {
        for (String name : List.of(FILE, Journal.NAME)) {
            Files.copy(from.resolve(name), to.resolve(name), REPLACE_EXISTING);
        }
    }

    private long counterOfTheCopy() throws IOException {
        try (Store store = Store.embedded(copy)) {
            return counter(store);
        }
    }
}
