package dev.jobplex.glm;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The claims on one resource, and the grant rule. Ownership is derived from the queue, so every member that holds the
 * same queue comes to the same answer.
 */
final class LockQueue {
    /**
     * One claim in the queue.
     *
     * @param shadow whether this is the local table's copy of a global claim
     */
    record Place(RequestKey key, Holder holder, long order, Claim claim, Standing standing, boolean shadow) {
        long rank() {
            return standing == Standing.QUEUED ? order : Long.MIN_VALUE;
        }

        /** The same job under two holders conflicts, since neither knows what the other is about to free. */
        boolean sameJob(Place other) {
            return key.owner().equals(other.key.owner()) && holder.equals(other.holder);
        }

        /**
         * Two global claims are left to the mirror, where the other members' claims are too. A covered one counts here as
         * well, because an inherited claim must keep this member's waiters back before its node exists.
         */
        boolean conflictsWith(Place other) {
            boolean leftToMirror =
                    shadow && other.shadow && standing != Standing.COVERED && other.standing != Standing.COVERED;
            return !leftToMirror && claim.conflictsWith(other.claim) && !sameJob(other);
        }

        boolean blocksAllOtherJobs() {
            return claim.mode() == Mode.EXCLUSIVE && claim.scope() != Scope.STEP && !shadow;
        }
    }

    private final List<Place> places = new ArrayList<>(2);

    List<Place> places() {
        return places;
    }

    void add(Place place) {
        int index = places.size();
        while (index > 0 && places.get(index - 1).rank() > place.rank()) {
            index--;
        }
        places.add(index, place);
    }

    /** Removes a claim, and reports each one that may have become clear. */
    void remove(Place gone, Consumer<Place> mayBeClear) {
        places.remove(gone);
        Place firstExclusive = null;
        for (Place place : places) {
            if (place.conflictsWith(gone)) {
                mayBeClear.accept(place);
            }
            if (place.blocksAllOtherJobs()) {
                if (firstExclusive == null) {
                    firstExclusive = place;
                } else if (!firstExclusive.sameJob(place) && place.standing() == Standing.QUEUED) {
                    return; // whoever is further back waits for one of these two
                }
            }
        }
    }

    boolean isClear(Place place) {
        return blockers(place, 1).isEmpty();
    }

    /** The first {@code limit} claims that keep this one, which need not be in the queue, from being granted. */
    List<Place> blockers(Place place, int limit) {
        List<Place> blockers = new ArrayList<>(0);
        if (place.standing() == Standing.COVERED) {
            return blockers;
        }
        for (Place other : places) {
            if (blockers.size() == limit || other.rank() >= place.order()) {
                break;
            }
            if (other.conflictsWith(place) && (place.standing() == Standing.QUEUED || mayOwnBesideSharer(other))) {
                blockers.add(other);
            }
        }
        return blockers;
    }

    /**
     * Whether a claim can own the name while another job shares it. Only the arrival order counts: a claim at the front
     * may be an upgrade about to be refused, which takes nothing from those who owned the name before it came.
     */
    private boolean mayOwnBesideSharer(Place place) {
        if (place.standing() != Standing.QUEUED) {
            return true;
        }
        if (place.claim().mode() == Mode.EXCLUSIVE) {
            return false;
        }
        for (Place earlier : places) {
            if (earlier.rank() >= place.order()) {
                break;
            }
            if (earlier.standing() == Standing.QUEUED && earlier.conflictsWith(place)) {
                return false;
            }
        }
        return true;
    }
}
