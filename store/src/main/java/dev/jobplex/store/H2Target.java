package dev.jobplex.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Fills a draft of a single machine's database, and renames it. The caller holds the home, which keeps members out. */
final class H2Target implements LoadTarget {
    private final Path folder;
    private final Path live;
    private final Path draft;
    private @Nullable Connection connection;

    H2Target(Path folder) throws IOException {
        H2Schema.requireUsable(folder);
        H2Schema.settle(folder);
        this.folder = folder;
        this.live = folder.resolve(H2Schema.NAME);
        this.draft = folder.resolve("restoring");
    }

    @Override
    public Optional<Long> receipt() {
        if (!Files.exists(H2Schema.file(live))) {
            return Optional.empty();
        }
        Connection existing = Connections.h2(live);
        try {
            return new SiteTables(existing).counter(SiteTables.RECEIPT);
        } finally {
            Connections.discard(existing);
        }
    }

    @Override
    public void claim() throws IOException {
        if (Files.exists(H2Schema.file(live))) {
            Connection existing = Connections.h2(live);
            try {
                new SiteTables(existing).requireEmpty("the spool in " + folder);
            } finally {
                Connections.discard(existing);
            }
        }
        Durable.createDirectories(folder);
        Files.deleteIfExists(H2Schema.file(draft));
    }

    @Override
    public Connection migrateTo(int schema) throws SQLException {
        Connection open = drafting();
        open.commit();
        H2Schema.flyway(H2Schema.source(draft)).target("" + schema).load().migrate();
        return open;
    }

    private Connection drafting() throws SQLException {
        if (connection == null) {
            connection = Connections.h2(draft);
            connection.setAutoCommit(false);
        }
        return connection;
    }

    @Override
    public void rowsAdded() throws SQLException {
        drafting().commit();
    }

    @Override
    public void commit() throws IOException, SQLException {
        try (Connection open = drafting()) {
            open.commit();
            new Sql(open).update("CHECKPOINT SYNC");
        }
        Durable.sync(H2Schema.file(draft));
        Files.move(H2Schema.file(draft), H2Schema.file(live), StandardCopyOption.ATOMIC_MOVE);
        Durable.sync(folder);
    }

    @Override
    public void close() throws IOException {
        if (connection != null) {
            Connections.discard(connection);
            Files.deleteIfExists(H2Schema.file(draft));
        }
    }
}
