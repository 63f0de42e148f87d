package dev.jobplex.store;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * The statements with which one transaction has changed rows, in the form that the {@link Journal} stores. Each is its
 * text, its values as an array, and the number of rows that it changed.
 */
final class Changes {
    /** How far the recording had got. */
    record Mark(int bytes, boolean whole) {}

    /** Stored by their order. */
    private enum Tag {
        NULL,
        FALSE,
        TRUE,
        INT,
        LONG,
        BYTES,
        ASCII,
        UTF_16,
        ARRAY
    }

    /** A larger transaction goes straight to the database's file. */
    static final int MOST_BYTES = 1 << 20;

    private static final Tag[] TAGS = Tag.values();

    private final ByteBuffer recorded = ByteBuffer.allocate(MOST_BYTES);
    private boolean whole = true;

    void add(String statement, @Nullable Object[] values, int rows) {
        if (rows > 0) {
            whole = whole && put(statement) && put(values) && put(rows);
        }
    }

    /** False if something was too large, or of a type that has no stored form. */
    boolean isWhole() {
        return whole;
    }

    boolean isEmpty() {
        return whole && recorded.position() == 0;
    }

    Mark mark() {
        return new Mark(recorded.position(), whole);
    }

    void rollBackTo(Mark mark) {
        recorded.position(mark.bytes());
        whole = mark.whole();
    }

    void clear() {
        rollBackTo(new Mark(0, true));
    }

    ByteBuffer bytes() {
        return recorded.slice(0, recorded.position());
    }

    private boolean put(@Nullable Object value) {
        if (!hasRoom(0)) {
            return false;
        }
        if (value == null) {
            tag(Tag.NULL);
        } else if (value instanceof Boolean truth) {
            tag(truth ? Tag.TRUE : Tag.FALSE);
        } else if (value instanceof Integer number) {
            tag(Tag.INT).putInt(number);
        } else if (value instanceof Long number) {
            tag(Tag.LONG).putLong(number);
        } else if (value instanceof byte[] bytes && hasRoom(bytes.length)) {
            tag(Tag.BYTES).putInt(bytes.length).put(bytes);
        } else if (value instanceof String text && hasRoom(2L * text.length())) {
            putText(text);
        } else if (value instanceof Object[] items) {
            tag(Tag.ARRAY).putInt(items.length);
            for (Object item : items) {
                if (!put(item)) {
                    return false;
                }
            }
        } else {
            return false;
        }
        return true;
    }

    /** An encoder would replace half of a surrogate pair, which H2 keeps. */
    private void putText(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.US_ASCII);
        if (new String(bytes, StandardCharsets.ISO_8859_1).equals(text)) {
            tag(Tag.ASCII).putInt(bytes.length).put(bytes);
        } else {
            tag(Tag.UTF_16).putInt(text.length());
            text.chars().forEach(unit -> recorded.putChar((char) unit));
        }
    }

    private boolean hasRoom(long bytes) {
        return recorded.remaining() > Long.BYTES + bytes;
    }

    @SuppressWarnings("EnumOrdinal")
    private ByteBuffer tag(Tag tag) {
        return recorded.put((byte) tag.ordinal());
    }

    /** Runs recorded statements again, on the rows that they first met. */
    static void replay(ByteBuffer stored, Sql sql) throws SQLException {
        while (stored.hasRemaining()) {
            if (!(get(stored) instanceof String statement
                    && get(stored) instanceof Object[] values
                    && get(stored) instanceof Integer rows
                    && sql.update(statement, values) == rows)) {
                throw new SQLException("its journal does not fit its rows");
            }
        }
    }

    private static @Nullable Object get(ByteBuffer stored) {
        return switch (TAGS[stored.get()]) {
            case NULL -> null;
            case FALSE -> false;
            case TRUE -> true;
            case INT -> stored.getInt();
            case LONG -> stored.getLong();
            case BYTES -> getBytes(stored, stored.getInt());
            case ASCII -> new String(getBytes(stored, stored.getInt()), StandardCharsets.US_ASCII);
            case UTF_16 ->
                ByteBuffer.wrap(getBytes(stored, 2 * stored.getInt()))
                        .asCharBuffer()
                        .toString();
            case ARRAY -> {
                @Nullable Object[] items = new Object[stored.getInt()];
                for (int i = 0; i < items.length; i++) {
                    items[i] = get(stored);
                }
                yield items;
            }
        };
    }

    private static byte[] getBytes(ByteBuffer stored, int length) {
        byte[] bytes = new byte[length];
        stored.get(bytes);
        return bytes;
    }
}
