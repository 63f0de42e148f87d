package dev.jobplex.glm;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The lock contract, judged from what callers can see and with none of the product's logic. The simulation and the test
 * on real ZooKeeper both report to it. Tell it of a release before making the call, and of a grant after learning it.
 */
final class Referee {
    /** One request, as its caller knows it. */
    static final class Entry {
        final RequestKey key;
        final Holder holder;
        final List<Claim> asked;
        private final Map<Resource, Claim> claims = new HashMap<>();
        /** The claims less those whose release has been confirmed. */
        private Map<Resource, Claim> mayLinger;
        /** Names that its job held while it was undecided, for which it may pass waiters. */
        private final Set<Resource> mayPass = new HashSet<>();

        private final long askedAt;
        private long placedAt = Long.MAX_VALUE;
        private long grantedAt = Long.MAX_VALUE;

        private Entry(RequestKey key, Holder holder, List<Claim> asked, long askedAt) {
            this.key = key;
            this.holder = holder;
            this.asked = asked;
            this.askedAt = askedAt;
            asked.forEach(claim -> claims.put(claim.resource(), claim));
            mayLinger = Map.copyOf(claims);
        }

        boolean isGranted() {
            return grantedAt != Long.MAX_VALUE;
        }

        boolean isOf(Holder requester, Owner owner) {
            return holder.equals(requester) && key.owner().equals(owner);
        }

        List<Claim> claims() {
            return asked.stream()
                    .filter(claim -> claims.containsKey(claim.resource()))
                    .map(claim -> claims.get(claim.resource()))
                    .toList();
        }

        @Override
        public String toString() {
            return key + " on " + holder + " " + claims();
        }
    }

    private final List<Entry> entries = new ArrayList<>();
    private long time;
    private boolean movingNameIsGlobal = true;

    synchronized Entry asked(RequestKey key, Holder holder, List<Claim> claims) {
        Entry entry = new Entry(key, holder, claims, ++time);
        for (Entry other : entries) {
            if (sameJob(entry, other) && other.isGranted()) {
                entry.mayPass.addAll(other.mayLinger.keySet());
            }
        }
        entries.add(entry);
        return entry;
    }

    /** A request for what a job held on a member that is lost. It passes every waiter, but no holder. */
    synchronized Entry inheriting(RequestKey key, Holder holder, List<Claim> claims) {
        Entry entry = asked(key, holder, claims);
        entry.mayPass.addAll(entry.claims.keySet());
        return entry;
    }

    synchronized List<Owner> ownersOn(Holder holder) {
        return entries.stream()
                .filter(entry -> entry.holder.equals(holder))
                .map(entry -> entry.key.owner())
                .distinct()
                .toList();
    }

    synchronized void evicting(Holder holder, Owner owner) {
        entries.stream().filter(entry -> entry.isOf(holder, owner)).forEach(entry -> entry.claims.clear());
    }

    synchronized void evicted(Holder holder, Owner owner) {
        entries.removeIf(entry -> entry.isOf(holder, owner));
    }

    /** Checks that those who hold the name could have got it under the new lists. */
    synchronized void movingNameIsGlobal(boolean global) {
        movingNameIsGlobal = global;
        for (Entry a : entries) {
            for (Entry b : entries) {
                boolean both = a.isGranted() && b.isGranted() && !sameJob(a, b);
                require(!both || conflicts(a, a.claims, b, b.claims, global).isEmpty(), "exclusion", a, b);
            }
        }
    }

    synchronized void waiting(Entry entry) {
        entry.placedAt = ++time;
    }

    /** Checks exclusion and fairness. */
    synchronized void granted(Entry entry) {
        for (Entry other : entries) {
            if (sameJob(entry, other)) {
                other.mayPass.addAll(other == entry ? Set.of() : entry.mayLinger.keySet());
                continue;
            }
            for (Resource name : conflicts(entry, entry.claims, other, other.claims, movingNameIsGlobal)) {
                require(!other.isGranted(), "exclusion", entry, other);
                require(other.placedAt > entry.askedAt || entry.mayPass.contains(name), "fairness", entry, other);
            }
        }
        entry.grantedAt = ++time;
    }

