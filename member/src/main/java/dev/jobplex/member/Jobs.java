package dev.jobplex.member;

import dev.jobplex.access.Authority;
import dev.jobplex.engine.Progress;
import dev.jobplex.initiator.Initiators;
import dev.jobplex.initiator.JobAction;
import dev.jobplex.initiator.JobEntry;
import dev.jobplex.initiator.Operations;
import dev.jobplex.initiator.Services;
import dev.jobplex.jcl.Conversion;
import dev.jobplex.jcl.Deck;
import dev.jobplex.jcl.Diagnostic;
import dev.jobplex.jcl.OrderCheck;
import dev.jobplex.jcl.Route;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.Checked;
import dev.jobplex.member.api.FlowInfo;
import dev.jobplex.member.api.JobFilter;
import dev.jobplex.member.api.JobInfo;
import dev.jobplex.member.api.JobService;
import dev.jobplex.member.api.LockInfo;
import dev.jobplex.member.api.SpoolFile;
import dev.jobplex.member.api.Submission;
import dev.jobplex.spool.JobId;
import dev.jobplex.spool.JobRecord;
import dev.jobplex.spool.JobState;
import dev.jobplex.spool.Outputs;
import dev.jobplex.spool.Signal;
import dev.jobplex.spool.SpoolException;
import dev.jobplex.store.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The spool, as one caller may use it. */
final class Jobs implements JobService {
    /** How long a cancel waits for the job to end, so that its answer usually shows the result. */
    private static final Duration CANCEL_WAIT = Duration.ofSeconds(10);

    /** News of an end on another member can be lost. */
    private static final Duration POLL = Duration.ofSeconds(1);

    private final Services services;
    private final Operations operations;
    private final Inlet inlet;
    private final Authority caller;
    private final BooleanSupplier stopped;

    /** @param stopped true once the member has drained, which ends every wait */
    Jobs(Services services, Initiators initiators, Inlet inlet, Authority caller, BooleanSupplier stopped) {
        this.services = services;
        this.operations = new Operations(services, initiators, caller);
        this.inlet = inlet;
        this.caller = caller;
        this.stopped = stopped;
    }

    @Override
    public List<JobInfo> submit(Submission submission, InputStream deck) throws IOException {
        return infos(inlet.submit(new JobEntry(services, caller, submission.messageClass()), submission, deck));
    }

    @Override
    public Checked check(Submission submission, InputStream cards) throws IOException {
        return inlet.read(cards, submission.fileName(), deck -> check(submission, deck));
    }

    private Checked check(Submission submission, Deck deck) throws IOException {
        List<Conversion> jobs = new JobEntry(services, caller).check(deck, submission.owner(), submission.symbols());
        var order = new OrderCheck();
        List<Diagnostic> found = new ArrayList<>(deck.diagnostics());
        found.addAll(order.addGroups(deck, services.rules().member()));
        for (int i = 0; i < jobs.size(); i++) {
            found.addAll(jobs.get(i).diagnostics());
            order.addJob(
                    Route.of(deck.jobs().get(i), services.rules().nodes(), false),
                    jobs.get(i).header());
        }
        found.addAll(order.finish());
        return new Checked(
                jobs.stream().map(job -> job.header().name()).toList(),
                found.stream().map(Checked.Finding::of).toList());
    }

    @Override
    public JobInfo get(String jobId) {
        return info(visible(jobId));
    }

    @Override
    public List<JobInfo> list(JobFilter filter) {
        return infos(services.spool()
                .list(new dev.jobplex.spool.JobFilter(
                        filter.name(),
                        filter.owner(),
                        caller.onlyJobsOf(),
                        filter.jobClass(),
                        Arrays.stream(JobState.values())
                                .filter(state -> filter.status() == null || JobInfos.status(state) == filter.status())
                                .collect(Collectors.toSet()),
                        filter.after() == null ? null : JobInfos.id(filter.after()),
                        filter.limit())));
    }

    @Override
    public List<JobInfo> await(List<String> jobIds, Duration timeout) throws InterruptedException {
        long deadline = System.nanoTime() + timeout.toNanos();
        // Reading all first refuses an unknown job at once.
        List<JobRecord> jobs = jobIds.stream().map(this::visible).toList();
        List<JobRecord> now = new ArrayList<>();
        for (JobRecord job : jobs) {
            now.add(job.state() == JobState.ENDED ? job : awaitEnd(job.id(), deadline));
        }
        return infos(now);
    }

