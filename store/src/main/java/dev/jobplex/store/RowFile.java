package dev.jobplex.store;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table in a backup of format 1: a line of column names between commas, then each row's values. A value is a letter
 * for its type and, for a number, 8 bytes, or, for text and bytes, a length of 4 bytes and the content. Numbers are
 * big-endian and text is UTF-8.
 */
final class RowFile implements Rows {
    private static final int NULL = 'N';
    private static final int TRUE = 'T';
    private static final int FALSE = 'F';
    private static final int NUMBER = 'L';
    private static final int TEXT = 'S';
    private static final int BYTES = 'B';
    private static final int BUFFER = 64 * 1024;

    private final Path file;
    private final DataInputStream in;
    private final List<String> columns;

    RowFile(Path file) throws IOException {
        this.file = file;
        in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file), BUFFER));
        var line = new StringBuilder();
        for (int next = in.read(); next >= 0 && next != '\n'; next = in.read()) {
            line.append((char) next);
        }
        columns = List.of(line.toString().split(",", -1));
    }

    /** Writes all the rows, and sums them up. */
    static Tally write(Rows rows, OutputStream out) throws IOException {
        out.write((String.join(",", rows.columns()) + "\n").getBytes(StandardCharsets.US_ASCII));
        var sum = new Tally.Sum();
        var bytes = new ByteArrayOutputStream();
        var values = new DataOutputStream(bytes);
        for (List<@Nullable Object> row = rows.next(); row != null; row = rows.next()) {
            bytes.reset();
            for (Object value : row) {
                writeValue(value, values);
            }
            sum.add(bytes.toByteArray());
            bytes.writeTo(out);
        }
        return sum.tally();
    }

    private static void writeValue(@Nullable Object value, DataOutputStream out) throws IOException {
        if (value == null) {
            out.write(NULL);
        } else if (value instanceof Boolean truth) {
            out.write(truth ? TRUE : FALSE);
        } else if (value instanceof Long number) {
            out.write(NUMBER);
            out.writeLong(number);
        } else if (value instanceof String text) {
            writeSized(TEXT, text.getBytes(StandardCharsets.UTF_8), out);
        } else if (value instanceof byte[] bytes) {
            writeSized(BYTES, bytes, out);
        } else {
            throw new IllegalStateException("a backup has no form for a column of " + value.getClass());
        }
    }

    private static void writeSized(int type, byte[] bytes, DataOutputStream out) throws IOException {
        out.write(type);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    @Override
    public List<String> columns() {
        return columns;
    }

    @Override
    public @Nullable List<@Nullable Object> next() throws IOException {
        int type = in.read();
        if (type < 0) {
            return null;
        }
        List<@Nullable Object> row = new ArrayList<>(columns.size());
        row.add(readValue(type));
        while (row.size() < columns.size()) {
            row.add(readValue(in.read()));
        }
        return row;
    }

    private @Nullable Object readValue(int type) throws IOException {
        return switch (type) {
            case NULL -> null;
            case TRUE -> true;
            case FALSE -> false;
            case NUMBER -> in.readLong();
            case TEXT -> new String(in.readNBytes(in.readInt()), StandardCharsets.UTF_8);
            case BYTES -> in.readNBytes(in.readInt());
            default -> throw TransferException.unusable(file + " is not a table of a backup");
        };
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
