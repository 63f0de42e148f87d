package dev.jobplex.osh.flat;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jobplex.engine.FlowException;
import dev.jobplex.records.ByteOrderMark;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The bytes of a file after its byte-order mark, converted to UTF-8 if they are in a set such as UTF-16. */
final class OpenFile implements Closeable {
    private static final Pattern WIDE_ASCII = Pattern.compile("([\\t\\n\\r -~]\\x00){4}");

    private final SourceFile source;
    private final long size;
    private InputStream bytes = InputStream.nullInputStream();
    private int markLength;
    private @Nullable Charset transcoded;

    OpenFile(SourceFile source, long size) {
        this.source = source;
        this.size = size;
    }

    /** Reads the start of the file to learn its character set. */
    void examine() throws IOException {
        FileFormat format = source.format();
        transcoded = format.transcoded() == null ? null : Charset.forName(format.transcoded());
        boolean searched = format.framing().isSearched();
        boolean text = format.columns().stream().allMatch(column -> column.form.isText() || !column.isBinary());
        if (!text
                || format.coding().isEbcdic()
                || !(searched || (format.framing().kind == Framing.Kind.FIXED && !format.cataloged()))) {
            return;
        }
        byte[] head = stream(0).readNBytes(9);
        ByteOrderMark mark = ByteOrderMark.leading(head).orElse(null);
        if (mark != null) {
            Charset marked = mark.charset();
            if (!format.coding().isUtf8() || (!searched && !marked.equals(UTF_8))) {
                throw new FlowException(
                        source.name() + " starts with the byte-order mark of " + marked + ", but is to be read "
                                + (searched
                                        ? "as " + format.coding().name() + "; give the record charset='UTF-8'"
                                        : "in records of fixed length"));
            }
            markLength = mark.length();
            transcoded = marked.equals(UTF_8) ? null : marked;
            return;
        }
        boolean nulls = format.columns().stream().anyMatch(column -> column.isEndedBy((byte) 0));
        if (format.framing().kind == Framing.Kind.LINES
                && format.coding().isUtf8()
                && !nulls
                && head.length > 8
                && size % 2 == 0) {
            Matcher wide = WIDE_ASCII.matcher(new String(head, StandardCharsets.ISO_8859_1));
            if (wide.find() && (wide.start() == 0 || head[0] == 0)) {
                transcoded = wide.start() == 0 ? UTF_16LE : UTF_16BE;
            }
        }
    }

    /** Whether a place in its records is a place in the file, so that readers can share it. */
    boolean isDivisible() {
        return transcoded == null;
    }

    /**
     * Its records from the first, or if they are of fixed length from the first that starts at {@code offset} or later.
     */
    RecordScanner scan(long offset) throws IOException {
        Framing framing = source.format().framing();
        long frame = (long) framing.length + framing.terminator.length;
        long before = framing.kind == Framing.Kind.FIXED ? (Math.max(0, offset - markLength) + frame - 1) / frame : 0;
        long start = Math.min(size, markLength + before * frame);
        InputStream in = transcoded == null ? stream(start) : new Utf8Stream(stream(start), transcoded);
        var records = new RecordScanner(source.format(), in, source.name(), start, size);
        records.setSkipped(before);
        return records;
    }

    /** The bytes of a record as the file has them. */
    byte[] original(RecordScanner records) {
        byte[] record = Arrays.copyOfRange(records.data(), records.start(), records.end());
        return transcoded == null
                ? record
                : new String(record, UTF_8).getBytes(transcoded.name().equals("UTF-16") ? UTF_16BE : transcoded);
    }

    private InputStream stream(long start) throws IOException {
        close();
        bytes = new PartsStream(source, start);
        return bytes;
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }
}
