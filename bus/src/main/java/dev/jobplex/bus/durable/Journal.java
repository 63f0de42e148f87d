package dev.jobplex.bus.durable;

import dev.jobplex.bus.route.MessageKind;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A queue of messages in a folder. Its methods block, and one thread at a time calls them.
 *
 * <p>What {@link #append} has accepted outlasts a loss of power, and is read in order until it has been taken. A message
 * that it already has, or had, is accepted and not stored again. Wherever messages were refused for good or are
 * damaged, a reader finds a gap.
 */
final class Journal {
    private static final Logger LOG = LoggerFactory.getLogger(Journal.class);
    private static final String UNWRITTEN = "messages were refused while the server could not write to its disk";

    private final Path folder;
    private final Sizes sizes;
    private final Segments segments;
    private final Marks marks = new Marks();
    private Cursor saved;
    private Place taken;
    private Place end;
    private boolean owesGap;
    private boolean endsInGap;

    /**
     * How many bytes it takes.
     *
     * @param waiting beyond which messages are refused
     * @param segment beyond which another file is begun
     */
    record Sizes(long waiting, long segment) {
        private static final long LARGEST_SEGMENT = 4L << 20;

        static Sizes holding(long waiting) {
            return new Sizes(waiting, Math.min(LARGEST_SEGMENT, waiting / 4));
        }
    }

    Journal(Path folder, Sizes sizes) throws IOException {
        this.folder = folder;
        this.sizes = sizes;
        segments = new Segments(folder);
        readMarks();
        Optional<Cursor> cursor = Cursor.read(cursorFile());
        if (cursor.isEmpty() && !segments.isEmpty()) {
            LOG.error(
                    "{} is damaged or missing; messages that were already taken may be delivered again", cursorFile());
        }
        saved = cursor.isPresent() ? cursor.get() : atStart(segments);
        taken = saved.taken();
        owesGap = saved.owesGap();
        end = segments.recover(
                saved.synced(), cursor.isPresent() ? saved.synced().position() : Long.MAX_VALUE, entry -> {
                    if (entry instanceof Entry.Message found) {
                        marks.note(found.message());
                    }
                });
        if (cursor.isEmpty() || !end.equals(saved.synced())) {
            save(true);
        }
        segments.deleteBefore(taken.position());
    }

    private static Cursor atStart(Segments segments) throws IOException {
        Place start =
                segments.isEmpty() ? new Place(ThreadLocalRandom.current().nextLong(1, 1L << 62), 0) : segments.start();
        return new Cursor(0, start, start, false);
    }

    private void readMarks() {
        try {
            if (Files.exists(marksFile())) {
                marks.readFrom(Format.content(marksFile()));
            }
        } catch (IOException e) {
            LOG.error("{}; a message that is sent again may be stored twice", Format.cause(e));
        }
    }

    private Path cursorFile() {
        return folder.resolve("cursor");
    }

    private Path marksFile() {
        return folder.resolve("marks");
    }

    Place taken() {
        return taken;
    }

    Place end() {
        return end;
    }

    boolean owesGap() {
        return owesGap;
    }

    /**
     * Stores the messages with one sync. Given none, it writes the gap that it owes.
     *
     * @return for each message why it is refused, or null
     */
    List<@Nullable String> append(List<Kept> messages) {
        List<@Nullable String> refusals = new ArrayList<>(messages.size());
        try {
            var batch = new Batch();
            if (owesGap) {
                batch.addGap(UNWRITTEN);
            }
            messages.forEach(message -> refusals.add(batch.add(message)));
            write(batch);
        } catch (IOException | OutOfMemoryError e) {
            String why = "its disk cannot be written: " + Format.cause(e);
            if (!owesGap && !messages.stream().allMatch(Kept::waitsForRoom)) {
                LOG.error("{} refuses messages: {}", folder, why);
                owesGap = true;
            }
            refusals.clear();
            messages.forEach(message -> refusals.add(marks.covers(message) ? null : why));
        }
        if (!end.equals(saved.synced()) || owesGap != saved.owesGap()) {
            saveOrWarn(owesGap);
        }
        return refusals;
    }

    private void write(Batch batch) throws IOException {
        if (batch.bytes.size() > 0) {
            if (!segments.continuesAt(end.position(), sizes.segment())) {
                // With these two saved, opening the journal has only the last segment to read.
                Format.replace(marksFile(), marks::writeTo);
                save(true);
                segments.begin(end.position());
            }
            segments.append(end.position(), ByteBuffer.wrap(batch.bytes.toByteArray()));
        }
        end = batch.after;
        endsInGap = batch.lastIsGap;
        owesGap = false;
        batch.added.forEach(marks::note);
    }

    /** Entries from that place on, of about {@code bytes}; none only at the end. */
    List<Entry> read(Place from, int bytes) throws IOException {
        List<Entry> entries = new ArrayList<>();
        if (from.isBefore(end)) {
            segments.read(from, end, bytes, entries);
        }
        return entries;
    }

    /** Lets go of all before the place. */
    void take(Place place) {
        if (taken.isBefore(place)) {
            taken = place;
            saveOrWarn(true);
        }
    }

    /** The entries themselves are safe without the cursor. */
    private void saveOrWarn(boolean sync) {
        try {
            save(sync);
        } catch (IOException e) {
            LOG.warn("{} was not saved, so a restart may deliver messages again: {}", cursorFile(), Format.cause(e));
        }
    }

    private void save(boolean sync) throws IOException {
        var next = new Cursor(saved.turn() + 1, taken, end, owesGap);
        next.write(cursorFile(), sync);
        saved = next;
        if (sync) {
            segments.deleteBefore(taken.position());
        }
    }

    /** Entries that are yet to be written. */
    private final class Batch {
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        private final List<Kept> added = new ArrayList<>();
        private final String atLimit = "its journal is at the limit of " + sizes.waiting() + " bytes";
        private final Marks fresh = new Marks();
        /** Origins with a message that waits for room. One that overtook it would make it pass for a duplicate. */
        private final Set<String> heldUp = new HashSet<>();

        private Place after = end;
        private boolean lastIsGap = endsInGap && taken.isBefore(end);

        @Nullable
        String add(Kept message) {
            if (marks.covers(message) || fresh.covers(message)) {
                return null;
            }
            if (message.waitsForRoom() && heldUp.contains(message.origin())) {
                return atLimit;
            }
            if (message.kind() == MessageKind.GAP) {
                addGap(new String(message.body(), StandardCharsets.UTF_8));
                return null;
            }
            byte[] entry = Entry.encode(message, after);
            // Without the margin a slow reader would find a gap after every message.
            long limit = lastIsGap ? sizes.waiting() - sizes.waiting() / 10 : sizes.waiting();
            if (after.position() - taken.position() + entry.length > limit) {
                if (message.waitsForRoom()) {
                    heldUp.add(message.origin());
                    return atLimit;
                }
                if (!lastIsGap) {
                    LOG.warn("{} refuses messages: it has reached its limit of {} bytes", folder, sizes.waiting());
                }
                addGap("messages were refused while the journal was at its limit of " + sizes.waiting() + " bytes");
                return atLimit;
            }
            put(entry, 1);
            added.add(message);
            fresh.note(message);
            return null;
        }

        void addGap(String why) {
            if (!lastIsGap) {
                put(Entry.encodeGap(why, after), 0);
            }
        }

        private void put(byte[] entry, int messages) {
            bytes.writeBytes(entry);
            after = new Place(after.position() + entry.length, after.messages() + messages);
            lastIsGap = messages == 0;
        }
    }
}
