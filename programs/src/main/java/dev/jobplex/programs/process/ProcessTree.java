package dev.jobplex.programs.process;

import dev.jobplex.programs.process.Proc.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntPredicate;

/**
 * The processes that carry a mark, with their descendants and whatever shares a session with them. A session can only
 * be entered by birth, so all of these descend from the process that was marked first.
 *
 * <p>One thread drives it; any may read {@link #cpuNanos()}.
 */
final class ProcessTree {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final Duration TOO_SHORT_FOR_PIDS_TO_LAP = Duration.ofMillis(250);
    private static final int MOST_UNSETTLED_SCANS = 20;
    private static final int MOST_PIDS_TO_WALK = 1000;
    private static final int OWN_SESSION = Proc.self().map(Status::session).orElse(0);

    private final Mark mark;
    private final int leaderPid;
    private final int firstPid;
    private final long notBefore;
    private final long createdNanos;
    private final IntPredicate leadsSession;
    private Map<Integer, Status> members = new HashMap<>();
    private Set<Integer> strangers = new HashSet<>();
    private long departedNanos;
    private volatile long cpuNanos;

    private ProcessTree(
            Mark mark, int leaderPid, int firstPid, long notBefore, long createdNanos, IntPredicate leadsSession) {
        this.mark = mark;
        this.leaderPid = leaderPid;
        this.firstPid = firstPid;
        this.notBefore = notBefore;
        this.createdNanos = createdNanos;
        this.leadsSession = leadsSession;
    }

    /**
     * The tree of a step, whose leader has not yet started anything for it.
     *
     * @param lastPid one that the kernel has given out since {@code sinceNanos}, or was then its last; 0 if unknown
     * @param leadsSession whether a session is known to be that of some leader
     */
    static ProcessTree under(Status leader, Mark mark, int lastPid, long sinceNanos, IntPredicate leadsSession) {
        ProcessTree tree = new ProcessTree(mark, leader.pid(), lastPid, leader.started(), sinceNanos, leadsSession);
        tree.members.put(leader.pid(), leader);
        tree.departedNanos = -leader.cpuNanos();
        return tree;
    }

    static ProcessTree ofMember(Mark mark) {
        return new ProcessTree(mark, 0, 0, 0, System.nanoTime(), session -> false);
    }

    long cpuNanos() {
        return cpuNanos;
    }

    void measure() {
        scan();
    }

    /** Takes the leader's last word on the time that it and the children it waited for have used. */
    void leaderEnded(long reportedNanos) {
        members.computeIfPresent(leaderPid, (pid, last) -> last.finished(reportedNanos));
    }

    /** The leader as it is now, if it is certain that nothing else is left. */
    Optional<Status> leaderIfAlone() {
        Status before = members.get(leaderPid);
        if (before != null && members.size() == 1 && noNewPidIsOurs()) {
            Proc.status(leaderPid)
                    .filter(before::isSameProcess)
                    .ifPresent(now -> account(new HashMap<>(Map.of(leaderPid, now))));
        } else {
            strangers.clear();
            if (!scan() || members.size() != 1) {
                return Optional.empty();
            }
        }
        return Optional.ofNullable(members.get(leaderPid)).filter(Status::running);
    }

    /**
     * Walks the pids that were given out since the step began, until it has caught up with the kernel. A child comes
     * after its parent, so none slips past by forking and ending. False if it cannot tell.
     */
    private boolean noNewPidIsOurs() {
        int seen = firstPid;
        while (firstPid > 0 && isYoung()) {
            int last = Proc.lastPid();
            if (last <= seen || last - firstPid > MOST_PIDS_TO_WALK) {
                return last == seen && last > firstPid;
            }
            while (seen < last) {
                if (Proc.exists(++seen) && isOurs(seen)) {
                    return false;
                }
            }
        }
        return false;
    }

