package dev.jobplex.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.h2.jdbcx.JdbcDataSource;
import org.h2.store.fs.FilePath;

/** Brings an H2 file to the current schema. H2 cannot roll DDL back, so a copy is migrated and then renamed. */
final class H2Schema {
    /** The number of the last migration. Comparing it first spares each start the second that Flyway needs. */
    static final int VERSION = 7;

    static final String NAME = "jobplex";

    /** The database's name while a {@link Migration} may or may not have been committed. */
    static final String MOVING = "moving";

    private static final int FIRST_WITH_JOURNAL = 7;
    private static final String SUFFIX = ".mv.db";

    static {
        FilePath.register(new OrderedChunks());
    }

    private H2Schema() {}

    static boolean existsIn(Path folder) {
        return Files.exists(file(folder.resolve(NAME))) || Files.exists(file(folder.resolve(MOVING)));
    }

    static Path file(Path base) {
        return base.resolveSibling(base.getFileName() + SUFFIX);
    }

    static void requireUsable(Path folder) throws IOException {
        if (folder.toAbsolutePath().toString().matches("(?s).*[;\\\\].*")) {
            throw new IOException("H2 cannot use a folder whose path has a semicolon or a backslash: " + folder);
        }
        if (Files.exists(file(folder.resolve(MOVING)))) {
            throw TransferException.refused(
                    "the spool in " + folder + " is on its way to a cluster; finish that with 'jobplex migrate'");
        }
    }

    /** Opens the database through a connection that the caller takes over. */
    static Connection prepare(Path folder) throws IOException {
        requireUsable(folder);
        Durable.createDirectories(folder);
        settle(folder);
        JdbcDataSource source = source(folder.resolve(NAME));
        try {
            if (existsIn(folder)) {
                Connection connection = openUnlessNewer(folder);
                if (version(connection) == VERSION) {
                    return connection;
                }
                connection.close();
            }
            migrate(folder);
            return source.getConnection();
        } catch (SQLException | FlywayException e) {
            throw cannotOpen(folder, e);
        }
    }

    /** Brings the commits that a dead member left in its journal into H2's file. The caller keeps members out. */
    static void settle(Path folder) throws IOException {
        if (!Journal.existsIn(folder)) {
            return;
        }
        Journal.requireKnownFormat(folder);
        Path base = folder.resolve(NAME);
        try {
            if (Files.exists(file(base))) {
                Connection connection = openUnlessNewer(folder);
                if (version(connection) < FIRST_WITH_JOURNAL) {
                    connection.close();
                } else {
                    H2Writer.open(connection, folder).close();
                }
            }
        } catch (SQLException e) {
            throw cannotOpen(folder, e);
        }
    }

    static StoreException cannotOpen(Path folder, Exception cause) {
        return new StoreException("the spool in " + folder + " cannot be opened", cause);
    }

    /** Looks first, since H2 writes to a file as soon as it opens it for writing. */
    private static Connection openUnlessNewer(Path folder) throws IOException, SQLException {
        JdbcDataSource readOnly = source(folder.resolve(NAME));
        readOnly.setURL(readOnly.getURL() + ";ACCESS_MODE_DATA=r");
        try (Connection look = readOnly.getConnection()) {
            int found = version(look);
            if (found > VERSION) {
                throw new IOException("the spool in " + folder + " has schema " + found
                        + ", from a newer Jobplex; this one reads up to schema " + VERSION);
            }
        }
        return source(folder.resolve(NAME)).getConnection();
    }

    private static int version(Connection connection) {
        return new Sql(connection)
                .one("SELECT MAX(CAST(\"version\" AS INT)) FROM \"flyway_schema_history\"", row -> row.getInt(1))
                .orElse(0);
    }

    private static void migrate(Path folder) throws IOException, SQLException {
        Path live = file(folder.resolve(NAME));
        Path draft = folder.resolve("migrating");
        Path copy = file(draft);
        Files.deleteIfExists(copy);
        if (Files.exists(live)) {
            Files.copy(live, copy);
        }
        JdbcDataSource source = source(draft);
        // Holding one connection keeps H2 from closing the file between Flyway's own.
        Connection held = source.getConnection();
        try (held) {
            flyway(source).load().migrate();
        }
        Durable.sync(copy);
        Files.move(copy, live, StandardCopyOption.ATOMIC_MOVE);
        Durable.sync(folder);
    }

    static FluentConfiguration flyway(DataSource source) {
        return Flyway.configure(H2Schema.class.getClassLoader())
                .loggers("slf4j")
                .dataSource(source);
    }

    /**
     * The {@code retry:} prefix keeps an interrupt from closing the file for everyone. WRITE_DELAY=0 stops the
     * background writer, which would save half of a transaction.
     */
    static JdbcDataSource source(Path base) {
        JdbcDataSource source = new JdbcDataSource();
        // A draft counts only once it is synced and renamed.
        String order = base.endsWith(NAME) || base.endsWith(MOVING) ? OrderedChunks.SCHEME + ":" : "";
        source.setURL("jdbc:h2:" + order + "retry:" + base.toAbsolutePath()
                + ";WRITE_DELAY=0;DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0;ANALYZE_AUTO=0;QUERY_CACHE_SIZE=256"
                + ";MAX_COMPACT_TIME=0");
        return source;
    }
}
