package dev.jobplex.store;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.postgresql.ds.PGSimpleDataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Brings a PostgreSQL database to the current schema. Members that start together take turns. */
final class PostgresSchema {
    private static final Logger LOG = LoggerFactory.getLogger(PostgresSchema.class);

    /** Stands in for the failure timeout, since a migration may rewrite large tables. */
    private static final Duration PATIENCE = Duration.ofMinutes(30);

    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(200);

    /** The second holds what only PostgreSQL needs. */
    static final List<String> LOCATIONS = List.of("classpath:db/migration", "classpath:db/postgres");

    private PostgresSchema() {}

    static void prepare(PostgresAccess access, String member) throws IOException {
        prepare(access, member, H2Schema.VERSION, LOCATIONS.toArray(String[]::new));
    }

    static void prepare(PostgresAccess access, String member, int wanted, String... locations) throws IOException {
        PostgresConnector connector = new PostgresConnector(access, member);
        try (Connection connection = connector.connect()) {
            Sql sql = Sql.onPostgres(connection);
            if (access.toString().contains(",")
                    && ask(sql, "SELECT current_setting('synchronous_standby_names') = ''")) {
                LOG.warn("The database {} has no synchronous standby, so a failover may lose committed work", access);
            }
            if (isCurrent(sql, access, wanted)) {
                return;
            }
            // The session's lock, which goes with the connection.
            while (!ask(sql, "SELECT pg_try_advisory_lock(hashtext('jobplex'), hashtext(current_schema()))")) {
                if (ask(sql, "SELECT current_schema() IS NULL")) {
                    throw new IOException("the database " + access + " has no schema that this user may use");
                }
                pause();
            }
            if (!isCurrent(sql, access, wanted)) {
                requireNobodyRuns(sql, access, wanted);
                migrate(access, member, locations);
            }
        } catch (SQLException e) {
            if (PostgresConnector.isRefusal(e)) {
                throw new IOException(connector.explain(e), e);
            }
            throw new StoreException(connector.explain(e));
        }
    }

    static boolean isCurrent(Sql sql, PostgresAccess access, int wanted) throws IOException {
        int found = version(sql);
        if (found > wanted) {
            throw new IOException("the database " + access + " has schema " + found
                    + ", from a newer Jobplex; this one reads up to schema " + wanted);
        }
        return found == wanted;
    }

    private static int version(Sql sql) {
        return hasTable(sql, "flyway_schema_history")
                ? sql.one(
                                "SELECT MAX(CAST(split_part(version, '.', 1) AS INT)) FROM flyway_schema_history",
                                row -> row.getInt(1))
                        .orElse(0)
                : 0;
    }

    /** Rows may be left by members that died, so it takes a failure timeout to tell. */
    private static void requireNobodyRuns(Sql sql, PostgresAccess access, int wanted) throws IOException {
        List<Beat> before = beats(sql);
        List<String> running = awaitRunning(sql, before, access.failureTimeout());
        if (!running.isEmpty()) {
            throw new IOException("the database " + access + " has schema " + version(sql) + " and this Jobplex"
                    + " needs schema " + wanted + ", but older members are running (" + String.join(", ", running)
                    + "); stop them all, then start this one");
        }
        // One that is only frozen must find itself fenced off when it thaws.
        before.forEach(beat -> Fence.dismiss(sql, beat.incarnation()));
    }

    /** The members that have joined or beaten since {@code before}; none if that is still so after {@code limit}. */
    static List<String> awaitRunning(Sql sql, List<Beat> before, Duration limit) throws InterruptedIOException {
        long began = System.nanoTime();
        while (true) {
            List<String> running = beats(sql).stream()
                    .filter(beat -> !before.contains(beat))
                    .map(Beat::member)
                    .toList();
            if (!running.isEmpty() || before.isEmpty() || System.nanoTime() - began >= limit.toNanos()) {
                return running;
            }
            pause();
        }
    }

    record Beat(String member, String incarnation, long count) {}

    static List<Beat> beats(Sql sql) {
        if (!hasTable(sql, "incarnation")) {
            return List.of();
        }
        return sql.list(
                "SELECT member, id, beat FROM incarnation ORDER BY member",
                row -> new Beat(row.getString(1), row.getString(2), row.getLong(3)));
    }

    private static void migrate(PostgresAccess access, String member, String... locations) throws IOException {
        PostgresConnector patient = new PostgresConnector(access.withFailureTimeout(PATIENCE), member);
        try {
            flyway(patient).locations(locations).load().migrate();
        } catch (FlywayException e) {
            StoreException failure = new StoreException("the database " + access + " cannot be prepared", e);
            if (String.valueOf(e.getMessage()).contains("non-empty schema")) {
                throw new IOException(
                        "the database " + access + " holds tables that are not Jobplex's; give Jobplex"
                                + " an empty database, or an empty schema with ?currentSchema=NAME",
                        e);
            }
            if (String.valueOf(failure.getMessage()).contains("permission denied")) {
                throw new IOException(failure.getMessage() + "; make the user the owner of the database", e);
            }
            throw failure;
        }
    }

    /** All pending migrations are one transaction. */
    static FluentConfiguration flyway(PostgresConnector connector) {
        return Flyway.configure(PostgresSchema.class.getClassLoader())
                .loggers("slf4j")
                .dataSource(new Source(connector))
                .locations(LOCATIONS.toArray(String[]::new))
                .group(true);
    }

    private static boolean hasTable(Sql sql, String name) {
        return ask(sql, "SELECT to_regclass(quote_ident(current_schema()) || '." + name + "') IS NOT NULL");
    }

    private static boolean ask(Sql sql, String query) {
        return sql.one(query, row -> row.getBoolean(1)).orElse(false);
    }

    private static void pause() throws InterruptedIOException {
        try {
            Thread.sleep(BETWEEN_LOOKS.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting to prepare the database");
        }
    }

    private static final class Source extends PGSimpleDataSource {
        private static final long serialVersionUID = 1L;

        private final transient PostgresConnector connector;

        Source(PostgresConnector connector) {
            this.connector = connector;
        }

        @Override
        public Connection getConnection() throws SQLException {
            return connector.connect();
        }
    }
}
