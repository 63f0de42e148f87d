package dev.jobplex.programs.sort;

import dev.jobplex.records.Decimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** The statistics of a field. They are all zero without values, and unknown after a bad one. */
final class Figures {
    enum Kind {
        MINIMUM,
        MAXIMUM,
        AVERAGE,
        TOTAL
    }

    private final Numeral least = new Numeral();
    private final Numeral greatest = new Numeral();
    private BigInteger carried = BigInteger.ZERO;
    private long sum;
    private long count;
    private boolean spoiled;

    /** @param value null if it is bad */
    void add(@Nullable Numeral value) {
        if (value == null) {
            spoiled = true;
            return;
        }
        if (count == 0 || value.compare(least) < 0) {
            least.set(value);
        }
        if (count == 0 || value.compare(greatest) > 0) {
            greatest.set(value);
        }
        count++;
        if (value.isWide() || Math.abs(sum) > Long.MAX_VALUE - Numeral.FIRST_WIDE) {
            carried = carried.add(BigInteger.valueOf(sum)).add(value.wideValue());
            sum = 0;
        } else {
            sum += value.value();
        }
    }

    /** Null if it is unknown. An average loses its fraction. */
    @Nullable
    Numeral get(Kind kind) {
        if (spoiled) {
            return null;
        }
        BigInteger total = carried.add(BigInteger.valueOf(sum));
        return switch (kind) {
            case MINIMUM -> least;
            case MAXIMUM -> greatest;
            case AVERAGE -> new Numeral().set(Decimal.of(total.divide(BigInteger.valueOf(Math.max(1, count)))));
            case TOTAL -> new Numeral().set(Decimal.of(total));
        };
    }
}
