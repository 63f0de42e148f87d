package dev.jobplex.cli;

import dev.jobplex.jcl.Deck;
import dev.jobplex.jcl.Libraries;
import dev.jobplex.jcl.UnreadableCardsException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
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
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An application's files by member name: those below some folders, and in source folders beside them. Once all folders
 * are added, any thread may ask.
 */
final class SourceTree {
    /** A whole number of cards, in any encoding. */
    private static final int SAMPLE = 64_000;

    private static final Pattern SOURCE_FOLDER = Pattern.compile("(?i)(?:.*[-_.])?(?:jcl|pro?c|procedure|inc|include"
            + "|ctl|cntl|control|parm|card|sysin|cbl|cob|cobol|src|source|pgm|prog|program|batch|asm|assembler|rexx|exec"
            + "|clist)(?:s|lib)?\\d*(?:[-_.].*)?");
    private static final Pattern STATEMENT = Pattern.compile(
            "//[^*\\s]{0,17}\\s+(JOB|JOBGROUP|PROC|PEND|EXEC|DD|SET|INCLUDE|JCLLIB|IF|OUTPUT|EXPORT)(?:\\s.*|\\(.*)?",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern JOB_CARD = Pattern.compile("(?i)//[A-Z@#$]\\S*\\s+JOB(?:GROUP)?(?:\\s.*)?");
    private static final Pattern JES2_CARD = Pattern.compile("/\\*[A-Z$].*");
    private static final Pattern PROGRAM_ID = Pattern.compile("(?i)(?:.{6} )?\\s*PROGRAM-ID\\b.*");
    private static final Pattern SECTION = Pattern.compile("(?:[A-Z@#$]\\S*)? +(?:[CR]SECT|CEEENTRY|START +\\d+)\\b.*");
    private static final Set<String> NO_SOURCE = Set.of(
            "MD", "RST", "ADOC", "HTML", "PDF", "LOG", "LST", "OUT", "BAK", "ORIG", "ZIP", "JAR", "SO", "PNG", "JAVA");

    private final Map<String, List<Path>> byMember = new HashMap<>();
    private final Map<Path, Kind> kinds = new ConcurrentHashMap<>();
    private final Map<Kind, List<Path>> byKind = new ConcurrentHashMap<>();
    private final Map<Path, Libraries.Member> members = new ConcurrentHashMap<>();
    private final Set<Path> folders = new HashSet<>();

    enum Kind {
        JOBS,
        PROCEDURE,
        /** JCL with neither JOB nor PROC: an INCLUDE group, a procedure, or a job that lacks its first card. */
        STATEMENTS,
        COBOL,
        ASSEMBLER,
        PLI,
        /** Any other text, such as control statements or an exec. */
        CARDS,
        OTHER
    }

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
            files.forEach(file -> byMember.computeIfAbsent(CobolSource.stem(file), name -> new ArrayList<>())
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
    Optional<Path> find(String member, Path near, Kind... wanted) {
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
    Optional<Path> findIn(String library, String member, Kind... wanted) {
        return byMember.getOrDefault(member, List.of()).stream()
                .filter(file -> absolute(file)
                        .resolveSibling("")
                        .toString()
                        .toUpperCase(Locale.ROOT)
                        .endsWith("/" + library))
                .filter(file -> List.of(wanted).contains(kindOf(file)))
                .findFirst();
    }

    List<Path> all(Kind kind) {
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
        return members.computeIfAbsent(file, path -> new Libraries.Member(path.toString(), read(path, Deck.MAX_BYTES)));
    }

    Kind kindOf(Path file) {
        return kinds.computeIfAbsent(file, SourceTree::classify);
    }

    private static Kind classify(Path file) {
        String extension = CopybookFolders.extension(file);
        if (NO_SOURCE.contains(extension) || extension.endsWith("~")) {
            return Kind.OTHER;
        }
        List<String> cards = read(file, SAMPLE);
        Optional<Kind> jcl = kindOfJcl(cards, hasJclExtension(file));
        if (jcl.isPresent()) {
            return jcl.get();
        }
        if (List.of("CBL", "COB", "COBOL").contains(extension)
                || cards.stream().anyMatch(PROGRAM_ID.asMatchPredicate())) {
            return Kind.COBOL;
        }
        if (List.of("ASM", "HLASM", "MLC").contains(extension) || cards.stream().anyMatch(SECTION.asMatchPredicate())) {
            return Kind.ASSEMBLER;
        }
        if (List.of("PLI", "PL1").contains(extension)) {
            return Kind.PLI;
        }
        return cards.isEmpty() || List.of("CPY", "COPY", "DCL", "BMS", "MAC").contains(extension)
                ? Kind.OTHER
                : Kind.CARDS;
    }

    /** Text that only quotes some JCL does not start with it. */
    private static Optional<Kind> kindOfJcl(List<String> cards, boolean named) {
        String first =
                cards.stream().filter(card -> !card.isBlank()).findFirst().orElse("");
        if (!named && !first.startsWith("//") && !JES2_CARD.matcher(first).matches()) {
            return Optional.empty();
        }
        // A comment of C or Java has a blank after its slashes.
        boolean anyCase = named || JOB_CARD.matcher(first).matches();
        List<String> operations = new ArrayList<>();
        for (String card : cards) {
            Matcher statement = STATEMENT.matcher(card);
            String coded = statement.matches() ? statement.group(1) : "";
            String operation = coded.toUpperCase(Locale.ROOT);
            if (operation.isEmpty() || !(anyCase || operation.equals(coded))) {
                continue;
            }
            if (operations.isEmpty() && operation.startsWith("JOB")) {
                return Optional.of(Kind.JOBS);
            }
            operations.add(operation);
        }
        if (operations.isEmpty()) {
            return Optional.empty();
        }
        // A JOB within a procedure is in-stream data.
        boolean jobFollows = operations.contains("PEND") && operations.lastIndexOf("JOB") > operations.indexOf("PEND");
        if (operations.get(0).equals("PROC") && !jobFollows) {
            return Optional.of(Kind.PROCEDURE);
        }
        return Optional.of(operations.contains("JOB") || operations.contains("JOBGROUP") ? Kind.JOBS : Kind.STATEMENTS);
    }

    /** Whether statements without a JOB or PROC could be a job, outside a folder of procedures or INCLUDE groups. */
    static boolean mayBeJob(Path file) {
        return !absolute(file).toString().matches("(?i).*/(?:[^/]*[-_.])?(?:pro?c|inc)[^/]*/[^/]*")
                && read(file, SAMPLE).stream()
                        .map(STATEMENT::matcher)
                        .anyMatch(statement ->
                                statement.matches() && statement.group(1).equals("EXEC"));
    }

    /** Whether a file that is not taken for a job could be a faulty one, so that passing over it needs a word. */
    boolean resemblesJob(Path file) {
        return switch (kindOf(file)) {
            case STATEMENTS ->
                !List.of("PRC", "PROC", "INC").contains(CopybookFolders.extension(file)) && mayBeJob(file);
            case CARDS -> read(file, SAMPLE).stream().anyMatch(JOB_CARD.asMatchPredicate());
            default -> false;
        };
    }

    static boolean hasJclExtension(Path file) {
        return List.of("JCL", "JOB").contains(CopybookFolders.extension(file));
    }

    /** A file that cannot be read as text has no cards. */
    static List<String> read(Path file, int mostBytes) {
        try (InputStream in = Files.newInputStream(file)) {
            return Deck.readMember(new ByteArrayInputStream(in.readNBytes(mostBytes)), file.toString())
                    .cards();
        } catch (IOException | UnreadableCardsException e) {
            return List.of();
        }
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
