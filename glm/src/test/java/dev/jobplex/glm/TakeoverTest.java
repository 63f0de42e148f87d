package dev.jobplex.glm;

import static dev.jobplex.glm.Plex.job;
import static dev.jobplex.glm.Plex.old;
import static dev.jobplex.glm.Plex.shr;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.jobplex.rnl.ResourceNameLists;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Fences, handing locks over, and changing the resource name lists. Each test has a plex of its own on one server. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TakeoverTest {
    private static final Duration SOON = Duration.ofSeconds(20);
    private static final Holder LOST = new Holder("SYSA", "first");
    private static final Holder HEIR = new Holder("SYSB", "first");
    private static Plex plex;

    private final LockSpace space = Plex.newSpace();
    private LockManager lost;
    private LockManager heir;

    @BeforeAll
    static void start() throws IOException {
        Awaitility.setDefaultPollInterval(Duration.ofMillis(5));
        plex = new Plex();
    }

    @AfterAll
    static void stop() throws IOException {
        plex.close();
    }

    @BeforeEach
    void join() {
        lost = plex.join(LOST, plex.zooKeeper.access(), space);
        heir = plex.join(HEIR, plex.zooKeeper.access(), space);
    }

    @Test
    void onlyASpaceThatExistsCanBeJoinedAndLeavingRemovesTheFence() {
        Holder third = new Holder("SYSA", "second");
        assertThat(LockManager.join(plex.zooKeeper.access(), new LockSpace(space.plex(), "2"), third, Plex.RNLS))
                .isEmpty();

        try (LockManager joined = LockManager.join(plex.zooKeeper.access(), space, third, Plex.RNLS)
                .orElseThrow()) {
            assertThat(joined.isConnected()).isTrue();
            assertThat(joined.ping()).succeedsWithin(SOON);
            assertThat(heir.holders()).containsExactlyInAnyOrder(LOST, HEIR, third);
        }

        await().untilAsserted(() -> assertThat(heir.holders()).containsExactlyInAnyOrder(LOST, HEIR));
    }

    @Test
    void anExpelledHolderStopsAndItsLocksStay() {
        lost.enq(job(1), "dsn", List.of(old("X")));

        heir.expel(LOST);
        heir.expel(LOST);

        assertThatThrownBy(() -> lost.deq(job(1), "dsn")).hasMessageContaining("may no longer change locks");
        assertThat(lost.failure().orElseThrow()).contains("expelled");
        assertThat(lost.ping()).failsWithin(SOON);
        assertThat(lost.isConnected()).isFalse();
        assertThat(heir.holders()).containsExactly(HEIR);
        assertThat(heir.tryEnq(job(2), "dsn", List.of(old("X")), Lifetime.JOB).granted())
                .isFalse();
        assertThat(heir.otherHolders()).isEqualTo(Map.of(LOST, Set.of(job(1))));
        assertThat(heir.failure()).isEmpty();
    }

    @Test
    void inheritedLocksPassWaitersAndCanShrinkAndBeUpgraded() {
        List<Claim> claims = List.of(old("X"), shr("Y"));
        lost.enq(job(1), "dsn", claims);
        Enqueued reader = heir.enq(job(2), "dsn", List.of(shr("X")));
        Enqueued writer = heir.enq(job(3), "dsn", List.of(old("Y")));

        heir.expel(LOST);
        assertThat(heir.inherit(job(1), "dsn", claims)).isTrue();
        heir.evict(LOST, job(1));

        assertThat(heir.otherHolders()).isEmpty();
        assertThat(heir.enq(job(1), "dsn", claims).grantedAtOnce()).isTrue();
        assertThat(heir.tryEnq(job(1), "up", List.of(old("Y")), Lifetime.JOB).granted())
                .isTrue();
        assertThat(heir.holds(job(2), "dsn")).isFalse();
        heir.downgrade(job(1), "dsn", List.of(Resource.dataset("X")));
        assertThat(reader.granted()).succeedsWithin(SOON);
        assertThat(writer.granted()).isNotDone();
        heir.deqAll(job(1));
        assertThat(writer.granted()).succeedsWithin(SOON);
    }

    @Test
    void aLocalNameIsInheritedPastWaitersButNotPastAHolder() {
        lost.enq(job(1), "dsn", List.of(old("X")));
        heir.enq(job(2), "dsn", List.of(shr("LOCAL.HELD")));
        heir.enq(job(3), "dsn", List.of(old("LOCAL.AWAITED"), old("X")));
        List<Claim> conflicting = List.of(old("X"), old("LOCAL.HELD"));
        List<ResourceQueue> before = heir.snapshot();

        assertThat(heir.mayInherit(job(1), conflicting)).isFalse();
        assertThat(heir.inherit(job(1), "dsn", conflicting)).isFalse();
        assertThat(heir.snapshot()).isEqualTo(before);

        List<Claim> compatible = List.of(old("X"), shr("LOCAL.HELD"), old("LOCAL.AWAITED"));
        assertThat(heir.mayInherit(job(1), compatible)).isTrue();
        assertThat(heir.inherit(job(1), "dsn", compatible)).isTrue();
        heir.impose(job(4), "dsn", List.of(old("LOCAL.HELD")));
        assertThat(heir.holds(job(4), "dsn")).isTrue();
    }

    @Test
    void aHolderWhoseNodeIsDeletedStops() {
        lost.enq(job(1), "dsn", List.of(old("X")));

        heir.evict(LOST, job(1));

        await().until(() -> lost.failure().isPresent());
        assertThatThrownBy(() -> lost.holds(job(1), "dsn")).hasMessageContaining("is no longer in ZooKeeper");
    }

    @Test
    void removingOtherSpacesStopsTheirManagersAndSparesOtherPlexes() {
        lost.enq(job(1), "dsn", List.of(old("X")));
        LockManager stranger = plex.join("SYSA", plex.zooKeeper.access(), new LockSpace(space.plex() + "x", "1"));
        LockManager later = plex.join("SYSA", plex.zooKeeper.access(), new LockSpace(space.plex(), "2"));

        later.removeOtherSpaces();

        assertThatThrownBy(heir::removeOtherSpaces).isInstanceOf(LockException.class);
        assertThat(LockManager.join(plex.zooKeeper.access(), space, Plex.holder("SYSC"), Plex.RNLS))
                .isEmpty();
        assertThat(later.ping()).succeedsWithin(SOON);
        assertThat(stranger.ping()).succeedsWithin(SOON);
    }

    @Test
    void aJobNameIsTakenWhileItIsDispatchedOrAskedForExclusively() {
        lost.tryEnq(job(1), "dispatch", List.of(Claim.exclusive(Resource.dispatch("A"))), Lifetime.SESSION);
        lost.enq(job(2), "name", List.of(Claim.exclusive(Resource.jobName("B"))));
        lost.enq(job(3), "name", List.of(Claim.shared(Resource.jobName("C")), old("D")));
        heir.enq(job(4), "name", List.of(Claim.exclusive(Resource.jobName("B"))));

        assertThat(heir.takenJobNames()).containsExactlyInAnyOrder("A", "B");
        heir.evict(LOST, job(2));
        heir.evict(LOST, job(1));
        assertThat(heir.takenJobNames()).containsExactly("B");
    }

    @Test
    void aChangeOfTheListsWaitsForEarlierRequestsWhileNewOnesAreGlobal() {
        heir.enq(job(1), "dsn", List.of(old("LOCAL.X"), old("UNAFFECTED")));
        for (LockManager member : List.of(lost, heir)) {
            member.useRnls(Plex.RNLS, ResourceNameLists.NONE);
        }

        Enqueued here = heir.enq(job(2), "dsn", List.of(old("LOCAL.X")));
        Enqueued there = lost.enq(job(3), "dsn", List.of(old("LOCAL.X")));
        heir.useRnls(Plex.RNLS, ResourceNameLists.NONE);

        assertThat(List.of(here, there)).noneMatch(Enqueued::grantedAtOnce);
        assertThat(heir.delayingRnlChange())
                .containsExactly(new Blocker(Resource.dataset("LOCAL.X"), job(1), HEIR, Mode.EXCLUSIVE, true));
        assertThat(lost.delayingRnlChange()).isEmpty();
        assertThat(heir.enq(job(1), "dsn", List.of(old("LOCAL.X"), old("UNAFFECTED")))
                        .grantedAtOnce())
                .isTrue();
        assertThat(heir.tryEnq(job(1), "again", List.of(old("LOCAL.X")), Lifetime.JOB)
                        .granted())
                .isTrue();
        heir.deq(job(1), "dsn");
        assertThat(heir.delayingRnlChange()).hasSize(1);
        heir.deq(job(1), "again");
        assertThat(heir.delayingRnlChange()).isEmpty();
        assertThat(here.granted()).succeedsWithin(SOON);
    }

    @Test
    void duringAChangeANameThatWasLocalIsNotInheritedPastAHolderAndDelaysTheChange() {
        heir.useRnls(Plex.RNLS, ResourceNameLists.NONE);
        heir.enq(job(1), "dsn", List.of(old("LOCAL.X")));

        assertThat(heir.inherit(job(2), "dsn", List.of(old("LOCAL.X")))).isFalse();
        assertThat(heir.inherit(job(3), "dsn", List.of(old("LOCAL.Y")))).isTrue();

        assertThat(heir.delayingRnlChange()).map(Blocker::owner).containsExactly(job(3));
    }
}
