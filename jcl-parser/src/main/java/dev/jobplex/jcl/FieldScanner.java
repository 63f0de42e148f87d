package dev.jobplex.jcl;

import static dev.jobplex.jcl.Cards.MARGIN;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads the name, operation and operands of one JCL statement from its card and the cards that continue it. */
final class FieldScanner {
    static final String LOWER_CASE = "lower case is allowed only in apostrophes and comments; JCL is in upper case";
    static final String PAST_MARGIN =
            "the parameters run past column 71, where the statement ends; continue them on the next card";

    private static final int LONGEST_OPERANDS = 16_384;
    private static final String TYPOGRAPHIC_QUOTES = "\u2018\u2019\u201A\u201C\u201D\u201E\u00B4`";

    /** By ASCII code: whether a character outside apostrophes is taken as it is, and needs no second look. */
    private static final boolean[] ORDINARY = new boolean[128];

    static {
        for (char c = '!'; c <= '~'; c++) {
            ORDINARY[c] = (c < 'a' || c > 'z') && "<'\"`".indexOf(c) < 0;
        }
    }

    private final Statement statement;
    private final List<String> cards;
    private final StringBuilder operands = new StringBuilder(MARGIN);
    private int at;
    private String card = "";
    private int limit;
    private int conditionDepth;

    private FieldScanner(JobSource source, int first) {
        this.statement = new Statement(Statement.Kind.JCL, source, first);
        this.cards = source.cards();
    }

    static Statement scan(JobSource source, int first) {
        FieldScanner scanner = new FieldScanner(source, first);
        scanner.moveTo(first);
        scanner.scanFields();
        Statement statement = scanner.statement;
        if (statement.garbled) {
            scanner.skipContinuations();
        }
        statement.operands = scanner.operands.toString();
        statement.end = scanner.at + 1;
        statement.extent = statement.end;
        return statement;
    }

    private void moveTo(int index) {
        at = index;
        card = cards.get(index);
        limit = Cards.margin(card);
        int tab = card.indexOf('\t');
        if (tab >= 0) {
            error(MessageId.BAD_CHARACTER, tab, "the statement has a tab; JCL counts columns, so use blanks");
        }
        if (card.length() > Cards.WIDTH) {
            error(
                    MessageId.PAST_MARGIN,
                    Cards.WIDTH,
                    "the card is longer than 80 columns; a statement ends in column 71 and continues on the next card");
        }
    }

    private void scanFields() {
        int nameEnd = Cards.skipWord(card, 2, limit);
        int start = skipSpaces(nameEnd);
        int end = card.startsWith("IF(", start) ? Math.min(start + 2, limit) : Cards.skipWord(card, start, limit);
        statement.name = word(2, nameEnd);
        statement.operationIndex = start;
        statement.operation = word(start, end);
        int period = statement.is("EXEC") ? statement.name.indexOf('.') : -1;
        if (period > 0 && Names.isWord(statement.name.substring(0, period))) {
            // z/OS ignores a prefix on a step's name.
            statement.name = statement.name.substring(period + 1);
        }
        boolean complete = switch (statement.operation) {
            case "ELSE", "ENDIF", "PEND", "ENDCNTL" -> true;
            case "SJOB", "ENDSET", "ENDGROUP" -> withoutOperands(skipSpaces(end));
            case "GJOB", "JOBSET" -> isOnlyComment(skipSpaces(end)) || scanOperands(skipSpaces(end));
            case "IF" -> scanExpression(skipSpaces(end));
            // Parameters where the operation belongs have lost their statement; they may be continued too.
            default -> scanOperands(statement.operation.indexOf('=') > 0 ? start : skipSpaces(end));
        };
        if (complete) {
            skipContinuedComment();
        }
    }

    /** The index after the run of ordinary characters that starts at {@code from}. */
    private int ordinaryEnd(int from) {
        int end = from;
        while (end < limit) {
            char c = card.charAt(end);
            if (c >= ORDINARY.length || !ORDINARY[c]) {
                break;
            }
            end++;
        }
        return end;
    }

    private String word(int from, int to) {
        if (ordinaryEnd(from) >= to) {
            return card.substring(from, to);
        }
        char[] chars = new char[to - from];
        for (int i = from; i < to; i++) {
            chars[i - from] = unquoted(i, false);
        }
        return new String(chars);
    }

