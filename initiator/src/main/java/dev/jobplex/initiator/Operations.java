package dev.jobplex.initiator;

import dev.jobplex.access.AccessDenied;
import dev.jobplex.access.Authority;
import dev.jobplex.catalog.CatalogTransaction;
import dev.jobplex.spool.Directives;
import dev.jobplex.spool.JobBatch;
import dev.jobplex.spool.JobId;
import dev.jobplex.spool.JobLog;
import dev.jobplex.spool.JobRecord;
import dev.jobplex.spool.JobState;
import dev.jobplex.spool.Spool;
import dev.jobplex.spool.SpoolException;
import dev.jobplex.spool.SpoolException.Reason;
import dev.jobplex.store.FileSession;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What users and operators do to jobs. A refusal is a {@link SpoolException} or {@link AccessDenied}. */
public final class Operations {
    private final Services services;
    private final Initiators initiators;
    private final Authority caller;

    public Operations(Services services, Initiators initiators, Authority caller) {
        this.caller = caller;
        this.services = services;
        this.initiators = initiators;
    }

    /** Holds a job that has not started; one waiting for data sets gives up its place. */
    public JobRecord hold(JobId id) {
        return apply(id, new JobAction.Hold(Directives.Hold.JOB, false));
    }

    public JobRecord release(JobId id) {
        return apply(id, new JobAction.Release());
    }

    /** A job that has not started ends at once; a running one ends as soon as its step has been stopped. */
    public JobRecord cancel(JobId id) {
        return apply(id, new JobAction.Cancel(JobAction.Then.END));
    }

    /** Runs an interrupted job's step again, or an ended job again from {@code step} or from where it first started. */
    public JobRecord restart(JobId id, @Nullable String step) {
        return apply(id, new JobAction.Restart(JobAction.IfRunning.REFUSE, step, false));
    }

    /** Removes a job that no initiator has, with its output, and returns it as it was. */
    public JobRecord purge(JobId id) {
        return apply(id, new JobAction.Purge(false));
    }

    public JobRecord apply(JobId id, JobAction action) {
        JobBatch.Outcome outcome = applyAlone(id, job -> true, action).orElseThrow();
        tellMembers(action, List.of(outcome));
        return outcome.job();
    }

    /** Applies the action to those of the jobs that are still wanted when it reaches them, in few transactions. */
    public List<JobBatch.Outcome> apply(List<JobRecord> seen, Predicate<JobRecord> wanted, JobAction action) {
        List<JobRecord> alone = new ArrayList<>();
        List<JobId> together = new ArrayList<>();
        for (JobRecord job : seen) {
            if (goesAlone(job, action)) {
                alone.add(job);
            } else {
                together.add(job.id());
            }
        }
        List<JobBatch.Outcome> outcomes = new ArrayList<>();
        for (JobBatch.Outcome outcome : applyTogether(together, wanted, action)) {
            if (isFor(Reason.SUPERSEDED, outcome.refusal())) {
                alone.add(outcome.job());
            } else {
                outcomes.add(outcome);
            }
        }
        for (JobRecord job : alone) {
            try {
                applyAlone(job.id(), wanted, action).ifPresent(outcomes::add);
            } catch (SpoolException | AccessDenied refusal) {
                if (!isFor(Reason.NOT_FOUND, refusal)) {
                    outcomes.add(new JobBatch.Outcome(job, job, refusal));
                }
            }
        }
        tellMembers(action, outcomes);
        outcomes.sort(Comparator.comparing(outcome -> outcome.job().id()));
        return outcomes;
    }

    private List<JobBatch.Outcome> applyTogether(List<JobId> ids, Predicate<JobRecord> wanted, JobAction action) {
        return ids.isEmpty()
                ? List.of()
                : JobBatch.change(
                        services.store(), services.spool(), ids, wanted, change(action), Operations::isRefusal);
    }

    /** Looks again whenever an initiator or another operator has moved the job since it was read. */
    private Optional<JobBatch.Outcome> applyAlone(JobId id, Predicate<JobRecord> wanted, JobAction action) {
        while (true) {
            JobRecord seen = services.spool().get(id);
            if (!wanted.test(seen)) {
                return Optional.empty();
            }
            try {
                return Optional.of(new JobBatch.Outcome(seen, changeAlone(seen, action), null));
            } catch (SpoolException e) {
                if (e.reason() != Reason.SUPERSEDED) {
                    throw e;
                }
            }
        }
    }

    private JobRecord changeAlone(JobRecord seen, JobAction action) {
        if (GroupOperations.covers(seen, action)) {
            return GroupOperations.apply(services, caller, seen, action);
        }
        return needsFiles(seen, action)
                ? applyWithFiles(seen, action)
                : services.spool().change(seen.id(), change(action));
    }

    private static boolean goesAlone(JobRecord job, JobAction action) {
        return needsFiles(job, action) || GroupOperations.covers(job, action);
    }

    private static boolean isFor(Reason reason, @Nullable RuntimeException refusal) {
        return refusal instanceof SpoolException ofSpool && ofSpool.reason() == reason;
    }

    private static boolean isRefusal(RuntimeException e) {
        return e instanceof SpoolException || e instanceof AccessDenied;
    }

    private Spool.Change change(JobAction action) {
        return (sql, job) -> {
            if (goesAlone(job, action)) {
                throw new SpoolException(Reason.SUPERSEDED, job.id() + " has just changed");
            }
            return new JobChange(services, caller, sql, job).apply(action);
        };
    }

    /** Whether the job must first be converted, or has temporary data sets to delete. */
    private static boolean needsFiles(JobRecord job, JobAction action) {
        if (action instanceof JobAction.Release) {
            return job.state() == JobState.HELD && !job.terms().converted();
        }
        return job.isEvicted() && (action instanceof JobAction.Cancel || action instanceof JobAction.Purge);
    }

    private JobRecord applyWithFiles(JobRecord seen, JobAction action) {
        caller.requireControl(seen);
        if (action instanceof JobAction.Release) {
            return convertAndRelease(seen);
        }
        try (FileSession files = services.data().session()) {
            CatalogTransaction catalog = services.catalog().begin(files);
            JobLog log = new JobLog(seen, services.clock());
            Dispositions.atJobEnd(catalog, seen, seen.progress().datasets(), true)
                    .forEach(log::system);
            return services.spool().changeOwn(seen, (sql, job) -> {
                if (!job.isEvicted()) {
                    throw new SpoolException(Reason.SUPERSEDED, job.id() + " has just started");
                }
                JobRecord changed = new JobChange(services, caller, sql, job).apply(action);
                catalog.commit(sql);
                log.store(sql);
                return changed;
            });
        }
    }

    private JobRecord convertAndRelease(JobRecord held) {
        try {
            JobRecord released = new JobEntry(services, caller).convertAndRelease(held);
            services.store()
                    .execute(sql -> services.author(caller).changed(sql, held, JobChange.phrase("released", held)));
            return released;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void tellMembers(JobAction action, List<JobBatch.Outcome> outcomes) {
        List<JobId> inHand = outcomes.stream()
                .filter(outcome -> outcome.refusal() == null)
                .filter(outcome -> outcome.before().state() != JobState.ENDED)
                .map(outcome -> outcome.job().id())
                .toList();
        if (!inHand.isEmpty() && !(action instanceof JobAction.Release)) {
            services.spool().orders().raise();
            inHand.forEach(initiators::follow);
        }
        if (outcomes.stream().anyMatch(outcome -> outcome.job().isPurged())) {
            services.spool().endings().raise();
        }
    }
}
