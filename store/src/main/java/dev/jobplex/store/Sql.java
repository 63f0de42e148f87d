package dev.jobplex.store;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs statements in the caller's transaction. Enums are bound by name and instants as epoch milliseconds. */
public final class Sql {
    /** Turns the current row into a value. */
    public interface Row<T> {
        T map(ResultSet row) throws SQLException;
    }

    /** PostgreSQL's table of locks is small, so any number of names share this many. */
    private static final int LOCKS_FOR_NAMES = 1024;

    private static final int KEYS_AT_ONCE = 1000;

    private final Connection connection;
    private final boolean postgres;
    private final @Nullable Changes changes;
    private final @Nullable Pipeline pipeline;
    private final List<Fact> facts = new ArrayList<>();

    Sql(Connection connection) {
        this(connection, false, null, null);
    }

    private Sql(Connection connection, boolean postgres, @Nullable Changes changes, @Nullable Pipeline pipeline) {
        this.pipeline = pipeline;
        this.changes = changes;
        this.connection = connection;
        this.postgres = postgres;
    }

    static Sql onPostgres(Connection connection) {
        return new Sql(connection, true, null, null);
    }

    /** For a write on PostgreSQL, which must be committed through the pipeline. */
    static Sql through(Pipeline pipeline, Connection connection) {
        return new Sql(connection, true, null, pipeline);
    }

    /** On H2, notes each statement that changes rows. It will be run again, so it must depend on its values and the rows alone. */
    static Sql recording(Connection connection, Changes changes) {
        return new Sql(connection, false, changes, null);
    }

    /** Tells the store's watcher, if this write is committed. */
    public void report(Fact fact) {
        facts.add(fact);
    }

    /** What has been reported since the last call. */
    List<Fact> takeFacts() {
        List<Fact> taken = List.copyOf(facts);
        facts.clear();
        return taken;
    }

    /** Waits for any other write that has locked this key, and keeps it until the transaction ends. */
    public void lock(String key) {
        // H2 has one writer.
        if (postgres) {
            one("SELECT pg_advisory_xact_lock(hashtextextended(?, 0))", row -> true, key);
        }
    }

    /** Locks any number of names of one kind in one statement, in an order that all writes share. */
    public void lockAll(String kind, Collection<String> names) {
        if (postgres && !names.isEmpty()) {
            int[] locks = names.stream()
                    .mapToInt(name -> Math.floorMod(name.hashCode(), LOCKS_FOR_NAMES))
                    .distinct()
                    .sorted()
                    .toArray();
            list("SELECT pg_advisory_xact_lock(?, n) FROM unnest(?) AS n", row -> true, kind.hashCode(), locks);
        }
    }

    /**
     * Within a read on PostgreSQL, makes a change that is only a hint, and gives the first row that it returns. Changes
     * under one key take turns. Each is a transaction of one round trip, so no client can stall the others, and a crash
     * may undo it.
     */
    public <T> Optional<T> leaveHint(String key, String change, Row<T> mapper, @Nullable Object... values) {
        String turn = "SELECT pg_advisory_xact_lock(" + key.hashCode() + ", 0),"
                + " set_config('synchronous_commit', 'off', true); ";
        try (PreparedStatement prepared = connection.prepareStatement(turn + change)) {
            bind(prepared, plain(values));
            prepared.execute();
            prepared.getMoreResults();
            try (ResultSet rows = prepared.getResultSet()) {
                return rows.next() ? Optional.of(mapper.map(rows)) : Optional.empty();
            }
        } catch (SQLException e) {
            throw new StoreException("the spool cannot be written", e);
        }
    }

    /** Whether any session holds PostgreSQL's advisory lock of this number, which is below 2^32. */
    boolean isLockedByAnyone(long number) {
        return postgres
                && one(
                                "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND classid = 0 AND objsubid = 1"
                                        + " AND CAST(objid AS BIGINT) = ?"
                                        + " AND database = (SELECT oid FROM pg_database WHERE datname = current_database())",
                                row -> true,
                                number)
                        .isPresent();
    }

    /** The end of a query whose rows nobody may delete until the transaction ends. They may still be updated. */
    public String keepingRows() {
        return postgres ? " FOR KEY SHARE" : "";
    }

    /** The end of a query whose rows nobody else may change until the transaction ends. */
    public String lockingRows() {
        // H2 has one writer, and would parse such a query anew each time.
        return postgres ? " FOR UPDATE" : "";
    }

