package dev.jobplex.programs.sort;

import dev.jobplex.records.ZosName;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the JOINKEYS, JOIN and REFORMAT statements. */
final class JoinParser {
    private static final int LONGEST_KEYS = 4080;

    private final Symbols symbols;
    private final Map<Join.File, Join.Side> sides = new EnumMap<>(Join.File.class);
    private final Set<Join.File> unpaired = EnumSet.noneOf(Join.File.class);
    private final List<Join.Item> fields = new ArrayList<>();
    private boolean paired = true;
    private @Nullable Constant fill;

    private JoinParser(Symbols symbols) {
        this.symbols = symbols;
    }

    /** Nothing if there are no such statements, or if errors were reported. */
    static Optional<Join> parse(Control control, Symbols symbols, Report report) {
        if (control.joins().isEmpty()) {
            return Optional.empty();
        }
        var parser = new JoinParser(symbols);
        control.joins().forEach(statement -> report.attempt(() -> parser.read(statement)));
        try {
            return report.failed() ? Optional.empty() : Optional.of(parser.join(control));
        } catch (SortError e) {
            report.error(e);
            return Optional.empty();
        }
    }

    private void read(Statement statement) {
        Term verb = statement.verb();
        if (verb.is("JOINKEYS")) {
            Join.Side side = side(statement);
            if (sides.putIfAbsent(side.file(), side) != null) {
                throw new SortError(
                        Ice.JOIN_DUPLICATE, verb.place(), "DUPLICATE JOINKEYS STATEMENT FOR " + side.file());
            }
        } else if (verb.is("JOIN") ? !unpaired.isEmpty() : !fields.isEmpty()) {
            throw new SortError(Ice.JOIN_DUPLICATE, verb.place(), "DUPLICATE " + verb + " STATEMENT");
        } else if (verb.is("JOIN")) {
            readJoin(statement);
        } else {
            readReformat(statement);
        }
    }

    private Join join(Control control) {
        Join.Side first = required(Join.File.F1);
        Join.Side second = required(Join.File.F2);
        for (int i = 0; i < Math.max(first.keys().size(), second.keys().size()); i++) {
            Join.Key one = first.keys().get(Math.min(i, first.keys().size() - 1));
            Join.Key two = second.keys().get(Math.min(i, second.keys().size() - 1));
            if (i >= Math.min(first.keys().size(), second.keys().size())
                    || one.span().length() != two.span().length()
                    || one.descending() != two.descending()) {
                throw new SortError(
                        Ice.JOIN_KEYS_DIFFER,
                        two.span().place(),
                        "JOINKEYS STATEMENTS HAD MISMATCH IN NUMBER, LENGTH OR ORDER OF KEYS");
            }
        }
        if (paired && fields.isEmpty()) {
            throw new SortError(Ice.NO_REFORMAT, "REFORMAT STATEMENT WAS REQUIRED, BUT WAS NOT FOUND");
        }
        if (control.task() == Control.Task.MERGE) {
            throw new SortError(Ice.JOIN_MERGE, "MERGE FUNCTION CANNOT BE USED WITH JOINKEYS MAIN TASK");
        }
        return new Join(first, second, paired, Set.copyOf(unpaired), List.copyOf(fields), fill);
    }

    private Join.Side required(Join.File file) {
        Join.Side side = sides.get(file);
        if (side == null) {
            throw new SortError(Ice.NO_JOINKEYS, "JOINKEYS STATEMENT FOR " + file + " WAS REQUIRED, BUT WAS NOT FOUND");
        }
        return side;
    }

    private Join.Side side(Statement statement) {
        Map<String, Term> given = operands(
                statement, "FILE", "FILES", "F1", "F2", "FIELDS", "SORTED", "NOSEQCK", "TYPE", "STOPAFT", "TASKID",
                "INCLUDE", "OMIT");
        Term which = oneOf(given, "FILE", "FILES", "F1", "F2").orElseThrow(() -> lacks(statement, "FILE, F1 OR F2"));
        Term value = which.value().inside();
        boolean named = !which.keyword().startsWith("FILE");
        if (named ? !ZosName.isValid(value.text()) : !value.is("F1", "F2")) {
            throw value.unexpected(named ? "A DD NAME" : "F1 OR F2");
        }
        oneOf(given, "SORTED").ifPresent(Term::requireNoValue);
        oneOf(given, "NOSEQCK").ifPresent(Term::requireNoValue);
        Join.Order sorted = given.containsKey("NOSEQCK") ? Join.Order.TRUSTED : Join.Order.CHECKED;
        return new Join.Side(
                Join.File.valueOf(named ? which.keyword() : value.text()),
                named ? value.text() : null,
                keys(oneOf(given, "FIELDS").orElseThrow(() -> lacks(statement, "FIELDS"))),
                given.containsKey("SORTED") ? sorted : Join.Order.UNSORTED,
                oneOf(given, "TASKID").map(JoinParser::taskId).orElse("JN"),
                oneOf(given, "INCLUDE", "OMIT")
                        .map(operand -> Selection.parse(operand, symbols))
                        .orElse(Selection.EVERYTHING),
                subtaskStatements(given));
    }

    private static String taskId(Term operand) {
        Term id = operand.value().inside();
        if (id.text().length() != 2 || !ZosName.isValid(id.text())) {
            throw id.unexpected("TWO CHARACTERS THAT CAN START A DD NAME");
        }
        return id.text();
    }

