package dev.jobplex.glm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.jobplex.glm.Referee.Entry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** Threads that run random jobs on real lock managers and report to a referee. Some jobs lose their member. */
final class Workload implements AutoCloseable {
    private static final int THREADS_PER_MEMBER = 4;
    private static final int GLOBAL_NAMES = 8;
    private static final int TAKEOVER_ODDS = 40;
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final Referee referee = new Referee();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<CompletableFuture<Void>> workers = new ArrayList<>();
    private final AtomicInteger jobs = new AtomicInteger();
    private final AtomicInteger takeovers = new AtomicInteger();
    private final Map<Holder, LockManager> members;
    private final Function<Holder, LockManager> joinDoomed;
    private boolean movingNameIsGlobal = true;
    private volatile boolean stopping;

    Workload(Map<Holder, LockManager> members, Function<Holder, LockManager> joinDoomed) {
        this.members = members;
        this.joinDoomed = joinDoomed;
        members.forEach((holder, locks) -> {
            for (int i = 0; i < THREADS_PER_MEMBER; i++) {
                Random random = new Random(workers.size());
                workers.add(CompletableFuture.runAsync(() -> work(holder, locks, random), threads));
            }
        });
    }

    void awaitJobs(int more) {
        int enough = jobs.get() + more;
        awaitUnlessBroken(() -> jobs.get() >= enough);
    }

    /** Moves one name between local and global, as a plex does. */
    void changeRnls() {
        boolean global = !movingNameIsGlobal;
        members.values().forEach(locks -> locks.useRnls(RandomClaims.lists(!global), RandomClaims.lists(global)));
        members.values()
                .forEach(locks ->
                        awaitUnlessBroken(() -> locks.delayingRnlChange().isEmpty()));
        referee.movingNameIsGlobal(global);
        members.values().forEach(locks -> locks.useRnls(RandomClaims.lists(global), null));
        movingNameIsGlobal = global;
    }

    /** Lets the jobs end, and checks that no lock and no lost member's fence is left. */
    void finish() {
        awaitUnlessBroken(() -> takeovers.get() > 0);
        stopping = true;
        awaitUnlessBroken(() -> workers.stream().allMatch(CompletableFuture::isDone));
        for (LockManager locks : members.values()) {
            assertThat(locks.holders()).isEqualTo(members.keySet());
            awaitUnlessBroken(() -> locks.snapshot().isEmpty());
        }
    }

    @Override
    public void close() {
        stopping = true;
        members.values().forEach(LockManager::close);
        threads.shutdown();
    }

    private void awaitUnlessBroken(BooleanSupplier done) {
        await().atMost(PATIENCE).pollInterval(Duration.ofMillis(5)).until(() -> done.getAsBoolean() || isBroken());
        workers.stream().filter(CompletableFuture::isDone).forEach(CompletableFuture::join);
    }

    private boolean isBroken() {
        return workers.stream().anyMatch(CompletableFuture::isCompletedExceptionally);
    }

    private void work(Holder holder, LockManager locks, Random random) {
        while (!stopping) {
            RequestKey key = new RequestKey(Plex.job(jobs.incrementAndGet()), "dsn");
            List<Claim> claims = RandomClaims.any(random, GLOBAL_NAMES);
            // A doomed member is told of no change of the lists.
            boolean doomed = random.nextInt(TAKEOVER_ODDS) == 0
                    && claims.stream().noneMatch(claim -> claim.resource().equals(RandomClaims.MOVING));
            Entry first = doomed ? takeOver(holder, locks, key, claims) : enq(holder, locks, key, claims, random);
            List<Entry> held = new ArrayList<>(List.of(first));
            for (int step = first.isGranted() ? random.nextInt(5) : 0; step > 0 && !held.isEmpty(); step--) {
                step(locks, held, "step" + step, random);
            }
            List<Runnable> confirmations = held.stream().map(referee::ending).toList();
            locks.deqAll(key.owner());
            confirmations.forEach(Runnable::run);
        }
    }

    /** Now and then it leaves the request waiting, as a job that is cancelled does. */
    private Entry enq(Holder holder, LockManager locks, RequestKey key, List<Claim> claims, Random random) {
        Entry entry = referee.asked(key, holder, claims);
        Enqueued request = locks.enq(key.owner(), key.label(), claims);
        referee.waiting(entry);
        if (request.grantedAtOnce() || random.nextInt(10) > 0) {
            request.granted().join();
            referee.granted(entry);
        }
        return entry;
    }

    /** The job gets its locks on a member of its own, which is expelled and then tries to free them. */
    private Entry takeOver(Holder heir, LockManager locks, RequestKey key, List<Claim> claims) {
        Holder lost = Plex.holder("DOOMED");
        try (LockManager zombie = joinDoomed.apply(lost)) {
            Entry before = referee.asked(key, lost, claims);
            zombie.enq(key.owner(), key.label(), claims).granted().join();
            referee.granted(before);
            locks.expel(lost);
            CompletableFuture.runAsync(() -> zombie.deqAll(key.owner()), threads)
                    .exceptionally(refused -> null)
                    .join();
        }
        Entry inherited = referee.inheriting(key, heir, claims);
        await().atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(1))
                .until(() -> locks.inherit(key.owner(), key.label(), claims));
        referee.granted(inherited);
        referee.evicting(lost, key.owner());
        locks.evict(lost, key.owner());
        referee.evicted(lost, key.owner());
        takeovers.incrementAndGet();
        return inherited;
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
            Entry more = referee.asked(new RequestKey(owner, label), entry.holder, claims);
            Attempt attempt = locks.tryEnq(owner, label, claims, Lifetime.JOB);
            if (attempt.granted()) {
                referee.granted(more);
                held.add(more);
            } else {
                referee.refused(more, attempt.blockers());
            }
        }
    }
}
