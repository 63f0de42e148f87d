package dev.jobplex.cli;

import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.JobInfo;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of waiting for jobs, the waiting, and the exit code that follows. */
final class Waiter {
    private static final Duration PAUSE = Duration.ofMillis(250);
    private static final Duration GROUP_PACE = Duration.ofSeconds(1);
    private static final int LARGEST_CODE = 4095;
    private static final int MOST_EXPLAINED = 10;

    @Option(names = "--max-rc", paramLabel = "N", description = "The highest code that is a success (default: 4).")
    int maxRc = 4;

    @Option(
            names = "--timeout",
            paramLabel = "S",
            description = "Stop waiting after this many seconds and exit 1; the jobs stay as they are.")
    @Nullable
    Double timeout;

    void validate() {
        if (maxRc < 0 || maxRc > LARGEST_CODE) {
            throw ApiException.badInput("--max-rc must be from 0 to " + LARGEST_CODE + ", not " + maxRc);
        }
        Amounts.timeoutNanos(timeout);
    }

    /** For a command that waits only under --wait. */
    void validate(boolean waits) {
        validate();
        if (timeout != null && !waits) {
            throw ApiException.badInput("--timeout needs --wait");
        }
    }

    /** Returns when all have ended, their groups can go no further, or the time is up. */
    Awaited await(List<String> jobIds, Session session, Terminal terminal) throws IOException, InterruptedException {
        List<String> all =
                jobIds.stream().map(id -> id.toUpperCase(Locale.ROOT)).toList();
        try (var groups = new GroupWatch(session, terminal, false)) {
            return await(all, all, new HashMap<>(), groups, session, terminal);
        }
    }

    /** The same for jobs that have just been submitted, and for the groups that they complete. */
    Awaited awaitSubmitted(List<JobInfo> jobs, Session session, Terminal terminal)
            throws IOException, InterruptedException {
        Map<String, JobInfo> latest = new HashMap<>();
        jobs.forEach(job -> latest.put(job.jobid(), job));
        try (var groups = new GroupWatch(session, terminal, true)) {
            return await(
                    jobs.stream().map(JobInfo::jobid).toList(),
                    groups.toAwait(jobs),
                    latest,
                    groups,
                    session,
                    terminal);
        }
    }

    /** Between two polls the user learns why a job is not running, or how far its group or flow is. */
    private Awaited await(
            List<String> all,
            List<String> first,
            Map<String, JobInfo> latest,
            GroupWatch groups,
            Session session,
            Terminal terminal)
            throws IOException, InterruptedException {
        long start = System.nanoTime();
        long allowed = Amounts.timeoutNanos(timeout);
        Map<String, JobInfo> polled = new HashMap<>();
        List<String> pending = first;
        boolean timeIsUp = false;
        try (var flows = new FlowProgress(terminal)) {
            while (!pending.isEmpty() && !timeIsUp) {
                long left = Math.max(0, allowed - (System.nanoTime() - start));
                Duration slice = groups.groups().isEmpty() ? flows.pace() : GROUP_PACE;
                List<JobInfo> jobs = pollWithin(Duration.ofNanos(left), slice, pending, latest, session);
                flows.close();
                groups.close();
                timeIsUp = System.nanoTime() - start >= allowed;
                for (int i = 0; i < jobs.size(); i++) {
                    latest.put(pending.get(i), jobs.get(i));
                    latest.put(jobs.get(i).jobid(), jobs.get(i));
                }
                pending = groups.toAwait(jobs);
                Set<String> awaited = Set.copyOf(pending);
                List<JobInfo> unfinished = jobs.stream()
                        .filter(job -> awaited.contains(job.jobid()) && !job.logsGroup())
                        .toList();
                if (!timeIsUp && unfinished.size() <= MOST_EXPLAINED) {
                    unfinished.forEach(job -> explain(job, polled.get(job.jobid()), terminal));
                }
                if (!timeIsUp && !pending.isEmpty() && !groups.show()) {
                    flows.show(unfinished, session);
                }
                jobs.forEach(job -> polled.put(job.jobid(), job));
            }
        }
        List<JobInfo> jobs = lastLook(all, latest, groups);
        if (timeIsUp && !pending.isEmpty()) {
            terminal.note("jobplex: the time is up, and "
                    + jobs.stream().filter(job -> !job.hasEnded()).count() + " of " + jobs.size()
                    + " jobs have not ended");
        }
        return new Awaited(jobs, groups.groups());
    }

