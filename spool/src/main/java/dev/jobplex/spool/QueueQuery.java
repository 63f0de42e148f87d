package dev.jobplex.spool;

import dev.jobplex.store.Sql;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The queue in the order of selection, as one member sees it.
 *
 * @param jobClass null for every class
 */
record QueueQuery(@Nullable String jobClass, Offer offer, boolean clustered) {

    /** The jobs of a span, whether or not they may run here. */
    Conditions within(QueueSpan span) {
        Conditions where = new Conditions();
        if (jobClass != null) {
            // With an equality, PostgreSQL may look for the class along the index of ranks.
            where.and("job_class BETWEEN ? AND ?", jobClass, jobClass);
        }
        if (span.equals(QueueSpan.ALL)) {
            return where;
        }
        where.and("job_rank BETWEEN ? AND ?", span.bestRank(), span.worstRank());
        if (span.bestRank() == span.worstRank()) {
            where.and("job_number BETWEEN ? AND ?", span.first(), span.last());
        }
        // Only this stops PostgreSQL at the end of the span.
        if (clustered && jobClass != null) {
            where.and("(job_class, job_rank, job_number) <= (?, ?, ?)", jobClass, span.worstRank(), span.last());
        } else if (clustered) {
            where.and("(job_rank, job_number) <= (?, ?)", span.worstRank(), span.last());
        }
        return where;
    }

    /** That a job's affinity and environment let it run here. */
    Conditions offered() {
        String member = "%," + offer.member() + ",%";
        Conditions where = new Conditions()
                .and(
                        "(affinity IS NULL OR affinity LIKE ?) AND (excluded IS NULL OR excluded NOT LIKE ?)",
                        member,
                        member);
        return offer.environments().isEmpty()
                ? where.and("environment IS NULL")
                : where.and("(environment IS NULL OR environment = ANY (?))", (Object)
                        offer.environments().toArray(String[]::new));
    }

    String order() {
        return (jobClass == null ? " ORDER BY" : " ORDER BY job_class,") + " job_rank, job_number";
    }

    /** Each row has the rank, number, name and class of a job, and whether it is {@link #offered}. */
    <T> List<T> list(Sql sql, QueueSpan span, int limit, Sql.Row<T> mapper) {
        Conditions offered = offered();
        Conditions within = within(span);
        List<Object> values = new ArrayList<>(offered.values());
        values.addAll(within.values());
        return sql.list(
                "SELECT job_rank, job_number, name, job_class, " + offered.text() + " FROM job_queue WHERE "
                        + within.text() + order() + " LIMIT " + limit,
                mapper,
                values.toArray());
    }
}
