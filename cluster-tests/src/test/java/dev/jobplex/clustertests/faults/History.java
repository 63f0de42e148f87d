package dev.jobplex.clustertests.faults;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What happened in a run. Times are milliseconds of the one clock that all its processes share.
 *
 * @param changes in the order of the spool
 * @param exits the processes that ended though no fault was aimed at them
 */
record History(List<Acknowledged> acknowledged, List<Change> changes, List<Blow> blows, List<String> exits) {
    record Acknowledged(long job, Plan plan) {}

    enum State {
        QUEUED,
        HELD,
        SELECTED,
        RUNNING,
        INTERRUPTED,
        ENDED
    }

    /** A job's row after a committed change. What was rolled back, as a zombie's attempt is, never shows here. */
    record Change(
            long order,
            long time,
            long job,
            State state,
            int attempt,
            @Nullable String member,
            int stepsEnded,
            @Nullable String retcode) {}

    /** One try at a fault. */
    record Blow(Fault fault, String victim, long from, long to, boolean struck) {}
}
