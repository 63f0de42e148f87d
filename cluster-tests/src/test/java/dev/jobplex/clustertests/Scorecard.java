package dev.jobplex.clustertests;

import static dev.jobplex.clustertests.Figures.print;
import static dev.jobplex.clustertests.Figures.shown;

import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers the figures of one run of bin/bench, and judges them. */
final class Scorecard {
    private enum Rule {
        AT_LEAST,
        AT_MOST,
        /** The peer's time is at least so many times ours. */
        TIMES_SHORTER
    }

    /** With a peer, the limits are on the ratio. */
    private record Goal(
            Figure ours,
            @Nullable Figure peer,
            Rule rule,
            @Nullable Double must,
            @Nullable Double aim) {
        boolean reaches(double limit, double value) {
            return rule == Rule.AT_MOST ? value <= limit : value >= limit;
        }
    }

    private static final List<Goal> GOALS = List.of(
            new Goal(Figure.SHELL_RATE, Figure.XARGS_RATE, Rule.AT_LEAST, 0.25, null),
            new Goal(Figure.SHELL_RATE, Figure.SLURM_RATE, Rule.AT_LEAST, 6.0, null),
            new Goal(Figure.SHELL_RATE, Figure.TASK_SPOOLER_RATE, Rule.AT_LEAST, null, 1.0),
            new Goal(Figure.IEFBR14_RATE, Figure.XARGS_RATE, Rule.AT_LEAST, 0.5, 1.0),
            new Goal(Figure.CLUSTER_RATE, Figure.IEFBR14_RATE, Rule.AT_LEAST, 1.0 / 3, 0.5),
            new Goal(Figure.LATENCY, null, Rule.AT_MOST, 20.0, 5.0),
            new Goal(Figure.LATENCY, Figure.SLURM_LATENCY, Rule.TIMES_SHORTER, 20.0, null),
            new Goal(Figure.ENQ_10, Figure.CURATOR_10, Rule.AT_LEAST, 5.0, 10.0),
            new Goal(Figure.ENQ_100, Figure.CURATOR_100, Rule.AT_LEAST, 40.0, 100.0),
            new Goal(Figure.STATUS, Figure.EMPTY_JVM, Rule.AT_MOST, 6.0, 4.0),
            new Goal(Figure.RUN, null, Rule.AT_MOST, 3.0, 1.5),
            new Goal(Figure.CHECK, null, Rule.AT_LEAST, 200_000.0, 1_000_000.0));
    private static final List<String> HEADINGS = List.of("Measure", "Jobplex", "Beside", "Ratio", "Must reach", "Aim");

    private final Map<Figure, Double> figures = new EnumMap<>(Figure.class);
    private final List<String> shortfalls = new ArrayList<>();

    /** The first of a kind stands, so that a ratio is never made of two parts' rounds. */
    void put(Figure figure, double value) {
        figures.putIfAbsent(figure, value);
    }

    /** Judges a goal that has no row in the table. */
    void require(String goal, boolean met) {
        print("%s: %s", goal, met ? "met" : "MISSED");
        if (!met) {
            shortfalls.add("MISSED: " + goal);
        }
    }

    /** Gives false if the work fails. That fails the run, but does not end it. */
    boolean attempt(String name, Figures.Work work) throws InterruptedException {
        try {
            work.run();
            return true;
        } catch (IOException | RuntimeException | AssertionError e) {
            String failure = "FAILED: " + name + ": " + (e.getClass() == IOException.class ? e.getMessage() : e);
            print("%s", failure);
            shortfalls.add(failure.strip().lines().findFirst().orElseThrow());
            return false;
        }
    }

    /** Whether nothing has failed, and whatever was measured reaches what it must. */
    boolean passes() {
        return shortfalls.isEmpty()
                && GOALS.stream().noneMatch(goal -> {
                    Double value = judged(goal);
                    return value != null && goal.must() != null && !goal.reaches(goal.must(), value);
                });
    }

    /** A Markdown table of the goals that Jobplex was measured for, and then whatever else fell short. */
    List<String> lines() {
        List<List<String>> rows = new ArrayList<>();
        for (Goal goal : GOALS) {
            Double ours = figures.get(goal.ours());
            if (ours != null && (goal.peer() == null || judged(goal) != null || !shortfalls.isEmpty())) {
                rows.add(row(goal, ours));
            }
        }
        List<String> lines = new ArrayList<>(rows.isEmpty() ? List.of() : Figures.table(HEADINGS, rows));
        lines.addAll(shortfalls);
        return lines;
    }

    private List<String> row(Goal goal, double ours) {
        Figure peer = goal.peer();
        Double theirs = peer == null ? null : figures.get(peer);
        Double value = judged(goal);
        String name = peer == null ? "" : peer == Figure.IEFBR14_RATE ? "embedded" : peer.title();
        return List.of(
                goal.ours().title(),
                shown(ours),
                theirs == null ? name : name + ", " + shown(theirs),
                peer == null || value == null ? "" : shown(value),
                verdict(goal, goal.must(), "MISSED"),
                verdict(goal, goal.aim(), "not met"));
    }

    private String verdict(Goal goal, @Nullable Double limit, String miss) {
        if (limit == null) {
            return "";
        }
        Double value = judged(goal);
        return (goal.rule() == Rule.AT_MOST ? "at most " : "")
                + shown(limit).replaceFirst("[.]0+$|(?<=[.][0-9])0$", "")
                + ": "
                + (value == null ? "not measured" : goal.reaches(limit, value) ? "met" : miss);
    }

    private @Nullable Double judged(Goal goal) {
        Double ours = figures.get(goal.ours());
        if (ours == null || goal.peer() == null) {
            return ours;
        }
        Double theirs = figures.get(goal.peer());
        if (theirs == null) {
            return null;
        }
        return goal.rule() == Rule.TIMES_SHORTER ? theirs / ours : ours / theirs;
    }
}
