package dev.jobplex.spool;

import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordFormat;
import dev.jobplex.records.RecordReader;
import dev.jobplex.store.DataFolder;
import dev.jobplex.store.FileSession;
import dev.jobplex.store.Json;
import dev.jobplex.store.Store;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;

/** Committed output as data sets: its layouts, its sizes, and the bytes of its records. */
public final class SpoolRecords {
    /** Takes each record. */
    public interface Sink {
        /** A record {@code isLine} if a line end followed it in its file. */
        void accept(byte[] record, boolean isLine) throws IOException;
    }

    /** The layout of a file's first part, and the size of all. */
    public record Extent(Layout layout, long bytes) {}

    private final Store store;
    private final DataFolder data;
    private final RecordSeeker seeker;

    SpoolRecords(Store store, DataFolder data, RecordSeeker seeker) {
        this.store = store;
        this.data = data;
        this.seeker = seeker;
    }

    /** By file number. */
    public Map<Integer, Extent> extents(JobId id) {
        List<Map.Entry<Integer, Extent>> parts = store.read(sql -> sql.list(
                "SELECT file_number, description, bytes FROM spool_part WHERE job_number = ? ORDER BY part_number",
                row -> Map.entry(
                        row.getInt(1),
                        new Extent(
                                Json.read(row.getBytes(2), Part.Description.class)
                                        .layout(),
                                row.getLong(3))),
                id.number()));
        return parts.stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey,
                        Map.Entry::getValue,
                        (a, b) -> new Extent(a.layout(), a.bytes() + b.bytes())));
    }

    /** Reads from the record after the first {@code skip}. Lines from a process or the system come in UTF-8. */
    public void read(JobId id, int number, long skip, Sink sink) throws IOException {
        try (FileSession files = data.session()) {
            List<Part> parts = files.pin(() -> store.read(sql -> PartRows.read(sql, id, number)), Part::files);
            if (parts.isEmpty() || number == SpoolFile.INPUT) {
                throw new SpoolException(
                        SpoolException.Reason.NOT_FOUND, id + " has no spool file " + number + " of an ended step");
            }
            var left = new AtomicLong(skip);
            Sink rest = (record, isLine) -> {
                if (left.getAndDecrement() <= 0) {
                    sink.accept(record, isLine);
                }
            };
            for (Part part : parts) {
                if (part.records() <= left.get()) {
                    left.addAndGet(-part.records());
                    continue;
                }
                RecordSeeker.Place place = seeker.seek(part, files, left.get());
                left.addAndGet(-place.records());
                if (part.description().text()) {
                    PartReader.read(
                            part,
                            place.offset(),
                            files,
                            line -> rest.accept(line.getBytes(StandardCharsets.UTF_8), true));
                } else {
                    readRecords(part, place.offset(), files, rest);
                }
            }
        }
    }

    private static void readRecords(Part part, long offset, FileSession files, Sink sink) throws IOException {
        Layout layout = part.description().layout();
        try (InputStream bytes = part.payload().open(files);
                RecordReader in = RecordReader.of(bytes, layout)) {
            bytes.skipNBytes(offset);
            for (byte[] record = in.next(); record != null; record = in.next()) {
                sink.accept(record, layout.recfm() == RecordFormat.LSEQ);
            }
        }
    }
}