    /**
     * Makes a change whose count is not needed. It takes effect before any later statement, but on PostgreSQL it travels
     * with the next one or with the commit, and only then takes its locks or fails.
     */
    public void send(String statement, @Nullable Object... values) {
        if (pipeline == null) {
            update(statement, values);
            return;
        }
        try {
            pipeline.add(statement, plain(values));
        } catch (SQLException e) {
            throw new StoreException("the spool cannot be written", e);
        }
    }

    /** Fails the write unless the query finds a row: at once, or on PostgreSQL with its next round trip. */
    void require(String query, Supplier<StoreException> otherwise, @Nullable Object... values) {
        if (pipeline != null) {
            pipeline.require(query, plain(values), otherwise);
        } else if (one(query, row -> true, values).isEmpty()) {
            throw otherwise.get();
        }
    }

    /** Returns the number of rows changed. */
    public int update(String statement, @Nullable Object... values) {
        @Nullable Object[] bound = plain(values);
        try (PreparedStatement done = execute(statement, bound)) {
            int rows = done.getUpdateCount();
            if (changes != null) {
                changes.add(statement, bound, rows);
            }
            return rows;
        } catch (SQLException e) {
            throw new StoreException("the spool cannot be written", e);
        }
    }

    /** Runs a statement once for each item, without a round trip for each. */
    public <T> void updateEach(String statement, Collection<T> items, Function<T, @Nullable Object[]> values) {
        if (items.isEmpty() || changes != null) {
            items.forEach(item -> update(statement, values.apply(item)));
            return;
        }
        try (PreparedStatement prepared = connection.prepareStatement(statement)) {
            if (pipeline != null) {
                pipeline.flush();
            }
            for (T item : items) {
                bind(prepared, plain(values.apply(item)));
                prepared.addBatch();
            }
            prepared.executeBatch();
        } catch (SQLException e) {
            throw new StoreException("the spool cannot be written", e);
        }
    }

    public <T> List<T> list(String query, Row<T> mapper, @Nullable Object... values) {
        try (PreparedStatement done = execute(query, plain(values))) {
            List<T> found = new ArrayList<>();
            try (ResultSet rows = done.getResultSet()) {
                while (rows.next()) {
                    found.add(mapper.map(rows));
                }
            }
            return found;
        } catch (SQLException e) {
            throw new StoreException("the spool cannot be read", e);
        }
    }

    /** Runs a query whose one parameter is an array, as in {@code name = ANY (?)}, for any number of keys. */
    public <T> List<T> listAmong(String query, Row<T> mapper, Collection<String> keys) {
        String[] all = keys.toArray(String[]::new);
        List<T> found = new ArrayList<>();
        for (int from = 0; from < all.length; from += KEYS_AT_ONCE) {
            Object some = Arrays.copyOfRange(all, from, Math.min(all.length, from + KEYS_AT_ONCE));
            found.addAll(list(query, mapper, some));
        }
        return found;
    }

    public <T> Optional<T> one(String query, Row<T> mapper, @Nullable Object... values) {
        return list(query, mapper, values).stream().findFirst();
    }

    private PreparedStatement execute(String statement, @Nullable Object[] bound) throws SQLException {
        if (pipeline != null && !pipeline.isEmpty()) {
            return pipeline.execute(statement, bound);
        }
        PreparedStatement prepared = connection.prepareStatement(statement);
        try {
            bind(prepared, bound);
            prepared.execute();
            return prepared;
        } catch (SQLException | RuntimeException e) {
            prepared.close();
            throw e;
        }
    }

    private static void bind(PreparedStatement prepared, @Nullable Object[] bound) throws SQLException {
        for (int i = 0; i < bound.length; i++) {
            prepared.setObject(i + 1, bound[i]);
        }
    }

    /** Gives the values as the database gets them. */
    private @Nullable Object[] plain(@Nullable Object[] values) {
        @Nullable Object[] bound = new Object[values.length];
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            if (value instanceof Enum<?> constant) {
                value = constant.name();
            } else if (value instanceof Instant instant) {
                value = instant.toEpochMilli();
            } else if (postgres && value instanceof String text) {
                value = withoutNul(text);
            } else if (postgres && value instanceof String[] texts) {
                value = Arrays.stream(texts).map(Sql::withoutNul).toArray(String[]::new);
            }
            bound[i] = value;
        }
        return bound;
    }

    /** PostgreSQL's text cannot hold the character, and its refusal would look like an outage. */
    private static String withoutNul(String text) {
        return text.replace('\0', '\u2400');
    }
}
