package dev.jobplex.programs.sort;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns cards into a {@link Control}. Whatever the cards hold, the only sign of a fault is an error in the report. */
final class ControlParser {
    private final Symbols symbols;
    private final Report report;

    /** The deck that gave each kind of statement, and each OUTFIL data set. */
    private final Map<String, Deck> given = new HashMap<>();

    private final List<Outfil> outfils = new ArrayList<>();
    private final List<Statement> joins = new ArrayList<>();
    private final Options chosen;

    private Control.@Nullable Task task;
    private List<Control.Key> keys = List.of();
    private Selection selection = Selection.EVERYTHING;
    private @Nullable Reformat inrec;
    private @Nullable Reformat outrec;
    private @Nullable Summary sum;
    private Control.Declared declared = Control.Declared.NOTHING;

    /** The options that one source gives, from the weakest kind to the strongest. */
    private static final class Deck {
        private final Card.Source source;
        private final List<Term> ofTask = new ArrayList<>();
        private final List<Term> ofOption = new ArrayList<>();
        private final List<Term> ofParm = new ArrayList<>();

        Deck(Card.Source source) {
            this.source = source;
        }
    }

    private ControlParser(Symbols symbols, Report report) {
        this.symbols = symbols;
        this.report = report;
        this.chosen = new Options(symbols.now().getYear());
    }

    /**
     * Nothing if there were errors. The first error of each statement is reported.
     *
     * @param decks the strongest first. A statement overrides its like in later decks, and an option only that option.
     *     PARM ranks below DFSPARM and above all others.
     */
    static Optional<Control> parse(List<List<Card>> decks, Symbols symbols, String parm, Report report) {
        decks.forEach(report::list);
        var parser = new ControlParser(symbols, report);
        boolean symbolsFailed = report.failed();
        List<Deck> read = new ArrayList<>();
        for (List<Card> cards : decks) {
            if (!cards.isEmpty() && !symbolsFailed) {
                read.add(parser.readAll(cards));
            }
        }
        var ofExec = new Deck(Card.Source.PARM);
        report.attempt(() -> ofExec.ofParm.addAll(new Parm(parm).options()));
        read.add((int) read.stream().takeWhile(deck -> deck.source.takesParms()).count(), ofExec);
        for (int i = read.size() - 1; i >= 0; i--) {
            parser.applyOptions(read.get(i));
        }
        report.follow(parser.chosen);
        return report.failed() ? Optional.empty() : parser.control();
    }

    private Deck readAll(List<Card> cards) {
        var deck = new Deck(cards.get(0).source());
        var reader = new CardReader(cards);
        while (true) {
            try {
                Optional<Statement> statement = reader.read();
                if (statement.isEmpty()) {
                    return deck;
                }
                read(statement.get(), deck);
            } catch (SortError e) {
                report.error(e);
            }
        }
    }

    private void read(Statement statement, Deck deck) {
        Term verb = statement.verb();
        switch (verb.text()) {
            case "" -> deck.ofParm.addAll(statement.operandText().split());
            case "OPTION" -> deck.ofOption.addAll(statement.operands());
            case "DEBUG" -> deck.ofOption.addAll(Options.ofDebug(statement));
            case "OUTFIL", "OUTFILE" -> outfil(OutfilParser.parse(statement, symbols), deck);
            case "SORT", "MERGE" -> once("SORT", verb, deck, () -> sortOrMerge(statement, deck));
            case "INCLUDE", "OMIT" -> once("INCLUDE", verb, deck, () -> selection = selection(statement));
            case "INREC" -> once("INREC", verb, deck, () -> inrec = ReformatParser.parse(statement, symbols));
            case "OUTREC" -> once("OUTREC", verb, deck, () -> outrec = ReformatParser.parse(statement, symbols));
            case "SUM" -> once("SUM", verb, deck, () -> sum = Summary.ofSum(statement, symbols));
            case "DUPKEYS" -> once("SUM", verb, deck, () -> sum = Summary.ofDupkeys(statement, symbols));
            case "RECORD" -> once("RECORD", verb, deck, () -> declared = declared(statement));
            case "ALTSEQ" -> once("ALTSEQ", verb, deck, () -> altseq(statement));
            case "JOINKEYS", "JOIN", "REFORMAT" -> {
                if (given.computeIfAbsent(verb.text(), kind -> deck).equals(deck)) {
                    joins.add(statement);
                }
            }
            default -> throw new SortError(Ice.STATEMENT, verb.place(), unknown(verb.text()));
        }
    }

    private static String unknown(String verb) {
        if (Vocabulary.isUnsupported(verb)) {
            return "THE " + verb + " STATEMENT IS NOT SUPPORTED";
        }
        boolean upper = verb.equals(verb.toUpperCase(Locale.ROOT));
        return "STATEMENT DEFINER ERROR: " + verb + (upper ? " IS NO STATEMENT" : " IS NOT IN UPPER CASE");
    }

