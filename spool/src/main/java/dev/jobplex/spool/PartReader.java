package dev.jobplex.spool;

import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordException;
import dev.jobplex.records.RecordReader;
import dev.jobplex.store.FileSession;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;

/** Reads a part as lines of text. */
public final class PartReader {
    /** Takes each line. */
    public interface Lines {
        void accept(String line) throws IOException;
    }

    /** A longer line from a process counts as several records. */
    public static final int LONGEST_LINE = 1 << 20;

    private PartReader() {}

    /** The unfinished last record of a growing file is held back. */
    public static void read(Part part, FileSession files, Lines lines) throws IOException {
        read(part, 0, files, lines);
    }

    /** @param offset where a record starts */
    static void read(Part part, long offset, FileSession files, Lines lines) throws IOException {
        boolean growing = part.payload() instanceof Payload.Growing;
        Layout layout = part.description().layout();
        try (InputStream in = part.payload().open(files)) {
            in.skipNBytes(offset);
            if (part.description().text()) {
                readText(in, layout, growing, lines);
            } else {
                readRecords(in, layout, lines);
            }
        } catch (RecordException e) {
            if (!growing) {
                throw e;
            }
        }
    }

    private static void readRecords(InputStream in, Layout layout, Lines lines) throws IOException {
        RecordReader reader = RecordReader.of(in, layout);
        for (String text = reader.nextText(); text != null; text = reader.nextText()) {
            int end = text.length();
            while (layout.recfm().isFixed() && end > 0 && text.charAt(end - 1) == ' ') {
                end--;
            }
            // Binary fields must not split a record into lines.
            lines.accept(text.substring(0, end).replace('\n', '.').replace('\r', '.'));
        }
    }

    private static void readText(InputStream in, Layout layout, boolean growing, Lines lines) throws IOException {
        byte[] block = new byte[16 * 1024];
        ByteBuffer line = ByteBuffer.allocate(256);
        for (int count = in.read(block); count >= 0; count = in.read(block)) {
            int start = 0;
            while (start < count) {
                int end = start;
                int bits = 0;
                for (; end < count && block[end] != '\n'; end++) {
                    bits |= block[end];
                }
                if (end < count && bits >= 0 && line.position() == 0) {
                    // A whole line of ASCII, as most are.
                    lines.accept(new String(block, start, end - start, StandardCharsets.ISO_8859_1));
                } else {
                    for (int i = start; i < end; i++) {
                        if (line.position() == LONGEST_LINE) {
                            lines.accept(take(line, layout));
                        }
                        line = line.hasRemaining()
                                ? line
                                : ByteBuffer.allocate(2 * line.capacity()).put(line.flip());
                        line.put(block[i]);
                    }
                    if (end < count) {
                        lines.accept(take(line, layout));
                    }
                }
                start = end + 1;
            }
        }
        if (!growing && line.position() > 0) {
            lines.accept(take(line, layout));
        }
    }

    private static String take(ByteBuffer line, Layout layout) {
        line.flip();
        try {
            return StandardCharsets.UTF_8.newDecoder().decode(line).toString();
        } catch (CharacterCodingException e) {
            return layout.codePage().charset().decode(line.rewind()).toString();
        } finally {
            line.clear();
        }
    }
}
