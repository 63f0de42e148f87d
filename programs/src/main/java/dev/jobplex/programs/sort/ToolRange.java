package dev.jobplex.programs.sort;

import dev.jobplex.records.Decimal;
import java.io.IOException;
import java.util.List;

/** RANGE: counts the values that pass every test. */
record ToolRange(ToolCall call, List<ToolField> on, List<Test> tests) implements ToolOperator {
    /** @param order the sign of a comparison of the value with the bound */
    record Test(Numeral bound, int order, boolean negated) {}

    static ToolRange parse(ToolOperands operands) {
        ToolCall call = ToolCall.reading(operands);
        List<ToolField> on = ToolField.allOn(operands, 1, ToolField.NUMBERS, false);
        operands.one("HIGHER", "EQUAL", "NOTEQUAL");
        operands.one("LOWER", "EQUAL", "NOTEQUAL");
        List<Test> tests = operands.all(2, "HIGHER", "LOWER", "EQUAL", "NOTEQUAL").stream()
                .map(operand -> new Test(
                        new Numeral().set(Decimal.of(operands.signed(ToolOperands.value(operand)))),
                        switch (operand.keyword()) {
                            case "HIGHER" -> 1;
                            case "LOWER" -> -1;
                            default -> 0;
                        },
                        operand.keyword().equals("NOTEQUAL")))
                .toList();
        if (tests.isEmpty()) {
            throw operands.lacks("HIGHER, LOWER, EQUAL, OR NOTEQUAL");
        }
        return new ToolRange(call, on, tests);
    }

    @Override
    public void run(ToolSession session) throws IOException {
        var inRange = new RowCounter();
        Exit exit = run -> {
            var values = new ToolValues(session, on, run, ToolSession.NO_BAD_VALUES);
            return row -> {
                values.read(row);
                Numeral value = values.get(0);
                if (value != null && passes(value)) {
                    inRange.accept(row);
                }
            };
        };
        if (session.sort(call, exit)) {
            session.print(
                    ToolMessage.IN_RANGE,
                    "NUMBER OF VALUES IN RANGE FOR " + on.get(0).paddedLabel(),
                    inRange.count());
        }
    }

    private boolean passes(Numeral value) {
        for (int i = 0; i < tests.size(); i++) {
            Test test = tests.get(i);
            if ((Integer.signum(value.compare(test.bound())) == test.order()) == test.negated()) {
                return false;
            }
        }
        return true;
    }
}
