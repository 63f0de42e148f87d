package dev.jobplex.osh.dataset;

import dev.jobplex.engine.Combinable;
import dev.jobplex.engine.Placement;
import dev.jobplex.engine.Player;
import dev.jobplex.engine.Role;
import dev.jobplex.osh.files.Disk;
import dev.jobplex.store.Durable;
import dev.jobplex.store.GrowingFile;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.zip.CRC32C;

/** Writes one player's records as a segment, and leaves that and its {@link Partition} as results. */
final class SegmentWriter implements Combinable.Intake {
    static final int LARGEST_BLOCK = 1 << 28;
    private static final int USUAL_BLOCK = 1 << 17;

    /** Makes the file that a player writes. */
    interface Maker extends Serializable {
        Path create(Player player) throws IOException;
    }

    private final Player player;
    private final Path file;
    private final boolean durable;
    private final OutputStream out;
    private final CRC32C crc = new CRC32C();
    private ByteBuffer block = ByteBuffer.allocate(USUAL_BLOCK).position(Segment.BLOCK_HEADER);
    private long bytes;
    private long records;
    private int checksum;

    private SegmentWriter(Player player, Path file, boolean durable) throws IOException {
        this.player = player;
        this.file = file;
        this.durable = durable;
        this.out = new GrowingFile(file, Disk.folderOf(file));
    }

    /** @param durable whether the player syncs the file, its folder and that folder's name */
    static Role role(Maker files, boolean durable) {
        return Role.combinable(player -> new SegmentWriter(player, files.create(player), durable))
                .placed(Placement.AS_PRODUCER);
    }

    @Override
    public void accept(byte[] data, int offset, int length) throws IOException {
        if (block.remaining() < Integer.BYTES + length) {
            flush();
            if (length > LARGEST_BLOCK - Integer.BYTES) {
                throw player.failure("a record of " + length + " bytes is too long for a data set");
            } else if (block.remaining() < Integer.BYTES + length) {
                block = ByteBuffer.allocate(Segment.BLOCK_HEADER + Integer.BYTES + length)
                        .position(Segment.BLOCK_HEADER);
            }
        }
        block.putInt(length).put(data, offset, length);
        records++;
    }

    private void flush() throws IOException {
        int length = block.position() - Segment.BLOCK_HEADER;
        if (length > 0) {
            crc.reset();
            crc.update(block.array(), Segment.BLOCK_HEADER, length);
            block.putInt(0, length).putInt(Integer.BYTES, (int) crc.getValue());
            out.write(block.array(), 0, block.position());
            bytes += block.position();
            checksum = Segment.chain(checksum, (int) crc.getValue());
            block.position(Segment.BLOCK_HEADER);
        }
    }

    @Override
    public void finish() throws IOException {
        flush();
        out.close();
        player.result(new Partition(player.node().name(), player.node().fastname()));
        if (records > 0) {
            if (durable) {
                Durable.sync(file);
                Durable.sync(Disk.folderOf(file));
                Durable.sync(Disk.folderOf(Disk.folderOf(file)));
            }
            player.result(new Segment(player.partition(), file.toString(), 0, bytes, records, checksum));
        }
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
