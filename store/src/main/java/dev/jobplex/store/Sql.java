package dev.jobplex.store;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs statements in the caller's transaction. Enums are bound by name and instants as epoch milliseconds. */
public final class Sql {
    /** Turns the current row into a value. */
    public interface Row<T> {
        T map(ResultSet row) throws SQLException;
    }

    private final Connection connection;

    Sql(Connection connection) {
        this.connection = connection;
    }

    /** Waits for any other write that has locked this key, and keeps it until the transaction ends. */
    public void lock(String key) {
        // H2 has one writer.
    }

    /** The end of a query whose rows nobody may delete until the transaction ends. They may still be updated. */
    public String keepingRows() {
        return "";
    }

    /** Returns the number of rows changed. */
    public int update(String statement, @Nullable Object... values) {
        try (PreparedStatement prepared = connection.prepareStatement(statement)) {
            bind(prepared, values);
            return prepared.executeUpdate();
        } catch (SQLException e) {
            throw new StoreException("the spool cannot be written", e);
        }
    }

    public <T> List<T> list(String query, Row<T> mapper, @Nullable Object... values) {
        try (PreparedStatement prepared = connection.prepareStatement(query)) {
            bind(prepared, values);
            List<T> found = new ArrayList<>();
            try (ResultSet rows = prepared.executeQuery()) {
                while (rows.next()) {
                    found.add(mapper.map(rows));
                }
            }
            return found;
        } catch (SQLException e) {
            throw new StoreException("the spool cannot be read", e);
        }
    }

    public <T> Optional<T> one(String query, Row<T> mapper, @Nullable Object... values) {
        return list(query, mapper, values).stream().findFirst();
    }

    private static void bind(PreparedStatement prepared, @Nullable Object[] values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            if (value instanceof Enum<?> constant) {
                value = constant.name();
            } else if (value instanceof Instant instant) {
                value = instant.toEpochMilli();
            }
            prepared.setObject(i + 1, value);
        }
    }
}
