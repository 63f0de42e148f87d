package dev.jobplex.member.schedule;

import dev.jobplex.initiator.Services;
import dev.jobplex.jcl.model.StepEnd;
import dev.jobplex.member.api.ScheduleInfo.Outcome;
import dev.jobplex.member.events.EventType;
import dev.jobplex.member.schedule.Run.Verdict;
import dev.jobplex.spool.GroupState;
import dev.jobplex.spool.GroupSummary;
import dev.jobplex.spool.JobId;
import dev.jobplex.spool.JobRecord;
import dev.jobplex.spool.JobResult;
import dev.jobplex.spool.JobSearches;
import dev.jobplex.spool.JobState;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds out from the spool how the jobs of firings have ended. */
record Ends(Services services) {

    void follow(Ledger ledger, Predicate<Run> wanted) {
        for (Run run : ledger.runs()) {
            if (run.outcome() != Outcome.SUBMITTED || !wanted.test(run)) {
                continue;
            }
            Run.End before = run.end();
            Run.End end = endOf(run, ledger.now());
            Run now = ledger.put(run.ended(end));
            if (end != null && (before == null || !before.at().equals(end.at()))) {
                String how = end.verdict() == Verdict.PURGED ? "was purged" : "ended";
                ledger.tell(
                        EventType.SCHEDULE_ENDED, now, how + (end.retcode() == null ? "" : " " + end.retcode()), null);
                if (before == null && now.hasSucceeded() && end.at().isAfter(run.since()) && isFirstRun(run)) {
                    ledger.noteTime(Duration.between(run.since(), end.at()));
                }
            }
        }
    }

    /** The wait for a restart says nothing of how long the work takes. */
    private boolean isFirstRun(Run run) {
        return run.jobs().stream()
                .flatMap(job -> services.spool().find(new JobId(job)).stream())
                .allMatch(job -> job.run() == 1);
    }

    private Run.@Nullable End endOf(Run run, Instant now) {
        List<JobRecord> jobs = new ArrayList<>();
        // The last job is the likeliest to be still there.
        for (int i = run.jobs().size() - 1; i >= 0; i--) {
            JobRecord job = services.spool().find(new JobId(run.jobs().get(i))).orElse(null);
            if (job != null && job.state() != JobState.ENDED) {
                return null;
            }
            Stream.ofNullable(job).forEach(jobs::add);
        }
        Run.End before = run.end();
        Verdict verdict =
                jobs.stream().map(this::verdict).max(Comparator.naturalOrder()).orElse(Verdict.PURGED);
        if (before != null && jobs.size() < run.jobs().size()) {
            // Purging a failed job mends nothing, but a group gives up its name.
            boolean freed = before.verdict() == Verdict.SUSPENDED && verdict != Verdict.SUSPENDED;
            return freed ? new Run.End(before.at(), before.retcode(), Verdict.FAILED) : before;
        }
        return new Run.End(
                jobs.stream()
                        .flatMap(job -> Stream.ofNullable(job.times().ended()))
                        .max(Comparator.naturalOrder())
                        .orElse(now),
                jobs.stream()
                        .flatMap(job -> Stream.ofNullable(job.result()))
                        .max(Comparator.comparingInt(Ends::gravity))
                        .map(JobResult::retcode)
                        .orElse(null),
                verdict);
    }

    /** A group has rules of its own for what is an error. */
    private Verdict verdict(JobRecord job) {
        GroupState group = job.isGroup()
                ? services.groups().summary(job.id()).map(GroupSummary::state).orElse(null)
                : null;
        if (group == GroupState.SUSPENDED) {
            return Verdict.SUSPENDED;
        }
        boolean good =
                group != null ? group == GroupState.COMPLETE : gravity(job.result()) <= JobSearches.HIGHEST_GOOD_CODE;
        return good ? Verdict.GOOD : Verdict.FAILED;
    }

    private static int gravity(@Nullable JobResult result) {
        if (result == null || result == JobResult.Failure.FLUSHED) {
            return -1;
        }
        return result instanceof JobResult.Completed completed && completed.end() instanceof StepEnd.Returned returned
                ? returned.code()
                : Integer.MAX_VALUE;
    }
}
