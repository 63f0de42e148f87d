package dev.jobplex.osh.files;

import dev.jobplex.osh.Environment;
import dev.jobplex.osh.Place;
import dev.jobplex.osh.Word;
import dev.jobplex.records.CodePage;
import dev.jobplex.records.SavedText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Finds the files that names stand for, and reads text from files and DDs.
 *
 * @param folder where relative paths start; a relative one stands for none
 * @param codePage of a file that is not in Unicode
 */
public record Texts(Dds dds, HostFiles host, Path folder, CodePage codePage) {
    public static final int LONGEST = 16 << 20;
    static final Path NOWHERE = Path.of("/dev/null");

    public Word read(Word name) throws IOException {
        Optional<String> dd = Environment.ddName(name);
        if (dd.isPresent()) {
            return new Word(dds.text(name, LONGEST), new Place(dd.get(), 1, 1), true);
        }
        Path file = readable(name);
        if (Files.size(file) > LONGEST) {
            throw name.error(path(name) + " is longer than " + LONGEST + " bytes");
        }
        return new Word(SavedText.decode(Files.readAllBytes(file), codePage), new Place(name.text(), 1, 1), true);
    }

    Path path(Word name) {
        if (name.text().isEmpty() || Environment.ddName(name).isPresent()) {
            throw name.error("expected a path, not '" + name.text() + "'");
        }
        try {
            Path path = folder.resolve(name.text());
            if (!path.isAbsolute()) {
                throw name.error(path + " is a relative path, and PARM names no working folder with -dir");
            }
            return path;
        } catch (InvalidPathException e) {
            throw name.error("the member cannot spell the path '" + name.text() + "'");
        }
    }

    Path readable(Word name) throws IOException {
        Path file = path(name);
        Optional<Path> copy = host.copy(name, file);
        if (copy.isPresent()) {
            return copy.get();
        }
        if (!Files.exists(file)) {
            throw name.error("there is no file " + file);
        }
        if (!Files.isRegularFile(file) && !file.equals(NOWHERE)) {
            throw name.error(file + " is not a regular file");
        }
        if (!Files.isReadable(file)) {
            throw name.error(file + " cannot be read: permission denied");
        }
        return file;
    }
}
