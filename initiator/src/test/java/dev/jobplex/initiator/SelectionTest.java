package dev.jobplex.initiator;

import static dev.jobplex.initiator.TestSite.gate;
import static dev.jobplex.initiator.TestSite.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobplex.access.Authority;
import dev.jobplex.spool.ClassSetting;
import dev.jobplex.spool.JobId;
import dev.jobplex.spool.JobRecord;
import dev.jobplex.spool.JobSearches;
import dev.jobplex.spool.JobState;
import dev.jobplex.spool.LogSearch;
import dev.jobplex.spool.OperatorSettings;
import dev.jobplex.spool.Selection;
import dev.jobplex.spool.SpoolPolicy;
import dev.jobplex.spool.SystemLog;
import dev.jobplex.spool.Upkeep;
import dev.jobplex.store.Sql;
import dev.jobplex.store.Store;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SelectionTest {
    @TempDir
    Path home;

    private static final class MovingClock extends Clock {
        private Instant now = Instant.now();

        @Override
        public ZoneId getZone() {
            return ZoneOffset.UTC;
        }

        @Override
        public Clock withZone(ZoneId zone) {
            return this;
        }

        @Override
        public Instant instant() {
            return now;
        }
    }

    /** Keeps the initiators' first write, which is a claim, waiting until it is let go. */
    private record SlowFirstClaim(Store store, AtomicBoolean reached, CompletableFuture<Void> letGo) implements Store {
        @Override
        public <T> T read(Function<Sql, T> work) {
            return store.read(work);
        }

        @Override
        public <T> T write(Function<Sql, T> work) {
            if (Thread.currentThread().getName().startsWith("initiator") && !reached.getAndSet(true)) {
                letGo.join();
            }
            return store.write(work);
        }

        @Override
        public void close() {}
    }

    private static String job(String name, String operands) {
        return "//" + name + " JOB " + operands + "\n" + write("W", name, "DSN=ORDER,DISP=(MOD,CATLG)");
    }

    @Test
    void initiatorTakesItsClassesInOrderThenPriorityThenAge() throws Exception {
        try (TestSite site = new TestSite(home, List.of(List.of("B", "A")), UnaryOperator.identity())) {
            site.submit("//BUSY JOB\n" + gate("BUSY"));
            site.awaitArrival("BUSY");
            JobRecord last = site.submit(job("ALOW", "CLASS=A,PRTY=1"));
            site.submit(job("AFIRST", "CLASS=A,PRTY=15") + job("ASECOND", "CLASS=A,PRTY=15")
                    + job("BLOW", "CLASS=B,PRTY=0") + "/*PRIORITY 7\n" + job("BCARD", "CLASS=B,PRTY=0")
                    + job("HELD", "CLASS=B,TYPRUN=HOLD"));
            JobRecord unserved = site.submit(job("OTHER", "CLASS=C"));
            JobRecord elsewhere = site.submit(job("AWAY", "CLASS=B\n/*JOBPARM SYSAFF=SYSB"));
            site.open("BUSY");
            site.awaitEnd(last);
            assertThat(site.records("ORDER")).containsExactly("BCARD", "BLOW", "AFIRST", "ASECOND", "ALOW");
            assertThat(site.whyWaiting(site.now(unserved))).contains("no initiator serves class C");
            assertThat(site.whyWaiting(site.now(elsewhere)).orElseThrow()).contains("only on SYSB");
        }
    }

    @Test
    void lastPlaceOfAClassGoesToTheJobThatWasPickedFirst() throws Exception {
        var reached = new AtomicBoolean();
        var letGo = new CompletableFuture<Void>();
        List<List<String>> two = List.of(List.of(), List.of());
        try (TestSite site = new TestSite(home, two, store -> new SlowFirstClaim(store, reached, letGo))) {
            var single = new ClassSetting(null, 1, null, null, null, null);
            OperatorSettings limited = site.store.write(
                    sql -> OperatorSettings.change(sql, settings -> settings.withClasses(List.of("A"), old -> single)));
            site.services.controls().follow(limited);
            JobRecord first = site.submit(job("FIRST", "CLASS=A"));
            JobRecord second;
            try {
                TestSite.until(reached::get);
                second = site.submit(job("SECOND", "CLASS=A"));
                TestSite.until(SelectionTest::anInitiatorWaitsForAnEarlierPick);
            } finally {
                letGo.complete(null);
            }
            site.awaitEnd(first);
            site.awaitEnd(second);
            assertThat(site.records("ORDER")).containsExactly("FIRST", "SECOND");
        }
    }

    private static boolean anInitiatorWaitsForAnEarlierPick() {
        return Thread.getAllStackTraces().values().stream()
                .map(stack -> Arrays.stream(stack)
                        .map(StackTraceElement::getMethodName)
                        .toList())
                .anyMatch(methods -> Collections.indexOfSubList(methods, List.of("join", "dispatch")) >= 0);
    }

    @Test
    void agingAddsOneEachIntervalBetweenItsBounds() throws Exception {
        try (TestSite site = new TestSite(home, List.of(), UnaryOperator.identity())) {
            List<JobRecord> jobs = List.of(
                    site.submit(job("BELOW", "PRTY=4")),
                    site.submit(job("OLD", "PRTY=5")),
                    site.submit(job("NEAR", "PRTY=9")),
                    site.submit(job("ABOVE", "PRTY=12")));
            MovingClock clock = new MovingClock();
            SpoolPolicy hourly = new SpoolPolicy(
                    "A", "A", 9, new SpoolPolicy.Aging(24, 5, 10), Duration.ZERO, Duration.ZERO, Map.of());
            Upkeep upkeep = new Upkeep(site.store, hourly, clock);
            clock.now = clock.now.plus(Duration.ofMinutes(150));
            upkeep.age();
            upkeep.age();
            assertThat(jobs).extracting(job -> site.now(job).priority()).containsExactly(4, 7, 10, 12);
            site.submit(job("YOUNG", "PRTY=6"));
            assertThat(site.services
                            .selection()
                            .pick(
                                    "A",
                                    site.services.rules().offer(),
                                    new Selection.Passed(Set.of("ABOVE", "NEAR"), Set.of(), Set.of()))
                            .orElseThrow()
                            .name())
                    .isEqualTo("OLD");
        }
    }

    @Test
    void jobsWithHeldOutputAreFoundAndOutlastTheRetention() throws Exception {
        try (TestSite site = new TestSite(home)) {
            JobRecord plain = site.prepare(write("W", "X", "SYSOUT=A"));
            JobRecord heldDd = site.prepare(write("W", "X", "SYSOUT=A,HOLD=YES"));
            JobRecord heldClass = site.prepare(write("W", "X", "SYSOUT=H"));
            JobRecord waiting = site.submit(job("WAITING", "TYPRUN=HOLD"));
            JobRecord heldLogs = site.submit(job("LOGS", "TYPRUN=SCAN,MSGCLASS=H"));
            // First with no files to read, and then as an earlier schema left the jobs.
            for (String change : List.of(
                    "UPDATE spool_part SET job_number = -job_number",
                    "UPDATE spool_part SET job_number = -job_number; UPDATE job SET output_kinds = NULL")) {
                site.store.execute(sql -> sql.update(change));
                assertThat(withOutput(site, true)).containsExactly(heldDd.id(), heldClass.id(), heldLogs.id());
                assertThat(withOutput(site, false)).containsExactly(plain.id(), heldDd.id(), heldClass.id());
            }
            MovingClock clock = new MovingClock();
            Upkeep upkeep = new Upkeep(site.store, TestSite.POLICY, clock);
            clock.now = clock.now.plus(Duration.ofDays(6));
            upkeep.expire();
            assertThat(site.now(plain).state()).isEqualTo(JobState.ENDED);
            clock.now = clock.now.plus(Duration.ofDays(2));
            upkeep.expire();
            assertThat(List.of(plain, heldDd, heldClass, waiting))
                    .extracting(job -> site.services.spool().find(job.id()).isPresent())
                    .containsExactly(false, true, true, true);
        }
    }

    @Test
    void oneRoundPurgesEveryPageOfOldJobsAndForgetsOldKeys() throws Exception {
        try (TestSite site = new TestSite(home, List.of(), UnaryOperator.identity())) {
            JobRecord held = site.submit("//HELD JOB TYPRUN=SCAN,MSGCLASS=H\n//S EXEC PGM=IEFBR14\n");
            site.submit("//OLD JOB TYPRUN=SCAN\n//S EXEC PGM=IEFBR14\n".repeat(450));
            MovingClock clock = new MovingClock();
            site.store.execute(sql -> {
                // Pages end amid the jobs of one millisecond.
                sql.update("UPDATE job SET ended_at = ? - job_number / 7", clock.now.toEpochMilli());
                sql.update("INSERT INTO submission VALUES ('old', 1, 1, ?)", clock.now);
                sql.update("INSERT INTO submission VALUES ('young', 1, 1, ?)", clock.now.plus(Duration.ofDays(7)));
            });
            Upkeep upkeep = new Upkeep(site.store, TestSite.POLICY, clock);
            clock.now = clock.now.plus(Duration.ofDays(8));

            upkeep.expire();
            upkeep.forgetKeys(Duration.ofDays(2));

            assertThat(site.services.spool().inState(JobState.ENDED))
                    .map(JobRecord::id)
                    .containsExactly(held.id());
            List<String> keys =
                    site.store.read(sql -> sql.list("SELECT request_key FROM submission", row -> row.getString(1)));
            assertThat(keys).containsExactly("young");
        }
    }

    @Test
    void theLogIsTrimmedAfterItsRetentionHoweverLongThatIs() throws Exception {
        try (TestSite site = new TestSite(home)) {
            JobRecord job = site.submit(job("WAITING", "TYPRUN=HOLD"));
            site.store.execute(sql -> site.services.author(Authority.SITE_OWNER).changed(sql, job, "looked at it"));
            MovingClock clock = new MovingClock();
            clock.now = clock.now.plus(Duration.ofDays(2));
            var all = new LogSearch(
                    null, null, job.id(), null, null, null, EnumSet.allOf(SystemLog.Kind.class), null, null);
            List<Integer> left = new ArrayList<>();

            for (int days : List.of(0, 999_999, 3, 1)) {
                var policy = new SpoolPolicy(
                        "A", "A", 9, TestSite.POLICY.aging(), Duration.ZERO, Duration.ofDays(days), Map.of());
                new Upkeep(site.store, policy, clock).expire();
                left.add(site.store.read(sql -> all.read(sql, 10).size()));
            }

            assertThat(left).containsExactly(2, 2, 2, 0);
        }
    }

    private static List<JobId> withOutput(TestSite site, boolean held) {
        var search = new JobSearches.Search(
                List.of(), null, null, null, null, null, Set.of(JobState.ENDED), false, held, false);
        return new JobSearches(site.store, TestSite.POLICY)
                .find(search, null, 10).jobs().stream().map(JobRecord::id).toList();
    }
}
