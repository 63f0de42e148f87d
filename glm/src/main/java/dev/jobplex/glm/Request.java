package dev.jobplex.glm;

import java.util.List;
import java.util.Map;

/**
 * A request as a lock table or a znode holds it. Once placed it can only shrink.
 *
 * @param session the ZooKeeper session that it is tied to, or {@link #NO_SESSION}
 */
record Request(RequestKey key, Holder holder, long session, List<Ask> asks) {
    static final long NO_SESSION = 0;

    /** A claim whose scope is final. */
    record Ask(Claim claim, Standing standing) {}

    /** Whether any claim stands ahead of those that arrived before it. */
    boolean overtakes() {
        return asks.stream().anyMatch(ask -> ask.standing() != Standing.QUEUED);
    }

    boolean isOf(Holder requester, Owner owner) {
        return holder.equals(requester) && key.owner().equals(owner);
    }

    boolean namesAJob() {
        return asks.stream().anyMatch(ask -> ask.claim().resource().namesAJob());
    }

    boolean upgrades() {
        return asks.stream().anyMatch(ask -> ask.standing() == Standing.UPGRADE);
    }

    /** This request with only the given claims, each keeping its standing. */
    Request shrunkTo(Map<Resource, Claim> kept) {
        List<Ask> remaining = asks.stream()
                .filter(ask -> kept.containsKey(ask.claim().resource()))
                .map(ask -> new Ask(kept.getOrDefault(ask.claim().resource(), ask.claim()), ask.standing()))
                .toList();
        return new Request(key, holder, session, remaining);
    }
}
