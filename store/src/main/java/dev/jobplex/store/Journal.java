package dev.jobplex.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The file of the commits that H2's own file may not have yet. It is there only while a member runs, or after one died.
 *
 * <p>Format 1 is "JPXJ" and the format's number, and then entries: a CRC-32C of the rest, the length of the changes, the
 * database's id, the commit's number, and the {@link Changes}. After a checkpoint the file is written over from its
 * start, so the entries end at the first that is damaged or does not have the next number.
 */
final class Journal implements Closeable {
    record Entry(long number, ByteBuffer changes) {}

    static final String NAME = "jobplex.journal";

    private static final int MAGIC = 0x4a50584a;
    private static final int FORMAT = 1;
    private static final int START = 2 * Integer.BYTES;
    private static final int LENGTH_AT = Integer.BYTES;
    private static final int DATABASE_AT = LENGTH_AT + Integer.BYTES;
    private static final int NUMBER_AT = DATABASE_AT + Long.BYTES;
    private static final int ENTRY_HEADER = NUMBER_AT + Long.BYTES;

    /** It grows beyond one checkpoint's worth only while checkpoints fail. */
    private static final int MOST_BYTES = 32 << 20;

    private final Path file;
    private final FileChannel channel;
    private final long database;
    private final ByteBuffer entry = ByteBuffer.allocateDirect(ENTRY_HEADER + Changes.MOST_BYTES);
    private long end = START;

    private Journal(Path file, FileChannel channel, long database) {
        this.file = file;
        this.channel = channel;
        this.database = database;
    }

    static boolean existsIn(Path folder) {
        return Files.exists(folder.resolve(NAME));
    }

    /** Changes nothing. A file that was cut short or left blank as it was made has no entries, and passes. */
    static void requireKnownFormat(Path folder) throws IOException {
        Path file = folder.resolve(NAME);
        ByteBuffer start = ByteBuffer.allocate(START);
        try (FileChannel channel = FileChannel.open(file)) {
            if (channel.read(start) < START || start.getLong(0) == 0) {
                return;
            }
        }
        if (start.getInt(0) != MAGIC) {
            throw new IOException(file + " is not the journal of a spool");
        }
        if (start.getInt(Integer.BYTES) > FORMAT) {
            throw new IOException(file + " has format " + start.getInt(Integer.BYTES)
                    + ", from a newer Jobplex; this one reads up to format " + FORMAT);
        }
    }

    /** Opens or makes the journal of the database that has this id. */
    static Journal open(Path folder, long database) throws IOException {
        Path file = folder.resolve(NAME);
        var journal = new Journal(
                file,
                FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE),
                database);
        try {
            // This also syncs an entry whose own sync was cut off, before anything is built on it.
            journal.write(
                    ByteBuffer.allocate(START).putInt(MAGIC).putInt(FORMAT).flip(), 0);
            Durable.sync(folder);
            return journal;
        } catch (IOException e) {
            journal.close();
            throw e;
        }
    }

    /** Gives the entries, and puts the next one after them. Those of another database do not count. */
    List<Entry> read() throws IOException {
        ByteBuffer all = ByteBuffer.wrap(Files.readAllBytes(file));
        List<Entry> entries = new ArrayList<>();
        int at = START;
        for (Entry next = entryAt(all, at); next != null; next = entryAt(all, at)) {
            if (!entries.isEmpty() && next.number() != entries.get(0).number() + entries.size()) {
                break;
            }
            entries.add(next);
            at += ENTRY_HEADER + next.changes().remaining();
        }
        end = at;
        return entries;
    }

    /**
     * Whether a later commit lies beyond where the entries end. No crash leaves one, since each entry is synced before
     * the next is written, so the disk has damaged an entry that was acknowledged.
     */
    boolean hasStrandedEntryAfter(long number) throws IOException {
        ByteBuffer all = ByteBuffer.wrap(Files.readAllBytes(file));
        for (int at = (int) end; at < all.limit(); at++) {
            Entry found = entryAt(all, at);
            if (found != null && found.number() > number) {
                return true;
            }
        }
        return false;
    }

    private @Nullable Entry entryAt(ByteBuffer all, int at) {
        int room = all.limit() - at - ENTRY_HEADER;
        if (room < 0 || all.getLong(at + DATABASE_AT) != database) {
            return null;
        }
        int length = all.getInt(at + LENGTH_AT);
        return length >= 0 && length <= room && all.getInt(at) == checksum(all.slice(at, ENTRY_HEADER + length))
                ? new Entry(all.getLong(at + NUMBER_AT), all.slice(at + ENTRY_HEADER, length))
                : null;
    }

    /** The entry is on disk when this returns. */
    void append(long number, ByteBuffer changes) throws IOException {
        entry.clear().putInt(0).putInt(changes.remaining()).putLong(database).putLong(number);
        entry.put(changes).flip();
        entry.putInt(0, checksum(entry));
        write(entry, end);
        end += entry.limit();
    }

    private void write(ByteBuffer bytes, long at) throws IOException {
        while (bytes.hasRemaining()) {
            channel.write(bytes, at + bytes.position());
        }
        channel.force(false);
    }

    private static int checksum(ByteBuffer whole) {
        CRC32C sum = new CRC32C();
        sum.update(whole.slice(Integer.BYTES, whole.limit() - Integer.BYTES));
        return (int) sum.getValue();
    }

    long bytes() {
        return end - START;
    }

    boolean isFull() {
        return end > MOST_BYTES;
    }

    /** Call it once H2's file has all entries, and is synced. Writing over old ones needs no room and no metadata. */
    void rewind() {
        end = START;
    }

    Path file() {
        return file;
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
