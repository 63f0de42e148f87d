package dev.jobplex.spool;

import dev.jobplex.jcl.model.JobGroup;
import dev.jobplex.spool.GroupRows.Head;
import dev.jobplex.spool.SpoolException.Reason;
import dev.jobplex.store.Sql;
import java.time.Clock;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Creates the groups that one transaction enters, and lets its jobs join theirs. */
final class GroupEntry {
    /** How a job enters the spool. */
    sealed interface Admitted {
        JobRecord job();
    }

    record Waits(JobRecord job) implements Admitted {}

    /** It ends at once, and does not run. */
    record Ends(JobRecord job, @Nullable JobResult result, String message) implements Admitted {}

    /** A group whose lock this transaction holds. */
    private record Open(JobRecord group, Head head, boolean isNew, JobLog log) {}

    private final Sql sql;
    private final Spool spool;
    private final GroupCache cache;
    private final Clock clock;
    private final Map<String, Open> open = new HashMap<>();
    private final Map<JobId, GroupNetwork> networks = new HashMap<>();
    private final Set<String> scanned = new HashSet<>();
    private final Set<String> refused = new HashSet<>();

    GroupEntry(Sql sql, Spool spool, GroupCache cache, Clock clock) {
        this.sql = sql;
        this.spool = spool;
        this.cache = cache;
        this.clock = clock;
    }

    private static Stream<JobGroup> defined(List<NewJob> jobs) {
        return jobs.stream()
                .flatMap(job ->
                        job.role() instanceof GroupRole.Defines defines ? Stream.of(defines.group()) : Stream.empty());
    }

    private static List<String> wantedNames(List<NewJob> jobs) {
        return defined(jobs).filter(group -> !group.scan()).map(JobGroup::name).toList();
    }

    /** A look that locks nothing. */
    static boolean wantsNameInUse(Sql sql, List<NewJob> jobs) {
        return wantedNames(jobs).stream()
                .flatMap(name -> GroupRows.named(sql, name).stream())
                .anyMatch(head -> !head.state().isFinished());
    }

    /**
     * Locks the names of the groups among these jobs, and then the other groups that they join, in an order that all share.
     *
     * @param refusing whether to throw, before anything is written, if a name is in use
     */
    void begin(List<NewJob> jobs, boolean refusing) {
        List<String> wanted = wantedNames(jobs);
        sql.lockAll("group", wanted);
        if (refusing) {
            wanted.forEach(name -> requireName(sql, name));
        }
        Set<String> joined = new TreeSet<>();
        for (NewJob job : jobs) {
            if (job.role() instanceof GroupRole.Joins joins && staysHere(job.terms())) {
                joined.add(joins.group());
            }
        }
        defined(jobs).map(JobGroup::name).forEach(joined::remove);
        joined.forEach(this::lock);
    }

    private static boolean staysHere(Terms terms) {
        return terms.away() == null && terms.sender() == null;
    }

    private static void requireName(Sql sql, String name) {
        GroupRows.claimName(sql, name).ifPresent(other -> {
            throw refusal("job group " + name + " exists already, as " + other.id()
                    + (other.state() == GroupState.SUSPENDED
                            ? ", and is suspended; restart or cancel that first"
                            : ", and has not finished"));
        });
    }

    static boolean haveSameUser(JobRecord group, JobRecord job) {
        return group.owner().equals(job.owner())
                && Objects.equals(group.terms().runsAs(), job.terms().runsAs());
    }

    Admitted admit(JobRecord job, GroupRole role) {
        if (role instanceof GroupRole.Barred barred) {
            return refused(job, barred.cause());
        }
        try {
            return role instanceof GroupRole.Defines defines ? create(job, defines) : join(job, (GroupRole.Joins) role);
        } catch (SpoolException refusal) {
            return refused(job, String.valueOf(refusal.getMessage()));
        }
    }

    /** A JCL error, after which a restart cannot run the job outside its group. */
    static Ends refused(JobRecord job, String cause) {
        String message = "JPX087E " + cause;
        return new Ends(job.under(job.terms().barred(message)), JobResult.Failure.JCL_ERROR, message);
    }

    private Admitted create(JobRecord job, GroupRole.Defines defines) {
        String name = job.name();
        if (defines.group().scan()) {
            scanned.add(name);
            return onlyScanned(job, name);
        }
        scanned.remove(name);
        refused.add(name);
        requireName(sql, name);
        refused.remove(name);
        JobRecord group = job.under(job.terms().grouped(new Grouping(job.id().number(), name, false, List.of())));
        Head head = GroupRows.create(sql, group.id(), defines.group(), defines.input());
        open.put(name, new Open(group, head, true, new JobLog(group, clock)));
        return new Waits(group);
    }

    private static Admitted onlyScanned(JobRecord job, String group) {
        return new Ends(
                job.under(job.terms().barred(null)),
                null,
                "JPX010I " + job.name() + " - JOB GROUP " + group + " HAS TYPE=SCAN, NO STEP WAS RUN");
    }

