package dev.jobplex.glm;

import dev.jobplex.rnl.ResourceNameLists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Small sets over few names, so that requests collide: global ones, a local one, and one asked for in both scopes. */
final class RandomClaims {
    /** The name that changes of the resource name lists move between local and global. */
    static final Resource MOVING = Resource.dataset("MOVING");

    private static final ResourceNameLists MOVING_IS_LOCAL = Plex.excluding("LOCAL.", MOVING.rname());

    private RandomClaims() {}

    static ResourceNameLists lists(boolean movingNameIsGlobal) {
        return movingNameIsGlobal ? Plex.RNLS : MOVING_IS_LOCAL;
    }

    static List<Claim> any(Random random, int globalNames) {
        Map<Resource, Claim> claims = new LinkedHashMap<>();
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            Claim claim = switch (random.nextInt(10)) {
                case 0 -> new Claim(Resource.dataset("LOCAL.X"), mode(random), Scope.SYSTEM);
                case 1 ->
                    new Claim(
                            new Resource("APP", "EITHER"),
                            mode(random),
                            random.nextBoolean() ? Scope.SYSTEM : Scope.SYSTEMS);
                case 2, 3 -> new Claim(MOVING, mode(random), Scope.SYSTEMS);
                default -> global(random, globalNames);
            };
            claims.put(claim.resource(), claim);
        }
        return new ArrayList<>(claims.values());
    }

    static Claim global(Random random, int globalNames) {
        return new Claim(Resource.dataset("G" + random.nextInt(globalNames)), mode(random), Scope.SYSTEMS);
    }

    /** A name that the job holds, in either mode: a repeat or an upgrade. */
    static List<Claim> again(Random random, List<Claim> held) {
        Claim claim = held.get(random.nextInt(held.size()));
        return List.of(
                new Claim(claim.resource(), random.nextInt(3) == 0 ? Mode.SHARED : Mode.EXCLUSIVE, claim.scope()));
    }

    private static Mode mode(Random random) {
        return random.nextInt(3) == 0 ? Mode.EXCLUSIVE : Mode.SHARED;
    }
}
