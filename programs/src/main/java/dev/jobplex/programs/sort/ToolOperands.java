package dev.jobplex.programs.sort;

import dev.jobplex.records.ZosName;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The operands of one ICETOOL statement. One that no parser asks for is an error. */
final class ToolOperands {
    private static final int MOST_DDS = 10;

    private final Term verb;
    private final List<Term> operands;
    private final Symbols symbols;
    private final Set<String> asked = new HashSet<>();

    ToolOperands(Term verb, List<Term> operands, Symbols symbols) {
        this.verb = verb;
        this.operands = operands;
        this.symbols = symbols;
    }

    Term verb() {
        return verb;
    }

    Symbols symbols() {
        return symbols;
    }

    /** Those with any of the keywords, in the order given. */
    List<Term> all(int most, String... keywords) {
        List<String> wanted = List.of(keywords);
        asked.addAll(wanted);
        List<Term> found = operands.stream()
                .filter(operand -> wanted.contains(operand.keyword()))
                .toList();
        if (found.size() > most) {
            Term extra = found.get(most);
            String first = found.get(0).keyword();
            throw ToolMessage.TOO_MANY_KEYWORDS.error(
                    extra.place(),
                    first.equals(extra.keyword())
                            ? "MAXIMUM NUMBER OF " + first + " KEYWORDS EXCEEDED: " + most
                            : extra.keyword() + " CONFLICTS WITH " + first);
        }
        return found;
    }

    /** At most one of the keywords may be given, once. */
    Optional<Term> one(String... keywords) {
        return all(1, keywords).stream().findFirst();
    }

    /** Some of the operands, in the order in which they were given. */
    List<Term> inOrder(List<Term> some) {
        return operands.stream().filter(some::contains).toList();
    }

    Optional<String> flag(String... keywords) {
        Optional<Term> found = one(keywords);
        found.ifPresent(Term::requireNoValue);
        return found.map(Term::text);
    }

    boolean has(String keyword) {
        return flag(keyword).isPresent();
    }

    /** What stands between the operand's parentheses. */
    static Term value(Term operand) {
        Term rest = operand.after(operand.keyword().length());
        if (!rest.isGroup()) {
            throw SortError.syntax(rest.place(), operand.keyword() + " NEEDS A VALUE IN PARENTHESES, AND THEN A BLANK");
        }
        return rest.inside();
    }

    Optional<Integer> number(String keyword, int least, int most) {
        return one(keyword).map(operand -> (int) count(value(operand), least, most));
    }

    /** A count, written as n or +n or named by a symbol. */
    long count(Term term, long least, long most) {
        BigInteger count = signed(term);
        if (count.compareTo(BigInteger.valueOf(least)) < 0 || count.compareTo(BigInteger.valueOf(most)) > 0) {
            throw SortError.syntax(term.place(), "THE NUMBER MUST BE " + least + " TO " + most + ", NOT " + count);
        }
        return count.longValue();
    }

    BigInteger signed(Term term) {
        return symbols.constant(term)
                .filter(constant -> constant.kind() == Constant.Kind.NUMBER)
                .map(constant -> constant.number().value())
                .orElseThrow(() -> term.unexpected("A NUMBER"));
    }

    /** A string in apostrophes or a symbol for one; nothing at all stands for an empty string. */
    String text(Term term) {
        if (term.isEmpty() || term.is("''")) {
            return "";
        }
        if (term.text().startsWith("'")) {
            return Constant.unquote(term);
        }
        return symbols.constant(term)
                .filter(constant -> constant.kind() == Constant.Kind.CHARACTERS)
                .map(Constant::text)
                .orElseThrow(() -> term.unexpected("A STRING IN APOSTROPHES"));
    }

    List<String> texts(Term operand, int most) {
        List<Term> terms = value(operand).split();
        if (terms.size() > most) {
            throw terms.get(most).unexpected("A CLOSING PARENTHESIS");
        }
        return terms.stream().map(this::text).toList();
    }

    Optional<String> ddname(String keyword) {
        return one(keyword).map(operand -> name(value(operand)));
    }

    String requiredDdname(String keyword) {
        return ddname(keyword).orElseThrow(() -> lacks(keyword));
    }

    /** The DD names of all operands with the keyword. */
    List<String> ddnames(String keyword, int mostOperands) {
        List<String> names = new ArrayList<>();
        for (Term operand : all(mostOperands, keyword)) {
            List<Term> terms = value(operand).split();
            if (terms.size() > MOST_DDS) {
                throw ToolMessage.TOO_MANY_DDS.error(
                        terms.get(MOST_DDS).place(), "MAXIMUM NUMBER OF " + keyword + " DDNAMES EXCEEDED: " + MOST_DDS);
            }
            for (Term term : terms) {
                if (names.contains(name(term))) {
                    throw SortError.syntax(term.place(), term + " IS GIVEN TWICE");
                }
                names.add(term.text());
            }
        }
        return List.copyOf(names);
    }

    private static String name(Term term) {
        if (!ZosName.isValid(term.text())) {
            throw term.unexpected("A DD NAME");
        }
        return term.text();
    }

    ToolError lacks(String keyword) {
        return ToolMessage.KEYWORD_MISSING.error(verb.place(), "REQUIRED KEYWORD MISSING: " + keyword);
    }

    void requireAllUsed() {
        for (Term operand : operands) {
            if (!asked.contains(operand.keyword())) {
                throw SortError.syntax(operand.place(), operand + " IS NO OPERAND OF " + verb);
            }
        }
    }
}
