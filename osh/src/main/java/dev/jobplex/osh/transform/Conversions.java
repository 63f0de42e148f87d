package dev.jobplex.osh.transform;

import dev.jobplex.osh.row.Field;
import dev.jobplex.osh.row.Type;
import dev.jobplex.osh.text.BadValue;
import dev.jobplex.osh.text.NumberText;
import dev.jobplex.osh.transform.runtime.Converter;
import dev.jobplex.osh.transform.runtime.Exact;
import dev.jobplex.osh.transform.runtime.Fault;
import dev.jobplex.osh.transform.runtime.Numbers;
import dev.jobplex.osh.transform.runtime.Rounding;
import dev.jobplex.osh.transform.runtime.Text;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Objects;

/** The conversions that an assignment makes by itself. Each checks that the value fits; a null stays null. */
final class Conversions {
    static final String TRUNCATE = "Rounding.TRUNC_ZERO";

    private final Code code;
    private final Values values;
    private final boolean warnsOfCuts;

    Conversions(Code code, Values values, boolean warnsOfCuts) {
        this.code = code;
        this.values = values;
        this.warnsOfCuts = warnsOfCuts;
    }

    /** A value as a field or variable holds it. */
    Value assigned(Value value, Field target) {
        if (value.isNull() && !target.nullable()) {
            throw value.error(target.name() + " is not nullable");
        }
        if (!value.isNull() && !Types.converts(value.type(), target.type())) {
            throw value.error(target.name() + " is of type " + target.type() + ", and cannot be given a value of type "
                    + value.type());
        }
        Value converted = to(target.type(), value);
        return values.needFor(
                value.origin() instanceof Value.Stored ? converted.from(value.origin()) : converted, target);
    }

    Value to(Type type, Value value) {
        if (value.origin() instanceof Value.Unscaled unscaled && type.kind().isNumber()) {
            String rounding = Objects.requireNonNullElse(unscaled.rounding(), TRUNCATE);
            return to(type, unscaled.source(), rounding).nullIf(value.nullTest());
        }
        return to(type, value, TRUNCATE);
    }

    /** @param rounding Java for a {@link Rounding} */
    Value to(Type type, Value value, String rounding) {
        if (value.isNull()) {
            return values.zero(type, value.place()).nullIf(value.nullTest()).from(Value.Plain.COMPUTED);
        }
        if (!Types.converts(value.type(), type)) {
            throw value.error("expected a value of type " + type + ", not " + value.type());
        }
        if (value.origin() instanceof Value.Stored && value.type().equals(type)) {
            return value;
        }
        Value known = value.literal().map(text -> checked(text, value, type)).orElse(value);
        String java = switch (Form.of(type)) {
            case LONG -> type.kind().isTemporal() ? time(known, type) : integer(known, type, rounding);
            case FLOAT -> type.kind() == Type.Kind.SFLOAT ? "Numbers.toSingle(" + real(known) + ")" : real(known);
            case EXACT -> exact(known, type, rounding);
            case TEXT -> fitted(text(known), type);
        };
        return code.value(type, value.place(), java).nullIf(value.nullTest());
    }

    /** Refuses a literal that cannot be converted, and converts one of text once and for all. */
    private Value checked(String text, Value literal, Type type) {
        if (Form.of(type) == Form.TEXT) {
            return literal;
        }
        try {
            if (type.kind().isTemporal()) {
                long time = new Converter(type).readTime(Text.of(text), Text.of(""));
                return values.whole(Types.withMicroseconds(type), time, literal.place());
            }
            BigDecimal number = new Exact().parse(Text.of(text)).toBig();
            if (type.kind().isInteger()) {
                boolean quoted = literal.form() == Form.TEXT;
                NumberText.integerOf(quoted ? number : number.setScale(0, RoundingMode.DOWN), type.kind());
            } else if (type.kind() == Type.Kind.DECIMAL) {
                NumberText.fit(number, type, RoundingMode.DOWN);
            }
            return literal.form() == Form.TEXT ? values.number(number, number.scale() > 0, literal.place()) : literal;
        } catch (Fault fault) {
            throw literal.error(String.valueOf(fault.getMessage()));
        } catch (BadValue bad) {
            throw literal.error(text + " " + bad.getMessage());
        }
    }

