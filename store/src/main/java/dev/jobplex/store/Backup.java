package dev.jobplex.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.LongConsumer;

/** A complete backup whose manifest and tables have been verified. Its data files are verified as they are read. */
public final class Backup implements Closeable {
    private final BackupSet set;
    private final Manifest manifest;
    private final Closeable lock;

    private Backup(BackupSet set, Closeable lock) {
        this.set = set;
        this.manifest = set.manifest();
        this.lock = lock;
    }

    public static Backup open(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw TransferException.unusable(folder + ": no such folder");
        }
        Closeable lock = BackupLock.forReading(folder);
        try {
            return new Backup(verifiedTables(folder), lock);
        } catch (IOException | RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    private static BackupSet verifiedTables(Path folder) throws IOException {
        if (!Files.exists(folder.resolve(Manifest.NAME))) {
            throw TransferException.unusable(
                    Files.exists(folder.resolve(BackupLock.NAME))
                            ? "the backup in " + folder + " is incomplete: it has no manifest"
                            : folder + " holds no backup");
        }
        BackupSet set = BackupSet.read(folder);
        int schema = set.manifest().moment().schema();
        if (schema > H2Schema.VERSION) {
            throw Manifest.newer(folder, "schema", schema, H2Schema.VERSION);
        }
        set.forEach(item -> {
            if (item.isDataFile()) {
                set.existing(item);
            } else {
                set.verify(item);
            }
        });
        return set;
    }

    /** The size of the data files. */
    public long bytes() {
        return manifest.bytes();
    }

    /** Verifies the data files too. */
    public TransferSummary check(LongConsumer progress) throws IOException {
        set.forEach(item -> {
            if (item.isDataFile()) {
                set.verify(item);
                progress.accept(Files.size(set.existing(item)));
            }
        });
        return summary(0);
    }

    /**
     * Fills an empty spool and data folder with all of the backup, or with nothing that a member would use. After a
     * kill it may be called again. The caller keeps members off the home meanwhile.
     */
    public TransferSummary restore(Storage storage, LongConsumer progress) throws IOException {
        var tables = new TableLoader(manifest.moment(), manifest.tables(), table -> new RowFile(set.table(table)));
        PostgresAccess postgres = storage.postgres();
        try (LoadTarget target = postgres == null ? new H2Target(storage.spool()) : new PostgresTarget(postgres)) {
            boolean killedAfterCommit = DataTarget.isUnfinished(storage.data()) && tables.isLoadedIn(target);
            if (!killedAfterCommit) {
                target.claim();
                try (DataTarget data = DataTarget.claim(storage.data())) {
                    tables.load(target);
                    copyFiles(data, progress);
                    data.sync();
                }
                TableLoader.commit(target);
            }
            DataTarget.unmark(storage.data());
            return summary(killedAfterCommit ? 0 : summary(0).files());
        }
    }

    private void copyFiles(DataTarget data, LongConsumer progress) throws IOException {
        set.forEach(item -> {
            if (item.isDataFile()) {
                Path copy = data.copy(item.fileId(), set.existing(item));
                set.verify(item, copy);
                progress.accept(Files.size(copy));
            }
        });
    }

    private TransferSummary summary(long copied) {
        return TransferSummary.of(manifest.moment(), manifest.tables(), manifest.bytes(), copied);
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
