package dev.jobplex.programs.sort;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the items of a header, of a trailer or of TRLUPD. */
final class HeadingParser extends ListParser {
    private static final Pattern QUOTED = Pattern.compile("([0-9]*)'.*", Pattern.DOTALL);
    private static final Pattern COUNT = Pattern.compile("(SUB)?COUNT(15|[-+][0-9]{1,3})?");
    private static final Pattern STATISTIC = Pattern.compile("SUB|(SUB)?(TOTAL|TOT|MIN|MAX|AVG)");
    private static final int PLAIN_MASK = 10;
    private static final int PAGE_DIGITS = 6;
    private static final int COUNT_DIGITS = 8;
    private static final int SHORT_BINARY_DIGITS = 10;
    private static final int LONG_BINARY_DIGITS = 20;

    private final String keyword;
    private final List<Figure> figures = new ArrayList<>();

    private HeadingParser(Term operand, Symbols symbols) {
        super(new Items(operand.value(), symbols), symbols);
        this.keyword = operand.keyword();
    }

    static Heading parse(Term operand, Symbols symbols) {
        var parser = new HeadingParser(operand, symbols);
        List<ItemList> lines = parser.isUpdate() ? List.of(parser.overlay()) : parser.lines();
        return new Heading(lines, List.copyOf(parser.figures));
    }

    private boolean isUpdate() {
        return keyword.equals("TRLUPD");
    }

    @Override
    SortError overlap(Place place, String cause) {
        return Heading.wrong(place, cause);
    }

    @Override
    Piece piece(int line, int offset) {
        Term next = items.peek(ITEM);
        Optional<Figure> figure = figure(next, line, offset);
        if (isUpdate() && figure.filter(HeadingParser::updates).isEmpty()) {
            throw next.unexpected("COUNT OR TOTAL");
        }
        if (figure.isEmpty()) {
            return text();
        }
        if (keyword.startsWith("HEADER") && figure.get().kind() != Figure.Kind.PAGE) {
            throw Heading.wrong(next.place(), next.keyword() + " BELONGS IN A TRAILER");
        }
        items.take(ITEM);
        figures.add(figure.get());
        return new Piece.Filler(figure.get().style().length(), true);
    }

    private static boolean updates(Figure figure) {
        return !figure.running() && (figure.kind() == Figure.Kind.COUNT || figure.kind() == Figure.Kind.TOTAL);
    }

    private Piece text() {
        if (items.atField()) {
            return new Piece.Copy(items.located().span(), Translation.NONE);
        }
        Optional<Piece> date = DateItems.current(items, symbols);
        if (date.isPresent()) {
            return date.get();
        }
        Term term = items.take(ITEM);
        Matcher quoted = QUOTED.matcher(term.text());
        if (!quoted.matches()) {
            return separator(term).orElseThrow(() -> term.unexpected("AN ITEM OF " + keyword));
        }
        var string = new Constant(Constant.Kind.CHARACTERS, Constant.unquote(term.after(quoted.end(1))), term.place());
        return new Piece.Literal(string, Piece.Literal.repeats(term.slice(0, quoted.end(1))));
    }

    private Optional<Figure> figure(Term term, int line, int offset) {
        String word = term.keyword();
        if (word.equals("PAGE") || word.equals("&PAGE")) {
            return Optional.of(new Figure(Figure.Kind.PAGE, true, null, 0, counter(term, PAGE_DIGITS), line, offset));
        }
        Matcher count = COUNT.matcher(word);
        if (count.matches()) {
            String suffix = Objects.requireNonNullElse(count.group(2), "0");
            boolean wide = suffix.equals("15");
            NumberStyle style = counter(term, wide ? Expression.SHORT_DIGITS : COUNT_DIGITS);
            int adjustment = wide ? 0 : Integer.parseInt(suffix);
            return Optional.of(
                    new Figure(Figure.Kind.COUNT, word.startsWith("SUB"), null, adjustment, style, line, offset));
        }
        return STATISTIC.matcher(word).matches() && !term.is(word)
                ? Optional.of(statistic(term, line, offset))
                : Optional.empty();
    }

    /** @param digits those that it shows unless it is given a style */
    private NumberStyle counter(Term term, int digits) {
        if (term.is(term.keyword())) {
            return new NumberStyle.Edited(EditMask.predefined(PLAIN_MASK, digits), digits, term.place());
        }
        return style(items.within(term.value()), Expression.SHORT_DIGITS, term);
    }

    private Figure statistic(Term term, int line, int offset) {
        String name = term.keyword().replaceFirst("^SUB", "");
        Figure.Kind kind = "TOTAL".startsWith(name) ? Figure.Kind.TOTAL : Figure.Kind.valueOf(name);
        Items value = items.within(term.value());
        Field field = value.field(null).asNumber();
        NumberStyle style = style(value, digitsOfTotal(field), term);
        return new Figure(kind, term.keyword().startsWith("SUB"), field, 0, style, line, offset);
    }

    private static int digitsOfTotal(Field field) {
        return switch (field.format().family()) {
            case BINARY, FLOAT -> field.digits() <= SHORT_BINARY_DIGITS ? SHORT_BINARY_DIGITS : LONG_BINARY_DIGITS;
            default -> Expression.resultDigits(field.digits());
        };
    }

    private static NumberStyle style(Items value, int digits, Term term) {
        NumberStyle style = NumberStyleParser.parse(value, digits, term.place());
        value.requireEnd("AN EDIT MASK, TO= OR LENGTH=");
        return style;
    }
}
