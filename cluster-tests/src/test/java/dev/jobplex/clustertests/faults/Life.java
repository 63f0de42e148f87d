package dev.jobplex.clustertests.faults;

import dev.jobplex.clustertests.faults.FinalState.Outcome;
import dev.jobplex.clustertests.faults.History.Change;
import dev.jobplex.clustertests.faults.History.State;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** All that is known of one acknowledged job. */
record Life(long job, Plan plan, List<Change> changes, Outcome outcome) {
    static final String CANCELLED_IN_STEP = "ABEND S222";

    /** How often a step's effect may show. A step that was cancelled commits what it had written by then. */
    record Expected(Effect effect, int least, int most) {}

    static String retcode(int code) {
        return String.format(Locale.ROOT, "CC %04d", code);
    }

    Optional<Change> first(State state) {
        return changes.stream().filter(change -> change.state() == state).findFirst();
    }

    boolean ran() {
        return first(State.RUNNING).isPresent();
    }

    /** Where in the spool's order its first step started. It must hold its locks from here on, on whichever member. */
    long start() {
        return first(State.RUNNING).map(Change::order).orElse(Long.MAX_VALUE);
    }

    long end() {
        return first(State.ENDED).map(Change::order).orElse(Long.MAX_VALUE);
    }

    List<Expected> effects() {
        return IntStream.range(0, plan.steps().size())
                .mapToObj(index -> {
                    Plan.Step step = plan.steps().get(index);
                    int least = retcode(step.code()).equals(completion(index)) ? 1 : 0;
                    return new Expected(step.effect(), least, CANCELLED_IN_STEP.equals(completion(index)) ? 1 : least);
                })
                .toList();
    }

    /** The effects of the steps that ended well. */
    <T extends Effect> List<T> done(Class<T> kind) {
        return effects().stream()
                .filter(expected -> expected.least() > 0)
                .map(Expected::effect)
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    private @Nullable String completion(int step) {
        return step < outcome.completions().size() ? outcome.completions().get(step) : null;
    }

    @Override
    public String toString() {
        return "job " + job + " (" + plan.key() + ")";
    }
}
