package dev.jobplex.programs.sort;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Reads a field of any numeric format for editing or arithmetic. It serves one thread, and reuses its result. */
final class NumberReader {
    private final Field field;
    private final Format format;
    private final int length;
    private final @Nullable Digits digits;
    private final @Nullable DateDigits date;
    private final Numeral number = new Numeral();

    NumberReader(Field field, FieldRules rules) {
        this.field = field;
        this.format = field.format();
        this.length = field.span().length();
        this.digits = format.family() == Format.Family.DECIMAL ? new Digits(format, length, rules) : null;
        this.date = format.isDate() ? new DateDigits(format, length, rules) : null;
    }

    Numeral read(Row origin) {
        byte[] data = origin.bytes();
        int offset = field.span().offset();
        if (digits != null) {
            digits.read(data, offset);
            return decimal(digits, data, offset, origin);
        }
        if (date != null) {
            date.read(data, offset);
            return valid(date.number(), data, offset, origin);
        }
        long bits = Bytes.unsigned(data, offset, length);
        int unused = Long.SIZE - Byte.SIZE * length;
        return switch (format) {
            case BI -> number.set(false, bits);
            case FI -> number.set(bits << unused >> unused);
            case FL -> number.set(HexFloat.wholePart(bits << unused));
            default -> valid(Stamps.read(format, bits), data, offset, origin);
        };
    }

    private Numeral valid(long value, byte[] data, int offset, Row origin) {
        if (value < 0) {
            throw SortError.badDecimal(field, data, offset, origin);
        }
        return number.set(value);
    }

    /** Of free-form digits only the last 31 count. */
    private Numeral decimal(Digits read, byte[] data, int offset, Row origin) {
        if (read.hasDigitAboveNine()) {
            throw SortError.badDecimal(field, data, offset, origin);
        }
        byte[] values = read.values();
        int split = Math.max(0, values.length - Numeral.NARROW_DIGITS);
        long high = valueOf(values, Math.max(0, values.length - Constant.MOST_DIGITS), split);
        long low = valueOf(values, split, values.length);
        if (high == 0) {
            return number.set(read.negative(), low);
        }
        BigInteger upper = BigInteger.valueOf(high).multiply(BigInteger.valueOf(Numeral.FIRST_WIDE));
        return number.set(read.negative(), upper.add(BigInteger.valueOf(low)));
    }

    private static long valueOf(byte[] digits, int from, int to) {
        long value = 0;
        for (int i = from; i < to; i++) {
            value = 10 * value + digits[i];
        }
        return value;
    }
}
