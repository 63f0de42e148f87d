package dev.jobplex.flink;

import dev.jobplex.engine.Conductor;
import dev.jobplex.engine.FlowException;
import dev.jobplex.engine.Severity;
import dev.jobplex.engine.remote.RemoteEngine;
import dev.jobplex.engine.run.Runner;
import dev.jobplex.engine.run.Signal;
import dev.jobplex.engine.score.Score;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/**
 * One score's run on Flink, through as many attempts as it takes.
 *
 * <ul>
 *   <li>No player starts until all have their slots, and a job that gets only some gives them back.
 *   <li>An attempt that loses a process is followed by another, from the start. A player's failure is final.
 * </ul>
 */
final class Tour {
    static final int MOST_ATTEMPTS = 5;

    private static final int MOST_FALSE_STARTS = 8;
    private static final Duration POLL = Duration.ofMillis(250);
    private static final Duration FIRST_START = Duration.ofSeconds(4);
    private static final Duration LONGEST_START = Duration.ofMinutes(1);
    private static final Duration UNREMARKABLE_WAIT = Duration.ofSeconds(2);

    private final FlinkCluster cluster;
    private final RemoteEngine.Build build;
    private final Lock starting;
    private final Runner.Listener listener;
    private Score score;
    private List<Claim> claims;

    /** Since slots were last seen to be taken by others. */
    private int falseStarts;

    private @Nullable Hosts lastPlayed;

    Tour(FlinkCluster cluster, RemoteEngine.Build build, Lock starting, Score score, Runner.Listener listener) {
        this.cluster = cluster;
        this.build = build;
        this.starting = starting;
        this.score = score;
        this.listener = listener;
        claims = Claim.of(score);
    }

    void play(Path sharedFolder, AtomicLong cpuNanos) throws IOException, InterruptedException {
        check();
        int lost = 0;
        while (true) {
            var job = JobPlan.of(score, claims, sharedFolder, cluster.access().failureTimeout());
            try (var attempt = new Attempt(cluster, job, score.nodes().size())) {
                if (start(attempt)) {
                    attempt.follow(listener, cpuNanos);
                    return;
                }
            } catch (Attempt.Lost e) {
                if (++lost == MOST_ATTEMPTS) {
                    throw new FlowException("the flow was broken off " + lost + " times, last by: " + e.getMessage());
                }
                note(Severity.INFO, "the flow was broken off: " + e.getMessage());
            }
            // Two conductors that have raced for slots must not meet again.
            Thread.sleep(ThreadLocalRandom.current().nextLong(POLL.toMillis() * (1 + 2L * falseStarts)));
        }
    }

    /** Refuses what no waiting would cure, and what was missing from the first. */
    private void check() throws IOException, InterruptedException {
        Hosts hosts;
        try {
            String version = cluster.version();
            if (!version.equals(FlinkCluster.VERSION)) {
                throw new FlowException("the JobManager at " + cluster.access() + " is Flink " + version
                        + ", and Jobplex needs " + FlinkCluster.VERSION);
            }
            hosts = new Hosts(claims, cluster.workers());
        } catch (FlinkCluster.NoAnswer e) {
            throw new FlowException("the configuration names other hosts ("
                    + String.join(", ", score.configuration().otherHosts()) + "), but " + e.getMessage());
        }
        hosts.absent().ifPresent(absent -> {
            throw new FlowException(absent + "; " + hosts.present());
        });
        hosts.portsOtherThan(score.variables()).forEach(difference -> note(Severity.WARNING, difference));
        if (hosts.memoryFit() < 1) {
            shrink(hosts.memoryFit());
        }
    }

    /** The step's memory follows the member's heap, which may be the larger. Less only makes players spill sooner. */
    private void shrink(double fit) {
        List<Score.Stage> stages = score.stages().stream()
                .map(stage -> stage.withMemory((long) (stage.memory() * fit)))
                .toList();
        score = new Score(
                score.name(), score.configuration(), score.variables(), stages, score.links(), score.blockBytes());
        claims = Claim.of(score);
        note(
                Severity.INFO,
                "the players get " + (int) (100 * fit) + "% of step-memory, which is all that a TaskManager has");
    }

    /** False if the job has to give way to another. */
    private boolean start(Attempt attempt) throws IOException, InterruptedException {
        Hosts hosts = awaitRoom();
        Duration patience = FIRST_START.multipliedBy(1L << falseStarts);
        try {
            attempt.start(
                    hosts.allHave(build.id()) ? List.of() : build.jars(),
                    patience.compareTo(LONGEST_START) < 0 ? patience : LONGEST_START);
        } catch (Attempt.Lost e) {
            if (++falseStarts == MOST_FALSE_STARTS) {
                throw new FlowException("Flink cannot start the players: " + e.getMessage());
            }
            return false;
        } finally {
            starting.unlock();
        }
        falseStarts = 0;
        if (lastPlayed != null) {
            listener.restarted(hosts.replacedSince(lastPlayed)
                    .map(replaced -> "there is a new TaskManager on " + replaced)
                    .orElse("all its hosts are there"));
        }
        lastPlayed = hosts;
        return true;
    }

    /** Returns with the lock on starting. Busy slots are waited for without end, a missing process is not. */
    private Hosts awaitRoom() throws IOException, InterruptedException {
        Duration nodeWait = cluster.access().nodeWait();
        long began = System.nanoTime();
        long lastWhole = began;
        String said = "";
        while (true) {
            Look look = look();
            if (look.room() != null) {
                return look.room();
            }
            long now = System.nanoTime();
            if (!look.isMissing()) {
                lastWhole = now;
                falseStarts = 0;
            } else if (now - lastWhole > nodeWait.toNanos()) {
                throw new FlowException(look.obstacle() + "; the step has waited " + nodeWait.toSeconds() + " s");
            }
            if (!said.equals(look.obstacle()) && (look.isMissing() || now - began > UNREMARKABLE_WAIT.toNanos())) {
                said = look.obstacle();
                note(
                        Severity.INFO,
                        "waiting" + (look.isMissing() ? " up to " + nodeWait.toSeconds() + " s" : "") + ": " + said);
            }
            Thread.sleep(POLL.toMillis());
        }
    }

    /** @param room null if there is an obstacle */
    private record Look(@Nullable Hosts room, String obstacle, boolean isMissing) {}

    /** Keeps the lock on starting if there is room. */
    private Look look() throws IOException, InterruptedException {
        starting.lockInterruptibly();
        Look look = null;
        try {
            look = judge(new Hosts(claims, cluster.workers()));
            return look;
        } catch (FlinkCluster.NoAnswer e) {
            return new Look(null, String.valueOf(e.getMessage()), true);
        } finally {
            if (look == null || look.room() == null) {
                starting.unlock();
            }
        }
    }

    private static Look judge(Hosts hosts) {
        Optional<String> absent = hosts.absent();
        if (absent.isPresent()) {
            return new Look(null, absent.get(), true);
        }
        hosts.tooSmall().ifPresent(lack -> {
            throw new FlowException(lack);
        });
        return hosts.busy()
                .map(busy -> new Look(null, "other steps hold the slots or memory of " + busy, false))
                .orElse(new Look(hosts, "", false));
    }

    private void note(Severity severity, String text) {
        listener.hear(new Signal.Note(severity, Conductor.MAIN, text));
    }
}
