package dev.jobplex.store;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A database as it was at one moment, on a connection of its own. It stops no writer, and upgrades nothing. */
final class Snapshot implements AutoCloseable {
    /** Stored as JSON. */
    record Moment(Instant taken, int schema, @Nullable Long origin) {}

    interface FileAction {
        void apply(String id) throws IOException;
    }

    private final Connection connection;
    private final SiteTables tables;
    private final Moment moment;

    private Snapshot(Connection connection) {
        this.connection = connection;
        tables = new SiteTables(connection);
        moment = new Moment(
                Instant.now().truncatedTo(ChronoUnit.SECONDS),
                tables.schema(),
                tables.origin().orElse(null));
    }

    /** No commit may be under way, because H2 commits table by table. */
    static Snapshot ofH2(Path base) throws TransferException {
        return begin(
                Connections.h2(base),
                "the spool in " + base.getParent(),
                "SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL SNAPSHOT");
    }

    /** Until it is closed, no member collects a file that it refers to. */
    static Snapshot ofPostgres(PostgresAccess access) throws IOException {
        return begin(
                Connections.postgres(access),
                "the database " + access,
                "SELECT pg_advisory_lock_shared(" + FileCollector.OUTSIDERS_HOLD + ")",
                "SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
    }

    private static Snapshot begin(Connection connection, String place, String... preparation) throws TransferException {
        boolean begun = false;
        try (Statement statement = connection.createStatement()) {
            for (String step : preparation) {
                statement.execute(step);
            }
            connection.setAutoCommit(false);
            var snapshot = new Snapshot(connection);
            snapshot.requireKnownSchema(place);
            begun = true;
            return snapshot;
        } catch (SQLException e) {
            throw new StoreException(place + " cannot be read", e);
        } finally {
            if (!begun) {
                Connections.discard(connection);
            }
        }
    }

    private void requireKnownSchema(String place) throws TransferException {
        if (moment.schema() == 0 || !tables.copied().contains("job")) {
            throw TransferException.refused(place + " has no jobs and no catalog: no member has used it");
        }
        if (moment.schema() > H2Schema.VERSION) {
            throw TransferException.refused(place + " has schema " + moment.schema()
                    + ", from a newer Jobplex; this one reads up to schema " + H2Schema.VERSION);
        }
    }

    Moment moment() {
        return moment;
    }

    List<String> tables() {
        return tables.copied();
    }

    Rows rows(String table) {
        return new TableRows(connection, table);
    }

    /** Goes through the files of the data folder that it refers to. */
    void forEachFile(FileAction action) throws IOException {
        try (Rows files = rows("stored_file")) {
            int id = files.columns().indexOf("id");
            for (List<@Nullable Object> row = files.next(); row != null; row = files.next()) {
                action.apply((String) Objects.requireNonNull(row.get(id)));
            }
        }
    }

    /** Refuses with what needs the file, so that the user can get rid of that. */
    Path existingFile(Path data, String id) throws IOException {
        Path file = data.resolve(id);
        if (Shelves.freshSize(file).isEmpty()) {
            throw TransferException.refused(file + " is missing or unreadable; put it back" + otherRemedy(id));
        }
        return file;
    }

    private String otherRemedy(String id) {
        var sql = new Sql(connection);
        return sql.one(
                        "SELECT name FROM catalog_entry WHERE POSITION(CAST(? AS BYTEA) IN entry) > 0",
                        row -> ", or delete " + row.getString(1),
                        (Object) ('"' + id + '"').getBytes(StandardCharsets.UTF_8))
                .or(() -> sql.one(
                        "SELECT job_number FROM spool_part WHERE file_id = ?",
                        row -> ", or purge job number " + row.getLong(1),
                        id))
                .orElse("");
    }

    @Override
    public void close() {
        Connections.discard(connection);
    }
}