    /** The rule is that a comment needs parameters before it, but IBM's own examples of GJOB have none. */
    private boolean isOnlyComment(int start) {
        String rest = start < limit ? card.substring(start, limit).toUpperCase(Locale.ROOT) : "";
        if (rest.isEmpty() || rest.contains("=") || rest.contains("FLUSH")) {
            return false;
        }
        warning(start, "this is taken for a comment, though no parameter comes before it");
        return true;
    }

    private boolean withoutOperands(int comment) {
        if (looksLikeParameter(comment)) {
            warning(comment, statement.operation + " has no parameters, so this is a comment");
        }
        return true;
    }

    /** Returns whether the operands ended as they should. */
    private boolean scanOperands(int first) {
        boolean quoted = false;
        int start = first;
        while (start >= 0) {
            statement.continueOperands(operands.length(), at, start);
            int i = quoted ? start : takeOrdinary(start);
            for (; i < limit && (quoted || conditionDepth > 0 || !Cards.isSpace(card.charAt(i))); i++) {
                quoted ^= card.charAt(i) == '\'';
                append(quoted ? quotedCharacter(i) : operandCharacter(i));
            }
            boolean comma = !quoted && i > start && card.charAt(i - 1) == ',';
            if (quoted) {
                start = resumeQuoted(i);
            } else if (isCut(i, comma)) {
                garble(MessageId.PAST_MARGIN, MARGIN, PAST_MARGIN);
                return false;
            } else if (conditionDepth > 0) {
                start = resumeCondition();
            } else if (comma) {
                start = resumeAfterComma(i);
            } else {
                checkComment(skipSpaces(i));
                return true;
            }
        }
        return false;
    }

    /** Most cards have nothing else. Returns the index after what it has taken. */
    private int takeOrdinary(int from) {
        int end = ordinaryEnd(from);
        if (conditionKeyword() != null || operands.length() + end - from > LONGEST_OPERANDS) {
            return from;
        }
        operands.append(card.substring(from, end));
        return end;
    }

    /** In the parentheses of a job group's WHEN or ERROR, blanks and operators are as on an IF statement. */
    private char operandCharacter(int index) {
        char c = card.charAt(index);
        if (c == '(' && (conditionDepth > 0 || startsCondition())) {
            conditionDepth++;
        } else if (c == ')' && conditionDepth > 0) {
            conditionDepth--;
        }
        return Cards.isSpace(c) ? space(index) : unquoted(index, conditionDepth > 0);
    }

    private boolean startsCondition() {
        String keyword = conditionKeyword();
        return keyword != null
                && operands.substring(operands.lastIndexOf(",") + 1).equals(keyword);
    }

    private @Nullable String conditionKeyword() {
        return switch (statement.operation) {
            case "AFTER", "BEFORE" -> "WHEN=";
            case "JOBGROUP" -> "ERROR=";
            default -> null;
        };
    }

    /** A parenthesis that stays open is reported with the parameters. */
    private int resumeCondition() {
        int next = nextCard();
        if (next == cards.size() || !Cards.isContinuation(cards.get(next)) || startsStatement(cards.get(next))) {
            return -1;
        }
        append(' ');
        moveTo(next);
        return skipSpaces(2);
    }

    /** After a comma in column 71, column 72 may hold a continuation mark, but not the start of a parameter. */
    private boolean isCut(int end, boolean comma) {
        if (end < MARGIN || card.length() <= MARGIN || card.charAt(MARGIN) == ' ') {
            return false;
        }
        return !comma || card.substring(MARGIN + 1).chars().anyMatch(c -> "=,()'".indexOf(c) >= 0);
    }

    private void checkComment(int start) {
        if (looksLikeParameter(start)) {
            warning(start, "this looks like a parameter, but the blank before it makes it a comment");
        }
    }

    private boolean looksLikeParameter(int start) {
        int word = start < limit && card.charAt(start) == ',' ? start + 1 : start;
        int end = Names.end(card, word);
        return end > word && end < limit && card.charAt(end) == '=';
    }

