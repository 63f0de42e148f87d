package dev.jobplex.store;

import dev.jobplex.store.BackupParts.Kind;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads one snapshot of a site's database, and exactly the files that it refers to. */
public final class BackupSource {
    /** A member keeps their names in memory. A folder's further files are copied again. */
    public static final int MOST_KNOWN_FILES = 1_000_000;

    private final Storage storage;
    private final @Nullable Store running;

    /** Takes the store of this process's member, which must not collect files meanwhile, or null if none runs. */
    public BackupSource(Storage storage, @Nullable Store running) {
        this.storage = storage;
        this.running = running;
    }

    /**
     * Writes what {@link BackupWriter#receive} reads.
     *
     * @param known files whose content the receiver does not need
     */
    public void send(Set<String> known, OutputStream out) throws IOException {
        var stream = new BackupStream(out);
        copy(known, stream);
        stream.end();
    }

    void copy(Set<String> known, BackupParts parts) throws IOException {
        PostgresAccess postgres = storage.postgres();
        if (postgres == null) {
            copyFromH2(known, parts);
            return;
        }
        try (Snapshot snapshot = Snapshot.ofPostgres(postgres)) {
            copyTables(snapshot, parts);
            forEachFile(snapshot, known, id -> copyFile(id, known, parts));
        }
    }

    /** H2 reuses no space while a snapshot is open, so the files are listed and the snapshot closed before they go. */
    private void copyFromH2(Set<String> known, BackupParts parts) throws IOException {
        try (FileChannel list = FileChannel.open(
                Files.createTempFile("jobplex-backup", null),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE)) {
            try (Snapshot snapshot = h2Snapshot()) {
                copyTables(snapshot, parts);
                Writer ids = Channels.newWriter(list, StandardCharsets.UTF_8);
                forEachFile(snapshot, known, id -> ids.write(id + "\n"));
                ids.flush();
            }
            var ids = new BufferedReader(Channels.newReader(list.position(0), StandardCharsets.UTF_8));
            for (String id = ids.readLine(); id != null; id = ids.readLine()) {
                copyFile(id, known, parts);
            }
        }
    }

    private Snapshot h2Snapshot() throws IOException {
        if (!Store.existsIn(storage.spool())) {
            throw TransferException.refused("there is no spool in " + storage.spool() + " to back up");
        }
        H2Schema.requireUsable(storage.spool());
        Path base = storage.spool().resolve(H2Schema.NAME);
        if (running == null) {
            H2Schema.settle(storage.spool());
            return Snapshot.ofH2(base);
        }
        // Nothing commits while the one writer does this. A write that fails afterwards leaves the snapshot with us.
        List<Snapshot> begun = new ArrayList<>();
        try {
            running.execute(sql -> {
                try {
                    begun.add(Snapshot.ofH2(base));
                } catch (TransferException e) {
                    throw new UncheckedIOException(e);
                }
            });
        } catch (StoreException e) {
            begun.forEach(Snapshot::close);
            throw e;
        }
        return begun.get(0);
    }

    private static void copyTables(Snapshot snapshot, BackupParts parts) throws IOException {
        parts.add(Kind.MOMENT, "", out -> out.write(Json.write(snapshot.moment())));
        for (String table : snapshot.tables()) {
            List<Tally> tally = new ArrayList<>();
            try (Rows rows = snapshot.rows(table)) {
                parts.add(Kind.TABLE, table, out -> tally.add(RowFile.write(rows, out)));
            }
            parts.add(Kind.TALLY, table, out -> out.write(Json.write(tally.get(0))));
        }
    }

    private void forEachFile(Snapshot snapshot, Set<String> known, Snapshot.FileAction action) throws IOException {
        snapshot.forEachFile(id -> {
            if (!known.contains(id)) {
                snapshot.existingFile(storage.data(), id);
            }
            action.apply(id);
        });
    }

    private void copyFile(String id, Set<String> known, BackupParts parts) throws IOException {
        if (known.contains(id)) {
            parts.add(Kind.KNOWN_FILE, id, out -> {});
            return;
        }
        try (InputStream in = Files.newInputStream(storage.data().resolve(id))) {
            parts.add(Kind.FILE, id, in::transferTo);
        }
    }
}
