package dev.jobplex.osh.files;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Small operations on files. */
public final class Disk {
    /** A process can hold one lock on a file. */
    private static final Object EXTENDING = new Object();

    private Disk() {}

    /** Adds one file to the end of another, or else nothing of it. */
    public static void append(Path from, Path to) throws IOException {
        try (FileChannel out = FileChannel.open(to, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
            append(from, out);
        }
    }

    /** Appends durably to a file that other jobs, on any member, may be extending too. */
    public static void extend(Path from, Path to) throws IOException {
        synchronized (EXTENDING) {
            try (FileChannel out = FileChannel.open(to, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
                    FileLock lock = out.lock()) {
                append(from, out);
                out.force(true);
            }
        }
    }

    private static void append(Path from, FileChannel out) throws IOException {
        try (FileChannel in = FileChannel.open(from)) {
            long before = out.size();
            try {
                for (long at = 0, size = in.size(); at < size; ) {
                    at += in.transferTo(at, size - at, out);
                }
            } catch (IOException e) {
                out.truncate(before);
                throw e;
            }
        }
    }

    /** Makes one file of several, in the place of the first. */
    public static Path join(List<Path> parts) throws IOException {
        for (Path part : parts.subList(1, parts.size())) {
            append(part, parts.get(0));
            Files.delete(part);
        }
        return parts.get(0);
    }

    /** Gives a file a name that nothing has yet. Unlike a rename, a link fails if another job has just taken it. */
    public static boolean nameUnlessTaken(Path file, Path name) throws IOException {
        try {
            Files.createLink(name, file);
        } catch (FileSystemException e) {
            if (Files.exists(name, LinkOption.NOFOLLOW_LINKS)) {
                return false;
            }
            Files.move(file, name);
        }
        return true;
    }

    /** Of an absolute path. */
    public static Path folderOf(Path file) {
        return Objects.requireNonNull(file.getParent());
    }

    public static List<Path> startingWith(Path folder, String prefix) throws IOException {
        if (!Files.isReadable(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> String.valueOf(entry.getFileName()).startsWith(prefix))
                    .toList();
        }
    }

    /** Removes a folder of files, if it is there. */
    public static void remove(Path folder) throws IOException {
        if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
            try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
                for (Path file : files) {
                    Files.deleteIfExists(file);
                }
            }
            Files.deleteIfExists(folder);
        }
    }

    /** The cause of a failure, without the names of Java's classes. */
    public static String why(IOException failure) {
        String message = String.valueOf(failure.getMessage());
        if (failure instanceof AccessDeniedException) {
            return message + ": permission denied";
        }
        return failure instanceof NoSuchFileException ? message + ": no such file" : message;
    }
}
