package dev.jobplex.osh.flat;

import dev.jobplex.osh.row.Row;
import dev.jobplex.osh.row.RowBuilder;
import dev.jobplex.osh.row.Type;
import dev.jobplex.osh.schema.Property;
import dev.jobplex.osh.text.BadValue;
import dev.jobplex.osh.text.Days;
import dev.jobplex.osh.text.Micros;
import dev.jobplex.osh.text.NumberText;
import dev.jobplex.osh.text.TextBuffer;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;

/**
 * Integers in two's complement, IEEE floats, a date as a count of days, a time as seconds since midnight, and a
 * timestamp as both.
 *
 * @param firstDay the day from which dates count, in days since 1970
 * @param isText whether the count of a date or time is in decimal digits
 */
record BinaryForm(Type.Kind kind, boolean bigEndian, long firstDay, boolean isText) implements Form {

    static BinaryForm of(Type.Kind kind, Properties properties) {
        long firstDay = properties
                .last("days_since", "julian")
                .filter(origin -> origin.name().equals("days_since"))
                .map(BinaryForm::day)
                .orElse(-Days.JULIAN_1970);
        return new BinaryForm(kind, properties.bigEndian(), firstDay, properties.prefers("text", "binary"));
    }

    private static long day(Property origin) {
        try {
            return LocalDate.parse(origin.value().text()).toEpochDay();
        } catch (DateTimeParseException e) {
            throw origin.error("days_since needs a date such as '1900-01-01'");
        }
    }

    @Override
    public int width() {
        return switch (kind) {
            case INT8, UINT8 -> 1;
            case INT16, UINT16 -> 2;
            case INT64, UINT64, DFLOAT, TIMESTAMP -> 8;
            default -> isText ? 0 : 4;
        };
    }

    @Override
    public void read(byte[] data, int from, int to, RowBuilder row, int field, TextBuffer scratch) {
        if (!isText && to - from != width()) {
            throw new BadValue("is not " + width() + " bytes long");
        }
        long bits = isText
                ? NumberText.readInteger(data, from, to, Type.Kind.INT32)
                : Bytes.readUnsigned(data, from, width(), bigEndian);
        long value = switch (kind) {
            case INT8 -> (byte) bits;
            case INT16 -> (short) bits;
            case INT32 -> (int) bits;
            case SFLOAT -> Double.doubleToLongBits(Float.intBitsToFloat((int) bits));
            case DATE -> date((int) bits);
            case TIME -> time((int) bits);
            case TIMESTAMP ->
                date((int) (bigEndian ? bits >> 32 : bits)) * Micros.DAY + time((int) (bigEndian ? bits : bits >> 32));
            default -> bits;
        };
        row.setLong(field, value);
    }

    private long date(int count) {
        if (firstDay + count < Days.FIRST || firstDay + count > Days.LAST) {
            throw new BadValue("is outside the years 1 to 9999");
        }
        return firstDay + count;
    }

    private static long time(int seconds) {
        if (seconds < 0 || seconds >= Micros.DAY / Micros.SECOND) {
            throw new BadValue("is not a valid time");
        }
        return seconds * Micros.SECOND;
    }

    @Override
    public void write(Row row, int field, TextBuffer to, TextBuffer scratch) {
        long value = row.getLong(field);
        long bits = switch (kind) {
            case SFLOAT -> Float.floatToIntBits((float) row.getDouble(field));
            case DATE -> value - firstDay;
            case TIME -> seconds(value);
            case TIMESTAMP -> {
                long day = (Math.floorDiv(value, Micros.DAY) - firstDay) & 0xFFFF_FFFFL;
                yield bigEndian ? day << 32 | seconds(value) : seconds(value) << 32 | day;
            }
            default -> value;
        };
        if (isText) {
            NumberText.writeInteger(bits, Type.Kind.INT32, to);
        } else {
            int at = to.extend(width());
            Bytes.write(bits, to.data(), at, width(), bigEndian);
        }
    }

    private static long seconds(long micros) {
        if (micros % Micros.SECOND != 0) {
            throw new BadValue("has a fraction of a second, which its binary form cannot hold");
        }
        return Math.floorMod(micros, Micros.DAY) / Micros.SECOND;
    }
}
