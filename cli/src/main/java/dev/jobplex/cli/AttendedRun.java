package dev.jobplex.cli;

import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.GroupInfo;
import dev.jobplex.member.api.GroupOutline;
import dev.jobplex.member.api.JobInfo;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Submits jobs and waits for them, with a member in this process if none runs. An interrupt cancels them, and a hang-up
 * does not.
 */
final class AttendedRun {
    /** Gives the jobs, once a member can be asked. */
    interface Jobs {
        List<Submitter.Loaded> load(Session session) throws IOException, InterruptedException;
    }

    /** Prints what a job has written. */
    interface Output {
        void print(JobInfo job, Session session) throws IOException, InterruptedException;
    }

    private final Context context;
    private final Terminal terminal;
    private final Submitter submitter;
    private final Waiter waiter;
    private final JsonOption json;
    private final List<JobInfo> submitted = new ArrayList<>();
    private boolean interrupted;
    private boolean printsEveryJob;

    AttendedRun(Context context, Submitter submitter, Waiter waiter, JsonOption json) {
        this.context = context;
        this.terminal = context.terminal();
        this.submitter = submitter;
        this.waiter = waiter;
        this.json = json;
    }

    /** Returns the exit code. */
    int run(Jobs files, Output output) throws IOException, InterruptedException {
        Session session = Session.forJobs(context);
        try (var ignored = new OnInterrupt(() -> cancel(session));
                session) {
            for (Submitter.Loaded file : files.load(session)) {
                submitter.makeWayFor(file, session, terminal);
                session.repeatable(member -> submit(file, member));
            }
            Awaited awaited = waiter.awaitSubmitted(submittedSoFar(), session, terminal);
            if (json.wanted) {
                terminal.printJson(awaited.jobs());
            } else {
                print(awaited, output, session);
            }
            terminal.flush();
            awaited.noteGroups(terminal, session.isHosting());
            if (session.isHosting()) {
                announceDrain(session);
            }
            return waiter.exitCode(awaited);
        }
    }

    /** Has it print the output of every job of a large group too. */
    void printsEveryJob(boolean every) {
        printsEveryJob = every;
    }

    private void print(Awaited awaited, Output output, Session session) throws IOException, InterruptedException {
        List<JobInfo> leading = awaited.leading();
        for (JobInfo job : leading) {
            Optional<GroupInfo> group = awaited.groupLoggedBy(job);
            if (group.isPresent()) {
                print(job, group.get(), output, session);
            } else {
                output.print(job, session);
            }
        }
        leading.stream()
                .filter(job -> awaited.groupLoggedBy(job).isEmpty())
                .forEach(job -> terminal.note(JobText.summary(job)));
    }

    /** The group's log, and then its jobs that have run, each after its parents. */
    private void print(JobInfo log, GroupInfo group, Output output, Session session)
            throws IOException, InterruptedException {
        boolean every = printsEveryJob || !Awaited.isLarge(group);
        if (every) {
            output.print(log, session);
        }
        List<String> ids = GroupOutline.of(group).stream()
                .map(GroupOutline.Row::job)
                .filter(job -> job.state() == GroupInfo.JobState.FAILED
                        || (every && job.state() == GroupInfo.JobState.COMPLETE))
                .flatMap(job -> Stream.ofNullable(job.jobid()))
                .limit(every ? Long.MAX_VALUE : Awaited.MOST_LISTED)
                .toList();
        for (String id : ids) {
            try {
                output.print(session.call(Request.of("GET", "jobs", id), JobInfo.class), session);
            } catch (ApiException refusal) {
                if (refusal.kind() != ApiException.Kind.NOT_FOUND && refusal.kind() != ApiException.Kind.FORBIDDEN) {
                    throw refusal;
                }
                terminal.warn("the output of " + id + " is left out: " + refusal.getMessage());
            }
        }
        if (!every) {
            terminal.flush();
            terminal.note(group.name() + " has more than " + Awaited.MOST_LISTED
                    + " jobs, so only the output of failed ones is printed; --all-output prints all.");
        }
    }

    void printAll(JobInfo job, Session session) throws IOException, InterruptedException {
        var printer = new OutputPrinter(job.jobid(), session, terminal, true);
        printer.print(printer.files());
    }

    /** Under the lock, so that an interrupt knows of every job that was submitted. */
    private synchronized List<JobInfo> submit(Submitter.Loaded file, Connection member) throws IOException {
        List<JobInfo> jobs = interrupted ? List.of() : submitter.submit(file, member, context);
        submitted.addAll(jobs);
        return jobs;
    }

    private synchronized List<JobInfo> submittedSoFar() {
        return List.copyOf(submitted);
    }

    private void announceDrain(Session session) throws IOException, InterruptedException {
        Request request = Request.of("GET", "jobs").with("status", JobInfo.Status.ACTIVE);
        for (JobInfo job : session.call(request, JobInfo[].class)) {
            if (job.reasonNotRunning() == null) {
                terminal.note("Waiting for " + job.jobid() + " " + job.jobname() + ", which runs in this process.");
            }
        }
    }

    private void cancel(Session session) {
        List<String> jobIds;
        synchronized (this) {
            interrupted = true;
            // A group takes its jobs with it, those that others have submitted too.
            jobIds = OnInterrupt.isHangUp()
                    ? List.of()
                    : new Awaited(submitted, List.of())
                            .leading().stream().map(JobInfo::jobid).toList();
        }
        Cancellation.of(jobIds, context, jobId -> terminal.note(jobId + " canceled"));
        session.close();
    }
}
