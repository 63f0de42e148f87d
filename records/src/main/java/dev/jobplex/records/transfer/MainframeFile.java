package dev.jobplex.records.transfer;

import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordException;
import dev.jobplex.records.RecordFormat;
import dev.jobplex.records.RecordReader;
import dev.jobplex.records.copybook.Copybook;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The records of an EBCDIC file: fixed ones end to end, or variable ones behind RDWs, in blocks or not. */
public final class MainframeFile implements RecordReader {
    /** Holds several blocks of the largest size. */
    private static final int SAMPLE = 128 * 1024;

    private static final int SHORTEST_JUDGED = 4;

    private final Layout layout;
    private final @Nullable RecordReader blocks;
    private RecordReader records;
    private long blockNumber;

    private MainframeFile(InputStream in, Layout layout, boolean blocked) {
        this.layout = layout;
        this.blocks =
                blocked ? RecordReader.of(in, new Layout(RecordFormat.VB, Layout.MAX_LRECL, layout.codePage())) : null;
        this.records = RecordReader.of(blocked ? InputStream.nullInputStream() : in, layout);
    }

    /** Refuses a file whose start shows that it is something else. */
    public static RecordReader open(InputStream file, Layout layout, @Nullable Copybook copybook) throws IOException {
        var in = new BufferedInputStream(file, SAMPLE);
        in.mark(SAMPLE);
        byte[] sample = in.readNBytes(SAMPLE);
        in.reset();
        requireEbcdicRecords(sample, layout, copybook);
        boolean blocked = layout.recfm().isVariable() && isBlocked(sample);
        if (blocked && copybook != null && copybook.hasBinaryStart() && descriptor(sample, 0) <= longest(copybook)) {
            throw new RecordException("the file may have block descriptor words, or records that start with their own"
                    + " length: if it has blocks, transfer it again with RDWs alone");
        }
        return new MainframeFile(in, layout, blocked);
    }

    private static int longest(Copybook copybook) {
        return copybook.length() + Layout.RDW_LENGTH;
    }

    private static void requireEbcdicRecords(byte[] sample, Layout layout, @Nullable Copybook copybook)
            throws RecordException {
        boolean ascii = bytes(sample).allMatch(b -> (b >= ' ' && b < 0x7F) || b == '\n' || b == '\r' || b == '\t')
                && bytes(sample).filter(b -> b <= '9').count() * 8 > sample.length
                && bytes(sample).anyMatch(b -> b == ' ' || b == '\n' || sample.length > SHORTEST_JUDGED * 4);
        if (ascii && sample.length >= SHORTEST_JUDGED) {
            throw new RecordException(
                    "the file looks like ASCII, not " + layout.codePage().name() + " text: leave out "
                            + (copybook == null ? "--encoding" : "--copybook and --encoding"));
        }
        boolean lines = bytes(sample).allMatch(b -> b >= 0x40 || isLineEnd(b) || b == '\r' || b == 0x05)
                && hasLineEnds(sample)
                && (sample.length == SAMPLE || isLineEnd(sample[sample.length - 1]));
        if (lines && copybook == null) {
            throw new RecordException("the file has line ends: give --recfm LSEQ for a file of lines");
        }
        boolean rdws = copybook != null
                && layout.recfm().isFixed()
                && !copybook.hasBinaryStart()
                && sample.length > 0
                && isRunOfRecords(sample, false);
        if (rdws) {
            throw new RecordException("the file's records seem to follow RDWs: give --recfm VB");
        }
    }

    public static boolean hasLineEnds(byte[] sample) {
        return bytes(sample).anyMatch(MainframeFile::isLineEnd);
    }

    private static boolean isLineEnd(int code) {
        return code == 0x15 || code == 0x25;
    }

    private static IntStream bytes(byte[] sample) {
        return IntStream.range(0, sample.length).map(i -> sample[i] & 0xFF);
    }

    private static boolean isBlocked(byte[] sample) {
        return sample.length > 0 && isRunOfRecords(sample, true);
    }

    /** The sample may end within the last one. */
    private static boolean isRunOfRecords(byte[] sample, boolean ofBlocks) {
        int at = 0;
        while (at + Layout.RDW_LENGTH <= sample.length) {
            int end = at + descriptor(sample, at);
            if (end < at + Layout.RDW_LENGTH) {
                return false;
            }
            if (end > sample.length) {
                return at > 0;
            }
            byte[] data = Arrays.copyOfRange(sample, at + Layout.RDW_LENGTH, end);
            if (ofBlocks && !RecordImport.isBlock(data, data.length)) {
                return false;
            }
            at = end;
        }
        return at > 0;
    }

    /** The length in a descriptor word, or 0 if there is none. */
    private static int descriptor(byte[] data, int at) {
        return data[at + 2] != 0 || data[at + 3] != 0 ? 0 : (data[at] & 0xFF) << 8 | (data[at + 1] & 0xFF);
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public int read(byte[] buffer, int offset) throws IOException {
        try {
            int length = records.read(buffer, offset);
            while (length < 0 && nextBlock()) {
                length = records.read(buffer, offset);
            }
            return length;
        } catch (RecordException e) {
            String place = blocks == null ? "" : "block " + blockNumber + ": ";
            throw new RecordException(place + e.getMessage() + ": " + RecordImport.advice(layout));
        }
    }

    private boolean nextBlock() throws IOException {
        blockNumber++;
        byte[] block = blocks == null ? null : blocks.next();
        if (block != null) {
            records = RecordReader.of(new ByteArrayInputStream(block), layout);
        }
        return block != null;
    }

    @Override
    public void close() throws IOException {
        (blocks != null ? blocks : records).close();
    }
}
