package dev.jobplex.glm;

import dev.jobplex.glm.LockQueue.Place;
import dev.jobplex.glm.Request.Ask;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Requests, indexed by the resources they claim. It has no clock, thread or I/O. */
final class LockTable {
    private static final LockQueue NO_CLAIMS = new LockQueue();

    private final Scope scope;
    private final Consumer<Place> mayBeClear;
    private final Map<Resource, LockQueue> queues = new HashMap<>();
    private final Map<Owner, List<Placed>> byOwner = new HashMap<>();
    private long changes;

    /**
     * @param scope SYSTEM for a member's local table, SYSTEMS for its mirror
     * @param mayBeClear told of each claim whose way a removal may have cleared
     */
    LockTable(Scope scope, Consumer<Place> mayBeClear) {
        this.scope = scope;
        this.mayBeClear = mayBeClear;
    }

    void add(Placed placed) {
        changes++;
        byOwner.computeIfAbsent(placed.request().key().owner(), owner -> new ArrayList<>())
                .add(placed);
        for (Ask ask : placed.request().asks()) {
            queues.computeIfAbsent(ask.claim().resource(), resource -> new LockQueue())
                    .add(place(placed, ask));
        }
    }

    void remove(Placed placed) {
        changes++;
        byOwner.computeIfPresent(placed.request().key().owner(), (owner, requests) -> {
            requests.remove(placed);
            return requests.isEmpty() ? null : requests;
        });
        for (Ask ask : placed.request().asks()) {
            queues.computeIfPresent(ask.claim().resource(), (resource, queue) -> {
                queue.remove(place(placed, ask), mayBeClear);
                return queue.places().isEmpty() ? null : queue;
            });
        }
    }

    /** Rises with every change. */
    long changes() {
        return changes;
    }

    List<Placed> requestsOf(Owner owner) {
        return byOwner.getOrDefault(owner, List.of());
    }

    List<Place> claimsOn(Resource resource) {
        return queues.getOrDefault(resource, NO_CLAIMS).places();
    }

    boolean isClear(Placed placed) {
        for (Ask ask : placed.request().asks()) {
            if (!queue(ask).isClear(place(placed, ask))) {
                return false;
            }
        }
        return true;
    }

    /** The resources whose queues keep the request waiting. */
    List<Resource> blocked(Placed placed) {
        return placed.request().asks().stream()
                .filter(ask -> !queue(ask).isClear(place(placed, ask)))
                .map(ask -> ask.claim().resource())
                .toList();
    }

    List<Blocker> blockers(Placed placed) {
        List<Blocker> blockers = new ArrayList<>();
        for (Ask ask : placed.request().asks()) {
            LockQueue queue = queue(ask);
            for (Place other : queue.blockers(place(placed, ask), Integer.MAX_VALUE)) {
                Claim claim = other.claim();
                blockers.add(new Blocker(
                        claim.resource(), other.key().owner(), other.holder(), claim.mode(), queue.isClear(other)));
            }
        }
        return blockers;
    }

    /** Starts a search through this table, which must not change while the search is in use. */
    Search search() {
        return new Search();
    }

    /** The queues, less the local table's copies of global claims. */
    List<ResourceQueue> snapshot() {
        List<ResourceQueue> snapshot = new ArrayList<>();
        queues.forEach((resource, queue) -> {
            for (Scope shown : scope == Scope.SYSTEMS ? List.of(scope) : List.of(Scope.STEP, Scope.SYSTEM)) {
                List<ResourceQueue.Requester> requesters = queue.places().stream()
                        .filter(place -> place.claim().scope() == shown)
                        .map(place -> requester(place, queue.isClear(place)))
                        .sorted((a, b) -> Boolean.compare(b.owning(), a.owning()))
                        .toList();
                if (!requesters.isEmpty()) {
                    snapshot.add(new ResourceQueue(resource, shown, requesters));
                }
            }
        });
        return snapshot;
    }

    private static ResourceQueue.Requester requester(Place place, boolean owning) {
        RequestKey key = place.key();
        return new ResourceQueue.Requester(
                key.owner(), key.label(), place.holder().member(), place.claim().mode(), owning);
    }

    private LockQueue queue(Ask ask) {
        return queues.getOrDefault(ask.claim().resource(), NO_CLAIMS);
    }

    private Place place(Placed placed, Ask ask) {
        Request request = placed.request();
        boolean shadow = scope != Scope.SYSTEMS && ask.claim().scope() == Scope.SYSTEMS;
        return new Place(request.key(), request.holder(), placed.order(), ask.claim(), ask.standing(), shadow);
    }

    /** Finds the blockers of many owners while walking each queue only once for each kind of claim. */
    final class Search {
        private final Map<Claim, Integer> walked = new HashMap<>();

        /** Reports the owners that this one waits for, leaving out those that an earlier call has passed. */
        void blockersOf(Owner owner, Consumer<Owner> found) {
            for (Placed placed : requestsOf(owner)) {
                for (Ask ask : placed.request().asks()) {
                    if (ask.standing() == Standing.QUEUED) {
                        walkUpTo(place(placed, ask), queue(ask).places(), found);
                    }
                }
            }
        }

        private void walkUpTo(Place waiter, List<Place> places, Consumer<Owner> found) {
            int next = walked.getOrDefault(waiter.claim(), 0);
            for (; next < places.size() && places.get(next).rank() < waiter.order(); next++) {
                if (places.get(next).conflictsWith(waiter)) {
                    found.accept(places.get(next).key().owner());
                }
            }
            walked.put(waiter.claim(), next);
        }
    }
}