    private int resumeAfterComma(int end) {
        int next = nextCard();
        if (next < cards.size() && startsOrdering(cards.get(next))) {
            error(
                    MessageId.CONTINUATION,
                    end - 1,
                    "the parameters end with a comma, but the next card starts a statement");
            return -1;
        }
        if (next == cards.size() || !Cards.isContinuation(cards.get(next))) {
            boolean blank = next < cards.size() && Cards.isBlankFrom(cards.get(next), 0);
            String cause = blank ? "a blank card follows" : "the next card does not continue the statement";
            String hint = Cards.skipSpaces(card, end, limit) < limit ? "; a blank after a comma starts a comment" : "";
            error(MessageId.CONTINUATION, end - 1, "the parameters end with a comma, but " + cause + hint);
            while (next < cards.size() && Cards.isBlankFrom(cards.get(next), 0)) {
                next++;
            }
            if (next == cards.size() || !Cards.isContinuation(cards.get(next))) {
                return -1;
            }
        }
        moveTo(next);
        int start = skipSpaces(2);
        if (start >= Cards.RESUME) {
            error(MessageId.CONTINUATION, start, "continued parameters must start in columns 4 to 16");
        }
        return start;
    }

    private int resumeQuoted(int end) {
        String tail = card.length() > MARGIN ? card.substring(MARGIN) : "";
        int next = nextCard();
        if (tail.indexOf('\'') >= 0 || runsOn(tail)) {
            garble(
                    MessageId.PAST_MARGIN,
                    MARGIN,
                    "the quoted value runs past column 71; stop there and resume in column 16 of the next card");
            return -1;
        }
        if (next == cards.size() || !Cards.isContinuation(cards.get(next))) {
            garble(MessageId.APOSTROPHE, Math.max(0, card.lastIndexOf('\'', end)), "this apostrophe is never closed");
            return -1;
        }
        if (!tail.isEmpty() && " X*+-C".indexOf(tail.charAt(0)) < 0) {
            warning(MARGIN, "the quoted value stops in column 71; this character is not part of it");
        } else if (tail.length() > 1 && !isSequenceNumber(tail.substring(1))) {
            warning(MARGIN + 1, "the quoted value stops in column 71; this text is not part of it");
        }
        for (int i = end; i < MARGIN; i++) {
            append(' ');
        }
        moveTo(next);
        int text = Cards.skipSpaces(card, 2, limit);
        if (text < Cards.RESUME - 1) {
            garble(MessageId.CONTINUATION, text, "an apostrophe is still open, so this card must resume in column 16");
            return -1;
        }
        return Cards.RESUME - 1;
    }

    private static boolean runsOn(String tail) {
        return tail.length() > 1 && tail.charAt(0) != ' ' && !isSequenceNumber(tail.substring(1));
    }

    private static boolean isSequenceNumber(String field) {
        return field.length() == 8 && Names.isDigit(field.charAt(7)) && Names.isDigit(field.charAt(6));
    }

    /** An IF statement's expression has blanks in it and runs to the word THEN. */
    private boolean scanExpression(int first) {
        int start = first;
        while (true) {
            statement.continueOperands(operands.length(), at, start);
            for (int i = start; i < limit; i++) {
                if (isThen(i)) {
                    word(i, i + 4);
                    return true;
                }
                append(Cards.isSpace(card.charAt(i)) ? space(i) : unquoted(i, true));
            }
            append(' ');
            if (limit == MARGIN && isCut(MARGIN, card.charAt(MARGIN - 1) == ' ')) {
                garble(MessageId.PAST_MARGIN, MARGIN, PAST_MARGIN);
                return false;
            }
            int next = nextCard();
            if (next == cards.size() || !Cards.isContinuation(cards.get(next)) || startsStatement(cards.get(next))) {
                garble(MessageId.IF_EXPRESSION, Math.max(0, limit - 1), "the IF statement has no THEN by column 71");
                return false;
            }
            moveTo(next);
            start = skipSpaces(2);
        }
    }

    private boolean isThen(int index) {
        return index + 4 <= limit
                && card.regionMatches(true, index, "THEN", 0, 4)
                && (Cards.isSpace(card.charAt(index - 1)) || card.charAt(index - 1) == ')')
                && (index + 4 == limit || Cards.isSpace(card.charAt(index + 4)));
    }

    private static boolean startsStatement(String card) {
        return Keywords.find(Keywords.Group.STATEMENT, firstWord(card).toUpperCase(Locale.ROOT)) != null;
    }

