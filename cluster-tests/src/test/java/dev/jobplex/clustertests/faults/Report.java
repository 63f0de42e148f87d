package dev.jobplex.clustertests.faults;

import dev.jobplex.clustertests.faults.History.Blow;
import dev.jobplex.clustertests.faults.History.Change;
import dev.jobplex.clustertests.faults.History.State;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What a run prints. Each fault has its time of day, by which to find it in the members' logs. */
final class Report {
    private static final int SHOWN_FOR_A_RULE = 10;

    private final long began = System.nanoTime();

    void say(String text) {
        Duration elapsed = Duration.ofNanos(System.nanoTime() - began);
        print("%2d:%02d %s", elapsed.toMinutes(), elapsed.toSecondsPart(), text);
    }

    void blow(Blow blow, int struck, int jobs) {
        say(String.format(
                Locale.ROOT,
                "%3d faults %5d jobs  %tT.%<tL %4.1f s  %s %s%s",
                struck,
                jobs,
                LocalTime.ofInstant(Instant.ofEpochMilli(blow.from()), ZoneId.systemDefault()),
                (blow.to() - blow.from()) / 1000.0,
                blow.fault(),
                blow.victim(),
                blow.struck() ? "" : " (missed)"));
    }

    void summary(History history, FinalState state) {
        print("%n%-22s %6s %6s", "FAULT", "STRUCK", "MISSED");
        for (Fault fault : Fault.values()) {
            Map<Boolean, Long> tries = history.blows().stream()
                    .filter(blow -> blow.fault() == fault)
                    .collect(Collectors.partitioningBy(Blow::struck, Collectors.counting()));
            print("%-22s %6d %6d", fault, tries.get(true), tries.get(false));
        }
        print(
                "%n%d faults struck. %d jobs: %s. Running jobs changed hands %d times.",
                history.blows().stream().filter(Blow::struck).count(),
                history.acknowledged().size(),
                state.jobs().values().stream()
                        .collect(Collectors.groupingBy(
                                job -> Objects.requireNonNullElse(job.retcode(), "unfinished"),
                                TreeMap::new,
                                Collectors.counting())),
                takeovers(history.changes()));
    }

    private static int takeovers(List<Change> changes) {
        Map<Long, Change> latest = new HashMap<>();
        int count = 0;
        for (Change change : changes) {
            Change before = latest.put(change.job(), change);
            if (before != null && before.state() == State.RUNNING && change.attempt() > before.attempt()) {
                count++;
            }
        }
        return count;
    }

    void verdict(List<Violation> violations) {
        violations.stream()
                .collect(Collectors.groupingBy(Violation::rule, TreeMap::new, Collectors.toList()))
                .values()
                .forEach(alike -> alike.stream().limit(SHOWN_FOR_A_RULE).forEach(one -> print("      %s", one)));
        say(violations.isEmpty() ? "No violation." : "Violations: " + violations.size());
    }

    private static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
