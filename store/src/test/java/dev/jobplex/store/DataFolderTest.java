package dev.jobplex.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Database.class)
class DataFolderTest {
    @Parameter
    Database database;

    @TempDir
    Path home;

    private Store store;
    private DataFolder data;

    @BeforeEach
    void open() throws IOException {
        store = database.open(home.resolve("spool"));
        data = join("SYSA");
    }

    private DataFolder join(String member) throws IOException {
        Fence fence = new Fence(store, Fence.newId(), Optional::empty);
        store.execute(sql -> Fence.admit(sql, fence.incarnation(), member));
        return new DataFolder(home.resolve("data"), fence);
    }

    private void dismiss(DataFolder member) {
        store.execute(sql -> Fence.dismiss(sql, member.incarnation()));
    }

    private void release(StoredFile... files) {
        store.execute(sql -> DataFolder.release(sql, List.of(files)));
    }

    private static void collect(DataFolder... members) throws IOException {
        for (DataFolder member : members) {
            member.collect();
        }
    }

    private Path path(StoredFile file) {
        return data.path(file.id());
    }

    @AfterEach
    void close() {
        store.close();
    }

    static StoredFile write(FileSession session) throws IOException {
        try (NewFile file = session.create()) {
            file.write(new byte[] {1, 2, 3});
            return file.stored();
        }
    }

    private StoredFile committed() throws IOException {
        try (FileSession session = data.session()) {
            List<StoredFile> files = List.of(write(session));
            session.sync(files);
            store.execute(sql -> session.keep(sql, files));
            return files.get(0);
        }
    }

    @Test
    void onlyCommittedFilesOutliveTheirSession() throws IOException {
        StoredFile kept = committed();
        StoredFile synced;
        StoredFile unsynced;
        try (FileSession session = data.session()) {
            synced = write(session);
            unsynced = write(session);
            session.sync(List.of(synced));
        }
        assertThat(data.path(kept.id())).exists();
        assertThat(data.path(synced.id())).doesNotExist();
        assertThat(data.path(unsynced.id())).doesNotExist();
    }

    @Test
    void releasedFileStaysWhileASessionMayReadIt() throws IOException {
        StoredFile file = committed();
        try (FileSession reader = data.session()) {
            reader.pin(() -> file, List::of);
            store.execute(sql -> DataFolder.release(sql, List.of(file)));
            data.collect();
            assertThat(reader.open(List.of(file, file))).hasBinaryContent(new byte[] {1, 2, 3, 1, 2, 3});
        }
        data.collect();
        assertThat(data.path(file.id())).doesNotExist();
    }

    @Test
    void fileThatAnotherMemberReadsStaysAndHoldsUpNoOther() throws IOException {
        DataFolder other = join("SYSB");
        StoredFile read = committed();
        StoredFile unread = committed();
        try (FileSession reader = other.session()) {
            reader.pin(() -> read, List::of);
            release(read, unread);
            collect(data);
            assertThat(path(unread)).as("before the other member has looked").exists();

            collect(other, data);
            assertThat(path(read)).exists();
            assertThat(path(unread)).doesNotExist();
        }
        collect(other);
        assertThat(path(read)).doesNotExist();
        assertThat(store.<Boolean>read(FileRows::anyReleased)).isFalse();
    }

    @Test
    void endedIncarnationPinsNothing() throws IOException {
        DataFolder other = join("SYSB");
        StoredFile file = committed();
        other.session().pin(() -> file, List::of);
        release(file);
        collect(other, data);
        dismiss(other);
        collect(data);
        assertThat(path(file)).doesNotExist();
    }

    @Test
    void memberWithNothingNewToSayWritesNothing() throws IOException {
        Fence fence = new Fence(store, Fence.newId(), Optional::empty);
        store.execute(sql -> Fence.admit(sql, fence.incarnation(), "SYSB"));
        DataFolder idle = new DataFolder(home.resolve("data"), fence);
        StoredFile file = committed();
        idle.session().pin(() -> file, List::of);
        release(file);
        collect(idle, data);

        fence.end("any write would fail");
        collect(idle);
        idle.sweep();
        assertThat(path(file)).exists();
    }

    @Test
    void holdOnOneMemberStopsCollectionOnAll() throws IOException {
        DataFolder other = join("SYSB");
        StoredFile file = committed();
        try (DataFolder.Hold hold = other.holdCollection()) {
            release(file);
            collect(data, other, data);
            assertThat(path(file)).exists();
        }
        collect(other);
        assertThat(path(file)).doesNotExist();
    }

    @Test
    void readersOnAllMembersFindTheirFileWhileAllCollectAndSweep() throws Exception {
        List<DataFolder> members = List.of(data, join("SYSB"), join("SYSC"));
        committed();
        ExecutorService threads = Executors.newCachedThreadPool();
        Future<Object> writer = threads.submit(() -> {
            for (int i = 0; i < 100; i++) {
                StoredFile before = current();
                committed();
                release(before);
            }
            return null;
        });
        List<Callable<Object>> work = new ArrayList<>();
        for (DataFolder member : members) {
            work.add(() -> {
                while (!writer.isDone()) {
                    try (FileSession reader = member.session()) {
                        StoredFile file = reader.pin(this::current, List::of);
                        collect(members.toArray(DataFolder[]::new));
                        member.sweep();
                        assertThat(reader.open(file)).hasBinaryContent(new byte[] {1, 2, 3});
                    }
                }
                return writer.get();
            });
        }
        for (Future<Object> reader : threads.invokeAll(work)) {
            reader.get();
        }
        threads.shutdown();
        collect(members.toArray(DataFolder[]::new));
        assertThat(DataFolder.fileIds(data.root())).containsExactly(current().id());
    }

