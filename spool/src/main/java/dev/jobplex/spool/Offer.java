package dev.jobplex.spool;

import java.util.List;
import java.util.Set;

/**
 * Which jobs a member can run. Stored as JSON.
 *
 * @param initiators each initiator's classes in order of preference; an empty list serves every class
 * @param environments its scheduling environments
 */
public record Offer(String member, List<List<String>> initiators, Set<String> environments) {
    public boolean fits(JobRecord job) {
        return isAllowed(job.terms()) && hasEnvironment(job.terms()) && serves(job.jobClass());
    }

    /** Whether SYSAFF or SYSTEM lets the job run here. */
    public boolean isAllowed(Terms terms) {
        return (terms.affinity().isEmpty() || terms.affinity().contains(member))
                && !terms.excluded().contains(member);
    }

    public boolean hasEnvironment(Terms terms) {
        return terms.environment() == null || environments.contains(terms.environment());
    }

    public boolean serves(String jobClass) {
        return initiators.stream().anyMatch(classes -> classes.isEmpty() || classes.contains(jobClass));
    }
}
