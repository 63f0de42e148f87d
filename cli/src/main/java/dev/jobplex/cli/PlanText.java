package dev.jobplex.cli;

import dev.jobplex.member.api.PlanInfo;
import dev.jobplex.member.api.PlanService;
import dev.jobplex.plan.Finding;
import dev.jobplex.plan.Footprint.Access;
import dev.jobplex.spool.JobLog;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A plan for a terminal of 100 columns. What matters most comes last, where it stays in sight. */
final class PlanText {
    private static final int WIDTH = 100;
    private static final int WIDEST_NAME = 44;
    private static final int WIDEST_FILE = 36;
    private static final int MOST_NAMED = 12;
    private static final int MOST_ON_PATH = 40;
    private static final List<Access> ACCESSES =
            List.of(Access.CREATE, Access.WRITE, Access.UPDATE, Access.READ, Access.REFER, Access.DELETE);

    private final PlanInfo plan;
    private final List<String> sections = new ArrayList<>();

    PlanText(PlanInfo plan) {
        this.plan = plan;
        jobs();
        datasets();
        queues();
        if (!plan.findings().isEmpty()) {
            sections.add(plan.findings().stream().map(PlanText::finding).collect(Collectors.joining("\n")));
        }
        summary();
    }

    @Override
    public String toString() {
        return String.join("\n\n", sections);
    }

    private void jobs() {
        var table = new Table("JOB", "TAKES", "START", "END", "INIT", "WAITS", "NOTES", "FILE");
        Set<Integer> critical = new HashSet<>(plan.criticalPath());
        for (int index = 0; index < plan.jobs().size(); index++) {
            PlanInfo.Job job = plan.jobs().get(index);
            PlanInfo.Slot slot = job.slot();
            String place = job.file() + ":" + job.line();
            String file =
                    place.length() > WIDEST_FILE ? "..." + place.substring(place.length() - WIDEST_FILE + 3) : place;
            if (slot == null) {
                table.add(job.label(), null, null, null, null, null, "not run", file);
                continue;
            }
            String notes = (critical.contains(index) ? "critical " : "")
                    + (job.barriers().isEmpty() ? "" : "barrier");
            table.add(
                    job.label(),
                    Span.text(job.takes()) + (job.recorded() ? "" : "?"),
                    Span.text(slot.start()),
                    Span.text(slot.end()),
                    slot.initiator(),
                    slot.start() == slot.selected() ? null : Span.text(slot.start() - slot.selected()),
                    notes.isEmpty() ? null : notes.strip(),
                    file);
        }
        if (!plan.jobs().isEmpty()) {
            sections.add(table.toString());
        }
    }

    private void datasets() {
        if (plan.datasets().isEmpty()) {
            return;
        }
        int width = nameWidth(
                "DATA SET",
                plan.datasets().stream()
                        .flatMap(dataset -> usesByName(dataset).keySet().stream())
                        .toList());
        List<String> lines = new ArrayList<>(List.of(JobLog.padded("DATA SET", width) + "EXISTS  USE     JOBS"));
        for (PlanInfo.Dataset dataset : plan.datasets()) {
            Boolean exists = dataset.exists();
            String state = exists == null ? "-" : exists ? "yes" : "no";
            usesByName(dataset).forEach((name, uses) -> {
                boolean fits = name.length() <= WIDEST_NAME;
                if (!fits) {
                    lines.add(name);
                }
                String start = JobLog.padded(fits ? name : "", width)
                        + JobLog.padded(name.equals(dataset.name()) ? state : "", 8);
                lines.addAll(users(start, uses));
            });
        }
        sections.add(String.join("\n", lines));
    }

    /** The whole comes first, and then its members, generations and parts, indented. */
    private static Map<String, List<PlanInfo.Use>> usesByName(PlanInfo.Dataset dataset) {
        Map<String, List<PlanInfo.Use>> byName = new LinkedHashMap<>();
        byName.put(dataset.name(), new ArrayList<>());
        for (PlanInfo.Use use : dataset.uses()) {
            String name = use.name();
            if (!name.equals(dataset.name())) {
                name = "  "
                        + name.substring(
                                name.startsWith(dataset.name()) ? dataset.name().length() : 0);
            }
            byName.computeIfAbsent(name, first -> new ArrayList<>()).add(use);
        }
        return byName;
    }

    private List<String> users(String start, List<PlanInfo.Use> uses) {
        List<String> lines = new ArrayList<>();
        for (Access access : ACCESSES) {
            List<Integer> jobs = uses.stream()
                    .filter(use -> use.access() == access)
                    .map(PlanInfo.Use::job)
                    .distinct()
                    .toList();
            if (!jobs.isEmpty()) {
                String left = lines.isEmpty() ? start : " ".repeat(start.length());
                lines.add(wrapped(left + JobLog.padded(lower(access), 8), few(jobs)));
            }
        }
        return lines.isEmpty() ? List.of(start.stripTrailing()) : lines;
    }

    private void queues() {
        if (plan.contention().isEmpty()) {
            return;
        }
        int width = nameWidth(
                "JOBS QUEUE FOR",
                plan.contention().stream().map(PlanText::queueName).toList());
        List<String> lines = new ArrayList<>(List.of(JobLog.padded("JOBS QUEUE FOR", width) + "WAITS    ENQ   JOBS"));
        for (PlanInfo.Contention queue : plan.contention()) {
            String start = JobLog.padded(queueName(queue), width)
                    + JobLog.padded(queue.waits() == 0 ? "-" : Span.text(queue.waits()), 9);
            lines.add(wrapped(start + "excl  ", few(queue.exclusive())));
            if (!queue.shared().isEmpty()) {
                lines.add(wrapped(" ".repeat(start.length()) + "shr   ", few(queue.shared())));
            }
        }
        sections.add(String.join("\n", lines));
    }

