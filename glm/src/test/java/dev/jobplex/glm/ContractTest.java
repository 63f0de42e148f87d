package dev.jobplex.glm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.jobplex.glm.Referee.Entry;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** The simulation's contract, on a real server with three members whose connections keep breaking. */
class ContractTest {
    private static final int MEMBERS = 3;
    private static final int THREADS = 12;
    private static final int CUTS = 6;
    private static final int GLOBAL_NAMES = 8;
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final Referee referee = new Referee();
    private final AtomicInteger jobs = new AtomicInteger();
    private volatile boolean stopping;

    @Test
    void exclusionFairnessAndProgressSurviveCutConnections() throws IOException {
        ExecutorService threads = Executors.newCachedThreadPool();
        try (Plex plex = new Plex()) {
            List<Proxy> proxies = new ArrayList<>();
            List<LockManager> members = new ArrayList<>();
            for (int i = 0; i < MEMBERS; i++) {
                proxies.add(plex.proxy());
                members.add(plex.join("SYS" + i, proxies.get(i), Duration.ofMinutes(2)));
            }
            List<CompletableFuture<Void>> workers = new ArrayList<>();
            for (int i = 0; i < THREADS; i++) {
                int seed = i;
                workers.add(CompletableFuture.runAsync(
                        () -> work(members.get(seed % MEMBERS), "SYS" + seed % MEMBERS, new Random(seed)), threads));
            }
            for (int cut = 0; cut < CUTS && workers.stream().noneMatch(CompletableFuture::isDone); cut++) {
                int enough = jobs.get() + 200;
                await().atMost(PATIENCE)
                        .pollInterval(Duration.ofMillis(5))
                        .until(() -> jobs.get() >= enough || workers.stream().anyMatch(CompletableFuture::isDone));
                proxies.get(cut % MEMBERS).cut();
            }
            stopping = true;
            workers.stream().filter(CompletableFuture::isDone).forEach(CompletableFuture::join);
            assertThat(CompletableFuture.allOf(workers.toArray(CompletableFuture<?>[]::new)))
                    .succeedsWithin(PATIENCE);
            assertThat(plex.join("AUDIT").snapshot()).isEmpty();
        } finally {
            threads.shutdown();
        }
    }

    private void work(LockManager locks, String member, Random random) {
        while (!stopping) {
            Owner owner = Plex.job(jobs.incrementAndGet());
            List<Entry> held = new ArrayList<>();
            Entry first = referee.asked(new RequestKey(owner, "dsn"), member, RandomClaims.any(random, GLOBAL_NAMES));
            Enqueued request = locks.enq(owner, "dsn", first.asked);
            referee.waiting(first);
            held.add(first);
            if (request.grantedAtOnce() || random.nextInt(10) > 0) {
                request.granted().join();
                referee.granted(first);
                for (int step = random.nextInt(5); step > 0 && !held.isEmpty(); step--) {
                    step(locks, held, "step" + step, random);
                }
            }
            List<Runnable> confirmations = held.stream().map(referee::ending).toList();
            locks.deqAll(owner);
            confirmations.forEach(Runnable::run);
        }
    }

    private void step(LockManager locks, List<Entry> held, String label, Random random) {
        Entry entry = held.get(random.nextInt(held.size()));
        Owner owner = entry.key.owner();
        Resource name = entry.claims().get(0).resource();
        int choice = random.nextInt(5);
        if (choice == 0) {
            Runnable confirm = referee.downgrading(entry, name);
            locks.downgrade(owner, entry.key.label(), List.of(name));
            confirm.run();
        } else if (choice == 1) {
            Runnable confirm = referee.releasing(entry, List.of(name));
            locks.release(owner, entry.key.label(), List.of(name));
            confirm.run();
            held.removeIf(released -> released.claims().isEmpty());
        } else {
            List<Claim> claims =
                    choice == 2 ? RandomClaims.any(random, GLOBAL_NAMES) : RandomClaims.again(random, entry.claims());
            Entry more = referee.asked(new RequestKey(owner, label), entry.member, claims);
            Attempt attempt =
                    locks.tryEnq(owner, label, claims, Lifetime.JOB);
            if (attempt.granted()) {
                referee.granted(more);
                held.add(more);
            } else {
                referee.refused(more, attempt.blockers());
            }
        }
    }
}
