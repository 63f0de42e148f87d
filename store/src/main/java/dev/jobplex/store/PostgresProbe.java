package dev.jobplex.store;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;

/**
 * What a look at a cluster's database shows. The look creates and migrates nothing.
 *
 * @param current whether it has this release's tables
 * @param syncs whether the server's commits reach its disk
 * @param ahead how far its clock is ahead of the caller's at least; negative if it is behind
 */
public record PostgresProbe(String version, boolean current, boolean syncs, Duration ahead) {
    /** Fails with the words in which a member would refuse to start. */
    public static PostgresProbe of(PostgresAccess access, Clock clock) throws IOException {
        var connector = new PostgresConnector(access, "doctor");
        try (Connection connection = connector.connect()) {
            Sql sql = Sql.onPostgres(connection);
            return new PostgresProbe(
                    connection.getMetaData().getDatabaseProductVersion(),
                    PostgresSchema.isCurrent(sql, access, H2Schema.VERSION),
                    sql.one("SELECT current_setting('fsync') = 'on'", row -> row.getBoolean(1))
                            .orElseThrow(),
                    ahead(sql, clock));
        } catch (SQLException e) {
            throw new IOException(connector.explain(e), e);
        } catch (StoreException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** A slow answer is not taken for a difference. */
    private static Duration ahead(Sql sql, Clock clock) {
        Instant asked = clock.instant();
        Instant there = sql.one("SELECT clock_timestamp()", row -> row.getObject(1, OffsetDateTime.class))
                .orElseThrow()
                .toInstant();
        Instant answered = clock.instant();
        if (there.isBefore(asked)) {
            return Duration.between(asked, there);
        }
        return there.isAfter(answered) ? Duration.between(answered, there) : Duration.ZERO;
    }
}
