package dev.jobplex.records;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads records in order, as data bytes alone: no RDW and no line end. */
public interface RecordReader extends Closeable {
    Layout layout();

    /**
     * Reads the next record into a buffer that has room for {@link Layout#capacity()} bytes at {@code offset}.
     *
     * @return its length, or -1 at the end
     */
    int read(byte[] buffer, int offset) throws IOException;

    /** The next record, or null at the end. */
    default byte @Nullable [] next() throws IOException {
        byte[] record = new byte[layout().capacity()];
        int length = read(record, 0);
        return length < 0 ? null : Arrays.copyOf(record, length);
    }

    /** The next record as text, trailing blanks included, or null at the end. */
    default @Nullable String nextText() throws IOException {
        byte[] record = next();
        return record == null ? null : layout().codePage().decode(record);
    }

    /** Writes the remaining records as they are, and closes neither side. */
    default void transferTo(RecordWriter out) throws IOException {
        byte[] record = new byte[layout().capacity()];
        for (int length = read(record, 0); length >= 0; length = read(record, 0)) {
            out.write(record, 0, length);
        }
    }

    /** Reads a stream in the stored form of {@code layout}; closing the reader closes the stream. */
    static RecordReader of(InputStream in, Layout layout) {
        return new StreamRecordReader(in, layout);
    }
}
