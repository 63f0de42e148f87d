package dev.jobplex.spool;

import dev.jobplex.jcl.model.JobHeader.TypRun;
import dev.jobplex.store.FileSession;
import dev.jobplex.store.Sql;
import dev.jobplex.store.Store;
import dev.jobplex.store.StoreException;
import java.time.Clock;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Gives converted jobs their numbers and their place in the spool. */
public final class Submissions {
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("EEEE, dd MMM yyyy", Locale.US);
    private static final int MOST_UNDER_THE_COUNTER = 100;

    private final Store store;
    private final Spool spool;
    private final Groups groups;
    private final SpoolPolicy policy;
    private final Clock clock;

    public Submissions(Store store, Spool spool, SpoolPolicy policy, Clock clock) {
        this.store = store;
        this.spool = spool;
        this.groups = new Groups(store, spool, clock);
        this.policy = policy;
        this.clock = clock;
    }

    /** Stores all of the jobs or none. A repeat with the same key stores nothing and gives the first call's jobs. */
    public List<JobRecord> submit(
            @Nullable String requestKey, List<NewJob> jobs, FileSession files, SystemLog.Author submitter) {
        NewJobs prepared = prepare(jobs, requestKey);
        List<JobRecord> entered = store.write(sql -> {
            Optional<List<JobId>> earlier = requestKey == null ? Optional.empty() : submittedUnder(sql, requestKey);
            if (earlier.isPresent()) {
                return earlier.get().stream().map(id -> JobRows.get(sql, id)).toList();
            }
            List<JobRecord> fresh = enterOrRefuse(sql, prepared, files, submitter);
            if (requestKey != null && !fresh.isEmpty()) {
                long first = fresh.get(0).id().number();
                sql.update(
                        "INSERT INTO submission VALUES (?, ?, ?, ?)", requestKey, first, fresh.size(), clock.instant());
            }
            return fresh;
        });
        announce(prepared, entered);
        return entered;
    }

    /**
     * Call it outside any transaction. Whoever takes numbers keeps all other submits waiting until it commits, so many
     * jobs get theirs ahead. Those stay unused if the jobs are not entered after all.
     */
    public NewJobs prepare(List<NewJob> jobs) {
        return prepare(jobs, null);
    }

    private NewJobs prepare(List<NewJob> jobs, @Nullable String requestKey) {
        // That same wait keeps two files from closing a cycle of AFTER, BEFORE and WITH unseen.
        if (jobs.size() <= MOST_UNDER_THE_COUNTER || jobs.stream().anyMatch(Submissions::ordersJobs)) {
            return NewJobs.unnumbered(jobs);
        }
        try {
            return store.write(sql -> {
                boolean repeated =
                        requestKey != null && submittedUnder(sql, requestKey).isPresent();
                return repeated || GroupEntry.wantsNameInUse(sql, jobs)
                        ? NewJobs.unnumbered(jobs)
                        : new NewJobs(jobs, JobRows.reserveNumbers(sql, jobs.size()));
            });
        } catch (StoreException outage) {
            // The transaction that enters them meets it too, and its caller knows whether to wait.
            return NewJobs.unnumbered(jobs);
        }
    }

    private static boolean ordersJobs(NewJob job) {
        Timing timing = job.terms().timing();
        return timing != null && timing.ordersJobs();
    }

    public Groups groups() {
        return groups;
    }

    /** After the commit that entered these jobs, wakes whoever is to act on them. */
    public void announce(NewJobs jobs, List<JobRecord> entered) {
        entered.forEach(spool::announce);
        // To turn a job away, its group may have taken in news that it has yet to act on.
        if (jobs.concernGroups()) {
            spool.groupHasNews();
        }
    }

    /** The same without the jobs' records, which a step's commit does not keep. */
    public void announce(NewJobs jobs) {
        if (jobs.jobs().isEmpty()) {
            return;
        }
        // Only numbers that were reserved ahead can be lower than those of jobs that selection has seen.
        Long first = jobs.firstNumber();
        if (first != null) {
            LongStream.range(first, first + jobs.jobs().size())
                    .mapToObj(JobId::new)
                    .forEach(spool.links().crowds()::entered);
        }
        spool.work().raise();
        spool.endings().raise();
        announce(jobs, List.of());
    }

    /**
     * Stores jobs in the caller's transaction.
     *
     * @throws SpoolException if the name of a job group among them is in use, or they close a cycle; the caller must not commit
     */
    public List<JobRecord> enterOrRefuse(Sql sql, NewJobs jobs, FileSession files, SystemLog.Author submitter) {
        return enter(sql, jobs, files, submitter);
    }

    private static Optional<List<JobId>> submittedUnder(Sql sql, String requestKey) {
        // The first call may still be under way, on another member.
        sql.lock("submission " + requestKey);
        return sql.one(
                "SELECT first_job, job_count FROM submission WHERE request_key = ?",
                row -> LongStream.range(row.getLong(1), row.getLong(1) + row.getInt(2))
                        .mapToObj(JobId::new)
                        .toList(),
                requestKey);
    }

    /**
     * Stores jobs in the caller's transaction, as the internal reader does at a step's commit. It refuses nothing: a job
     * group whose name is in use ends with a JCL error, and so do its jobs.
     */
    public List<JobRecord> enter(Sql sql, NewJobs jobs, FileSession files) {
        return enter(sql, jobs, files, null);
    }

