package dev.jobplex.spool;

import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/** A growing file up to the length that its writer vouched for. Past that may be half a record or, on NFS, a hole. */
final class GrowingInput extends InputStream {
    /** The file has been moved, removed or cut, as when its step ends. */
    static final class Gone extends IOException {
        private static final long serialVersionUID = 1L;

        Gone(IOException cause) {
            super(cause);
        }
    }

    private final InputStream in;
    private long left;

    GrowingInput(Path path, long bytes) throws Gone {
        try {
            in = new FileInputStream(path.toFile());
        } catch (IOException e) {
            throw new Gone(e);
        }
        left = bytes;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws Gone {
        if (left == 0) {
            return -1;
        }
        try {
            int count = in.read(buffer, offset, (int) Math.min(length, left));
            if (count < 0) {
                throw new EOFException();
            }
            left -= count;
            return count;
        } catch (IOException e) {
            throw new Gone(e);
        }
    }

    @Override
    public long skip(long count) throws IOException {
        long skipped = in.skip(Math.min(count, left));
        left -= skipped;
        return skipped;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
