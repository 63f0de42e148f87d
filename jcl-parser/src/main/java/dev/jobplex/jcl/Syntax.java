package dev.jobplex.jcl;

/** Commas, parentheses and apostrophes in a parameter field. */
final class Syntax {
    private Syntax() {}

    /** The index of the next comma outside apostrophes and parentheses, or {@code limit}. */
    static int itemEnd(String text, int from, int limit) {
        boolean quoted = false;
        int depth = 0;
        for (int i = from; i < limit; i++) {
            char c = text.charAt(i);
            if (c > ',') {
                continue;
            }
            if (c == '\'') {
                quoted = !quoted;
            } else if (!quoted && c == '(') {
                depth++;
            } else if (!quoted && c == ')') {
                depth--;
            } else if (!quoted && c == ',' && depth <= 0) {
                return i;
            }
        }
        return limit;
    }

    /** The index of the first parenthesis or apostrophe that has no partner, or -1. */
    static int unbalanced(String text, int from, int limit) {
        int quote = -1;
        int outermost = -1;
        int depth = 0;
        for (int i = from; i < limit; i++) {
            char c = text.charAt(i);
            if (c == '\'') {
                quote = quote < 0 ? i : -1;
            } else if (quote < 0 && c == '(') {
                outermost = depth++ == 0 ? i : outermost;
            } else if (quote < 0 && c == ')' && --depth < 0) {
                return i;
            }
        }
        return quote >= 0 || depth == 0 ? quote : outermost;
    }

    /** The index of the first blank outside apostrophes, or the length. */
    static int fieldEnd(String text) {
        boolean quoted = false;
        for (int i = 0; i < text.length(); i++) {
            quoted ^= text.charAt(i) == '\'';
            if (!quoted && text.charAt(i) == ' ') {
                return i;
            }
        }
        return text.length();
    }

    /** Whether one pair of parentheses encloses the whole text. */
    static boolean isList(String text) {
        return text.length() >= 2
                && text.charAt(0) == '('
                && text.charAt(text.length() - 1) == ')'
                && unbalanced(text, 1, text.length() - 1) < 0;
    }

    /** The text as a program sees it: apostrophes dropped, and doubled apostrophes and ampersands made single. */
    static String unquote(String text) {
        return dropApostrophes(text).replace("&&", "&");
    }

    /** A symbol's value: only apostrophes around the whole of it are dropped. */
    static String symbolValue(String text) {
        boolean enclosed = text.length() >= 2 && text.charAt(0) == '\'' && text.charAt(text.length() - 1) == '\'';
        return enclosed ? dropApostrophes(text) : text;
    }

    private static String dropApostrophes(String text) {
        if (text.indexOf('\'') < 0) {
            return text;
        }
        StringBuilder plain = new StringBuilder(text.length());
        boolean quoted = false;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c != '\'') {
                plain.append(c);
            } else if (quoted && i + 1 < text.length() && text.charAt(i + 1) == '\'') {
                plain.append(c);
                i++;
            } else {
                quoted = !quoted;
            }
        }
        return plain.toString();
    }

    /** The index of the first ampersand that starts a symbol's name, or -1. */
    static int firstSymbol(String text, boolean inApostrophesToo) {
        if (text.indexOf('&') < 0) {
            return -1;
        }
        boolean quoted = false;
        for (int i = 0; i + 1 < text.length(); i++) {
            char c = text.charAt(i);
            quoted ^= c == '\'';
            if (c == '&' && text.charAt(i + 1) == '&') {
                i++;
            } else if (c == '&' && Names.isStart(text.charAt(i + 1)) && (inApostrophesToo || !quoted)) {
                return i;
            }
        }
        return -1;
    }
}
