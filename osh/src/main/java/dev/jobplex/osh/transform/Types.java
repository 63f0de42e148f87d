package dev.jobplex.osh.transform;

import dev.jobplex.osh.row.Type;
import dev.jobplex.osh.text.Micros;
import dev.jobplex.osh.transform.runtime.Numbers;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The types that expressions give, and how they combine. */
final class Types {
    static final Type INT8 = Type.of(Type.Kind.INT8);
    static final Type INT16 = Type.of(Type.Kind.INT16);
    static final Type INT32 = Type.of(Type.Kind.INT32);
    static final Type INT64 = Type.of(Type.Kind.INT64);
    static final Type UINT32 = Type.of(Type.Kind.UINT32);
    static final Type UINT64 = Type.of(Type.Kind.UINT64);
    static final Type DFLOAT = Type.of(Type.Kind.DFLOAT);
    static final Type STRING = Type.of(Type.Kind.STRING);
    static final Type RAW = Type.of(Type.Kind.RAW);
    static final Type DATE = Type.of(Type.Kind.DATE);
    static final Type TIME = Type.of(Type.Kind.TIME);
    static final Type TIMESTAMP = Type.of(Type.Kind.TIMESTAMP);

    /** What DataStage holds a decimal in when nothing says otherwise. */
    static final Type INTERIM = Type.decimal(38, 10);

    private Types() {}

    static Optional<Type.Kind> kindNamed(String name) {
        return Stream.of(Type.Kind.values())
                .filter(kind -> kind.name().equalsIgnoreCase(name))
                .findFirst();
    }

    static Type withMicroseconds(Type type) {
        return type.kind() == Type.Kind.DATE ? type : new Type(type.kind(), 0, Micros.DIGITS, false);
    }

    /** The digits before the point of an integer or decimal. */
    static int whole(Type type) {
        return type.digits() - type.scale();
    }

    static Type decimal(int whole, int scale) {
        int places = Math.min(scale, Type.MOST_DIGITS / 2);
        return Type.decimal(Math.max(1, Math.min(Type.MOST_DIGITS, whole + places)), places);
    }

    /** Whether every value of one integer type, held in a long, is one of another. */
    static boolean within(Type inner, Type outer) {
        return Numbers.least(inner.kind()) >= Numbers.least(outer.kind())
                && Numbers.most(inner.kind()) <= Numbers.most(outer.kind());
    }

    /** A type that holds the values of both, if they are of one family. */
    static Optional<Type> common(Type a, Type b) {
        if (a.equals(b)) {
            return Optional.of(a);
        }
        if (a.kind().isNumber() && b.kind().isNumber()) {
            return Optional.of(commonNumber(a, b));
        }
        if (a.kind().isText() && b.kind().isText()) {
            return Optional.of(STRING);
        }
        if (a.kind() == b.kind()) {
            return Optional.of(a.kind() == Type.Kind.RAW ? RAW : withMicroseconds(a));
        }
        boolean dated = Set.of(a.kind(), b.kind()).equals(Set.of(Type.Kind.DATE, Type.Kind.TIMESTAMP));
        return dated ? Optional.of(a.kind() == Type.Kind.DATE ? b : a) : Optional.empty();
    }

    private static Type commonNumber(Type a, Type b) {
        if (a.kind().isFloat() || b.kind().isFloat()) {
            return DFLOAT;
        }
        if (Form.of(a) == Form.LONG && Form.of(b) == Form.LONG) {
            return within(a, b) ? b : within(b, a) ? a : INT64;
        }
        return decimal(Math.max(whole(a), whole(b)), Math.max(a.scale(), b.scale()));
    }

    /** Whether an assignment converts from one to the other by itself. */
    static boolean converts(Type from, Type to) {
        if (from.kind() == Type.Kind.RAW || to.kind() == Type.Kind.RAW) {
            return from.kind() == to.kind();
        }
        return from.kind().isText()
                || to.kind().isText()
                || common(from, to).isPresent()
                || (from.kind() == Type.Kind.TIMESTAMP && to.kind() == Type.Kind.TIME);
    }
}