    private StoredFile current() {
        return new StoredFile(store.read(sql -> FileRows.sample(sql, 1)).get(0), 3);
    }

    @Test
    void sweepRemovesOnlyWhatEndedIncarnationsNeverCommitted() throws IOException {
        StoredFile kept = committed();
        FileSession abandoned = data.session();
        StoredFile orphan = write(abandoned);
        Path work = abandoned.workFolder();
        Path openOverNfs = Files.createFile(path(orphan).resolveSibling(".nfs000000000001"));
        Path shared = Files.createDirectory(data.root().resolve("plex"));
        FileSession running = join("SYSB").session();
        StoredFile inProgress = write(running);
        Path workInProgress = running.workFolder();
        dismiss(data);

        join("SYSA").sweep();

        assertThat(List.of(path(kept), path(inProgress), workInProgress, openOverNfs, shared))
                .allMatch(Files::exists);
        assertThat(List.of(path(orphan), work)).noneMatch(Files::exists);
    }

    private StoredFile offeredAndRolledBack(FileSession session) throws IOException {
        List<StoredFile> files = List.of(write(session));
        session.sync(files);
        assertThatThrownBy(() -> store.execute(sql -> {
                    session.keep(sql, files);
                    throw new IllegalStateException("no");
                }))
                .hasMessage("no");
        return files.get(0);
    }

    @Test
    void endedIncarnationLeavesFilesOfAFailedCommitToTheSweep() throws IOException {
        FileSession early = data.session();
        FileSession late = data.session();
        StoredFile decided = offeredAndRolledBack(early);
        StoredFile left = offeredAndRolledBack(late);
        early.close();
        dismiss(data);
        late.close();
        assertThat(path(decided)).doesNotExist();
        assertThat(path(left)).exists();

        join("SYSA").sweep();
        assertThat(path(left)).doesNotExist();
    }

    @Test
    void fileThatCouldNotBeAskedAboutGoesAtTheNextCollection() throws IOException {
        AtomicReference<String> outage = new AtomicReference<>("away");
        Fence fence = new Fence(store, Fence.newId(), () -> Optional.ofNullable(outage.get()));
        store.execute(sql -> Fence.admit(sql, fence.incarnation(), "SYSB"));
        DataFolder member = new DataFolder(home.resolve("data"), fence);
        FileSession session = member.session();
        StoredFile file = offeredAndRolledBack(session);
        session.close();
        assertThat(path(file)).exists();

        outage.set(null);
        collect(member);
        assertThat(path(file)).doesNotExist();
    }

    @Test
    void folderFitsOnlyTheDatabaseThatKeepsItsFiles() throws IOException {
        Path empty = home.resolve("empty");
        assertThat(DataFolder.fits(store, empty)).isTrue();
        write(data.session());
        assertThat(DataFolder.fits(store, data.root())).isFalse();

        Files.delete(path(committed()));
        committed();
        committed();
        assertThat(DataFolder.fits(store, data.root())).isTrue();
        assertThat(DataFolder.fits(store, empty)).isFalse();
    }

    @Test
    void adoptedLinkIsCopiedSoItsTargetCannotChangeIt() throws IOException {
        Path outside = Files.writeString(home.resolve("outside"), "before");
        try (FileSession session = data.session()) {
            StoredFile soft =
                    session.adopt(Files.createSymbolicLink(session.workFolder().resolve("A"), outside));
            StoredFile hard =
                    session.adopt(Files.createLink(session.workFolder().resolve("B"), outside));
            Files.writeString(outside, "after!");
            assertThat(session.open(List.of(soft, hard))).hasContent("beforebefore");
        }
        assertThat(outside).hasContent("after!");
    }

    @Test
    void workFolderThatIsPassedOnIsEmptyAndOutOfReachOfItsOldName() throws IOException {
        FileSession first = data.session();
        Path used = first.workFolder();
        Files.createFile(Files.createDirectory(used.resolve("work")).resolve("left"));
        first.passOnWorkFolder();
        List<Path> waiting = Folders.children(data.root().resolve("work"));

        Path next = data.session().workFolder();

        assertThat(waiting).containsExactly(next);
        assertThat(next).isEmptyDirectory();
        assertThat(used).doesNotExist();
        dismiss(data);
        join("SYSA").sweep();
        assertThat(next).doesNotExist();
    }

    @Test
    void workFolderThatWasChangedOrReplacedIsNotPassedOn() throws IOException {
        Path outside =
                Files.createFile(Files.createDirectory(home.resolve("outside")).resolve("file"));
        FileSession session = data.session();
        Files.setAttribute(session.workFolder(), "unix:mode", 0500);
        session.passOnWorkFolder();
        Files.delete(session.workFolder());
        Files.createSymbolicLink(session.workFolder(), outside.getParent());
        session.passOnWorkFolder();

        assertThat(data.root().resolve("work")).isEmptyDirectory();
        assertThat(outside).exists();
    }

    @Test
    void truncatedFileIsReportedNotRead() throws IOException {
        StoredFile file = committed();
        Files.write(data.path(file.id()), new byte[] {1});
        try (FileSession session = data.session()) {
            assertThatThrownBy(() -> session.open(file)).hasMessageContaining("no longer the 3 bytes");
        }
    }
}
