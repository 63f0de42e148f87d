package dev.jobplex.jcl;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the earlier step that {@code step} or {@code step.procstep} names: in the same procedure first, then outward. */
final class References {
    private final Context context;
    private final List<StepDraft> steps;

    References(Context context, List<StepDraft> steps) {
        this.context = context;
        this.steps = steps;
    }

    /** The first step of that name with an index below {@code before}; null after reporting that there is none. */
    @Nullable
    StepDraft step(Operand where, String name, Scope from, int before) {
        List<StepDraft> found = matches(name, from, before);
        if (found.size() > 1 && !found.get(0).scope.unread) {
            context.problems.warning(
                    MessageId.DOUBTFUL, where, "several steps are named " + name + "; this means the first");
        }
        if (found.isEmpty() && !context.incomplete && !from.unread) {
            explain(where, name, from, before);
        }
        return found.isEmpty() ? null : found.get(0);
    }

    private List<StepDraft> matches(String name, Scope from, int before) {
        int period = name.indexOf('.');
        String stepName = name.substring(period + 1);
        List<StepDraft> found = new ArrayList<>();
        for (Scope scope = from; scope != null && found.isEmpty() && Names.isName(stepName); scope = scope.parent) {
            if (period < 0) {
                collect(scope, stepName, before, false, found);
            }
            for (Scope call : scope.calls) {
                if (period > 0 && call.stepName.equals(name.substring(0, period))) {
                    collect(call, stepName, before, true, found);
                }
            }
        }
        return found;
    }

    private static void collect(Scope scope, String name, int before, boolean nested, List<StepDraft> found) {
        int known = found.size();
        for (StepDraft step : scope.steps) {
            if (step.index < before && (scope.unread ? nested : step.name.equals(name))) {
                found.add(step);
            }
        }
        if (nested && found.size() == known) {
            for (Scope call : scope.calls) {
                collect(call, name, before, true, found);
            }
        }
    }

    private void explain(Operand where, String name, Scope from, int before) {
        List<String> names = new ArrayList<>();
        String inside = null;
        for (StepDraft step : steps.subList(0, Math.max(0, before))) {
            names.add(step.scope == from ? step.name : step.fullName());
            if (inside == null
                    && !step.scope.isJob()
                    && step.scope.jobStepName().equals(name)) {
                inside = step.scope.unread ? name + ".procstep" : step.fullName();
            }
        }
        String message = before == steps.size() ? "the job has no step " + name : "no earlier step is named " + name;
        if (inside != null) {
            message = name + " calls a procedure; name one of its steps, such as " + inside;
        }
        context.problems.misspelt(MessageId.BAD_REFERENCE, where, message, name, inside == null ? names : List.of());
    }
}
