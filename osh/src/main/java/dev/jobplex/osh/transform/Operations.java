package dev.jobplex.osh.transform;

import dev.jobplex.osh.Place;
import dev.jobplex.osh.row.Type;
import dev.jobplex.osh.transform.runtime.Exact;
import dev.jobplex.osh.transform.runtime.Numbers;
import dev.jobplex.osh.transform.runtime.Text;
import java.math.BigDecimal;
import java.util.Map;

/** The operators of expressions. Their operands are not null, but for those of a choice. */
final class Operations {
    private static final Map<String, String> METHODS = Map.of(
            "+",
            "add",
            "-",
            "subtract",
            "*",
            "multiply",
            "/",
            "divide",
            "%",
            "remainder",
            "<<",
            "shiftLeft",
            ">>",
            "shiftRight");

    private final Code code;
    private final Values values;
    private final Conversions conversions;

    Operations(Code code, Values values, Conversions conversions) {
        this.code = code;
        this.values = values;
        this.conversions = conversions;
    }

    /** A value that something is computed from. */
    Value operand(Value value) {
        return values.need(scaled(value));
    }

    /** Refuses a rounding that would have no scale to round to. */
    static Value scaled(Value value) {
        if (value.origin() instanceof Value.Unscaled unscaled && unscaled.rounding() != null) {
            throw value.error("this rounds to the scale of what it is assigned to; within an expression, use round");
        }
        return value;
    }

    /** Java that tells whether a number is not zero. */
    String isTrue(Value given) {
        Value value = operand(given);
        if (!value.type().kind().isNumber()) {
            throw value.error("a condition must be a number, not of type " + value.type());
        }
        return "(" + value.code() + (value.form() == Form.EXACT ? ".signum()" : "") + " != 0)";
    }

    Value binary(String operator, Value left, Value right, Place place) {
        Value result = switch (operator) {
            case "&&", "||" -> code.truth(place, isTrue(left) + operator + isTrue(right));
            case "==", "!=", "<", "<=", ">", ">=" ->
                code.truth(place, comparison(operator, operand(left), operand(right), place));
            case "&", "|", "^", "<<", ">>" -> bits(operator, operand(left), operand(right), place);
            default -> arithmetic(operator, operand(left), operand(right), place);
        };
        return new Value(result.type(), result.code(), null, left.place(), result.origin());
    }

    Value negate(Value given, Place place) {
        Value value = operand(given);
        if (!value.type().kind().isNumber()) {
            throw place.error("a sign needs a number, not a value of type " + value.type());
        }
        return switch (value.form()) {
            case LONG -> code.value(Types.INT64, place, "Numbers.subtract(0L, " + value.code() + ")");
            case FLOAT -> code.value(value.type(), place, "-" + value.code());
            default ->
                code.value(
                        Types.decimal(Types.whole(value.type()), value.type().scale()),
                        place,
                        code.register(Form.EXACT) + ".negate(" + value.code() + ")");
        };
    }

    /** Java that compares two values. A literal in quotes takes the type of the other side. */
    String comparison(String operator, Value first, Value second, Place place) {
        Value left = adapted(first, second.type());
        Value right = adapted(second, first.type());
        Type type = Types.common(left.type(), right.type())
                .orElseThrow(() -> place.error(left.type() + " cannot be compared with " + right.type()));
        boolean padded =
                type.kind().isText() && (left.type().fixed() || right.type().fixed());
        String relation = " " + operator + " ";
        return code.condition(
                switch (Form.of(type)) {
                    case LONG -> widened(left, type) + relation + widened(right, type);
                    case FLOAT -> floatBeside(left, right) + relation + floatBeside(right, left);
                    case EXACT -> "Exact.compare(" + exacts(left, right) + ")" + relation + "0";
                    case TEXT ->
                        (padded ? "Strings.compareUnpadded(" : "Strings.compare(") + left.code() + ", " + right.code()
                                + ")" + relation + "0";
                });
    }

    private String widened(Value value, Type type) {
        return value.type().kind() == Type.Kind.DATE
                ? conversions.to(type, value).code()
                : value.code();
    }

    /** A literal beside an sfloat is one too, or else 0.1 would equal no field. */
    private String floatBeside(Value value, Value other) {
        boolean single = other.type().kind() == Type.Kind.SFLOAT
                && value.form() == Form.EXACT
                && value.literal().isPresent();
        return (single ? "(float) " : "") + conversions.real(value);
    }

    /** Text that is written in the source, as a value of the family of a type. */
    Value adapted(Value value, Type like) {
        if (value.form() != Form.TEXT || value.literal().isEmpty() || Form.of(like) == Form.TEXT) {
            return value;
        }
        if (like.kind().isTemporal()) {
            String text = value.literal().get();
            boolean day = like.kind() == Type.Kind.TIMESTAMP && !text.contains(":");
            return conversions.to(day ? Types.DATE : text.contains(".") ? Types.withMicroseconds(like) : like, value);
        }
        var number = new Exact();
        if (!number.tryParse(Text.of(value.literal().get()))) {
            throw value.error("'" + value.literal().get() + "' is not a number");
        }
        return values.number(number.toBig(), number.toBig().scale() > 0, value.place());
    }

