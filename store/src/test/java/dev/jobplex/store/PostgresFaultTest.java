package dev.jobplex.store;

import static dev.jobplex.store.Database.TIMEOUT;
import static dev.jobplex.store.Database.addOne;
import static dev.jobplex.store.Database.counter;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PostgresFaultTest {
    private static final Duration SHORT = Duration.ofSeconds(1);

    @TempDir
    Path folder;

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private final CompletableFuture<Void> thaw = new CompletableFuture<>();
    private PrivatePostgres server;
    private Store store;

    @BeforeEach
    void open() throws IOException {
        server = Database.server();
        store = own(Database.POSTGRES.open(folder));
    }

    @AfterEach
    void close() throws Exception {
        thaw.complete(null);
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }

    private <T extends AutoCloseable> T own(T part) {
        opened.push(part);
        return part;
    }

    private Store other(PostgresAccess access) throws IOException {
        return own(Store.postgres(access, "SYSB", 4));
    }

    private static CompletableFuture<Void> inBackground(Runnable task) {
        return CompletableFuture.runAsync(task, work -> new Thread(work).start());
    }

    private static void until(Callable<Boolean> condition) {
        await().atMost(Duration.ofSeconds(30))
                .pollInterval(Duration.ofMillis(10))
                .until(condition);
    }

    private static void untilASessionWaitsFor(String what, Store store) {
        until(() -> store.read(sql -> sql.one(
                        "SELECT 1 FROM pg_stat_activity WHERE ? IN (wait_event, wait_event_type)", row -> true, what))
                .isPresent());
    }

    /** Returns once the write has added one, and stands still before its commit. */
    private CompletableFuture<Void> freezeInAWrite(Store member) {
        CompletableFuture<Void> frozen = new CompletableFuture<>();
        CompletableFuture<Void> write = inBackground(() -> member.execute(sql -> {
            addOne(sql);
            frozen.complete(null);
            thaw.join();
        }));
        CompletableFuture.anyOf(frozen, write).join();
        return write;
    }

    @Test
    void firstCallAfterACrashSucceedsAndHintsFlowAgain() throws IOException {
        Queue<News> heard = new ConcurrentLinkedQueue<>();
        other(server.access(TIMEOUT)).listen(heard::add);
        until(() -> heard.size() == News.values().length);
        store.execute(Database::addOne);
        server.crash();
        heard.clear();
        Database.server();

        store.execute(Database::addOne);
        assertThat(counter(store)).isEqualTo(2);
        until(() -> heard.size() == News.values().length);
        heard.clear();
        store.announce(News.ENDED);
        until(() -> heard.contains(News.ENDED));
    }

    @Test
    void hintsAreMergedAndNotEchoed() throws IOException {
        Queue<News> echoed = new ConcurrentLinkedQueue<>();
        Queue<News> heard = new ConcurrentLinkedQueue<>();
        Store listener = other(server.access(TIMEOUT));
        store.listen(echoed::add);
        listener.listen(heard::add);
        until(() -> heard.size() + echoed.size() == 2 * News.values().length);
        echoed.clear();
        heard.clear();

        for (int i = 0; i < 100_000; i++) {
            store.announce(News.WORK);
        }
        store.announce(News.ORDERS);
        until(() -> heard.contains(News.ORDERS));
        listener.announce(News.ENDED);
        until(() -> echoed.contains(News.ENDED));

        assertThat(heard).contains(News.WORK).hasSizeLessThan(1000);
        assertThat(echoed).containsExactly(News.ENDED);
    }

    @Test
    void commitWhoseReplyIsLostIsInDoubtAndNotRepeated() throws IOException {
        Proxy proxy = own(new Proxy(server));
        Store member = other(proxy.access(TIMEOUT));
        proxy.breakAtCommit(CompletableFuture.completedFuture(null));

        assertThatThrownBy(() -> member.execute(Database::addOne))
                .isInstanceOfSatisfying(
                        StoreException.class, e -> assertThat(e.isInDoubt()).isTrue());
        member.execute(Database::addOne);
        assertThat(counter(store)).isEqualTo(2);
    }

    @Test
    void fileIsKeptWhileItsCommitIsStillOnItsWay() throws IOException {
        Proxy proxy = own(new Proxy(server));
        Store member = other(proxy.access(TIMEOUT));
        DataFolder data = new DataFolder(folder, member);
        FileSession session = data.session();
        List<StoredFile> files = List.of(DataFolderTest.write(session));
        session.sync(files);
        proxy.breakAtCommit(thaw);
        assertThatThrownBy(() -> member.execute(sql -> session.keep(sql, files)))
                .isInstanceOf(StoreException.class);

        CompletableFuture<Void> closing = inBackground(session::close);
        untilASessionWaitsFor("Lock", store);
        thaw.complete(null);
        closing.join();

        assertThat(data.path(files.get(0).id())).exists();
    }

    @Test
    void callsEndInAPartitionAndWorkOnceItHeals() throws IOException {
        Proxy proxy = own(new Proxy(server));
        Store member = other(proxy.access(SHORT));
        until(() -> succeeds(() -> counter(member)));
        proxy.silenceUntil(thaw);
        member.announce(News.WORK);
        assertThatThrownBy(() -> member.execute(Database::addOne)).isInstanceOf(StoreException.class);
        assertThatThrownBy(() -> counter(member)).isInstanceOf(StoreException.class);

        thaw.complete(null);
        until(() -> succeeds(() -> counter(member)));
        assertThat(counter(store)).isZero();
    }

    @Test
    void statementTooLargeForTheNetworksBuffersEndsInAPartitionToo() throws IOException {
        Proxy proxy = own(new Proxy(server));
        Store member = other(proxy.access(Duration.ofSeconds(3)));
        assertThatThrownBy(() -> member.execute(sql -> {
                    proxy.silenceUntil(thaw);
                    sql.one("SELECT length(?)", row -> true, "x".repeat(32 << 20));
                }))
                .hasMessageContaining("Write timed out");
    }

    @Test
    void processThatIsNoMemberCanHoldCollection() throws Exception {
        DataFolder data = new DataFolder(folder, store);
        FileSession session = data.session();
        List<StoredFile> files = List.of(DataFolderTest.write(session));
        session.sync(files);
        store.execute(sql -> session.keep(sql, files));
        Sql outsider = new Sql(own(new PostgresConnector(server.access(TIMEOUT), "BACKUP").connect()));
        outsider.one("SELECT pg_advisory_lock_shared(?)", row -> true, FileCollector.OUTSIDERS_HOLD);
        store.execute(sql -> DataFolder.release(sql, files));
        data.collect();
        assertThat(DataFolder.holdsFiles(folder)).isTrue();

        outsider.one("SELECT pg_advisory_unlock_all()", row -> true);
        data.collect();
        assertThat(DataFolder.holdsFiles(folder)).isFalse();
    }

    private static boolean succeeds(Runnable call) {
        try {
            call.run();
            return true;
        } catch (StoreException e) {
            return false;
        }
    }

    @Test
    void frozenMemberLosesItsLocksAndItsWrite() throws IOException {
        CompletableFuture<Void> frozen = freezeInAWrite(other(server.access(Duration.ofSeconds(2))));
        store.execute(Database::addOne);
        thaw.complete(null);

        assertThatThrownBy(frozen::join).hasCauseInstanceOf(StoreException.class);
        assertThat(counter(store)).isEqualTo(1);
    }

    @Test
    void writeWhoseSessionHasIdledOutSendsNoCommitAndLeavesNoDoubt() throws IOException {
        Store slow = other(server.access(Duration.ofSeconds(2)));
        AtomicBoolean first = new AtomicBoolean(true);
        try {
            slow.execute(sql -> {
                Database.addOne(sql);
                sql.send("UPDATE counter SET last_value = last_value + 10 WHERE name = 'job'");
                if (first.getAndSet(false)) {
                    // This gets the row only when the server has ended the idle session.
                    store.execute(Database::addOne);
                }
            });
            assertThat(counter(store)).isEqualTo(12);
        } catch (StoreException outOfTime) {
            assertThat(outOfTime.isInDoubt()).isFalse();
            assertThat(counter(store)).isEqualTo(1);
        }
    }

    @Test
    void dismissalWaitsForAFencedWriteUntilItsMemberIsEvicted() throws IOException {
        Fence fence = new Fence(other(server.access(Duration.ofHours(1))), Fence.newId(), Optional::empty);
        store.execute(sql -> Fence.admit(sql, fence.incarnation(), "SYSB"));
        CompletableFuture<Void> frozen = freezeInAWrite(fence);
        store.execute(sql -> sql.update("UPDATE incarnation SET beat = beat + 1"));
        CompletableFuture<Void> dismissal =
                inBackground(() -> store.execute(sql -> Fence.dismiss(sql, fence.incarnation())));
        untilASessionWaitsFor("Lock", store);

        store.evict("SYSB");
        dismissal.join();
        thaw.complete(null);

        assertThatThrownBy(frozen::join).hasCauseInstanceOf(StoreException.class);
        assertThat(counter(store)).isZero();
    }

    @Test
    void deadlockedWritesBothTakeEffectOnce() {
        AtomicInteger runs = new AtomicInteger();
        List<CompletableFuture<Void>> writes = List.of("AB", "BA").stream()
                .map(order -> inBackground(() -> store.execute(sql -> {
                    sql.lock(order.substring(0, 1));
                    runs.incrementAndGet();
                    until(() -> runs.get() >= 2);
                    sql.lock(order.substring(1));
                    addOne(sql);
                })))
                .toList();
        writes.forEach(CompletableFuture::join);

        assertThat(runs).hasValue(3);
        assertThat(counter(store)).isEqualTo(2);
    }

    @Test
    void failoverToASynchronousStandbyLosesNoAcknowledgedWrite() throws IOException {
        server.stop();
        PrivatePostgres primary = copyOfServer("primary");
        PrivatePostgres standby = copyOfServer("standby");
        primary.start("127.0.0.1", 0, with(Map.of("synchronous_standby_names", "*", "synchronous_commit", "off")));
        PostgresAccess first = primary.access(TIMEOUT);
        Store member = other(first);
        CompletableFuture<Void> unreplicated = inBackground(() -> member.execute(Database::addOne));
        untilASessionWaitsFor("SyncRep", member);
        member.evict("SYSB");
        assertThat(counter(member)).isZero();

        Files.createFile(folder.resolve("standby/data/standby.signal"));
        String source = "host=127.0.0.1 user=jobplex port=" + primary.port() + " password=" + first.password();
        standby.start("127.0.0.1", 0, with(Map.of("primary_conninfo", source)));
        unreplicated.join();
        assertThatThrownBy(() -> other(standby.access(TIMEOUT))).hasMessageContaining("no server there is a primary");
        String url = first.url().replace("//", "//127.0.0.1:" + standby.port() + ",");
        Store both = other(new PostgresAccess(url, first.user(), first.password(), TIMEOUT));
        for (int i = 0; i < 50; i++) {
            both.execute(Database::addOne);
        }

        primary.crash();
        CompletableFuture<Void> meanwhile = inBackground(() -> both.execute(Database::addOne));
        Files.createFile(folder.resolve("standby/data/promote"));
        Command.run(List.of("/bin/sh", "-c", "kill -USR1 " + standby.pid().orElseThrow()), "")
                .require("the standby was not promoted");
        meanwhile.join();
        assertThat(counter(both)).isEqualTo(52);
    }

    private PrivatePostgres copyOfServer(String name) throws IOException {
        Path copy = folder.resolve(name);
        Command.run(List.of("cp", "-a", server.log().getParent().toString(), copy.toString()), "")
                .require("the server was not copied");
        Files.delete(copy.resolve("port"));
        PrivatePostgres copied = new PrivatePostgres(copy);
        own(copied::crash);
        return copied;
    }

    private static Map<String, String> with(Map<String, String> settings) {
        Map<String, String> all = new HashMap<>(Database.QUICK);
        all.putAll(settings);
        return all;
    }
}
