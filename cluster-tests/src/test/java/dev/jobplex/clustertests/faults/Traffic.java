package dev.jobplex.clustertests.faults;

import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Keeps the workload flowing, with enough jobs waiting that they contend, and time left for members to restart. */
final class Traffic {
    private static final int SUBMITTERS = 4;
    private static final int MOST_UNFINISHED = 30;

    private final Clients clients;
    private final Witness witness;
    private final long seed;
    private final Duration pause;
    private final AtomicInteger next = new AtomicInteger();
    private final List<Thread> submitters;
    private volatile int ended;
    private volatile int wanted;
    private volatile boolean stopping;
    private volatile @Nullable Stalled stalled;

    Traffic(Clients clients, Witness witness, long seed, int perSecond) {
        this.clients = clients;
        this.witness = witness;
        this.seed = seed;
        this.pause = Duration.ofSeconds(SUBMITTERS).dividedBy(perSecond);
        Tools.background("counter", this::count);
        this.submitters = IntStream.range(0, SUBMITTERS)
                .mapToObj(number -> Tools.background("submitter " + number, () -> submit(new Random(seed + number))))
                .toList();
    }

    private void count() {
        while (!stopping) {
            int before = clients.count();
            witness.unfinishedJobs().ifPresent(unfinished -> ended = Math.max(ended, before - unfinished));
            Tools.pass(Duration.ofMillis(100));
        }
    }

    private void submit(Random random) {
        try {
            while (!stopping) {
                long began = System.nanoTime();
                boolean room = clients.count() - ended < MOST_UNFINISHED;
                if (room) {
                    Plan plan = Workload.job(seed, next.incrementAndGet());
                    long job = clients.submit(plan);
                    if (plan.doomed()) {
                        Tools.pass(Duration.ofMillis(random.nextInt(80)));
                        clients.cancel(job, clients.any());
                    }
                }
                Duration left = pause.minusNanos(System.nanoTime() - began);
                if (!left.isNegative() && !(room && next.get() < wanted)) {
                    Tools.pass(left);
                }
            }
        } catch (Stalled e) {
            stalled = e;
        }
    }

    /** At least so many jobs have ended. */
    int ended() {
        requireFlowing();
        return ended;
    }

    /** Drops the limit on the rate until so many jobs have been submitted. */
    void hurryTo(int jobs) {
        wanted = jobs;
    }

    /** The number of the latest job. */
    int position() {
        return next.get();
    }

    /** Returns when every submit has been answered. */
    void stop() throws InterruptedException {
        stopping = true;
        for (Thread submitter : submitters) {
            submitter.join();
        }
        requireFlowing();
    }

    void abandon() {
        stopping = true;
    }

    private void requireFlowing() {
        Stalled cause = stalled;
        if (cause != null) {
            throw cause;
        }
    }
}
