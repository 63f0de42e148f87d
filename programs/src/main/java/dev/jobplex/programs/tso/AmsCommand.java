package dev.jobplex.programs.tso;

import dev.jobplex.records.Layout;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns a TSO command into one of IDCAMS. */
record AmsCommand(String prefix, DdNames ddNames) {
    static final String PARM = "MARGINS(1 " + Layout.MAX_LRECL + ")";

    static final Set<String> VERBS = Set.of(
            "DELETE",
            "DEL",
            "LISTCAT",
            "LISTC",
            "DEFINE",
            "DEF",
            "REPRO",
            "PRINT",
            "ALTER",
            "VERIFY",
            "VFY",
            "BLDINDEX",
            "BIX");

    /** These are handed over too, for IDCAMS to refuse by name. */
    static final Set<String> REFUSED_VERBS = Set.of("EXPORT", "IMPORT", "EXAMINE", "DIAGNOSE", "DCOLLECT");

    /** The keywords whose values are data set names, in every spelling. */
    private static final Pattern NAMING = Pattern.compile("NAME|ENT(R(I(ES?)?)?)?|[IO]DS|(IN|OUT)DA(T(A(S(ET?)?)?)?)?"
            + "|DATASET|DS|RELATE|REL|PATHENTRY|PENT|NEWNAME|NEWNM|MODEL");

    private static final Pattern WITH_DD = Pattern.compile("(IN|OUT|I|O)?FILE");
    private static final Pattern LEVEL = Pattern.compile("LE(V(EL?)?)?|LVL|L");

    /** Gives the name under which IDCAMS will see a DD. */
    interface DdNames {
        String visible(String ddName) throws CommandFailure;
    }

    String text(String verb, List<Operand> operands) throws CommandFailure {
        List<Operand> rewritten = new ArrayList<>();
        boolean positional = verb.startsWith("DEL") || verb.equals("ALTER");
        if (positional) {
            if (operands.isEmpty()) {
                throw CommandFailure.missing("ENTRY NAME");
            }
            List<Operand> names = qualified(operands.get(0).items());
            rewritten.add(names.size() == 1 ? names.get(0) : new Operand("", false, names));
        }
        rewritten.addAll(rewrite(operands.subList(rewritten.size(), operands.size())));

        if (verb.startsWith("LISTC")
                && !prefix.isEmpty()
                && rewritten.stream().noneMatch(operand -> operand.upper().matches("ENTRIES|LEVEL"))) {
            rewritten.add(new Operand("LEVEL", false, List.of(Operand.word(prefix))));
        }
        return verb + " " + Operand.join(rewritten);
    }

    private List<Operand> rewrite(List<Operand> operands) throws CommandFailure {
        List<Operand> rewritten = new ArrayList<>();
        Deque<Operand> rest = new ArrayDeque<>(operands);
        while (!rest.isEmpty()) {
            Operand operand = rest.remove();
            String keyword = operand.quoted() ? "" : spelledOut(operand.upper());
            boolean detached =
                    operand.list() == null && !rest.isEmpty() && rest.element().isBareList();
            List<Operand> values =
                    detached && !keyword.isEmpty() ? rest.remove().list() : operand.list();
            if (values == null) {
                rewritten.add(operand);
            } else if (NAMING.matcher(keyword).matches()) {
                rewritten.add(new Operand(keyword, false, qualified(values)));
            } else if (WITH_DD.matcher(keyword).matches() && values.size() == 1) {
                rewritten.add(new Operand(
                        keyword,
                        false,
                        List.of(Operand.word(ddNames.visible(values.get(0).upper())))));
            } else {
                rewritten.add(new Operand(keyword, false, rewrite(values)));
            }
        }
        return rewritten;
    }

    /** TSO takes any clear start of a keyword, and IDCAMS only its own abbreviations. */
    private static String spelledOut(String keyword) {
        if (LEVEL.matcher(keyword).matches()) {
            return "LEVEL";
        }
        return Stream.of("ENTRIES", "INDATASET", "OUTDATASET", "INFILE", "OUTFILE")
                .filter(whole -> keyword.length() >= (whole.startsWith("OUT") ? 4 : 3) && whole.startsWith(keyword))
                .findFirst()
                .orElse(keyword);
    }

    private List<Operand> qualified(List<Operand> names) throws CommandFailure {
        List<Operand> qualified = new ArrayList<>();
        for (Operand name : names) {
            String text = Datasets.qualified(name, prefix);
            // IDCAMS would read a blank or a comment in it as syntax.
            if (!text.matches("[A-Z0-9$#@.*%-]+(\\([A-Z0-9$#@*%+-]+\\))?") || text.endsWith("-")) {
                qualified.add(new Operand(Datasets.name(name, prefix).toString(), true, null));
            } else {
                qualified.add(Operand.word(text));
            }
        }
        return qualified;
    }
}
