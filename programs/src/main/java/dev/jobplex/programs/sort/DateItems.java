package dev.jobplex.programs.sort;

import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the date and time items of a list. Nothing is taken from the list unless such an item comes next. */
final class DateItems {
    private static final Pattern FORMAT = Pattern.compile("(Y[24][A-Z])(?:(P)|\\((.)\\))?");
    private static final String TARGET = "TOJUL= OR TOGREG=";
    private static final String AMOUNT = "+n, -n OR A NUMERIC FIELD";

    private final Items items;
    private final Symbols symbols;
    private final Field field;

    private DateItems(Items items, Symbols symbols, Field field) {
        this.items = items;
        this.symbols = symbols;
        this.field = field;
    }

    /** The date or time of the run. */
    static Optional<Piece> current(Items items, Symbols symbols) {
        if (!items.nextIs(term -> term.text().matches("(?s)&?(DATE|TIME|YDDD).*") && !symbols.defines(term))) {
            return Optional.empty();
        }
        Optional<RunTime.Value> value = RunTime.item(items.peek(""), symbols.now());
        return value.map(found -> DatePieces.constant(found, items.take("").place()));
    }

    /** What is made of a field whose format, still to be taken, is one of Y2 or Y4, unless it is edited as a number. */
    static Optional<Piece> ofField(Items items, Symbols symbols, Items.Located located) {
        boolean spelt = items.nextIs(term -> FORMAT.matcher(term.text()).matches());
        Matcher name = FORMAT.matcher(spelt ? items.peek("").text() : located.symbolFormat());
        if (!name.matches()) {
            return Optional.empty();
        }
        boolean packed = name.group(2) != null;
        String separator = Objects.toString(name.group(3), "");
        boolean bare = !packed && separator.isEmpty();
        if (spelt ? bare && items.secondIs(ItemParser::wantsNumber) : items.nextIs(DateItems::wantsNoDate)) {
            return Optional.empty();
        }
        Place place = spelt ? items.take("").place() : located.span().place();
        var field = new Field(located.span(), Format.named(name.group(1), place));
        if (packed && !DateDigits.isPacked(field.format()) && field.format().family() == Format.Family.YEAR) {
            throw new SortError(Ice.FORMAT, place, "FORMAT " + name.group() + " IS UNKNOWN");
        }
        Optional<Piece> derived = bare ? new DateItems(items, symbols, field).derived() : Optional.empty();
        return derived.or(() -> Optional.of(DatePieces.withCentury(field, separator, packed)));
    }

    /** After a symbol these ask for its bytes or for a number. */
    private static boolean wantsNoDate(Term term) {
        return ItemParser.wantsNumber(term)
                || List.of("H", "F", "D", "HEX", "TRAN", "CHANGE", "JFY", "SQZ").contains(term.keyword());
    }

    private Optional<Piece> derived() {
        String keyword = items.hasNext() ? items.peek("").keyword() : "";
        Optional<DateMove> move = DateMove.named(keyword);
        if (move.isEmpty() && !keyword.matches("TOJUL|TOGREG|DT|DTNS|WEEKDAY|WEEKNUM|AGE|DATEDIFF")) {
            return Optional.empty();
        }
        requireWholeDate(field);
        Term term = items.take("");
        if (move.isPresent()) {
            term.requireNoValue();
            return Optional.of(moved(move.get(), keyword.startsWith("ADD") || keyword.startsWith("SUB")));
        }
        return Optional.of(
                switch (keyword) {
                    case "WEEKDAY" -> DatePieces.weekday(field, choice(term, "CHAR3", "CHAR9", "DIGIT1"));
                    case "WEEKNUM" ->
                        DatePieces.weekNumber(field, choice(term, "USA", "ISO").equals("ISO"));
                    case "AGE" ->
                        DatePieces.age(
                                field,
                                choice(term, "YMD", "YM", "YD"),
                                symbols.now().toLocalDate());
                    case "DATEDIFF" -> DatePieces.difference(field, requireWholeDate(items.field(null)));
                    default -> DatePieces.moved(field, (day, amount) -> day, null, 0, shape(term));
                });
    }

    private static Field requireWholeDate(Field date) {
        Format format = date.format();
        if (!format.isDate() || format.digits(date.span().length()) - DateDigits.yearDigits(format) < 3) {
            throw new SortError(
                    Ice.REFORMATTING, date.span().place(), date + " IS NO Y2 OR Y4 DATE WITH A YEAR AND A DAY");
        }
        return date;
    }

    private static String choice(Term operand, String... values) {
        Term value = operand.value().inside();
        if (!value.is(values)) {
            throw value.unexpected("ONE OF " + String.join(", ", values));
        }
        return value.text();
    }

    private Piece moved(DateMove move, boolean takesAmount) {
        Field amountField = takesAmount && items.atField() ? items.field(null).asNumber() : null;
        long amount = 0;
        if (takesAmount && amountField == null) {
            Term term = items.take(AMOUNT);
            BigInteger given = symbols.constant(term)
                    .filter(constant -> constant.kind() == Constant.Kind.NUMBER)
                    .orElseThrow(() -> term.unexpected(AMOUNT))
                    .number()
                    .value();
            amount = given.bitLength() < Integer.SIZE ? given.longValue() : Integer.MAX_VALUE;
        }
        return DatePieces.moved(field, move, amountField, amount, shape(items.take(TARGET)));
    }

    private static DateShape shape(Term operand) {
        String keyword = operand.keyword();
        if (keyword.equals("DT") || keyword.equals("DTNS")) {
            String form = operand.is(keyword) ? null : operand.value().inside().text();
            return DateShape.spelt(operand, form, false, keyword.equals("DT"));
        }
        if (!keyword.equals("TOJUL") && !keyword.equals("TOGREG")) {
            throw operand.unexpected(TARGET);
        }
        boolean julian = keyword.equals("TOJUL");
        Term value = operand.value().inside();
        if (!value.text().matches("Y[24]([TW](\\(.\\))?|" + (julian ? "[UX])" : "[VY])"))) {
            throw value.unexpected("Y2 OR Y4 WITH T, W, T(s), W(s), " + (julian ? "U OR X" : "V OR Y"));
        }
        Format format = Format.valueOf(value.keyword());
        String separator = value.is(value.keyword()) ? "" : value.text().substring(4, 5);
        return DateShape.of(
                format,
                DateDigits.yearDigits(format),
                julian ? "NNN" : "MM/DD",
                separator,
                DateDigits.isPacked(format));
    }
}
