package dev.jobplex.spool;

import dev.jobplex.store.StoredFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A running step's output as other members see it. Stored as JSON.
 *
 * <p>A file that does not fit is cut short, never given a gap, so a record has the same number in every view.
 */
record LiveRow(List<Entry> entries) {
    static final int MOST_ENTRIES = 500;
    static final int MOST_INLINE_BYTES = 256 * 1024;

    /**
     * @param inline the bytes in Base64, unless they are in a file
     * @param path relative to the data folder, which members may mount anywhere
     * @param growing whether the file's last record may be unfinished
     */
    record Entry(
            Part.Description description,
            @Nullable String inline,
            @Nullable String path,
            long bytes,
            boolean growing) {}

    static LiveRow of(List<Part> parts, Path root) {
        List<Entry> entries = new ArrayList<>();
        Set<SpoolFile> cutShort = new HashSet<>();
        long room = MOST_INLINE_BYTES;
        for (Part part : parts) {
            if (entries.size() == MOST_ENTRIES || cutShort.contains(part.file())) {
                continue;
            }
            Payload payload = part.payload();
            if (payload instanceof Payload.Inline inline) {
                boolean fits = inline.bytes() <= room;
                if (fits) {
                    room -= inline.bytes();
                } else {
                    cutShort.add(part.file());
                }
                String text = fits ? Base64.getEncoder().encodeToString(inline.data()) : "";
                entries.add(new Entry(part.description(), text, null, 0, false));
            } else {
                String path = payload instanceof Payload.Growing growing
                        ? root.relativize(growing.path()).toString()
                        : ((Payload.Stored) payload).file().id();
                entries.add(
                        new Entry(part.description(), null, path, payload.bytes(), payload instanceof Payload.Growing));
            }
        }
        return new LiveRow(entries);
    }

    List<Part> parts(Path root) {
        return entries.stream()
                .map(entry -> new Part(entry.description(), 0, payload(entry, root)))
                .toList();
    }

    private static Payload payload(Entry entry, Path root) {
        if (entry.path() == null) {
            return new Payload.Inline(Base64.getDecoder().decode(entry.inline()));
        }
        return entry.growing()
                ? new Payload.Growing(root.resolve(entry.path()), entry.bytes())
                : new Payload.Stored(new StoredFile(entry.path(), entry.bytes()));
    }
}
