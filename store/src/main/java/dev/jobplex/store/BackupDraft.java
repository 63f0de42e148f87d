package dev.jobplex.store;

import dev.jobplex.store.BackupSet.Item;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A backup while it arrives, beside the folder's earlier one. It counts for nothing until it is published. */
final class BackupDraft implements BackupParts, Closeable {
    private static final int BUFFER = 64 * 1024;

    private final Path folder;
    private final Map<String, String> known;
    private final @Nullable Long origin;
    private final LongConsumer progress;
    private final String set = "set-" + Fence.newId();
    private final Path sumsFile;
    private final Writer sums;
    private final Map<String, Tally> tables = new LinkedHashMap<>();
    private Snapshot.@Nullable Moment moment;
    private long files;
    private long copied;
    private long bytes;

    /**
     * @param known the checksum of each sound file that the folder has
     * @param origin the site of the earlier backup
     */
    BackupDraft(Path folder, Map<String, String> known, @Nullable Long origin, LongConsumer progress)
            throws IOException {
        this.folder = folder;
        this.known = known;
        this.origin = origin;
        this.progress = progress;
        BackupWriter.createPrivate(folder.resolve(BackupSet.FILES));
        BackupWriter.createPrivate(folder.resolve(set));
        sumsFile = folder.resolve(set).resolve(BackupSet.SUMS);
        sums = Files.newBufferedWriter(sumsFile);
    }

    @Override
    public void add(Kind kind, String name, Content content) throws IOException {
        switch (kind) {
            case MOMENT -> begin(Json.read(whole(content), Snapshot.Moment.class));
            case TABLE -> write(set + "/" + name + BackupSet.TABLE_SUFFIX, content);
            case TALLY -> tables.put(name, Json.read(whole(content), Tally.class));
            case FILE -> {
                write(BackupSet.FILES + "/" + name, content);
                count(name);
                copied++;
            }
            case KNOWN_FILE -> {
                String checksum = known.get(name);
                if (checksum == null || whole(content).length > 0) {
                    throw BackupStream.garbled();
                }
                sums.write(new Item(BackupSet.FILES + "/" + name, checksum).line());
                count(name);
            }
        }
    }

    /** A member that has lost its disk starts with an empty spool, whose backup must not replace the good one. */
    private void begin(Snapshot.Moment first) throws TransferException {
        if (origin != null && !origin.equals(first.origin())) {
            throw TransferException.refused(
                    folder + " holds the backup of another spool, which this one would replace; name another folder");
        }
        moment = first;
    }

    private void count(String id) throws IOException {
        files++;
        bytes += Files.size(folder.resolve(BackupSet.FILES).resolve(id));
    }

    private static byte[] whole(Content content) throws IOException {
        var bytes = new ByteArrayOutputStream();
        content.writeTo(bytes);
        return bytes.toByteArray();
    }

    private void write(String path, Content content) throws IOException {
        if (!BackupSet.PATH.matcher(path).matches()) {
            throw BackupStream.garbled();
        }
        Path arriving = folder.resolve(set).resolve("arriving");
        MessageDigest digest = Checksums.start();
        OutputStream file = new DigestOutputStream(Files.newOutputStream(arriving), digest) {
            @Override
            public void write(byte[] data, int offset, int length) throws IOException {
                super.write(data, offset, length);
                progress.accept(length);
            }
        };
        try (file) {
            var buffered = new BufferedOutputStream(file, BUFFER);
            content.writeTo(buffered);
            buffered.flush();
        }
        Path target = folder.resolve(path);
        if (Files.exists(target)) {
            // The earlier backup lists it.
            Durable.sync(arriving);
        }
        Durable.createDirectories(target.resolveSibling(""));
        Files.move(arriving, target, StandardCopyOption.ATOMIC_MOVE);
        sums.write(new Item(path, Checksums.finish(digest)).line());
    }

    /** Syncs everything, and then makes this the folder's backup. */
    TransferSummary publish() throws IOException {
        sums.close();
        if (moment == null) {
            throw BackupStream.garbled();
        }
        var summary = TransferSummary.of(moment, tables, bytes, copied);
        if (summary.files() != files) {
            throw BackupStream.garbled();
        }
        var manifest = new Manifest(moment, set, Checksums.of(sumsFile), tables, bytes);
        Durable.sync(sumsFile);
        Set<Path> subfolders = new HashSet<>();
        new BackupSet(folder, manifest).forEach(item -> {
            Path file = folder.resolve(item.path());
            Durable.sync(file);
            subfolders.add(file.resolveSibling(""));
        });
        for (Path subfolder : subfolders) {
            Durable.sync(subfolder);
        }
        manifest.publish(folder);
        return summary;
    }

    @Override
    public void close() throws IOException {
        sums.close();
    }
}
