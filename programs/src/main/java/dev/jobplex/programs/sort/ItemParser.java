package dev.jobplex.programs.sort;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Reads the items of BUILD and OVERLAY. */
final class ItemParser extends ListParser {
    private static final int LONGEST_SEQUENCE = 16;

    ItemParser(Items items, Symbols symbols) {
        super(items, symbols);
    }

    @Override
    Optional<ItemList.Tail> tail() {
        if (items.atField() || !items.nextIs(items::isPosition)) {
            return Optional.empty();
        }
        Term position = items.take(ITEM);
        return Optional.of(
                new ItemList.Tail(symbols.position(position, "A POSITION") - 1, translation(), position.place()));
    }

    @Override
    int boundary() {
        return items.takeIf(term -> term.is("H", "F", "D"))
                .map(term -> 2 << "HFD".indexOf(term.text()))
                .orElse(1);
    }

    @Override
    Piece piece(int line, int offset) {
        if (items.atField()) {
            return field();
        }
        Optional<Piece> date = DateItems.current(items, symbols);
        if (date.isPresent()) {
            return date.get();
        }
        Term term = items.peek(ITEM);
        if (term.isGroup() || isNumber(term)) {
            return number(new ExpressionParser(items, symbols).expression(), term.place());
        }
        items.take(ITEM);
        return term.is("SEQNUM") ? sequence() : separator(term).orElseThrow(() -> term.unexpected(ITEM));
    }

    /** Whether the term edits, converts or calculates with the field before it. */
    static boolean wantsNumber(Term term) {
        return NumberStyleParser.isStyle(term) || Operator.isName(term);
    }

    private boolean isNumber(Term term) {
        return symbols.constant(term)
                .filter(constant -> constant.kind() == Constant.Kind.NUMBER)
                .isPresent();
    }

    private Piece number(Expression value, Place place) {
        return new Piece.Numeric(value, NumberStyleParser.parse(items, value.digits(), place));
    }

    /** A symbol's format counts only if editing, conversion or arithmetic follows it. */
    private Piece field() {
        Items.Located located = items.located();
        Optional<Piece> date = DateItems.ofField(items, symbols, located);
        if (date.isPresent()) {
            return date.get();
        }
        Span span = located.span();
        Optional<Format> format = items.takeFormat();
        if (format.isEmpty() && !located.symbolFormat().isEmpty() && items.nextIs(ItemParser::wantsNumber)) {
            format = Optional.of(Format.named(located.symbolFormat(), span.place()));
        }
        if (format.isEmpty()) {
            return text(span);
        }
        var first = new Expression.OfField(new Field(span, format.get()).asNumber());
        return number(new ExpressionParser(items, symbols).startingWith(first), span.place());
    }

    private Piece text(Span span) {
        Optional<Term> change = items.takeKeyword("CHANGE");
        if (change.isPresent()) {
            return Lookup.parse(span, change.get(), items, symbols);
        }
        Optional<Term> shift = items.takeKeyword("JFY").or(() -> items.takeKeyword("SQZ"));
        return shift.isPresent()
                ? Justification.parse(span, shift.get(), symbols)
                : new Piece.Copy(span, translation());
    }

    private Translation translation() {
        Optional<Term> name = items.takeIf(term -> term.is("HEX"))
                .or(() -> items.takeKeyword("TRAN").map(term -> term.value().inside()));
        return name.map(term -> Arrays.stream(Translation.values())
                        .filter(known -> known != Translation.NONE && term.is(known.name()))
                        .findFirst()
                        .orElseThrow(() -> term.unexpected("LTOU, UTOL, ALTSEQ, ATOE, ETOA, HEX, UNHEX, BIT OR UNBIT")))
                .orElse(Translation.NONE);
    }

    private Piece sequence() {
        Term size = items.take("A LENGTH");
        int length = items.number(size, "THE LENGTH OF SEQNUM", 1, LONGEST_SEQUENCE);
        Term format = items.take("A FORMAT");
        if (!format.is("ZD", "PD", "BI", "FS", "CSF")) {
            throw format.unexpected("ZD, PD, BI OR FS");
        }
        List<Term> terms = new ArrayList<>();
        while (items.nextIs(term -> term.text().matches("(?s)(START|INCR|RESTART)[=(].*"))) {
            terms.add(items.take(""));
        }
        var given = new Subparameters(size, terms, Ice.REFORMATTING_FIELD, symbols, "START INCR RESTART");
        return new Piece.Sequence(
                given.count("START", 0, 100_000_000_000L).orElse(1L),
                given.count("INCR", 1, 10_000_000).orElse(1L),
                given.one("RESTART")
                        .map(term -> items.within(term.value()).sole())
                        .orElse(null),
                NumberStyleParser.converted(format, length, Optional.of(length)));
    }
}
