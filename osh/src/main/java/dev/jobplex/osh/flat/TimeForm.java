package dev.jobplex.osh.flat;

import static dev.jobplex.osh.text.Micros.DAY;
import static dev.jobplex.osh.text.Micros.SECOND;

import dev.jobplex.osh.Word;
import dev.jobplex.osh.row.Row;
import dev.jobplex.osh.row.RowBuilder;
import dev.jobplex.osh.row.Type;
import dev.jobplex.osh.schema.Property;
import dev.jobplex.osh.text.BadValue;
import dev.jobplex.osh.text.TextBuffer;
import dev.jobplex.osh.text.TimeFormat;
import java.util.Optional;

/**
 * A date, time or timestamp as text.
 *
 * @param chosen whether the schema gives the format, and so may leave out fractions of a second
 */
record TimeForm(Type type, TimeFormat format, boolean chosen, boolean checksCentury) implements Form {

    static TimeForm of(Type type, Properties properties, boolean reading) {
        Optional<Word> given = (switch (type.kind()) {
                    case DATE -> properties.last("date_format", "default_date_format");
                    case TIME -> properties.last("time_format", "default_time_format");
                    default -> properties.last("timestamp_format");
                })
                .map(Property::value);
        TimeFormat format =
                given.map(text -> TimeFormat.of(type.kind(), text)).orElseGet(() -> TimeFormat.standard(type));
        if (reading && !format.isReadable()) {
            throw given.orElseThrow()
                    .error("the format '" + given.orElseThrow().text() + "' does not give a whole date");
        }
        return new TimeForm(type, format, given.isPresent(), format.dropsCentury() && format.isReadable());
    }

    @Override
    public int width() {
        return format.width();
    }

    @Override
    public boolean isText() {
        return true;
    }

    @Override
    public void read(byte[] data, int from, int to, RowBuilder row, int field, TextBuffer scratch) {
        long value = format.read(data, from, to);
        if (type.scale() == 0 && type.kind() != Type.Kind.DATE && value % SECOND != 0) {
            throw new BadValue("has a fraction of a second, which needs " + type + "[microseconds]");
        }
        row.setLong(field, value);
    }

    @Override
    public void write(Row row, int field, TextBuffer to, TextBuffer scratch) {
        long value = row.getLong(field);
        if (!chosen && type.scale() == 0 && type.kind() != Type.Kind.DATE && value % SECOND != 0) {
            throw new BadValue("has a fraction of a second, which needs " + type + "[microseconds]");
        }
        int start = to.length();
        format.write(value, to);
        long day = type.kind() == Type.Kind.DATE ? 1 : DAY;
        if (checksCentury && Math.abs(format.read(to.data(), start, to.length()) - value) >= day) {
            throw new BadValue("lies outside the hundred years of its format; give the first, as in %1950yy");
        }
    }
}
