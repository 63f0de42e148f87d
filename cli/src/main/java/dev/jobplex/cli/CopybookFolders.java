package dev.jobplex.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Where compile looks for copybooks: the folders named, the source's own, then those in and beside it. */
final class CopybookFolders {
    private static final Pattern FOLDER =
            Pattern.compile("(?i)(.*[-_.])?(cpy|copy|cobcopy|copylib|copybooks?|includes?)s?([-_.].*)?");
    /** In the order of preference, for files of one name. */
    private static final List<String> EXTENSIONS =
            List.of("CPY", "COPY", "CPB", "CBK", "", "INC", "CBL", "COB", "COBOL", "TXT");

    private final List<Path> named;
    private final Map<Path, List<Path>> entries = new HashMap<>();
    private final Map<Path, CobolSource> read = new HashMap<>();

    CopybookFolders(List<Path> named) {
        this.named = named;
    }

    /** Those that the program copies, and that they do, by the name in the COPY statement. */
    Map<String, CobolSource> neededBy(CobolSource program) throws IOException {
        List<Path> folders = foldersFor(program.file());
        Map<String, CobolSource> found = new LinkedHashMap<>();
        Deque<String> wanted = new ArrayDeque<>(program.copied());
        for (String name = wanted.poll(); name != null; name = wanted.poll()) {
            Path file = found.containsKey(name)
                    ? null
                    : find(name, folders, program.file()).orElse(null);
            if (file != null) {
                CobolSource copybook = read.containsKey(file) ? read.get(file) : CobolSource.read(file);
                read.put(file, copybook);
                found.put(name, copybook);
                wanted.addAll(copybook.copied());
            }
        }
        return found;
    }

    private List<Path> foldersFor(Path source) throws IOException {
        Path own = source.resolveSibling(".").normalize();
        List<Path> folders = new ArrayList<>(named);
        folders.add(own);
        for (Path around : List.of(own, own.resolve("..").normalize())) {
            entriesOf(around).stream()
                    .filter(entry ->
                            FOLDER.matcher(entry.getFileName().toString()).matches() && Files.isDirectory(entry))
                    .forEach(folders::add);
        }
        return folders;
    }

    private Optional<Path> find(String name, List<Path> folders, Path program) throws IOException {
        String last = name.replaceFirst(".*/", "");
        for (Path folder : folders) {
            Optional<Path> file = entriesOf(folder).stream()
                    .filter(entry -> entry.getFileName().toString().equalsIgnoreCase(last)
                            || (FileNames.stem(entry).equals(last) && EXTENSIONS.contains(FileNames.extension(entry))))
                    // A program's linkage area is often in a copybook of the program's name.
                    .filter(entry -> !entry.normalize().equals(program.normalize()) && !isProgram(entry))
                    .filter(Files::isRegularFile)
                    .min(Comparator.comparingInt(entry -> EXTENSIONS.indexOf(FileNames.extension(entry))));
            if (file.isPresent()) {
                return file;
            }
        }
        return Optional.empty();
    }

    private static boolean isProgram(Path file) {
        try {
            return FileNames.isCobol(file)
                    && CobolSource.read(file).programName().isPresent();
        } catch (IOException e) {
            return false;
        }
    }

    private List<Path> entriesOf(Path folder) throws IOException {
        List<Path> list = entries.get(folder);
        if (list == null) {
            list = Files.isReadable(folder) ? InputFile.entriesOf(folder) : List.of();
            entries.put(folder, list);
        }
        return list;
    }
}
