package dev.jobplex.jcl;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The EXEC keywords on a procedure call, applied to each EXEC statement of the procedure in turn. */
final class ExecOverrides {
    private final Map<String, Operand> overrides;
    private final List<String> stepsSeen = new ArrayList<>();

    /** The keys are {@code KEYWORD} or {@code KEYWORD.procstep}. */
    ExecOverrides(Map<String, Operand> overrides) {
        this.overrides = overrides;
    }

    static ExecOverrides none() {
        return new ExecOverrides(Map.of());
    }

    void applyTo(String stepName, Map<String, Operand> parameters) {
        if (overrides.isEmpty()) {
            return;
        }
        boolean first = stepsSeen.isEmpty();
        stepsSeen.add(stepName);
        for (Map.Entry<String, Operand> override : overrides.entrySet()) {
            String keyword = override.getKey();
            Operand operand = override.getValue();
            if (keyword.indexOf('.') >= 0) {
                continue;
            }
            remove(keyword, parameters);
            if (first || !isParm(keyword)) {
                parameters.put(keyword, operand);
            }
        }
        for (Map.Entry<String, Operand> override : overrides.entrySet()) {
            String key = override.getKey();
            if (key.endsWith("." + stepName)) {
                String keyword = key.substring(0, key.indexOf('.'));
                remove(keyword, parameters);
                parameters.put(keyword, override.getValue());
            }
        }
    }

    void requireStepsFound(Scope call, Problems problems) {
        for (Map.Entry<String, Operand> override : overrides.entrySet()) {
            int period = override.getKey().indexOf('.');
            String step = override.getKey().substring(period + 1);
            if (period >= 0 && !stepsSeen.contains(step)) {
                Operand operand = override.getValue();
                String message = "procedure " + call.procedure + " has no step " + step;
                problems.misspelt(
                        MessageId.OVERRIDDEN_STEP_NOT_FOUND,
                        operand.statement(),
                        operand.place(),
                        message,
                        step,
                        stepsSeen);
            }
        }
    }

    private static void remove(String keyword, Map<String, Operand> parameters) {
        parameters.keySet().removeIf(key -> {
            String base = key.indexOf('.') < 0 ? key : key.substring(0, key.indexOf('.'));
            return base.equals(keyword) || (isParm(base) && isParm(keyword));
        });
    }

    private static boolean isParm(String keyword) {
        return keyword.equals("PARM") || keyword.equals("PARMDD");
    }
}
