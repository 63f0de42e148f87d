package dev.jobplex.member;

import dev.jobplex.glm.Holder;
import dev.jobplex.glm.LockException;
import dev.jobplex.glm.LockManager;
import dev.jobplex.glm.LockSpace;
import dev.jobplex.initiator.LockRebuild;
import dev.jobplex.spool.Departure;
import dev.jobplex.spool.Roster;
import dev.jobplex.store.Fence;
import dev.jobplex.store.Store;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds the cluster's locks in ZooKeeper, and builds them anew from the spool if they are gone.
 *
 * <p>Each builder fills a space of its own, and the first to finish records it. So no member ever joins a space that is
 * half built, and no incarnation of an older epoch is live while one is built.
 */
final class LockSpaces {
    private static final Logger LOG = LoggerFactory.getLogger(LockSpaces.class);
    private static final Duration LOOK_AGAIN = Duration.ofMillis(100);
    private static final int TIMEOUTS_TO_WAIT = 3;

    private final Commons commons;
    private final Store store;
    private final ClusterSettings cluster;
    private @Nullable String lastJoined;

    LockSpaces(Commons commons, ClusterSettings cluster) {
        this.commons = commons;
        this.store = commons.store();
        this.cluster = cluster;
    }

    /** Empty if the state has changed, here or elsewhere, and is to be read again. */
    Optional<LockManager> join(PlexState state, Holder holder) throws IOException, InterruptedException {
        String space = state.lockSpace();
        if (space == null) {
            build(state, holder.member());
            return Optional.empty();
        }
        Optional<LockManager> locks = LockManager.join(
                cluster.zooKeeper(),
                new LockSpace(state.id(), space),
                holder,
                state.rnls().listsInForce());
        if (locks.isPresent()) {
            lastJoined = space;
        } else if (space.equals(lastJoined)) {
            raiseEpoch(state, true);
        } else {
            awaitAgreement(state, holder.member());
        }
        return locks;
    }

    /** A member that has never seen the locks may be looking in the wrong ZooKeeper, so it leaves it to the others. */
    private void awaitAgreement(PlexState state, String member) throws InterruptedException {
        Map<String, Long> firstLockBeats = new HashMap<>();
        long began = System.nanoTime();
        long patience = cluster.failureTimeout().multipliedBy(TIMEOUTS_TO_WAIT).toNanos();
        while (store.read(PlexState::read).lockEpoch() == state.lockEpoch()) {
            List<Roster.Live> live = store.read(Roster::live);
            if (live.isEmpty()) {
                raiseEpoch(state, false);
                return;
            }
            // The first beat may report an answer from before the loss.
            boolean othersHaveThem = live.stream()
                    .anyMatch(other ->
                            other.lockBeat() > 1 + firstLockBeats.computeIfAbsent(other.id(), id -> other.lockBeat()));
            if ((othersHaveThem || System.nanoTime() - began > patience)
                    && store.read(PlexState::read).lockEpoch() == state.lockEpoch()) {
                throw ClusterAdmission.refusal(
                        member,
                        "the ZooKeeper at " + cluster.zooKeeper() + " does not hold the cluster's locks, so "
                                + live.get(0).name() + " uses another ZooKeeper");
            }
            Thread.sleep(LOOK_AGAIN.toMillis());
        }
    }

    private void raiseEpoch(PlexState lost, boolean endOthers) {
        store.execute(sql -> PlexState.change(sql, state -> {
            List<Roster.Live> live = Roster.live(sql);
            if (state.lockEpoch() != lost.lockEpoch() || !(endOthers || live.isEmpty())) {
                return state;
            }
            for (Roster.Live member : live) {
                Roster.dismiss(
                        sql, member.name(), new Departure(member.id(), Instant.now(), "ZooKeeper lost the locks"));
            }
            return state.withLocksLost();
        }));
        LOG.warn("The ZooKeeper at {} does not have the locks; they are built from the spool", cluster.zooKeeper());
    }

    private void build(PlexState state, String member) throws IOException {
        String id = Fence.newId();
        try (LockManager locks = LockManager.create(
                cluster.zooKeeper(),
                new LockSpace(state.id(), id),
                new Holder(member, id),
                state.rnls().listsInForce())) {
            locks.useRnls(state.rnls().listsInForce(), state.rnls().comingLists());
            LockRebuild.run(commons.services(new Fence(store, id, locks::failure), locks));
        } catch (LockException e) {
            // A quicker builder removes the spaces of the others.
            if (store.read(PlexState::read).lockSpace() == null) {
                throw e;
            }
            return;
        }
        store.execute(sql -> PlexState.change(
                sql,
                now -> now.lockEpoch() == state.lockEpoch() && now.lockSpace() == null ? now.withLockSpace(id) : now));
    }
}
