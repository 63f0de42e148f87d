package dev.jobplex.jcl;

import dev.jobplex.jcl.StepDraft.IfDraft;
import dev.jobplex.jcl.model.Comparison;
import dev.jobplex.jcl.model.Condition;
import dev.jobplex.jcl.model.JobGroup;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Parses the expression of an IF statement, or a job group's WHEN or ERROR. NOT binds first, then comparisons, then AND
 * and OR from left to right.
 */
final class IfParser {
    private static final int DEEPEST = 50;
    private static final int MOST_TESTS = 255;
    private static final char NOT = '\u00AC';
    private static final Condition UNKNOWN = new Condition.Constant(false);
    private static final List<String> SUBJECTS = List.of("RC", "ABEND", "ABENDCC", "RUN");

    /** Stops parsing after an error, which has been reported. */
    private static final class Malformed extends Exception {
        private static final long serialVersionUID = 1L;

        Malformed() {
            super(null, null, false, false);
        }
    }

    /** Finds the step that a name means. */
    private interface Steps {
        @Nullable
        StepDraft find(Operand where, String name);
    }

    private final Context context;
    private final Operand coded;

    /** Null in a job group, where the subject is a whole job, taken as step 0. */
    private final @Nullable Steps steps;

    private final String text;
    private String token = "";
    private int start;
    private int end;
    private int tests;

    private IfParser(Context context, Operand coded, @Nullable Steps steps) {
        this.context = context;
        this.coded = coded;
        this.steps = steps;
        // Code pages disagree about where the not sign and the bar are.
        String plain = coded.value().replace('^', NOT).replace('\u00A6', '|');
        this.text = steps == null ? plain.replace('!', NOT) : plain;
    }

    static Condition parse(IfDraft draft, References references, Context context) {
        Operand whole = new Operand(draft.statement(), "IF", "", draft.statement().text, 0, false);
        Steps steps = (where, name) -> references.step(where, name, draft.scope(), draft.stepsBefore());
        return new IfParser(context, whole, steps).parse();
    }

    /** The value of WHEN or ERROR, as a test of a job of one step. */
    static Condition ofJobEnd(Operand parameter, Context context) {
        Operand value = parameter.valueOnly();
        String text = value.value();
        // Blanks take the place of apostrophes, so that the columns stay right.
        boolean quoted = text.startsWith("'") && text.endsWith("'");
        return new IfParser(context, quoted ? value.withValue(text.replace('\'', ' ')) : value, null).parse();
    }

    private Condition parse() {
        try {
            return statement();
        } catch (Malformed reported) {
            return UNKNOWN;
        }
    }

    private Condition statement() throws Malformed {
        int symbol = Syntax.firstSymbol(text, true);
        if (symbol >= 0 && steps != null) {
            start = symbol;
            String name = text.substring(symbol, Names.end(text, symbol + 1));
            if (context.environment.syntaxOnly()) {
                return UNKNOWN;
            }
            throw malformed("symbol " + name + " is not defined; as an operator, & needs a blank on each side");
        }
        advance();
        Condition condition = expression(0);
        if (!token.isEmpty()) {
            throw expected(steps == null ? "AND or OR" : "AND, OR or THEN");
        }
        return condition;
    }

    private Condition expression(int depth) throws Malformed {
        Condition left = term(depth);
        while (isOneOf("AND", "&", "OR", "|", "!")) {
            boolean and = isOneOf("AND", "&");
            advance();
            Condition right = term(depth);
            left = and ? new Condition.And(left, right) : new Condition.Or(left, right);
        }
        return left;
    }

    private Condition term(int depth) throws Malformed {
        if (depth > DEEPEST || tests == MOST_TESTS) {
            throw malformed("the expression has more than 255 tests or 50 levels");
        }
        if (isOneOf("NOT", String.valueOf(NOT))) {
            advance();
            if (token.equals("RC") || token.endsWith(".RC")) {
                throw malformed("NOT binds before a comparison; put the comparison in parentheses");
            }
            return new Condition.Not(term(depth + 1));
        }
        if (!token.equals("(")) {
            tests++;
            return test();
        }
        advance();
        Condition inner = expression(depth + 1);
        if (!token.equals(")")) {
            throw expected("AND, OR or a closing parenthesis");
        }
        advance();
        return inner;
    }

    private Condition test() throws Malformed {
        if (isOneOf("TRUE", "FALSE")) {
            return new Condition.Constant(truth());
        }
        if (Names.number(token) >= 0) {
            return numberFirst();
        }
        if (steps == null && token.equals("FAIL")) {
            advance();
            Condition failed = new Condition.AbendCode(0, true, JobGroup.JCL_ERROR.code());
            return isAffirmed() ? failed : new Condition.Not(failed);
        }
        int period = token.lastIndexOf('.');
        boolean negated = token.startsWith(String.valueOf(NOT), period + 1);
        String subject = token.substring(period + (negated ? 2 : 1));
        if (!SUBJECTS.contains(subject) || (negated && subject.equals("RC"))) {
            String message = "expected RC, ABEND, ABENDCC" + (steps == null ? ", FAIL or RUN" : " or step.RUN")
                    + ", but found " + found();
            context.problems.misspelt(MessageId.IF_EXPRESSION, here(), message, subject, SUBJECTS);
            throw new Malformed();
        }
        if (period < 0 && subject.equals("RUN") && steps != null) {
            throw malformed("RUN needs a step: step.RUN");
        }
        Integer step = step(period);
        advance();
        Condition condition = switch (subject) {
            case "RC" -> new Condition.ReturnCode(step, comparison(), code());
            case "ABENDCC" -> new Condition.AbendCode(step, equality(), abendCode());
            case "ABEND" -> abend(step);
            default -> ran(step == null ? 0 : step);
        };
        return negated ? new Condition.Not(condition) : condition;
    }

