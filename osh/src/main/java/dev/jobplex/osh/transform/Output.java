package dev.jobplex.osh.transform;

import dev.jobplex.osh.Place;
import dev.jobplex.osh.row.Field;
import dev.jobplex.osh.row.Schema;
import dev.jobplex.osh.row.Type;
import dev.jobplex.osh.transform.runtime.Transfer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * One output of a transform: its fields, which its assignments decide unless a schema does, and the code that writes it.
 * An assigned field lives in a variable, with a flag that tells whether this record has set it.
 */
final class Output {
    private record Computed(Variable variable, String isSet) {}

    private final int port;
    private final Toolkit toolkit;
    private final Code code;
    private final Values values;
    private final Optional<Interface> given;
    private final Map<String, Field> declared = new LinkedHashMap<>();

    /** In the order of first mention. */
    private final Map<String, List<Value>> assigned = new LinkedHashMap<>();

    private final Map<String, Computed> computed = new LinkedHashMap<>();
    private final Map<Boolean, String> writers = new HashMap<>();
    private final Map<Boolean, Place> writes = new HashMap<>();
    private Transfer transfer = new Transfer(new Schema(List.of()), new int[0]);

    Output(int port, Toolkit toolkit, Optional<Interface> given) {
        this.port = port;
        this.toolkit = toolkit;
        this.code = toolkit.code();
        this.values = toolkit.values();
        this.given = given;
        given.ifPresent(schema ->
                schema.members().forEach(member -> declared.put(member.field().name(), member.field())));
    }

    void declare(Field field, Place place) {
        mention(field.name(), place);
        Field earlier = declared.putIfAbsent(field.name(), field);
        if (earlier != null && !earlier.equals(field)) {
            throw place.error("this field is already declared as " + earlier);
        }
    }

    Statement assign(Tokens.Token name, Value value) {
        mention(name.text(), name.place()).add(value);
        return () -> {
            Computed field = computed.get(name.text());
            return field == null
                    ? ""
                    : code.at(name.place()) + field.variable().assign(value, toolkit.conversions()) + field.isSet()
                            + " = true;";
        };
    }

    private List<Value> mention(String name, Place place) {
        if (!isOpen() && !declared.containsKey(name)) {
            throw place.error("the schema of output " + port + " has no field " + name);
        }
        return assigned.computeIfAbsent(name, first -> new ArrayList<>());
    }

    private boolean isOpen() {
        return given.map(Interface::takesRest).orElse(true);
    }

    /** @param hasRecord whether there is an input record at that place */
    Statement write(Place place, boolean hasRecord) {
        writes.putIfAbsent(hasRecord, place);
        return () -> {
            if (hasRecord && transfer.isWhole(code.input())) {
                return "pass(" + port + ");";
            }
            return code.at(place) + writers.computeIfAbsent(hasRecord, this::writer) + ";";
        };
    }

    boolean isWritten() {
        return !writes.isEmpty();
    }

    /** Refuses what initialize has assigned in vain, since each record starts afresh. */
    void endInitialize() {
        Optional<Value> any = assigned.values().stream().flatMap(List::stream).findFirst();
        if (any.isPresent() && !isWritten()) {
            throw any.get().error("a field that initialize assigns does not last; assign it in mainloop");
        }
    }

    /** Whether every record that it writes stems from an input record. */
    boolean followsInput() {
        return !writes.containsKey(false);
    }

    /** Settles the fields, once every statement has been read. */
    Transfer settle() {
        Set<String> names = new LinkedHashSet<>();
        given.ifPresent(schema -> schema.members().forEach(member -> {
            Field field = member.field();
            if (!assigned.containsKey(field.name()) && values.indexOf(field.name()) == Transfer.NONE) {
                throw member.place().error(field.name() + " is never assigned, and is no field of the input");
            }
            names.add(field.name());
        }));
        if (isOpen()) {
            code.input().fields().forEach(field -> names.add(field.name()));
            names.addAll(assigned.keySet());
        }
        var schema = new Schema(names.stream()
                .map(name -> Objects.requireNonNullElseGet(declared.get(name), () -> inferred(name)))
                .toList());
        transfer = new Transfer(
                schema, schema.fields().stream().mapToInt(this::sourceOf).toArray());
        for (int index = 0; index < schema.size(); index++) {
            Field field = schema.field(index);
            if (!transfer.covers(index)) {
                computed.put(field.name(), new Computed(Variable.of(field, code), code.flag()));
            }
        }
        return transfer;
    }

