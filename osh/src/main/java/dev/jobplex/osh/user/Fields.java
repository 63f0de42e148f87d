package dev.jobplex.osh.user;

import dev.jobplex.osh.row.Field;
import dev.jobplex.osh.row.Schema;
import dev.jobplex.step.FlowField;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A schema as a user's operator sees it. */
final class Fields {
    private record View(String name, String type, boolean nullable) implements FlowField {}

    private final Schema schema;
    private final String port;
    private final List<FlowField> views;
    private final Map<String, Integer> indexes = new HashMap<>();

    /** @param port such as {@code input 0} */
    Fields(Schema schema, String port) {
        this.schema = schema;
        this.port = port;
        this.views = schema.fields().stream()
                .<FlowField>map(field -> new View(field.name(), field.type().toString(), field.nullable()))
                .toList();
        IntStream.range(0, schema.size())
                .forEach(index -> indexes.put(schema.field(index).name(), index));
    }

    static <T> T port(List<T> ports, int port, String kind) {
        if (port < 0 || port >= ports.size()) {
            throw new IllegalArgumentException(kind + " " + port + " is not connected");
        }
        return ports.get(port);
    }

    List<FlowField> views() {
        return views;
    }

    int indexOf(String name) {
        Integer index = indexes.get(name);
        if (index == null) {
            throw new IllegalArgumentException(port + " has no field " + name + "; it has " + schema.listed());
        }
        return index;
    }

    Field at(int index) {
        if (index < 0 || index >= schema.size()) {
            throw new IllegalArgumentException(port + " has no field " + index + "; it has " + schema.size());
        }
        return schema.field(index);
    }
}
