package dev.jobplex.store;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Puts a backup in a folder.
 *
 * <ul>
 *   <li>The folder's earlier backup stays whole until the new one is on disk, whatever fails.
 *   <li>A file that the earlier backup has, and that still matches its checksum, is not copied again.
 *   <li>Nothing is deleted in a folder that holds anything else, and no other site's backup is replaced.
 * </ul>
 */
public final class BackupWriter implements Closeable {
    private interface Delivery {
        void to(BackupParts parts) throws IOException;
    }

    private final Path folder;
    private final LongConsumer progress;
    private final Closeable lock;
    private final Map<String, String> known = new HashMap<>();
    private @Nullable Long origin;

    private BackupWriter(Path folder, LongConsumer progress) throws IOException {
        this.folder = folder;
        this.progress = progress;
        this.lock = BackupLock.forWriting(folder);
    }

    /**
     * Creates the folder, or verifies the files of the backup that it has.
     *
     * @param progress is told of bytes as they are verified or written
     */
    public static BackupWriter open(Path folder, LongConsumer progress) throws IOException {
        if (!Files.exists(folder)) {
            createPrivate(folder);
        } else if (!Files.isDirectory(folder)) {
            throw TransferException.unusable(folder + " is a file; a backup is a folder");
        } else if (!Files.exists(folder.resolve(BackupLock.NAME)) && holdsAnything(folder)) {
            throw TransferException.unusable(folder + " is neither empty nor a backup; name another folder");
        }
        var writer = new BackupWriter(folder, progress);
        try {
            writer.tidy();
            writer.survey();
            return writer;
        } catch (IOException | RuntimeException e) {
            writer.close();
            throw e;
        }
    }

    static void createPrivate(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            Path parent = folder.toAbsolutePath().resolve("..").normalize();
            Durable.createDirectories(parent);
            Files.createDirectory(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            Durable.sync(parent);
        }
    }

    private static boolean holdsAnything(Path folder) throws IOException {
        return Folders.children(folder).stream().anyMatch(child -> !child.endsWith("lost+found"));
    }

    private @Nullable BackupSet current() throws IOException {
        try {
            return Files.exists(folder.resolve(Manifest.NAME)) ? BackupSet.read(folder) : null;
        } catch (TransferException e) {
            throw TransferException.unusable(e.getMessage() + "; name another folder");
        }
    }

    private void survey() throws IOException {
        BackupSet earlier = current();
        if (earlier == null) {
            return;
        }
        origin = earlier.manifest().moment().origin();
        earlier.forEach(item -> {
            Path file = folder.resolve(item.path());
            if (item.isDataFile()
                    && known.size() < BackupSource.MOST_KNOWN_FILES
                    && Files.isRegularFile(file)
                    && Checksums.of(file).equals(item.checksum())) {
                known.put(item.fileId(), item.checksum());
                progress.accept(Files.size(file));
            }
        });
    }

    /** The files that need not be sent. */
    public Set<String> known() {
        return known.keySet();
    }

    /** Stores what a member's {@link BackupSource#send} has written. */
    public TransferSummary receive(InputStream stream) throws IOException {
        return store(parts -> BackupStream.read(stream, parts));
    }

    /** Reads a site on whose home no member runs. */
    public TransferSummary take(Storage storage) throws IOException {
        return store(parts -> new BackupSource(storage, null).copy(known(), parts));
    }

    private TransferSummary store(Delivery delivery) throws IOException {
        TransferSummary summary;
        try (var draft = new BackupDraft(folder, known, origin, progress)) {
            delivery.to(draft);
            summary = draft.publish();
        } catch (IOException | RuntimeException e) {
            try {
                tidy();
            } catch (IOException also) {
                e.addSuppressed(also);
            }
            throw e;
        }
        tidy();
        return summary;
    }

    /** Deletes what earlier backups and failed attempts have left, and the present manifest does not need. */
    private void tidy() throws IOException {
        Durable.sync(folder);
        BackupSet current = current();
        Set<String> needed = new HashSet<>();
        if (current != null) {
            needed.add(current.manifest().set());
            current.forEach(item -> needed.add(item.path()));
        }
        for (Path child : Folders.children(folder)) {
            String name = child.getFileName().toString();
            if (Manifest.SET.matcher(name).matches() && !needed.contains(name)) {
                Folders.deleteTree(child);
            }
        }
        for (Path shelf : Folders.children(folder.resolve(BackupSet.FILES))) {
            for (Path file : Folders.children(shelf)) {
                String path = BackupSet.FILES + "/" + shelf.getFileName() + "/" + file.getFileName();
                if (BackupSet.PATH.matcher(path).matches() && !needed.contains(path)) {
                    Files.delete(file);
                }
            }
        }
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
