package dev.jobplex.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import org.h2.mvstore.DataUtils;
import org.h2.store.fs.FilePathWrapper;

/**
 * Keeps a loss of power from tearing H2's file. H2 takes a chunk for whole if its header and footer agree, but a disk may
 * keep those and lose blocks between them. So the footer is written only once the rest is synced. Public because H2 makes
 * it by reflection.
 */
public final class OrderedChunks extends FilePathWrapper {
    static final String SCHEME = "ordered";

    /** The file's header has a checksum and a second copy. Each write beyond it is one chunk. */
    private static final int FIRST_CHUNK = 2 * 4096;

    private static final int FOOTER = 128;

    @Override
    public String getScheme() {
        return SCHEME;
    }

    @Override
    public FileChannel open(String mode) throws IOException {
        return new Channel(getBase().open(mode));
    }

    @SuppressWarnings("UnsynchronizedOverridesSynchronized") // H2 writes one chunk at a time
    private static final class Channel extends ForwardingChannel {
        private final FileChannel file;

        /** A process that was killed may have left one. */
        private volatile boolean unsyncedChunk = true;

        Channel(FileChannel file) {
            super(file);
            this.file = file;
        }

        @Override
        public int write(ByteBuffer chunk, long at) throws IOException {
            int length = chunk.remaining();
            if (at < FIRST_CHUNK || length <= FOOTER) {
                return super.write(chunk, at);
            }
            if (unsyncedChunk) {
                // This chunk may overwrite what the last one has freed.
                force(false);
            }
            int body = length - FOOTER;
            DataUtils.writeFully(file, at, chunk.slice(chunk.position(), body));
            DataUtils.writeFully(file, at + body, ByteBuffer.allocate(FOOTER));
            force(false);
            DataUtils.writeFully(file, at + body, chunk.position(chunk.position() + body));
            unsyncedChunk = true;
            return length;
        }

        @Override
        public void force(boolean metadata) throws IOException {
            super.force(metadata);
            unsyncedChunk = false;
        }
    }
}
