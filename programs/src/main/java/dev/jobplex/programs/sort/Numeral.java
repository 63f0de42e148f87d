package dev.jobplex.programs.sort;

import dev.jobplex.records.Decimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * A whole number that is set again for each record. It has a sign of its own, because decimal fields can hold -0. Up to
 * 18 digits it is a long; only beyond that is it wide.
 */
final class Numeral {
    static final int NARROW_DIGITS = 18;
    static final long FIRST_WIDE = 1_000_000_000_000_000_000L;

    private static final BigInteger BIG_FIRST_WIDE = BigInteger.valueOf(FIRST_WIDE);

    private boolean negative;
    private long magnitude;
    private @Nullable BigInteger wide;

    boolean negative() {
        return negative;
    }

    boolean isWide() {
        return wide != null;
    }

    /** Only of a number that is not wide. */
    long magnitude() {
        return magnitude;
    }

    /** Only of a number that is not wide. */
    long value() {
        return negative ? -magnitude : magnitude;
    }

    BigInteger wideMagnitude() {
        return wide != null ? wide : BigInteger.valueOf(magnitude);
    }

    BigInteger wideValue() {
        return negative ? wideMagnitude().negate() : wideMagnitude();
    }

    /** By value, so -0 equals +0. */
    int compare(Numeral other) {
        return isWide() || other.isWide()
                ? wideValue().compareTo(other.wideValue())
                : Long.compare(value(), other.value());
    }

    Numeral set(long value) {
        return set(value < 0, Math.abs(value));
    }

    /** @param unsigned all of its 64 bits count */
    Numeral set(boolean minus, long unsigned) {
        negative = minus;
        boolean narrow = unsigned >= 0 && unsigned < FIRST_WIDE;
        magnitude = narrow ? unsigned : 0;
        wide = narrow ? null : new BigInteger(Long.toUnsignedString(unsigned));
        return this;
    }

    Numeral set(boolean minus, BigInteger unsigned) {
        negative = minus;
        boolean narrow = unsigned.compareTo(BIG_FIRST_WIDE) < 0;
        magnitude = narrow ? unsigned.longValue() : 0;
        wide = narrow ? null : unsigned;
        return this;
    }

    Numeral set(Numeral other) {
        negative = other.negative;
        magnitude = other.magnitude;
        wide = other.wide;
        return this;
    }

    Numeral set(Decimal number) {
        return set(number.negative(), number.magnitude());
    }

    Decimal toDecimal() {
        return new Decimal(negative, wideMagnitude());
    }
}
