package dev.jobplex.glm;

import static dev.jobplex.glm.Plex.job;
import static dev.jobplex.glm.Plex.old;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What a member does when its connection or its session breaks. */
@Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ConnectionTest {
    private static final Duration SOON = Duration.ofSeconds(30);
    private static final Duration LONG_SESSION = Duration.ofMinutes(2);

    private Plex plex;
    private Proxy proxy;
    private LockManager steady;

    @BeforeEach
    void start() throws IOException {
        plex = new Plex();
        proxy = plex.proxy();
        steady = plex.join("STEADY");
    }

    @AfterEach
    void stop() throws IOException {
        plex.close();
    }

    @Test
    void aCreateWhoseReplyIsLostKeepsItsPlace() {
        LockManager flaky = plex.join("FLAKY", proxy, LONG_SESSION);
        steady.enq(job(1), "dsn", List.of(old("X")));
        proxy.dropReplies();
        CompletableFuture<Enqueued> second = inThread(() -> flaky.enq(job(2), "dsn", List.of(old("X"))));
        await().until(() -> requesters().size() == 2);
        steady.enq(job(3), "dsn", List.of(old("X")));

        proxy.cut();

        assertThat(second).succeedsWithin(SOON);
        assertThat(requesters()).containsExactly(job(1), job(2), job(3));
        steady.deq(job(1), "dsn");
        assertThat(second.join().granted()).succeedsWithin(SOON);
    }

    @Test
    void aSessionsLockWhoseReplyIsLostIsAskedForAgain() {
        LockManager flaky = plex.join("FLAKY", proxy, LONG_SESSION);
        proxy.dropReplies();
        CompletableFuture<Attempt> dispatch =
                inThread(() -> flaky.tryEnq(job(1), "dispatch", List.of(old("Y")), Lifetime.SESSION));
        await().until(() -> requesters().size() == 1);

        proxy.cut();

        assertThat(dispatch).succeedsWithin(SOON).matches(Attempt::granted);
        await().untilAsserted(() -> assertThat(requesters()).containsExactly(job(1)));
    }

    @Test
    void changesMissedWhileCutOffAreLoadedBeforeAnythingIsGranted() {
        LockManager flaky = plex.join("FLAKY", proxy, LONG_SESSION);
        steady.enq(job(1), "dsn", List.of(old("FREED")));
        flaky.enq(job(2), "dsn", List.of(old("KEPT"), old("RELEASED")));
        Enqueued waiter = flaky.enq(job(3), "dsn", List.of(old("FREED")));

        proxy.partition();
        steady.deq(job(1), "dsn");
        steady.enq(job(4), "dsn", List.of(old("TAKEN")));
        CompletableFuture<Attempt> attempt =
                inThread(() -> flaky.tryEnq(job(5), "dsn", List.of(old("TAKEN")), Lifetime.JOB));
        CompletableFuture<Attempt> afterRelease = inThread(() -> {
            flaky.release(job(2), "dsn", List.of(Resource.dataset("RELEASED")));
            return steady.tryEnq(job(6), "dsn", List.of(old("RELEASED")), Lifetime.JOB);
        });
        assertThat(waiter.granted()).isNotDone();
        proxy.heal();

        assertThat(attempt).succeedsWithin(SOON).matches(answer -> !answer.granted());
        assertThat(waiter.granted()).succeedsWithin(SOON);
        assertThat(afterRelease).succeedsWithin(SOON).matches(Attempt::granted);
    }

    @Test
    void aMemberWhoseSessionEndedRejoinsWithItsJobsLocks() {
        LockManager flaky = plex.join("FLAKY", proxy, Duration.ofSeconds(3));
        flaky.enq(job(1), "dsn", List.of(old("X")));
        flaky.tryEnq(job(1), "dispatch", List.of(old("Y")), Lifetime.SESSION);
        Enqueued waiter = flaky.enq(job(2), "dsn", List.of(old("X")));

        proxy.partition();
        assertThat(steady.enq(job(3), "dsn", List.of(old("Y"))).granted()).succeedsWithin(SOON);
        proxy.heal();

        flaky.enq(job(4), "dsn", List.of(old("Z")));
        assertThat(flaky.holds(job(1), "dsn")).isTrue();
        assertThat(flaky.holds(job(1), "dispatch")).isFalse();
        flaky.deqAll(job(1));
        assertThat(waiter.granted()).succeedsWithin(SOON);
    }

    @Test
    void closingEndsCallsThatWaitForAConnectionAndAnEmptyRequestNeedsNone() {
        LockManager flaky = plex.join("FLAKY", proxy, LONG_SESSION);
        proxy.partition();
        assertThat(flaky.enq(job(1), "dsn", List.of()).grantedAtOnce()).isTrue();
        flaky.deq(job(1), "dsn");
        CompletableFuture<TraceEvent> asked = new CompletableFuture<>();
        flaky.trace(asked::complete);
        CompletableFuture<Enqueued> call = inThread(() -> flaky.enq(job(2), "dsn", List.of(old("X"))));
        asked.join();

        flaky.close();

        assertThat(call).failsWithin(SOON).withThrowableThat().withMessageContaining("closed");
    }

    @Test
    void aWrongSecretIsRefusedByName() {
        ZooKeeperAccess wrong = new ZooKeeperAccess(plex.zooKeeper.access().connectString(), "guess", LONG_SESSION);
        assertThatThrownBy(() -> plex.join("OTHER", wrong, Plex.SPACE))
                .isInstanceOf(LockException.class)
                .hasMessageContaining("refuses this member's secret");
    }

    @Test
    void aHolderThatHasNotHeardOfItsExpulsionFreesNothing() {
        Holder holder = Plex.holder("ZOMBIE");
        LockManager zombie = plex.join(holder, plex.through(proxy, LONG_SESSION), Plex.SPACE);
        zombie.enq(job(1), "dsn", List.of(old("X")));
        proxy.dropReplies();
        steady.expel(holder);

        long dropped = proxy.awaitDroppedBeyond(0);
        CompletableFuture<Void> deq = CompletableFuture.runAsync(() -> zombie.deq(job(1), "dsn"));
        proxy.awaitDroppedBeyond(dropped);
        proxy.cut();

        assertThat(deq).failsWithin(SOON).withThrowableThat().withMessageContaining("expelled");
        assertThat(steady.tryEnq(job(2), "dsn", List.of(old("X")), Lifetime.JOB).granted())
                .isFalse();
    }

    @Test
    void aChangeThatAnEarlierSessionSentCannotLandAfterItWasRepeated() {
        LockManager flaky = plex.join("FLAKY", proxy, LONG_SESSION);
        flaky.enq(job(1), "dsn", List.of(old("X")));
        proxy.delayNextCall();
        flaky.deq(job(1), "dsn");
        flaky.enq(job(1), "dsn", List.of(old("X")));

        proxy.deliverDelayedCall();

        assertThat(steady.tryEnq(job(2), "dsn", List.of(old("X")), Lifetime.JOB).granted())
                .isFalse();
        assertThat(flaky.failure()).isEmpty();
    }

    @Test
    void aMemberThatIsCutOffAnswersQuestionsFailsPingsAndLaterCarriesOn() {
        LockManager flaky = plex.join("FLAKY", proxy, LONG_SESSION);
        flaky.enq(job(1), "dsn", List.of(old("X")));

        proxy.partition();
        await().until(() -> !flaky.isConnected());

        assertThat(flaky.test(job(2), List.of(old("X"))).granted()).isFalse();
        assertThat(flaky.ping())
                .failsWithin(SOON)
                .withThrowableThat()
                .havingCause()
                .matches(cause -> ((LockException) cause).isTransient());
        assertThat(flaky.failure()).isEmpty();
        proxy.heal();
        assertThat(flaky.holders()).hasSize(2);
        assertThat(flaky.ping()).succeedsWithin(SOON);
    }

    @Test
    void aSilentServerHoldsUpNeitherJoiningNorClosingAndAloneIsATransientFailure() throws IOException {
        Proxy silent = plex.proxy();
        silent.dropReplies();
        String secret = plex.zooKeeper.access().secret();
        var both = new ZooKeeperAccess(silent.address() + "," + proxy.address(), secret, Duration.ofHours(1));
        LockManager locks = plex.join("SYSA", both, Plex.SPACE);
        // After a cut the other server is tried first.
        proxy.cut();
        assertThat(locks.holders()).hasSize(2);

        proxy.dropReplies();
        assertThat(CompletableFuture.runAsync(locks::close)).succeedsWithin(SOON);

        assertThatThrownBy(() -> plex.join("SYSB", silent, Duration.ofMillis(500)))
                .hasMessageContaining("did not answer within 0.5 s")
                .matches(e -> ((LockException) e).isTransient());
    }

    private List<Owner> requesters() {
        return steady.snapshot().stream()
                .flatMap(queue -> queue.requesters().stream())
                .map(ResourceQueue.Requester::owner)
                .toList();
    }

    private static <T> CompletableFuture<T> inThread(Supplier<T> call) {
        return CompletableFuture.supplyAsync(call, task -> new Thread(task).start());
    }
}
