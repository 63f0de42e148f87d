package dev.jobplex.clustertests.faults;

import dev.jobplex.clustertests.Patience;
import dev.jobplex.clustertests.faults.Ensemble.Server;
import dev.jobplex.clustertests.faults.History.State;
import dev.jobplex.clustertests.faults.agent.Trap;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/** Makes one fault and heals it. Each method says whether the fault really struck. */
final class Strikes {
    private static final Duration TO_SPRING = Duration.ofSeconds(6);

    private final Plex plex;
    private final Clients clients;
    private final Traffic traffic;
    private final Member victim;
    private final Random random;

    /** The victim is serving; a fault of a service leaves it alone. */
    Strikes(Plex plex, Clients clients, Traffic traffic, Member victim, Random random) {
        this.plex = plex;
        this.clients = clients;
        this.traffic = traffic;
        this.victim = victim;
        this.random = random;
    }

    boolean strike(Fault fault) throws IOException {
        return switch (fault) {
            case KILL -> kill();
            case FREEZE -> freeze();
            case FREEZE_BEFORE_COMMIT, FREEZE_IN_COMMIT -> spring(Trap.valueOf(fault.name())) && stayFrozen();
            case CUT_FROM_ALL -> cut(everything());
            case CUT_FROM_ZOOKEEPER -> cut(plex.ensemble().addresses());
            case CUT_FROM_DATABASE -> cut(List.of(Host.DATABASE));
            case BRIEF_CUT -> cutBriefly();
            case HALT_BEFORE_SYNC, HALT_AFTER_SYNC, HALT_IN_COMMIT, HALT_AFTER_COMMIT, HALT_BEFORE_DEQ ->
                spring(Trap.valueOf(fault.name()));
            case LOSE_STEP_REPLY, LOSE_OTHER_REPLY -> loseReplies(Trap.valueOf(fault.name()));
            case CANCEL_RACING_ENQ -> cancelRacingEnq();
            case ZOOKEEPER_LEADER_LOST -> loseLeader();
            case ZOOKEEPER_QUORUM_LOST -> loseQuorum();
            case ZOOKEEPER_DATA_LOST -> loseZooKeepersData();
            case DATABASE_RESTART, DATABASE_CRASH -> restartDatabase(fault == Fault.DATABASE_CRASH);
            case FULL_DISK -> fillDisk();
        };
    }

    /** A member that is back soon ends its old incarnation itself, so half the time it is not. */
    private boolean kill() throws IOException {
        awaitWork();
        boolean ran = victim.kill();
        Tools.pass(random.nextBoolean() ? plex.failureTimeout() : Duration.ZERO);
        victim.start();
        return ran;
    }

    /** A fault shows more if the victim is running a job. */
    private void awaitWork() {
        Tools.within(
                Duration.ofSeconds(1), () -> plex.witness().runningJobs(victim).orElse(0) > 0);
    }

    private boolean spring(Trap trap) throws IOException {
        victim.arm(trap);
        Tools.within(TO_SPRING, () -> victim.hasSprung(trap));
        return victim.disarm(trap);
    }

    /** Costs no time, so it is done a few times, to meet more kinds of write. */
    private boolean loseReplies(Trap trap) throws IOException {
        int lost = 0;
        while (lost < 3 && spring(trap)) {
            lost++;
        }
        return lost > 0;
    }

    private boolean freeze() {
        awaitWork();
        victim.daemon().signal("STOP");
        return stayFrozen();
    }

    private boolean stayFrozen() {
        Patience.await("the freeze of " + victim.name()).until(victim.daemon()::isFrozen);
        outlastTimeout();
        victim.daemon().signal("CONT");
        return true;
    }

    /**
     * Lets the timeout pass, and gives the others time to throw the victim out, which a second fault may prevent. The
     * victim then comes back before, during or after the takeover.
     */
    private void outlastTimeout() {
        Optional<String> before = plex.witness().incarnation(victim);
        Tools.pass(plex.failureTimeout());
        Tools.within(
                Duration.ofSeconds(2), () -> !plex.witness().incarnation(victim).equals(before));
        Tools.pass(upTo(Duration.ofMillis(600)));
    }

