package dev.jobplex.initiator;

import dev.jobplex.catalog.CatalogTransaction;
import dev.jobplex.spool.Departure;
import dev.jobplex.spool.JobBatch;
import dev.jobplex.spool.JobFact;
import dev.jobplex.spool.JobLog;
import dev.jobplex.spool.JobRecord;
import dev.jobplex.spool.JobResult;
import dev.jobplex.spool.JobState;
import dev.jobplex.spool.NewJobs;
import dev.jobplex.spool.Progress;
import dev.jobplex.spool.Roster;
import dev.jobplex.spool.Spool;
import dev.jobplex.store.FileSession;
import dev.jobplex.store.Sql;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;

/** What becomes of a job that was cut short. Nothing of its step was committed, so nothing needs undoing. */
final class Recovery {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd HH.mm.ss", Locale.ROOT);

    private Recovery() {}

    /** Makes an orphan ours. One with a step under way keeps its member's name until that is settled. */
    static JobRecord takeOver(Services services, JobRecord orphan) {
        return services.spool().changeOwn(orphan, takingOver(services));
    }

    /** Makes all of the orphans ours, or none. */
    static List<JobRecord> takeOver(Services services, List<JobRecord> orphans) {
        return JobBatch.changeOwn(services.store(), services.spool(), orphans, takingOver(services));
    }

    private static Spool.Change takingOver(Services services) {
        String member = services.rules().member();
        return (sql, current) -> {
            logLoss(sql, services, current, "JPX054I", member + " TAKES THE JOB OVER");
            // The job may hold names that a change of the RNLs must wait for.
            Roster.withdrawRnlReport(sql, services.incarnation());
            JobRecord taken = current.handedOver(current.state(), current.isInStep() ? current.member() : member)
                    .heldBy(services.incarnation());
            sql.report(new JobFact.TakenOver(taken, current.member()));
            return taken;
        };
    }

    /** Puts back an orphan that had not started. */
    static void requeue(Services services, JobRecord orphan) {
        services.spool().changeOwn(orphan, (sql, current) -> {
            logLoss(sql, services, current, "JPX055I", "THE JOB HAD NOT STARTED, AND IS QUEUED AGAIN");
            return current.handedOver(JobState.QUEUED, null);
        });
    }

    private static void logLoss(Sql sql, Services services, JobRecord job, String messageId, String consequence) {
        if (!services.clustered()) {
            return;
        }
        Roster.Known gone = Roster.departed(sql, job.holder()).orElse(null);
        Departure departure = gone == null ? null : gone.departure();
        String loss = job.member() + " IS GONE";
        if (gone != null && departure != null) {
            String when = TIME.format(departure.at().atZone(services.clock().getZone()));
            loss = gone.profile().name() + " ON " + gone.profile().process().host()
                    + (departure.lossCause() == null
                            ? " STOPPED AT " + when
                            : " WAS LOST AT " + when + " (" + departure.lossCause() + ")");
        }
        new JobLog(job, services.clock())
                .both(messageId + " " + job.name() + " - " + loss + "; " + consequence)
                .store(sql);
    }

    /** Lets the interrupted step run again if that is safe, and otherwise holds the job. Raises the attempt. */
    static JobRecord settleInterruption(Services services, JobRecord job) {
        return services.spool().changeOwn(job, (sql, current) -> {
            Progress progress = current.progress();
            Progress.Started started = progress.started();
            boolean again = started == null || current.cancelled() || mayRerun(started, services.rules());
            JobLog log = new JobLog(current, services.clock());
            if (started != null) {
                String step = progress.steps().get(progress.next()).name();
                log.both("JPX050I " + current.name() + " " + step + " - THE STEP WAS INTERRUPTED ON " + current.member()
                        + " AND ROLLED BACK");
            }
            if (!again) {
                log.both("JPX052A " + current.name() + " - HELD WITH ITS DATA SETS: " + whyHeld(current));
            } else if (!current.cancelled()) {
                log.both("JPX051I " + current.name() + " - THE STEP RUNS AGAIN ON "
                        + services.rules().member());
            }
            log.store(sql);
            return current.handedOver(
                    again ? JobState.RUNNING : JobState.INTERRUPTED,
                    services.rules().member());
        });
    }

    static JobRecord holdAfterFault(Services services, JobRecord job, Throwable fault) {
        return services.spool().changeOwn(job, (sql, current) -> {
            new JobLog(current, services.clock())
                    .both("JPX053A " + current.name() + " - HELD AFTER A FAULT: " + fault)
                    .store(sql);
            return current.handedOver(
                    current.state() == JobState.SELECTED ? JobState.HELD : JobState.INTERRUPTED, current.member());
        });
    }

    /** Ends a job that cannot be given steps to run, and disposes of what its earlier steps passed. */
    static void endUnrunnable(Services services, JobRecord job, List<String> faults) {
        try (FileSession files = services.data().session()) {
            CatalogTransaction catalog = services.catalog().begin(files);
            JobLog log = new JobLog(job, services.clock());
            faults.forEach(log::system);
            UserProtection.guard(catalog, services.accounts().of(job), log);
            Dispositions.atJobEnd(catalog, job, job.progress().datasets(), true).forEach(log::system);
            log.message("IEF452I " + job.name() + " - JOB NOT RUN - JCL ERROR").ended(JobResult.Failure.JCL_ERROR);
            Commit commit = new Commit(
                    files,
                    catalog,
                    List.of(),
                    NewJobs.unnumbered(List.of()),
                    log,
                    job.progress(),
                    JobResult.Failure.JCL_ERROR,
                    TreeSet::new);
            services.spool().changeOwn(job, (sql, current) -> commit.apply(sql, current, services));
        }
    }

    private static boolean mayRerun(Progress.Started started, Rules rules) {
        return started.rerunnable() && started.times() < rules.mostAttempts();
    }

    static String whyHeld(JobRecord job) {
        Progress progress = job.progress();
        Progress.Started started = progress.started();
        String cause = "it met a fault that its log describes";
        if (started != null) {
            cause = "step " + progress.steps().get(progress.next()).name() + " was interrupted"
                    + (started.rerunnable()
                            ? (started.times() == 1 ? " once" : " " + started.times() + " times")
                            : " and may have had effects outside its data sets");
        }
        return cause + "; restart or cancel " + job.id();
    }
}