    /** A number that replaces a number of the input keeps that type. Any other field takes the type of its values. */
    private Field inferred(String name) {
        List<Value> all = assigned.getOrDefault(name, List.of());
        List<Value> typed = all.stream().filter(value -> !value.isNull()).toList();
        boolean nullable = all.stream().anyMatch(Value::isNullable);
        int index = values.indexOf(name);
        if (index != Transfer.NONE) {
            Field old = code.input().field(index);
            nullable |= old.nullable();
            if (typed.stream().allMatch(value -> keepsType(old.type(), value))) {
                return new Field(name, old.type(), nullable);
            }
        }
        if (typed.isEmpty()) {
            throw all.get(0).error(name + " is only ever null, so its type must be declared");
        }
        Value lead = typed.stream()
                .filter(value -> value.literal().isEmpty())
                .findFirst()
                .orElse(typed.get(0));
        Type type = lead.type();
        for (Value value : typed) {
            Type before = type;
            Type own = Operations.typeBeside(toolkit.operations().adapted(value, before), lead);
            type = Types.common(before, own)
                    .orElseThrow(() -> value.error(name + " is given values of the types " + before + " and " + own
                            + ", so its type must be declared"));
        }
        return new Field(name, type, nullable);
    }

    private static boolean keepsType(Type old, Value value) {
        return old.equals(value.type())
                || (old.kind().isNumber() && value.type().kind().isNumber())
                || (old.kind().isTemporal()
                        && value.form() == Form.TEXT
                        && value.literal().isPresent());
    }

    private int sourceOf(Field field) {
        int index = values.indexOf(field.name());
        if (index == Transfer.NONE) {
            return index;
        }
        Field old = code.input().field(index);
        boolean same = old.type().equals(field.type())
                && (field.nullable() || !old.nullable())
                && assigned.getOrDefault(field.name(), List.of()).stream()
                        .allMatch(value -> value.inputField() == index);
        return same ? index : Transfer.NONE;
    }

    /** Statements that forget what the last record has assigned. */
    List<String> resets() {
        return computed.values().stream()
                .map(field -> field.isSet() + " = false;")
                .toList();
    }

    private String writer(boolean hasRecord) {
        Place place = Objects.requireNonNull(writes.get(hasRecord));
        List<String> statements = new ArrayList<>(List.of((hasRecord ? "transfer(" : "blank(") + port + ");"));
        for (int index = 0; index < transfer.schema().size(); index++) {
            Field field = transfer.schema().field(index);
            Computed own = computed.get(field.name());
            if (own != null) {
                statements.add("if (%s) {%s} else {%s}"
                        .formatted(
                                own.isSet(),
                                values.put(own.variable().read(place), port, index),
                                values.put(unassigned(field, place, hasRecord), port, index)));
            }
        }
        statements.add("write(" + port + ");");
        return code.procedure(code.sequence(statements));
    }

    /** The input's field of that name if it converts, or else null, or else zero. */
    private Value unassigned(Field field, Place place, boolean hasRecord) {
        int index = hasRecord ? values.indexOf(field.name()) : Transfer.NONE;
        Value value = field.nullable() ? values.nothing(place) : values.zero(field.type(), place);
        if (index != Transfer.NONE
                && (!assigned.containsKey(field.name())
                        || Types.converts(code.input().field(index).type(), field.type()))) {
            value = values.input(index, place);
        }
        return toolkit.conversions().assigned(value, field);
    }
}
