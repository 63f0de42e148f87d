package dev.jobplex.jcl;

import java.util.ArrayList;
import java.util.List;

/**
 * A parameter or subparameter, and where it was coded.
 *
 * @param field the keyword of the parameter that it is or belongs to, for messages
 * @param key empty when it is positional
 * @param offset of its first character in the statement's substituted text
 * @param unsettled it holds a symbol with no value, so nothing more is said about it
 */
record Operand(Listed statement, String field, String key, String value, int offset, boolean unsettled) {
    /** The parameters of a statement, with an empty one for each pair of commas. */
    static List<Operand> split(Listed statement, String text) {
        return new Operand(statement, "", "", text, 0, false).items(0, text.length());
    }

    boolean isPositional() {
        return key.isEmpty();
    }

    boolean isEmpty() {
        return key.isEmpty() && value.isEmpty();
    }

    /** As it was coded, after substitution. */
    String text() {
        return key.isEmpty() ? value : key + "=" + value;
    }

    Place place() {
        return statement.place(offset);
    }

    Operand valueOnly() {
        return new Operand(statement, field, "", value, valueOffset(), unsettled);
    }

    Operand withValue(String other) {
        return new Operand(statement, field, key, other, offset, unsettled);
    }

    Operand asUnsettled() {
        return new Operand(statement, field, key, value, offset, true);
    }

    /** The subparameters; a value without parentheses is a list of one. */
    List<Operand> parts() {
        List<Operand> parts = Syntax.isList(value) ? items(1, value.length() - 1) : items(0, value.length());
        return parts.isEmpty() ? List.of(valueOnly().withValue("")) : parts;
    }

    /** A subparameter by position; an empty one when there are fewer. */
    Operand part(int index) {
        List<Operand> parts = parts();
        return index < parts.size() ? parts.get(index) : valueOnly().withValue("");
    }

    private int valueOffset() {
        return key.isEmpty() ? offset : offset + key.length() + 1;
    }

    private List<Operand> items(int from, int to) {
        List<Operand> items = new ArrayList<>(4);
        for (int start = from; from < to && start <= to; ) {
            int end = Syntax.itemEnd(value, start, to);
            int equals = start;
            while (equals < end && isOfKey(value.charAt(equals))) {
                equals++;
            }
            boolean keyed = equals > start && equals < end && value.charAt(equals) == '=';
            String itemKey = keyed ? value.substring(start, equals) : "";
            String itemValue = value.substring(keyed ? equals + 1 : start, end);
            String itemField = field.isEmpty() ? itemKey : field;
            items.add(new Operand(statement, itemField, itemKey, itemValue, valueOffset() + start, unsettled));
            start = end + 1;
        }
        return items;
    }

    /** A period qualifies a keyword. _ and - belong in none, but a message about the keyword is the clearest. */
    private static boolean isOfKey(char c) {
        return Names.isPart(c) || c == '.' || c == '_' || c == '-';
    }
}
