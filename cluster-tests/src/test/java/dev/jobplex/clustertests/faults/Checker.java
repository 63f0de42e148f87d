package dev.jobplex.clustertests.faults;

import dev.jobplex.clustertests.faults.FinalState.Outcome;
import dev.jobplex.clustertests.faults.History.Acknowledged;
import dev.jobplex.clustertests.faults.History.Change;
import dev.jobplex.clustertests.faults.History.State;
import dev.jobplex.clustertests.faults.Violation.Rule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Judges a run. It is a pure function, and takes nothing on the word of the lock manager. */
final class Checker {
    private static final Set<String> AFTER_CANCEL = Set.of("CANCELED", Life.CANCELLED_IN_STEP);
    private static final Set<String> ON_FULL_DISK = Set.of("ABEND SB37", Life.retcode(Steps.WRITE_FAILED));

    private final History history;
    private final FinalState state;
    private final List<Violation> found = new ArrayList<>();

    private Checker(History history, FinalState state) {
        this.history = history;
        this.state = state;
    }

    static List<Violation> check(History history, FinalState state) {
        var checker = new Checker(history, state);
        List<Life> lives = checker.lives();
        lives.forEach(checker::endsOnce);
        lives.forEach(checker::endsAsExpected);
        lives.forEach(checker::stepsEndOnce);
        checker.neverOverlap(lives);
        checker.found.addAll(DataChecker.check(lives, state.datasets()));
        checker.nothingRemains();
        history.exits().forEach(exit -> checker.report(Rule.NO_PROCESS_GIVES_UP, exit));
        return List.copyOf(checker.found);
    }

    /** The acknowledged jobs, in the order in which they started. */
    private List<Life> lives() {
        Map<Long, List<Change>> changes = history.changes().stream().collect(Collectors.groupingBy(Change::job));
        Set<Long> unclaimed = new TreeSet<>(state.jobs().keySet());
        List<Life> lives = new ArrayList<>();
        for (Acknowledged acknowledged : history.acknowledged()) {
            long job = acknowledged.job();
            if (unclaimed.remove(job)) {
                lives.add(new Life(
                        job,
                        acknowledged.plan(),
                        changes.getOrDefault(job, List.of()),
                        state.jobs().get(job)));
            } else {
                report(Rule.JOB_ENDS_ONCE, acknowledged.plan().key() + " was acknowledged as job " + job + " and lost");
            }
        }
        unclaimed.forEach(job -> report(Rule.JOB_ENDS_ONCE, "job " + job + " is in the spool, and no submit gave it"));
        lives.sort(Comparator.comparingLong(Life::start));
        return lives;
    }

    private void endsOnce(Life life) {
        if (life.outcome().retcode() == null || life.first(State.ENDED).isEmpty()) {
            List<Change> changes = life.changes();
            report(
                    Rule.JOB_ENDS_ONCE,
                    life + " never ended: " + changes.subList(Math.max(0, changes.size() - 1), changes.size()));
        }
        life.changes().stream()
                .filter(change -> change.order() > life.end())
                .findFirst()
                .ifPresent(late -> report(Rule.JOB_ENDS_ONCE, life + " had ended, and then became " + late));
    }

    private void endsAsExpected(Life life) {
        Outcome outcome = life.outcome();
        String retcode = outcome.retcode();
        List<String> planned = life.plan().steps().stream()
                .map(step -> Life.retcode(step.code()))
                .toList();
        if (retcode == null
                || (retcode.equals(Life.retcode(life.plan().code())) && planned.equals(outcome.completions()))
                || (life.plan().doomed() && AFTER_CANCEL.contains(retcode))
                || (ON_FULL_DISK.contains(retcode) && metFullDisk(life))) {
            return;
        }
        report(Rule.JOB_ENDS_AS_EXPECTED, life + " ended " + retcode + " with steps " + outcome.completions());
    }

    private boolean metFullDisk(Life life) {
        long from = life.first(State.SELECTED).map(Change::time).orElse(Long.MAX_VALUE);
        long to = life.first(State.ENDED).map(Change::time).orElse(Long.MIN_VALUE);
        return history.blows().stream()
                .anyMatch(blow -> blow.fault() == Fault.FULL_DISK && blow.from() <= to && from <= blow.to());
    }

    /** Covers the steps that leave no trace in the data. */
    private void stepsEndOnce(Life life) {
        int ended = 0;
        for (Change change : life.changes()) {
            if (change.stepsEnded() < ended) {
                report(
                        Rule.STEP_TAKES_EFFECT_ONCE,
                        life + " had ended " + ended + " steps, and went back to " + change);
            }
            ended = change.stepsEnded();
        }
    }

    private void neverOverlap(List<Life> lives) {
        // For each name, the job that ends last among those that have started so far.
        Map<String, Life> writers = new HashMap<>();
        Map<String, Life> users = new HashMap<>();
        for (Life life : lives.stream().filter(Life::ran).toList()) {
            Set<String> exclusive = new HashSet<>(life.plan().exclusive());
            exclusive.add("the job name " + life.plan().name());
            for (String name : life.plan().shared()) {
                startsAfter(life, writers, name);
                users.merge(name, life, Checker::endingLater);
            }
            for (String name : exclusive) {
                startsAfter(life, users, name);
                users.merge(name, life, Checker::endingLater);
                writers.merge(name, life, Checker::endingLater);
            }
        }
    }

    private void startsAfter(Life life, Map<String, Life> holders, String name) {
        Life holder = holders.get(name);
        if (holder != null && holder.end() > life.start()) {
            report(Rule.CONFLICTING_JOBS_NEVER_OVERLAP, life + " started while " + holder + " had " + name);
        }
    }

    private static Life endingLater(Life one, Life other) {
        return one.end() >= other.end() ? one : other;
    }

    private void nothingRemains() {
        FinalState.Remains remains = state.remains();
        remains.locks().forEach(node -> report(Rule.NO_LOCK_LEAKS, node));
        remains.files().stream()
                .filter(file -> !remains.filesInUse().contains(file))
                .forEach(file -> report(Rule.NO_FILE_LEAKS, file));
        remains.filesInUse().stream()
                .filter(file -> !remains.files().contains(file))
                .forEach(file -> report(Rule.NO_FILE_IS_LOST, file));
    }

    private void report(Rule rule, String evidence) {
        found.add(new Violation(rule, evidence));
    }
}
