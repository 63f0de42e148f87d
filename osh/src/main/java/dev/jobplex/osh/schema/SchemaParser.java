package dev.jobplex.osh.schema;

import dev.jobplex.engine.FlowException;
import dev.jobplex.osh.Place;
import dev.jobplex.osh.Word;
import dev.jobplex.osh.row.Field;
import dev.jobplex.osh.row.Schema;
import dev.jobplex.osh.row.Type;
import dev.jobplex.osh.schema.Declaration.Member;
import dev.jobplex.osh.text.Micros;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads {@code record {properties} (name: type {properties}; ...)}. Vectors and subrecords become plain fields. */
public final class SchemaParser {
    private static final int MOST_FIELDS = 10_000;
    private static final int DEEPEST = 16;
    private static final int LONGEST_FIELD = 1 << 24;

    /** They place a vector or subrecord as a whole, and so only its first field. */
    private static final Set<String> PLACING = Set.of("position", "skip");

    private final SchemaScanner in;

    private SchemaParser(Word text) {
        in = new SchemaScanner(text);
    }

    public static Declaration parse(Word text) {
        var parser = new SchemaParser(text);
        Declaration declaration = parser.record();
        parser.in.take(';');
        parser.end();
        return declaration;
    }

    /** One type, such as {@code nullable decimal[9,2]}, as a field of the given name. */
    public static Field field(String name, Word type) {
        var parser = new SchemaParser(type);
        boolean nullable = parser.nullable(false);
        List<Property> properties = new ArrayList<>();
        var field = new Field(name, parser.type(properties), nullable);
        parser.end();
        if (!properties.isEmpty()) {
            throw properties.get(0).error(properties.get(0).name() + " is not supported here");
        }
        return field;
    }

    /** A schema's text with these fields in place of its own, spelled so that it reads back with their names. */
    public static String withFields(Word text, Schema fields) {
        var parser = new SchemaParser(text);
        parser.heading();
        return fields.fields().stream()
                .map(field -> field.named(SchemaScanner.spelled(field.name())) + "; ")
                .collect(Collectors.joining("", parser.in.taken() + "( ", ")"));
    }

    private void end() {
        if (!in.atEnd()) {
            throw in.expected("the end");
        }
    }

    private Declaration record() {
        Place place = in.place();
        List<Property> properties = heading();
        List<Member> members = members(0);
        Set<String> seen = new HashSet<>();
        for (Member member : members) {
            if (!seen.add(member.field().name())) {
                throw declaredTwice(member.field().name(), member.place());
            }
        }
        return new Declaration(place, properties, members);
    }

    private static FlowException declaredTwice(String name, Place place) {
        return place.error("the field " + name + " is declared twice");
    }

    private List<Property> heading() {
        if (!in.take("record")) {
            throw in.expected("a schema, which starts with 'record'");
        }
        return properties(0);
    }

    private List<Member> members(int depth) {
        requireShallow(depth);
        in.expect('(');
        List<Member> members = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        while (!in.take(')')) {
            List<Word> names = names(seen);
            in.expect(':');
            List<Member> parts = parts(depth);
            requireFew(members.size() + (long) names.size() * parts.size());
            for (Word name : names) {
                for (Member part : parts) {
                    boolean first = name.text().endsWith("[0]") || !name.text().endsWith("]") || name.quoted();
                    members.add(new Member(
                            part.field().named(name.text() + part.field().name()),
                            part.field().name().isEmpty() ? name.place() : part.place(),
                            first ? part.properties() : unplaced(part.properties())));
                }
            }
            if (!in.take(';') && !in.sees(')')) {
                throw in.expected("';'");
            }
        }
        return List.copyOf(members);
    }

    /** The names before a colon, with one for each element of a vector. */
    private List<Word> names(Set<String> seen) {
        List<Word> names = new ArrayList<>();
        do {
            Word name = in.fieldName();
            if (!name.quoted() && Character.isDigit(name.text().charAt(0))) {
                throw name.error("a field's name cannot start with a digit: " + name.text());
            }
            if (!seen.add(name.text())) {
                throw declaredTwice(name.text(), name.place());
            }
            if (!in.take('[')) {
                names.add(name);
            } else if (in.sees(']')) {
                throw name.error("a vector of variable length, as " + name.text() + " is, is not supported");
            } else {
                long count = in.value().number(1, MOST_FIELDS);
                in.expect(']');
                for (int index = 0; index < count; index++) {
                    names.add(new Word(name.text() + "[" + index + "]", name.place(), false));
                }
            }
            requireFew(names.size());
        } while (in.take(','));
        return names;
    }

