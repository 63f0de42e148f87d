package dev.jobplex.programs.process;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.Deque;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingDeque;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps shells between steps, because a new one costs three execs. They carry the member's mark, and so end with it.
 */
final class StandingShells {
    private static final Logger LOG = LoggerFactory.getLogger(StandingShells.class);
    private static final int MOST_IDLE = 32;
    private static final long GREETING_MILLIS = 30_000;

    /** A shell, and how its last program left it. */
    record Idle(StandingShell shell, Proc.Status status, String allowances) {
        static Idle of(StandingShell shell, Proc.Status status) {
            return new Idle(shell, status, Proc.allowances(shell.pid()));
        }

        /** What a program does to its process group, its session or its parent reaches the shell. */
        boolean bequeathsSameAs(Idle other) {
            return status.nice() == other.status.nice() && allowances.equals(other.allowances);
        }
    }

    private final Supervisor supervisor;
    private final Deque<Idle> idle = new LinkedBlockingDeque<>(MOST_IDLE);
    private final Set<Integer> sessions = ConcurrentHashMap.newKeySet();
    private volatile boolean shellMakesPipes = true;

    StandingShells(Supervisor supervisor) {
        this.supervisor = supervisor;
    }

    /** Empty if the launch needs a shell of its own. */
    Optional<Leader> lead(Launch launch, Path folder) throws IOException {
        if (!shellMakesPipes || launch.sandbox().isApart() || launch.conversation() != null) {
            return Optional.empty();
        }
        Mark mark = supervisor.nextMark();
        String script = Wrapper.next(launch, mark, folder);
        supervisor.keepWatch(launch);
        Optional<Leader> leader =
                Optional.ofNullable(idle.pollFirst()).flatMap(kept -> use(kept, launch, mark, script));
        return leader.isPresent() ? leader : start(launch).flatMap(fresh -> use(fresh, launch, mark, script));
    }

    private Optional<Leader> use(Idle ready, Launch launch, Mark mark, String script) {
        try {
            if (ready.shell().isReady()) {
                return Optional.of(new StandingLeader(
                        this, ready, mark, script, launch.streams().merged()));
            }
        } catch (IOException e) {
            LOG.debug("The pipes of a standing shell cannot be opened", e);
        }
        ready.shell().kill();
        return Optional.empty();
    }

    private Optional<Idle> start(Launch launch) throws IOException {
        Mark mark = supervisor.nextMark();
        StandingShell shell = new StandingShell(supervisor.spawn(launch, mark, true));
        Optional<Idle> started = Optional.empty();
        try {
            supervisor.pumps().execute(() -> {
                sessions.add(shell.pid());
                shell.readReports();
                sessions.remove(shell.pid());
            });
            shell.send(Wrapper.standBy(mark));
            Report greeting =
                    shell.awaitReport(GREETING_MILLIS).filter(Report::complete).orElse(null);
            if (greeting != null && greeting.status() == 0) {
                started = Proc.status(shell.pid()).map(status -> Idle.of(shell, status));
            } else if (greeting != null) {
                shellMakesPipes = false;
            }
            return started;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while " + launch.name() + " was starting");
        } finally {
            if (started.isEmpty()) {
                shell.kill();
            }
        }
    }

    boolean leadsSession(int session) {
        return sessions.contains(session);
    }

    /** False if enough are idle. */
    boolean offer(Idle shell) {
        return idle.offerFirst(shell);
    }
}
