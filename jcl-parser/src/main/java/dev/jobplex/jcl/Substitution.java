package dev.jobplex.jcl;

import java.util.Arrays;

/** Substitutes symbols in a statement's parameters, and remembers where each character came from. */
final class Substitution {
    private final StringBuilder text = new StringBuilder(Cards.WIDTH);
    private int[] offsets = new int[Cards.WIDTH];

    private Substitution() {}

    static void apply(Listed listed, Scope scope, Context context) {
        String coded = listed.statement.operands;
        if (coded.indexOf('&') < 0) {
            return;
        }
        Substitution result = new Substitution();
        boolean changed = false;
        boolean quoted = false;
        int afterUnquotedSymbol = -2;
        int parameterEnd = -1;
        boolean resolvesInApostrophes = false;
        for (int i = 0; i < coded.length(); ) {
            if (i > parameterEnd) {
                parameterEnd = Syntax.itemEnd(coded, i, coded.length());
                resolvesInApostrophes = resolvesInApostrophes(coded.substring(i, Names.end(coded, i)));
            }
            char c = coded.charAt(i);
            quoted ^= c == '\'';
            boolean eligible = c == '&' && (!quoted || resolvesInApostrophes || i == afterUnquotedSymbol + 1);
            Symbols.Replacement replacement = eligible ? context.symbols.replacement(coded, i, scope) : null;
            if (replacement == null) {
                int next = c == '&' && coded.startsWith("&", i + 1) ? i + 2 : plainEnd(coded, i + 1, parameterEnd + 1);
                result.append(coded.substring(i, next), i, 1);
                i = next;
                continue;
            }
            result.append(replacement.value(), i, 0);
            changed = true;
            i = replacement.end();
            afterUnquotedSymbol = quoted ? -2 : i;
        }
        if (changed) {
            context.budget.spendSymbolText(result.text.length());
            listed.substitute(result.text.toString(), result.offsets);
        }
    }

    private static boolean resolvesInApostrophes(String keyword) {
        return switch (keyword) {
            case "PARM", "ACCT", "PATH", "AMP", "SUBSYS", "HOLDUNTL", "STARTBY" -> true;
            default -> false;
        };
    }

    /** The index of the next apostrophe or ampersand, or the limit. */
    private static int plainEnd(String coded, int from, int limit) {
        int end = from;
        while (end < limit && end < coded.length() && coded.charAt(end) != '&' && coded.charAt(end) != '\'') {
            end++;
        }
        return end;
    }

    /** @param stride 1 if each character comes from its own place, and 0 if all come from one symbol */
    private void append(String more, int from, int stride) {
        int start = text.length();
        if (start + more.length() > Cards.LONGEST) {
            throw new Budget.Exceeded(MessageId.LIMIT, "symbols expand the statement past 32,760 characters");
        }
        if (start + more.length() > offsets.length) {
            offsets = Arrays.copyOf(offsets, 2 * (start + more.length()));
        }
        for (int i = 0; i < more.length(); i++) {
            offsets[start + i] = from + i * stride;
        }
        text.append(more);
    }
}