    private boolean isOurs(int pid) {
        Status status = Proc.status(pid).orElse(null);
        if (status == null || status.thread()) {
            return false;
        }
        return status.session() == leaderPid || (!isAnotherSteps(status) && mark.isCarriedBy(pid));
    }

    private boolean isAnotherSteps(Status status) {
        return status.session() != leaderPid && leadsSession.test(status.session());
    }

    /** Kills every process and waits for it to end. Returns the pids of those that cannot be killed. */
    List<Integer> end() {
        boolean interrupted = Thread.interrupted();
        long start = System.nanoTime();
        strangers.clear();
        List<Status> running;
        int unsettled = 0;
        while (true) {
            boolean settled = scan();
            running = members.values().stream().filter(Status::running).toList();
            long waited = System.nanoTime() - start;
            if (running.isEmpty() ? settled || ++unsettled > MOST_UNSETTLED_SCANS : waited > PATIENCE.toNanos()) {
                break;
            }
            running.forEach(Status::kill);
            if (!running.isEmpty()) {
                LockSupport.parkNanos(waited / 8);
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return running.stream().map(Status::pid).sorted().toList();
    }

    /** Returns false if a process ended during the scan, since it may have left a child that the scan missed. */
    private boolean scan() {
        int[] pids = Proc.pids();
        int lowest = lowestPossiblePid();
        Map<Integer, Status> found = new HashMap<>();
        Set<Integer> others = new HashSet<>();
        List<Status> unmarked = new ArrayList<>();
        boolean settled = true;
        for (int pid : pids) {
            if (pid < lowest && pid != leaderPid) {
                continue;
            }
            if (strangers.contains(pid)) {
                others.add(pid);
                continue;
            }
            Status status = Proc.status(pid).orElse(null);
            Status before = members.get(pid);
            if (status == null) {
                settled = false;
            } else if (status.started() < notBefore || isAnotherSteps(status)) {
                others.add(pid);
            } else if (before != null && before.isSameProcess(status)) {
                found.put(pid, status);
                settled &= !before.running();
            } else if (mark.isCarriedBy(pid)) {
                found.put(pid, status);
                settled = false;
            } else {
                unmarked.add(status);
                settled &= Proc.status(pid).filter(Status::running).isPresent();
            }
        }
        adoptRelatives(found, unmarked);
        unmarked.forEach(status -> others.add(status.pid()));
        strangers = others;
        account(found);
        return settled;
    }

    /** Pids rise until they wrap, which spares a short step from looking at the whole machine. */
    private int lowestPossiblePid() {
        return Proc.lastPid() >= firstPid && isYoung() ? firstPid : 0;
    }

    private boolean isYoung() {
        return System.nanoTime() - createdNanos < TOO_SHORT_FOR_PIDS_TO_LAP.toNanos();
    }

    private static void adoptRelatives(Map<Integer, Status> found, List<Status> unmarked) {
        int known = 0;
        while (found.size() > known) {
            known = found.size();
            Set<Integer> sessions = new HashSet<>();
            found.values().forEach(member -> sessions.add(member.session()));
            // A leader is in the member's session for an instant, and 0 is a session outside this container.
            sessions.remove(OWN_SESSION);
            sessions.remove(0);
            for (Status status : unmarked) {
                if (sessions.contains(status.session()) || found.containsKey(status.parent())) {
                    found.put(status.pid(), status);
                }
            }
            unmarked.removeIf(status -> found.containsKey(status.pid()));
        }
    }

    /** The time of a process that has gone passes to its parent; only that of an orphan has to be kept here. */
    private void account(Map<Integer, Status> found) {
        for (Status before : members.values()) {
            Status now = found.get(before.pid());
            if ((now == null || !now.isSameProcess(before)) && !members.containsKey(before.parent())) {
                departedNanos += before.cpuNanos();
            }
        }
        members = found;
        long present = found.values().stream().mapToLong(Status::cpuNanos).sum();
        cpuNanos = Math.max(cpuNanos, departedNanos + present);
    }
}
