package dev.jobplex.programs.utility.iebcopy;

import dev.jobplex.programs.control.RecordBytes;
import dev.jobplex.records.CodePage;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordException;
import dev.jobplex.records.RecordFormat;
import dev.jobplex.records.RecordReader;
import dev.jobplex.records.RecordWriter;
import dev.jobplex.records.ZosName;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.io.UTFDataFormatException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;

/**
 * Jobplex's form of an unloaded library: one stream of bytes, cut into records of whatever format holds it.
 *
 * <pre>
 * "JPXUNLD" version(1)
 * for each member: more(1) name RECFM LRECL(4) code-page { length(2) data } FFFF
 * more(1) = 0, CRC-32(4) of all before it
 * </pre>
 *
 * Numbers are big-endian, and each text is a length of two bytes and ASCII.
 */
final class Unload {
    private static final byte[] MAGIC = "JPXUNLD".getBytes(StandardCharsets.US_ASCII);
    private static final int VERSION = 1;
    private static final int END_OF_MEMBER = 0xFFFF;
    private static final int LRECL = 27_994;

    private Unload() {}

    static Layout preferredLayout(CodePage site) {
        return new Layout(RecordFormat.VB, LRECL, site);
    }

    static boolean fits(Layout layout) {
        return layout.recfm() != RecordFormat.LSEQ && layout.capacity() > MAGIC.length;
    }

    static boolean startsWith(byte[] record) {
        return record.length > MAGIC.length && Arrays.equals(MAGIC, 0, MAGIC.length, record, 0, MAGIC.length);
    }

    static void write(Source source, List<Selection.Choice> members, RecordWriter records) throws IOException {
        CRC32 sum = new CRC32();
        try (var out = new DataOutputStream(new CheckedOutputStream(new RecordFiller(records), sum))) {
            out.write(MAGIC);
            out.writeByte(VERSION);
            byte[] record = new byte[Layout.MAX_LRECL];
            for (Selection.Choice member : members) {
                try (RecordReader in = source.open(member.member())) {
                    out.writeBoolean(true);
                    out.writeUTF(member.newName());
                    out.writeUTF(in.layout().recfm().name());
                    out.writeInt(in.layout().lrecl());
                    out.writeUTF(in.layout().codePage().name());
                    for (int length = in.read(record, 0); length >= 0; length = in.read(record, 0)) {
                        out.writeShort(length);
                        out.write(record, 0, length);
                    }
                    out.writeShort(END_OF_MEMBER);
                }
            }
            out.writeBoolean(false);
            out.writeInt((int) sum.getValue());
        }
    }

    /** @param first the record that was read to recognize the form */
    static void read(byte[] first, RecordReader rest, StagedMembers members) throws IOException {
        CRC32 sum = new CRC32();
        InputStream whole = new SequenceInputStream(new ByteArrayInputStream(first), new RecordBytes(rest));
        try (var in = new DataInputStream(new CheckedInputStream(whole, sum))) {
            in.skipNBytes(MAGIC.length);
            int version = in.readUnsignedByte();
            if (version != VERSION) {
                throw new RecordException("it has version " + version + ", and this Jobplex reads version " + VERSION);
            }
            byte[] record = new byte[END_OF_MEMBER];
            while (in.readBoolean()) {
                String name = in.readUTF();
                if (!ZosName.isValid(name)) {
                    throw damaged();
                }
                try (RecordWriter out = members.add(List.of(name), readLayout(in))) {
                    for (int length = in.readUnsignedShort();
                            length != END_OF_MEMBER;
                            length = in.readUnsignedShort()) {
                        in.readFully(record, 0, length);
                        out.write(record, 0, length);
                    }
                }
            }
            if ((int) sum.getValue() != in.readInt()) {
                throw damaged();
            }
            // The last fixed record is padded, so only more than a record can be a second unload.
            int padding = rest.layout().recfm().isFixed() ? rest.layout().lrecl() - 1 : 0;
            if (in.readNBytes(padding + 1).length > padding) {
                throw new RecordException("more data follows the end of the unload");
            }
        } catch (EOFException e) {
            throw new RecordException("it ends too soon");
        } catch (UTFDataFormatException e) {
            throw damaged();
        }
    }

    private static Layout readLayout(DataInputStream in) throws IOException {
        try {
            return new Layout(RecordFormat.valueOf(in.readUTF()), in.readInt(), CodePage.named(in.readUTF()));
        } catch (IllegalArgumentException e) {
            throw damaged();
        }
    }

    private static RecordException damaged() {
        return new RecordException("it is damaged");
    }

    /** Writes bytes as full records. Closing it writes the last one, and leaves the writer open. */
    private static final class RecordFiller extends OutputStream {
        private final RecordWriter out;
        private final byte[] record;
        private int used;

        RecordFiller(RecordWriter out) {
            this.out = out;
            this.record = new byte[out.layout().capacity()];
        }

        @Override
        public void write(int value) throws IOException {
            record[used++] = (byte) value;
            writeIfHolding(record.length);
        }

        @Override
        public void write(byte[] data, int offset, int length) throws IOException {
            for (int done = 0; done < length; ) {
                int count = Math.min(length - done, record.length - used);
                System.arraycopy(data, offset + done, record, used, count);
                used += count;
                done += count;
                writeIfHolding(record.length);
            }
        }

        @Override
        public void close() throws IOException {
            writeIfHolding(1);
        }

        private void writeIfHolding(int least) throws IOException {
            if (used >= least) {
                int length = used;
                used = 0;
                out.write(record, 0, length);
            }
        }
    }
}
