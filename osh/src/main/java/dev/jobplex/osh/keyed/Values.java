package dev.jobplex.osh.keyed;

import dev.jobplex.engine.Key;
import dev.jobplex.osh.row.Field;
import dev.jobplex.osh.row.Row;
import dev.jobplex.osh.row.RowBuilder;
import dev.jobplex.osh.row.Type;
import dev.jobplex.osh.text.NumberText;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts worked-out or absent values into fields, and shows keys in messages. */
final class Values {
    private static final LocalDate FIRST_DAY = LocalDate.of(1, 1, 1);

    private Values() {}

    /** Null, or if the field cannot be null its type's default, as DataStage has it. */
    static void setAbsent(RowBuilder builder, int index) {
        Field field = builder.schema().field(index);
        Type type = field.type();
        if (field.nullable()) {
            builder.setNull(index);
            return;
        }
        int length = type.fixed() ? type.length() : 0;
        switch (type.kind()) {
            case STRING, USTRING -> builder.setText(index, " ".repeat(length));
            case RAW -> builder.setValue(index, new byte[length]);
            case DATE -> builder.setValue(index, FIRST_DAY);
            case TIMESTAMP -> builder.setValue(index, FIRST_DAY.atStartOfDay());
            default -> builder.setLong(index, 0);
        }
    }

    /** Rounds a number to the field, halves away from zero. False if it is out of the field's range. */
    static boolean set(RowBuilder builder, int index, @Nullable Object value) {
        Type type = builder.schema().field(index).type();
        if (value == null) {
            setAbsent(builder, index);
        } else if (!(value instanceof Number number)) {
            builder.setValue(index, value);
        } else if (type.kind().isFloat()) {
            builder.setDouble(index, type.kind() == Type.Kind.SFLOAT ? number.floatValue() : number.doubleValue());
        } else if (number instanceof Double inexact && !Double.isFinite(inexact)) {
            return false;
        } else {
            BigDecimal exact = number instanceof BigDecimal given ? given : BigDecimal.valueOf(number.doubleValue());
            BigDecimal rounded = exact.setScale(type.scale(), RoundingMode.HALF_UP);
            if (!fits(rounded, type)) {
                return false;
            }
            builder.setDecimal(index, rounded);
        }
        return true;
    }

    private static boolean fits(BigDecimal value, Type type) {
        return type.kind().isInteger()
                ? NumberText.holds(type.kind(), value.unscaledValue())
                : value.precision() <= type.length();
    }

    static String describe(Row row, Key key) {
        return key.parts().stream()
                .map(part -> {
                    Object value = row.getValue(row.schema().indexOf(part.field()));
                    String text = value instanceof byte[] raw ? HexFormat.of().formatHex(raw) : String.valueOf(value);
                    return part.field() + "=" + text.replaceAll("\\p{Cc}", "?");
                })
                .collect(Collectors.joining(", "));
    }
}
