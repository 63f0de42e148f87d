package dev.jobplex.osh.keyed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jobplex.engine.RecordSink;
import dev.jobplex.osh.Word;
import dev.jobplex.osh.row.Field;
import dev.jobplex.osh.row.KeyField;
import dev.jobplex.osh.row.Schema;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;

/**
 * A lookup table in a file. Format 1 is written by a {@link DataOutput}: the version, the fields, the keys and whether
 * duplicates are allowed; then each record behind its length, a length of -1, and a CRC-32C of it all.
 */
record SavedTable(Schema schema, List<KeyField> key, boolean allowDuplicates) implements Serializable {
    private static final String VERSION = "jobplex lookup table 1";
    private static final Pattern ANY_VERSION = Pattern.compile("(?s)..jobplex lookup table (\\d{1,9})");
    private static final int END = -1;
    private static final int BUFFER = 1 << 16;

    /** Writes a table, a record at a time. */
    final class Writer implements RecordSink, Closeable {
        private final CRC32C sum = new CRC32C();
        private final OutputStream file;
        private final DataOutputStream out;

        private Writer(Path path) throws IOException {
            file = Files.newOutputStream(path);
            out = new DataOutputStream(new BufferedOutputStream(new CheckedOutputStream(file, sum), BUFFER));
            out.writeUTF(VERSION);
            schema.writeTo(out);
            out.writeInt(key.size());
            for (KeyField part : key) {
                out.writeInt(schema.indexOf(part.field()));
                out.writeBoolean(part.rules().contains(KeyField.Rule.IGNORE_CASE));
            }
            out.writeBoolean(allowDuplicates);
        }

        @Override
        public void accept(byte[] data, int offset, int length) throws IOException {
            out.writeInt(length);
            out.write(data, offset, length);
        }

        void finish() throws IOException {
            out.writeInt(END);
            out.flush();
            out.writeInt((int) sum.getValue());
            out.flush();
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }

    Writer writeTo(Path file) throws IOException {
        return new Writer(file);
    }

    /** Checks the whole file, and gives what it says of itself. */
    static SavedTable open(Path file, Word name) throws IOException {
        refuseIfNewer(file, name);
        try (var in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file), BUFFER))) {
            var sum = new CRC32C();
            byte[] buffer = new byte[BUFFER];
            for (long left = Files.size(file) - Integer.BYTES; left > 0; left -= BUFFER) {
                in.readFully(buffer, 0, (int) Math.min(left, BUFFER));
                sum.update(buffer, 0, (int) Math.min(left, BUFFER));
            }
            if (Files.size(file) <= Integer.BYTES || in.readInt() != (int) sum.getValue()) {
                throw name.error(name.text() + " is damaged, or is no table that lookup has saved");
            }
        }
        try (var in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            in.readUTF();
            return readHead(in);
        }
    }

    /** Comes before the checksum, which a later format may compute otherwise. */
    private static void refuseIfNewer(Path file, Word name) throws IOException {
        try (var in = Files.newInputStream(file)) {
            Matcher title = ANY_VERSION.matcher(new String(in.readNBytes(2 * VERSION.length()), ISO_8859_1));
            if (title.lookingAt() && !title.group().endsWith(VERSION)) {
                throw name.error(name.text() + " is a table of format " + title.group(1)
                        + ", from a newer Jobplex; this one reads format 1");
            }
        }
    }

    /** Gives the records of a file that {@link #open} has accepted. */
    static void read(Path file, RecordSink sink) throws IOException {
        try (var in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file), BUFFER))) {
            in.readUTF();
            readHead(in);
            for (int length = in.readInt(); length != END; length = in.readInt()) {
                sink.accept(in.readNBytes(length), 0, length);
            }
        }
    }

    private static SavedTable readHead(DataInput in) throws IOException {
        Schema schema = Schema.readFrom(in);
        List<KeyField> key = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            Field field = schema.field(in.readInt());
            key.add(KeyField.of(field, in.readBoolean() ? Set.of(KeyField.Rule.IGNORE_CASE) : Set.of()));
        }
        return new SavedTable(schema, key, in.readBoolean());
    }
}