    private String integer(Value value, Type type, String rounding) {
        if (value.form() == Form.TEXT) {
            return code.converter(type) + ".readInteger(" + value.code() + ")";
        }
        boolean isLong = value.form() == Form.LONG;
        String whole = isLong
                ? value.code()
                : code.register(Form.EXACT) + ".toLong(" + exact(value, 0) + ", " + rounding + ")";
        return Types.within(isLong ? value.type() : Types.INT64, type)
                ? whole
                : "Numbers.fit(%s, %sL, %sL, \"%s\")"
                        .formatted(whole, Numbers.least(type.kind()), Numbers.most(type.kind()), type);
    }

    private String time(Value value, Type type) {
        Type.Kind from = value.type().kind();
        String java;
        if (from.isText()) {
            java = code.converter(type) + ".readTime(" + value.code() + ", " + code.text("") + ")";
        } else if (from == type.kind()) {
            java = value.code();
        } else if (from == Type.Kind.DATE) {
            java = value.code() + " * Micros.DAY";
        } else {
            java = (type.kind() == Type.Kind.DATE ? "Times.dateOf(" : "Times.timeOf(") + value.code() + ")";
        }
        return type.kind() == Type.Kind.DATE || type.scale() > 0 ? java : "Times.wholeSeconds(" + java + ")";
    }

    /** Java for a number or text as a double. */
    String real(Value value) {
        return switch (value.form()) {
            case LONG -> "((double) " + value.code() + ")";
            case FLOAT -> value.code();
            case EXACT -> value.code() + ".toDouble()";
            case TEXT -> code.converter(Types.DFLOAT) + ".readFloat(" + value.code() + ")";
        };
    }

    private String exact(Value value, Type type, String rounding) {
        String register = code.register(Form.EXACT);
        if (type.kind() == Type.Kind.DECIMAL) {
            return "%s.fit(%s, %s, %s, %s)"
                    .formatted(register, exact(value, type.scale()), type.length(), type.scale(), rounding);
        }
        return value.form() == Form.TEXT
                ? register + ".setUnsigned(" + code.converter(type) + ".readInteger(" + value.code() + "))"
                : register + ".fitUnsigned(" + exact(value, 0) + ", " + rounding + ")";
    }

    /** Java for a number or text as an {@link Exact}. A float is good for so many places. */
    String exact(Value value, int places) {
        return switch (value.form()) {
            case LONG -> code.register(Form.EXACT) + ".set(" + value.code() + ", 0)";
            case FLOAT ->
                code.register(Form.EXACT)
                        + (value.type().kind() == Type.Kind.SFLOAT
                                ? ".parse(" + text(value) + ")"
                                : ".setFloat(" + value.code() + ", " + places + ")");
            case EXACT -> value.code();
            case TEXT -> code.register(Form.EXACT) + ".parse(" + value.code() + ")";
        };
    }

    private String text(Value value) {
        Type type = value.type();
        if (value.form() == Form.TEXT) {
            return value.code();
        }
        if (value.literal().isPresent()) {
            return code.text(value.literal().get());
        }
        String arguments = "(" + code.register(Form.TEXT) + ", ";
        if (type.kind().isTemporal()) {
            return code.converter(type) + ".writeTime" + arguments + value.code() + ", " + code.text("") + ")";
        }
        if (type.kind().isFloat()) {
            return code.converter(type) + ".writeFloat" + arguments + value.code() + ")";
        }
        return type.kind().isInteger()
                ? "Numbers.plain" + arguments + exact(value, 0) + ")"
                : "Numbers.padded" + arguments + exact(value, type, TRUNCATE) + ", " + type.length() + ")";
    }

    private String fitted(String text, Type type) {
        return type.length() == 0
                ? text
                : "fit(%s, %s, %s, %s)".formatted(code.register(Form.TEXT), text, code.type(type), warnsOfCuts);
    }
}
