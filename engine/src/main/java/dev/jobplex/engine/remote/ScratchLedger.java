package dev.jobplex.engine.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jobplex.engine.config.Node;
import dev.jobplex.engine.run.ScratchFolders;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** The scratch disks that a server has used, noted in its own folder, so that its successor knows where to clear up. */
public final class ScratchLedger {
    private static final String ENTRY = "jobplex-disk-";

    private ScratchLedger() {}

    public static void note(Path folder, Node node) throws IOException {
        for (Node.Disk disk : node.scratchDisks()) {
            Path entry =
                    folder.resolve(ENTRY + UUID.nameUUIDFromBytes(disk.folder().getBytes(UTF_8)));
            if (!Files.exists(entry)) {
                Files.writeString(entry, disk.folder());
            }
        }
    }

    /** Removes the folder of a server that has ended, and whatever it has left on scratch disks. */
    public static void clear(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return;
        }
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, ENTRY + "*")) {
            for (Path entry : entries) {
                ScratchFolders.sweep(Path.of(Files.readString(entry)));
            }
        }
        ScratchFolders.delete(folder);
    }
}
