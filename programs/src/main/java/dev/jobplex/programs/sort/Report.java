package dev.jobplex.programs.sort;

import dev.jobplex.programs.Abend;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers one sort's messages and its return code, from any of its threads. */
final class Report {
    private static final String MARGIN = " ".repeat(10);
    private static final int MOST_ERRORS = 100;

    private final List<SortError> errors = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final List<String> symbolListing = new ArrayList<>();
    private final List<Card> cards = new ArrayList<>();
    private int returnCode;
    private @Nullable Options options;

    synchronized void list(List<Card> deck) {
        cards.addAll(deck);
    }

    synchronized void symbols(List<String> statements, List<String> table) {
        symbolListing.add("------- ORIGINAL STATEMENTS FROM SYMNAMES -------");
        statements.forEach(statement -> symbolListing.add(printable(statement)));
        symbolListing.add("");
        symbolListing.add("------------------ SYMBOL TABLE -----------------");
        table.forEach(symbol -> symbolListing.add(printable(symbol)));
    }

    /** The same note is printed once. */
    synchronized void note(Ice id, String text) {
        notes.add(id.line(text));
    }

    /** Reports an event whose weight the user chooses, or throws it if that is RC16. */
    synchronized void event(Options.Severity severity, Ice note, Ice fatal, String text) {
        String line = text + " - RC=" + severity.code();
        if (severity == Options.Severity.RC16) {
            throw new SortError(fatal, line);
        }
        note(note, line);
        returnCode = Math.max(returnCode, severity.code());
    }

    synchronized void error(SortError error) {
        returnCode = Options.Severity.RC16.code();
        if (errors.size() < MOST_ERRORS) {
            errors.add(error);
        }
    }

    /** Runs an action and reports its error, so that later ones can be found too. */
    void attempt(Runnable action) {
        try {
            action.run();
        } catch (SortError e) {
            error(e);
        }
    }

    /** The options say where messages go and how an error ends the step, even if the statements are wrong. */
    synchronized void follow(Options chosen) {
        options = chosen;
    }

    synchronized Optional<String> msgddn() {
        return Optional.ofNullable(options).flatMap(Options::msgddn);
    }

    /** What ends the step, once the messages are printed. */
    synchronized Optional<Abend> abend() {
        boolean asked = options != null && options.abendOnError();
        return errors.stream().flatMap(error -> error.abend(asked).stream()).findFirst();
    }

    synchronized void raise(int code) {
        returnCode = Math.max(returnCode, code);
    }

    synchronized List<SortError> errors() {
        return List.copyOf(errors);
    }

    synchronized boolean failed() {
        return !errors.isEmpty();
    }

    synchronized int returnCode() {
        return returnCode;
    }

    /** For SYMNOUT. */
    synchronized List<String> symbolListing() {
        return List.copyOf(symbolListing);
    }

    /** For SYSOUT: each card with its errors marked below it, then all other messages. */
    synchronized List<String> lines() {
        List<String> lines = new ArrayList<>();
        List<SortError> unplaced = new ArrayList<>(errors);
        for (Card card : cards) {
            lines.add(image(card));
            for (SortError error : errors) {
                if (error.place().filter(place -> place.card().equals(card)).isPresent()) {
                    unplaced.remove(error);
                    mark(error, lines);
                }
            }
        }
        notes.forEach(note -> lines.add(printable(note)));
        for (SortError error : unplaced) {
            error.place().ifPresent(place -> lines.add(image(place.card())));
            mark(error, lines);
        }
        return lines;
    }

    private static void mark(SortError error, List<String> lines) {
        error.place().ifPresent(place -> lines.add(marker(place)));
        lines.add(printable(error.line()));
    }

    /** The line that goes below the image of its card. */
    static String marker(Place place) {
        return MARGIN + " ".repeat(place.column() - 1) + "$";
    }

    static String image(Card card) {
        return printable(MARGIN + (card.source().isParm() ? card.text() : Decks.card(card.text())));
    }

    static String printable(String text) {
        return text.replaceAll("\\p{Cc}", "?").stripTrailing();
    }
}
