package dev.jobplex.osh.schema;

import dev.jobplex.engine.FlowException;
import dev.jobplex.osh.Place;
import dev.jobplex.osh.Word;
import java.util.function.IntPredicate;

/** Takes a schema's words and marks from left to right, passing over blanks and comments. */
final class SchemaScanner {
    private final String text;
    private int at;
    private Place place;

    SchemaScanner(Word source) {
        text = source.text();
        place = source.place();
        at = text.startsWith("\uFEFF") ? 1 : 0;
        advance(0);
    }

    /** Of the next word or mark. */
    Place place() {
        return place;
    }

    boolean atEnd() {
        return at == text.length();
    }

    boolean sees(char mark) {
        return !atEnd() && text.charAt(at) == mark;
    }

    boolean take(char mark) {
        boolean found = sees(mark);
        if (found) {
            advance(1);
        }
        return found;
    }

    void expect(char mark) {
        if (!take(mark)) {
            throw expected("'" + mark + "'");
        }
    }

    boolean take(String keyword) {
        boolean found = nameLength() == keyword.length() && text.regionMatches(true, at, keyword, 0, keyword.length());
        if (found) {
            advance(keyword.length());
        }
        return found;
    }

    /** Letters, digits and the like. */
    Word name(String what) {
        return word(nameLength(), what);
    }

    /** In quotes it may hold any character, and a backslash protects the next. */
    Word fieldName() {
        if (!sees('\'') && !sees('"')) {
            return name("a field's name or ')'");
        }
        Word quoted = value();
        if (quoted.text().isEmpty()) {
            throw quoted.error("a field's name cannot be empty");
        }
        return new Word(quoted.text().replaceAll("(?s)\\\\(.)", "$1"), quoted.place(), true);
    }

    /** As {@link #fieldName} reads it. */
    static String spelled(String name) {
        boolean plain = name.chars().allMatch(SchemaScanner::isOfName) && !name.matches("\\p{Nd}.*");
        return plain ? name : "'" + name.replaceAll("['\\\\]", "\\\\$0") + "'";
    }

    /** All before the next word or mark. */
    String taken() {
        return text.substring(0, at);
    }

    /** Text in quotes, or anything up to a blank or a mark. */
    Word value() {
        if (!sees('\'') && !sees('"')) {
            return word(lengthWhile(each -> !Character.isWhitespace(each) && ",;{}[]()".indexOf(each) < 0), "a value");
        }
        int end = at + 1;
        while (end < text.length() && text.charAt(end) != text.charAt(at)) {
            end += text.charAt(end) == '\\' ? 2 : 1;
        }
        if (end >= text.length()) {
            throw place.error("this quote is never closed");
        }
        var word = new Word(text.substring(at + 1, end), place.after("'"), true);
        advance(end + 1 - at);
        return word;
    }

    FlowException expected(String what) {
        String found = atEnd() ? "the end" : "'" + text.substring(at, at + Math.max(1, nameLength())) + "'";
        return place.error("expected " + what + ", not " + found);
    }

    private Word word(int length, String what) {
        if (length == 0) {
            throw expected(what);
        }
        var word = new Word(text.substring(at, at + length), place, false);
        advance(length);
        return word;
    }

    private int nameLength() {
        return lengthWhile(SchemaScanner::isOfName);
    }

    private static boolean isOfName(int character) {
        return Character.isLetterOrDigit(character) || character == '_' || character == '$';
    }

    private int lengthWhile(IntPredicate test) {
        int end = at;
        while (end < text.length() && test.test(text.charAt(end))) {
            end++;
        }
        return end - at;
    }

    private void advance(int length) {
        int from = at;
        at += length;
        while (!atEnd()) {
            if (Character.isWhitespace(text.charAt(at))) {
                at++;
            } else if (text.startsWith("//", at) || sees('#')) {
                at += lengthWhile(each -> each != '\n' && each != '\r');
            } else if (text.startsWith("/*", at)) {
                int end = text.indexOf("*/", at + 2);
                if (end < 0) {
                    throw place.after(text.substring(from, at)).error("this comment is never closed");
                }
                at = end + 2;
            } else {
                break;
            }
        }
        place = place.after(text.substring(from, at));
    }
}
