package dev.jobplex.osh.files;

import dev.jobplex.osh.Word;
import dev.jobplex.records.Layout;
import dev.jobplex.store.Durable;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** An ordinary file. Readers see its old content or its new one, except while it is appended to. */
final class PathDestination implements Destination {
    private static final Pattern OPEN_FILE = Pattern.compile("/dev/std(in|out|err)|/dev/fd/.*|/proc/.*");

    private final Word name;
    private final Path path;
    private final Target.Mode mode;

    PathDestination(Word name, Path given, Target.Mode mode) throws IOException {
        this.name = name;
        this.mode = mode;
        if (OPEN_FILE.matcher(given.normalize().toString()).matches()) {
            throw name.error(given + " would be a file of the member; peek writes records to the log");
        } else if (!Files.exists(given) && Files.isSymbolicLink(given)) {
            throw name.error(given + " is a link to nothing");
        } else if (Files.exists(given)) {
            if (!Files.isRegularFile(given)) {
                throw name.error(given + " is not a regular file");
            }
            requireReplaceable(given);
            path = given.toRealPath();
            if (!Files.isWritable(path)) {
                throw name.error(given + " cannot be written: permission denied");
            }
        } else if (Files.isDirectory(Disk.folderOf(given))) {
            path = Disk.folderOf(given).toRealPath().resolve(given.getFileName());
            requireNameable();
        } else {
            throw name.error("there is no folder " + Disk.folderOf(given));
        }
        if (turn() == Turn.RENAME && !Files.isWritable(Disk.folderOf(path))) {
            throw name.error("the folder " + Disk.folderOf(path) + " cannot be written: permission denied");
        }
    }

    Path path() {
        return path;
    }

    /** A name that the file system refuses would otherwise fail only once other outputs are in place. */
    private void requireNameable() throws IOException {
        try {
            Files.getLastModifiedTime(path);
        } catch (NoSuchFileException free) {
            // As it should be.
        } catch (FileSystemException e) {
            throw name.error(Disk.why(e));
        }
    }

    private void requireReplaceable(Path file) {
        if (mode == Target.Mode.CREATE && Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw name.error(file + " exists; to replace it use -overwrite, or >| for a data set");
        }
    }

    @Override
    public Optional<Layout> layout() {
        return Optional.empty();
    }

    @Override
    public Turn turn() {
        return mode == Target.Mode.APPEND ? Turn.APPEND : Turn.RENAME;
    }

    @Override
    public boolean appends() {
        return mode == Target.Mode.APPEND;
    }

    @Override
    public List<Path> prepare(List<Path> parts) throws IOException {
        Path file = Disk.join(parts);
        if (turn() == Turn.RENAME) {
            Durable.sync(file);
            if (Files.exists(path)) {
                Files.setPosixFilePermissions(file, Files.getPosixFilePermissions(path));
            }
        }
        requireReplaceable(path);
        return List.of(file);
    }

    @Override
    public void take(List<Path> parts) throws IOException {
        Path file = parts.get(0);
        switch (mode) {
            case CREATE -> {
                if (!Disk.nameUnlessTaken(file, path)) {
                    throw name.error(path + " has been created by another job meanwhile");
                }
            }
            case OVERWRITE -> Files.move(file, path, StandardCopyOption.ATOMIC_MOVE);
            case APPEND -> Disk.extend(file, path);
        }
        Durable.sync(Disk.folderOf(path));
    }
}
