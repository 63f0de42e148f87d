package dev.jobplex.member.schedule;

import dev.jobplex.member.api.ScheduleInfo.Outcome;
import dev.jobplex.schedule.Schedule;
import dev.jobplex.spool.JobId;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Decides which of a schedule's waiting firings may be submitted. */
final class Overlaps {
    static final int MOST_WAITING = 100;
    private static final int MOST_UNDER_WAY = 100;

    private Overlaps() {}

    /** How many more firings may wait. */
    static int room(Ledger ledger, Schedule schedule) {
        int most = Math.max(MOST_WAITING, schedule.missed().limit());
        return Math.max(0, most - ledger.waiting().size());
    }

    /** Why a firing cannot be submitted beside the earlier ones. */
    static Optional<String> obstacle(Ledger ledger, Schedule schedule) {
        List<Run> underWay = ledger.underWay();
        if (schedule.overlap() == Schedule.Overlap.ALLOW) {
            return underWay.size() < MOST_UNDER_WAY
                    ? Optional.empty()
                    : Optional.of(MOST_UNDER_WAY + " earlier firings have not ended");
        }
        return underWay.stream()
                .findFirst()
                .map(run ->
                        "firing " + run.number() + " (" + new JobId(run.jobs().get(0)) + ") "
                                + (run.end() == null ? "has not ended" : "is suspended in error"));
    }

    /**
     * The oldest waiting firing, if it may go. If not, it is delayed or skipped.
     *
     * @param isOurs whether this member can submit it
     */
    static Optional<Run> next(Ledger ledger, Schedule schedule, Predicate<Run> isOurs) {
        List<Run> waiting = ledger.waiting().stream().filter(isOurs).toList();
        if (waiting.isEmpty()) {
            return Optional.empty();
        }
        Run first = waiting.get(0);
        Optional<String> obstacle = obstacle(ledger, schedule);
        if (obstacle.isPresent() && schedule.overlap() == Schedule.Overlap.SKIP) {
            waiting.forEach(run -> ledger.drop(run, Outcome.SKIPPED, obstacle.get()));
        } else if (obstacle.isPresent()) {
            ledger.delay(first, obstacle.get());
        } else if (first.depth() >= Arrivals.LONGEST_CHAIN) {
            ledger.delay(first, Arrivals.CHAINED);
        } else {
            return Optional.of(first);
        }
        return Optional.empty();
    }
}
