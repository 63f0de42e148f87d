package dev.jobplex.osh.transform;

import dev.jobplex.engine.FlowException;
import dev.jobplex.osh.Place;
import dev.jobplex.osh.row.Field;
import dev.jobplex.osh.row.Type;
import dev.jobplex.osh.transform.runtime.Exact;
import dev.jobplex.osh.transform.runtime.Transfer;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Makes the leaves of expressions, and moves values into records. */
final class Values {
    private static final int LONGEST_NUMBER = 255;

    private final Code code;
    private final Map<String, Integer> inputs = new HashMap<>();

    Values(Code code) {
        this.code = code;
        List<Field> fields = code.input().fields();
        IntStream.range(0, fields.size())
                .forEach(index -> inputs.put(fields.get(index).name(), index));
    }

    /** The index of an input field, or {@link Transfer#NONE}. */
    int indexOf(String name) {
        return inputs.getOrDefault(name, Transfer.NONE);
    }

    Value input(Tokens.Token name) {
        if (indexOf(name.text()) == Transfer.NONE) {
            throw noField(name);
        }
        return input(indexOf(name.text()), name.place());
    }

    FlowException noField(Tokens.Token name) {
        return name.error("the input has no field " + name.text() + "; it has "
                + code.input().listed());
    }

    Value input(int index, Place place) {
        Field field = code.input().field(index);
        return input(field, String.valueOf(index), place).from(new Value.Stored(field.name(), index));
    }

    /** The input field whose index is computed. */
    Value input(Field like, String index, Place place) {
        Type type = like.type();
        String read = switch (Form.of(type)) {
            case LONG -> "in.getLong(" + index + ")";
            case FLOAT -> "in.getDouble(" + index + ")";
            case TEXT -> code.register(Form.TEXT) + ".view(in, " + index + ")";
            case EXACT -> code.register(Form.EXACT) + readExact(type).formatted(index, type.scale());
        };
        return code.value(type, place, read).nullIf(like.nullable() ? "in.isNull(" + index + ")" : null);
    }

    private static String readExact(Type type) {
        if (type.kind() == Type.Kind.UINT64) {
            return ".setUnsigned(in.getLong(%s))";
        }
        return type.isWide() ? ".setWide(in, %s, %s)" : ".set(in.getLong(%s), %s)";
    }

    Value text(String text, Place place) {
        return code.value(Types.STRING, place, code.text(text)).from(new Value.Literal(text));
    }

    Value whole(Type type, long value, Place place) {
        return code.value(type, place, "of(" + value + "L)");
    }

    /** An integer, a decimal if it has a point, or a dfloat if it has an exponent. */
    Value number(String text, Place place) {
        if (text.length() > LONGEST_NUMBER) {
            throw place.error("a number may have " + LONGEST_NUMBER + " characters");
        }
        String lower = text.toLowerCase(Locale.ROOT);
        if (lower.contains("x")) {
            return number(new BigDecimal(new BigInteger(lower.replace("0x", ""), 16)), false, place);
        }
        if (!lower.contains("e")) {
            return number(new BigDecimal(text), text.contains("."), place);
        }
        double value = Double.parseDouble(text);
        if (Double.isInfinite(value)) {
            throw place.error(text + " does not fit in dfloat");
        }
        return code.value(Types.DFLOAT, place, "Double.longBitsToDouble(" + Double.doubleToLongBits(value) + "L)");
    }

    Value number(BigDecimal value, boolean decimal, Place place) {
        int bits = value.unscaledValue().bitLength();
        var literal = new Value.Literal(value.toPlainString());
        if (!decimal && bits < Long.SIZE) {
            return whole(bits < Integer.SIZE ? Types.INT32 : Types.INT64, value.longValue(), place)
                    .from(literal);
        }
        Type type = Types.decimal(Math.max(0, value.precision() - value.scale()), value.scale());
        return code.value(type, place, code.constant(Exact.class, () -> new Exact().set(value)))
                .from(literal);
    }

    Value nothing(Place place) {
        return whole(Types.INT8, 0, place).nullIf("of(true)").from(Value.Plain.NULL);
    }

    /** Zero, empty, blank or 1970. */
    Value zero(Type type, Place place) {
        int length = type.fixed() ? type.length() : 0;
        return code.value(
                        type,
                        place,
                        switch (Form.of(type)) {
                            case LONG -> "of(0L)";
                            case FLOAT -> "(double) of(0L)";
                            case EXACT -> code.register(Form.EXACT) + ".set(0L, " + type.scale() + ")";
                            case TEXT -> code.text((type.kind().isText() ? " " : "\0").repeat(length));
                        })
                .from(new Value.Stored("zero", Transfer.NONE));
    }

    /** The value, which is a fault if it is null. */
    Value need(Value value) {
        return need(value, "");
    }

    /** The value as a field or variable may hold it. */
    Value needFor(Value value, Field target) {
        return target.nullable() ? value : need(value, ", and " + target.name() + " is not nullable");
    }

    private Value need(Value value, String why) {
        if (!value.isNullable()) {
            return value;
        }
        String message = (value.origin() instanceof Value.Stored stored ? stored.name() : "a value") + " is null" + why;
        String check = "present(" + value.nullTest() + ", " + code.constantIndex(() -> message) + ")";
        return code.value(value.type(), value.place(), "after(" + check + ", " + value.code() + ")");
    }

    /** A statement that sets a field of an output record to a value of its type. */
    String put(Value value, int port, int field) {
        String row = "outputs[" + port + "]";
        String put = switch (value.form()) {
            case LONG -> row + ".setLong(" + field + ", " + value.code() + ");";
            case FLOAT -> row + ".setDouble(" + field + ", " + value.code() + ");";
            case TEXT -> value.code() + ".putTo(" + row + ", " + field + ");";
            case EXACT ->
                value.type().isWide()
                        ? value.code() + ".putWide(" + row + ", " + field + ");"
                        : row + ".setLong(" + field + ", " + value.code() + ".bits());";
        };
        return value.isNullable()
                ? "if (" + value.nullTest() + ") " + row + ".setNull(" + field + "); else " + put
                : put;
    }
}
