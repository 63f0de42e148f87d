package dev.jobplex.programs.control;

import dev.jobplex.records.CodePage;
import dev.jobplex.records.ZosName;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A word, which may be empty, followed by a literal, a list in parentheses or nothing: {@code 80}, {@code X'FF'},
 * {@code (A,,R)}.
 */
public record Value(Place place, String text, @Nullable String quoted, List<Value> group) {
    private static final Pattern DIGITS = Pattern.compile("[0-9]{1,18}");
    private static final Pattern HEX = Pattern.compile("(?:[0-9A-Fa-f]{2})++");

    public boolean isWord() {
        return quoted == null && group.isEmpty();
    }

    public boolean isList() {
        return text.isEmpty() && !group.isEmpty();
    }

    public boolean isOmitted() {
        return is("");
    }

    public boolean is(String word) {
        return isWord() && text.equals(word);
    }

    /** The items of a list, or else itself alone. */
    public List<Value> items() {
        return isList() ? group : List.of(this);
    }

    /** The name of a member or a DD. */
    public String name() {
        if (!isWord() || !ZosName.isValid(text)) {
            throw expected("A NAME OF 1 TO 8 LETTERS, DIGITS, $, # OR @, WITH NO DIGIT FIRST,");
        }
        return text;
    }

    public int number(int least, int most) {
        long number = isWord() && DIGITS.matcher(text).matches() ? Long.parseLong(text) : -1;
        if (number < least || number > most) {
            throw expected("A NUMBER FROM " + least + " TO " + most);
        }
        return (int) number;
    }

    public String oneOf(String... words) {
        if (Arrays.stream(words).noneMatch(this::is)) {
            throw expected(String.join(" OR ", words));
        }
        return text;
    }

    /** The bytes of {@code 'text'}, {@code C'text'} or {@code X'hex'}. */
    public byte[] bytes(CodePage codePage) {
        if (quoted != null && text.equals("X") && HEX.matcher(quoted).matches()) {
            return HexFormat.of().parseHex(quoted);
        }
        if (quoted == null || !(text.isEmpty() || text.equals("C"))) {
            throw expected("'TEXT' OR X'HEXADECIMAL'");
        }
        if (codePage.firstUnmappable(quoted) >= 0) {
            throw place.error(Flaw.VALUE, codePage.name() + " LACKS A CHARACTER OF THIS LITERAL");
        }
        return codePage.encode(quoted);
    }

    public ControlError expected(String what) {
        return place.error(Flaw.VALUE, what + " IS EXPECTED" + (isWord() && !isOmitted() ? ", NOT " + text : ""));
    }
}
