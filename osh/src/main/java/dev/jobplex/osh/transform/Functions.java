package dev.jobplex.osh.transform;

import dev.jobplex.osh.Place;
import dev.jobplex.osh.Word;
import dev.jobplex.osh.row.Type;
import dev.jobplex.osh.transform.runtime.Times;
import java.time.Clock;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Binds calls to the {@link Library}, to {@link NamedConversions}, and to the functions that take any type. */
final class Functions {
    private static final Pattern HOLE = Pattern.compile("\\$\\d|#[tx]");

    /** What a null argument does. */
    enum Nulls {
        ARE_FAULTS,
        GIVE_NULL
    }

    private final Toolkit toolkit;
    private final Code code;
    private final Values values;
    private final Operations operations;
    private final Nulls nulls;

    /** One instant for the whole step, so that every partition and every replay agrees. */
    private final long now;

    Functions(Toolkit toolkit, Nulls nulls, Clock clock) {
        this.toolkit = toolkit;
        this.code = toolkit.code();
        this.values = toolkit.values();
        this.operations = toolkit.operations();
        this.nulls = nulls;
        this.now = ChronoUnit.MICROS.between(LocalDate.EPOCH.atStartOfDay(), LocalDateTime.now(clock));
    }

    Value call(Tokens.Token name, List<Value> arguments) {
        var call = new Invocation(name, arguments);
        return onNulls(call).orElseGet(() -> {
            List<Value> present = arguments.stream()
                    .map(value -> nulls == Nulls.ARE_FAULTS
                            ? operations.operand(value)
                            : Operations.scaled(value).nullIf(null))
                    .toList();
            String anyNull = arguments.stream()
                    .map(Value::nullTest)
                    .filter(Objects::nonNull)
                    .collect(Collectors.joining(" || "));
            Value result = onValues(new Invocation(name, present));
            return nulls == Nulls.ARE_FAULTS || anyNull.isEmpty() ? result : result.nullIf(code.condition(anyNull));
        });
    }

    private Optional<Value> onNulls(Invocation call) {
        Place place = call.place();
        return Optional.ofNullable(
                switch (call.key()) {
                    case "null", "isnull" -> code.truth(place, call.only().whenNull());
                    case "notnull", "isnotnull" ->
                        code.truth(place, "!" + call.only().whenNull());
                    case "setnull" -> values.nothing(call.taking(0, 0).place());
                    case "handlenull", "nulltovalue" -> orElse(call.taking(2, 2).get(0), call.get(1), place);
                    case "nulltozero" -> orElse(call.only(), values.text("0", place), place);
                    case "nulltoempty" ->
                        orElse(toolkit.conversions().to(Types.STRING, call.only()), values.text("", place), place);
                    case "makenull" -> nullWhen(call.taking(2, 2).get(0), call.get(1), place);
                    default -> null;
                });
    }

    private Value orElse(Value value, Value fallback, Place place) {
        Value other = spelledFor(value, fallback);
        // In modify a string keeps its type if the replacement fits in it.
        boolean keepsType = nulls == Nulls.GIVE_NULL
                && value.type().kind().isText()
                && other.literal()
                        .filter(text -> text.length() <= value.type().length())
                        .isPresent();
        Value replacement = keepsType ? toolkit.conversions().to(value.type(), other) : other;
        return operations.choice(value.whenNull(), replacement, value.nullIf(null), place);
    }

    private Value nullWhen(Value value, Value marker, Place place) {
        String equal = operations.comparison("==", value, operations.operand(spelledFor(value, marker)), place);
        return value.nullIf(code.condition(value.whenNull() + " || " + equal)).from(Value.Plain.COMPUTED);
    }

    /** A number that is written beside text is text. */
    private Value spelledFor(Value value, Value other) {
        return other.literal()
                .filter(text -> value.type().kind().isText())
                .map(text -> values.text(text, other.place()))
                .orElse(other);
    }

