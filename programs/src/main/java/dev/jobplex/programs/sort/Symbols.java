package dev.jobplex.programs.sort;

import dev.jobplex.programs.StepContext;
import java.io.IOException;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The fields and constants that SYMNAMES defines. Names are case-sensitive. */
final class Symbols {
    /** @param format empty if none was given; it is checked only where it is used */
    record FieldSymbol(int position, int length, String format) {
        @Override
        public String toString() {
            return position + (length == 0 ? "" : "," + length) + (format.isEmpty() ? "" : "," + format);
        }
    }

    private static final Pattern NAME = Pattern.compile("[A-Za-z#$@_][-A-Za-z0-9#$@_]{0,49}");
    private static final Pattern RESERVED = Pattern.compile(
            "[ADEFHXZ]|ALL|NONE|AND|OR|EQ|NE|GT|GE|LT|LE|COPY|HEX|SEQNUM|ADD|SUB|MUL|DIV|MOD|MIN|MAX|NUM|M[0-9]{1,2}");

    private final Map<String, FieldSymbol> fields = new LinkedHashMap<>();
    private final Map<String, Constant> constants = new LinkedHashMap<>();
    private final Map<String, String> spellings = new LinkedHashMap<>();
    private final SystemValues system;
    private FieldSymbol previous = new FieldSymbol(0, 0, "");
    private int nextPosition = 1;

    private Symbols(SystemValues system) {
        this.system = system;
    }

    /** From the step's SYMNAMES and PARM. A fault is an error in the report. */
    static Symbols read(StepContext step, Report report) throws IOException {
        return read(Decks.read(step, "SYMNAMES"), step.parm(), SystemValues.of(step), report);
    }

    static Symbols read(List<String> symnames, String parm, SystemValues system, Report report) {
        var symbols = new Symbols(system);
        new Parm(parm).forEachSymbol((name, text) -> report.attempt(() -> symbols.defineString(name, text)));
        for (Card card : Card.deck(Card.Source.SYMNAMES, symnames)) {
            report.attempt(() -> symbols.define(card));
        }
        report.symbols(symnames, symbols.table());
        return symbols;
    }

    /** The time of the run, on the site's clock. */
    LocalDateTime now() {
        return system.now().toLocalDateTime();
    }

    boolean defines(Term term) {
        String name = term.text();
        return fields.containsKey(name) || constants.containsKey(name) || spellings.containsKey(name);
    }

    /** The B'...', Y'...', %n or empty C'' that a term names, or else its own text. */
    String spelling(Term term) {
        return spellings.getOrDefault(term.text(), term.text());
    }

    Optional<FieldSymbol> field(Term name) {
        return Optional.ofNullable(fields.get(name.text()));
    }

    /** The constant that a term names or spells out. */
    Optional<Constant> constant(Term term) {
        Constant named = constants.get(term.text());
        return named != null ? Optional.of(named.at(term.place())) : Constant.parse(term);
    }

    /** A number, or the position that a symbol stands for. */
    int position(Term term, String what) {
        return field(term).map(FieldSymbol::position).orElseGet(() -> term.number(what, 1, Span.LAST_POSITION));
    }

    /** Each symbol with its positions worked out, fields first. */
    List<String> table() {
        Map<String, Object> all = new LinkedHashMap<>(fields);
        all.putAll(constants);
        all.putAll(spellings);
        return all.entrySet().stream()
                .map(symbol -> symbol.getKey() + "," + symbol.getValue())
                .toList();
    }

    void define(Card card) {
        int start = card.skipBlanks(1, Card.WIDTH);
        if (card.at(1) == '*' || start > Card.WIDTH) {
            return;
        }
        int last = Math.min(Card.WIDTH, card.text().length());
        int end = start;
        for (boolean quoted = false; end <= last && (quoted || card.at(end) != ' '); end++) {
            quoted ^= card.at(end) == '\'';
        }
        List<Term> parts = Term.of(card, start, end).split();
        Term name = parts.get(0);
        int most = name.is("POSITION", "SKIP", "ALIGN") ? 2 : 4;
        if (parts.size() < 2 || parts.size() > most) {
            throw new SortError(Ice.SYMBOL, name.place(), "EXPECTED A NAME, A COMMA AND ITS VALUE");
        }
        Term value = parts.get(1);
        switch (name.text()) {
            case "POSITION" -> {
                nextPosition = position(value, "A POSITION");
                previous = new FieldSymbol(nextPosition, previous.length(), previous.format());
            }
            case "SKIP" -> nextPosition += value.number("A NUMBER OF BYTES", 1, Span.LAST_POSITION);
            case "ALIGN" -> align(value);
            default -> defineSymbol(name, parts.subList(1, parts.size()));
        }
    }

