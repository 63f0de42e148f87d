package dev.jobplex.store;

import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.flywaydb.core.api.FlywayException;
import org.jspecify.annotations.Nullable;

/** Loads tables into either database at the schema that they were read from, verifies them, and then upgrades. */
record TableLoader(Snapshot.Moment moment, Map<String, Tally> tallies, Source source) {
    private static final int BATCH_ROWS = 2000;
    private static final int BATCH_BYTES = 8 << 20;

    interface Source {
        Rows rows(String table) throws IOException;
    }

    /** The same for the same rows. */
    long receipt() {
        var text = new StringBuilder();
        new TreeMap<>(tallies).forEach((table, tally) -> text.append(table + "=" + tally.checksum() + "\n"));
        return Checksums.number(text.toString());
    }

    boolean isLoadedIn(LoadTarget target) {
        return target.receipt().filter(found -> found == receipt()).isPresent();
    }

    /** Leaves the commit to the caller. */
    void load(LoadTarget target) throws IOException {
        try {
            Connection connection = target.migrateTo(moment.schema());
            List<String> tables = new SiteTables(connection).copied();
            if (tables.size() != tallies.size() || !tallies.keySet().containsAll(tables)) {
                throw TransferException.unusable(
                        "schema " + moment.schema() + " has the tables " + tables + ", not " + tallies.keySet());
            }
            for (String table : tables) {
                loadTable(table, connection, target);
            }
            if (moment.schema() < H2Schema.VERSION) {
                target.migrateTo(H2Schema.VERSION);
            }
            var loaded = new SiteTables(connection);
            loaded.setCounter(SiteTables.RECEIPT, receipt());
            if (moment.origin() != null) {
                loaded.setCounter(SiteTables.ORIGIN, moment.origin());
            }
        } catch (SQLException | FlywayException e) {
            throw new StoreException("the tables cannot be loaded", e);
        }
    }

    static void commit(LoadTarget target) throws IOException {
        try {
            target.commit();
        } catch (SQLException e) {
            throw new StoreException("the commit was not confirmed, so repeat the command", e);
        }
    }

    private void loadTable(String table, Connection connection, LoadTarget target) throws IOException, SQLException {
        // A migration may have put rows there.
        new Sql(connection).update("DELETE FROM " + table);
        List<String> columns;
        try (Rows none = new TableRows(connection, table)) {
            columns = none.columns();
        }
        String insert = "INSERT INTO " + table + " (" + String.join(", ", columns) + ") VALUES ("
                + String.join(", ", Collections.nCopies(columns.size(), "?")) + ")";
        try (Rows rows = source.rows(table);
                PreparedStatement statement = connection.prepareStatement(insert)) {
            if (!rows.columns().equals(columns)) {
                throw TransferException.unusable(
                        "the table " + table + " does not have the columns of schema " + moment.schema());
            }
            for (boolean more = true; more; ) {
                more = fillBatch(rows, statement);
                statement.executeBatch();
                target.rowsAdded();
            }
        }
        if (!Tally.of(new TableRows(connection, table)).equals(tallies.get(table))) {
            throw TransferException.refused("the table " + table + " does not read back as it was written");
        }
    }

    /** Says whether there may be more rows. */
    private static boolean fillBatch(Rows rows, PreparedStatement statement) throws IOException, SQLException {
        long bytes = 0;
        for (int count = 0; count < BATCH_ROWS && bytes < BATCH_BYTES; count++) {
            List<@Nullable Object> row = rows.next();
            if (row == null) {
                return false;
            }
            for (int i = 0; i < row.size(); i++) {
                statement.setObject(i + 1, row.get(i));
                bytes += row.get(i) instanceof byte[] content ? content.length : 0;
            }
            statement.addBatch();
        }
        return true;
    }
}
