package dev.jobplex.jcl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes the PASSWORD of a JOB or JOBGROUP statement out of its cards before anything keeps it. Nothing reads its value. */
public final class Passwords {
    private static final String KEYWORD = "PASSWORD=";
    private static final Pattern CODED =
            Pattern.compile(KEYWORD + "(\\([^)]*|'[^']*|[^ ,]*)", Pattern.CASE_INSENSITIVE);
    private static final Pattern SYMBOL = Pattern.compile("&([A-Z$#@][A-Z0-9$#@]*)");

    /** Kept, so that the statement is continued and ends where it did. */
    private static final String PUNCTUATION = "(),' ";

    /** Each costs another reading of the cards, and a job may have only one. */
    private static final int MOST_TRANSMISSIONS = 8;

    private Passwords() {}

    /** The same job with asterisks for its password. */
    public static JobSource hidden(JobSource source) {
        List<Statement> statements = jobStatement(source);
        if (!hasKeyword(statements)) {
            return source;
        }
        List<String> cards = new ArrayList<>(source.cards());
        for (Statement statement : statements) {
            Matcher value = CODED.matcher(statement.operands);
            while (value.find()) {
                for (int offset = value.start(1); offset < value.end(1); offset++) {
                    Place place = statement.operandPlace(offset);
                    hide(cards, place.line() - source.firstLine(), place.column() - 1, place.column());
                }
            }
            // A misplaced blank puts it in the comment, and a long card past the margin.
            for (int card = statement.first; card < statement.end; card++) {
                for (Matcher rest = CODED.matcher(cards.get(card)); rest.find(); ) {
                    hide(cards, card, rest.start(1), rest.end(1));
                }
            }
        }
        return new JobSource(source.file(), source.firstLine(), cards);
    }

    /** The symbols given with a job, less those that it names only as its password. */
    public static Map<String, String> withoutSecrets(Map<String, String> symbols, JobSource source) {
        if (symbols.isEmpty()) {
            return symbols;
        }
        Map<String, String> kept = new HashMap<>(symbols);
        for (Statement statement : jobStatement(source)) {
            CODED.matcher(statement.operands)
                    .results()
                    .flatMap(value -> SYMBOL.matcher(value.group(1)).results())
                    .map(symbol -> symbol.group(1))
                    .filter(name -> !isUsed(name, hidden(source)))
                    .forEach(kept::remove);
        }
        return kept;
    }

    /** A shell has it as JCL_name. */
    private static boolean isUsed(String symbol, JobSource source) {
        return source.cards().stream().anyMatch(card -> card.contains("&" + symbol) || card.contains("JCL_" + symbol));
    }

    /** With the cards of parameters that a missing comma has cut off from it. */
    private static List<Statement> jobStatement(JobSource source) {
        List<Statement> found = new ArrayList<>();
        StatementReader reader = new StatementReader(source);
        // Even a misplaced XMIT is followed by a second JOB statement, and the job is kept with its error.
        boolean hasXmit = false;
        for (String card : source.cards()) {
            hasXmit |= card.startsWith("/") && card.contains("XMIT");
        }
        int entered = 0;
        for (Statement next = reader.next(); next != null; next = reader.next()) {
            if (next.is("JOB") || next.is("JOBGROUP") || next.operation.contains("=") || next.name.contains("=")) {
                found.add(next);
            } else if (next.isXmit() && entered++ < MOST_TRANSMISSIONS) {
                reader.enter(next);
            } else if (next.kind == Statement.Kind.JCL && !hasXmit) {
                break;
            }
        }
        return found;
    }

    private static boolean hasKeyword(List<Statement> statements) {
        for (Statement statement : statements) {
            for (int card = statement.first; card < statement.end; card++) {
                if (statement.source.cards().get(card).toUpperCase(Locale.ROOT).contains(KEYWORD)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static void hide(List<String> cards, int card, int from, int to) {
        char[] text = cards.get(card).toCharArray();
        for (int i = from; i < Math.min(to, text.length); i++) {
            text[i] = PUNCTUATION.indexOf(text[i]) < 0 ? '*' : text[i];
        }
        cards.set(card, new String(text));
    }
}
