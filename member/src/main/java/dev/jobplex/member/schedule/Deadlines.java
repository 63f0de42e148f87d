package dev.jobplex.member.schedule;

import dev.jobplex.member.api.ScheduleInfo.DeadlineState;
import dev.jobplex.member.api.ScheduleInfo.Outcome;
import dev.jobplex.member.events.EventType;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** Judges deadlines. One goes from PENDING, perhaps through AT_RISK, to MET or MISSED, and never back. */
final class Deadlines {
    /** How long the jobs of a firing will still take. */
    sealed interface Outlook {
        record Takes(Duration left) implements Outlook {}

        record Stuck(String why) implements Outlook {}
    }

    private Deadlines() {}

    /** @param outlooks for firings whose jobs have yet to end; empty if it is not time for a forecast */
    static void judge(Ledger ledger, Function<Run, Optional<Outlook>> outlooks) {
        for (Run run : ledger.runs()) {
            Run.Deadline deadline = run.deadline();
            if (deadline == null || !run.hasOpenDeadline()) {
                continue;
            }
            Run.End end = run.end();
            boolean passed = !ledger.now().isBefore(deadline.at());
            if (end != null && run.hasSucceeded() && !(passed && end.at().isAfter(deadline.at()))) {
                ledger.put(run.under(new Run.Deadline(deadline.at(), DeadlineState.MET)));
            } else if (passed) {
                Run late = ledger.put(run.under(new Run.Deadline(deadline.at(), DeadlineState.MISSED)));
                String phrase = "has missed its deadline of " + shown(deadline.at());
                ledger.tell(EventType.DEADLINE_MISSED, late, phrase, standing(run));
            } else if (deadline.state() == DeadlineState.PENDING) {
                risk(ledger, run, deadline.at(), outlooks).ifPresent(why -> {
                    Run risky = ledger.put(run.under(new Run.Deadline(deadline.at(), DeadlineState.AT_RISK)));
                    String phrase = "is likely to miss its deadline of " + shown(deadline.at());
                    ledger.tell(EventType.DEADLINE_AT_RISK, risky, phrase, why);
                });
            }
        }
    }

    private static Optional<String> risk(
            Ledger ledger, Run run, Instant deadline, Function<Run, Optional<Outlook>> outlooks) {
        if (run.isWaiting()) {
            return Optional.ofNullable(ledger.position().took())
                    .filter(took -> ledger.now().plus(took).isAfter(deadline))
                    .map(took -> standing(run) + ", and its last good run took longer than the time that is left");
        }
        if (run.outcome() != Outcome.SUBMITTED || run.end() != null) {
            return Optional.of(standing(run));
        }
        Outlook outlook = outlooks.apply(run).orElse(null);
        if (outlook instanceof Outlook.Takes takes) {
            return Optional.of(ledger.now().plus(takes.left()))
                    .filter(end -> end.isAfter(deadline))
                    .map(end -> "by the recorded run times it ends at " + shown(end) + " at the earliest");
        }
        return outlook instanceof Outlook.Stuck stuck ? Optional.of(stuck.why()) : Optional.empty();
    }

    private static String standing(Run run) {
        Run.End end = run.end();
        if (run.outcome() != Outcome.SUBMITTED) {
            String what = run.isWaiting()
                    ? "it waits"
                    : run.outcome() == Outcome.FAILED
                            ? "it could not be submitted"
                            : "it was " + run.outcome().name().toLowerCase(Locale.ROOT);
            return what + (run.reason() == null ? "" : " (" + run.reason() + ")");
        }
        if (end == null) {
            return "its jobs have not ended";
        }
        return switch (end.verdict()) {
            case GOOD -> "it ended at " + shown(end.at());
            case FAILED -> "it has failed with " + end.retcode();
            case SUSPENDED -> "it is suspended in error";
            case PURGED -> "its jobs were purged";
        };
    }

    /** A run by hand stands in for a firing of its business date that has gone wrong, and so takes over its deadline. */
    static Run inherit(Ledger ledger, Run byHand) {
        LocalDate date = byHand.origin().businessDate();
        return ledger.runs().stream()
                .filter(run ->
                        run.hasOpenDeadline() && run.origin().businessDate().equals(date))
                .filter(run -> !run.isWaiting() && (run.outcome() != Outcome.SUBMITTED || run.end() != null))
                .reduce((first, second) -> second)
                .map(wrong -> {
                    ledger.put(wrong.under(null));
                    return ledger.put(byHand.under(wrong.deadline()));
                })
                .orElse(byHand);
    }

    private static String shown(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
