package dev.jobplex.member.command;

import dev.jobplex.spool.JobRecord;
import dev.jobplex.spool.JobState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The jobs that have one of these numbers or names, and pass every filter. */
record JobSelector(List<Range> numbers, List<String> names, List<JobFilter> filters) {
    static final JobSelector EVERY_JOB = new JobSelector(List.of(Range.ALL), List.of(), List.of());

    boolean selects(JobRecord job, Instant now) {
        boolean named = numbers.stream().anyMatch(range -> range.has(job.id().number()))
                || names.stream().anyMatch(name -> Mask.matches(name, job.name()));
        return named && filters.stream().allMatch(filter -> filter.passes(job, now));
    }

    /** Whether the job is named on its own, so that a refusal is news. In a range or under a wildcard it is passed over. */
    boolean singlesOut(JobRecord job) {
        return names.contains(job.name())
                || numbers.contains(new Range(job.id().number(), job.id().number()));
    }

    /** Whether the operator gave a filter. */
    boolean isFiltered() {
        return filters.stream().anyMatch(filter -> filter.field() != JobFilter.Field.LOGGING);
    }

    boolean asksForEndedJobs() {
        return filters.contains(new JobFilter(JobFilter.Field.QUEUE, Operand.Relation.EQUAL, "OUT"));
    }

    /** The numbers to look through: in order, and none twice. */
    List<Range> spans() {
        if (!names.isEmpty()) {
            return List.of(Range.ALL);
        }
        List<Range> spans = new ArrayList<>();
        long covered = -1;
        for (Range range :
                numbers.stream().sorted(Comparator.comparingLong(Range::first)).toList()) {
            if (range.last() > covered) {
                spans.add(new Range(Math.max(range.first(), covered + 1), range.last()));
                covered = range.last();
            }
        }
        return spans;
    }

    /** A pattern that every selected job's name matches, if one is at hand. */
    @Nullable
    String commonName() {
        return numbers.isEmpty() && names.size() == 1 ? names.get(0) : common(JobFilter.Field.JOBMASK);
    }

    /** The same for a field that has names. */
    @Nullable
    String common(JobFilter.Field field) {
        return filters.stream()
                .filter(filter -> filter.field() == field && filter.relation() == Operand.Relation.EQUAL)
                .map(JobFilter::value)
                .filter(mask -> !mask.contains("_"))
                .findFirst()
                .orElse(null);
    }

    /** The states that a selected job may have. */
    Set<JobState> states() {
        Set<JobState> states = EnumSet.allOf(JobState.class);
        filters.forEach(filter -> states.removeIf(filter::rulesOut));
        return states;
    }
}
