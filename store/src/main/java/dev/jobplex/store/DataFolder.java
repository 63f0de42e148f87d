package dev.jobplex.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * The files behind data sets and large output, as one incarnation uses them. All members share the folder.
 *
 * <ul>
 *   <li>A file is written once, under a name made here, and counts only when a commit keeps it.
 *   <li>A file that a commit has released is deleted, but never while a {@link FileSession} of any live incarnation may
 *       read it.
 * </ul>
 */
public final class DataFolder {
    /** Stops the collection of files until it is closed. */
    public interface Hold extends AutoCloseable {
        @Override
        void close();
    }

    /** Our own writers stop this far short of a full disk, so that the spool can still record why. */
    public static final long RESERVE_BYTES = 16L << 20;

    private static final int SAMPLE = 25;

    private final Path root;
    private final Path work;
    private final String incarnation;
    private final FileCollector collector;
    private final Leftovers leftovers;
    private final AtomicLong names = new AtomicLong();
    private final AtomicLong sessionNumbers = new AtomicLong();
    private final Set<FileSession> sessions = ConcurrentHashMap.newKeySet();
    private final ReadWriteLock collecting = new ReentrantReadWriteLock();

    /** @param store a {@link Fence}, unless nobody else uses the database */
    public DataFolder(Path root, Store store) throws IOException {
        this.root = root.toAbsolutePath();
        this.work = this.root.resolve("work");
        this.incarnation = store instanceof Fence fence ? fence.incarnation() : Fence.newId();
        this.collector = new FileCollector(this.root, store, incarnation, this::pinned);
        this.leftovers = new Leftovers(this.root, work, store, incarnation);
        Durable.createDirectories(work);
        DataTarget.unmark(this.root);
    }

    public Path root() {
        return root;
    }

    /** What the names of this incarnation's files begin with. */
    public String incarnation() {
        return incarnation;
    }

    /** Whether the folder holds files, which would all count as orphans beside a new, empty database. */
    public static boolean holdsFiles(Path root) throws IOException {
        return !fileIds(root).isEmpty();
    }

    static List<String> fileIds(Path root) throws IOException {
        List<String> ids = new ArrayList<>();
        for (Path shelf : Shelves.in(root)) {
            ids.addAll(Shelves.fileIds(shelf));
        }
        return ids;
    }

    /**
     * Whether folder and database can belong together: most of a sample of the kept files are there, or neither has any
     * file. One lost file does not count against them.
     */
    public static boolean fits(Store store, Path root) throws IOException {
        List<String> sample = store.read(sql -> FileRows.sample(sql, SAMPLE));
        if (sample.isEmpty()) {
            return store.read(FileRows::anyReleased) || !holdsFiles(root);
        }
        long present = sample.stream()
                .filter(id -> Shelves.freshSize(root.resolve(id)).isPresent())
                .count();
        return present * 2 >= sample.size();
    }

    public FileSession session() {
        FileSession session = new FileSession(this, "files " + incarnation + "-" + sessionNumbers.incrementAndGet());
        sessions.add(session);
        return session;
    }

    /** Also false if the disk cannot be asked. */
    public boolean hasSpace() {
        return hasSpaceFor(0);
    }

    public boolean hasSpaceFor(long bytes) {
        return work.toFile().getUsableSpace() - RESERVE_BYTES >= bytes;
    }

    public void requireSpace() throws DiskFullException {
        if (!hasSpace()) {
            throw new DiskFullException(root);
        }
    }

    /** Records, in the caller's transaction, that it no longer refers to these files. */
    public static void release(Sql sql, Collection<StoredFile> files) {
        FileRows.release(sql, files.stream().map(StoredFile::id).toList());
    }

    /**
     * Deletes the released files that nobody may still read. Every live incarnation must call this now and then, since
     * no file goes before each has said whether it reads it.
     */
    public void collect() throws IOException {
        leftovers.retry();
        collector.collect();
    }

    /** No member deletes a file that is kept now or later, for as long as this incarnation lives and holds this. */
    public Hold holdCollection() {
        return collector.hold();
    }

    /** Waits for the lookups under way. */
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

    /** Deletes what ended incarnations wrote and never committed. */
    public void sweep() throws IOException {
        leftovers.sweep();
    }

    Leftovers leftovers() {
        return leftovers;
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
