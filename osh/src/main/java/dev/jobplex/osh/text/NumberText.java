package dev.jobplex.osh.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jobplex.osh.row.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/**
 * Numbers to and from text. A reader takes the bytes from {@code from} up to {@code to}, allows blanks around the
 * number and a sign before it, and throws {@link BadValue} for all else. Common values cost no allocation.
 */
public final class NumberText {
    private static final long[] TENS =
            LongStream.iterate(1, ten -> ten * 10).limit(Type.LONG_DIGITS + 1).toArray();
    private static final int LONGEST = 1000;
    private static final int EXACT_DIGITS = 15;
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d+(\\.\\d*)?|\\.\\d+)([eE][-+]?\\d{1,3})?");

    /** Stands for text that takes the slow way. No number of 18 digits has this value. */
    private static final long UNUSUAL = Long.MIN_VALUE;

    private NumberText() {}

    /** A uint64 is given as the bits of a long. A fraction must be zero. */
    public static long readInteger(byte[] text, int from, int to, Type.Kind kind) {
        long value = plain(text, from, to, 0);
        if (value != UNUSUAL) {
            if (!holds(kind, value)) {
                throw outside(Type.of(kind));
            }
            return value;
        }
        return integerOf(readExact(text, from, to), kind);
    }

    /** As an integer field holds it. */
    public static long integerOf(BigDecimal number, Type.Kind kind) {
        if (number.signum() != 0 && number.stripTrailingZeros().scale() > 0) {
            throw new BadValue("is not a whole number");
        }
        BigInteger whole = number.toBigInteger();
        if (!holds(kind, whole)) {
            throw outside(Type.of(kind));
        }
        return whole.longValue();
    }

    public static boolean holds(Type.Kind kind, BigInteger value) {
        return kind == Type.Kind.UINT64
                ? value.signum() >= 0 && value.bitLength() <= Long.SIZE
                : value.bitLength() < Long.SIZE && holds(kind, value.longValue());
    }

    /** Whether a signed value lies in the range of an integer type. */
    public static boolean holds(Type.Kind kind, long value) {
        return switch (kind) {
            case INT8 -> value == (byte) value;
            case INT16 -> value == (short) value;
            case INT32 -> value == (int) value;
            case UINT8 -> value >>> Byte.SIZE == 0;
            case UINT16 -> value >>> Short.SIZE == 0;
            case UINT32 -> value >>> Integer.SIZE == 0;
            case UINT64 -> value >= 0;
            default -> true;
        };
    }

    /** A decimal that is not wide, without its point. */
    public static long readDecimal(byte[] text, int from, int to, Type type, RoundingMode rounding) {
        long value = plain(text, from, to, type.scale());
        if (value == UNUSUAL) {
            return fit(readExact(text, from, to), type, rounding)
                    .unscaledValue()
                    .longValue();
        }
        if (Math.abs(value) >= TENS[type.length()]) {
            throw outside(type);
        }
        return value;
    }

    /** Any number, just as it is written. It allocates. */
    public static BigDecimal readExact(byte[] text, int from, int to) {
        String number = trimmed(text, from, to);
        if (number.length() > LONGEST || !NUMBER.matcher(number).matches()) {
            throw new BadValue("is not a number");
        }
        return new BigDecimal(number);
    }

    /** The number at the scale of a decimal type that has room for it. */
    public static BigDecimal fit(BigDecimal number, Type type, RoundingMode rounding) {
        if (rounding == RoundingMode.UNNECESSARY && number.stripTrailingZeros().scale() > type.scale()) {
            throw new BadValue("has more digits after the point than " + type + " holds");
        }
        BigDecimal scaled = number.setScale(type.scale(), rounding);
        if (scaled.precision() > type.length()) {
            throw outside(type);
        }
        return scaled;
    }

    /** An sfloat is rounded to its precision. */
    public static double readFloat(byte[] text, int from, int to, Type.Kind kind) {
        int scale = 0;
        for (int at = to - 1; at >= from && to - at <= EXACT_DIGITS; at--) {
            if (text[at] == '.') {
                scale = to - at - 1;
                break;
            }
        }
        long digits = plain(text, from, to, scale);
        boolean single = kind == Type.Kind.SFLOAT;
        // A quotient of two exact values is correctly rounded.
        if (digits != UNUSUAL && (digits != 0 || text[from] == '0')) {
            if (!single && Math.abs(digits) < 1L << 53) {
                return digits / (double) TENS[scale];
            }
            if (single && Math.abs(digits) < 1 << 24 && scale <= 10) {
                return (float) digits / (float) TENS[scale];
            }
        }
        return unusualFloat(trimmed(text, from, to), kind);
    }

    private static double unusualFloat(String number, Type.Kind kind) {
        if (number.length() <= LONGEST && NUMBER.matcher(number).matches()) {
            double value = kind == Type.Kind.SFLOAT ? Float.parseFloat(number) : Double.parseDouble(number);
            if (Double.isInfinite(value)) {
                throw outside(Type.of(kind));
            }
            return value;
        }
        return switch (number.toLowerCase(Locale.ROOT)) {
            case "nan" -> Double.NaN;
            case "inf", "+inf", "infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            default -> throw new BadValue("is not a number");
        };
    }

    /** The number times ten to the {@code scale}, if it is a sign, digits and a point and that is exact. */
    private static long plain(byte[] text, int from, int to, int scale) {
        int at = from;
        while (at < to && text[at] == ' ') {
            at++;
        }
        boolean negative = at < to && text[at] == '-';
        if (negative || (at < to && text[at] == '+')) {
            at++;
        }
        int start = at;
        long value = 0;
        for (int digit; at < to && (digit = (text[at] - '0') & 0xFF) <= 9; at++) {
            value = value * 10 + digit;
        }
        int whole = at - start;
        int fraction = 0;
        if (at < to && text[at] == '.') {
            for (int digit; ++at < to && (digit = (text[at] - '0') & 0xFF) <= 9; fraction++) {
                value = value * 10 + digit;
            }
        }
        while (at < to && text[at] == ' ') {
            at++;
        }
        if (at < to || whole + fraction == 0 || fraction > scale || whole + scale > Type.LONG_DIGITS) {
            return UNUSUAL;
        }
        return (negative ? -value : value) * TENS[scale - fraction];
    }

    public static void writeInteger(long value, Type.Kind kind, TextBuffer to) {
        boolean negative = value < 0 && kind != Type.Kind.UINT64;
        if (negative) {
            to.add('-');
        }
        to.addDigits(negative ? -value : value, 1);
    }

    /**
     * A decimal that is not wide.
     *
     * @param padded DataStage's form, which has a blank or minus, all the type's digits, and always a point
     */
    public static void writeDecimal(long unscaled, Type type, boolean padded, TextBuffer to) {
        if (unscaled < 0 || padded) {
            to.add(unscaled < 0 ? '-' : ' ');
        }
        writeScaled(Math.abs(unscaled), padded ? type.length() : type.scale() + 1, type.scale(), to);
        if (padded && type.scale() == 0) {
            to.add('.');
        }
    }

    /** The same for a decimal of any width, at the type's scale. */
    public static void writeDecimal(BigDecimal number, Type type, boolean padded, TextBuffer to) {
        if (!padded) {
            to.add(number.toPlainString());
            return;
        }
        String digits = number.unscaledValue().abs().toString();
        String all = "0".repeat(Math.max(0, type.length() - digits.length())) + digits;
        int point = all.length() - type.scale();
        to.add((number.signum() < 0 ? "-" : " ") + all.substring(0, point) + "." + all.substring(point));
    }

    /** Few digits that read back as the same value; an exponent only if it is very large or small. */
    public static void writeFloat(double value, Type.Kind kind, TextBuffer to) {
        boolean single = kind == Type.Kind.SFLOAT;
        double size = Math.abs(value);
        for (int scale = 0; scale <= 10 && size * TENS[scale] < (single ? 1 << 24 : TENS[EXACT_DIGITS]); scale++) {
            long digits = Math.round(size * TENS[scale]);
            if (single ? (float) digits / (float) TENS[scale] == (float) size : digits / (double) TENS[scale] == size) {
                if (Double.doubleToRawLongBits(value) < 0) {
                    to.add('-');
                }
                writeScaled(digits, scale + 1, scale, to);
                return;
            }
        }
        String text = single ? Float.toString((float) value) : Double.toString(value);
        to.add(
                size >= 1e-5 && size < 1e19
                        ? new BigDecimal(text).stripTrailingZeros().toPlainString()
                        : text);
    }

    private static void writeScaled(long magnitude, int leastDigits, int scale, TextBuffer to) {
        to.addDigits(magnitude, leastDigits);
        if (scale > 0) {
            int point = to.extend(1) - scale;
            System.arraycopy(to.data(), point, to.data(), point + 1, scale);
            to.data()[point] = '.';
        }
    }

    static int digitsOf(long magnitude) {
        // 1233 / 4096 is just under the decimal digits that a bit is worth.
        int fewest = (Long.SIZE - Long.numberOfLeadingZeros(magnitude)) * 1233 / 4096;
        return Math.max(1, magnitude >= TENS[fewest] ? fewest + 1 : fewest);
    }

    private static String trimmed(byte[] text, int from, int to) {
        return new String(text, from, to - from, ISO_8859_1).strip();
    }

    private static BadValue outside(Type type) {
        return new BadValue("is outside the range of " + type);
    }
}
