package dev.jobplex.cli;

import dev.jobplex.jcl.Deck;
import dev.jobplex.jcl.UnreadableCardsException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a file of an application holds, told by its name and its first cards. */
enum SourceKind {
    JOBS,
    PROCEDURE,
    /** JCL with neither JOB nor PROC: an INCLUDE group, a procedure, or a job that lacks its first card. */
    STATEMENTS,
    COBOL,
    ASSEMBLER,
    PLI,
    /** Any other text, such as control statements or an exec. */
    CARDS,
    OTHER;

    /** A whole number of cards, in any encoding. */
    private static final int SAMPLE = 64_000;

    private static final Pattern STATEMENT = Pattern.compile(
            "//[^*\\s]{0,17}\\s+(JOB|JOBGROUP|PROC|PEND|EXEC|DD|SET|INCLUDE|JCLLIB|IF|OUTPUT|EXPORT)(?:\\s.*|\\(.*)?",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern JOB_CARD = Pattern.compile("(?i)//[A-Z@#$]\\S*\\s+JOB(?:GROUP)?(?:\\s.*)?");
    private static final Pattern JES2_CARD = Pattern.compile("/\\*[A-Z$].*");
    private static final Pattern PROGRAM_ID = Pattern.compile("(?i)(?:.{6} )?\\s*PROGRAM-ID\\b.*");
    private static final Pattern SECTION = Pattern.compile("(?:[A-Z@#$]\\S*)? +(?:[CR]SECT|CEEENTRY|START +\\d+)\\b.*");
    private static final Set<String> NO_SOURCE = Set.of(
            "MD", "RST", "ADOC", "HTML", "PDF", "LOG", "LST", "OUT", "BAK", "ORIG", "ZIP", "JAR", "SO", "PNG", "JAVA");

    static SourceKind of(Path file) {
        String extension = FileNames.extension(file);
        if (NO_SOURCE.contains(extension) || extension.endsWith("~")) {
            return OTHER;
        }
        List<String> cards = read(file, SAMPLE);
        Optional<SourceKind> jcl = kindOfJcl(cards, FileNames.isJcl(file));
        if (jcl.isPresent()) {
            return jcl.get();
        }
        if (FileNames.isCobol(file) || cards.stream().anyMatch(PROGRAM_ID.asMatchPredicate())) {
            return COBOL;
        }
        if (List.of("ASM", "HLASM", "MLC").contains(extension) || cards.stream().anyMatch(SECTION.asMatchPredicate())) {
            return ASSEMBLER;
        }
        if (List.of("PLI", "PL1").contains(extension)) {
            return PLI;
        }
        return cards.isEmpty() || List.of("CPY", "COPY", "DCL", "BMS", "MAC").contains(extension) ? OTHER : CARDS;
    }

    /** Text that only quotes some JCL does not start with it. */
    private static Optional<SourceKind> kindOfJcl(List<String> cards, boolean named) {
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
                return Optional.of(JOBS);
            }
            operations.add(operation);
        }
        if (operations.isEmpty()) {
            return Optional.empty();
        }
        // A JOB within a procedure is in-stream data.
        boolean jobFollows = operations.contains("PEND") && operations.lastIndexOf("JOB") > operations.indexOf("PEND");
        if (operations.get(0).equals("PROC") && !jobFollows) {
            return Optional.of(PROCEDURE);
        }
        return Optional.of(operations.contains("JOB") || operations.contains("JOBGROUP") ? JOBS : STATEMENTS);
    }

    /** Whether statements without a JOB or PROC could be a job, outside a folder of procedures or INCLUDE groups. */
    static boolean mayBeJob(Path file) {
        return !file.toAbsolutePath().normalize().toString().matches("(?i).*/(?:[^/]*[-_.])?(?:pro?c|inc)[^/]*/[^/]*")
                && read(file, SAMPLE).stream()
                        .map(STATEMENT::matcher)
                        .anyMatch(statement ->
                                statement.matches() && statement.group(1).equals("EXEC"));
    }

    /** Whether a file of this kind, which is not taken for a job, could be a faulty one, so that passing over it needs a word. */
    boolean resemblesJob(Path file) {
        return switch (this) {
            case STATEMENTS -> !List.of("PRC", "PROC", "INC").contains(FileNames.extension(file)) && mayBeJob(file);
            case CARDS -> read(file, SAMPLE).stream().anyMatch(JOB_CARD.asMatchPredicate());
            default -> false;
        };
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
}
