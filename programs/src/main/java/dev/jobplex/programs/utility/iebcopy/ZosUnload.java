package dev.jobplex.programs.utility.iebcopy;

import dev.jobplex.records.CodePage;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordException;
import dev.jobplex.records.RecordFormat;
import dev.jobplex.records.RecordReader;
import dev.jobplex.records.RecordWriter;
import dev.jobplex.records.ZosName;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Reads a PDS that IEBCOPY unloaded on z/OS: two header records, and then the disk's blocks, each behind its address.
 * The directory comes first, and finds a member by the relative track and record (TTR) of its first block.
 */
final class ZosUnload {
    private static final int IDENTIFIER = 0xCA6D0F;
    private static final int SHORTEST_HEADER = 28;
    private static final int HEADER_COUNT_AT = 36;
    private static final int INCOMPLETE = 0x80;
    private static final int PDSE = 0x41;
    private static final int EXTENT_LENGTH = 16;
    private static final int DIRECTORY_KEY_LENGTH = 8;
    private static final int NAME_LENGTH = 8;
    private static final int MOST_HEADS_OF_LARGE_VOLUME = 16;

    private final RecordReader in;
    private final ByteBuffer header;
    private final Map<Integer, List<String>> unread = new HashMap<>();
    private ByteBuffer extents = ByteBuffer.allocate(0);
    private ByteBuffer record = ByteBuffer.allocate(0);

    /** A block of the disk; one without data ends a member. */
    private record Block(int extent, int cylinder, int head, int number, int keyLength, ByteBuffer data) {}

    ZosUnload(RecordReader in, byte[] header) {
        this.in = in;
        this.header = ByteBuffer.wrap(header);
    }

    static boolean startsWith(byte[] first) {
        return first.length >= SHORTEST_HEADER && (ByteBuffer.wrap(first).getInt() & 0xFFFFFF) == IDENTIFIER;
    }

    void read(StagedMembers members) throws IOException {
        if ((header.get(0) & INCOMPLETE) != 0) {
            throw new RecordException("z/OS marked this unload as incomplete");
        }
        if ((header.get(0) & PDSE) != 0) {
            throw new RecordException("a z/OS unload of a PDSE is not supported; copy it to a PDS and unload that");
        }
        try {
            Layout layout = layout();
            extents = nextRecord();
            int headers = header.limit() >= HEADER_COUNT_AT + 2 ? header.getChar(HEADER_COUNT_AT) : 0;
            for (int i = 2; i < headers; i++) {
                nextRecord();
            }
            readDirectory(layout.codePage());
            while (!unread.isEmpty()) {
                readMember(layout, members);
            }
        } catch (IndexOutOfBoundsException | BufferUnderflowException | IllegalArgumentException e) {
            throw new RecordException("the z/OS unload is damaged, or has lost its record lengths");
        }
    }

    private Layout layout() throws RecordException {
        int flags = header.get(10) & 0xFF;
        String format = switch (flags >> 6) {
            case 1 -> "V";
            case 2 -> "F";
            default -> throw new RecordException("z/OS load modules (RECFM=U) cannot run here; compile their sources");
        };
        String control = (flags & 0x04) != 0 ? "A" : (flags & 0x02) != 0 ? "M" : "";
        int lrecl = header.getChar(8) != 0 ? header.getChar(8) : header.getChar(6);
        CodePage tagged = in.layout().codePage();
        return new Layout(
                RecordFormat.valueOf(format + ((flags & 0x10) != 0 ? "B" : "") + control),
                lrecl,
                tagged.isEbcdic() ? tagged : CodePage.named("037"));
    }

    private void readDirectory(CodePage codePage) throws IOException {
        byte[] name = new byte[NAME_LENGTH];
        while (true) {
            ByteBuffer entries = nextBlock().data();
            entries.limit(entries.getChar(0)).position(2);
            while (entries.hasRemaining()) {
                entries.get(name);
                if (name[0] == (byte) 0xFF) {
                    return;
                }
                int pointer = entries.getInt();
                entries.position(entries.position() + 2 * (pointer & 0x1F));
                String member = codePage.decode(name).stripTrailing();
                if (!ZosName.isValid(member)) {
                    throw new RecordException("'" + member + "' is not a member name here");
                }
                unread.computeIfAbsent(pointer >>> 8, ttr -> new ArrayList<>()).add(member);
            }
        }
    }

    private void readMember(Layout layout, StagedMembers members) throws IOException {
        Block block = nextBlock();
        // Spare directory blocks, and the directory's end, have no address.
        boolean directory = block.keyLength() == DIRECTORY_KEY_LENGTH || block.number() == 0;
        List<String> names = directory ? null : unread.remove(ttr(block));
        if (names == null) {
            return;
        }
        try (RecordWriter out = members.add(names, layout)) {
            for (; block.data().hasRemaining(); block = nextBlock()) {
                ByteBuffer data = block.data();
                boolean variable = layout.recfm().isVariable();
                data.position(variable ? Layout.RDW_LENGTH : 0);
                while (data.hasRemaining()) {
                    int length = variable ? (data.getInt() >>> 16) - Layout.RDW_LENGTH : layout.lrecl();
                    int start = data.position();
                    Objects.checkFromIndexSize(start, length, data.limit());
                    out.write(data.array(), data.arrayOffset() + start, length);
                    data.position(start + length);
                }
            }
        }
    }

    private int ttr(Block block) {
        int track = 0;
        for (int earlier = 1; earlier <= block.extent(); earlier++) {
            track += extents.getChar(earlier * EXTENT_LENGTH + 14);
        }
        int at = (block.extent() + 1) * EXTENT_LENGTH;
        track += track(block.cylinder(), block.head()) - track(extents.getChar(at + 6), extents.getChar(at + 8));
        return track << 8 | block.number();
    }

    /** On a large volume the head's upper twelve bits belong to the cylinder. */
    private int track(int cylinder, int head) {
        int heads = header.getChar(26);
        return heads > MOST_HEADS_OF_LARGE_VOLUME
                ? cylinder * heads + head
                : ((head >> 4) << 16 | cylinder) * heads + (head & 0xF);
    }

    private Block nextBlock() throws IOException {
        while (!record.hasRemaining()) {
            record = nextRecord();
        }
        int at = record.position();
        int keyLength = record.get(at + 9) & 0xFF;
        ByteBuffer data = record.slice(at + 12 + keyLength, record.getChar(at + 10));
        record.position(at + 12 + keyLength + data.limit());
        return new Block(
                record.get(at + 1) & 0xFF,
                record.getChar(at + 4),
                record.getChar(at + 6),
                record.get(at + 8) & 0xFF,
                keyLength,
                data);
    }

    private ByteBuffer nextRecord() throws IOException {
        byte[] next = in.next();
        if (next == null) {
            throw new RecordException("the z/OS unload ends too soon");
        }
        return ByteBuffer.wrap(next);
    }
}
