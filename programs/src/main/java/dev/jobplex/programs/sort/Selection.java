package dev.jobplex.programs.sort;

import dev.jobplex.records.Layout;
import java.util.List;
import java.util.function.Predicate;

/** INCLUDE or OMIT, as a statement or in OUTFIL. */
record Selection(boolean include, Condition condition) {
    static final Selection EVERYTHING = new Selection(true, Condition.Junction.ALWAYS);

    /** From the operand {@code INCLUDE=} or {@code OMIT=} of OUTFIL or JOINKEYS. */
    static Selection parse(Term operand, Symbols symbols) {
        return new Selection(
                operand.keyword().equals("INCLUDE"), new ConditionParser(symbols, null).parse(operand.value()));
    }

    /** Whether a row is kept. Under VLSHRT alone, a record too short for any field makes the whole condition false. */
    Predicate<Row> bind(Layout layout, Encoding encoding, Options options) {
        List<Span> spans = condition.spans().toList();
        Reach reach = Reach.of(include ? "INCLUDE" : "OMIT", spans, layout);
        Predicate<Row> test = condition.bind(encoding);
        boolean pad = options.padShortCompares();
        boolean shortIsFalse = options.allowShort() && !pad;
        return row -> {
            if (shortIsFalse && reach.exceeds(row)) {
                return !include;
            }
            reach.cover(row, pad ? Byte.valueOf((byte) 0) : null);
            return test.test(row) == include;
        };
    }
}
