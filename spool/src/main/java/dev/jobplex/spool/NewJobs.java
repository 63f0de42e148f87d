package dev.jobplex.spool;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Jobs that enter the spool in one transaction; see {@link Submissions#prepare}.
 *
 * @param firstNumber null unless their numbers have been reserved
 */
public record NewJobs(List<NewJob> jobs, @Nullable Long firstNumber) {
    public static NewJobs unnumbered(List<NewJob> jobs) {
        return new NewJobs(jobs, null);
    }

    /** Whether one defines a job group or asks to join one, even in vain. */
    boolean concernGroups() {
        return jobs.stream().anyMatch(job -> job.role() != null);
    }
}
