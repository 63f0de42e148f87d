package dev.jobplex.cli;

import dev.jobplex.member.api.JobInfo;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Tells how far a running flow is: on one line of a terminal, and on a new line now and then anywhere else. */
final class FlowProgress implements AutoCloseable {
    private static final int MOST_ASKED = 4;
    /** A line that wraps cannot be written over. */
    private static final int WIDTH = 79;

    private final Terminal terminal;
    private boolean shown;

    FlowProgress(Terminal terminal) {
        this.terminal = terminal;
    }

    /** How long to wait between two showings. */
    Duration pace() {
        return Duration.ofSeconds(terminal.isInteractive() ? 1 : 5);
    }

    /** Shows the first of the jobs that runs a flow. */
    void show(List<JobInfo> jobs, Session session) throws IOException, InterruptedException {
        List<JobInfo> active = jobs.stream()
                .filter(job -> job.status() == JobInfo.Status.ACTIVE)
                .limit(MOST_ASKED)
                .toList();
        for (JobInfo job : active) {
            Optional<String> line = session.ifAnswered(
                            member -> FlowText.of(job, member).map(flow -> FlowText.line(job, flow)))
                    .orElse(Optional.empty());
            if (line.isPresent()) {
                shown = terminal.isInteractive();
                String text = line.get().replaceAll("\\p{Cc}", "?");
                terminal.notePart(shown ? text.substring(0, Math.min(text.length(), WIDTH)) : text + "\n");
                return;
            }
        }
    }

    /** Clears the line. */
    @Override
    public void close() {
        if (shown) {
            terminal.eraseNote();
            shown = false;
        }
    }
}