    private void align(Term boundary) {
        if (!boundary.is("H", "F", "D", "h", "f", "d")) {
            throw boundary.unexpected("H, F OR D");
        }
        int bytes = 2 << "HFD".indexOf(boundary.text().toUpperCase(Locale.ROOT));
        nextPosition += Math.floorMod(1 - nextPosition, bytes);
    }

    private void defineString(Term name, String withSystemSymbols) {
        String text = system.substitute(withSystemSymbols);
        if (text.isEmpty()) {
            spellings.put(newName(name), "C''");
        } else {
            constants.put(newName(name), new Constant(Constant.Kind.CHARACTERS, text, name.place()));
        }
    }

    private String newName(Term term) {
        String name = term.text();
        if (!NAME.matcher(name).matches()) {
            throw new SortError(Ice.SYMBOL, term.place(), term + " IS NOT A VALID SYMBOL");
        }
        if (RESERVED.matcher(name).matches() || Format.isName(name)) {
            throw new SortError(Ice.RESERVED_SYMBOL, term.place(), name + " IS A RESERVED WORD");
        }
        if (defines(term)) {
            throw new SortError(Ice.REPEATED_SYMBOL, term.place(), name + " IS DEFINED TWICE");
        }
        return name;
    }

    private void defineSymbol(Term term, List<Term> value) {
        String name = newName(term);
        Term first = value.get(0);
        if (value.size() == 1 && first.text().matches("[CcSs]?''")) {
            defineString(term, "");
            return;
        }
        if (value.size() == 1 && first.text().matches("(?s)[Ss]'.*")) {
            defineString(term, Constant.unquote(first.after(1)));
            return;
        }
        if (value.size() == 1 && first.text().matches("(?s)[BbYy]'.*|%[0-9]{1,3}")) {
            spellings.put(name, first.text().toUpperCase(Locale.ROOT));
            return;
        }
        Optional<Constant> constant = value.size() == 1 ? literal(first) : Optional.empty();
        if (constant.isEmpty()) {
            fields.put(name, defineField(value));
            return;
        }
        constants.put(name, constant.get());
        // A lone unsigned number serves as a position too.
        if (first.text().matches("0*[1-9][0-9]{0,4}") && Integer.parseInt(first.text()) <= Span.LAST_POSITION) {
            fields.put(name, new FieldSymbol(Integer.parseInt(first.text()), 0, ""));
        }
    }

    private static Optional<Constant> literal(Term term) {
        String text = term.text();
        if (text.startsWith("'") || text.startsWith("c'")) {
            String characters = Constant.unquote(term.after(text.indexOf('\'')));
            return Optional.of(new Constant(Constant.Kind.CHARACTERS, characters, term.place()));
        }
        return text.startsWith("x'") ? Optional.of(Constant.hex(term)) : Constant.parse(term);
    }

    private FieldSymbol defineField(List<Term> value) {
        Term p = value.get(0);
        int position = p.is("*") ? nextPosition : numberOrSame(p, "A POSITION", previous.position());
        if (position > Span.LAST_POSITION) {
            throw new SortError(Ice.SYMBOL, p.place(), "THE NEXT POSITION IS BEYOND " + Span.LAST_POSITION);
        }
        int length = value.size() > 1 ? numberOrSame(value.get(1), "A LENGTH", previous.length()) : 0;
        String format = value.size() > 2 ? formatOrSame(value.get(2)) : "";
        nextPosition = position + length;
        previous = new FieldSymbol(
                position, length == 0 ? previous.length() : length, format.isEmpty() ? previous.format() : format);
        return new FieldSymbol(position, length, format);
    }

    private static int numberOrSame(Term term, String what, int same) {
        return term.is("=") && same > 0 ? same : term.number(what, 1, Span.LAST_POSITION);
    }

    private String formatOrSame(Term term) {
        String format = term.is("=") ? previous.format() : term.text().toUpperCase(Locale.ROOT);
        if (!Format.isName(format)) {
            throw term.unexpected("A FORMAT");
        }
        return format;
    }
}
