package dev.jobplex.records;

import java.io.IOException;

/** Some consecutive records of a file. Closing it closes the file. */
public final class RecordSlice implements RecordReader {
    private final RecordReader whole;
    private long toSkip;
    private long left;

    public RecordSlice(RecordReader whole, long skipped, long most) {
        this.whole = whole;
        toSkip = skipped;
        left = most;
    }

    @Override
    public Layout layout() {
        return whole.layout();
    }

    @Override
    public int read(byte[] buffer, int offset) throws IOException {
        for (; toSkip > 0; toSkip--) {
            if (whole.read(buffer, offset) < 0) {
                toSkip = 0;
                left = 0;
            }
        }
        if (left == 0) {
            return -1;
        }
        left--;
        return whole.read(buffer, offset);
    }

    @Override
    public void close() throws IOException {
        whole.close();
    }
}