    private List<JobRecord> enter(Sql sql, NewJobs fresh, FileSession files, SystemLog.@Nullable Author submitter) {
        List<NewJob> jobs = fresh.jobs();
        if (jobs.isEmpty()) {
            return List.of();
        }
        List<JobRecord> entered = new ArrayList<>();
        // The counter comes last, so that a wait for a group keeps no other submit waiting.
        GroupEntry grouped = fresh.concernGroups() ? groups.entry(sql) : null;
        if (grouped != null) {
            grouped.begin(jobs, submitter != null);
        }
        Long reserved = fresh.firstNumber();
        long number = reserved == null ? JobRows.reserveNumbers(sql, jobs.size()) : reserved;
        if (submitter != null) {
            LinkCycles.refuse(sql, jobs);
        }
        for (NewJob job : submitter == null ? LinkCycles.failing(sql, jobs) : jobs) {
            TypRun typRun = job.header().typRun();
            Sender sender = job.terms().sender();
            boolean held = (typRun == TypRun.HOLD || typRun == TypRun.JCLHOLD) && (sender == null || !sender.routed());
            JobRecord record = record(new JobId(number++), job, held ? JobState.HELD : JobState.QUEUED);
            JobLog log = new JobLog(record, clock)
                    .heading("                    J E S 2  J O B  L O G  --  J O B P L E X")
                    .heading("")
                    .caption("---- " + DAY.format(LocalDate.now(clock)).toUpperCase(Locale.ROOT) + " ----")
                    .hasp(
                            100,
                            (sender == null ? "ON INTRDR      " : "ON NETWORK     ")
                                    + JobLog.padded(job.header().programmer(), 20) + "  " + job.origin());
            GroupRole role = job.role();
            GroupEntry.Admitted admitted = role == null || grouped == null ? null : grouped.admit(record, role);
            JobRecord settled = admitted == null
                    ? settle(record, job, log)
                    : admitted instanceof GroupEntry.Ends ends
                            ? turnAway(ends, job, log)
                            : settle(admitted.job(), job, log);
            store(sql, settled, job, log, files, submitter);
            spool.insert(sql, settled);
            entered.add(settled);
        }
        if (grouped != null) {
            grouped.finish();
        }
        return entered;
    }

    /** Queues a job that was held before conversion, as {@code job} has it converted. */
    public JobRecord release(JobRecord held, NewJob job, FileSession files) {
        return spool.changeOwn(held, (sql, current) -> {
            LinkCycles.refuse(sql, List.of(job));
            PartRows.delete(sql, held.id(), SpoolFile.INPUT, SpoolFile.INPUT);
            JobRecord record = record(held.id(), job, JobState.HELD)
                    .placed(current.placement())
                    .handedOver(JobState.QUEUED, null);
            JobLog log = new JobLog(record, clock).hasp(890, "RELEASED");
            Grouping grouping = current.terms().grouping();
            JobRecord grouped = record.under(record.terms().grouped(grouping));
            String named = job.header().schedule().group();
            JobRecord settled = named == null
                            || (grouping != null && grouping.name().equals(named))
                    ? settle(grouped, job, log)
                    : turnAway(
                            GroupEntry.refused(
                                    grouped, "under TYPRUN=JCLHOLD, SCHEDULE JOBGROUP cannot come from an INCLUDE"),
                            job,
                            log);
            store(sql, settled, job, log, files, null);
            return settled;
        });
    }

    private JobRecord record(JobId id, NewJob job, JobState state) {
        return new JobRecord(
                id,
                job.header().name(),
                job.owner(),
                Objects.requireNonNullElse(job.header().jobClass(), policy.jobClass()),
                Objects.requireNonNullElse(job.header().priority(), policy.priority()),
                state,
                1,
                0,
                null,
                null,
                false,
                new JobRecord.Times(job.submitted(), null, null, null),
                null,
                job.terms(),
                job.progress(),
                Directives.NONE);
    }

    /** Logs what conversion found, and ends a job that has nothing to run. */
    private JobRecord settle(JobRecord record, NewJob job, JobLog log) {
        job.violations().forEach(log::message);
        job.messages().forEach(log::system);
        JobRecord settled = record;
        if (job.failed()) {
            log.message("IEFC452I " + record.name() + " - JOB NOT RUN - JCL ERROR");
            log.ended(JobResult.Failure.JCL_ERROR);
            settled = record.ended(JobResult.Failure.JCL_ERROR, record.progress(), clock.instant());
        } else if (job.terms().converted() && !job.terms().executable() && !record.isGroup()) {
            log.both("JPX010I " + record.name() + " - TYPRUN=" + job.header().typRun() + ", NO STEP WAS RUN");
            log.ended(null);
            settled = record.ended(null, record.progress(), clock.instant());
        } else if (record.state() == JobState.HELD) {
            log.hasp(101, "HELD");
        }
        Timing timing = settled.terms().timing();
        if (timing != null && settled.state() != JobState.ENDED) {
            settled = timing.begin(settled, log, clock);
        }
        return settled;
    }

    private JobRecord turnAway(GroupEntry.Ends ends, NewJob job, JobLog log) {
        job.violations().forEach(log::message);
        job.messages().forEach(log::system);
        JobRecord record = ends.job();
        JobResult result = job.failed() ? JobResult.Failure.JCL_ERROR : ends.result();
        log.both(ends.message());
        if (result == JobResult.Failure.JCL_ERROR) {
            log.message("IEFC452I " + record.name() + " - JOB NOT RUN - JCL ERROR");
        }
        log.ended(result);
        return result == JobResult.Failure.FLUSHED
                ? GroupGate.flushed(record, clock.instant())
                : record.ended(result, record.progress(), clock.instant());
    }

    private static void store(
            Sql sql,
            JobRecord record,
            NewJob job,
            JobLog log,
            FileSession files,
            SystemLog.@Nullable Author submitter) {
        log.store(sql, submitter);
        Outputs.append(sql, record.id(), job.parts(), files);
    }
}
