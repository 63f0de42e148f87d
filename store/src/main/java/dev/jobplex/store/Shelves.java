package dev.jobplex.store;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** The folders, {@code 00} to {@code ff}, over which the data folder's files are spread. */
final class Shelves {
    private static final Pattern SHELF = Pattern.compile("[0-9a-f]{2}");
    private static final Pattern FILE = Pattern.compile("[0-9a-f]{16}-[0-9a-f]+");

    private Shelves() {}

    static List<Path> in(Path root) throws IOException {
        return Folders.children(root).stream()
                .filter(child -> SHELF.matcher(name(child)).matches())
                .toList();
    }

    /** Reads names alone, so that a file deleted meanwhile does no harm. Leaves out NFS's own files. */
    static List<String> fileIds(Path shelf) throws IOException {
        return Folders.children(shelf).stream()
                .map(Shelves::name)
                .filter(FILE.asMatchPredicate())
                .map(file -> name(shelf) + "/" + file)
                .toList();
    }

    /** The incarnation that made a file or a work folder. */
    static String writerOf(Path path) {
        String name = name(path);
        return name.substring(0, Math.max(0, name.indexOf('-')));
    }

    private static String name(Path path) {
        return String.valueOf(path.getFileName());
    }

    /**
     * A file's size as the file server has it; empty if it cannot be opened. An NFS client remembers sizes, and that a
     * name was missing, until the file or its folder is opened.
     */
    static OptionalLong freshSize(Path file) {
        Folders.revalidate(file.resolveSibling("..").normalize());
        Folders.revalidate(file.resolveSibling(".").normalize());
        try (RandomAccessFile opened = new RandomAccessFile(file.toFile(), "r")) {
            return OptionalLong.of(opened.length());
        } catch (IOException e) {
            return OptionalLong.empty();
        }
    }
}
