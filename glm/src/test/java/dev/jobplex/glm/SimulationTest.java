package dev.jobplex.glm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobplex.glm.Simulation.Outcome;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SimulationTest {
    private static final int SEEDS = Integer.getInteger("simulation.seeds", 500);
    private static final int EVENTS = 1_000;

    @Test
    void exclusionFairnessAndProgressHoldAfterEveryEvent() {
        Map<Outcome, Integer> outcomes = new EnumMap<>(Outcome.class);
        for (int seed = 0; seed < SEEDS; seed++) {
            try {
                new Simulation(seed, outcomes).run(EVENTS);
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("seed " + seed + ": " + e.getMessage(), e);
            }
        }
        assertThat(outcomes).containsOnlyKeys(Outcome.values());
        assertThat(outcomes.values()).as(outcomes.toString()).allMatch(count -> count >= SEEDS / 20);
    }

    @Test
    void aRequestWhoseNodeIsStillOnItsWayIsOvertakenByAnInheritedOne() {
        var member = new SimulatedMember(Plex.holder("SYSA"), new SimulatedZooKeeper().link(), 1);
        member.scoping = member.scoping.next(RandomClaims.lists(false), RandomClaims.lists(true));
        member.link.reconnect();
        deliverAll(member);
        List<Claim> claims = List.of(Claim.exclusive(RandomClaims.MOVING));

        Ticket waiter = member.request(new RequestKey(Plex.job(1), "dsn"), Ticket.Kind.WAITING, claims);
        Ticket heir = member.request(new RequestKey(Plex.job(2), "dsn"), Ticket.Kind.INHERITED, claims);
        deliverAll(member);

        assertThat(heir.granted).isCompleted();
        assertThat(waiter.granted).isNotDone();
    }

    private static void deliverAll(SimulatedMember member) {
        do {
            member.link.serveOneCall();
            member.link.deliverOne(member.arbiter.mirror());
            member.arbiter.settle();
        } while (!member.link.isIdle());
    }
}
