package dev.jobplex.osh.row;

import dev.jobplex.engine.Key;
import dev.jobplex.engine.KeyPart;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The fields of the records on a link. Their names differ, and are case-sensitive. */
public record Schema(List<Field> fields) implements Key.Maker, Serializable {
    private static final int MOST_LISTED = 50;

    public Schema {
        fields = List.copyOf(fields);
    }

    public int size() {
        return fields.size();
    }

    public Field field(int index) {
        return fields.get(index);
    }

    /** Or -1. */
    public int indexOf(String name) {
        for (int index = 0; index < fields.size(); index++) {
            if (fields.get(index).name().equals(name)) {
                return index;
            }
        }
        return -1;
    }

    /** The first of its fields' names, for a message. */
    public String listed() {
        return fields.stream().limit(MOST_LISTED).map(Field::name).collect(Collectors.joining(", "));
    }

    /** The parts are {@link KeyField}s. */
    @Override
    public Key key(List<? extends KeyPart> parts) {
        return new RowKey(this, parts.stream().map(KeyField.class::cast).toList());
    }

    /** Stored files hold this form, so it must never change. */
    public void writeTo(DataOutput out) throws IOException {
        out.writeInt(fields.size());
        for (Field field : fields) {
            out.writeUTF(field.name());
            out.writeUTF(field.type().kind().name());
            out.writeInt(field.type().length());
            out.writeInt(field.type().scale());
            out.writeBoolean(field.type().fixed());
            out.writeBoolean(field.nullable());
        }
    }

    public static Schema readFrom(DataInput in) throws IOException {
        List<Field> fields = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            String name = in.readUTF();
            var type = new Type(Type.Kind.valueOf(in.readUTF()), in.readInt(), in.readInt(), in.readBoolean());
            fields.add(new Field(name, type, in.readBoolean()));
        }
        return new Schema(fields);
    }

    int nullBytes() {
        return (fields.size() + Byte.SIZE - 1) / Byte.SIZE;
    }

    /** As a script spells it. */
    @Override
    public String toString() {
        return fields.stream().map(field -> field + "; ").collect(Collectors.joining("", "record ( ", ")"));
    }
}
