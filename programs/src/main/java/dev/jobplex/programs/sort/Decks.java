package dev.jobplex.programs.sort;

import dev.jobplex.catalog.CatalogException;
import dev.jobplex.programs.Dd;
import dev.jobplex.programs.StepContext;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordException;
import dev.jobplex.records.RecordFormat;
import dev.jobplex.records.RecordReader;
import dev.jobplex.records.RecordWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads DDs of control statements and prints DDs of messages. */
final class Decks {
    static final String SYMNOUT = "SYMNOUT";

    private static final int MOST_CARDS = 20_000;

    private static final int PRINT_LRECL = 121;
    private static final Card.Source CALLER = new Card.Source("PARAMETER LIST");

    /** Gives the lines of a DD, or none if it is absent. */
    @FunctionalInterface
    interface Library {
        List<String> lines(String ddname) throws IOException;

        default List<Card> deck(String ddname) throws IOException {
            return of(ddname, lines(ddname));
        }

        /** The statements and options that override all others. */
        default List<Card> overrides() throws IOException {
            List<Card> dfsparm = deck("DFSPARM");
            return dfsparm.isEmpty() ? deck("$ORTPARM") : dfsparm;
        }
    }

    private Decks() {}

    static List<Card> of(String ddname, List<String> lines) {
        return Card.deck(new Card.Source(ddname), lines);
    }

    /** Statements that ICETOOL or a join passes to a sort. */
    static List<Card> ofCaller(List<String> statements) {
        return Card.deck(CALLER, statements);
    }

    /** The caller's statement for the value of TYPE or VSAMTYPE. */
    static String recordStatement(Term type) {
        if (!type.is("F", "V")) {
            throw type.unexpected("F OR V");
        }
        return " RECORD TYPE=" + type;
    }

    static boolean isOfCaller(Place place) {
        return place.card().source().equals(CALLER);
    }

    /** Empty if there is no such DD. */
    static List<String> read(StepContext step, String ddname) throws IOException {
        Optional<Dd> dd = step.dd(ddname);
        if (dd.isEmpty()) {
            return List.of();
        }
        List<String> cards = new ArrayList<>();
        try (RecordReader reader = dd.get().openInput()) {
            for (String card = reader.nextText(); card != null; card = reader.nextText()) {
                if (cards.size() == MOST_CARDS) {
                    throw new SortError(Ice.SYNTAX, ddname + " HAS MORE THAN " + MOST_CARDS + " LINES");
                }
                cards.add(card(card));
            }
        } catch (RecordException e) {
            throw SortError.badRecord(ddname, e);
        }
        return cards;
    }

    static String card(String record) {
        return record.substring(0, Math.min(record.length(), Card.WIDTH));
    }

    static RecordWriter printer(StepContext step, Dd dd) throws IOException {
        return dd.openOutput(
                new Layout(RecordFormat.FBA, PRINT_LRECL, step.site().codePage()));
    }

    static void print(StepContext step, Dd dd, List<String> lines) throws IOException {
        try (RecordWriter out = printer(step, dd)) {
            for (String line : lines) {
                out.print(line);
            }
        }
    }

    /** A sort's messages between their heading and their last line. */
    static List<String> messages(StepContext step, Report report) {
        List<String> lines = new ArrayList<>();
        lines.add(Ice.HEADING.line("- CONTROL STATEMENTS FOR " + step.jobName() + " " + step.stepName()));
        lines.addAll(report.lines());
        lines.add(Ice.END.line("END OF DFSORT"));
        return lines;
    }

    static void printSymbols(StepContext step, Report report) throws IOException {
        Optional<Dd> symnout = step.dd(SYMNOUT);
        if (symnout.isPresent() && step.dd("SYMNAMES").isPresent()) {
            print(step, symnout.get(), report.symbolListing());
        }
    }

    /** Allocates the DD as {@code SYSOUT=*} if the step lacks it. */
    static Dd ddOrSysout(StepContext step, String ddname) throws IOException {
        Optional<Dd> coded = step.dd(ddname);
        if (coded.isPresent()) {
            return coded.get();
        }
        try {
            return step.allocateSysout(ddname);
        } catch (CatalogException e) {
            throw new SortError(Ice.JOIN_NO_MESSAGES, "COULD NOT ALLOCATE " + ddname + ": " + e.getMessage());
        }
    }
}