    /** Checks that the blockers are other jobs, and that the job was refused nothing that it held all along. */
    synchronized void refused(Entry entry, List<Blocker> blockers) {
        require(!blockers.isEmpty(), "a refusal names its blockers", entry, blockers);
        for (Blocker blocker : blockers) {
            Claim wanted = entry.claims.get(blocker.resource());
            require(wanted != null && !blocker.owner().equals(entry.key.owner()), "no self-conflict", entry, blocker);
            for (Entry other : entries) {
                Claim held = other.claims.get(blocker.resource());
                boolean covers = held != null
                        && held.scope() == wanted.scope()
                        && (held.mode() == Mode.EXCLUSIVE || wanted.mode() == Mode.SHARED);
                boolean allAlong = other.isOf(entry.holder, entry.key.owner()) && other.grantedAt < entry.askedAt;
                require(!(covers && allAlong), "no self-conflict", entry, blocker);
            }
        }
        entries.remove(entry);
    }

    /** Answers what to run once the call that makes the change has returned. */
    synchronized Runnable downgrading(Entry entry, Resource name) {
        entry.claims.computeIfPresent(name, (same, claim) -> new Claim(name, Mode.SHARED, claim.scope()));
        return confirmation(entry);
    }

    synchronized Runnable releasing(Entry entry, Collection<Resource> names) {
        entry.claims.keySet().removeAll(names);
        return confirmation(entry);
    }

    synchronized Runnable ending(Entry entry) {
        entry.claims.clear();
        return confirmation(entry);
    }

    /** For a member that has seen everything: each of its waiters has something to wait for. */
    synchronized void checkProgress(Holder holder) {
        for (Entry entry : entries) {
            if (entry.holder.equals(holder) && !entry.isGranted() && !entry.claims.isEmpty()) {
                require(entry.placedAt != Long.MAX_VALUE, "progress", entry, "an answer");
                require(entries.stream().anyMatch(other -> mayBlock(other, entry)), "progress", entry, "a blocker");
            }
        }
    }

    private static boolean mayBlock(Entry other, Entry waiter) {
        return !sameJob(waiter, other)
                && conflicts(waiter, waiter.claims, other, other.mayLinger, true).stream()
                        .anyMatch(name -> other.askedAt < waiter.placedAt || other.mayPass.contains(name));
    }

    private Runnable confirmation(Entry entry) {
        Map<Resource, Claim> left = Map.copyOf(entry.claims);
        return () -> {
            synchronized (this) {
                if (left.size() <= entry.mayLinger.size()) {
                    entry.mayLinger = left;
                }
                if (left.isEmpty()) {
                    entries.remove(entry);
                }
            }
        };
    }

    private static List<Resource> conflicts(
            Entry a, Map<Resource, Claim> ofA, Entry b, Map<Resource, Claim> ofB, boolean movingIsGlobal) {
        List<Resource> names = new ArrayList<>();
        ofA.forEach((name, mine) -> {
            Claim theirs = ofB.get(name);
            if (theirs != null
                    && (mine.mode() == Mode.EXCLUSIVE || theirs.mode() == Mode.EXCLUSIVE)
                    && (a.holder.equals(b.holder)
                            || (mine.scope() == Scope.SYSTEMS
                                    && theirs.scope() == Scope.SYSTEMS
                                    && (movingIsGlobal || !name.equals(RandomClaims.MOVING))))) {
                names.add(name);
            }
        });
        return names;
    }

    private static boolean sameJob(Entry a, Entry b) {
        return a.key.owner().equals(b.key.owner());
    }

    private static void require(boolean holds, String rule, Entry entry, Object against) {
        if (!holds) {
            throw new AssertionError(rule + " is violated by " + entry + " against " + against);
        }
    }
}
