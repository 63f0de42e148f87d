package dev.jobplex.junit;

import dev.jobplex.member.api.JobInfo;
import dev.jobplex.member.api.JobService;
import dev.jobplex.spool.SpoolException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;

/** Submits jobs and waits for them. None is left behind to hold data sets that a later test needs. */
final class JobRun {
    private JobRun() {}

    static List<JobResult> run(TemporarySite site, Jcl jcl) {
        List<String> ids = site.call(jcl.name(), desk -> desk.jobs().submit(jcl.submission(), jcl.cards())).stream()
                .map(JobInfo::jobid)
                .toList();
        List<JobInfo> jobs;
        try {
            jobs = site.begin(desk -> desk.jobs().await(ids, jcl.timeout())).get();
        } catch (ExecutionException e) {
            throw TemporarySite.failure(jcl.name(), Objects.requireNonNullElse(e.getCause(), e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw giveUp(site, ids, jcl.name() + " had not ended when the test was interrupted");
        }
        if (!jobs.stream().allMatch(JobInfo::hasEnded)) {
            throw giveUp(
                    site,
                    ids,
                    jcl.name() + " had not ended after " + jcl.timeout().toMillis() + " ms");
        }
        return jobs.stream().map(job -> new JobResult(site, job)).toList();
    }

    private static AssertionError giveUp(TemporarySite site, List<String> ids, String why) {
        List<JobInfo> late = site.call(why, desk -> desk.jobs().await(ids, Duration.ZERO)).stream()
                .filter(job -> !job.hasEnded())
                .toList();
        String reports =
                late.stream().map(job -> new JobReport(site, job).full()).collect(Collectors.joining("\n"));
        for (JobInfo job : late) {
            site.call(why, desk -> cancel(desk.jobs(), job));
        }
        return new AssertionError(why + ", and has been cancelled\n" + reports);
    }

    private static JobInfo cancel(JobService jobs, JobInfo job) throws IOException {
        try {
            return jobs.cancel(job.jobid());
        } catch (SpoolException endedMeanwhile) {
            return job;
        }
    }
}