    private @Nullable Integer step(int period) throws Malformed {
        if (steps == null) {
            if (period >= 0) {
                throw malformed(coded.field() + " tests a whole job, so it cannot name a step or a job");
            }
            return 0;
        }
        if (period < 0) {
            return null;
        }
        StepDraft step = steps.find(here(), token.substring(0, period));
        return step == null ? 0 : step.index;
    }

    /** Two numbers are compared where a symbol switches steps on and off, as in IF &amp;RUN = 1. */
    private Condition numberFirst() throws Malformed {
        int left = Names.number(token);
        advance();
        Comparison operator = comparison();
        int right = Names.number(token);
        if (right < 0) {
            throw malformed("a number is compared only with a number; write RC on the left");
        }
        advance();
        return new Condition.Constant(operator.holds(left, right));
    }

    private Condition abend(@Nullable Integer step) throws Malformed {
        Condition abend = new Condition.Abend(step);
        if (isAffirmed()) {
            return abend;
        }
        // Like any comparison, step.ABEND=FALSE is false of a step that did not run.
        Condition not = new Condition.Not(abend);
        return step == null || steps == null ? not : new Condition.And(new Condition.Ran(step), not);
    }

    private Condition ran(int step) throws Malformed {
        Condition ran = new Condition.Ran(step);
        return isAffirmed() ? ran : new Condition.Not(ran);
    }

    /** Reads the optional = TRUE or = FALSE. */
    private boolean isAffirmed() throws Malformed {
        return operator() == null || equality() == truth();
    }

    private boolean truth() throws Malformed {
        boolean value = token.equals("TRUE");
        if (!value && !token.equals("FALSE")) {
            throw expected("TRUE or FALSE");
        }
        advance();
        return value;
    }

    private boolean equality() throws Malformed {
        Comparison operator = operator();
        if (operator != Comparison.EQ && operator != Comparison.NE) {
            throw expected("= or NE");
        }
        advance();
        return operator == Comparison.EQ;
    }

    private Comparison comparison() throws Malformed {
        Comparison operator = operator();
        if (operator == null) {
            throw expected("a comparison (=, NE, >, >=, <, <=, NG or NL)");
        }
        advance();
        return operator;
    }

    private @Nullable Comparison operator() {
        return switch (token) {
            case "GT", ">" -> Comparison.GT;
            case "GE", ">=", "NL", NOT + "<" -> Comparison.GE;
            case "EQ", "=" -> Comparison.EQ;
            case "NE", NOT + "=" -> Comparison.NE;
            case "LT", "<" -> Comparison.LT;
            case "LE", "<=", "NG", NOT + ">" -> Comparison.LE;
            default -> null;
        };
    }

    private int code() throws Malformed {
        int code = Names.number(token);
        if (code < 0 || code > CondReader.HIGHEST_CODE) {
            throw expected("a return code from 0 to 4095");
        }
        advance();
        return code;
    }

    private String abendCode() throws Malformed {
        String code = token;
        int user = code.startsWith("U") ? Names.number(code.substring(1)) : -1;
        if (user >= 0 && user <= CondReader.HIGHEST_CODE) {
            code = String.format(Locale.ROOT, "U%04d", user);
        } else if (code.length() != 4
                || code.charAt(0) != 'S'
                || !code.chars().skip(1).allMatch(c -> "0123456789ABCDEF".indexOf(c) >= 0)) {
            throw expected("an abend code such as S0C7 or U0100");
        }
        advance();
        return code;
    }

    private void advance() {
        start = Cards.skipSpaces(text, end, text.length());
        end = start;
        while (end < text.length() && isWordCharacter(end)) {
            end++;
        }
        if (end == start && end < text.length()) {
            char first = text.charAt(end++);
            char second = end < text.length() ? text.charAt(end) : ' ';
            boolean pair = (second == '=' && ("<>!" + NOT).indexOf(first) >= 0)
                    || (first == NOT && (second == '<' || second == '>'));
            end += pair ? 1 : 0;
        }
        token = text.substring(start, end);
    }

    private boolean isWordCharacter(int index) {
        char c = text.charAt(index);
        return Names.isPart(c) || c == '.' || (c == NOT && index > start && text.charAt(index - 1) == '.');
    }

    private boolean isOneOf(String... tokens) {
        return Arrays.asList(tokens).contains(token);
    }

    private Operand here() {
        int offset = coded.offset() + Math.min(start, Math.max(0, text.length() - 1));
        return new Operand(coded.statement(), coded.field(), "", token, offset, false);
    }

    private String found() {
        if (steps == null && token.equals("&")) {
            return "&; a job group cannot use symbols";
        }
        String last = steps == null ? "the end of " + coded.field() : "THEN";
        return token.isEmpty() ? last : token;
    }

    private Malformed expected(String what) {
        return malformed("expected " + what + ", but found " + found());
    }

    private Malformed malformed(String message) {
        context.problems.error(MessageId.IF_EXPRESSION, here(), message);
        return new Malformed();
    }
}
