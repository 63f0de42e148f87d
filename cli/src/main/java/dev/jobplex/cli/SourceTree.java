package dev.jobplex.cli;

import dev.jobplex.jcl.Deck;
import dev.jobplex.jcl.Libraries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * An application's files by member name: those below some folders, and in source folders beside them. Once all folders
 * are added, any thread may ask.
 */
final class SourceTree {

    private static final Pattern SOURCE_FOLDER = Pattern.compile("(?i)(?:.*[-_.])?(?:jcl|pro?c|procedure|inc|include"
            + "|ctl|cntl|control|parm|card|sysin|cbl|cob|cobol|src|source|pgm|prog|program|batch|asm|assembler|rexx|exec"
            + "|clist)(?:s|lib)?\\d*(?:[-_.].*)?");

    private final Map<String, List<Path>> byMember = new HashMap<>();
    private final Map<Path, SourceKind> kinds = new ConcurrentHashMap<>();
    private final Map<SourceKind, List<Path>> byKind = new ConcurrentHashMap<>();
    private final Map<Path, Libraries.Member> members = new ConcurrentHashMap<>();
    private final Set<Path> folders = new HashSet<>();

    /** Returns the files below the folder itself. */
    List<Path> add(Path folder) throws IOException {
        List<Path> files = new ArrayList<>();
        collect(folder, files);
        index(folder, files);
        Path parent = folder.resolve("..").normalize();
        for (Path sibling : Files.isReadable(parent) ? InputFile.entriesOf(parent) : List.<Path>of()) {
            if (SOURCE_FOLDER.matcher(sibling.getFileName().toString()).matches()
                    && Files.isDirectory(sibling)
                    && !folders.contains(absolute(sibling))) {
                List<Path> beside = new ArrayList<>();
                collectReadable(sibling, beside);
                index(sibling, beside);
            }
        }
        return files;
    }

    private void index(Path folder, List<Path> files) {
        if (folders.add(absolute(folder))) {
            byKind.clear();
            files.forEach(file -> byMember.computeIfAbsent(FileNames.stem(file), name -> new ArrayList<>())
                    .add(file));
        }
    }

    /** Nobody asked for a folder beside, so what cannot be read of it is no fault. */
    private static void collectReadable(Path folder, List<Path> files) throws IOException {
        for (Path entry : Files.isReadable(folder) ? InputFile.entriesOf(folder) : List.<Path>of()) {
            if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                collectReadable(entry, files);
            } else if (Files.isRegularFile(entry)) {
                files.add(entry);
            }
        }
    }

    private static void collect(Path folder, List<Path> files) throws IOException {
        for (Path entry : InputFile.entriesOf(folder)) {
            if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                collect(entry, files);
            } else if (Files.isRegularFile(entry)) {
                files.add(entry);
            }
        }
    }

    /** Of several files for one member, the one that lies nearest to {@code near}. */
    Optional<Path> find(String member, Path near, SourceKind... wanted) {
        List<Path> files = byMember.get(member);
        if (files == null) {
            return Optional.empty();
        }
        return files.stream()
                .filter(file -> List.of(wanted).contains(kindOf(file)))
                .min(Comparator.<Path>comparingInt(file -> -sharedFolders(file, near))
                        .thenComparingInt(file -> absolute(file).getNameCount()));
    }

    /** The member in a folder that is named after its library. */
    Optional<Path> findIn(String library, String member, SourceKind... wanted) {
        return byMember.getOrDefault(member, List.of()).stream()
                .filter(file -> absolute(file)
                        .resolveSibling("")
                        .toString()
                        .toUpperCase(Locale.ROOT)
                        .endsWith("/" + library))
                .filter(file -> List.of(wanted).contains(kindOf(file)))
                .findFirst();
    }

    List<Path> all(SourceKind kind) {
        return byKind.computeIfAbsent(
                kind,
                wanted -> byMember.values().stream()
                        .flatMap(List::stream)
                        .filter(file -> kindOf(file) == wanted)
                        .sorted()
                        .toList());
    }

    /** A file as a procedure or INCLUDE group, or as control statements. */
    Libraries.Member member(Path file) {
        return members.computeIfAbsent(
                file, path -> new Libraries.Member(path.toString(), SourceKind.read(path, Deck.MAX_BYTES)));
    }

    SourceKind kindOf(Path file) {
        return kinds.computeIfAbsent(file, SourceKind::of);
    }

    private static int sharedFolders(Path one, Path other) {
        Path first = absolute(one);
        Path second = absolute(other);
        int shared = 0;
        while (shared < Math.min(first.getNameCount(), second.getNameCount()) - 1
                && first.getName(shared).equals(second.getName(shared))) {
            shared++;
        }
        return shared;
    }

    private static Path absolute(Path path) {
        return path.toAbsolutePath().normalize();
    }
}
