package dev.jobplex.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A spool and a data folder that tests fill with plain SQL, and read without the code that copies them. */
record CopiedSite(Storage storage) {
    static CopiedSite in(Path home, @Nullable PostgresAccess postgres) {
        return new CopiedSite(new Storage(home.resolve("spool"), postgres, home.resolve("data")));
    }

    Store open() throws IOException {
        return storage.postgres() == null
                ? Store.embedded(storage.spool())
                : Store.postgres(storage.postgres(), "TEST", 4);
    }

    /** Has been joined, and holds a job, data sets, a released file and a file that was never committed. */
    CopiedSite filled() throws IOException {
        try (Store store = open()) {
            store.execute(sql -> {
                sql.update("INSERT INTO plex (id, state) VALUES (?, ?)", Fence.newId(), new byte[0]);
                sql.update("UPDATE counter SET last_value = 7 WHERE name = 'job'");
                sql.update("INSERT INTO submission VALUES (?, 7, 1, ?)", "it's \"é\\\" 😀", Long.MIN_VALUE);
                sql.update("INSERT INTO spool_part VALUES (7, 0, 0, ?, 0, 0, NULL, NULL)", new byte[] {0, -1, '\\'});
                sql.update("INSERT INTO stored_file (id, released) VALUES ('00/0000000000000000-1', TRUE)");
            });
            add(store, "A.FIRST", "first");
            add(store, "A#EMPTY", "");
            add(store, "B.LARGE", "0123456789".repeat(20_000));
        }
        newFile("never committed");
        Files.createDirectories(storage.data().resolve("plex"));
        return this;
    }

    String add(Store store, String name, String content) throws IOException {
        String id = newFile(content);
        store.execute(sql -> {
            sql.update("INSERT INTO stored_file (id, released) VALUES (?, FALSE)", id);
            sql.update(
                    "INSERT INTO catalog_entry (name, version, entry) VALUES (?, 1, ?)",
                    name,
                    Json.write(new StoredFile(id, content.length())));
        });
        return id;
    }

    private String newFile(String content) throws IOException {
        String id = "ab/" + Fence.newId() + "-1";
        Files.createDirectories(storage.data().resolve("ab"));
        Files.writeString(storage.data().resolve(id), content);
        return id;
    }

    TransferSummary backUpTo(Path folder) throws IOException {
        try (BackupWriter writer = BackupWriter.open(folder, bytes -> {})) {
            return writer.take(storage);
        }
    }

    TransferSummary restore(Path folder) throws IOException {
        try (Backup backup = Backup.open(folder)) {
            return backup.restore(storage, bytes -> {});
        }
    }

    /** The site's rows, and the content of each file that it keeps. */
    List<String> contents() throws IOException, SQLException {
        List<String> contents = new ArrayList<>(rows("SELECT * FROM counter WHERE name NOT IN ('origin', 'receipt')"));
        for (String table : List.of("catalog_entry", "submission", "spool_part")) {
            contents.addAll(rows("SELECT * FROM " + table));
        }
        for (String id : rows("SELECT id FROM stored_file WHERE NOT released")) {
            contents.add(id + "=" + Checksums.of(storage.data().resolve(id)));
        }
        return contents;
    }

    List<String> rows(String query) throws IOException, SQLException {
        List<String> found = new ArrayList<>();
        try (Connection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {
                List<String> values = new ArrayList<>();
                for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
                    Object value = rows.getObject(i);
                    values.add(value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : "" + value);
                }
                found.add(String.join("|", values));
            }
        }
        return found.stream().sorted().toList();
    }

    Connection connect() throws IOException {
        return storage.postgres() == null
                ? Connections.h2(storage.spool().resolve(H2Schema.NAME))
                : Connections.postgres(storage.postgres());
    }

    /** The checksum of each file below a folder, by its path from there. */
    static Map<String, String> files(Path folder) throws IOException {
        Map<String, String> files = new TreeMap<>();
        if (Files.exists(folder)) {
            try (Stream<Path> all = Files.walk(folder)) {
                for (Path file : all.filter(Files::isRegularFile).toList()) {
                    files.put(folder.relativize(file).toString(), Checksums.of(file));
                }
            }
        }
        return files;
    }

    /** Keeps what a kill at this moment would leave. */
    static void freeze(Path folder, Path image) {
        try (Stream<Path> all = Files.exists(image) ? Stream.empty() : Files.walk(folder)) {
            for (Path file : all.toList()) {
                Files.copy(file, image.resolve(folder.relativize(file)));
            }
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }
}
