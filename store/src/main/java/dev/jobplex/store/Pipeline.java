package dev.jobplex.store;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The statements of a PostgreSQL transaction that wait to share the next round trip. The server runs them one by one, in
 * their order, as if each had been sent alone, and skips the rest once one has failed.
 */
final class Pipeline {
    /** Each combination is prepared by itself, so longer ones would crowd the driver's cache. */
    private static final int MOST_WAITING = 12;

    /**
     * The server ends a transaction that idles, and a COMMIT that meets such a session is in doubt. So slow work, as on a
     * member that has just started, sends its statements as they come.
     */
    private static final long LONGEST_SILENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /** @param ifNoRow set for a query that must find a row */
    @SuppressWarnings("ArrayRecordComponent")
    private record Waiting(
            String statement,
            @Nullable Object[] values,
            @Nullable Supplier<StoreException> ifNoRow) {}

    private final Connection connection;
    private final List<Waiting> waiting = new ArrayList<>();
    private long lastSent = System.nanoTime();

    /** Kept, so that work which catches it still cannot commit. */
    private @Nullable StoreException refusal;

    Pipeline(Connection connection) {
        this.connection = connection;
    }

    boolean isEmpty() {
        return waiting.isEmpty() && refusal == null;
    }

    void add(String statement, @Nullable Object[] values) throws SQLException {
        waiting.add(new Waiting(statement, values, null));
        if (waiting.size() > MOST_WAITING || hasBeenSilent()) {
            flush();
        }
    }

    private boolean hasBeenSilent() {
        return System.nanoTime() - lastSent > LONGEST_SILENCE_NANOS;
    }

    /** Unless the query finds a row, no later statement gives a result and nothing is committed. */
    void require(String query, @Nullable Object[] values, Supplier<StoreException> otherwise) {
        waiting.add(new Waiting(query, values, otherwise));
    }

    /** Runs what waits and then this statement, whose result is the current one. */
    PreparedStatement execute(String statement, @Nullable Object[] values) throws SQLException {
        waiting.add(new Waiting(statement, values, null));
        return executeWaiting();
    }

    void flush() throws SQLException {
        if (!isEmpty()) {
            executeWaiting().close();
        }
    }

    /** Runs what waits if the commit depends on its answer, for which {@link #commit} would not wait. */
    void prepareCommit() throws SQLException {
        if (refusal != null || hasBeenSilent() || waiting.stream().anyMatch(each -> each.ifNoRow() != null)) {
            flush();
        }
    }

    /** Only after {@link #prepareCommit}. */
    void commit() throws SQLException {
        if (!waiting.isEmpty()) {
            execute("COMMIT", new Object[0]).close();
        }
        // After that it costs no round trip.
        connection.commit();
    }

    private PreparedStatement executeWaiting() throws SQLException {
        if (refusal != null) {
            throw refusal;
        }
        List<Waiting> batch = List.copyOf(waiting);
        waiting.clear();
        List<String> statements = new ArrayList<>(batch.size());
        batch.forEach(each -> statements.add(each.statement()));
        PreparedStatement prepared = connection.prepareStatement(String.join(";", statements));
        try {
            int place = 0;
            for (Waiting each : batch) {
                for (Object value : each.values()) {
                    prepared.setObject(++place, value);
                }
            }
            prepared.execute();
            lastSent = System.nanoTime();
            for (int i = 0; i < batch.size(); i++) {
                if (i > 0) {
                    prepared.getMoreResults();
                }
                check(batch.get(i), prepared);
            }
            return prepared;
        } catch (SQLException | RuntimeException e) {
            // The driver may have failed before the server saw any of them.
            refusal = e instanceof StoreException own ? own : new StoreException("the spool cannot be written", e);
            prepared.close();
            throw e;
        }
    }

    private static void check(Waiting done, PreparedStatement prepared) throws SQLException {
        Supplier<StoreException> ifNoRow = done.ifNoRow();
        if (ifNoRow != null) {
            ResultSet rows = prepared.getResultSet();
            if (!rows.next()) {
                throw ifNoRow.get();
            }
        }
    }
}
