package dev.jobplex.osh.row;

import java.io.Serializable;
import java.util.Locale;

/**
 * The type of a field.
 *
 * @param length a decimal's digits; the most characters of text or bytes of raw data, or 0 for no bound
 * @param scale a decimal's digits after the point; 6 for a time or timestamp that shows microseconds
 * @param fixed whether text or raw data always has its full length
 */
public record Type(Kind kind, int length, int scale, boolean fixed) implements Serializable {
    /** The most digits of a decimal that is held in a long. */
    public static final int LONG_DIGITS = 18;

    public static final int MOST_DIGITS = 255;

    /** Each is spelled in a schema as its name in lower case. */
    public enum Kind {
        INT8,
        INT16,
        INT32,
        INT64,
        UINT8,
        UINT16,
        UINT32,
        /** Held as the bits of a long. */
        UINT64,
        SFLOAT,
        DFLOAT,
        /** Held without its point. */
        DECIMAL,
        STRING,
        USTRING,
        RAW,
        /** Held as days since 1970. */
        DATE,
        /** Held as microseconds since midnight. */
        TIME,
        /** Held as microseconds since 1970, in no zone. */
        TIMESTAMP;

        public boolean isInteger() {
            return compareTo(UINT64) <= 0;
        }

        public boolean isFloat() {
            return this == SFLOAT || this == DFLOAT;
        }

        public boolean isNumber() {
            return compareTo(DECIMAL) <= 0;
        }

        public boolean isTemporal() {
            return compareTo(DATE) >= 0;
        }

        public boolean isText() {
            return this == STRING || this == USTRING;
        }
    }

    /** With no length and no scale. */
    public static Type of(Kind kind) {
        return new Type(kind, 0, 0, false);
    }

    public static Type decimal(int digits, int scale) {
        return new Type(Kind.DECIMAL, digits, scale, false);
    }

    /** Whether it is a decimal that is too long for a long. */
    public boolean isWide() {
        return kind == Kind.DECIMAL && length > LONG_DIGITS;
    }

    /** Whether its value lies behind the slots of a {@link Row}. */
    public boolean isBytes() {
        return kind.isText() || kind == Kind.RAW || isWide();
    }

    /** The most digits of an integer or decimal. */
    public int digits() {
        return switch (kind) {
            case INT8, UINT8 -> 3;
            case INT16, UINT16 -> 5;
            case INT32, UINT32 -> 10;
            case INT64 -> 19;
            case UINT64 -> 20;
            default -> length;
        };
    }

    /** As a schema spells it. */
    @Override
    public String toString() {
        String name = kind.name().toLowerCase(Locale.ROOT);
        if (kind == Kind.DECIMAL) {
            return name + "[" + length + "," + scale + "]";
        }
        if (scale > 0) {
            return name + "[microseconds]";
        }
        return length == 0 ? name : name + "[" + (fixed ? "" : "max=") + length + "]";
    }
}