    private JobRecord awaitEnd(JobId id, long deadline) throws InterruptedException {
        Signal endings = services.spool().endings();
        while (true) {
            long seen = endings.count();
            JobRecord job = services.spool()
                    .find(id)
                    .orElseThrow(() -> new SpoolException(
                            SpoolException.Reason.NOT_FOUND, id + " has been purged, so its result is unknown"));
            long left = deadline - System.nanoTime();
            if (job.state() == JobState.ENDED || left <= 0 || stopped.getAsBoolean()) {
                return job;
            }
            endings.await(seen, Duration.ofNanos(Math.min(left, POLL.toNanos())));
        }
    }

    @Override
    public FlowInfo flow(String jobId) {
        return services.outputs()
                .figures(visible(jobId).id())
                .map(figures -> FlowInfo.of(
                        figures.step(), Json.read(figures.json().getBytes(StandardCharsets.UTF_8), Progress.class)))
                .orElse(FlowInfo.NONE);
    }

    @Override
    public List<SpoolFile> outputs(String jobId) {
        boolean ended = visible(jobId).state() == JobState.ENDED;
        List<SpoolFile> files = new ArrayList<>();
        for (Outputs.Summary summary : services.outputs().list(JobInfos.id(jobId))) {
            var file = summary.file();
            files.add(new SpoolFile(
                    Integer.toString(file.number()),
                    file.isLog() ? null : file.stepName(),
                    file.ddName(),
                    file.outputClass(),
                    summary.live() ? null : summary.records(),
                    file.isLog() ? ended : !summary.live(),
                    file.attempt() == 0 ? null : file.attempt(),
                    summary.description().layout().recfm().hasAsaControl()));
        }
        return files;
    }

    @Override
    public void copyOutput(String jobId, String fileId, @Nullable Integer attempt, long skipped, OutputStream out)
            throws IOException {
        if (!fileId.matches("[0-9]{1,9}")) {
            throw ApiException.notFound(jobId + " has no spool file " + fileId);
        }
        services.outputs().read(visible(jobId).id(), Integer.parseInt(fileId), attempt, skipped, line -> {
            out.write(line.getBytes(StandardCharsets.UTF_8));
            out.write('\n');
        });
    }

    @Override
    public JobInfo hold(String jobId) {
        return info(operations.hold(controlled(jobId)));
    }

    @Override
    public JobInfo release(String jobId) throws IOException {
        return info(operations.release(controlled(jobId)));
    }

    @Override
    public JobInfo cancel(String jobId) {
        JobRecord job = operations.cancel(controlled(jobId));
        try {
            return info(awaitEnd(job.id(), System.nanoTime() + CANCEL_WAIT.toNanos()));
        } catch (SpoolException purgedAtItsEnd) {
            return info(job);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return info(job);
        }
    }

    @Override
    public JobInfo restart(String jobId, @Nullable String step) {
        return info(operations.restart(controlled(jobId), step));
    }

    @Override
    public JobInfo change(String jobId, @Nullable String jobClass, @Nullable Integer priority) {
        if (jobClass == null && priority == null) {
            throw ApiException.badInput("give a class, a priority or both");
        }
        var alter = new JobAction.Alter(
                jobClass == null ? null : jobClass.toUpperCase(Locale.ROOT),
                priority == null ? null : new JobAction.Priority(priority, false),
                null,
                null);
        return info(operations.apply(controlled(jobId), alter));
    }

    @Override
    public JobInfo purge(String jobId) {
        return info(operations.purge(controlled(jobId)));
    }

    @Override
    public List<LockInfo> locks() {
        return LockViews.ofCluster(services);
    }

    private JobRecord visible(String jobId) {
        return caller.requireSight(services.spool().get(JobInfos.id(jobId)));
    }

    private JobId controlled(String jobId) {
        return caller.requireControl(services.spool().get(JobInfos.id(jobId))).id();
    }

    private List<JobInfo> infos(List<JobRecord> jobs) {
        return new JobInfos(services).of(jobs);
    }

    private JobInfo info(JobRecord job) {
        return new JobInfos(services).of(job);
    }
}
