package dev.jobplex.programs.sort;

import dev.jobplex.records.ZosName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads an OUTFIL statement. */
final class OutfilParser {
    private static final String GRAMMAR = "FNAMES FILES STARTREC ENDREC SAMPLE INCLUDE OMIT SAVE! ACCEPT OUTREC "
            + ReformatParser.KEYWORDS + " FTOV! VTOF! CONVERT! VLFILL VLTRIM VLTRAIL REPEAT SPLIT! SPLITBY SPLIT1R"
            + " NULLOFL IFTRAIL LINES HEADER1 HEADER2 TRAILER1 TRAILER2 SECTIONS NODETAIL! REMOVECC!"
            + " BLKCCH1! BLKCCH2! BLKCCT1!";
    private static final String[] REPORT = {
        "LINES", "HEADER1", "HEADER2", "TRAILER1", "TRAILER2", "SECTIONS", "NODETAIL"
    };
    private static final int LONGEST_TRAIL = 50;

    private final Subparameters given;
    private final Symbols symbols;

    private OutfilParser(Subparameters given, Symbols symbols) {
        this.given = given;
        this.symbols = symbols;
    }

    static Outfil parse(Statement statement, Symbols symbols) {
        var given = new Subparameters(
                statement.verb(), statement.operandText().split(), Ice.OUTFIL_OPERANDS, symbols, GRAMMAR);
        return new OutfilParser(given, symbols).outfil(statement.verb().place());
    }

    private Outfil outfil(Place place) {
        refuseConflicts();
        Optional<Term> selection = given.one("INCLUDE", "OMIT", "SAVE").filter(operand -> !operand.is("SAVE"));
        return new Outfil(
                names(place),
                range(),
                selection.map(operand -> Selection.parse(operand, symbols)).orElse(Selection.EVERYTHING),
                given.has("SAVE"),
                ReformatParser.parseOutfil(given, symbols).orElse(null),
                conversion(),
                given.string("VLFILL", 1),
                given.string("VLTRIM", 1),
                given.string("VLTRAIL", LONGEST_TRAIL),
                given.number("REPEAT", 1, Integer.MAX_VALUE).orElse(1),
                given.one("SPLIT", "SPLITBY", "SPLIT1R").map(this::split).orElse(null),
                given.has(REPORT) ? Listing.parse(given, symbols, place) : null,
                given.one("IFTRAIL")
                        .map(operand -> TrailerUpdate.parse(operand, symbols))
                        .orElse(null),
                given.one("NULLOFL").map(Options.Severity::of).orElse(null));
    }

    private void refuseConflicts() {
        for (String alone : List.of("SPLIT", "SPLITBY", "SPLIT1R", "IFTRAIL")) {
            given.exclude(alone, REPORT);
        }
        given.exclude("IFTRAIL", "FTOV", "VTOF", "CONVERT", "REPEAT", "SPLIT", "SPLITBY", "SPLIT1R");
    }

    private Outfil.Conversion conversion() {
        return given.one("FTOV", "VTOF", "CONVERT")
                .map(operand -> operand.is("FTOV") ? Outfil.Conversion.TO_VARIABLE : Outfil.Conversion.TO_FIXED)
                .orElse(Outfil.Conversion.NONE);
    }

    private Outfil.Range range() {
        long first = given.count("STARTREC", 1, Options.MOST_RECORDS).orElse(1L);
        long interval = 1;
        long sampled = 1;
        Optional<Term> sample = given.one("SAMPLE");
        if (sample.isPresent()) {
            var items = new Items(sample.get().value(), symbols);
            interval = Subparameters.number(items.take(""), symbols, "SAMPLE", 1, Options.MOST_RECORDS);
            if (items.hasNext()) {
                sampled = Subparameters.number(items.take(""), symbols, "THE SIZE OF A SAMPLE", 1, interval);
            }
            items.requireEnd("THE END OF SAMPLE");
        }
        return new Outfil.Range(
                first,
                given.count("ENDREC", first, Options.MOST_RECORDS).orElse(Long.MAX_VALUE),
                interval,
                sampled,
                given.count("ACCEPT", 1, Options.MOST_RECORDS).orElse(Long.MAX_VALUE));
    }

    private Outfil.Split split(Term operand) {
        long records = operand.is("SPLIT")
                ? 1
                : given.count(operand.keyword(), 1, Options.MOST_RECORDS).orElseThrow();
        return new Outfil.Split(records, !operand.keyword().equals("SPLIT1R"));
    }

    private List<Outfil.Name> names(Place place) {
        List<Outfil.Name> names = new ArrayList<>();
        for (Term name : listed("FNAMES")) {
            if (!ZosName.isValid(name.text())) {
                throw name.unexpected("A DDNAME");
            }
            names.add(new Outfil.Name(name.text(), name.place(), false));
        }
        for (Term suffix : listed("FILES")) {
            if (!suffix.text().matches("OUT|[A-Z0-9#$@]{1,2}")) {
                throw suffix.unexpected("OUT, OR ONE OR TWO CHARACTERS TO FOLLOW SORTOF");
            }
            names.add(new Outfil.Name(suffix.is("OUT") ? Outputs.SORTOUT : "SORTOF" + suffix, suffix.place(), true));
        }
        return names.isEmpty() ? List.of(new Outfil.Name(Outputs.SORTOUT, place, true)) : List.copyOf(names);
    }

    private List<Term> listed(String keyword) {
        return given.one(keyword).map(operand -> operand.value().items()).orElse(List.of());
    }
}
