package dev.jobplex.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/** The two databases that pass the same tests. */
enum Database {
    H2,
    POSTGRES;

    static final Duration TIMEOUT = Duration.ofSeconds(20);
    static final Map<String, String> QUICK = Map.of("fsync", "off");

    private static PrivatePostgres server;

    /** A store with no files, no incarnations and a job counter of zero. */
    Store open(Path folder) throws IOException {
        if (this == H2) {
            return Store.embedded(folder);
        }
        Store store = Store.postgres(server().access(TIMEOUT), "SYSA", 8);
        store.execute(sql -> sql.update("DELETE FROM stored_file; DELETE FROM incarnation; DELETE FROM file_pin;"
                + " UPDATE counter SET last_value = 0"));
        return store;
    }

    /** One running server for all tests. */
    static synchronized PrivatePostgres server() throws IOException {
        if (server == null) {
            Path folder = Files.createTempDirectory("jobplex-postgres");
            server = new PrivatePostgres(folder);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> remove(folder)));
        }
        server.start("127.0.0.1", 0, QUICK);
        return server;
    }

    private static void remove(Path folder) {
        try {
            server.crash();
            Folders.deleteTree(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static long counter(Store store) {
        return store.read(Database::counterIn);
    }

    static long counterIn(Sql sql) {
        return sql.one("SELECT last_value FROM counter WHERE name = 'job'", row -> row.getLong(1))
                .orElseThrow();
    }

    static void addOne(Sql sql) {
        sql.update("UPDATE counter SET last_value = last_value + 1 WHERE name = 'job'");
    }
}
