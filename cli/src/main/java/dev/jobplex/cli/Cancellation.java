package dev.jobplex.cli;

import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.JobInfo;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/** Takes back the jobs of a command that ends before them. */
final class Cancellation {
    private Cancellation() {}

    /** The latest goes first, so that cancelling a running job does not let a queued one start. */
    static void of(List<String> jobIds, Context context, Consumer<String> onCanceled) {
        for (int i = jobIds.size() - 1; i >= 0; i--) {
            String jobId = jobIds.get(i);
            try {
                context.member().call(Request.of("POST", "jobs", jobId, "cancel"), JobInfo.class);
                onCanceled.accept(jobId);
            } catch (IOException | Unreachable | ApiException e) {
                boolean hasEnded = e instanceof ApiException refusal && refusal.kind() == ApiException.Kind.CONFLICT;
                if (!hasEnded) {
                    context.terminal().note("jobplex: " + jobId + " is not canceled: " + e.getMessage());
                }
            }
        }
    }
}