    private List<String> everything() {
        List<String> peers = new ArrayList<>(plex.ensemble().addresses());
        peers.addAll(List.of(Host.DATABASE, Host.DRIVER));
        return peers;
    }

    private boolean cut(List<String> peers) throws IOException {
        return cut(peers, this::outlastTimeout);
    }

    private boolean cutBriefly() throws IOException {
        List<List<String>> choices = List.of(everything(), plex.ensemble().addresses(), List.of(Host.DATABASE));
        Duration third = plex.failureTimeout().dividedBy(3);
        return cut(choices.get(random.nextInt(choices.size())), () -> Tools.pass(third.plus(upTo(third))));
    }

    private boolean cut(List<String> peers, Runnable meanwhile) throws IOException {
        awaitWork();
        victim.host().cutFrom(peers);
        long before = victim.host().retransmissions();
        meanwhile.run();
        boolean felt = victim.host().retransmissions() > before;
        victim.host().rejoin(peers);
        return felt;
    }

    /** Cancels a job that has been selected and is about to ask for its data sets, or is asking just then. */
    private boolean cancelRacingEnq() throws IOException {
        victim.arm(Trap.PAUSE_BEFORE_ENQ);
        String key = "R" + Long.toHexString(random.nextLong() >>> 16);
        long job = clients.submit(Workload.appender(key, Trap.RACER, traffic.position())
                .aimedAt(victim.name())
                .toBeCancelled());
        boolean paused = Tools.within(TO_SPRING, () -> victim.hasSprung(Trap.PAUSE_BEFORE_ENQ))
                && plex.witness().state(job).equals(Optional.of(State.SELECTED));
        if (random.nextBoolean()) {
            victim.disarm(Trap.PAUSE_BEFORE_ENQ);
        }
        boolean cancelled = clients.cancel(job, clients.any());
        victim.disarm(Trap.PAUSE_BEFORE_ENQ);
        return paused && cancelled;
    }

    private boolean loseLeader() throws IOException {
        Optional<Server> leader = plex.ensemble().leader();
        return leader.isPresent() && lose(List.of(leader.get()), upTo(Duration.ofSeconds(1)), false);
    }

    /** A restart takes a second or so, which makes some of these outages longer than the failure timeout. */
    private boolean loseQuorum() throws IOException {
        List<Server> servers = new ArrayList<>(plex.ensemble().servers());
        Collections.shuffle(servers, random);
        return lose(servers.subList(0, 2), upTo(plex.failureTimeout()), false);
    }

    private boolean loseZooKeepersData() throws IOException {
        return lose(plex.ensemble().servers(), Duration.ZERO, true);
    }

    private static boolean lose(List<Server> servers, Duration time, boolean withData) throws IOException {
        boolean allRan = true;
        for (Server server : servers) {
            allRan &= server.daemon().kill();
            if (withData) {
                server.wipe();
            }
        }
        Tools.pass(time);
        for (Server server : servers) {
            server.start();
        }
        return allRan;
    }

    private boolean restartDatabase(boolean immediately) throws IOException {
        boolean ran = plex.database().pid().isPresent();
        if (immediately) {
            plex.database().crash();
        } else {
            plex.database().stop();
        }
        Tools.pass(random.nextInt(3) == 0 ? plex.failureTimeout().plusSeconds(1) : Duration.ZERO);
        plex.startDatabase();
        return ran;
    }

    /** Strikes if a member refuses a submit for lack of space. */
    private boolean fillDisk() throws IOException {
        int before = clients.refusedForSpace();
        Path ballast = plex.disk().resolve("ballast");
        try (OutputStream out = Files.newOutputStream(ballast)) {
            fill(out);
            long until = System.nanoTime() + upTo(Duration.ofSeconds(2)).toNanos();
            Tools.within(TO_SPRING, () -> {
                fill(out);
                return clients.refusedForSpace() > before && System.nanoTime() - until > 0;
            });
            return clients.refusedForSpace() > before;
        } finally {
            Files.delete(ballast);
        }
    }

    private static void fill(OutputStream out) {
        byte[] block = new byte[1 << 20];
        try {
            while (true) {
                out.write(block);
            }
        } catch (IOException full) {
            // Until the members delete a file.
        }
    }

    private Duration upTo(Duration most) {
        return Duration.ofMillis(random.nextInt((int) most.toMillis()));
    }
}
