package dev.jobplex.member.command;

import dev.jobplex.access.AccessDenied;
import dev.jobplex.initiator.JobAction;
import dev.jobplex.initiator.Operations;
import dev.jobplex.initiator.Services;
import dev.jobplex.member.api.CommandReply;
import dev.jobplex.member.api.PlexMember;
import dev.jobplex.spool.Directives;
import dev.jobplex.spool.JobBatch;
import dev.jobplex.spool.JobId;
import dev.jobplex.spool.JobLog;
import dev.jobplex.spool.JobRecord;
import dev.jobplex.spool.JobState;
import dev.jobplex.spool.SpoolException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** $D, $A, $H, $C, $P, $E and $T for jobs. They go through the spool a page at a time. */
final class JobCommands {
    /** A page is changed in one transaction, which other writers may have to wait for. */
    private static final int PAGE = 250;

    private static final int MOST_CHANGES_SHOWN = 100;
    private static final int MOST_REFUSALS_SHOWN = 20;
    static final String NONE_FOUND = "$HASP003 RC=(52) - NO SELECTABLE ENTRIES FOUND MATCHING SPECIFICATION";

    private final Session session;
    private final Services services;
    private final Reply reply;
    private final JobDisplay display;
    private final Instant now;
    private final Set<Long> found = new HashSet<>();
    private long done;
    private long refused;
    private long passedOver;

    JobCommands(Session session) {
        this.session = session;
        services = session.services();
        reply = session.reply();
        display = new JobDisplay(session);
        now = session.now().toInstant();
    }

    void display(Command.DisplayJobs command) {
        display(command.jobs(), job -> display.show(job, command.items()));
    }

    void display(JobSelector jobs, Consumer<JobRecord> show) {
        eachPage(jobs, page -> {
            page.stream().takeWhile(job -> !reply.isFull()).forEach(show);
            done += page.size();
            return !reply.isFull();
        });
        if (done == 0) {
            throw Rejection.failed(NONE_FOUND);
        }
        if (!reply.isFull()) {
            reportMissing(jobs);
        }
    }

    /** Gives the selected jobs that the caller may see, in the order of their numbers, while the answer is true. */
    private void eachPage(JobSelector jobs, Predicate<List<JobRecord>> goOn) {
        for (Range span : jobs.spans()) {
            long after = span.first() - 1;
            while (after < span.last()) {
                int limit = (int) Math.min(PAGE - 1, span.last() - (after + 1)) + 1;
                List<JobRecord> page = services.spool()
                        .list(new dev.jobplex.spool.JobFilter(
                                jobs.commonName(),
                                jobs.common(JobFilter.Field.OWNER),
                                session.caller().onlyJobsOf(),
                                jobs.common(JobFilter.Field.CLASS),
                                jobs.states(),
                                new JobId(after),
                                limit));
                List<JobRecord> selected = page.stream()
                        .filter(job -> span.has(job.id().number()) && jobs.selects(job, now))
                        .toList();
                selected.stream()
                        .filter(jobs::singlesOut)
                        .forEach(job -> found.add(job.id().number()));
                if (!selected.isEmpty() && !goOn.test(selected)) {
                    return;
                }
                after = page.size() < limit
                        ? span.last()
                        : page.get(limit - 1).id().number();
            }
        }
    }

    private void reportMissing(JobSelector jobs) {
        jobs.numbers().stream()
                .filter(range -> range.isSingle() && !jobs.isFiltered() && !found.contains(range.first()))
                .limit(MOST_REFUSALS_SHOWN)
                .forEach(range ->
                        reply.refuse(CommandReply.Outcome.FAILED, NONE_FOUND + " " + new JobId(range.first())));
    }

    void holdAll(boolean hold) {
        apply(
                JobSelector.EVERY_JOB,
                hold ? new JobAction.Hold(Directives.Hold.ALL, true) : new JobAction.Release(),
                job -> job.state() != JobState.ENDED
                        && JobDisplay.hold(job) == (hold ? Directives.Hold.NONE : Directives.Hold.ALL),
                job -> true);
        reply.line("JPX702I " + count(done) + (hold ? " HELD" : " RELEASED"));
    }

    void purgeOutput(Command.PurgeOutput command) {
        change(
                command.jobs(),
                new JobAction.Purge(false),
                job -> job.state() == JobState.ENDED,
                job -> command.output() == Command.Output.ALL
                        || services.upkeep().hasHeldOutput(job.id()) == (command.output() == Command.Output.HELD));
    }

