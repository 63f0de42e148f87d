package dev.jobplex.programs.tso;

import java.util.ArrayList;
import java.util.List;

/**
 * A token of an exec.
 *
 * @param before the blanks, comments and continuations in front of it
 */
record RexxToken(Kind kind, String before, String text) {
    enum Kind {
        SYMBOL,
        STRING,
        /** A semicolon, a line end that is not continued, or the end of the source. */
        END,
        OTHER
    }

    /** Joining the tokens gives the source again, even one that is faulty. */
    static List<RexxToken> scan(String source) {
        List<RexxToken> tokens = new ArrayList<>();
        int at = 0;
        while (true) {
            int start = skipBlanks(source, at);
            while (source.startsWith(",", start) && source.startsWith("\n", skipBlanks(source, start + 1))) {
                start = skipBlanks(source, skipBlanks(source, start + 1) + 1);
            }
            if (start == source.length()) {
                tokens.add(new RexxToken(Kind.END, source.substring(at), ""));
                return tokens;
            }
            char first = source.charAt(start);
            Kind kind = first == '\'' || first == '"'
                    ? Kind.STRING
                    : isInSymbol(first) ? Kind.SYMBOL : first == ';' || first == '\n' ? Kind.END : Kind.OTHER;
            int end = kind == Kind.STRING ? endOfString(source, start) : start + 1;
            while (kind == Kind.SYMBOL && end < source.length() && isInSymbol(source.charAt(end))) {
                end++;
            }
            tokens.add(new RexxToken(kind, source.substring(at, start), source.substring(start, end)));
            at = end;
        }
    }

    static boolean isVariable(String name) {
        return name.matches("[A-Za-z@#$!?_][\\w@#$!?.]*");
    }

    private static boolean isInSymbol(char c) {
        return (c < 0x80 && Character.isLetterOrDigit(c)) || "._!?@#$".indexOf(c) >= 0;
    }

    private static int skipBlanks(String source, int from) {
        int at = from;
        int comments = 0;
        while (at < source.length()) {
            if (source.startsWith("/*", at) || (comments > 0 && source.startsWith("*/", at))) {
                comments += source.charAt(at) == '/' ? 1 : -1;
                at += 2;
            } else if (comments > 0 || source.charAt(at) == ' ' || source.charAt(at) == '\t') {
                at++;
            } else {
                break;
            }
        }
        return at;
    }

    private static int endOfString(String source, int start) {
        char quote = source.charAt(start);
        int at = start + 1;
        while (at < source.length() && source.charAt(at) != '\n') {
            if (source.charAt(at++) == quote) {
                if (at == source.length() || source.charAt(at) != quote) {
                    break;
                }
                at++;
            }
        }
        return at;
    }

    /** A symbol in upper case, and otherwise nothing. */
    String word() {
        return kind == Kind.SYMBOL ? RecordText.upper(text) : "";
    }

    /** The routine, label or environment that it would name. */
    String name() {
        return kind == Kind.STRING && text.length() > 1 ? text.substring(1, text.length() - 1) : word();
    }

    boolean is(String operator) {
        return kind == Kind.OTHER && text.equals(operator);
    }
}