    private static List<String> subtaskStatements(Map<String, Term> given) {
        List<String> statements = new ArrayList<>();
        oneOf(given, "TYPE")
                .ifPresent(type ->
                        statements.add(Decks.recordStatement(type.value().inside())));
        oneOf(given, "STOPAFT")
                .map(count -> count.value().inside().longNumber("A COUNT", 1, Options.MOST_RECORDS))
                .ifPresent(count -> statements.add(" OPTION STOPAFT=" + count));
        return List.copyOf(statements);
    }

    private List<Join.Key> keys(Term operand) {
        List<Join.Key> keys = new ArrayList<>();
        int length = 0;
        for (var items = new Items(operand.value(), symbols); items.hasNext(); ) {
            Items.Located field = items.located();
            String format =
                    items.takeIf(term -> term.is("CH", "BI")).map(Term::text).orElse(field.symbolFormat());
            Term order = items.take("A OR D");
            if (!order.is("A", "D")) {
                throw new SortError(
                        Ice.JOIN_OPERAND, order.place(), "EXPECTED A OR D, FOUND " + order + "; KEYS ARE P,M,S");
            }
            length += field.span().length();
            if (length > LONGEST_KEYS) {
                throw SortError.syntax(field.span().place(), "THE KEYS EXCEED " + LONGEST_KEYS + " BYTES");
            }
            keys.add(new Join.Key(field.span(), order.is("D"), ranking(format)));
        }
        return List.copyOf(keys);
    }

    private static @Nullable Format ranking(String format) {
        return switch (format) {
            case "" -> null;
            case "BI", "FI", "PD", "PD0", "FL" -> Format.BI;
            default -> Format.CH;
        };
    }

    private void readJoin(Statement statement) {
        Map<String, Term> given = operands(statement, "UNPAIRED", "F1", "F2", "ONLY");
        given.values().forEach(Term::requireNoValue);
        if (!given.containsKey("UNPAIRED")) {
            throw lacks(statement, "UNPAIRED");
        }
        boolean both = !given.containsKey("F1") && !given.containsKey("F2");
        for (Join.File file : Join.File.values()) {
            if (both || given.containsKey(file.name())) {
                unpaired.add(file);
            }
        }
        paired = !given.containsKey("ONLY");
    }

    private void readReformat(Statement statement) {
        Map<String, Term> given = operands(statement, "FIELDS", "FILL");
        Term list = oneOf(given, "FIELDS").orElseThrow(() -> lacks(statement, "FIELDS"));
        Join.File file = null;
        for (var items = new Items(list.value(), symbols); items.hasNext(); ) {
            Term term = items.peek("A FIELD");
            if (term.text().startsWith("F1:") || term.text().startsWith("F2:")) {
                file = Join.File.valueOf(term.text().substring(0, 2));
                items.skipCharacters("F1:".length());
            }
            add(item(items, file), term.place());
        }
        oneOf(given, "FILL").map(operand -> operand.value().inside()).ifPresent(value -> fill = oneByte(value));
    }

    private Join.Item item(Items items, Join.@Nullable File file) {
        Term term = items.peek("A FIELD");
        if (term.is("?")) {
            return new Join.Indicator(items.take("?").place());
        }
        if (file == null) {
            throw term.unexpected("F1: OR F2:");
        }
        if (items.atField()) {
            return new Join.Part(file, items.located().span());
        }
        return new Join.Tail(file, symbols.position(items.take("A FIELD"), "A POSITION") - 1, term.place());
    }

    private void add(Join.Item item, Place place) {
        for (Join.Item earlier : fields) {
            if (earlier instanceof Join.Tail tail && !(item instanceof Join.Tail next && next.file() != tail.file())) {
                throw new SortError(
                        Ice.JOIN_OPERAND, place, "POSITIONS WITHOUT A LENGTH COME LAST, AT MOST ONE FOR EACH FILE");
            }
        }
        fields.add(item);
    }

    private Constant oneByte(Term value) {
        return symbols.constant(value)
                .filter(constant -> constant.kind() == Constant.Kind.HEX
                        ? constant.text().length() == 2
                        : constant.kind() == Constant.Kind.CHARACTERS
                                && constant.text().length() == 1)
                .orElseThrow(() -> value.unexpected("ONE BYTE, AS C'x' OR X'yy'"));
    }

    private static Map<String, Term> operands(Statement statement, String... keywords) {
        Map<String, Term> given = new LinkedHashMap<>();
        for (Term operand : statement.operands()) {
            if (!List.of(keywords).contains(operand.keyword())) {
                throw new SortError(
                        Ice.JOIN_OPERAND,
                        operand.place(),
                        "INVALID " + statement.verb() + " STATEMENT OPERAND " + operand);
            }
            if (given.put(operand.keyword(), operand) != null) {
                throw SortError.syntax(operand.place(), operand.keyword() + " IS GIVEN TWICE");
            }
        }
        return given;
    }

    private static Optional<Term> oneOf(Map<String, Term> given, String... keywords) {
        List<Term> found = given.values().stream()
                .filter(operand -> List.of(keywords).contains(operand.keyword()))
                .toList();
        if (found.size() > 1) {
            throw new SortError(
                    Ice.JOIN_DUPLICATE,
                    found.get(1).place(),
                    found.get(1).keyword() + " CONFLICTS WITH " + found.get(0).keyword());
        }
        return found.stream().findFirst();
    }

    private static SortError lacks(Statement statement, String operand) {
        return new SortError(
                Ice.JOIN_OPERAND_MISSING,
                statement.verb().place(),
                operand + " WAS REQUIRED FOR " + statement.verb() + " STATEMENT, BUT WAS NOT FOUND");
    }
}
