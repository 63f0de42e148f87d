package dev.jobplex.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.Checked;
import dev.jobplex.member.api.FlowInfo;
import dev.jobplex.member.api.JobFilter;
import dev.jobplex.member.api.JobInfo;
import dev.jobplex.member.api.JobService;
import dev.jobplex.member.api.LockInfo;
import dev.jobplex.member.api.SpoolFile;
import dev.jobplex.member.api.Submission;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A spool in memory. A job such as {@code //A JOB 'CC 0004'} ends so at once; any other when the test ends it. */
final class MemoryJobs implements JobService {
    private static final Pattern JOB_CARD = Pattern.compile("(?m)^//(\\w+) +JOB(?: '(.*)')?");

    final List<Submission> submissions = new ArrayList<>();
    final List<LockInfo> locks = new ArrayList<>();
    volatile Runnable beforeWait = () -> {};

    private final Map<String, Job> jobs = new TreeMap<>();
    private final Map<String, List<String>> idsByKey = new HashMap<>();
    private int waiting;
    private int wakeUps;

    @Override
    public FlowInfo flow(String jobId) {
        return FlowInfo.NONE;
    }

    private static final class Job {
        final Map<String, List<String>> output = new LinkedHashMap<>();
        String name;
        String retcode;
        String restartStep;
        boolean held;
        int attempt = 1;
    }

    synchronized void end(String jobId, String retcode) {
        job(jobId).retcode = retcode;
        notifyAll();
    }

    synchronized void print(String jobId, String label, String line) {
        job(jobId).output.computeIfAbsent(label, l -> new ArrayList<>()).add(line);
    }

    synchronized void rollBack(String jobId, String label) {
        job(jobId).output.remove(label);
        job(jobId).attempt++;
    }

    synchronized int submitted() {
        return submissions.size();
    }

    synchronized int waiting() {
        return waiting;
    }

    synchronized void wake() {
        wakeUps++;
        notifyAll();
    }

    synchronized String restartStep(String jobId) {
        return job(jobId).restartStep;
    }

    @Override
    public List<JobInfo> submit(Submission submission, InputStream deck) throws IOException {
        String text = new String(deck.readAllBytes(), UTF_8);
        synchronized (this) {
            submissions.add(submission);
            List<String> ids = idsByKey.computeIfAbsent(
                    submission.requestKey(),
                    key -> JOB_CARD.matcher(text)
                            .results()
                            .map(card -> add(card.group(1), card.group(2)))
                            .toList());
            if (ids.isEmpty()) {
                throw ApiException.badInput(submission.fileName() + " holds no job");
            }
            return ids.stream().map(this::get).toList();
        }
    }

    private String add(String name, String retcode) {
        String id = "JOB%05d".formatted(jobs.size() + 1);
        var job = new Job();
        job.name = name;
        job.retcode = retcode;
        jobs.put(id, job);
        print(id, "JESMSGLG", "$HASP100 " + name);
        return id;
    }

    @Override
    public synchronized JobInfo get(String jobId) {
        Job job = job(jobId);
        return new JobInfo(
                jobId,
                job.name,
                "ALICE",
                "A",
                job.retcode == null ? JobInfo.Status.INPUT : JobInfo.Status.OUTPUT,
                job.retcode,
                null,
                job.retcode == null ? JobInfo.State.QUEUED : JobInfo.State.ENDED,
                null,
                7,
                job.held,
                job.held ? "an operator holds it" : null,
                Instant.parse("2024-03-01T12:00:00Z"),
                null,
                null,
                null,
                List.of(new JobInfo.Step("STEP1", "IEFBR14", job.retcode, job.retcode == null ? null : 1500L, null)),
                "JCL ERROR".equals(job.retcode) ? List.of("a.jcl:2:3: error: bad card") : List.of(),
                null,
                null,
                null,
                null,
                null);
    }

    @Override
    public synchronized List<JobInfo> list(JobFilter filter) {
        return jobs.keySet().stream()
                .filter(id -> filter.after() == null || id.compareTo(filter.after()) > 0)
                .map(this::get)
                .filter(job -> filter.status() == null || job.status() == filter.status())
                .filter(job -> filter.name() == null || job.jobname().equals(filter.name()))
                .limit(filter.limit())
                .toList();
    }

    @Override
    public synchronized List<JobInfo> await(List<String> jobIds, Duration timeout) throws InterruptedException {
        beforeWait.run();
        long end = System.nanoTime() + timeout.toNanos();
        int before = wakeUps;
        waiting++;
        try {
            while (wakeUps == before
                    && System.nanoTime() < end
                    && !jobIds.stream().map(this::get).allMatch(JobInfo::hasEnded)) {
                TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
            }
        } finally {
            waiting--;
        }
        return jobIds.stream().map(this::get).toList();
    }

    @Override
    public synchronized List<SpoolFile> outputs(String jobId) {
        Job job = job(jobId);
        List<SpoolFile> files = new ArrayList<>();
        job.output.forEach((label, lines) -> {
            int slash = label.indexOf('/');
            String step = slash < 0 ? null : label.substring(0, slash);
            files.add(new SpoolFile(
                    label,
                    step,
                    label.substring(slash + 1),
                    "X",
                    (long) lines.size(),
                    job.retcode != null,
                    step == null ? null : job.attempt,
                    false));
        });
        return files;
    }

    @Override
    public synchronized void copyOutput(String jobId, String fileId, Integer attempt, long skipped, OutputStream out)
            throws IOException {
        if (!job(jobId).output.containsKey(fileId) || (attempt != null && attempt != job(jobId).attempt)) {
            throw ApiException.notFound("no file " + fileId);
        }
        String text = job(jobId).output.get(fileId).stream()
                .skip(skipped)
                .map(line -> line + "\n")
                .collect(Collectors.joining());
        out.write(text.getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public synchronized JobInfo hold(String jobId) {
        unfinished(jobId).held = true;
        return get(jobId);
    }

    @Override
    public JobInfo change(String jobId, @Nullable String jobClass, @Nullable Integer priority) {
        throw new UnsupportedOperationException();
    }

    @Override
    public synchronized JobInfo release(String jobId) {
        unfinished(jobId).held = false;
        return get(jobId);
    }

    @Override
    public synchronized JobInfo cancel(String jobId) {
        unfinished(jobId).held = false;
        end(jobId, "CANCELED");
        return get(jobId);
    }

    @Override
    public synchronized JobInfo restart(String jobId, String step) {
        job(jobId).restartStep = step;
        end(jobId, null);
        return get(jobId);
    }

    @Override
    public synchronized JobInfo purge(String jobId) {
        JobInfo last = get(jobId);
        jobs.remove(jobId);
        return last;
    }

    @Override
    public List<LockInfo> locks() {
        return locks;
    }

    private Job unfinished(String jobId) {
        if (job(jobId).retcode != null) {
            throw ApiException.conflict(jobId + " has ended");
        }
        return job(jobId);
    }

    private Job job(String jobId) {
        if (!jobs.containsKey(jobId)) {
            throw ApiException.notFound("no job " + jobId);
        }
        return jobs.get(jobId);
    }

    @Override
    public Checked check(Submission submission, InputStream deck) {
        throw new UnsupportedOperationException();
    }
}
