package dev.jobplex.clustertests.faults;

import dev.jobplex.clustertests.faults.Violation.Rule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Replays the jobs one after the other, and compares the outcome with every record of every data set. */
final class DataChecker {
    private final Map<String, List<String>> unexplained;
    private final Map<String, Balance> accounts = new TreeMap<>();
    private final Map<String, List<String>> generations = new TreeMap<>();
    private final Map<String, Set<String>> appended = new TreeMap<>();
    private final List<Violation> found = new ArrayList<>();

    private DataChecker(Map<String, List<String>> datasets) {
        this.unexplained = new TreeMap<>(datasets);
        Workload.accounts().forEach(account -> accounts.put(account, Balance.OPENING));
    }

    /** The lives come in the order in which they started. */
    static List<Violation> check(List<Life> lives, Map<String, List<String>> datasets) {
        var checker = new DataChecker(datasets);
        lives.forEach(checker::replay);
        checker.accounts.forEach((account, balance) -> checker.expect(Rule.TOTALS_HOLD, account, balance.text()));
        checker.generations.forEach(checker::expectGenerations);
        checker.appended.forEach(checker::expectNoOtherRecords);
        checker.unexplained.forEach((dataset, records) ->
                checker.report(Rule.STEP_TAKES_EFFECT_ONCE, "no step accounts for " + dataset + " with " + records));
        return checker.found;
    }

    private void replay(Life life) {
        life.done(Effect.Post.class).forEach(post -> accounts.merge(post.account(), post.change(), Balance::plus));
        life.done(Effect.Generation.class)
                .forEach(generation -> generations
                        .computeIfAbsent(generation.base(), base -> new ArrayList<>())
                        .add(generation.text()));
        for (Effect.Audit audit : life.done(Effect.Audit.class)) {
            Balance total = life.plan().shared().stream().map(accounts::get).reduce(Balance.NOTHING, Balance::plus);
            expect(Rule.TOTALS_HOLD, audit.report(), total.text());
        }
        expectAppends(life);
    }

    private void expectAppends(Life life) {
        Map<String, Integer> previous = new HashMap<>();
        for (Life.Expected expected : life.effects()) {
            if (expected.effect() instanceof Effect.Append append) {
                String dataset = append.dataset();
                appended.computeIfAbsent(dataset, name -> new HashSet<>()).add(append.text());
                List<String> records = unexplained.getOrDefault(dataset, List.of());
                int times = Collections.frequency(records, append.text());
                if (times < expected.least() || times > expected.most()) {
                    report(
                            Rule.STEP_TAKES_EFFECT_ONCE,
                            dataset + " has '" + append.text() + "' " + times + " times, and the steps of " + life
                                    + " ended " + life.outcome().completions());
                } else if (times == 1) {
                    int place = records.indexOf(append.text());
                    Integer before = previous.put(dataset, place);
                    if (before != null && place != before + 1) {
                        report(Rule.CONFLICTING_JOBS_NEVER_OVERLAP, dataset + " has the records of " + life + " apart");
                    }
                }
            }
        }
    }

    /** A generation that was made twice, or not at all, shifts the numbers of all later ones. */
    private void expectGenerations(String base, List<String> texts) {
        for (int index = Math.max(0, texts.size() - Workload.GENERATIONS_KEPT); index < texts.size(); index++) {
            String name = String.format(Locale.ROOT, "%s.G%04dV00", base, index % 9999 + 1);
            expect(Rule.STEP_TAKES_EFFECT_ONCE, name, texts.get(index));
        }
    }

    private void expectNoOtherRecords(String dataset, Set<String> texts) {
        unexplained.getOrDefault(dataset, List.of()).stream()
                .filter(text -> !texts.contains(text))
                .forEach(text -> report(Rule.STEP_TAKES_EFFECT_ONCE, "no step wrote '" + text + "' to " + dataset));
        unexplained.remove(dataset);
    }

    private void expect(Rule rule, String dataset, String text) {
        List<String> records = unexplained.remove(dataset);
        if (!List.of(text).equals(records)) {
            report(
                    rule,
                    dataset + " should hold [" + text + "], and "
                            + (records == null ? "is absent" : "holds " + records));
        }
    }

    private void report(Rule rule, String evidence) {
        found.add(new Violation(rule, evidence));
    }
}
