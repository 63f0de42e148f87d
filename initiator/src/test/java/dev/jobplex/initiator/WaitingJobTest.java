package dev.jobplex.initiator;

import static dev.jobplex.initiator.TestSite.gate;
import static dev.jobplex.initiator.TestSite.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobplex.spool.JobRecord;
import dev.jobplex.spool.JobState;
import dev.jobplex.store.Sql;
import dev.jobplex.store.Store;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What happens around a job that waits for data sets. */
class WaitingJobTest {
    private static final String HOLDER = "//HOLDER JOB\n" + gate("H") + "//D DD DSN=LOG,DISP=(MOD,CATLG)\n";
    private static final String WAITER = "//WAITER JOB\n" + gate("W") + write("A", "WAITER", "DSN=LOG,DISP=MOD");

    @TempDir
    Path home;

    /** Runs an action after each read by the threads whose names begin so. */
    private record Watched(Store store, String threads, Consumer<Store> afterRead) implements Store {
        @Override
        public <T> T read(Function<Sql, T> work) {
            T result = store.read(work);
            if (Thread.currentThread().getName().startsWith(threads)) {
                afterRead.accept(store);
            }
            return result;
        }

        @Override
        public <T> T write(Function<Sql, T> work) {
            return store.write(work);
        }

        @Override
        public void close() {}
    }

    private TestSite site(int initiators, String threads, Consumer<Store> afterRead) throws Exception {
        return new TestSite(
                home, Collections.nCopies(initiators, List.of()), store -> new Watched(store, threads, afterRead));
    }

    private static JobRecord waiterBehindHolder(TestSite site) throws Exception {
        site.submit(HOLDER);
        site.awaitArrival("H");
        JobRecord waiter = site.submit(WAITER);
        site.awaitWaiting(waiter);
        return waiter;
    }

    @Test
    void lateLookAtAnEarlierSelectionDoesNotFreeTheLocksOfTheNext() throws Exception {
        CompletableFuture<Void> asked = new CompletableFuture<>();
        CompletableFuture<Void> answered = new CompletableFuture<>();
        try (TestSite site = site(3, "follower", store -> {
            asked.complete(null);
            answered.join();
        })) {
            JobRecord waiter = waiterBehindHolder(site);
            Thread follower = new Thread(site.initiators::followSpool, "follower");
            follower.start();
            asked.join();
            site.operations.hold(waiter.id());
            TestSite.until(() -> !site.initiators.has(waiter.id()));
            site.operations.release(waiter.id());
            site.open("H");
            site.awaitArrival("W");
            answered.complete(null);
            follower.join();

            JobRecord last = site.submit("//LAST JOB\n" + write("A", "LAST", "DSN=LOG,DISP=MOD"));
            TestSite.until(() -> site.log(last).matches("(?s).*(IEF099I|IEF404I).*"));
            assertThat(site.now(last).state()).isEqualTo(JobState.SELECTED);
            site.open("W");
            site.awaitEnd(last);
            assertThat(site.records("LOG")).containsExactly("WAITER", "LAST");
        }
    }

    @Test
    void jobKeepsItsPlaceWhileTheDatabaseIsAway() throws Exception {
        AtomicInteger failuresLeft = new AtomicInteger();
        try (TestSite site = site(2, "initiator", store -> {
            if (failuresLeft.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
                store.read(sql -> sql.update("THE CONNECTION BROKE"));
            }
        })) {
            JobRecord waiter = waiterBehindHolder(site);
            failuresLeft.set(2);
            TestSite.until(() -> failuresLeft.get() == 0);
            assertThat(site.initiators.has(waiter.id())).isTrue();
            site.open("H");
            site.open("W");
            assertThat(site.log(site.awaitEnd(waiter))).containsOnlyOnce("$HASP373");
        }
    }

    @Test
    void memberThatStopsGivesTheJobBackBeforeItsRunningJobsEnd() throws Exception {
        try (TestSite site = new TestSite(home)) {
            JobRecord waiter = waiterBehindHolder(site);
            FutureTask<Boolean> drain = new FutureTask<>(() -> {
                site.initiators.drain();
                return true;
            });
            new Thread(drain).start();
            TestSite.until(() -> {
                site.initiators.followSpool();
                return site.now(waiter).state() == JobState.QUEUED;
            });
            assertThat(site.services.locks().blockers(JobLocks.owner(waiter))).isEmpty();
            site.open("H");
            assertThat(drain.get()).isTrue();
        }
    }
}
