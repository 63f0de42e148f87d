package dev.jobplex.store;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Lists and removes files that another member may be removing too. */
public final class Folders {
    private Folders() {}

    /** Never follows a link, and gets past folders that a program has made read-only. Deletes all that it can. */
    public static void deleteTree(Path path) throws IOException {
        IOException failure = null;
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            try {
                Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
            } catch (IOException e) {
                rethrowUnlessGone(e);
            }
            for (Path child : children(path)) {
                try {
                    deleteTree(child);
                } catch (IOException e) {
                    failure = e;
                }
            }
        }
        if (failure != null) {
            throw failure;
        }
        try {
            Files.deleteIfExists(path);
        } catch (IOException e) {
            rethrowUnlessGone(e);
        }
    }

    /** None if the folder is gone. */
    static List<Path> children(Path folder) throws IOException {
        List<Path> children = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            entries.forEach(children::add);
        } catch (DirectoryIteratorException e) {
            rethrowUnlessGone(Objects.requireNonNull(e.getCause()));
        } catch (IOException e) {
            rethrowUnlessGone(e);
        }
        return children;
    }

    /** Makes an NFS client check what it remembers of a folder's names, and says whether the folder is there. */
    static boolean revalidate(Path folder) {
        try (DirectoryStream<Path> unused = Files.newDirectoryStream(folder)) {
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    /** What another machine has deleted is stale to NFS, an error to which Java gives no type. */
    private static void rethrowUnlessGone(IOException failure) throws IOException {
        if (!(failure instanceof NoSuchFileException)
                && !String.valueOf(failure.getMessage()).matches("(?s).*Stale (NFS )?file handle")) {
            throw failure;
        }
    }
}
