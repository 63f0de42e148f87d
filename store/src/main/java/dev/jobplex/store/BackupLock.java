package dev.jobplex.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Gives a backup folder to one writer or to any readers. Its file also marks the folder as ours to tidy. */
final class BackupLock {
    static final String NAME = "jobplex-backup.lock";

    private BackupLock() {}

    static Closeable forWriting(Path folder) throws IOException {
        return take(
                FileChannel.open(folder.resolve(NAME), StandardOpenOption.CREATE, StandardOpenOption.WRITE),
                false,
                folder);
    }

    /** Writes nothing, since the folder may be on a read-only medium. */
    static Closeable forReading(Path folder) throws IOException {
        Path file = folder.resolve(NAME);
        return Files.exists(file) ? take(FileChannel.open(file, StandardOpenOption.READ), true, folder) : () -> {};
    }

    private static Closeable take(FileChannel channel, boolean shared, Path folder) throws IOException {
        try {
            if (channel.tryLock(0, Long.MAX_VALUE, shared) == null) {
                throw TransferException.refused("another backup or restore is using " + folder);
            }
            return channel;
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
    }
}