    /** What follows a colon, as fields whose names are what they add to the name before it. */
    private List<Member> parts(int depth) {
        Place place = in.place();
        boolean nullable = nullable(false);
        if (in.take("tagged") || in.sees('*')) {
            throw place.error((in.sees('*') ? "a schema variable" : "a tagged field") + " is not supported");
        }
        if (!in.take("subrec")) {
            List<Property> properties = new ArrayList<>();
            var field = new Field("", type(properties), nullable(nullable));
            properties.addAll(properties(0));
            return List.of(new Member(field, place, List.copyOf(properties)));
        }
        List<Property> around = new ArrayList<>(properties(0));
        List<Member> inner = members(depth + 1);
        around.addAll(properties(0));
        List<Member> parts = new ArrayList<>();
        for (Member member : inner) {
            Field field = member.field();
            List<Property> properties = new ArrayList<>(parts.isEmpty() ? around : unplaced(around));
            properties.addAll(member.properties());
            parts.add(new Member(
                    new Field("." + field.name(), field.type(), nullable || field.nullable()),
                    member.place(),
                    List.copyOf(properties)));
        }
        return parts;
    }

    private static List<Property> unplaced(List<Property> properties) {
        return properties.stream()
                .filter(property -> !PLACING.contains(property.name()))
                .toList();
    }

    private boolean nullable(boolean otherwise) {
        return in.take("nullable") || (!in.take("not_nullable") && otherwise);
    }

    /** A property within the brackets, as in {@code string[5, padchar='*']}, is added to {@code properties}. */
    private Type type(List<Property> properties) {
        Type.Kind kind = in.name("a type").choice(Type.Kind.class);
        Place place = in.place();
        Type type = Type.of(kind);
        if (in.take('[') && !in.take(']')) {
            type = switch (kind) {
                case DECIMAL -> decimal();
                case STRING, USTRING, RAW -> sized(kind, properties);
                case TIME, TIMESTAMP -> {
                    if (!in.take("microseconds")) {
                        throw in.expected("microseconds");
                    }
                    yield new Type(kind, 0, Micros.DIGITS, false);
                }
                default -> throw place.error(type + " takes no length; a vector is declared as name[3]:" + type);
            };
            in.expect(']');
        } else if (kind == Type.Kind.DECIMAL) {
            throw place.error("a decimal needs its digits and scale, as in decimal[9,2]");
        }
        return type;
    }

    private Type decimal() {
        int digits = (int) in.value().number(1, Type.MOST_DIGITS);
        return Type.decimal(digits, in.take(',') ? (int) in.value().number(0, digits) : 0);
    }

    private Type sized(Type.Kind kind, List<Property> properties) {
        Type type = Type.of(kind);
        do {
            Place place = in.place();
            if (in.take("padchar")) {
                in.expect('=');
                properties.add(new Property("padchar", place, in.value(), List.of()));
            } else {
                boolean bounded = in.take("max");
                if (bounded) {
                    in.expect('=');
                }
                type = new Type(kind, (int) in.value().number(1, LONGEST_FIELD), 0, !bounded);
            }
        } while (in.take(','));
        return type;
    }

    private List<Property> properties(int depth) {
        requireShallow(depth);
        List<Property> properties = new ArrayList<>();
        if (in.take('{')) {
            while (!in.take('}')) {
                Word name = in.name("a property or '}'");
                boolean valued = in.take('=');
                Word value = valued && !in.sees('{') ? in.value() : null;
                List<Property> parts = valued && value == null ? properties(depth + 1) : List.of();
                properties.add(new Property(name.text().toLowerCase(Locale.ROOT), name.place(), value, parts));
                in.take(',');
            }
        }
        return List.copyOf(properties);
    }

    private void requireShallow(int depth) {
        if (depth > DEEPEST) {
            throw in.place().error("a schema may nest " + DEEPEST + " deep");
        }
    }

    private void requireFew(long fields) {
        if (fields > MOST_FIELDS) {
            throw in.place().error("a record may have " + MOST_FIELDS + " fields");
        }
    }
}
