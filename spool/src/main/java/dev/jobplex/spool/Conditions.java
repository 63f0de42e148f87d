package dev.jobplex.spool;

import dev.jobplex.store.Sql;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A WHERE clause of those conditions that were asked for, since a catch-all would cost each row a comparison. */
final class Conditions {
    private final List<String> clauses = new ArrayList<>();
    private final List<Object> values = new ArrayList<>();

    /** A text column, hidden from planners, which would follow its index however many jobs have the value. */
    static String unindexed(String column) {
        // H2 sees through an empty concatenation.
        return column + " || '.'";
    }

    /** What to compare with {@link #unindexed}. */
    static String asUnindexed(String value) {
        return value + ".";
    }

    Conditions copy() {
        return new Conditions().and(this);
    }

    Conditions and(String clause, Object... given) {
        clauses.add(clause);
        values.addAll(Arrays.asList(given));
        return this;
    }

    Conditions andIfGiven(String clause, @Nullable Object value) {
        return value == null ? this : and(clause, value);
    }

    Conditions andAmong(String expression, Collection<?> allowed) {
        return and(
                expression + " IN (" + String.join(", ", Collections.nCopies(allowed.size(), "?")) + ")",
                allowed.toArray());
    }

    Conditions and(Conditions others) {
        clauses.addAll(others.clauses);
        values.addAll(others.values);
        return this;
    }

    boolean isEmpty() {
        return clauses.isEmpty();
    }

    String text() {
        return clauses.isEmpty() ? "TRUE" : String.join(" AND ", clauses);
    }

    List<Object> values() {
        return values;
    }

    /** Runs {@code start WHERE ... end}. */
    <T> List<T> list(Sql sql, String start, String end, Sql.Row<T> mapper) {
        return sql.list(start + " WHERE " + text() + " " + end, mapper, values.toArray());
    }
}
