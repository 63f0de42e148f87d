package dev.jobplex.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Backup, restore and migration between real databases. */
class TableCopyTest {
    @TempDir
    static Path shared;

    private static CopiedSite original;
    private static Path backup;
    private static int sites;

    @TempDir
    Path folder;

    @BeforeAll
    static void backUp() throws IOException {
        original = CopiedSite.in(shared.resolve("original"), null).filled();
        backup = shared.resolve("backup");
        original.backUpTo(backup);
    }

    private CopiedSite empty(Database database) throws IOException {
        String name = "copy" + sites++;
        return CopiedSite.in(
                folder.resolve(name),
                database == Database.H2 ? null : Database.server().createDatabase(name, Database.TIMEOUT));
    }

    private CopiedSite single() {
        CopiedSite.freeze(shared.resolve("original"), folder.resolve("single"));
        return CopiedSite.in(folder.resolve("single"), null);
    }

    private static LoadTarget target(CopiedSite site) throws IOException {
        Storage storage = site.storage();
        return storage.postgres() == null ? new H2Target(storage.spool()) : new PostgresTarget(storage.postgres());
    }

    private static CompletableFuture<Void> repeat(AtomicBoolean wanted, Runnable action) {
        return CompletableFuture.runAsync(
                () -> {
                    while (wanted.get()) {
                        action.run();
                    }
                },
                task -> new Thread(task).start());
    }

    @ParameterizedTest
    @EnumSource
    void everyTableOfEverySchemaIsCopiedOrLeftOutOnPurpose(Database database) throws Exception {
        try (LoadTarget target = target(empty(database))) {
            target.claim();
            for (int schema = 1; schema <= H2Schema.VERSION; schema++) {
                var tables = new SiteTables(target.migrateTo(schema));
                assertThat(tables.schema()).isEqualTo(schema);
                assertThat(tables.present()).contains("job");
                assertThat(tables.unknown()).as("tables to add to SiteTables").isEmpty();
            }
        }
    }

    @Test
    void siteGoesFromH2ToPostgresAndBackUnchangedButForItsIdentity() throws Exception {
        CopiedSite cluster = empty(Database.POSTGRES);
        CopiedSite single = empty(Database.H2);

        cluster.restore(backup);
        cluster.backUpTo(folder.resolve("second"));
        single.restore(folder.resolve("second"));

        for (CopiedSite copy : List.of(cluster, single)) {
            copy.open().close();
            assertThat(copy.contents()).isEqualTo(original.contents());
            assertThat(copy.rows("SELECT * FROM plex")).isEmpty();
            assertThat(CopiedSite.files(copy.storage().data())).hasSize(3);
        }
    }

    @ParameterizedTest
    @EnumSource
    void olderSchemaIsLoadedAsItWasAndThenUpgraded(Database database) throws Exception {
        CopiedSite old = empty(Database.H2);
        try (LoadTarget target = target(old)) {
            target.claim();
            new Sql(target.migrateTo(1)).update("INSERT INTO catalog_entry VALUES ('OLD', 4, X'01')");
            target.commit();
        }
        assertThat(old.backUpTo(folder.resolve("old")).schema()).isEqualTo(1);

        CopiedSite restored = empty(database);
        restored.restore(folder.resolve("old"));

        assertThat(restored.rows("SELECT name, version, base_cluster FROM catalog_entry"))
                .containsExactly("OLD|4|null");
        assertThat(restored.rows("SELECT name FROM counter")).contains("release");
    }

    @ParameterizedTest
    @EnumSource
    void snapshotShowsAllOfATransactionOrNone(Database database) throws Exception {
        CopiedSite site = empty(database);
        var wanted = new AtomicBoolean(true);
        List<byte[]> streams = new ArrayList<>();
        try (Store store = site.open()) {
            CompletableFuture<Void> writing = repeat(wanted, () -> store.execute(TableCopyTest::addToThreeTables));
            for (int i = 0; i < 20; i++) {
                store.execute(TableCopyTest::addToThreeTables);
                var sent = new ByteArrayOutputStream();
                new BackupSource(site.storage(), store).send(Set.of(), sent);
                streams.add(sent.toByteArray());
            }
            wanted.set(false);
            writing.join();
        }
        try (BackupWriter writer = BackupWriter.open(folder.resolve("busy"), bytes -> {})) {
            for (byte[] stream : streams) {
                long entries = writer.receive(new ByteArrayInputStream(stream)).entries();
                Map<String, Tally> tables =
                        Manifest.read(folder.resolve("busy")).tables();
                assertThat(entries)
                        .isPositive()
                        .isEqualTo(tables.get("submission").rows())
                        .isEqualTo(tables.get("spool_part").rows());
            }
        }
    }

