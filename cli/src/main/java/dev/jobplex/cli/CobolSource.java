package dev.jobplex.cli;

import dev.jobplex.jcl.Deck;
import dev.jobplex.jcl.UnreadableCardsException;
import dev.jobplex.records.ZosName;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A file of COBOL: a program or a copybook. */
record CobolSource(Path file, List<String> lines) {
    private static final int MARGIN = 72;
    private static final Pattern COMMENT = Pattern.compile("[^\t]{6}[*/].*|\\s*\\*>.*", Pattern.DOTALL);
    private static final Pattern COPY =
            Pattern.compile("(?i)(?<![\\w-])COPY\\s+(?:['\"]([^'\"\n]+)['\"]|([\\w@#$-]+(?:\\.\\w+)?))");
    private static final Pattern PROGRAM_ID = Pattern.compile("(?i)(?<![\\w-])PROGRAM-ID[.\\s]+['\"]?([\\w@#$-]+)");

    /** Takes the encodings and line ends that JCL may have. */
    static CobolSource read(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return new CobolSource(file, Deck.readMember(in, file.toString()).cards());
        } catch (UnreadableCardsException e) {
            throw new IOException(file + ": " + e.diagnostic().message(), e);
        }
    }

    /** Columns 1 to 72. What a comment says is of no account, so no character in one can be outside the code page. */
    List<String> cards() {
        return lines.stream()
                .map(line -> line.substring(0, Math.min(MARGIN, line.length())).replace('\u00A0', ' '))
                .map(card -> COMMENT.matcher(card).matches() ? card.replaceAll("[^\t -~]", "?") : card)
                .toList();
    }

    Optional<String> programName() {
        return PROGRAM_ID.matcher(code()).results().findFirst().map(found -> found.group(1));
    }

    /** The file's own name if a member can have it, or else the program's. */
    Optional<String> memberName() {
        return Optional.of(FileNames.stem(file))
                .filter(ZosName::isValid)
                .or(() -> programName()
                        .map(name -> name.toUpperCase(Locale.ROOT).replace('-', '0'))
                        .map(name -> name.substring(0, Math.min(8, name.length())))
                        .filter(ZosName::isValid));
    }

    /** Whatever follows the word COPY, in upper case. The compiler decides which are COPY statements. */
    List<String> copied() {
        return COPY.matcher(code())
                .results()
                .map(found -> (found.group(1) != null ? found.group(1) : found.group(2))
                        .strip()
                        .toUpperCase(Locale.ROOT))
                .toList();
    }

    private String code() {
        return cards().stream()
                .filter(card -> !COMMENT.matcher(card).matches())
                .map(card -> card.replaceFirst("^[^\t]{1,6}[Dd]?", ""))
                .collect(Collectors.joining("\n"));
    }
}
