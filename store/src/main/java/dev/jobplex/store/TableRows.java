package dev.jobplex.store;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The copied rows of a table of either database. The connection must be in a transaction, or PostgreSQL sends all. */
final class TableRows implements Rows {
    private static final int FETCHED_AT_ONCE = 500;

    private final String table;
    private final Statement statement;
    private final ResultSet rows;
    private final List<String> columns = new ArrayList<>();

    TableRows(Connection connection, String table) {
        this.table = table;
        try {
            statement = connection.createStatement();
            statement.setFetchSize(FETCHED_AT_ONCE);
            rows = statement.executeQuery("SELECT * FROM " + SiteTables.copiedRows(table));
            ResultSetMetaData description = rows.getMetaData();
            for (int i = 1; i <= description.getColumnCount(); i++) {
                columns.add(description.getColumnName(i).toLowerCase(Locale.ROOT));
            }
        } catch (SQLException e) {
            throw unreadable(e);
        }
    }

    @Override
    public List<String> columns() {
        return columns;
    }

    @Override
    public @Nullable List<@Nullable Object> next() {
        try {
            if (!rows.next()) {
                return null;
            }
            List<@Nullable Object> row = new ArrayList<>(columns.size());
            for (int i = 1; i <= columns.size(); i++) {
                Object value = rows.getObject(i);
                row.add(value instanceof Integer small ? Long.valueOf(small.longValue()) : value);
            }
            return row;
        } catch (SQLException e) {
            throw unreadable(e);
        }
    }

    @Override
    public void close() {
        try {
            statement.close();
        } catch (SQLException e) {
            throw unreadable(e);
        }
    }

    private StoreException unreadable(SQLException cause) {
        return new StoreException("the spool's table " + table + " cannot be read", cause);
    }
}