    private static void addToThreeTables(Sql sql) {
        String key = Fence.newId();
        sql.update("INSERT INTO catalog_entry (name, version, entry) VALUES (?, 1, ?)", key, new byte[100]);
        sql.update("INSERT INTO submission VALUES (?, 1, 1, 1)", key);
        sql.update(
                "INSERT INTO spool_part VALUES (?, 0, 0, ?, 0, 0, NULL, NULL)", Checksums.number(key), new byte[100]);
    }

    @ParameterizedTest
    @EnumSource
    void siteThatLacksAFileGetsNoBackupButLearnsWhatNeedsIt(Database database) throws Exception {
        CopiedSite site = empty(database);
        Path lost;
        try (Store store = site.open()) {
            site.add(store, "SOUND", "here");
            lost = site.storage().data().resolve(site.add(store, "LOST", "gone"));
        }
        Files.delete(lost);

        assertThatThrownBy(() -> site.backUpTo(folder.resolve("none")))
                .hasMessage(lost + " is missing or unreadable; put it back, or delete LOST");

        assertThat(CopiedSite.files(folder.resolve("none"))).containsOnlyKeys(BackupLock.NAME);
    }

    @Test
    void membersKeepTheFilesOfAnOutsidersSnapshot() throws Exception {
        CopiedSite cluster = empty(Database.POSTGRES);
        try (Store store = cluster.open()) {
            var data = new DataFolder(cluster.storage().data(), store);
            String id = cluster.add(store, "GOING", "soon");
            Snapshot snapshot = Snapshot.ofPostgres(cluster.storage().postgres());
            try (snapshot) {
                store.execute(sql -> DataFolder.release(sql, List.of(new StoredFile(id, 4))));
                data.collect();
                assertThat(data.root().resolve(id)).exists();
            }
            await().untilAsserted(() -> {
                data.collect();
                assertThat(data.root().resolve(id)).doesNotExist();
            });
        }
    }

    @ParameterizedTest
    @EnumSource
    void restoreTakesAnUnusedSpoolButNoneThatHoldsAnything(Database database) throws Exception {
        CopiedSite site = empty(database);
        site.open().close();
        Files.createDirectories(site.storage().data().resolve("plex"));

        site.restore(backup);

        assertThat(site.storage().data().resolve("plex")).doesNotExist();
        assertThatThrownBy(() -> site.restore(backup)).hasMessageEndingWith("it holds jobs or data sets");
        var onSameFolder =
                new Storage(folder.resolve("spool"), null, site.storage().data());
        assertThatThrownBy(() -> new CopiedSite(onSameFolder).restore(backup))
                .hasMessageStartingWith("the data folder " + site.storage().data() + " is not empty");
        assertThat(site.contents()).isEqualTo(original.contents());
    }