    void change(JobSelector jobs, JobAction action) {
        // JES2 restarts only jobs that run, so a range or wildcard must not run the night's finished work again.
        boolean sparesEnded = action instanceof JobAction.Restart && !jobs.asksForEndedJobs();
        change(jobs, action, job -> !sparesEnded || job.state() != JobState.ENDED || jobs.singlesOut(job), job -> true);
    }

    private void change(
            JobSelector jobs, JobAction action, Predicate<JobRecord> fits, Predicate<JobRecord> fitsByOutput) {
        requireKnownMembers(action);
        jobs.names().stream().filter(name -> !Mask.isGeneric(name)).forEach(name -> requireUnique(name, jobs));
        apply(jobs, action, fits, fitsByOutput);
        if (done + refused == 0) {
            throw Rejection.failed(
                    NONE_FOUND + (passedOver == 0 ? "" : "; IT DOES NOT APPLY TO THE STATE OF " + count(passedOver)));
        }
        reportMissing(jobs);
        if (done + refused + passedOver > 1) {
            reply.line("JPX702I DONE FOR " + count(done)
                    + (done > MOST_CHANGES_SHOWN ? ", OF WHICH " + MOST_CHANGES_SHOWN + " ARE SHOWN" : "")
                    + (refused == 0 ? "" : "; " + refused + " REFUSED")
                    + (passedOver == 0 ? "" : "; " + passedOver + " PASSED OVER FOR THEIR STATE"));
        }
    }

    private static String count(long jobs) {
        return jobs + (jobs == 1 ? " JOB" : " JOBS");
    }

    /** @param fitsByOutput reads the spool, and so is not asked again inside the transaction */
    private void apply(
            JobSelector jobs, JobAction action, Predicate<JobRecord> fits, Predicate<JobRecord> fitsByOutput) {
        Operations operations = session.operations();
        Predicate<JobRecord> wanted = fits.and(job -> jobs.selects(job, now));
        eachPage(jobs, page -> {
            operations
                    .apply(page.stream().filter(fits.and(fitsByOutput)).toList(), wanted, action)
                    .forEach(outcome -> report(outcome, jobs));
            return true;
        });
    }

    private void report(JobBatch.Outcome outcome, JobSelector jobs) {
        RuntimeException refusal = outcome.refusal();
        if (refusal == null) {
            if (++done <= MOST_CHANGES_SHOWN) {
                display.show(outcome.job(), List.of());
            }
        } else if (refusal instanceof SpoolException state
                && state.reason() == SpoolException.Reason.WRONG_STATE
                && !jobs.singlesOut(outcome.job())) {
            passedOver++;
        } else if (++refused <= MOST_REFUSALS_SHOWN) {
            boolean forbidden = refusal instanceof AccessDenied;
            reply.refuse(
                    forbidden ? CommandReply.Outcome.FORBIDDEN : CommandReply.Outcome.FAILED,
                    JobLog.padded(outcome.job().id().toString(), 9)
                            + (forbidden ? " $HASP690 COMMAND REJECTED - " : " JPX703E ")
                            + refusal.getMessage());
        }
    }

    /** As under JES2, a name with no wildcard must mean one job. */
    private void requireUnique(String name, JobSelector jobs) {
        List<JobRecord> namesakes = new ArrayList<>();
        eachPage(new JobSelector(List.of(), List.of(name), jobs.filters()), page -> {
            namesakes.addAll(page);
            return namesakes.size() < 2;
        });
        if (namesakes.size() > 1) {
            namesakes.stream()
                    .limit(MOST_REFUSALS_SHOWN)
                    .forEach(job -> display.show(job, List.of(JobDisplay.Item.STATUS)));
            throw Rejection.failed("JPX704E MULTIPLE JOBS FOUND NAMED " + name + "; GIVE A JOB ID, OR JOBQ,JM=" + name
                    + " FOR ALL OF THEM");
        }
    }

    private void requireKnownMembers(JobAction action) {
        if (action instanceof JobAction.Alter alter && alter.affinity() != null) {
            List<String> known = session.desk().plex().members().stream()
                    .map(PlexMember::name)
                    .toList();
            Stream.concat(
                            Objects.requireNonNullElse(alter.affinity().only(), List.<String>of()).stream(),
                            alter.affinity().added().stream())
                    .filter(member -> !known.contains(member))
                    .findFirst()
                    .ifPresent(member -> {
                        throw Rejection.failed("JPX705E THERE IS NO MEMBER " + member + "; THE MEMBERS ARE "
                                + String.join(", ", known));
                    });
        }
    }
}
