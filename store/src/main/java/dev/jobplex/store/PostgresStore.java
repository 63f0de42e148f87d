package dev.jobplex.store;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * PostgreSQL, shared by the members, at READ COMMITTED.
 *
 * <ul>
 *   <li>Work that certainly took no effect, for a deadlock or a broken connection, is run again for a while.
 *   <li>A commit that got no answer is never repeated: the caller gets a {@link StoreException}.
 * </ul>
 */
final class PostgresStore implements Store {
    private static final Logger LOG = LoggerFactory.getLogger(PostgresStore.class);

    /** Serialization failure, deadlock, and the end of a wait for a lock. */
    private static final Set<String> CONTENTION = Set.of("40001", "40P01", "55P03");

    /** Besides class 08: the server stops or starts, has ended the session, or is a primary no more. */
    private static final Set<String> SESSION_OVER = Set.of("57P01", "57P02", "57P03", "57P05", "25P03", "25006");

    private final PostgresTimeouts timeouts;
    private final PostgresPool pool;
    private final PostgresNews news;
    private volatile Fact.Watcher watcher = Fact.Watcher.NOBODY;

    private PostgresStore(PostgresConnector connector, int connections) {
        timeouts = connector.timeouts();
        pool = new PostgresPool(connector, connections);
        news = new PostgresNews(connector, this);
    }

    static Store open(PostgresAccess access, String member, int connections) throws IOException {
        PostgresSchema.prepare(access, member);
        return new PostgresStore(new PostgresConnector(access, member), connections);
    }

    @Override
    public <T extends @Nullable Object> T read(Function<Sql, T> work) {
        return persist(connection -> work.apply(Sql.onPostgres(connection)));
    }

    @Override
    public <T extends @Nullable Object> T write(Function<Sql, T> work) {
        return persist(connection -> {
            connection.setAutoCommit(false);
            Pipeline pipeline = new Pipeline(connection);
            Sql sql = Sql.through(pipeline, connection);
            T result = work.apply(sql);
            pipeline.prepareCommit();
            commit(connection.unwrap(BaseConnection.class), pipeline, sql.takeFacts());
            return result;
        });
    }

    private void commit(BaseConnection connection, Pipeline pipeline, List<Fact> facts) throws SQLException {
        if (connection.getTransactionState() == TransactionState.FAILED) {
            throw new StoreException("the spool cannot be written: a statement of the transaction has failed");
        }
        Consumer<Fact.Outcome> told = watcher.committing(facts);
        Fact.Outcome outcome = Fact.Outcome.IN_DOUBT;
        try {
            pipeline.commit();
            outcome = Fact.Outcome.COMMITTED;
        } catch (SQLException e) {
            // The server is still in the transaction only if it refused a statement ahead of the COMMIT.
            if (CONTENTION.contains(state(e)) || connection.getTransactionState() == TransactionState.FAILED) {
                outcome = Fact.Outcome.UNDONE;
                throw e;
            }
            pool.distrustAll();
            throw StoreException.inDoubt("the database did not confirm the commit", e);
        } finally {
            told.accept(outcome);
        }
    }

    @Override
    public void watch(Fact.Watcher facts) {
        watcher = facts;
    }

    @Override
    public void report(Fact fact) {
        watcher.happened(fact);
    }

    private interface Use<T extends @Nullable Object> {
        T of(Connection connection) throws SQLException;
    }

    private <T extends @Nullable Object> T persist(Use<T> use) {
        long began = System.nanoTime();
        for (int tries = 1; ; tries++) {
            StoreException failure;
            Connection connection = pool.borrow();
            long borrowed = System.nanoTime();
            try {
                return use.of(connection);
            } catch (SQLException e) {
                failure = new StoreException("the spool cannot be written", e);
            } catch (StoreException e) {
                failure = e;
            } finally {
                giveBack(connection);
            }
            String state = failure.isInDoubt() ? "" : state(failure.getCause());
            boolean broken = state.startsWith("08") || SESSION_OVER.contains(state);
            if (broken) {
                pool.distrustAll();
            }
            boolean timeLeft = millisSince(began) < timeouts.retries() && millisSince(borrowed) < timeouts.reply();
            if (!timeLeft || !(broken || CONTENTION.contains(state))) {
                throw failure;
            }
            LOG.debug("Trying again: {}", failure.getMessage());
            LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(1_000_000L * Math.min(tries, 50)));
        }
    }

    private static long millisSince(long nanos) {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - nanos);
    }

    private static String state(@Nullable Throwable failure) {
        return failure instanceof SQLException e ? String.valueOf(e.getSQLState()) : "";
    }

    private static void giveBack(Connection connection) {
        try (connection) {
            if (!connection.getAutoCommit()) {
                // Costs nothing after a commit.
                connection.rollback();
            }
        } catch (SQLException e) {
            LOG.debug("A connection did not close cleanly", e);
        }
    }

    @Override
    public void announce(News announced) {
        news.announce(announced);
    }

    @Override
    public void listen(Consumer<News> listener) {
        news.listen(listener);
    }

    /** Spares a commit that waits for the standby: ending its session would show it before it is safe. */
    @Override
    public void evict(String member) {
        read(sql -> sql.list(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                        + " WHERE datname = current_database() AND usename = session_user AND application_name = ?"
                        + " AND xact_start IS NOT NULL AND pid <> pg_backend_pid()"
                        + " AND wait_event IS DISTINCT FROM 'SyncRep' AND (query <> 'COMMIT' OR state <> 'active')",
                row -> row.getBoolean(1),
                PostgresConnector.applicationName(member)));
    }

    @Override
    public void close() {
        try (pool) {
            news.close();
        }
    }
}
