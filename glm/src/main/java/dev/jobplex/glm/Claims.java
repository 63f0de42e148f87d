package dev.jobplex.glm;

import dev.jobplex.glm.Request.Ask;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Pure steps from what a caller claims to what goes into the queues. */
final class Claims {
    private Claims() {}

    /** Applies the resource name lists and the limits, and merges claims on one name into the strongest and widest. */
    static Wanted resolve(Owner owner, Collection<Claim> claims, Scoping scoping) {
        Map<Resource, Claim> asked = new LinkedHashMap<>();
        for (Claim claim : claims) {
            asked.merge(claim.resource(), claim, Claims::both);
            if (asked.size() > LockManager.MAX_CLAIMS) {
                throw new LockException(
                        owner + " asks for more than " + LockManager.MAX_CLAIMS + " names in one lock request");
            }
        }
        Map<Resource, Claim> resolved = new LinkedHashMap<>();
        asked.forEach((name, claim) -> resolved.put(name, new Claim(name, claim.mode(), scoping.scopeOf(claim))));
        int bytes = resolved.values().stream()
                .filter(Claims::isGlobal)
                .mapToInt(RequestCodec::size)
                .sum();
        if (bytes > LockManager.MAX_REQUEST_BYTES) {
            throw new LockException(owner + " asks for " + bytes + " bytes of global names in one lock request; the"
                    + " limit is " + LockManager.MAX_REQUEST_BYTES);
        }
        return new Wanted(asked, resolved, scoping);
    }

    static boolean isGlobal(Claim claim) {
        return claim.scope() == Scope.SYSTEMS;
    }

    /** The claims with the standing that each earns from the owner's granted requests in the same table. */
    static List<Ask> asks(Collection<Claim> claims, List<Request> held) {
        Map<Resource, Mode> heldModes = new LinkedHashMap<>();
        for (Request request : held) {
            for (Ask ask : request.asks()) {
                if (ask.claim().scope() != Scope.STEP) {
                    heldModes.merge(ask.claim().resource(), ask.claim().mode(), Mode::strongest);
                }
            }
        }
        return claims.stream()
                .map(claim -> new Ask(claim, standing(claim, heldModes)))
                .toList();
    }

    /** The claims at the front of their queues. */
    static List<Ask> imposed(Collection<Claim> claims) {
        return claims.stream().map(claim -> new Ask(claim, Standing.COVERED)).toList();
    }

    private static Standing standing(Claim claim, Map<Resource, Mode> heldModes) {
        Mode held = heldModes.get(claim.resource());
        if (held == null || claim.scope() == Scope.STEP) {
            return Standing.QUEUED;
        }
        return held.strongest(claim.mode()) == held ? Standing.COVERED : Standing.UPGRADE;
    }

    private static Claim both(Claim a, Claim b) {
        Scope widest = a.scope().compareTo(b.scope()) > 0 ? a.scope() : b.scope();
        return new Claim(a.resource(), a.mode().strongest(b.mode()), widest);
    }
}
