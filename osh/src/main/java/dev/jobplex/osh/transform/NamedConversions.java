package dev.jobplex.osh.transform;

import dev.jobplex.osh.Word;
import dev.jobplex.osh.row.Type;
import dev.jobplex.osh.schema.SchemaParser;
import dev.jobplex.osh.transform.runtime.Converter;
import dev.jobplex.osh.transform.runtime.Numbers;
import dev.jobplex.osh.transform.runtime.Text;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The functions that are named after types: {@code date_from_string}, {@code DecimalToString}, {@code is_valid}. */
final class NamedConversions {
    private static final String TYPE = "(u?int(?:8|16|32|64)|[sd]float|decimal|string|date|timestamp|time)";
    private static final Pattern FROM = Pattern.compile(TYPE + "from" + TYPE);
    private static final Pattern TO = Pattern.compile(TYPE + "to" + TYPE);
    private static final Pattern FRACTION = Pattern.compile("%(ss|\\(s[^)]*\\))[.,]\\d|%S");

    private final Code code;
    private final Values values;
    private final Conversions conversions;

    NamedConversions(Toolkit toolkit) {
        this.code = toolkit.code();
        this.values = toolkit.values();
        this.conversions = toolkit.conversions();
    }

    Optional<Value> bind(Invocation call) {
        Matcher from = FROM.matcher(call.key());
        Matcher to = TO.matcher(call.key());
        if (from.matches()) {
            return convert(call, kind(from.group(2)), kind(from.group(1)));
        }
        if (to.matches()) {
            return convert(call, kind(to.group(1)), kind(to.group(2)));
        }
        return switch (call.key()) {
            case "asinteger" -> convert(call, Type.Kind.DECIMAL, Type.Kind.INT64);
            case "asdouble" -> convert(call, Type.Kind.DECIMAL, Type.Kind.DFLOAT);
            case "isvalid" -> Optional.of(isValid(call.taking(2, 3)));
            default -> Optional.empty();
        };
    }

    private static Type.Kind kind(String name) {
        return Types.kindNamed(name).orElseThrow();
    }

    private Optional<Value> convert(Invocation call, Type.Kind source, Type.Kind target) {
        Type from = Type.of(source);
        Type to = Type.of(target);
        if (!Types.converts(from, to)) {
            return Optional.empty();
        }
        if (target.isNumber()) {
            return Optional.of(toNumber(call.taking(1, 3), target));
        }
        if (source == Type.Kind.DECIMAL) {
            return Optional.of(decimalAsText(call.taking(1, 3)));
        }
        if (source.isText() && to.kind().isTemporal()) {
            return Optional.of(readTime(call.taking(1, 2), to));
        }
        if (from.kind().isTemporal() && target.isText()) {
            return Optional.of(writeTime(call.taking(1, 2), from));
        }
        boolean fine = to.kind().isTemporal() && call.only().type().scale() > 0;
        return Optional.of(conversions.to(fine ? Types.withMicroseconds(to) : to, call.only()));
    }

    private Value toNumber(Invocation call, Type.Kind target) {
        Value value = call.ofKind(0, kind -> kind.isNumber() || kind.isText(), "a number or a string");
        String rounding = null;
        for (int index = 1; call.has(index); index++) {
            if (call.get(index).literal().filter("fix_zero"::equals).isEmpty()) {
                rounding = call.rounding(index);
            }
        }
        String mode = Objects.requireNonNullElse(rounding, Conversions.TRUNCATE);
        if (target != Type.Kind.DECIMAL) {
            boolean rounds = rounding != null && value.form() == Form.TEXT;
            Value number = rounds ? code.value(Types.INTERIM, value.place(), conversions.exact(value, 0)) : value;
            return conversions.to(Type.of(target), number, mode);
        }
        boolean exact = value.form() == Form.LONG || value.form() == Form.EXACT;
        Type interim =
                exact ? Types.decimal(Types.whole(value.type()), value.type().scale()) : Types.INTERIM;
        Value decimal = value.form() == Form.FLOAT
                ? conversions.to(interim, value, mode)
                : code.value(interim, value.place(), conversions.exact(value, 0));
        return new Value(interim, decimal.code(), null, call.place(), new Value.Unscaled(value, rounding));
    }

    private Value decimalAsText(Invocation call) {
        Value number = call.number(0);
        Type type = number.form() == Form.FLOAT
                ? Types.INTERIM
                : Types.decimal(Types.whole(number.type()), number.type().scale());
        Value options = values.text("", call.place());
        for (int index = 1; call.has(index); index++) {
            Invocation.check(call.text(index), Numbers::suppressesZero);
            options = call.get(index).literal().filter("fix_zero"::equals).isPresent() ? options : call.get(index);
        }
        String arguments = conversions.to(type, number).code() + ", " + type.length() + ", " + options.code();
        return code.value(
                Types.STRING, call.place(), "Numbers.decimal(" + code.register(Form.TEXT) + ", " + arguments + ")");
    }

    private Value readTime(Invocation call, Type type) {
        Value format = format(call, 1, type, true);
        Invocation.check(
                call.text(0),
                text -> format.literal().ifPresent(known -> new Converter(type).readTime(text, Text.of(known))));
        boolean fine = format.literal().filter(FRACTION.asPredicate()).isPresent();
        return code.value(
                fine ? Types.withMicroseconds(type) : type,
                call.place(),
                code.converter(type) + ".readTime(" + call.text(0).code() + ", " + format.code() + ")");
    }

    private Value writeTime(Invocation call, Type kind) {
        Value value = conversions.to(Types.withMicroseconds(kind), call.get(0));
        Type type = call.get(0).type().scale() > 0 ? value.type() : kind;
        String arguments = code.register(Form.TEXT) + ", " + value.code() + ", "
                + format(call, 1, type, false).code();
        return code.value(Types.STRING, call.place(), code.converter(type) + ".writeTime(" + arguments + ")");
    }

    private Value format(Invocation call, int index, Type type, boolean reading) {
        Value format = call.has(index) ? call.text(index) : values.text("", call.place());
        Invocation.check(format, text -> new Converter(type).formatOf(text, reading));
        return format;
    }

    private Value isValid(Invocation call) {
        Value named = call.text(0);
        String spelling = named.literal().orElseThrow(() -> named.error("the type must be written in quotes"));
        Type type = spelling.equalsIgnoreCase("decimal")
                ? Types.INTERIM
                : SchemaParser.field("", new Word(spelling, named.place(), true))
                        .type();
        String text = conversions.to(Types.STRING, call.get(1)).code();
        if (type.kind().isTemporal()) {
            String format = format(call, 2, type, true).code();
            return code.truth(call.place(), code.converter(type) + ".isTime(" + text + ", " + format + ")");
        }
        call.taking(2, 2);
        if (!type.kind().isNumber()) {
            throw named.error("is_valid tests for a number, date, time or timestamp, not for " + type);
        }
        String registers = code.register(Form.EXACT) + ", " + code.register(Form.EXACT);
        return code.truth(call.place(), "Numbers.isValid(" + text + ", " + code.type(type) + ", " + registers + ")");
    }
}
