package dev.jobplex.store;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;

/** A member's connections. A caller that waits for one gets it as soon as the server is back. */
final class PostgresPool implements AutoCloseable {
    private static final long NANOS_BETWEEN_TRIES = TimeUnit.MILLISECONDS.toNanos(100);
    private static final int PAUSES_WHILE_UNWANTED = 20;

    private final PostgresConnector connector;
    private final HikariDataSource pool;
    private final AtomicInteger waiting = new AtomicInteger();
    private volatile @Nullable SQLException lastFailure;
    private volatile boolean closed;

    PostgresPool(PostgresConnector connector, int connections) {
        this.connector = connector;
        HikariConfig config = new HikariConfig();
        config.setPoolName("spool");
        config.setDataSource(new PatientSource());
        config.setMaximumPoolSize(connections);
        config.setMinimumIdle(1);
        config.setIdleTimeout(TimeUnit.MINUTES.toMillis(1));
        config.setKeepaliveTime(0);
        config.setInitializationFailTimeout(-1);
        config.setConnectionTimeout(connector.timeouts().pool());
        config.setValidationTimeout(connector.timeouts().validation());
        pool = new HikariDataSource(config);
    }

    /** Ignores interrupts, as the whole store does. */
    Connection borrow() {
        boolean interrupted = false;
        waiting.incrementAndGet();
        try {
            while (true) {
                try {
                    return pool.getConnection();
                } catch (SQLException e) {
                    if (!(e.getCause() instanceof InterruptedException)) {
                        throw unavailable();
                    }
                    interrupted |= Thread.interrupted();
                }
            }
        } finally {
            waiting.decrementAndGet();
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private StoreException unavailable() {
        if (closed) {
            return new StoreException("the spool is closed");
        }
        SQLException failure = lastFailure;
        distrustAll();
        return new StoreException(
                failure == null
                        ? "the database " + connector + " gave no connection within "
                                + connector.timeouts().pool() + " ms"
                        : connector.explain(failure));
    }

    /** For when one connection has broken, since the others lead to the same server. Work in hand is not disturbed. */
    void distrustAll() {
        pool.getHikariPoolMXBean().softEvictConnections();
    }

    @Override
    public void close() {
        closed = true;
        pool.close();
    }

    /** Hides failures from HikariCP, which would pause for up to five seconds between tries. */
    private final class PatientSource extends PGSimpleDataSource {
        private static final long serialVersionUID = 1L;

        @Override
        public Connection getConnection() throws SQLException {
            while (true) {
                try {
                    Connection connection = connector.connect();
                    lastFailure = null;
                    return connection;
                } catch (SQLException e) {
                    lastFailure = e;
                    pause();
                    if (closed) {
                        throw e;
                    }
                }
            }
        }

        private void pause() {
            int pauses = 0;
            do {
                LockSupport.parkNanos(NANOS_BETWEEN_TRIES);
            } while (!closed && waiting.get() == 0 && ++pauses < PAUSES_WHILE_UNWANTED);
        }

        /** HikariCP waits this long for a try under way when it closes. */
        @Override
        public int getLoginTimeout() {
            return 1;
        }
    }
}