    private static String queueName(PlanInfo.Contention queue) {
        return queue.jobName() ? "job name " + queue.name() : queue.name();
    }

    private void summary() {
        List<String> lines = new ArrayList<>();
        lines.add(Words.count(plan.jobs().size(), "job") + ", "
                + Words.count(plan.datasets().size(), "data set") + ", " + countFindings(plan) + ".");
        if (!plan.criticalPath().isEmpty()) {
            List<String> path = new ArrayList<>(labels(plan.criticalPath()));
            if (path.size() > MOST_ON_PATH) {
                List<String> middle = path.subList(MOST_ON_PATH / 2, path.size() - MOST_ON_PATH / 2 + 1);
                String left = "(" + middle.size() + " more)";
                middle.clear();
                middle.add(left);
            }
            lines.add(wrapped("Critical path: ", String.join(" > ", path) + ", " + Span.text(plan.shortest())));
            lines.add(expectedEnd(plan));
        }
        List<Integer> guessed = guessed(plan);
        if (!guessed.isEmpty()) {
            String which = plan.jobs().stream().anyMatch(PlanInfo.Job::recorded)
                    ? "No time is recorded for " + few(guessed) + " (marked ?). Each is taken to need "
                            + Span.text(plan.assumed()) + ", the median of the others."
                    : "No job has a recorded time. Each is taken to need " + Span.text(plan.assumed())
                            + ", so the times show only the order.";
            lines.add(wrapped("", which));
        }
        if (plan.dependencies().isEmpty()
                && plan.findings().stream().anyMatch(finding -> finding.kind() == Finding.Kind.UNORDERED)) {
            lines.add("The files give the jobs no order. 'jobplex plan --group' writes the one that the list needs.");
        }
        sections.add(String.join("\n", lines));
    }

    private static List<Integer> guessed(PlanInfo plan) {
        List<Integer> guessed = new ArrayList<>();
        for (int index = 0; index < plan.jobs().size(); index++) {
            PlanInfo.Job job = plan.jobs().get(index);
            if (job.slot() != null && !job.recorded()) {
                guessed.add(index);
            }
        }
        return guessed;
    }

    private static String expectedEnd(PlanInfo plan) {
        return "Expected end: after " + Span.text(plan.end()) + " on " + Words.count(plan.initiators(), "initiator")
                + "; one by one the jobs take " + Span.text(plan.serial()) + ".";
    }

    /** @param plan that of the group's file */
    static String ofGroup(PlanService.Grouped group, PlanInfo plan) {
        int guessed = guessed(plan).size();
        long doubts = plan.findings().stream()
                .filter(finding -> finding.severity() != Finding.Severity.NOTE)
                .count();
        return "Group " + group.name() + " has " + Words.count(group.jobs(), "job") + ", and its longest chain "
                + group.longestChain() + ".\n" + expectedEnd(plan)
                + (guessed == 0
                        ? ""
                        : "\nThat assumes " + Span.text(plan.assumed()) + " for " + Words.count(guessed, "job")
                                + " with no recorded time.")
                + (doubts == 0
                        ? ""
                        : "\nIts own plan has " + countFindings(plan) + ": see 'jobplex plan' of the file.");
    }

    static String countFindings(PlanInfo plan) {
        String counts = Arrays.stream(Finding.Severity.values())
                .map(severity -> Words.count(
                        plan.findings().stream()
                                .filter(finding -> finding.severity() == severity)
                                .count(),
                        lower(severity)))
                .filter(count -> !count.startsWith("0 "))
                .collect(Collectors.joining(", "));
        return counts.isEmpty() ? "no findings" : counts;
    }

    static String finding(Finding finding) {
        return wrapped(JobLog.padded(lower(finding.severity()) + ":", 9), finding.message());
    }

    private List<String> labels(List<Integer> jobs) {
        return jobs.stream().map(job -> plan.jobs().get(job).label()).toList();
    }

    private String few(List<Integer> jobs) {
        return jobs.size() <= MOST_NAMED
                ? String.join(" ", labels(jobs))
                : String.join(" ", labels(jobs.subList(0, MOST_NAMED - 1))) + " and " + (jobs.size() - MOST_NAMED + 1)
                        + " more";
    }

    private static int nameWidth(String heading, List<String> names) {
        int longest = names.stream().mapToInt(String::length).max().orElse(0);
        return Math.max(heading.length(), Math.min(WIDEST_NAME, longest)) + 2;
    }

    /** Further lines are indented as far as {@code start} is long. */
    private static String wrapped(String start, String text) {
        StringBuilder lines = new StringBuilder(start);
        int column = start.length();
        for (String word : text.split(" ", -1)) {
            if (column > start.length()) {
                boolean fits = column + 1 + word.length() <= WIDTH;
                lines.append(fits ? " " : "\n" + " ".repeat(start.length()));
                column = fits ? column + 1 : start.length();
            }
            lines.append(word);
            column += word.length();
        }
        return lines.toString();
    }

    private static String lower(Enum<?> word) {
        return word.name().toLowerCase(Locale.ROOT);
    }
}
