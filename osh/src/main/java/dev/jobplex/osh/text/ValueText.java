package dev.jobplex.osh.text;

import dev.jobplex.osh.Word;
import dev.jobplex.osh.row.Row;
import dev.jobplex.osh.row.RowBuilder;
import dev.jobplex.osh.row.Type;
import java.io.Serializable;
import java.math.RoundingMode;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A field's value to and from UTF-8 text. Text and raw data pass as they are: their length is the caller's to check.
 * Any thread may use it.
 *
 * @param time the format of a date, time or timestamp
 * @param rounding of a decimal that is read with more digits than its scale
 * @param padded whether a decimal is written in DataStage's form, with all its digits
 */
public record ValueText(Type type, @Nullable TimeFormat time, RoundingMode rounding, boolean padded)
        implements Serializable {
    /** The default forms. A decimal is padded, and is never rounded. */
    public static ValueText of(Type type) {
        return new ValueText(
                type, type.kind().isTemporal() ? TimeFormat.standard(type) : null, RoundingMode.UNNECESSARY, true);
    }

    /** The mode that DataStage calls ceil, floor, round_inf or trunc_zero. */
    public static RoundingMode rounding(Word name) {
        return switch (name.text().toLowerCase(Locale.ROOT)) {
            case "ceil" -> RoundingMode.CEILING;
            case "floor" -> RoundingMode.FLOOR;
            case "round_inf" -> RoundingMode.HALF_UP;
            case "trunc_zero" -> RoundingMode.DOWN;
            default -> throw name.error("expected ceil, floor, round_inf or trunc_zero, not '" + name.text() + "'");
        };
    }

    /** Sets a field from the bytes from {@code from} up to {@code to}, or throws {@link BadValue}. */
    public void read(byte[] text, int from, int to, RowBuilder row, int field) {
        Type.Kind kind = type.kind();
        if (kind.isInteger()) {
            row.setLong(field, NumberText.readInteger(text, from, to, kind));
        } else if (time != null) {
            row.setLong(field, time.read(text, from, to));
        } else if (kind.isFloat()) {
            row.setDouble(field, NumberText.readFloat(text, from, to, kind));
        } else if (kind != Type.Kind.DECIMAL) {
            row.setBytes(field, text, from, to - from);
        } else if (type.isWide()) {
            row.setDecimal(field, NumberText.fit(NumberText.readExact(text, from, to), type, rounding));
        } else {
            row.setLong(field, NumberText.readDecimal(text, from, to, type, rounding));
        }
    }

    /** Adds the text of a field that is not null. */
    public void write(Row row, int field, TextBuffer to) {
        Type.Kind kind = type.kind();
        if (kind.isInteger()) {
            NumberText.writeInteger(row.getLong(field), kind, to);
        } else if (time != null) {
            time.write(row.getLong(field), to);
        } else if (kind.isFloat()) {
            NumberText.writeFloat(row.getDouble(field), kind, to);
        } else if (kind != Type.Kind.DECIMAL) {
            to.add(row.data(), row.startOf(field), row.lengthOf(field));
        } else if (type.isWide()) {
            NumberText.writeDecimal(row.getDecimal(field), type, padded, to);
        } else {
            NumberText.writeDecimal(row.getLong(field), type, padded, to);
        }
    }
}
