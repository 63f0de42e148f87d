package dev.jobplex.cli;

import dev.jobplex.records.Printable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The summary of a check.
 *
 * @param ready the jobs that nothing blocks, though some may need preparations
 * @param blockers those that block the most jobs come first
 */
record Readiness(
        int jobs,
        List<CheckedJob.Name> ready,
        List<Entry> blockers,
        List<Entry> preparations,
        boolean catalogSearched) {
    private static final int WIDTH = 100;
    private static final String INDENT = "      ";

    record Entry(Need.Kind kind, String name, String detail, List<CheckedJob.Name> jobs) {}

    static Readiness of(Map<CheckedJob.Name, Set<Need>> needsByJob, boolean catalogSearched) {
        Map<Need, List<CheckedJob.Name>> jobsByNeed = new LinkedHashMap<>();
        List<CheckedJob.Name> ready = new ArrayList<>();
        needsByJob.forEach((job, needs) -> {
            needs.forEach(need ->
                    jobsByNeed.computeIfAbsent(need, first -> new ArrayList<>()).add(job));
            if (needs.stream().noneMatch(need -> need.kind().blocks())) {
                ready.add(job);
            }
        });
        List<Entry> entries = jobsByNeed.entrySet().stream()
                .map(e -> new Entry(
                        e.getKey().kind(), e.getKey().name(), e.getKey().detail(), e.getValue()))
                .sorted(Comparator.<Entry>comparingInt(entry -> -entry.jobs().size())
                        .thenComparing(Entry::kind)
                        .thenComparing(Entry::name))
                .toList();
        return new Readiness(
                needsByJob.size(),
                ready,
                entries.stream().filter(entry -> entry.kind().blocks()).toList(),
                entries.stream().filter(entry -> !entry.kind().blocks()).toList(),
                catalogSearched);
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        long unprepared = preparations.stream()
                .flatMap(entry -> entry.jobs().stream())
                .distinct()
                .filter(Set.copyOf(ready)::contains)
                .count();
        lines.add(ready.size() + " of " + Words.count(jobs, "job") + " ready"
                + (unprepared == 0 ? "" : ", " + unprepared + " of them after the preparations below"));
        addNames(ready, lines);
        if (!blockers.isEmpty()) {
            lines.addAll(List.of("", Words.count(jobs - ready.size(), "job") + " blocked:"));
            for (Entry entry : blockers) {
                lines.add("  " + describe(entry) + " - blocks "
                        + Words.count(entry.jobs().size(), "job"));
                addNames(entry.jobs(), lines);
            }
        }
        if (blockers.stream().anyMatch(entry -> entry.kind() == Need.Kind.MISSING_PROGRAM)) {
            lines.add("  The setting 'programs' can replace a program with a command, or with no-op.");
        }
        if (!preparations.isEmpty()) {
            lines.addAll(List.of("", "Preparations:"));
            preparations.forEach(entry -> lines.add("  " + describe(entry) + " - for "
                    + Words.count(entry.jobs().size(), "job")));
        }
        if (!catalogSearched && !(blockers.isEmpty() && preparations.isEmpty())) {
            lines.addAll(List.of("", "No member is running, so cataloged libraries were not searched."));
        }
        return lines.stream().map(Printable::pictured).toList();
    }

    private static String describe(Entry entry) {
        return entry.kind().words() + " " + entry.name()
                + (entry.detail().isEmpty() ? "" : " (" + entry.detail() + ")");
    }

    private static void addNames(List<CheckedJob.Name> names, List<String> lines) {
        var line = new StringBuilder();
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i) + (i + 1 < names.size() ? "," : "");
            if (!line.isEmpty() && line.length() + 1 + name.length() > WIDTH) {
                lines.add(line.toString());
                line.setLength(0);
            }
            line.append(line.isEmpty() ? INDENT : " ").append(name);
        }
        if (!line.isEmpty()) {
            lines.add(line.toString());
        }
    }
}