    /** Taken for a continuation, such a statement would be lost, and with it a job's place in its group. */
    private static boolean startsOrdering(String card) {
        // Without a keyword after it, the word may be a programmer's name.
        String word = Cards.isContinuation(card) ? firstWord(card) : "";
        return word.length() <= "CONCURRENT".length()
                && (word.equals("SCHEDULE") || Keywords.OF_GROUPS.contains(word))
                && card.contains("=");
    }

    private static String firstWord(String card) {
        int start = Cards.skipSpaces(card, 2, card.length());
        return card.substring(start, Cards.skipWord(card, start, card.length()));
    }

    private void skipContinuedComment() {
        while (card.length() > MARGIN && !Cards.isSpace(card.charAt(MARGIN)) && card.length() <= Cards.WIDTH) {
            int next = nextCard();
            if (next == cards.size() || !Cards.isContinuation(cards.get(next))) {
                error(
                        MessageId.CONTINUATION,
                        MARGIN,
                        "column 72 is not blank, which continues the comment, but the next card does not continue it");
                return;
            }
            moveTo(next);
            if (startsStatement(card)) {
                warning(
                        skipSpaces(2),
                        "this card is only a comment, because column 72 of the card before is not blank");
            }
        }
    }

    /** The rest of a garbled statement would only give more errors. */
    private void skipContinuations() {
        int next = nextCard();
        while (next < cards.size() && Cards.isContinuation(cards.get(next)) && !startsStatement(cards.get(next))) {
            at = next;
            next = nextCard();
        }
    }

    private int nextCard() {
        int next = at + 1;
        while (next < cards.size() && Cards.isComment(cards.get(next))) {
            next++;
        }
        return next;
    }

    private void append(char c) {
        if (operands.length() < LONGEST_OPERANDS) {
            operands.append(c);
        } else if (!statement.garbled) {
            garble(MessageId.LIMIT, 0, "the statement has more than 16,384 characters of parameters");
        }
    }

    private int skipSpaces(int from) {
        int end = from;
        while (end < limit && Cards.isSpace(card.charAt(end))) {
            space(end++);
        }
        return end;
    }

    private char space(int index) {
        if (card.charAt(index) == Cards.NO_BREAK_SPACE) {
            error(MessageId.BAD_CHARACTER, index, "this is a no-break space; type an ordinary blank");
        }
        return ' ';
    }

    private char quotedCharacter(int index) {
        char c = card.charAt(index);
        if (c == '\u2019' && card.indexOf('\'', index) < 0) {
            return unquoted(index, false);
        }
        return Character.isISOControl(c) && c != '\t' ? unquoted(index, false) : c;
    }

    /** The character at an index outside apostrophes, put in upper case so that reading can go on. */
    private char unquoted(int index, boolean inExpression) {
        char c = card.charAt(index);
        if (c >= 'a' && c <= 'z') {
            error(MessageId.BAD_CHARACTER, index, LOWER_CASE);
            return Character.toUpperCase(c);
        }
        if (c == '<' && (!inExpression || isPlaceholder(index))) {
            int close = card.indexOf('>', index);
            String text = close < 0 ? "<" : card.substring(index, close + 1);
            garble(MessageId.BAD_CHARACTER, index, text + " is a placeholder; replace it with a real value");
        } else if (TYPOGRAPHIC_QUOTES.indexOf(c) >= 0) {
            garble(MessageId.BAD_CHARACTER, index, "this is a typographic quote; type a plain apostrophe (')");
        } else if (c == '"') {
            garble(MessageId.BAD_CHARACTER, index, "JCL quotes with apostrophes ('), not with double quotes");
        } else if ((c < ' ' || c > '~') && !(inExpression && (c == '\u00AC' || c == '\u00A6'))) {
            garble(
                    MessageId.BAD_CHARACTER,
                    index,
                    String.format(Locale.ROOT, "character U+%04X is not allowed here", (int) c));
        }
        return c;
    }

    private boolean isPlaceholder(int index) {
        int end = Names.end(card, index + 1);
        return end > index + 1 && end < limit && card.charAt(end) == '>';
    }

    private void error(MessageId id, int index, String message) {
        statement.add(Flaw.error(id, statement.source.place(at, index), message));
    }

    private void garble(MessageId id, int index, String message) {
        error(id, index, message);
        statement.garbled = true;
    }

    private void warning(int index, String message) {
        statement.add(Flaw.warning(MessageId.DOUBTFUL, statement.source.place(at, index), message));
    }
}
