package dev.jobplex.junit;

import dev.jobplex.jcl.Deck;
import dev.jobplex.jcl.Diagnostic;
import dev.jobplex.member.api.Submission;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Cards, and how they are submitted. It is immutable, so each method gives a changed copy. */
public final class Jcl {
    private static final Duration USUAL_TIMEOUT = Duration.ofMinutes(1);

    private final String name;
    private final byte[] cards;
    private final List<String> assignments;
    private final String owner;
    private final Duration timeout;

    private Jcl(String name, byte[] cards, List<String> assignments, String owner, Duration timeout) {
        this.name = name;
        this.cards = cards;
        this.assignments = assignments;
        this.owner = owner;
        this.timeout = timeout;
    }

    public static Jcl text(String cards) {
        return of("text", cards.getBytes(StandardCharsets.UTF_8));
    }

    /** Reads the file at once, in any form that {@code jobplex submit} takes. */
    public static Jcl file(Path file) {
        try {
            return of(file.toString(), Files.readAllBytes(file));
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read " + file.toAbsolutePath(), e);
        }
    }

    private static Jcl of(String name, byte[] cards) {
        return new Jcl(name, cards, List.of(), Submission.DEFAULT_OWNER, USUAL_TIMEOUT);
    }

    /** Gives a symbol a value, as {@code --set} does. */
    public Jcl set(String symbol, String value) {
        List<String> more = Stream.concat(assignments.stream(), Stream.of(symbol + "=" + value))
                .toList();
        return new Jcl(name, cards, more, owner, timeout);
    }

    /** The submitting user, and so {@code &SYSUID}. It is JOBPLEX unless given, whoever runs the tests. */
    public Jcl owner(String user) {
        return new Jcl(name, cards, assignments, user.toUpperCase(Locale.ROOT), timeout);
    }

    /** How long all the jobs together may take; a minute unless given. */
    public Jcl timeout(Duration limit) {
        if (limit.isNegative() || limit.isZero()) {
            throw new IllegalArgumentException("a time-out must be positive, not " + limit);
        }
        return new Jcl(name, cards, assignments, owner, limit);
    }

    String name() {
        return name;
    }

    Duration timeout() {
        return timeout;
    }

    InputStream cards() {
        return new ByteArrayInputStream(cards);
    }

    Submission submission() {
        return new Submission(name, owner, Submission.symbolsOf(assignments), null, null);
    }

    void requireOneJob() {
        Deck deck;
        try {
            deck = Deck.read(cards(), name);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (deck.isEmpty()) {
            throw new IllegalArgumentException(
                    deck.diagnostics().stream().map(Diagnostic::render).collect(Collectors.joining("\n")));
        }
        if (deck.jobs().size() > 1 || !deck.groups().isEmpty()) {
            throw new IllegalArgumentException(name + " holds several jobs or a job group; use runAll");
        }
    }
}
