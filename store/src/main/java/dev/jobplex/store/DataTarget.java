package dev.jobplex.store;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Fills an empty data folder before the database that refers to its files is committed. A mark in the folder tells a
 * repeated command that the files there are a killed one's. Closing it before {@link #sync} empties the folder again.
 */
final class DataTarget implements Closeable {
    private static final String MARK = "unfinished-copy";
    private static final String IDENTITY = "plex";

    private final Path root;
    private boolean synced;

    private DataTarget(Path root) {
        this.root = root;
    }

    static DataTarget claim(Path root) throws IOException {
        if (!isUnfinished(root) && DataFolder.holdsFiles(root)) {
            throw TransferException.refused("the data folder " + root + " is not empty: it holds data sets");
        }
        var target = new DataTarget(root);
        target.empty();
        Durable.createDirectories(root.resolve(MARK));
        if (Files.exists(root.resolve(IDENTITY))) {
            // Set aside, since the empty spool that it belongs to stays if we fail.
            Folders.deleteTree(target.identityAside());
            Files.move(root.resolve(IDENTITY), target.identityAside());
            Durable.sync(root);
        }
        return target;
    }

    private Path identityAside() {
        return root.resolve(MARK).resolve(IDENTITY);
    }

    static boolean isUnfinished(Path root) {
        return Files.exists(root.resolve(MARK));
    }

    /** For when the database is committed, or a member begins to keep files of its own here. */
    static void unmark(Path root) throws IOException {
        if (isUnfinished(root)) {
            Folders.deleteTree(root.resolve(MARK));
            Durable.sync(root);
        }
    }

    /** Lets the first member of a new spool take the folder for it. */
    static void dropIdentity(Path root) throws IOException {
        Folders.deleteTree(root.resolve(IDENTITY));
        Durable.sync(root);
    }

    /** Gives the copy, which has the mode of a member's own files and not that of a read-only medium. */
    Path copy(String id, Path source) throws IOException {
        Path copy = root.resolve(id);
        Durable.createDirectories(copy.resolveSibling(""));
        try (InputStream in = Files.newInputStream(source)) {
            Files.copy(in, copy);
        }
        return copy;
    }

    /** From here on the files stay, because a commit that reports a failure may have taken effect. */
    void sync() throws IOException {
        for (Path shelf : Shelves.in(root)) {
            for (String id : Shelves.fileIds(shelf)) {
                Durable.sync(root.resolve(id));
            }
            Durable.sync(shelf);
        }
        synced = true;
    }

    private void empty() throws IOException {
        for (Path shelf : Shelves.in(root)) {
            for (String id : Shelves.fileIds(shelf)) {
                Files.delete(root.resolve(id));
            }
        }
    }

    @Override
    public void close() throws IOException {
        if (!synced) {
            empty();
            if (Files.exists(identityAside())) {
                Files.move(identityAside(), root.resolve(IDENTITY));
            }
            unmark(root);
        }
    }
}
