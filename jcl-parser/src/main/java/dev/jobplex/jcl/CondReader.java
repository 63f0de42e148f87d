package dev.jobplex.jcl;

import dev.jobplex.jcl.model.CodeTest;
import dev.jobplex.jcl.model.Comparison;
import dev.jobplex.jcl.model.Cond;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads COND on a JOB or EXEC statement. */
final class CondReader {
    static final int HIGHEST_CODE = 4095;

    private static final int MOST_TESTS = 8;
    private static final List<Comparison> OPERATORS = List.of(Comparison.values());

    private final Problems problems;
    private final Values values;

    CondReader(Context context) {
        this.problems = context.problems;
        this.values = context.values;
    }

    List<CodeTest> ofJob(@Nullable Operand cond) {
        Cond read = read(cond, name -> {
            problems.badValue(name, "COND on a JOB statement cannot name a step");
            return null;
        });
        if (cond != null && read.afterAbend() != Cond.AfterAbend.BYPASS) {
            problems.badValue(cond, "EVEN and ONLY belong on an EXEC statement");
        }
        return read.tests();
    }

    /** {@code steps} finds the step that a test names, or reports why not. */
    Cond read(@Nullable Operand cond, Function<Operand, @Nullable StepDraft> steps) {
        if (cond == null || cond.value().isEmpty()) {
            return Cond.NONE;
        }
        List<Operand> items = cond.parts();
        String first = items.get(0).value();
        if (!first.isEmpty() && Names.isDigit(first.charAt(0))) {
            items = List.of(cond.valueOnly());
        }
        if (items.size() > MOST_TESTS) {
            problems.badValue(cond, "COND takes at most 8 tests, counting EVEN or ONLY");
        }
        List<CodeTest> tests = new ArrayList<>();
        Cond.AfterAbend afterAbend = null;
        for (Operand item : items) {
            String text = Values.plain(item);
            if (item.isPositional() && !text.isEmpty() && Names.isStart(text.charAt(0)) && text.indexOf(',') < 0) {
                if (afterAbend != null) {
                    problems.badValue(item, "COND takes only one of EVEN and ONLY");
                }
                afterAbend = values.choice(item, List.of(Cond.AfterAbend.EVEN, Cond.AfterAbend.ONLY));
            } else {
                addTest(item, steps, tests);
            }
        }
        return new Cond(tests, afterAbend == null ? Cond.AfterAbend.BYPASS : afterAbend);
    }

    private void addTest(Operand test, Function<Operand, @Nullable StepDraft> steps, List<CodeTest> tests) {
        List<Operand> parts = test.parts();
        if (!test.isPositional()
                || parts.size() < 2
                || parts.get(0).value().isEmpty()
                || parts.get(1).value().isEmpty()) {
            problems.badValue(test, "a COND test is (code,operator) or (code,operator,step)");
            return;
        }
        Operand name = test.part(2);
        if (name.value().equals("EVEN") || name.value().equals("ONLY")) {
            problems.badValue(
                    name, name.value() + " goes beside the test: COND=((code,operator)," + name.value() + ")");
            return;
        }
        values.atMost(test, 3);
        Integer code = values.number(parts.get(0), 0, HIGHEST_CODE);
        Comparison operator = values.choice(parts.get(1), OPERATORS);
        StepDraft step = name.isEmpty() ? null : steps.apply(name);
        if (code != null && operator != null) {
            tests.add(new CodeTest(code, operator, step == null ? null : step.index));
        }
    }
}
