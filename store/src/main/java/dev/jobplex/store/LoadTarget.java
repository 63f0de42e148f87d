package dev.jobplex.store;

import java.io.Closeable;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;

/** A database that is filled as a whole. Closing it before {@link #commit} leaves it as it was, and so does a kill. */
interface LoadTarget extends Closeable {
    /** Names what was loaded into it before. */
    Optional<Long> receipt();

    /** Refuses a database that is in use or not empty, and keeps members out of it from now on. */
    void claim() throws IOException;

    /** Creates or upgrades the tables, and gives the connection that sees them. */
    Connection migrateTo(int schema) throws SQLException;

    /** Lets a database that keeps a transaction in memory put some rows away. */
    void rowsAdded() throws SQLException;

    void commit() throws IOException, SQLException;
}
