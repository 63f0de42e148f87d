package dev.jobplex.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongConsumer;

/**
 * Moves a single machine's spool, catalog and data to a cluster. At no moment could members use both databases:
 *
 * <pre>
 * the H2 file is named   PostgreSQL is        a member
 * jobplex.mv.db          empty                may run on H2
 * moving.mv.db           empty or committed   is refused, until a repeated migration has found out which
 * *.migrated             committed            may join the cluster
 * </pre>
 */
public final class Migration {
    /** What was moved, and the H2 file under its new name. */
    public record Done(TransferSummary moved, Path kept) {}

    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'").withZone(ZoneOffset.UTC);

    private final Storage from;
    private final Path data;
    private final LongConsumer progress;
    private final Path live;
    private final Path moving;
    private long bytes;
    private long copied;

    private Migration(Storage from, Path data, LongConsumer progress) {
        this.from = from;
        this.data = data;
        this.progress = progress;
        this.live = from.spool().resolve(H2Schema.NAME);
        this.moving = from.spool().resolve(H2Schema.MOVING);
    }

    /** The caller has seen that {@link Store#existsIn} the spool folder, and keeps members off the home meanwhile. */
    public static Done run(Storage from, Storage to, LongConsumer progress) throws IOException {
        var migration = new Migration(from, to.data(), progress);
        try (LoadTarget target = new PostgresTarget(Objects.requireNonNull(to.postgres()))) {
            return migration.finish(migration.moveTo(target));
        }
    }

    private TransferSummary moveTo(LoadTarget target) throws IOException {
        boolean resumed = Files.exists(H2Schema.file(moving));
        if (resumed && Files.exists(H2Schema.file(live))) {
            throw TransferException.refused(from.spool() + " has two databases: move " + H2Schema.file(live)
                    + " away, so that the migration of " + H2Schema.file(moving) + " can finish");
        }
        H2Schema.settle(from.spool());
        TransferSummary summary;
        try (Snapshot source = Snapshot.ofH2(resumed ? moving : live)) {
            Map<String, Tally> tallies = new HashMap<>();
            for (String table : source.tables()) {
                tallies.put(table, Tally.of(source.rows(table)));
            }
            var tables = new TableLoader(source.moment(), tallies, source::rows);
            if (resumed && tables.isLoadedIn(target)) {
                // Members may have run since, so the files are no longer ours to look at.
                return TransferSummary.of(source.moment(), tallies, 0, 0);
            }
            target.claim();
            load(source, tables, target);
            summary = TransferSummary.of(source.moment(), tallies, bytes, copied);
        }
        if (!resumed) {
            rename(H2Schema.file(live), H2Schema.file(moving));
        }
        DataTarget.dropIdentity(data);
        TableLoader.commit(target);
        return summary;
    }

    private void load(Snapshot source, TableLoader tables, LoadTarget target) throws IOException {
        Durable.createDirectories(data);
        if (Files.exists(from.data()) && Files.isSameFile(from.data(), data)) {
            source.forEachFile(id -> bytes += Files.size(source.existingFile(data, id)));
            tables.load(target);
            return;
        }
        try (DataTarget files = DataTarget.claim(data)) {
            tables.load(target);
            source.forEachFile(id -> copy(id, source.existingFile(from.data(), id), files));
            files.sync();
        }
    }

    private void copy(String id, Path original, DataTarget files) throws IOException {
        Path copy = files.copy(id, original);
        if (!Checksums.of(copy).equals(Checksums.of(original))) {
            throw TransferException.refused(copy + " does not read back as it was written");
        }
        copied++;
        bytes += Files.size(copy);
        progress.accept(Files.size(copy));
    }

    private Done finish(TransferSummary summary) throws IOException {
        DataTarget.unmark(data);
        Path kept = from.spool().resolve(H2Schema.NAME + "-" + STAMP.format(summary.taken()) + ".migrated");
        rename(H2Schema.file(moving), kept);
        return new Done(summary, kept);
    }

    private void rename(Path file, Path newName) throws IOException {
        Files.move(file, newName, StandardCopyOption.ATOMIC_MOVE);
        Durable.sync(from.spool());
    }
}
