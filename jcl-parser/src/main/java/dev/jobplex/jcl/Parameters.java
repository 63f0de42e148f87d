package dev.jobplex.jcl;

import dev.jobplex.jcl.Keywords.Group;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Divides a statement into parameters and checks them against the table of keywords. */
final class Parameters {
    private final Context context;
    private final Problems problems;

    Parameters(Context context) {
        this.context = context;
        this.problems = context.problems;
    }

    /** The parameters after substitution of the symbols that a scope sees. */
    List<Operand> substituted(Listed listed, Scope scope) {
        Substitution.apply(listed, scope, context);
        return split(listed);
    }

    List<Operand> split(Listed listed) {
        String text = listed.text;
        int end = text.indexOf(' ') < 0 ? text.length() : Syntax.fieldEnd(text);
        if (listed.isSubstituted() && !text.substring(end).isBlank()) {
            String message = "a blank in this symbol's value ends the parameters, and the rest is a comment";
            problems.add(listed, Flaw.warning(MessageId.DOUBTFUL, listed.place(end), message));
        }
        return split(listed, text.substring(0, end));
    }

    /** @param text the parameter field, without a comment */
    List<Operand> split(Listed listed, String text) {
        int odd = Syntax.unbalanced(text, 0, text.length());
        if (odd >= 0) {
            boolean quote = text.charAt(odd) == '\'';
            String message = quote ? "this apostrophe is never closed" : "this parenthesis has no partner";
            problems.add(
                    listed,
                    Flaw.error(quote ? MessageId.APOSTROPHE : MessageId.PARENTHESES, listed.place(odd), message));
            listed.muted = true;
        }
        List<Operand> operands = Operand.split(listed, text);
        for (int i = 0; context.environment.syntaxOnly() && i < operands.size(); i++) {
            if (Syntax.firstSymbol(operands.get(i).value(), true) >= 0) {
                operands.set(i, operands.get(i).asUnsettled());
            }
        }
        return operands;
    }

    /** The keyword parameters under their usual names. Any positional one is an error. */
    Map<String, Operand> keywords(Group group, List<Operand> operands, Scope scope) {
        Map<String, Operand> keywords = new LinkedHashMap<>();
        for (Operand operand : operands) {
            if (!operand.isEmpty()) {
                put(keywords, group, operand, operand.key(), scope);
            }
        }
        return keywords;
    }

    /** Checks one parameter as {@code word}, and stores it if that is a keyword of the group. */
    void put(Map<String, Operand> keywords, Group group, Operand coded, String word, Scope scope) {
        Operand operand = requireSymbols(coded, scope);
        Keyword keyword = Keywords.find(group, word);
        if (keyword == null && group == Group.DD) {
            keyword = Keywords.find(Group.DCB, word);
        }
        if (keyword == null) {
            unknown(group, operand.isPositional() ? operand : coded, word);
            return;
        }
        if (keyword.support() != Keyword.Support.HONOURED && keyword.support() != Keyword.Support.ACCEPTED) {
            checkSupport(keyword, operand.statement(), operand.place());
        }
        boolean qualified = operand.key().length() > word.length();
        String name = qualified ? keyword.name() + operand.key().substring(word.length()) : keyword.name();
        if (keywords.putIfAbsent(name, operand) != null) {
            problems.error(MessageId.MUTUALLY_EXCLUSIVE, coded, name + " is coded twice");
        }
    }

    void checkSupport(Keyword keyword, Listed listed, Place place) {
        if (keyword.support() == Keyword.Support.REFUSED) {
            problems.add(listed, Flaw.error(MessageId.UNSUPPORTED, place, keyword.refusal()));
        } else if (keyword.support() == Keyword.Support.WARNED) {
            problems.add(listed, Flaw.warning(MessageId.NO_EFFECT, place, keyword.warning()));
        }
    }

    /** Reports a symbol that has no value, except where z/OS takes it as text or as a temporary name. */
    Operand requireSymbols(Operand operand, Scope scope) {
        String value = operand.value();
        int at = operand.unsettled() ? -1 : Syntax.firstSymbol(value, false);
        String key = operand.key();
        if (at < 0 || key.equals("PARM") || key.startsWith("PARM.")) {
            return operand;
        }
        int end = Names.end(value, at + 1);
        String name = value.substring(at + 1, end);
        boolean wholeName = at == 0 && (end == value.length() || value.charAt(end) == '(');
        if (wholeName
                && (key.equals("DSN") || key.equals("DSNAME"))
                && Syntax.firstSymbol(value.substring(end), false) < 0) {
            problems.warning(
                    MessageId.DOUBTFUL,
                    operand.valueOnly(),
                    "symbol &" + name + " is not defined, so this is the temporary data set &&" + name);
            return operand;
        }
        Listed listed = operand.statement();
        if (!context.incomplete && !listed.muted) {
            // Whom to tell changes no result, so the job may run without it.
            boolean harmless = key.equals("NOTIFY");
            problems.add(
                    listed,
                    new Flaw(
                            harmless ? Diagnostic.Severity.WARNING : Diagnostic.Severity.ERROR,
                            MessageId.AMPERSAND,
                            listed.place(operand.valueOnly().offset() + at),
                            "symbol &" + name + " is not defined" + (harmless ? ", so nobody is notified" : ""),
                            harmless
                                    ? Spelling.nearest(name, List.of("SYSUID"))
                                    : Spelling.nearest(name, context.symbols.visibleNames(scope))));
        }
        return operand.asUnsettled();
    }

    private void unknown(Group group, Operand operand, String word) {
        String where = group == Group.DCB ? "DCB" : "the " + group + " statement";
        Collection<String> candidates = new ArrayList<>(Keywords.names(group));
        if (group == Group.DD) {
            candidates.addAll(Keywords.names(Group.DCB));
        }
        if (!operand.isPositional()) {
            Listed listed = operand.statement();
            String message = word + " is not a keyword of " + where;
            problems.misspelt(MessageId.UNKNOWN_KEYWORD, listed, operand.place(), message, word, candidates);
            return;
        }
        String value = operand.value();
        String head = value.substring(0, Names.end(value, 0));
        if (Keywords.find(group, head) != null && !isPositionalOfDd(head)) {
            problems.error(MessageId.UNKNOWN_POSITIONAL, operand, head + " needs an equal sign and a value");
        } else {
            String message = value + " is not a parameter of " + where + " here; expected KEYWORD=value";
            MessageId id = operand.offset() == 0 ? MessageId.UNKNOWN_POSITIONAL : MessageId.POSITIONAL_AFTER_KEYWORD;
            problems.misspelt(id, operand, message, head, candidates);
        }
    }

    static boolean isPositionalOfDd(String word) {
        return switch (word) {
            case "*", "DATA", "DUMMY", "DYNAM", "NULLOVRD" -> true;
            default -> false;
        };
    }
}
