package dev.jobplex.programs.sort;

import dev.jobplex.records.Decimal;
import dev.jobplex.records.NumberCodec;
import java.math.BigInteger;

/** One field of SUM or DUPKEYS, while the records of a key are gathered. */
final class Total {
    private final Summary.Operation operation;
    private final Field field;
    private final Span span;
    private final NumberReader reader;
    private final NumberCodec codec;
    private final NumberStyle.Writer writer;

    /** Of the narrow numbers that the field holds. */
    private final long least;

    private final long most;
    private final Numeral value = new Numeral();
    private final Numeral proposed = new Numeral();

    /** These stand for the two numbers if the field is floating point. */
    private long floating;

    private long proposedFloating;

    Total(Summary.Item item, Encoding encoding, boolean printable) {
        this.operation = item.operation();
        this.field = item.field();
        this.span = field.span();
        Format format = field.format() == Format.FL ? Format.FI : field.format();
        var plus = format == Format.ZD && printable ? NumberCodec.Plus.F : NumberCodec.Plus.C;
        this.reader = encoding.numbers(field);
        this.codec = encoding.codec(format, plus);
        this.writer = new NumberStyle.Converted(format, plus, span.length()).bind(encoding);
        int bits = Byte.SIZE * span.length() - (format == Format.FI ? 1 : 0);
        this.most = format.family() == Format.Family.BINARY
                ? Long.MAX_VALUE >> Math.max(0, Long.SIZE - 1 - bits)
                : Powers.ten(Math.min(field.digits(), Numeral.NARROW_DIGITS)) - 1;
        this.least = format == Format.FI ? -most - 1 : -most;
    }

    void start(Row first) {
        if (field.format() == Format.FL) {
            floating = floatingOf(first);
        } else {
            value.set(read(first));
        }
    }

    /** Works out the result with one more record, and says whether the field can hold it. */
    boolean propose(Row row) {
        if (field.format() == Format.FL) {
            proposedFloating = HexFloat.add(floating, floatingOf(row), span.length());
            return !HexFloat.overflows(floating, floatingOf(row), span.length());
        }
        Numeral next = read(row);

        if (operation == Summary.Operation.MIN || operation == Summary.Operation.MAX) {
            int order = next.compare(value);
            proposed.set((operation == Summary.Operation.MIN ? order < 0 : order > 0) ? next : value);
            return true;
        }
        if (value.isWide() || next.isWide()) {
            proposed.set(Decimal.of(value.wideValue().add(next.wideValue())));
        } else {
            proposed.set(value.value() + next.value());
        }
        return operation == Summary.Operation.AVG || fits(proposed);
    }

    private boolean fits(Numeral number) {
        return number.isWide()
                ? codec.fits(number.toDecimal(), span.length())
                : number.value() >= least && number.value() <= most;
    }

    void accept() {
        value.set(proposed);
        floating = proposedFloating;
    }

    /** @param count of the records that were gathered */
    void write(Row into, long count) {
        into.setLength(Math.max(into.length(), span.end()));
        if (field.format() == Format.FL) {
            Bytes.put(floating >>> unusedBits(), into.bytes(), span.offset(), span.length());
            return;
        }
        if (operation == Summary.Operation.AVG && value.isWide()) {
            value.set(Decimal.of(value.wideValue().divide(BigInteger.valueOf(count))));
        } else if (operation == Summary.Operation.AVG) {
            value.set(value.value() / count);
        }
        writer.write(value, into.bytes(), span.offset());
    }

    /** Unlike editing, adding refuses a bad sign. */
    private Numeral read(Row row) {
        if (!codec.hasValidSign(row.bytes()[span.end() - 1])) {
            throw SortError.badDecimal(field, row.bytes(), span.offset(), row);
        }
        return reader.read(row);
    }

    private long floatingOf(Row row) {
        return Bytes.unsigned(row.bytes(), span.offset(), span.length()) << unusedBits();
    }

    private int unusedBits() {
        return Long.SIZE - Byte.SIZE * span.length();
    }
}
