package dev.jobplex.member;

import dev.jobplex.initiator.Initiators;
import dev.jobplex.initiator.Services;
import dev.jobplex.member.nje.Nje;
import dev.jobplex.member.schedule.Scheduling;
import dev.jobplex.spool.Signal;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An incarnation's periodic chores. One that fails is tried again at its next turn. */
final class Housekeeping implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Housekeeping.class);
    private static final Duration BRISK = Duration.ofMillis(500);
    private static final Duration OFTEN = Duration.ofSeconds(2);
    private static final Duration SELDOM = Duration.ofMinutes(1);

    private final Services services;
    private final Initiators initiators;
    private final Duration keyLifetime;
    private final List<Loop> loops = new CopyOnWriteArrayList<>();
    private final AtomicBoolean sweepDue = new AtomicBoolean(true);
    private volatile boolean firing;
    private boolean closed;

    Housekeeping(Services services, Initiators initiators, Duration keyLifetime) {
        this.services = services;
        this.initiators = initiators;
        this.keyLifetime = keyLifetime;
    }

    void start() {
        Signal orders = services.spool().orders();
        Duration retention = services.rules().spool().retention();
        loops.add(Loop.start("Following orders", OFTEN, orders, initiators::followSpool));
        loops.add(Loop.start("Taking jobs over", OFTEN, orders, () -> {
            while (initiators.takeOver()) {
                LockSupport.parkNanos(BRISK.toNanos() / 2);
            }
            initiators.reconcileLocks();
        }));
        every(OFTEN, "Collecting files", services.data()::collect);
        every(OFTEN, "Removing uncommitted files", this::sweepIfDue);
        every(OFTEN, "Aging and releasing jobs", () -> {
            services.upkeep().age();
            services.timers().round(OFTEN);
        });
        every(SELDOM, "Removing ended sign-ins", services.accounts().credentials()::removeExpired);
        every(retention.isZero() || retention.compareTo(SELDOM) > 0 ? SELDOM : OFTEN, "Purging old jobs", () -> {
            // A commit whose reply was lost has woken nobody.
            services.groups().lookForNews();
            services.upkeep().expire();
            services.upkeep().forgetKeys(keyLifetime);
        });
    }

    /** @param handOver ends the incarnation, which is how a drained member gives up its held jobs */
    void startClusterChores(FolderIdentity folder, Runnable handOver) {
        every(BRISK, "Publishing live output", services.outputs()::publish);
        every(OFTEN, "Looking for the news of job groups", services.groups()::lookForNews);
        every(SELDOM, "Marking the data folder", folder::renew);
        every(OFTEN, "Draining", () -> {
            if (initiators.isLeftWithHeldJobs()) {
                handOver.run();
            }
        });
        every(SELDOM, "Removing old locks", services.locks()::removeOtherSpaces);
    }

    void startTransfers(Nje nje) {
        nje.start();
        loops.add(Loop.start("Network job entry", Nje.ROUND, services.spool().transfers(), nje::round));
    }

    /** A site with no schedule only looks for one: when an apply says so, when a member has gone, and seldom besides. */
    void startSchedules(Scheduling scheduling) {
        Signal orders = services.spool().orders();
        loops.add(Loop.start("Looking for schedules", SELDOM, orders, () -> {
            if (!firing && scheduling.hasSchedules()) {
                startFiring(scheduling);
            }
        }));
    }

    private synchronized void startFiring(Scheduling scheduling) {
        if (!closed) {
            firing = true;
            every(OFTEN.dividedBy(2), "Firing schedules", scheduling.scheduler(false)::round);
            every(OFTEN, "Watching files", scheduling.scheduler(true)::round);
        }
    }

    private void every(Duration interval, String what, Loop.Chore chore) {
        loops.add(Loop.start(what, interval, new Signal(), chore));
    }

    /** Has the files of incarnations that have ended removed soon. */
    void sweep() {
        sweepDue.set(true);
    }

    private void sweepIfDue() throws IOException {
        if (sweepDue.getAndSet(false)) {
            boolean done = false;
            try {
                services.data().sweep();
                done = true;
            } finally {
                sweepDue.compareAndSet(false, !done);
            }
        }
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        loops.forEach(Loop::stop);
        if (services.locks().failure().isPresent()) {
            // The incarnation is out, so a chore under way can change nothing.
            return;
        }
        try {
            for (Loop loop : loops) {
                loop.join(services.locks().isConnected() ? SELDOM : BRISK);
            }
            services.data().collect();
        } catch (IOException | RuntimeException e) {
            LOG.warn("Collecting files failed: {}", e.toString());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
