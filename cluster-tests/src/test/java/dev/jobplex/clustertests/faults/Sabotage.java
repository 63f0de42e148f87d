package dev.jobplex.clustertests.faults;

import dev.jobplex.clustertests.faults.Ensemble.Server;
import dev.jobplex.clustertests.faults.History.State;
import dev.jobplex.clustertests.faults.Violation.Rule;
import dev.jobplex.clustertests.faults.agent.Trap;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Shows that the checker can fail. Each sabotage aims one fault at what a safeguard is there for: first with the
 * safeguard, when the checker must find nothing, and then without, when it must object.
 */
final class Sabotage {
    private static final int MOST_TRIES = 5;

    /** Returns the member that it was aimed at, on which it has armed the sabotage if it was given one. */
    private interface Attack {
        Member make(String key, Optional<Trap> sabotage) throws IOException;
    }

    private final Run run;
    private final List<Member> members;

    Sabotage(Run run) {
        this.run = run;
        this.members = run.plex.members();
    }

    boolean withoutAttemptCheck() throws IOException, SQLException {
        run.report.say("A member freezes just before a commit, and thaws when another is two steps on with its job.");
        return isCaught(
                Trap.SKIP_ATTEMPT_CHECK,
                "Spool.requireOwn and Fence.requireLive do nothing",
                this::thawZombie,
                Rule.STEP_TAKES_EFFECT_ONCE);
    }

    boolean withoutReload() throws IOException, SQLException {
        run.report.say("A member reconnects to ZooKeeper, and gets a job for a data set that was locked meanwhile.");
        return isCaught(
                Trap.SKIP_RELOAD,
                "Mirror.connected goes on from the mirror as it was",
                this::lockDuringReconnect,
                Rule.CONFLICTING_JOBS_NEVER_OVERLAP);
    }

    private boolean isCaught(Trap sabotage, String meaning, Attack attack, Rule rule) throws IOException, SQLException {
        run.report.say("With the product as it is:");
        attack.make("SOUND", Optional.empty());
        run.settle();
        List<Violation> control = run.judge().violations();
        run.report.verdict(control);
        // A thawed member may learn that it is out before its step gets to the commit.
        for (int tries = 1; control.isEmpty() && tries <= MOST_TRIES; tries++) {
            run.report.say("When " + meaning + " on that member:");
            boolean used = attack.make("BROKEN" + tries, Optional.of(sabotage)).disarm(sabotage);
            List<Violation> violations = run.judge(Duration.ofSeconds(5)).violations();
            run.report.verdict(violations);
            if (used && violations.stream().anyMatch(violation -> violation.rule() == rule)) {
                return true;
            }
        }
        return false;
    }

    private Member thawZombie(String key, Optional<Trap> sabotage) throws IOException {
        for (Member member : members) {
            member.arm(Trap.FREEZE_BEFORE_COMMIT);
        }
        long job = run.clients.submit(gated(key));
        Nemesis.require("no member freezes", () -> frozen().isPresent());
        Member victim = frozen().orElseThrow();
        for (Member member : members) {
            member.disarm(Trap.FREEZE_BEFORE_COMMIT);
        }
        awaitGate(key);
        if (sabotage.isPresent()) {
            victim.arm(sabotage.get());
        }
        victim.daemon().signal("CONT");
        Nemesis.require(
                "the thawed member does not rejoin",
                () -> !run.plex.witness().incarnation(victim).orElse("").isEmpty());
        openGate(key, job);
        return victim;
    }

    private Optional<Member> frozen() {
        return members.stream().filter(member -> member.daemon().isFrozen()).findFirst();
    }

    private Member lockDuringReconnect(String key, Optional<Trap> sabotage) throws IOException {
        Member victim = members.get(0);
        Ensemble ensemble = run.plex.ensemble();
        Nemesis.require("ZooKeeper's servers do not come back", ensemble::isWhole);
        if (sabotage.isPresent()) {
            victim.arm(sabotage.get());
        }
        // The cut keeps it from reconnecting at once, and its server's death keeps TCP from delivering the events late.
        Server server = ensemble.serverOf(victim.host());
        victim.host().cutFrom(ensemble.addresses());
        server.daemon().kill();
        server.start();
        long holder = run.clients.submit(gated(key).aimedAt(members.get(1).name()));
        awaitGate(key);
        victim.host().rejoin(ensemble.addresses());
        long intruder =
                run.clients.submit(Workload.appender("I" + key, "I" + key, 0).aimedAt(victim.name()));
        Nemesis.require("the member does not reconnect", () -> !is(intruder, State.QUEUED));
        Tools.within(Duration.ofSeconds(3), () -> is(intruder, State.ENDED));
        openGate(key, holder);
        run.await(intruder, State.ENDED);
        return victim;
    }

    private boolean is(long job, State state) {
        return run.plex.witness().state(job).equals(Optional.of(state));
    }

    /** Appends twice, and then keeps its locks until its gate is opened. */
    private static Plan gated(String key) {
        Plan appender = Workload.appender(key, key, 0);
        String script = ": >\"$HOME/%1$s.at\"\nuntil [ -e \"$HOME/%1$s.open\" ]; do sleep 0.05; done".formatted(key);
        return Workload.writer(
                key,
                key,
                appender.exclusive().iterator().next(),
                appender.steps().get(0),
                appender.steps().get(1),
                Steps.script("GATE", script, 0));
    }

    private void awaitGate(String key) {
        Nemesis.require("no member takes " + key + " to its gate", () -> Files.exists(run.folder.resolve(key + ".at")));
    }

    private void openGate(String key, long job) throws IOException {
        Files.writeString(run.folder.resolve(key + ".open"), "");
        run.await(job, State.ENDED);
    }
}
