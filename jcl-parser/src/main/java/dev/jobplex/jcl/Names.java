package dev.jobplex.jcl;

import org.jspecify.annotations.Nullable;

/** The rules for names and numbers in JCL. */
final class Names {
    static final int LONGEST = 8;
    static final String RULE = "1 to 8 capital letters, digits, $, # or @, with no digit first";

    private static final int LONGEST_DATA_SET = 44;

    private Names() {}

    static boolean isStart(char c) {
        return (c >= 'A' && c <= 'Z') || c == '$' || c == '#' || c == '@';
    }

    static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    static boolean isPart(char c) {
        return isStart(c) || isDigit(c);
    }

    /** The index after the run of name characters that starts at {@code from}. */
    static int end(String text, int from) {
        int at = from;
        while (at < text.length() && isPart(text.charAt(at))) {
            at++;
        }
        return at;
    }

    static boolean isName(String text) {
        return isWord(text) && isStart(text.charAt(0));
    }

    /** Like a name, but a digit may come first. */
    static boolean isWord(String text) {
        return !text.isEmpty() && text.length() <= LONGEST && end(text, 0) == text.length();
    }

    /** The value of up to nine digits, or -1. */
    static int number(String text) {
        if (text.isEmpty() || text.length() > 9) {
            return -1;
        }
        for (int i = 0; i < text.length(); i++) {
            if (!isDigit(text.charAt(i))) {
                return -1;
            }
        }
        return Integer.parseInt(text);
    }

    /** Why the text is no data set name, or null if it is one. */
    static @Nullable String dataSetFault(String name) {
        if (name.length() > LONGEST_DATA_SET) {
            return "it has " + name.length() + " characters, and the most is 44";
        }
        for (int start = 0; start <= name.length(); ) {
            int end = start;
            boolean valid = start < name.length() && isStart(name.charAt(start));
            for (; end < name.length(); end++) {
                char c = name.charAt(end);
                if (c == '.') {
                    break;
                }
                valid &= isPart(c) || c == '-';
            }
            if (!valid || end - start > LONGEST) {
                return qualifierFault(name.substring(start, end));
            }
            start = end + 1;
        }
        return null;
    }

    private static String qualifierFault(String qualifier) {
        if (qualifier.isEmpty()) {
            return "it has an empty qualifier";
        }
        if (qualifier.startsWith("<")) {
            return qualifier + " is a placeholder; replace it with a real value";
        }
        return "qualifier " + qualifier + " must be 1 to 8 capital letters, digits, $, #, @ or -,"
                + " with no digit or - first";
    }
}
