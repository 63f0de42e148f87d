package dev.jobplex.glm;

import java.util.List;

/** One holder's real arbiter and mirror, on a simulated connection. */
final class SimulatedMember {
    final Holder holder;
    final SimulatedZooKeeper.Link link;
    final Arbiter arbiter;
    final int speed;
    Scoping scoping = Scoping.of(Plex.RNLS);

    /** The latest change of the resource name lists that it has heard of. */
    int round;

    SimulatedMember(Holder holder, SimulatedZooKeeper.Link link, int speed) {
        this.holder = holder;
        this.link = link;
        this.arbiter = new Arbiter(holder, link, Runnable::run, new Tracer());
        this.speed = speed;
    }

    Ticket request(RequestKey key, Ticket.Kind kind, List<Claim> claims) {
        return arbiter.request(key, kind, Claims.resolve(key.owner(), claims, scoping));
    }
}
