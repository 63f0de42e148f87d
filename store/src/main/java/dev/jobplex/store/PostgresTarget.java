package dev.jobplex.store;

import dev.jobplex.store.PostgresSchema.Beat;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Replaces a cluster's empty tables in one transaction, whose locks make a member that starts meanwhile wait. */
final class PostgresTarget implements LoadTarget {
    /** Members beat twice a second. */
    private static final Duration LISTENING = Duration.ofSeconds(2);

    private final String place;
    private final Connection connection;
    private final Sql sql;

    PostgresTarget(PostgresAccess access) throws IOException {
        place = "the database " + access;
        connection = Connections.postgres(access);
        sql = new Sql(connection);
        try {
            connection.setAutoCommit(false);
            // The server may still be ending the transaction of a command that was killed.
            sql.update("SET LOCAL lock_timeout = '30s'");
            // A member takes the same lock before it creates tables.
            sql.one("SELECT pg_advisory_xact_lock(hashtext('jobplex'), hashtext(current_schema()))", row -> true);
        } catch (SQLException | StoreException e) {
            close();
            throw new StoreException(place + " is busy with another restore or migration", e);
        }
    }

    @Override
    public Optional<Long> receipt() {
        return new SiteTables(connection).counter(SiteTables.RECEIPT);
    }

    @Override
    public void claim() throws IOException {
        var tables = new SiteTables(connection);
        tables.requireEmpty(place);
        if (tables.present().isEmpty()) {
            return;
        }
        // A member that was killed leaves its row behind. One that is only frozen finds its row gone.
        List<Beat> earlier = PostgresSchema.beats(sql);
        requireSilence(earlier, LISTENING);
        String all = String.join(", ", tables.present());
        sql.update("LOCK TABLE " + all);
        requireSilence(earlier, Duration.ZERO);
        tables.requireEmpty(place);
        sql.update("DROP TABLE " + all);
    }

    private void requireSilence(List<Beat> earlier, Duration time) throws IOException {
        List<String> live = PostgresSchema.awaitRunning(sql, earlier, time);
        if (!live.isEmpty()) {
            throw TransferException.refused(place + " has live members; stop " + String.join(", ", live) + " first");
        }
    }

    @Override
    public Connection migrateTo(int schema) {
        H2Schema.flyway(new InOneTransaction(connection))
                .locations(PostgresSchema.LOCATIONS.toArray(String[]::new))
                // With the steps that PostgreSQL alone needs, such as 2.1, if there are any.
                .target(schema + ".999?")
                .load()
                .migrate();
        return connection;
    }

    @Override
    public void rowsAdded() {
        // The server keeps a transaction on disk.
    }

    @Override
    public void commit() throws SQLException {
        // Without statistics the first members would plan for empty tables.
        sql.update("ANALYZE " + String.join(", ", new SiteTables(connection).copied()));
        connection.commit();
    }

    @Override
    public void close() {
        Connections.discard(connection);
    }
}
