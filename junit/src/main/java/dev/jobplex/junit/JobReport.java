package dev.jobplex.junit;

import dev.jobplex.member.api.JobInfo;
import dev.jobplex.member.api.SpoolFile;
import dev.jobplex.member.api.SysoutService;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells what became of a job. The home folder goes with the test, so a failure has to carry its own evidence. */
record JobReport(TemporarySite site, JobInfo job) {
    private static final int LAST_LINES = 20;

    /** The job, its steps and what was said of its JCL. */
    String summary() {
        List<String> lines = new ArrayList<>();
        lines.add(job.jobname() + "(" + job.jobid() + ") "
                + Objects.requireNonNullElse(job.retcode(), job.state())
                + (job.reasonNotRunning() == null ? "" : ": " + job.reasonNotRunning()));
        for (JobInfo.Step step : job.steps()) {
            lines.add(String.format(
                    Locale.ROOT,
                    "  %-17s %-8s %s",
                    step.name(),
                    step.program(),
                    Objects.requireNonNullElse(step.completion(), "not ended")));
        }
        lines.addAll(job.diagnostics());
        return String.join("\n", lines);
    }

    /** Adds the end of JESYSMSG, and of the output of each step that did not end with CC 0000. */
    String full() {
        Set<String> suspects = job.steps().stream()
                .filter(step -> !"CC 0000".equals(step.completion()))
                .map(JobInfo.Step::name)
                .collect(Collectors.toSet());
        return site.call(job.jobid(), desk -> {
            var text = new StringBuilder(summary());
            for (SpoolFile file : desk.jobs().outputs(job.jobid())) {
                if (file.step() == null ? file.ddname().equals("JESYSMSG") : suspects.contains(file.step())) {
                    text.append(end(desk.sysouts(), file));
                }
            }
            return text.toString();
        });
    }

    private String end(SysoutService sysouts, SpoolFile file) throws IOException {
        Deque<String> last = new ArrayDeque<>();
        sysouts.readText(job.jobid(), Integer.parseInt(file.id()), 0, Long.MAX_VALUE, (line, isLine) -> {
            last.add(new String(line, StandardCharsets.UTF_8).stripTrailing());
            if (last.size() > LAST_LINES) {
                last.remove();
            }
        });
        String heading = "\n--- " + (last.size() == LAST_LINES ? "the end of " : "") + file.label() + " ---\n";
        return last.isEmpty() ? "" : heading + String.join("\n", last);
    }
}