    /** The jobs of a group have not been polled one by one. */
    private static List<JobInfo> lastLook(List<String> all, Map<String, JobInfo> latest, GroupWatch groups)
            throws IOException, InterruptedException {
        // An id may have been given in another spelling.
        List<String> ids = new ArrayList<>(all.stream()
                .map(id -> Objects.requireNonNull(latest.get(id)).jobid())
                .toList());
        groups.whole().stream().filter(id -> !ids.contains(id)).forEach(ids::add);
        latest.putAll(groups.lookUp(ids.stream()
                .filter(id -> !latest.containsKey(id)
                        || (latest.get(id).group() != null && !latest.get(id).hasEnded()))
                .toList()));
        return ids.stream().map(latest::get).filter(Objects::nonNull).toList();
    }

    /** If the time runs out while no member serves, the jobs are as they were last seen. */
    private static List<JobInfo> pollWithin(
            Duration left, Duration slice, List<String> jobIds, Map<String, JobInfo> latest, Session session)
            throws IOException, InterruptedException {
        long start = System.nanoTime();
        session.limitPatience(left);
        try {
            return poll(jobIds, left.compareTo(slice) < 0 ? left : slice, session);
        } catch (ApiException | Unreachable e) {
            if (System.nanoTime() - start < left.toNanos() || !latest.keySet().containsAll(jobIds)) {
                throw e;
            }
            return jobIds.stream()
                    .map(id -> Objects.requireNonNull(latest.get(id)))
                    .toList();
        } finally {
            session.limitPatience(null);
        }
    }

    /** Takes a moment at least unless all have ended, even if a busy or stopping member answers at once. */
    static List<JobInfo> poll(List<String> jobIds, Duration limit, Session session)
            throws IOException, InterruptedException {
        long start = System.nanoTime();
        Request request = Request.of("POST", "jobs", "wait")
                .with("timeout-ms", limit.toMillis())
                .twiceIsHarmless();
        byte[] ids = RecordJson.arrayOf(jobIds);
        List<JobInfo> jobs = List.of(session.repeatable(member -> member.call(request, ids, JobInfo[].class)));
        if (!jobs.stream().allMatch(JobInfo::hasEnded)) {
            TimeUnit.NANOSECONDS.sleep(Math.min(limit.toNanos(), PAUSE.toNanos()) - (System.nanoTime() - start));
        }
        return jobs;
    }

    /** A group's logging job has the worst code of its jobs, less those that were flushed or have been replaced. */
    int exitCode(Awaited awaited) {
        return awaited.leading().stream().allMatch(this::succeeded) ? Exit.SUCCESS : Exit.FAILED;
    }

    private boolean succeeded(JobInfo job) {
        String retcode = job.retcode();
        if (retcode == null) {
            // TYPRUN=SCAN and COPY end with no code unless the JCL is wrong.
            return job.hasEnded();
        }
        return retcode.equals(JobText.FLUSHED)
                || (retcode.startsWith("CC ") && Integer.parseInt(retcode.substring(3)) <= maxRc);
    }

    private static void explain(JobInfo job, @Nullable JobInfo before, Terminal terminal) {
        String reason = job.reasonNotRunning();
        if (reason != null && (before == null || !reason.equals(before.reasonNotRunning()))) {
            terminal.note(JobText.line(job));
        }
    }
}
