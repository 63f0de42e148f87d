package dev.jobplex.store;

import java.io.IOException;
import java.io.InputStream;
import java.util.Iterator;
import java.util.List;

/** Reads streams one after another, opening each when it is reached. */
final class JoinedInput extends InputStream {
    /** A stream that is not yet open. */
    interface Source {
        InputStream open() throws IOException;
    }

    private final Iterator<Source> sources;
    private InputStream current = InputStream.nullInputStream();

    JoinedInput(List<Source> sources) {
        this.sources = sources.iterator();
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = current.read(buffer, offset, length);
        while (count < 0 && sources.hasNext()) {
            current.close();
            current = sources.next().open();
            count = current.read(buffer, offset, length);
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        current.close();
    }
}