    private Admitted join(JobRecord job, GroupRole.Joins joins) {
        String name = joins.group();
        String cannot = job.name() + " cannot join job group " + name + ": ";
        if (!staysHere(job.terms())) {
            throw refusal(cannot + "a group has only jobs that are submitted and run at its own site");
        }
        if (scanned.contains(name)) {
            return onlyScanned(job, name);
        }
        if (refused.contains(name)) {
            throw refusal(cannot + "the group that came with it was refused");
        }
        // A group with a higher number came after the job, whose own was reserved ahead.
        Open in = Optional.ofNullable(open.get(name))
                .filter(found -> found.group().id().compareTo(job.id()) < 0)
                .orElseThrow(() -> refusal(cannot + "there is no such group"));
        JobRecord group = in.group();
        if (!joins.controls().test(group) && !haveSameUser(group, job)) {
            throw refusal(cannot + "it is another user's");
        }
        if (in.head().cancelledBy() != null || in.head().state() == GroupState.COMPLETE) {
            throw refusal(cannot + group.id() + (in.head().cancelledBy() == null ? " is complete" : " was cancelled"));
        }
        GroupRows.Placed place = GroupRows.slot(sql, group.id(), job.name())
                .orElseThrow(() -> refusal(cannot + "no GJOB or SJOB has its name"));
        JobRecord placed = job.placed(combined(group.placement(), job.placement(), cannot));
        JobRecord joined =
                placed.under(placed.terms().grouped(new Grouping(group.id().number(), name, false, List.of())));
        GroupSlot slot = place.slot();
        if (slot.job() == null) {
            GroupRows.fill(sql, in.head(), place.position(), job.id());
        } else if (in.isNew()) {
            throw refusal(cannot + "it has joined already, as " + slot.job());
        } else {
            slot = replace(in, place.position(), joined);
        }
        in.log()
                .message("$HASP1300 " + JobLog.padded(job.name(), 8) + " registered to job group " + name + " as "
                        + job.id());
        return slot.job() == null
                        && slot.isFlushed()
                        && (job.terms().executable() || !job.terms().converted())
                ? new Ends(
                        joined,
                        JobResult.Failure.FLUSHED,
                        "JPX080I " + job.name() + " - NOT RUN: JOB GROUP " + name + " HAS FLUSHED IT")
                : new Waits(joined);
    }

    private void lock(String name) {
        GroupRows.named(sql, name)
                .flatMap(head -> JobRows.findLocked(sql, head.id()))
                .ifPresent(group -> {
                    Head head = GroupRows.head(sql, group.id()).orElseThrow().nextVersion();
                    GroupRows.save(sql, head);
                    open.put(name, new Open(group, head, false, new JobLog(group, clock)));
                });
    }

    /** Gives the slot as the job found it, once the group had taken in its news. */
    private GroupSlot replace(Open in, int position, JobRecord job) {
        JobId id = in.group().id();
        GroupNetwork known = networks.get(id);
        // Slots that have been filled since the last turn have that turn's version.
        GroupNetwork network = known == null
                ? cache.read(sql, id)
                : GroupCache.caughtUp(sql, id, known, in.head().version() - 1);
        networks.put(id, network);
        GroupTurn turn = new GroupTurn(sql, spool, clock, in.group(), in.head(), network);
        GroupSlot found = network.slot(position);
        try {
            new GroupRestart(sql, turn).byNewJob(job);
            return found;
        } catch (SpoolException refusal) {
            turn.goOn();
            throw refusal;
        } finally {
            remember(in, turn);
        }
    }

    private void remember(Open was, GroupTurn turn) {
        open.put(was.group().name(), new Open(turn.group(), turn.head(), false, was.log()));
    }

    /** A job runs where both it and its group may. */
    private static JobRecord.Placement combined(JobRecord.Placement group, JobRecord.Placement job, String cannot) {
        List<String> affinity = group.affinity().isEmpty() || job.affinity().isEmpty()
                ? Stream.concat(group.affinity().stream(), job.affinity().stream())
                        .toList()
                : job.affinity().stream().filter(group.affinity()::contains).toList();
        List<String> excluded = Stream.concat(job.excluded().stream(), group.excluded().stream())
                .distinct()
                .toList();
        if (!(group.affinity().isEmpty() && job.affinity().isEmpty()) && excluded.containsAll(affinity)) {
            throw refusal(
                    cannot + "no member is in both its SYSAFF=" + job.sysaff() + " and the group's " + group.sysaff());
        }
        String environment = job.environment() == null ? group.environment() : job.environment();
        if (group.environment() != null && !group.environment().equals(environment)) {
            throw refusal(cannot + "it has SCHENV=" + environment + ", and the group " + group.environment());
        }
        return new JobRecord.Placement(job.jobClass(), job.priority(), affinity, excluded, environment);
    }

    /** Call it once all jobs are stored. */
    void finish() {
        for (Open in : open.values()) {
            in.log().store(sql);
            GroupNews.askForLook(sql, in.group());
        }
    }

    private static SpoolException refusal(String message) {
        return new SpoolException(Reason.WRONG_STATE, message);
    }
}
