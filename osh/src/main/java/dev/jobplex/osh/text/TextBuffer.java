package dev.jobplex.osh.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Bytes that are added to at the end, and reused from record to record. */
public final class TextBuffer {
    /** The digits of 00 to 99. */
    private static final byte[] PAIRS = new byte[200];

    static {
        for (int at = 0; at < PAIRS.length; at++) {
            PAIRS[at] = (byte) ('0' + (at % 2 == 0 ? at / 20 : at / 2 % 10));
        }
    }

    private byte[] data = new byte[256];
    private int length;

    /** The array, which the next addition may replace. */
    public byte[] data() {
        return data;
    }

    public int length() {
        return length;
    }

    public TextBuffer clear() {
        length = 0;
        return this;
    }

    /** Drops all but the first bytes. */
    public void cut(int kept) {
        length = kept;
    }

    /** Adds bytes for the caller to set, and returns where they start. Ask for {@link #data} afterwards. */
    public int extend(int count) {
        int start = length;
        if (start + count > data.length) {
            data = Arrays.copyOf(data, Math.max(start + count, 2 * data.length));
        }
        length += count;
        return start;
    }

    /** Adds one byte. */
    public void add(int value) {
        int at = extend(1);
        data[at] = (byte) value;
    }

    public void add(byte[] source, int offset, int count) {
        int at = extend(count);
        System.arraycopy(source, offset, data, at, count);
    }

    public void add(byte[] source) {
        add(source, 0, source.length);
    }

    public void add(String text) {
        add(text.getBytes(UTF_8));
    }

    public void repeat(int value, int count) {
        int at = extend(count);
        Arrays.fill(data, at, at + count, (byte) value);
    }

    /** Adds an unsigned number, with zeros before it if it has fewer digits than {@code least}. */
    void addDigits(long unsigned, int least) {
        if (unsigned < 0) {
            addDigits(Long.divideUnsigned(unsigned, 10), least - 1);
            add('0' + (int) Long.remainderUnsigned(unsigned, 10));
            return;
        }
        int count = Math.max(least, NumberText.digitsOf(unsigned));
        int start = extend(count);
        long rest = unsigned;
        byte[] digits = data;
        int at = start + count;
        while (at - start >= 2) {
            long higher = rest / 100;
            int pair = 2 * (int) (rest - higher * 100);
            digits[--at] = PAIRS[pair + 1];
            digits[--at] = PAIRS[pair];
            rest = higher;
        }
        if (at > start) {
            digits[start] = (byte) ('0' + rest);
        }
    }

    @Override
    public String toString() {
        return new String(data, 0, length, UTF_8);
    }
}