    @ParameterizedTest
    @EnumSource
    void damagedFileLeavesTheTargetWithNothing(Database database) throws Exception {
        Path damaged = folder.resolve("damaged");
        CopiedSite.freeze(backup, damaged);
        Files.writeString(Folders.children(damaged.resolve("data/ab")).get(1), "rot");
        CopiedSite site = empty(database);
        Path identity = Files.createDirectories(site.storage().data().resolve("plex"));

        assertThatThrownBy(() -> site.restore(damaged)).hasMessageEndingWith("does not match its checksum");

        assertThat(CopiedSite.files(site.storage().data().getParent())).isEmpty();
        assertThat(identity).exists();
        try (Connection connection = site.connect()) {
            assertThat(new SiteTables(connection).present()).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource
    void restoreThatWasKilledBeforeOrAfterItsCommitIsRepeated(Database database) throws Exception {
        Path home = folder.resolve("first");
        Path killed = folder.resolve("killed");
        try (Backup opened = Backup.open(backup)) {
            opened.restore(CopiedSite.in(home, null).storage(), bytes -> CopiedSite.freeze(home, killed));
        }
        CopiedSite site = CopiedSite.in(killed, empty(database).storage().postgres());
        assertThat(Store.existsIn(site.storage().spool())).isFalse();

        assertThat(site.restore(backup).copied()).isEqualTo(3);
        Files.createDirectory(site.storage().data().resolve("unfinished-copy"));
        assertThat(site.restore(backup).copied()).isZero();

        assertThat(site.contents()).isEqualTo(original.contents());
        assertThat(CopiedSite.files(site.storage().data())).hasSize(3);
    }

    @Test
    void folderThatAMemberHasUsedSinceAKilledRestoreIsNoLongerTheRestoresToEmpty() throws Exception {
        CopiedSite used = single();
        Files.createDirectory(used.storage().data().resolve("unfinished-copy"));
        try (Store store = used.open()) {
            new DataFolder(used.storage().data(), store).sweep();
        }
        Folders.deleteTree(used.storage().spool());

        assertThatThrownBy(() -> used.restore(backup)).hasMessageEndingWith("is not empty: it holds data sets");
    }

    @Test
    void liveMemberStopsARestoreAndADeadOneDoesNot() throws Exception {
        CopiedSite cluster = empty(Database.POSTGRES);
        var alive = new AtomicBoolean(true);
        try (Store store = cluster.open()) {
            store.execute(sql -> Fence.admit(sql, Fence.newId(), "SYSB"));
            CompletableFuture<Void> beating =
                    repeat(alive, () -> store.execute(sql -> sql.update("UPDATE incarnation SET beat = beat + 1")));
            assertThatThrownBy(() -> cluster.restore(backup)).hasMessageEndingWith("live members; stop SYSB first");
            alive.set(false);
            beating.join();
        }

        cluster.restore(backup);

        assertThat(cluster.rows("SELECT * FROM incarnation")).isEmpty();
    }

    @Test
    void migrationInPlaceLeavesAFolderToJoinAndNoDatabaseToOpen() throws Exception {
        Storage from = single().storage();
        CopiedSite cluster = CopiedSite.in(
                folder.resolve("single"), empty(Database.POSTGRES).storage().postgres());

        Migration.Done done = Migration.run(from, cluster.storage(), bytes -> {});

        assertThat(cluster.contents()).isEqualTo(original.contents());
        assertThat(from.data().resolve("plex")).doesNotExist();
        assertThat(Store.existsIn(from.spool())).isFalse();
        assertThat(done.kept()).isNotEmptyFile();
        assertThat(done.moved().copied()).isZero();
    }

    @Test
    void refusedMigrationLeavesTheSingleMachineAsItWas() throws Exception {
        CopiedSite single = single();
        CopiedSite cluster = empty(Database.POSTGRES).filled();

        assertThatThrownBy(() -> Migration.run(single.storage(), cluster.storage(), bytes -> {}))
                .hasMessageContaining("is not empty");

        single.open().close();
        assertThat(single.contents()).isEqualTo(original.contents());
        assertThat(single.storage().data().resolve("plex")).exists();
    }

    @Test
    void migrationThatWasKilledAtItsCommitKeepsMembersOffUntilItIsRepeated() throws Exception {
        CopiedSite single = single();
        Path spool = single.storage().spool();
        CopiedSite cluster = empty(Database.POSTGRES);
        Path file = spool.resolve("jobplex.mv.db");

        for (int copied : List.of(3, 0)) {
            Files.move(file, spool.resolve("moving.mv.db"));
            assertThat(Store.existsIn(spool)).isTrue();
            assertThatThrownBy(single::open).hasMessageEndingWith("finish that with 'jobplex migrate'");

            Migration.Done done = Migration.run(single.storage(), cluster.storage(), bytes -> {});

            assertThat(done.moved().copied()).isEqualTo(copied);
            assertThat(cluster.contents()).isEqualTo(original.contents());
            file = done.kept();
        }
    }
}
