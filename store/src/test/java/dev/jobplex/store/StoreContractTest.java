package dev.jobplex.store;

import static dev.jobplex.store.Database.addOne;
import static dev.jobplex.store.Database.counter;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Database.class)
class StoreContractTest {
    private static final String ADD = "UPDATE counter SET last_value = last_value + ? WHERE name = 'job'";

    @Parameter
    Database database;

    private Store store;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        store = database.open(folder);
    }

    @AfterEach
    void close() {
        store.close();
    }

    private static void twoHundredTimesFromEightThreads(Runnable task) {
        IntStream.range(0, 8)
                .mapToObj(n -> CompletableFuture.runAsync(
                        () -> IntStream.range(0, 25).forEach(i -> task.run()), work -> new Thread(work).start()))
                .toList()
                .forEach(CompletableFuture::join);
    }

    @Test
    void factsComeInTheOrderOfTheirCommitsAndOnlyIfCommitted() {
        record Counted(long value) implements Fact {}
        List<Fact> offered = new CopyOnWriteArrayList<>();
        List<Fact.Outcome> outcomes = new CopyOnWriteArrayList<>();
        store.watch(facts -> {
            offered.addAll(facts);
            return outcomes::add;
        });

        assertThatThrownBy(() -> store.execute(sql -> {
                    sql.report(new Counted(-1));
                    throw new IllegalStateException();
                }))
                .isInstanceOf(IllegalStateException.class);
        twoHundredTimesFromEightThreads(() -> store.execute(sql -> {
            sql.update("UPDATE counter SET last_value = last_value + 1 WHERE name = 'job'");
            sql.list("SELECT last_value FROM counter WHERE name = 'job'", row -> new Counted(row.getLong(1)))
                    .forEach(sql::report);
        }));

        assertThat(offered)
                .isEqualTo(IntStream.rangeClosed(1, 200).mapToObj(Counted::new).toList());
        assertThat(outcomes).containsOnly(Fact.Outcome.COMMITTED);
    }

    @Test
    void failedWriteUndoesOnlyItself() {
        twoHundredTimesFromEightThreads(() -> {
            store.execute(Database::addOne);
            assertThatThrownBy(() -> store.execute(sql -> {
                        addOne(sql);
                        throw new IllegalStateException("no");
                    }))
                    .hasMessage("no");
        });
        assertThat(counter(store)).isEqualTo(200);
    }

    private void countUnder(Consumer<Sql> lock) {
        twoHundredTimesFromEightThreads(() -> store.execute(sql -> {
            lock.accept(sql);
            sql.update("UPDATE counter SET last_value = ? WHERE name = 'job'", Database.counterIn(sql) + 1);
        }));
    }

    @Test
    void writesThatLockAKeyOrShareANameTakeTurns() {
        countUnder(sql -> sql.lock("counter"));
        countUnder(sql -> sql.lockAll("test", List.of(Thread.currentThread().getName(), "SHARED")));
        assertThat(counter(store)).isEqualTo(400);
    }

    @Test
    void oneWriteMayLockAndLookUpAnyNumberOfNames() {
        List<String> names = IntStream.range(0, 100_000)
                .mapToObj(n -> n == 99_999 ? "job" : "N" + n)
                .toList();
        List<String> found = store.write(sql -> {
            sql.lockAll("test", names);
            return sql.listAmong("SELECT name FROM counter WHERE name = ANY (?)", row -> row.getString(1), names);
        });
        assertThat(found).containsExactly("job");
    }

    @Test
    void textWithANulCharacterIsAKeyLikeAnyOther() {
        store.execute(sql -> sql.update("INSERT INTO counter VALUES (?, 5)", "a\0b"));
        List<Long> found = store.read(sql -> sql.listAmong(
                "SELECT last_value FROM counter WHERE name = ANY (?)", row -> row.getLong(1), List.of("a\0b", "a\0c")));
        assertThat(found).containsExactly(5L);
    }

    @Test
    void statementThatFailsLeavesNoDoubt() {
        assertThatThrownBy(() -> store.execute(sql -> {
                    addOne(sql);
                    sql.update("INSERT INTO counter VALUES ('job', 0)");
                }))
                .isInstanceOfSatisfying(
                        StoreException.class, e -> assertThat(e.isInDoubt()).isFalse());
        assertThat(counter(store)).isZero();
    }

    @Test
    void sentStatementsRunInTheirOrderAndBeforeWhatFollows() {
        long seen = store.write(sql -> {
            for (int i = 0; i < 20; i++) {
                sql.send(ADD, 1);
                sql.send("UPDATE counter SET last_value = 2 * last_value WHERE name = 'job'");
            }
            long value = sql.one("SELECT last_value FROM counter WHERE name = ?", row -> row.getLong(1), "job")
                    .orElseThrow();
            sql.send(ADD, 1);
            assertThat(sql.update(ADD + " AND last_value = ?", 1, value + 1)).isEqualTo(1);
            sql.send(ADD, 1);
            return value;
        });

        assertThat(seen).isEqualTo((1 << 21) - 2);
        assertThat(counter(store)).isEqualTo(seen + 3);
    }

    @Test
    void sentStatementThatFailsLeavesNoDoubtEither() {
        assertThatThrownBy(() -> store.execute(sql -> {
                    sql.send(ADD, 1);
                    sql.send("INSERT INTO counter VALUES ('job', 0)");
                }))
                .isInstanceOfSatisfying(
                        StoreException.class, e -> assertThat(e.isInDoubt()).isFalse());
        assertThat(counter(store)).isZero();
    }

    @Test
    void interruptedCallerNeitherLosesItsWriteNorClosesTheDatabase() {
        Thread.currentThread().interrupt();
        store.execute(Database::addOne);
        assertThat(counter(store)).isEqualTo(1);
        assertThat(Thread.interrupted()).isTrue();
        store.execute(Database::addOne);
        assertThat(counter(store)).isEqualTo(2);
    }

    @Test
    void dismissedIncarnationWritesNothing() {
        Fence fence = new Fence(store, Fence.newId(), Optional::empty);
        store.execute(sql -> Fence.admit(sql, fence.incarnation(), "SYSA"));
        fence.execute(Database::addOne);
        store.execute(sql -> Fence.dismiss(sql, fence.incarnation()));

        List<Consumer<Sql>> writes = List.of(
                Database::addOne,
                sql -> sql.send(ADD, 1),
                sql -> sql.updateEach(ADD, List.of(1), one -> new Object[] {one}),
                sql -> assertThatThrownBy(() -> addOne(sql)));
        for (Consumer<Sql> write : writes) {
            // A new one has yet to learn of its end.
            Fence unaware = new Fence(store, fence.incarnation(), Optional::empty);
            assertThatThrownBy(() -> unaware.execute(write)).hasMessageContaining("out of the cluster");
        }
        assertThat(counter(fence)).isEqualTo(1);
    }

    @Test
    void closedStoreSaysSo() {
        store.close();
        assertThatThrownBy(() -> counter(store)).hasMessage("the spool is closed");
    }
}
