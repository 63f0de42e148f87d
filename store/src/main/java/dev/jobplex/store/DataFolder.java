package dev.jobplex.store;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The files behind data sets and large output.
 *
 * <ul>
 *   <li>A file is written once, under a name made here, and counts only when a commit keeps it.
 *   <li>A file that a commit has released is deleted, but never while a {@link FileSession} may read it.
 * </ul>
 */
public final class DataFolder {
    /** Our own writers stop this far short of a full disk, so that the spool can still record why. */
    private static final long RESERVE_BYTES = 16L << 20;

    private static final Pattern FILE_ID = Pattern.compile("[0-9a-f]{2}/[0-9a-f]{16}-[0-9a-f]+");
    private static final int COLLECTED_AT_ONCE = 1000;

    private final Path root;
    private final Path work;
    private final Store store;
    private final String incarnation =
            HexFormat.of().toHexDigits(UUID.randomUUID().getLeastSignificantBits());
    private final AtomicLong names = new AtomicLong();
    private final Set<FileSession> sessions = ConcurrentHashMap.newKeySet();
    private final ReadWriteLock collecting = new ReentrantReadWriteLock();

    public DataFolder(Path root, Store store) throws IOException {
        this.root = root.toAbsolutePath();
        this.work = this.root.resolve("work");
        this.store = store;
        Durable.createDirectories(work);
    }

    /** Whether the folder holds files, which would all count as orphans beside a new, empty database. */
    public static boolean holdsFiles(Path root) throws IOException {
        return !fileIds(root).isEmpty();
    }

    /** Reads names alone, so that a file deleted meanwhile does no harm. */
    private static List<String> fileIds(Path root) throws IOException {
        List<String> ids = new ArrayList<>();
        try (DirectoryStream<Path> shelves = Files.newDirectoryStream(root, "[0-9a-f][0-9a-f]")) {
            for (Path shelf : shelves) {
                try (Stream<Path> files = Files.list(shelf)) {
                    files.map(file -> root.relativize(file).toString())
                            .filter(FILE_ID.asMatchPredicate())
                            .forEach(ids::add);
                }
            }
        }
        return ids;
    }

    public Path root() {
        return root;
    }

    public FileSession session() {
        FileSession session = new FileSession(this);
        sessions.add(session);
        return session;
    }

    /** Also false if the disk cannot be asked. */
    public boolean hasSpace() {
        return work.toFile().getUsableSpace() >= RESERVE_BYTES;
    }

    public void requireSpace() throws DiskFullException {
        if (!hasSpace()) {
            throw new DiskFullException(root);
        }
    }

    /** Records, in the caller's transaction, that it no longer refers to these files. */
    public static void release(Sql sql, Collection<StoredFile> files) {
        files.forEach(file -> sql.update("UPDATE stored_file SET released = TRUE WHERE id = ?", file.id()));
    }

    /** Deletes the released files that nobody may still read. */
    public void collect() throws IOException {
        List<String> unread;
        do {
            int pinnedCount = pinned().size();
            List<String> released = store.read(sql -> sql.list(
                    "SELECT id FROM stored_file WHERE released = TRUE LIMIT ?",
                    row -> row.getString(1),
                    COLLECTED_AT_ONCE + pinnedCount));
            // A lookup that starts from now on cannot find these files, and earlier ones have pinned theirs.
            Set<String> pinned = pinned();
            List<String> gone =
                    released.stream().filter(id -> !pinned.contains(id)).toList();
            for (String id : gone) {
                Files.deleteIfExists(path(id));
            }
            if (!gone.isEmpty()) {
                store.execute(sql -> gone.forEach(id -> sql.update("DELETE FROM stored_file WHERE id = ?", id)));
            }
            unread = gone;
        } while (unread.size() >= COLLECTED_AT_ONCE);
    }

    private Set<String> pinned() {
        collecting.writeLock().lock();
        try {
            Set<String> pinned = new HashSet<>();
            sessions.forEach(session -> pinned.addAll(session.pinned()));
            return pinned;
        } finally {
            collecting.writeLock().unlock();
        }
    }

    /** Deletes what earlier members wrote and never committed. */
    public void sweep() throws IOException {
        for (String id : fileIds(root)) {
            if (isFromEarlierMember(path(id)) && !isKept(id)) {
                Files.deleteIfExists(path(id));
            }
        }
        try (DirectoryStream<Path> leftovers = Files.newDirectoryStream(work, this::isFromEarlierMember)) {
            for (Path leftover : leftovers) {
                Folders.deleteTree(leftover);
            }
        }
    }

    private boolean isFromEarlierMember(Path path) {
        return !path.getFileName().toString().startsWith(incarnation);
    }

    boolean isKept(String id) {
        return store.read(sql -> sql.one("SELECT 1 FROM stored_file WHERE id = ?", row -> true, id))
                .isPresent();
    }

    String newId() throws IOException {
        long number = names.incrementAndGet();
        String shelf = HexFormat.of().toHexDigits((byte) ((number >> 8) + incarnation.hashCode()));
        Durable.createDirectories(root.resolve(shelf));
        return shelf + "/" + incarnation + "-" + Long.toHexString(number);
    }

    Path newWorkFolder() throws IOException {
        return Files.createDirectory(work.resolve(incarnation + "-" + Long.toHexString(names.incrementAndGet())));
    }

    Path path(String id) {
        return root.resolve(id);
    }

    Lock lookupLock() {
        return collecting.readLock();
    }

    void ended(FileSession session) {
        sessions.remove(session);
    }
}
