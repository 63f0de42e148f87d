package dev.jobplex.programs.sort;

import dev.jobplex.records.Layout;
import java.util.Arrays;

/** A reusable buffer for one record as control statements see it: a variable record starts with its RDW. */
final class Row {
    private byte[] bytes = new byte[0];
    private int length;
    private String ddname = "";
    private long number;

    /** The bytes in front of the data in rows of that layout. */
    static int prefixOf(Layout layout) {
        return layout.recfm().isVariable() ? Layout.RDW_LENGTH : 0;
    }

    /** Replaced when the row grows. */
    byte[] bytes() {
        return bytes;
    }

    int length() {
        return length;
    }

    void setLength(int newLength) {
        reserve(newLength);
        length = newLength;
    }

    void reserve(int capacity) {
        if (capacity > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(capacity, 2 * bytes.length));
        }
    }

    /** Fills the buffer from the end of the record up to {@code end}; the record stays as long as it is. */
    void padTo(int end, byte pad) {
        if (end > length) {
            reserve(end);
            Arrays.fill(bytes, length, end, pad);
        }
    }

    void set(byte[] data, int offset, int count) {
        setLength(count);
        System.arraycopy(data, offset, bytes, 0, count);
    }

    void copy(Row other) {
        set(other.bytes, 0, other.length);
        cameFrom(other);
    }

    void stampRdw() {
        bytes[0] = (byte) (length >> Byte.SIZE);
        bytes[1] = (byte) length;
        bytes[2] = 0;
        bytes[3] = 0;
    }

    void cameFrom(String input, long recordNumber) {
        ddname = input;
        number = recordNumber;
    }

    void cameFrom(Row other) {
        cameFrom(other.ddname, other.number);
    }

    long number() {
        return number;
    }

    /** The input record that it was made from, for messages. */
    String origin() {
        return "RECORD " + number + " OF " + ddname;
    }
}
