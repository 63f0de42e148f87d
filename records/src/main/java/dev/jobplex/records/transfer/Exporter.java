package dev.jobplex.records.transfer;

import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordException;
import dev.jobplex.records.RecordFormat;
import dev.jobplex.records.RecordReader;
import dev.jobplex.records.RecordWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/** Writes records as an ordinary file. No method closes either side. */
public final class Exporter {
    private Exporter() {}

    /** The stored bytes: fixed records end to end, variable ones behind their RDWs. */
    public static void binary(RecordReader in, OutputStream out) throws IOException {
        RecordWriter writer = RecordWriter.of(out, in.layout());
        in.transferTo(writer);
        writer.flush();
    }

    /**
     * A UTF-8 line for each record, less the trailing blanks of a fixed one. RECFM=U has no records and keeps its bytes.
     *
     * @throws RecordException if a record cannot be written as one line of text
     */
    public static void text(RecordReader in, OutputStream out) throws IOException {
        if (in.layout().recfm() == RecordFormat.U) {
            binary(in, out);
        } else {
            lines(in, out);
        }
    }

    private static void lines(RecordReader in, OutputStream out) throws IOException {
        Layout layout = in.layout();
        byte blank = layout.codePage().blank();
        boolean storesAscii = TextImport.isAsciiCompatible(layout.codePage());
        byte[] record = new byte[layout.capacity() + 1];
        long number = 0;
        for (int length = in.read(record, 0); length >= 0; length = in.read(record, 0)) {
            number++;
            int end = length;
            while (layout.recfm().isFixed() && end > 0 && record[end - 1] == blank) {
                end--;
            }
            if (storesAscii && isOneAsciiLine(record, end)) {
                record[end] = '\n';
                out.write(record, 0, end + 1);
            } else {
                String text = new String(record, 0, end, layout.codePage().charset());
                requireOneLine(text, number);
                out.write((text + '\n').getBytes(StandardCharsets.UTF_8));
            }
        }
    }

    private static boolean isOneAsciiLine(byte[] record, int length) {
        for (int i = 0; i < length; i++) {
            if (record[i] < 0 || record[i] == '\n') {
                return false;
            }
        }
        return true;
    }

    private static void requireOneLine(String text, long number) throws RecordException {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\n' || c == '\uFFFD') {
                throw new RecordException("record " + number + ", column " + (i + 1) + " holds "
                        + (c == '\n' ? "a line feed" : "a byte that its code page lacks")
                        + ", which a line of text cannot: give --binary");
            }
        }
    }
}
