package dev.jobplex.initiator;

import dev.jobplex.catalog.CatalogTransaction;
import dev.jobplex.spool.Directives;
import dev.jobplex.spool.JobLog;
import dev.jobplex.spool.JobRecord;
import dev.jobplex.spool.JobResult;
import dev.jobplex.spool.JobState;
import dev.jobplex.spool.NewJobs;
import dev.jobplex.spool.Outputs;
import dev.jobplex.spool.Part;
import dev.jobplex.spool.Progress;
import dev.jobplex.store.FileSession;
import dev.jobplex.store.Sql;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.SortedSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * All that one SQL transaction makes of a step: catalog changes, output, submitted jobs, log and progress.
 *
 * @param result set if the job ends here
 * @param carriedOver the data sets for which the job must keep its locks until its next step
 */
record Commit(
        FileSession files,
        CatalogTransaction catalog,
        List<Part> output,
        NewJobs submitted,
        JobLog log,
        Progress progress,
        @Nullable JobResult result,
        Supplier<SortedSet<String>> carriedOver) {

    void sync() throws IOException {
        catalog.sync();
        files.sync(Part.files(output));
    }

    /** Does nothing if it has been applied before, as when a reply was lost. */
    JobRecord apply(Sql sql, JobRecord current, Services services) {
        if (result == null && current.progress().next() == progress.next()) {
            return current;
        }
        JobLog lines = log.draft();
        catalog.commit(sql).forEach(name -> lines.system(StepMessages.disposition(name, "ROLLED OFF")));
        Outputs.append(sql, current.id(), output, files);
        for (JobRecord child : services.submissions().enter(sql, submitted, files)) {
            lines.system("JPX041I JOB " + child.name() + "(" + child.id() + ") SUBMITTED");
        }
        Instant now = services.clock().instant();
        JobRecord after = current.running(progress, now);
        if (result != null) {
            Outputs.dispose(sql, after, result.isNormal());
            after = after.ended(result, progress, now);
        }
        JobRecord directed = asDirected(after, current.directives(), lines);
        lines.store(sql);
        if (directed.run() != after.run()) {
            services.spool().endedInPassing(sql, current, after);
        }
        return directed;
    }

    /** Carries out what operators ordered while the step ran. Being part of its commit, that happens exactly once. */
    private JobRecord asDirected(JobRecord job, Directives directives, JobLog lines) {
        Integer from = directives.againFrom();
        JobRecord next = job;
        if (job.isPurged()) {
            lines.hasp(250, "PURGED");
        } else if (job.state() == JobState.ENDED && from != null) {
            lines.hasp(890, "RESTARTED");
            next = job.rerun(from);
        } else if (job.state() == JobState.RUNNING && directives.evict() && !job.cancelled()) {
            next = evictedIfSafe(job, lines);
        }
        if (next.state() != JobState.QUEUED || directives.hold() == Directives.Hold.NONE) {
            return next;
        }
        lines.hasp(101, "HELD");
        return next.handedOver(JobState.HELD, null).directed(Directives.NONE.holding(directives.hold()));
    }

    private JobRecord evictedIfSafe(JobRecord job, JobLog lines) {
        SortedSet<String> needed = carriedOver.get();
        if (!needed.isEmpty()) {
            lines.both("JPX062I " + job.name() + " - NOT QUEUED AGAIN YET, SINCE IT MUST KEEP " + needed.first());
            return job;
        }
        lines.both("JPX061I " + job.name() + " - QUEUED AGAIN, TO GO ON FROM STEP "
                + progress.steps().get(progress.next()).name());
        return job.evicted();
    }
}
