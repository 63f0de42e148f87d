package dev.jobplex.spool;

import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordFormat;
import dev.jobplex.store.FileSession;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;

/**
 * Finds where to start reading a large part for one of its records. Fixed records are found by arithmetic, and lines near
 * the end by counting back from there. Otherwise it counts forward, and remembers places on the way.
 */
final class RecordSeeker {

    /** Where a record starts, and how many come before it. */
    record Place(long offset, long records) {
        static final Place START = new Place(0, 0);
    }

    private static final int BLOCK = 64 * 1024;
    private static final int MOST_FILES = 64;
    private static final int PLACES_A_FILE = 2048;

    private record Key(Path path, SpoolFile file) {}

    /** The offsets of some records of the files that were last read. */
    private final Map<Key, NavigableMap<Long, Long>> known = new LinkedHashMap<>(MOST_FILES, 0.75f, true);

    /** A place at or shortly before the record that follows the first {@code skip}. */
    Place seek(Part part, FileSession files, long skip) throws IOException {
        Payload payload = part.payload();
        if (skip <= 0 || payload.bytes() <= BLOCK || payload instanceof Payload.Inline) {
            return Place.START;
        }
        Layout layout = part.description().layout();
        boolean hasLines = part.description().text() || layout.recfm() == RecordFormat.LSEQ;
        if (!hasLines && !layout.recfm().isVariable()) {
            long records = Math.min(skip, payload.bytes() / layout.lrecl());
            return new Place(records * layout.lrecl(), records);
        }
        Path path = payload instanceof Payload.Stored stored
                ? files.intact(stored.file())
                : ((Payload.Growing) payload).path();
        NavigableMap<Long, Long> places = placesOf(new Key(path, part.file()), payload.bytes());
        Map.Entry<Long, Long> nearest = places.floorEntry(skip);
        var from = nearest == null ? Place.START : new Place(nearest.getValue(), nearest.getKey());
        byte lineEnd =
                part.description().text() ? (byte) '\n' : layout.codePage().encode("\n")[0];
        // Another member's running step shows its parts without their counts.
        boolean counted = payload instanceof Payload.Stored && part.records() > 0;
        if (hasLines && counted && part.records() - skip < skip - from.records()) {
            return countBack(part, path, lineEnd, skip);
        }
        var walk = new Walk(from, skip, places, Math.max(BLOCK, payload.bytes() / PLACES_A_FILE));
        try (InputStream in = payload.open(files)) {
            in.skipNBytes(from.offset());
            return hasLines ? walk.overLines(in, lineEnd) : walk.overVariableRecords(in);
        }
    }

    private synchronized NavigableMap<Long, Long> placesOf(Key key, long bytes) {
        NavigableMap<Long, Long> places = known.computeIfAbsent(key, unknown -> new ConcurrentSkipListMap<>());
        if (known.size() > MOST_FILES) {
            known.remove(known.keySet().iterator().next());
        }
        Map.Entry<Long, Long> last = places.lastEntry();
        if (last != null && last.getValue() > bytes) {
            // A running process has cut its file.
            places.clear();
        }
        return places;
    }

    private static long recordsIn(long lineLength) {
        return Math.max(0, lineLength - 1) / PartReader.LONGEST_LINE + 1;
    }

    private static Place countBack(Part part, Path path, byte lineEnd, long skip) throws IOException {
        long records = part.records();
        long bytes = part.payload().bytes();
        long end = bytes;
        byte[] block = new byte[BLOCK];
        try (var file = new RandomAccessFile(path.toFile(), "r")) {
            for (long top = bytes; top > 0; top -= BLOCK) {
                long bottom = Math.max(0, top - BLOCK);
                file.seek(bottom);
                file.readFully(block, 0, (int) (top - bottom));
                for (int i = (int) (top - bottom) - 1; i >= 0; i--) {
                    if (block[i] == lineEnd) {
                        long start = bottom + i + 1;
                        records -= start == bytes ? 0 : recordsIn(end - start);
                        end = start - 1;
                        if (records <= skip) {
                            return new Place(start, records);
                        }
                    }
                }
            }
        }
        return Place.START;
    }

    /** Goes forward a record at a time, for as long as it stays within the skip. */
    private static final class Walk {

        private final long skip;
        private final NavigableMap<Long, Long> places;
        private final long spacing;
        private long offset;
        private long records;
        private long remembered;

        Walk(Place from, long skip, NavigableMap<Long, Long> places, long spacing) {
            this.skip = skip;
            this.places = places;
            this.spacing = spacing;
            offset = from.offset();
            records = from.records();
            remembered = offset;
        }

        private boolean pass(long bytes, long count) {
            if (records + count > skip) {
                return false;
            }
            offset += bytes;
            records += count;
            if (offset - remembered >= spacing) {
                places.put(records, offset);
                remembered = offset;
            }
            return true;
        }

        Place overLines(InputStream in, byte lineEnd) throws IOException {
            byte[] block = new byte[BLOCK];
            long bottom = offset;
            for (int count = in.read(block); count >= 0; count = in.read(block)) {
                for (int i = 0; i < count; i++) {
                    if (block[i] == lineEnd && !pass(bottom + i + 1 - offset, recordsIn(bottom + i - offset))) {
                        return new Place(offset, records);
                    }
                }
                bottom += count;
            }
            return new Place(offset, records);
        }

        Place overVariableRecords(InputStream stream) throws IOException {
            var in = new DataInputStream(new BufferedInputStream(stream, BLOCK));
            byte[] record = new byte[1 << Short.SIZE];
            try {
                int length;
                do {
                    length = in.readInt() >>> Short.SIZE;
                    in.readFully(record, 0, Math.max(0, length - Layout.RDW_LENGTH));
                } while (length >= Layout.RDW_LENGTH && pass(length, 1));
            } catch (EOFException unfinished) {
                // The reader holds it back, or says what is wrong with it.
            }
            return new Place(offset, records);
        }
    }
}