    private Value onValues(Invocation call) {
        Place place = call.place();
        return switch (call.key()) {
            case "abs", "llabs" -> abs(call.taking(1, 1).number(0));
            case "neg" -> operations.negate(call.only(), place);
            case "mod" -> operations.binary("%", call.taking(2, 2).get(0), call.get(1), place);
            case "min", "max" -> extreme(call.taking(2, 2));
            case "ceil" -> rounded(call.taking(1, 1).number(0), 0, "Rounding.CEIL");
            case "floor" -> rounded(call.taking(1, 1).number(0), 0, "Rounding.FLOOR");
            case "round" -> round(call.taking(1, 3));
            case "currentdate" ->
                values.whole(Types.DATE, Times.dateOf(now), call.taking(0, 0).place());
            case "currenttime" -> clock(call, Types.TIME, Times.wholeSeconds(Times.timeOf(now)));
            case "currenttimems" -> clock(call, Types.withMicroseconds(Types.TIME), Times.timeOf(now));
            case "currenttimestamp" -> clock(call, Types.TIMESTAMP, Times.wholeSeconds(now));
            case "currenttimestampms" -> clock(call, Types.withMicroseconds(Types.TIMESTAMP), now);
            default ->
                Library.named(call.key())
                        .map(function -> fixed(function, call))
                        .or(() -> new NamedConversions(toolkit).bind(call))
                        .orElseThrow(() -> place.error(
                                "there is no function " + call.name().text()));
        };
    }

    private Value clock(Invocation call, Type type, long value) {
        return values.whole(type, value, call.taking(0, 0).place());
    }

    private Value abs(Value value) {
        return switch (value.form()) {
            case LONG -> code.value(Types.INT64, value.place(), "Numbers.abs(" + value.code() + ")");
            case FLOAT -> code.value(value.type(), value.place(), "Math.abs(" + value.code() + ")");
            default ->
                code.value(value.type(), value.place(), code.register(Form.EXACT) + ".abs(" + value.code() + ")");
        };
    }

    /** Each argument is evaluated once: into a register for the comparison, which the choice then reads. */
    private Value extreme(Invocation call) {
        List<Value> stored = new ArrayList<>();
        List<Value> read = new ArrayList<>();
        for (Value value : call.arguments()) {
            String register = code.register(value.form());
            boolean literal = value.literal().isPresent();
            stored.add(literal ? value : code.value(value.type(), value.place(), Variable.store(register, value)));
            read.add(literal ? value : code.value(value.type(), value.place(), register));
        }
        String first = operations.comparison(
                call.key().equals("min") ? "<=" : ">=", stored.get(0), stored.get(1), call.place());
        return operations.choice(first, read.get(0), read.get(1), call.place());
    }

    private Value round(Invocation call) {
        int places = 0;
        if (call.has(1)) {
            String written = call.get(1)
                    .literal()
                    .orElseThrow(() -> call.get(1).error("the places must be written as a number"));
            places = (int) new Word(written, call.get(1).place(), false).number(0, Type.MOST_DIGITS / 2);
        }
        return rounded(call.number(0), places, call.has(2) ? call.rounding(2) : "Rounding.ROUND_INF");
    }

    private Value rounded(Value value, int places, String rounding) {
        if (value.type().kind().isInteger()) {
            return value;
        }
        String java = "%s.round(%s, %s, %s)"
                .formatted(code.register(Form.EXACT), toolkit.conversions().exact(value, places), places, rounding);
        return value.form() == Form.FLOAT
                ? code.value(Types.DFLOAT, value.place(), java + ".toDouble()")
                : code.value(Types.decimal(Types.whole(value.type()) + 1, places), value.place(), java);
    }

    private Value fixed(Library.Function function, Invocation call) {
        List<Library.Parameter> parameters = function.parameters();
        call.taking(
                (int) parameters.stream()
                        .filter(each -> each.otherwise() == null)
                        .count(),
                parameters.size());
        List<String> arguments = new ArrayList<>();
        for (Library.Parameter parameter : parameters) {
            Value argument = call.has(arguments.size())
                    ? call.get(arguments.size())
                    : values.text(Objects.requireNonNull(parameter.otherwise()), call.place());
            Invocation.check(argument, parameter.check());
            arguments.add(toolkit.conversions().to(parameter.type(), argument).code());
        }
        String java = HOLE.matcher(function.java())
                .replaceAll(hole -> Matcher.quoteReplacement(
                        switch (hole.group()) {
                            case "#t" -> code.register(Form.TEXT);
                            case "#x" -> code.register(Form.EXACT);
                            default -> arguments.get(hole.group().charAt(1) - '0');
                        }));
        boolean fine = function.result().kind().isTemporal()
                && call.arguments().stream()
                        .anyMatch(each ->
                                each.type().kind().isTemporal() && each.type().scale() > 0);
        return code.value(fine ? Types.withMicroseconds(function.result()) : function.result(), call.place(), java);
    }
}
