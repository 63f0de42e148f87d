package dev.jobplex.programs.sort;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A control statement with its continuations joined and its label and remarks dropped. */
record Statement(Term verb, Term operandText) {
    /** Each keyword appears once. */
    List<Term> operands() {
        List<Term> operands = operandText.split();
        Set<String> seen = new HashSet<>();
        for (Term operand : operands) {
            if (!seen.add(operand.keyword()) && !Vocabulary.isUnsupported(operand.keyword())) {
                throw SortError.syntax(operand.place(), operand.keyword() + " IS GIVEN TWICE");
            }
        }
        return operands;
    }

    SortError unexpected(Term operand) {
        return operand.unexpected("AN OPERAND OF " + verb);
    }

    void allowOnly(String... keywords) {
        for (Term operand : operands()) {
            if (!List.of(keywords).contains(operand.keyword())) {
                throw unexpected(operand);
            }
        }
    }

    /** The value of a keyword. */
    Optional<Term> optional(String keyword) {
        return find(keyword).map(Term::value);
    }

    Term required(String keyword, Ice id) {
        return optional(keyword).orElseThrow(() -> new SortError(id, verb.place(), verb + " NEEDS " + keyword + "="));
    }

    /** Whether a keyword that takes no value is given. */
    boolean has(String keyword) {
        Optional<Term> found = find(keyword);
        found.ifPresent(Term::requireNoValue);
        return found.isPresent();
    }

    /** FORMAT=, for the fields that name none. */
    @Nullable
    Format commonFormat() {
        return optional("FORMAT")
                .map(value -> Format.named(value.inside().text(), value.place()))
                .orElse(null);
    }

    private Optional<Term> find(String keyword) {
        return operands().stream()
                .filter(operand -> operand.keyword().equals(keyword))
                .findFirst();
    }
}