    private Value bits(String operator, Value left, Value right, Place place) {
        if (!left.type().kind().isInteger() || !right.type().kind().isInteger()) {
            throw place.error(operator + " needs integers, not " + left.type() + " and " + right.type());
        }
        if (METHODS.containsKey(operator)) {
            return onLongs(operator, conversions.to(Types.INT64, left), conversions.to(Types.INT64, right), place);
        }
        String java = bitsOf(left) + " " + operator + " " + bitsOf(right);
        return left.form() == Form.LONG && right.form() == Form.LONG
                ? code.value(Types.INT64, place, java)
                : code.value(Types.UINT64, place, code.register(Form.EXACT) + ".setUnsigned(" + java + ")");
    }

    private static String bitsOf(Value value) {
        return value.code() + (value.form() == Form.EXACT ? ".bits()" : "");
    }

    private Value arithmetic(String operator, Value left, Value right, Place place) {
        Type.Kind a = left.type().kind();
        Type.Kind b = right.type().kind();
        if (operator.equals("+") && a.isText() && b.isText()) {
            String arguments = code.register(Form.TEXT) + ", " + left.code() + ", " + right.code();
            return code.value(Types.STRING, place, "Strings.concat(" + arguments + ")");
        }
        if (!a.isNumber() || !b.isNumber()) {
            throw place.error(operator + " needs two numbers" + (operator.equals("+") ? " or two strings" : "")
                    + ", not " + left.type() + " and " + right.type());
        }
        if (a.isFloat() || b.isFloat()) {
            String second = conversions.real(right);
            String checked = "/%".contains(operator) ? "Numbers.divisor(" + second + ")" : second;
            return code.value(
                    Types.DFLOAT, place, "Numbers.finite(" + conversions.real(left) + operator + checked + ")");
        }
        return left.form() == Form.LONG && right.form() == Form.LONG
                ? onLongs(operator, left, right, place)
                : onExacts(operator, left, right, place);
    }

    private Value onLongs(String operator, Value left, Value right, Place place) {
        return code.value(
                Types.INT64, place, "Numbers." + METHODS.get(operator) + "(" + left.code() + ", " + right.code() + ")");
    }

    private Value onExacts(String operator, Value left, Value right, Place place) {
        Type a = left.type();
        Type b = right.type();
        int scale = Math.max(a.scale(), b.scale());
        Type type = switch (operator) {
            case "*" -> Types.decimal(wholeOf(left) + wholeOf(right), a.scale() + b.scale());
            case "/" -> Types.decimal(wholeOf(left) + b.scale(), Math.max(scale, Types.INTERIM.scale()));
            default -> Types.decimal(Math.max(wholeOf(left), wholeOf(right)) + 1, scale);
        };
        boolean integers = a.kind().isInteger() && b.kind().isInteger();
        String quotient = integers ? ", 0, " + Conversions.TRUNCATE : ", " + type.scale() + ", Rounding.ROUND_INF";
        return code.value(
                integers ? Types.UINT64 : type,
                place,
                code.register(Form.EXACT) + "." + METHODS.get(operator) + "(" + exacts(left, right)
                        + (operator.equals("/") ? quotient : "") + ")");
    }

    /** An integer that is written in the source has no more digits than it shows. */
    private static int wholeOf(Value value) {
        return value.form() == Form.LONG && value.literal().isPresent()
                ? new BigDecimal(value.literal().get()).precision()
                : Types.whole(value.type());
    }

    private String exacts(Value left, Value right) {
        return conversions.exact(left, 0) + ", " + conversions.exact(right, 0);
    }

    /** One of two values, which may be null. Only the chosen one is evaluated. */
    Value choice(String condition, Value first, Value second, Place place) {
        Value yes = second.isNull() ? scaled(first) : adapted(scaled(first), second.type());
        Value no = first.isNull() ? scaled(second) : adapted(scaled(second), first.type());
        Type type = yes.isNull() || no.isNull()
                ? (yes.isNull() ? no : yes).type()
                : Types.common(typeBeside(yes, no), typeBeside(no, yes))
                        .orElseThrow(() ->
                                place.error("the two values differ in type: " + yes.type() + " and " + no.type()));
        String branches = " ? " + branch(yes, type) + " : " + branch(no, type);
        if (!yes.isNullable() && !no.isNullable()) {
            return code.value(type, place, condition + branches);
        }
        String chosen = code.flag();
        return code.value(type, place, chosen + branches)
                .nullIf(code.condition(
                        "(" + chosen + " = " + condition + ") ? " + yes.whenNull() + " : " + no.whenNull()));
    }

    /** A literal that the other value's type holds takes that type, so that a default of 0 widens nothing. */
    static Type typeBeside(Value value, Value other) {
        boolean fits = value.type().kind().isNumber()
                && other.type().kind().isNumber()
                && other.literal().isEmpty()
                && value.literal()
                        .filter(text -> Numbers.isValid(Text.of(text), other.type(), new Exact(), new Exact()))
                        .isPresent();
        return fits ? other.type() : value.type();
    }

    private String branch(Value value, Type type) {
        if (value.isNull()) {
            return values.zero(type, value.place()).code();
        }
        return switch (Form.of(type)) {
            case LONG ->
                value.form() == Form.LONG
                        ? widened(value, type)
                        : conversions.to(type, value).code();
            case FLOAT -> conversions.real(value);
            case EXACT -> conversions.exact(value, 0);
            case TEXT -> value.code();
        };
    }
}