    private void once(String kind, Term verb, Deck deck, Runnable reading) {
        Deck earlier = given.putIfAbsent(kind, deck);
        if (earlier == null) {
            reading.run();
        } else if (earlier.equals(deck)) {
            report.note(
                    Ice.DUPLICATE_STATEMENT,
                    "DUPLICATE OR CONFLICTING " + verb + " STATEMENT IS NOT USED (" + verb.place() + ")");
        }
    }

    private void applyOptions(Deck deck) {
        if (deck.equals(given.get("SORT"))) {
            chosen.forgetCopy();
        }
        for (List<Term> operands : List.of(deck.ofTask, deck.ofOption, deck.ofParm)) {
            for (Term operand : operands) {
                if (Options.namesDd(operand) && !deck.source.mayNameDds()) {
                    report.note(
                            Ice.NOTE,
                            operand.keyword() + " IS IGNORED IN " + deck.source + "; GIVE IT IN DFSPARM ("
                                    + operand.place() + ")");
                } else {
                    report.attempt(() -> chosen.apply(operand, symbols));
                }
            }
        }
    }

    private Optional<Control> control() {
        Control.Task todo = chosen.copy() ? Control.Task.COPY : task;
        if (todo == null) {
            report.error(new SortError(Ice.NO_TASK, "NO SORT OR MERGE CONTROL STATEMENT, AND NO OPTION COPY"));
            return Optional.empty();
        }
        return Optional.of(new Control(
                todo, keys, chosen, selection, inrec, sum, outrec, List.copyOf(outfils), declared, List.copyOf(joins)));
    }

    private void sortOrMerge(Statement statement, Deck deck) {
        statement.operands().stream()
                .filter(operand -> !List.of("FIELDS", "FORMAT").contains(operand.keyword()))
                .forEach(deck.ofTask::add);
        Term fields = statement.required("FIELDS", Ice.NO_FIELDS);
        if (fields.inside().is("COPY")) {
            task = Control.Task.COPY;
            return;
        }
        task = Control.Task.valueOf(statement.verb().text());
        keys = KeyParser.parse(fields, statement.commonFormat(), symbols);
    }

    private Selection selection(Statement statement) {
        statement.allowOnly("COND", "FORMAT");
        Term expression = statement.required("COND", Ice.NO_COND);
        Condition condition = new ConditionParser(symbols, statement.commonFormat()).parse(expression);
        return new Selection(statement.verb().is("INCLUDE"), condition);
    }

    private void altseq(Statement statement) {
        statement.allowOnly("CODE");
        for (Term pair : statement.required("CODE", Ice.SYNTAX).items()) {
            if (!pair.text().matches("[0-9A-Fa-f]{4}")) {
                throw pair.unexpected("FOUR HEXADECIMAL DIGITS");
            }
            int codes = Integer.parseInt(pair.text(), 16);
            chosen.move(codes >> Byte.SIZE, codes & 0xFF);
        }
    }

    private static Control.Declared declared(Statement statement) {
        statement.allowOnly("TYPE", "LENGTH");
        Optional<Term> type = statement.optional("TYPE").map(Term::inside);
        if (type.isPresent() && !type.get().is("F", "FB", "V", "VB")) {
            throw type.get().unexpected("F OR V");
        }
        List<Integer> lengths = statement.optional("LENGTH").map(Term::items).orElse(List.of()).stream()
                .map(length -> length.isEmpty() ? 0 : length.number("A LENGTH", 1, Span.LAST_POSITION))
                .toList();
        return new Control.Declared(
                type.map(t -> t.is("V", "VB")).orElse(null), lengths.isEmpty() ? 0 : lengths.get(0));
    }

    /** An OUTFIL is overridden as a whole, by one of a stronger deck that names the same data sets. */
    private void outfil(Outfil outfil, Deck deck) {
        List<Outfil.Name> overridden = new ArrayList<>();
        for (Outfil.Name name : outfil.names()) {
            Deck earlier = given.putIfAbsent("DD " + name.ddname(), deck);
            if (deck.equals(earlier)) {
                throw SortError.syntax(name.place(), name.ddname() + " IS ALREADY AN OUTFIL DATA SET");
            }
            if (earlier != null) {
                overridden.add(name);
            }
        }
        if (overridden.isEmpty()) {
            outfils.add(outfil);
        } else if (overridden.size() < outfil.names().size()) {
            Outfil.Name name = overridden.get(0);
            throw new SortError(
                    Ice.OPERAND, name.place(), "OVERRIDING ONLY " + name.ddname() + " OF AN OUTFIL IS NOT SUPPORTED");
        }
    }
}
