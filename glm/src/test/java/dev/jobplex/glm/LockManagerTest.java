package dev.jobplex.glm;

import static dev.jobplex.glm.Plex.job;
import static dev.jobplex.glm.Plex.old;
import static dev.jobplex.glm.Plex.shr;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules of ENQ and DEQ between two members on a real ZooKeeper. Each test has a space of its own. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LockManagerTest {
    private static final Duration SOON = Duration.ofSeconds(20);
    private static Plex plex;

    private final LockSpace space = Plex.newSpace();
    private LockManager sysa;
    private LockManager sysb;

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
        sysa = join("SYSA");
        sysb = join("SYSB");
    }

    @Test
    void readersOverlapAndALateReaderWaitsBehindAQueuedWriter() {
        assertThat(enq(sysa, 1, shr("X")).grantedAtOnce()).isTrue();
        assertThat(enq(sysb, 2, shr("X")).grantedAtOnce()).isTrue();
        Enqueued writer = enq(sysa, 3, old("X"));
        Enqueued lateReader = enq(sysb, 4, shr("X"));
        assertThat(List.of(writer, lateReader)).noneMatch(Enqueued::grantedAtOnce);

        sysa.deq(job(1), "dsn");
        sysb.deq(job(2), "dsn");
        assertThat(writer.granted()).succeedsWithin(SOON);
        assertThat(lateReader.granted()).isNotDone();

        sysa.deq(job(3), "dsn");
        assertThat(lateReader.granted()).succeedsWithin(SOON);
    }

    @Test
    void aSetOfLocalAndGlobalNamesIsGrantedWhole() {
        enq(sysa, 1, old("LOCAL.X"));
        enq(sysb, 2, old("Y"));
        Enqueued both = enq(sysa, 3, old("Y"), old("LOCAL.X"));
        assertThat(enq(sysb, 4, shr("Y")).grantedAtOnce()).isFalse();

        sysa.deq(job(1), "dsn");
        assertThat(sysa.holds(job(3), "dsn")).isFalse();
        sysb.deq(job(2), "dsn");
        assertThat(both.granted()).succeedsWithin(SOON);
    }

    @Test
    void anExcludedNameIsLockedOnItsMemberOnly() {
        assertThat(enq(sysa, 1, old("LOCAL.X")).grantedAtOnce()).isTrue();
        assertThat(enq(sysb, 2, old("LOCAL.X")).grantedAtOnce()).isTrue();
        assertThat(enq(sysa, 3, old("LOCAL.X")).grantedAtOnce()).isFalse();
    }

    @Test
    void scopeStepBlocksNobodyAndScopeSystemMeetsItsMembersGlobalClaims() {
        Resource resource = new Resource("APP", "R");
        enq(sysa, 1, new Claim(resource, Mode.EXCLUSIVE, Scope.STEP));
        assertThat(enq(sysa, 2, Claim.exclusive(resource)).grantedAtOnce()).isTrue();

        Claim local = new Claim(resource, Mode.EXCLUSIVE, Scope.SYSTEM);
        assertThat(enq(sysb, 3, local).grantedAtOnce()).isTrue();
        assertThat(enq(sysa, 4, local).grantedAtOnce()).isFalse();
    }

    @Test
    void aNameGivenTwiceCountsAtTheStrongerMode() {
        enq(sysa, 1, shr("X"), old("X"), shr("X"));
        assertThat(enq(sysb, 2, shr("X")).grantedAtOnce()).isFalse();
    }

    @Test
    void aRepeatedRequestKeepsItsPlaceButALabelCannotChangeItsClaims() {
        enq(sysa, 1, old("X"));
        enq(sysb, 2, old("X"));
        Enqueued third = enq(sysa, 3, old("X"));
        Enqueued second = enq(sysb, 2, old("X"));
        assertThatThrownBy(() -> enq(sysb, 2, old("Y"))).hasMessageContaining("already exists with other names");

        sysa.deq(job(1), "dsn");
        assertThat(second.granted()).succeedsWithin(SOON);
        assertThat(third.granted()).isNotDone();
    }

    @Test
    void aRefusedConditionalRequestNamesItsBlockersAndLeavesNothing() {
        enq(sysa, 1, shr("X"));
        enq(sysa, 2, old("X"));

        Attempt attempt = tryEnq(sysb, 3, old("X"), old("FREE"), old("LOCAL.FREE"));

        assertThat(attempt.granted()).isFalse();
        assertThat(attempt.blockers())
                .map(Blocker::toString)
                .containsExactly(
                        "SYSZDSN X is held SHARED by NAME1(JOB00001) on SYSA",
                        "SYSZDSN X is awaited EXCLUSIVE by NAME2(JOB00002) on SYSA");
        assertThat(sysb.snapshot()).map(ResourceQueue::resource).containsExactly(Resource.dataset("X"));
        assertThat(sysb.blockers(job(3))).isEmpty();
    }

    @Test
    void aTestRequestChangesNothing() {
        enq(sysa, 1, shr("X"));
        List<ResourceQueue> before = sysa.snapshot();

        assertThat(sysa.test(job(2), List.of(shr("X"))).granted()).isTrue();
        assertThat(sysa.test(job(2), List.of(old("X"))).blockers()).hasSize(1);
        assertThat(sysa.test(job(1), List.of(old("X"))).granted()).isTrue();
        assertThat(sysa.snapshot()).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"X", "LOCAL.X"})
    void aJobGetsANameItHoldsPastWaitersAndKeepsItWhenTheFirstRequestEnds(String name) {
        LockManager other = name.equals("X") ? sysb : sysa;
        enq(sysa, 1, old(name));
        Enqueued waiter = enq(other, 2, old(name));

        assertThat(tryEnq(sysa, 1, shr(name)).granted()).isTrue();
        sysa.deq(job(1), "dsn");
        enq(other, 9, shr("ROUND.TRIP"));
        assertThat(other.holds(job(2), "dsn")).isFalse();

        sysa.deq(job(1), "try");
        assertThat(waiter.granted()).succeedsWithin(SOON);
    }

    @ParameterizedTest
    @ValueSource(strings = {"X", "LOCAL.X"})
    void anUpgradePassesWaitersButNotAnotherHolder(String name) {
        LockManager other = name.equals("X") ? sysb : sysa;
        enq(sysa, 1, shr(name));
        enq(other, 2, shr(name));
        enq(other, 3, old(name));
        Enqueued reader = enq(other, 4, shr(name));
        assertThat(tryEnq(sysa, 1, old(name)).blockers()).map(Blocker::owner).containsExactly(job(2));

        other.deq(job(2), "dsn");
        assertThat(tryEnq(sysa, 1, old(name)).granted()).isTrue();
        other.deq(job(3), "dsn");
        assertThat(other.holds(job(4), "dsn")).isFalse();

        sysa.deq(job(1), "try");
        assertThat(reader.granted()).succeedsWithin(SOON);
    }

    @Test
    void anUpgradeCannotWait() {
        enq(sysa, 1, shr("X"));
        assertThatThrownBy(() -> sysa.enq(job(1), "more", List.of(old("X"))))
                .isInstanceOf(LockException.class)
                .hasMessageContaining("must be conditional");
        assertThat(sysa.holds(job(1), "dsn")).isTrue();
    }

    @Test
    void downgradeAdmitsReadersAndPartialReleaseFreesOnlyTheNamesGiven() {
        enq(sysa, 1, old("X"), old("Y"), old("Z"));
        Enqueued reader = enq(sysb, 2, shr("X"));
        Enqueued writer = enq(sysb, 3, old("Y"));

        sysa.downgrade(job(1), "dsn", List.of(Resource.dataset("X")));
        assertThat(reader.granted()).succeedsWithin(SOON);
        assertThat(writer.granted()).isNotDone();
        sysa.release(job(1), "dsn", List.of(Resource.dataset("Y"), Resource.dataset("NOT.HELD")));
        assertThat(writer.granted()).succeedsWithin(SOON);
        assertThat(tryEnq(sysb, 4, shr("Z")).granted()).isFalse();
    }

    @Test
    void deqCancelsAWaiterAndIsIdempotent() {
        enq(sysa, 1, shr("X"));
        Enqueued writer = enq(sysb, 2, old("X"));
        Enqueued reader = enq(sysa, 3, shr("X"));

        sysb.deq(job(2), List.of("dsn", "dsn", "unknown"));

        assertThat(reader.granted()).succeedsWithin(SOON);
        await().until(writer.granted()::isCancelled);
    }

    @Test
    void aDeqWithoutARoundTripReachesOthersWithTheNextChangeOrWhenRepeated() {
        enq(sysa, 1, old("X"));
        enq(sysa, 2, old("Y"));

        sysa.deqWithNext(job(1), "dsn");
        assertThat(sysa.holds(job(1), "dsn")).isFalse();
        assertThat(tryEnq(sysb, 3, old("X")).granted()).isFalse();
        enq(sysa, 4, old("Z"));
        assertThat(tryEnq(sysb, 3, old("X")).granted()).isTrue();

        sysa.deqWithNext(job(2), "dsn");
        sysa.deq(job(2), "dsn");
        assertThat(tryEnq(sysb, 5, old("Y")).granted()).isTrue();

        sysa.deqWithNext(job(4), "dsn");
        assertThat(enq(sysa, 4, old("Z")).grantedAtOnce()).isTrue();
    }

    @Test
    void aJobThatEndsWithoutARoundTripIsNotInItsNamesakesWayButStillInOtherMembers() {
        Claim name = Claim.exclusive(Resource.jobName("PAY"));
        sysa.enq(job(1), "name", List.of(name));
        enq(sysa, 1, old("X"));
        assertThat(sysa.test(job(2), List.of(name)).granted()).isFalse();
        assertThat(sysa.takenJobNames()).containsExactly("PAY");

        var freed = sysa.deqAllWithNext(job(1));
        assertThat(sysa.takenJobNames()).isEmpty();
        assertThat(sysa.test(job(2), List.of(name)).granted()).isTrue();
        assertThat(tryEnq(sysb, 3, old("X")).granted()).isFalse();
        assertThat(freed).isNotDone();

        sysa.tryEnq(job(2), "dispatch", List.of(Claim.exclusive(Resource.dispatch("PAY"))), Lifetime.SESSION);
        assertThat(tryEnq(sysa, 2, name).granted()).isTrue();
        assertThat(freed).isCompleted();
        assertThat(tryEnq(sysb, 3, old("X")).granted()).isTrue();

        var last = sysa.deqAllWithNext(job(2));
        sysa.sendDeqs();
        assertThat(last).succeedsWithin(SOON);
        assertThat(tryEnq(sysb, 4, name).granted()).isTrue();
    }

    @Test
    void aManagerWithAServerToItselfKeepsTheSameRules() {
        try (LockManager alone = LockManager.alone(Plex.holder("SYSC"), Plex.RNLS)) {
            enq(alone, 1, old("X"), old("Y"));
            Enqueued reader = enq(alone, 2, shr("X"));
            Enqueued writer = enq(alone, 3, old("X"));
            assertThat(alone.tryEnq(job(4), "dispatch", List.of(old("Y")), Lifetime.SESSION)
                            .granted())
                    .isFalse();

            alone.downgrade(job(1), "dsn", List.of(Resource.dataset("X")));
            assertThat(reader.granted()).succeedsWithin(SOON);
            alone.deqAll(job(1));
            assertThat(alone.holds(job(3), "dsn")).isFalse();
            alone.deqAll(job(2));

            assertThat(writer.granted()).succeedsWithin(SOON);
            assertThat(alone.tryEnq(job(4), "dispatch", List.of(old("Y")), Lifetime.SESSION)
                            .granted())
                    .isTrue();
            assertThat(alone.holders()).hasSize(1);
            assertThat(alone.ping()).succeedsWithin(SOON);
        }
    }

    @Test
    void dependantsOfAGrantMayCallTheManager() {
        enq(sysa, 1, old("X"));
        CompletableFuture<Attempt> next = enq(sysb, 2, old("X")).granted().thenApply(held -> tryEnq(sysb, 2, old("Y")));
        sysa.deq(job(1), "dsn");
        assertThat(next).succeedsWithin(SOON).matches(Attempt::granted);
    }

    @Test
    void anInterruptedCallerIsServedAndStaysInterrupted() {
        Thread.currentThread().interrupt();
        boolean granted = enq(sysa, 1, old("X")).grantedAtOnce();
        sysa.deqAll(job(1));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(granted).isTrue();
    }

    @Test
    void anyMemberShowsWhoBlocksWhom() {
        enq(sysa, 1, old("X"));
        enq(sysa, 2, shr("X"), old("Y"));
        enq(sysb, 3, shr("Y"), old("LOCAL.Z"));

        assertThat(sysb.blockers(job(2)))
                .map(Blocker::toString)
                .containsExactly("SYSZDSN X is held EXCLUSIVE by NAME1(JOB00001) on SYSA");
        assertThat(sysb.transitiveBlockers(job(3))).containsExactly(job(2), job(1));
        assertThat(sysb.snapshot().stream()
                        .flatMap(queue -> queue.requesters().stream()
                                .map(requester ->
                                        queue.scope() + " " + queue.resource().rname() + " " + requester.member() + " "
                                                + requester.owner().jobId() + " " + requester.mode() + " "
                                                + requester.owning())))
                .anyMatch(line -> line.startsWith("SYSTEM LOCAL.Z SYSB"))
                .containsSequence(
                        "SYSTEMS X SYSA JOB00001 EXCLUSIVE true",
                        "SYSTEMS X SYSA JOB00002 SHARED false",
                        "SYSTEMS Y SYSA JOB00002 EXCLUSIVE true",
                        "SYSTEMS Y SYSB JOB00003 SHARED false");
    }

    @Test
    void listenersHearOfOtherMembersChanges() {
        CountDownLatch heard = new CountDownLatch(1);
        sysb.onChange(heard::countDown);
        enq(sysa, 1, old("X"));
        await().until(() -> heard.getCount() == 0);
    }

    @Test
    void theTraceHasALineForEachNameAndDeqAllGoesLatestFirst() {
        List<String> lines = new CopyOnWriteArrayList<>();
        enq(sysa, 2, old("X"));
        sysa.trace(event -> lines.add(event.toString()));

        sysa.enq(job(1), "name", List.of(Claim.exclusive(Resource.jobName("NAME1"))));
        tryEnq(sysa, 1, shr("X"));
        enq(sysa, 1, old("X"), shr("LOCAL.Y"));
        sysa.deq(job(2), "dsn");
        sysa.downgrade(job(1), "dsn", List.of(Resource.dataset("X")));
        sysa.deqAll(job(1));
        sysa.trace(null);
        enq(sysa, 3, old("X"));

        assertThat(lines)
                .containsExactly(
                        "ENQ       NAME1(JOB00001) SYSZJOBN NAME1 EXCLUSIVE GLOBAL",
                        "GRANT     NAME1(JOB00001) SYSZJOBN NAME1 EXCLUSIVE GLOBAL",
                        "ENQ       NAME1(JOB00001) SYSZDSN  X SHARED GLOBAL",
                        "REFUSE    NAME1(JOB00001) SYSZDSN  X SHARED GLOBAL",
                        "ENQ       NAME1(JOB00001) SYSZDSN  X EXCLUSIVE GLOBAL",
                        "ENQ       NAME1(JOB00001) SYSZDSN  LOCAL.Y SHARED LOCAL",
                        "WAIT      NAME1(JOB00001) SYSZDSN  X EXCLUSIVE GLOBAL",
                        "DEQ       NAME2(JOB00002) SYSZDSN  X EXCLUSIVE GLOBAL",
                        "GRANT     NAME1(JOB00001) SYSZDSN  X EXCLUSIVE GLOBAL",
                        "GRANT     NAME1(JOB00001) SYSZDSN  LOCAL.Y SHARED LOCAL",
                        "DOWNGRADE NAME1(JOB00001) SYSZDSN  X SHARED GLOBAL",
                        "DEQ       NAME1(JOB00001) SYSZDSN  X SHARED GLOBAL",
                        "DEQ       NAME1(JOB00001) SYSZDSN  LOCAL.Y SHARED LOCAL",
                        "DEQ       NAME1(JOB00001) SYSZJOBN NAME1 EXCLUSIVE GLOBAL");
    }

    @Test
    void reconcileEndsOnlyThisMembersUnwantedRequestsAndSparesThoseMadeMeanwhile() {
        IntStream.rangeClosed(1, 3).forEach(number -> enq(sysa, number, old("X" + number)));
        enq(sysb, 4, old("X4"));

        List<RequestKey> ended = sysa.reconcile(owner -> {
            enq(sysa, 3, old("X3"));
            enq(sysa, 5, old("X5"));
            return owner.equals(job(1));
        });

        assertThat(ended).containsExactly(new RequestKey(job(2), "dsn"));
        assertThat(sysa.snapshot()).map(queue -> queue.resource().rname()).containsExactly("X1", "X3", "X4", "X5");
    }

    @Test
    void aJobsLocksOutliveTheManagerAndASessionsLocksDoNot() {
        enq(sysa, 1, old("X"));
        Enqueued abandoned = enq(sysa, 2, old("X"));
        enq(sysb, 3, old("X"));
        sysa.tryEnq(job(4), "dispatch", List.of(old("Y")), Lifetime.SESSION);
        Enqueued afterSession = enq(sysb, 5, old("Y"));

        sysa.close();
        assertThat(afterSession.granted()).succeedsWithin(SOON);
        assertThat(abandoned.granted()).failsWithin(SOON).withThrowableThat().withMessageContaining("closed");
        assertThatThrownBy(() -> enq(sysa, 6, old("Z"))).isInstanceOf(LockException.class);

        assertThat(tryEnq(join("SYSA"), 1, old("X")).granted()).isFalse();
    }

    @Test
    void spacesDoNotSeeEachOther() {
        enq(sysa, 1, old("X"));
        LockManager later = plex.join("SYSC", plex.zooKeeper.access(), new LockSpace("plex", "other"));
        assertThat(enq(later, 2, old("X")).grantedAtOnce()).isTrue();
    }

    @Test
    void theLargestRequestsWorkAndLargerOnesAreRefused() {
        assertThat(sysa.enq(job(1), "dsn", names(10_000, 44)).grantedAtOnce()).isTrue();
        assertThat(sysb.tryEnq(job(2), "dsn", names(3_000, 44), Lifetime.JOB).blockers())
                .hasSize(3_000);
        assertThat(sysa.enq(job(3), "dsn", names(3_370, 255)).grantedAtOnce()).isTrue();
        assertThat(sysb.tryEnq(job(4), "dsn", names(1, 255), Lifetime.JOB).granted())
                .isFalse();

        assertThatThrownBy(() -> sysa.enq(job(5), "dsn", names(10_001, 44))).hasMessageContaining("10000 names");
        assertThatThrownBy(() -> sysa.enq(job(5), "dsn", names(3_371, 255))).hasMessageContaining("limit is 900000");
    }

    @Test
    void theNumberOfRequestsIsCapped() {
        IntStream.range(0, LockManager.MAX_REQUESTS).forEach(number -> enq(sysa, number, old("LOCAL.X" + number)));
        assertThatThrownBy(() -> enq(sysa, 99_999, old("X"))).hasMessageContaining("already 20000 lock requests");
    }

    private static List<Claim> names(int count, int length) {
        List<Claim> claims = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            claims.add(old("D".repeat(length - 6) + (100_000 + i)));
        }
        return claims;
    }

    private LockManager join(String member) {
        return plex.join(member, plex.zooKeeper.access(), space);
    }

    private static Enqueued enq(LockManager member, int job, Claim... claims) {
        return member.enq(job(job), "dsn", List.of(claims));
    }

    private static Attempt tryEnq(LockManager member, int job, Claim... claims) {
        return member.tryEnq(job(job), "try", List.of(claims), Lifetime.JOB);
    }
}
