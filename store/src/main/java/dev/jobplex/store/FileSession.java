package dev.jobplex.store;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The files of one step, import or download. What it has looked up stays readable until it closes; what it has created
 * and no commit has kept is deleted then.
 */
public final class FileSession implements AutoCloseable {
    private final DataFolder folder;
    private final String commitLock;
    private final Set<String> pinned = ConcurrentHashMap.newKeySet();
    private final Set<String> created = ConcurrentHashMap.newKeySet();
    private final Set<String> synced = ConcurrentHashMap.newKeySet();
    private final Set<String> offered = ConcurrentHashMap.newKeySet();
    private @Nullable Path workFolder;

    FileSession(DataFolder folder, String commitLock) {
        this.folder = folder;
        this.commitLock = commitLock;
    }

    /** Runs a database lookup and keeps the files that it names from being collected. */
    public <T> T pin(Supplier<T> lookup, Function<T, Collection<StoredFile>> files) {
        Lock lock = folder.lookupLock();
        lock.lock();
        try {
            T found = lookup.get();
            files.apply(found).forEach(file -> pinned.add(file.id()));
            return found;
        } finally {
            lock.unlock();
        }
    }

    /** Reads the files as one stream. */
    public InputStream open(List<StoredFile> files) {
        return new JoinedInput(files.stream()
                .map(file -> (JoinedInput.Source) () -> open(file))
                .toList());
    }

    public InputStream open(StoredFile file) throws IOException {
        return new FileInputStream(intact(file).toFile());
    }

    /** Where a file is, for a reader that will not change it. */
    public Path intact(StoredFile file) throws IOException {
        Path path = folder.path(file.id());
        boolean seemsWhole = file.bytes() > 0 && path.toFile().length() == file.bytes();
        if (!seemsWhole && Shelves.freshSize(path).orElse(-1) != file.bytes()) {
            throw new IOException(path + " is missing or no longer the " + file.bytes() + " bytes that were stored");
        }
        return path;
    }

    public NewFile create() throws IOException {
        folder.requireSpace();
        String id = folder.newId();
        created.add(id);
        return new NewFile(id, folder);
    }

    /** Takes over a file that a process has written in the work folder. */
    public StoredFile adopt(Path file) throws IOException {
        Map<String, Object> status = Files.readAttributes(file, "unix:isRegularFile,nlink", LinkOption.NOFOLLOW_LINKS);
        if (!Boolean.TRUE.equals(status.get("isRegularFile"))
                || !Integer.valueOf(1).equals(status.get("nlink"))) {
            // Its other name could change it later.
            NewFile copy = create();
            try (OutputStream out = copy) {
                Files.copy(file, out);
            }
            return copy.stored();
        }
        String id = folder.newId();
        created.add(id);
        return new StoredFile(id, Files.size(Files.move(file, folder.path(id))));
    }

    /** A private folder on the same disk as the data, removed on close. */
    public synchronized Path workFolder() throws IOException {
        if (workFolder == null) {
            workFolder = folder.leftovers().spares().take(folder::newWorkFolder);
        }
        return workFolder;
    }

    /** Puts new files on disk. A commit may keep only files that have been through here. */
    public void sync(Collection<StoredFile> files) throws IOException {
        Set<Path> shelves = new HashSet<>();
        for (StoredFile file : files) {
            Path path = intact(file);
            Durable.sync(path);
            shelves.add(path.getParent());
            synced.add(file.id());
        }
        for (Path shelf : shelves) {
            Durable.sync(shelf);
        }
    }

    /** Records, in the caller's transaction, that it refers to these new files. */
    public void keep(Sql sql, Collection<StoredFile> files) {
        for (StoredFile file : files) {
            if (!synced.contains(file.id())) {
                throw new IllegalStateException("committing a file that was not synced: " + file.id());
            }
        }
        if (!files.isEmpty()) {
            List<String> ids = files.stream().map(StoredFile::id).toList();
            offered.addAll(ids);
            sql.lock(commitLock);
            FileRows.keep(sql, ids);
        }
    }

    Set<String> pinned() {
        return pinned;
    }

    @Override
    public void close() {
        folder.ended(this);
        discardNew();
    }

    /** Frees the space of what was not adopted from the work folder. */
    public synchronized void dropWorkFolder() {
        if (workFolder != null) {
            folder.leftovers().delete(workFolder);
            workFolder = null;
        }
    }

    /** As {@link #dropWorkFolder}, but cheaper, for a caller who knows that nothing works in the folder any more. */
    public synchronized void passOnWorkFolder() {
        if (workFolder != null) {
            workFolder = folder.leftovers().spares().offer(workFolder);
            dropWorkFolder();
        }
    }

    /** Deletes one file or folder inside the work folder. */
    public void dropWork(Path part) {
        folder.leftovers().delete(part);
    }

    /** Fails if work was done in the work folder and the disk is full now, since a process may have missed that. */
    public synchronized void requireWorkFitted() throws IOException {
        if (workFolder != null) {
            folder.requireSpace();
        }
    }

    /** Deletes the work folder, and every file that this session has created and no commit has kept. */
    public synchronized void discardNew() {
        dropWorkFolder();
        created.stream()
                .filter(id -> !offered.contains(id))
                .forEach(id -> folder.leftovers().delete(folder.path(id)));
        created.retainAll(offered);
        folder.leftovers().deleteUnlessKept(commitLock, created);
        created.clear();
    }
}
