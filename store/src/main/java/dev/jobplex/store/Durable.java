package dev.jobplex.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** File operations that outlast a loss of power. */
public final class Durable {
    private Durable() {}

    /** Syncs a file's content, or a folder's names. */
    public static void sync(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path, StandardOpenOption.READ)) {
            channel.force(true);
        }
    }

    public static synchronized void createDirectories(Path folder) throws IOException {
        Path parent = folder.toAbsolutePath().getParent();
        if (parent != null && !Files.isDirectory(folder)) {
            createDirectories(parent);
            try {
                Files.createDirectories(folder);
            } catch (FileAlreadyExistsException | NoSuchFileException e) {
                // Another machine has made it, and this one still remembers that it was missing.
                if (!Folders.revalidate(parent) || !Files.isDirectory(folder)) {
                    throw e;
                }
            }
            sync(parent);
        }
    }
}
