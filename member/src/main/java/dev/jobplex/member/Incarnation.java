package dev.jobplex.member;

import dev.jobplex.glm.LockManager;
import dev.jobplex.initiator.Initiators;
import dev.jobplex.initiator.Services;
import dev.jobplex.member.http.ApiServer;
import dev.jobplex.member.nje.Nje;
import dev.jobplex.member.schedule.Scheduling;
import dev.jobplex.spool.Departure;
import dev.jobplex.spool.Roster;
import dev.jobplex.spool.Signal;
import dev.jobplex.store.Fence;
import dev.jobplex.store.News;
import dev.jobplex.store.StoreException;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One stay of a member in the cluster, with its locks, initiators and files. Once it learns that it is out, it writes
 * nothing more and interrupts its steps.
 */
final class Incarnation implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Incarnation.class);
    private static final Logger LOCK_TRACE = LoggerFactory.getLogger(Logging.LOCK_TRACE);
    private static final Duration ALONE_INTERVAL = Duration.ofSeconds(2);

    private final Commons commons;
    private final ApiServer server;
    private final LockManager locks;
    private final Fence fence;
    private final Services services;
    private final Initiators initiators;
    private final Scheduling scheduling;
    private final Desks desks;
    private final RnlChange rnlChange;
    private final Housekeeping housekeeping;
    private final Nje nje;
    private final List<Loop> vitals = new CopyOnWriteArrayList<>();
    private final CountDownLatch over = new CountDownLatch(1);
    private final AtomicBoolean aborted = new AtomicBoolean();
    private volatile @Nullable Contact contact;
    private volatile boolean hurried;

    Incarnation(Commons commons, Admission.Admitted admitted, ApiServer server) throws IOException {
        this.commons = commons;
        this.server = server;
        locks = admitted.locks();
        fence = new Fence(commons.store(), admitted.incarnation(), locks::failure);
        services = commons.services(fence, locks);
        initiators = new Initiators(services);
        scheduling = new Scheduling(services);
        desks = new Desks(commons, services, initiators, scheduling);
        housekeeping = new Housekeeping(
                services, initiators, commons.settings().submit().keyLifetime());
        nje = new Nje(services, initiators, commons.bus(), commons.settings().nje());
        rnlChange = new RnlChange(locks);
        rnlChange.follow(admitted.state().rnls());
    }

    void start() {
        if (commons.settings().traceLocks()) {
            locks.trace(event -> LOCK_TRACE.info("{}", event));
        }
        services.spool().watch(commons.metrics()::observe);
        commons.store().listen(services.spool()::hear);
        ClusterSettings cluster = commons.cluster();
        if (cluster == null) {
            startVitals(ALONE_INTERVAL, null);
            initiators.takeOver();
        } else {
            FolderIdentity folder = new FolderIdentity(fence, cluster, name());
            Duration timeout = cluster.failureTimeout();
            Contact servers = new Contact(locks, timeout);
            contact = servers;
            startVitals(
                    FailureDetector.interval(timeout),
                    new Heartbeat.Peers(
                            servers, new FailureDetector(timeout), folder, housekeeping::sweep, commons.bus()));
            housekeeping.startClusterChores(folder, this::retire);
        }
        initiators.start();
        housekeeping.start();
        if (!services.rules().nodes().others().isEmpty()) {
            housekeeping.startTransfers(nje);
        }
        if (!commons.brief()) {
            housekeeping.startSchedules(scheduling);
        }
        server.serve(desks);
    }

    private void startVitals(Duration interval, Heartbeat.@Nullable Peers peers) {
        Heartbeat heartbeat = new Heartbeat(commons.control(), fence, services, initiators, rnlChange, peers);
        // A drained member must know it before its first job.
        heartbeat.beat();
        vitals.add(Loop.start("Heartbeat", interval, services.spool().orders(), heartbeat::beat));
        vitals.add(Loop.start("Watching contact", interval, new Signal(), () -> {
            if (peers != null) {
                endIfCutOff(peers.contact());
            }
            fence.whyEnded().ifPresent(this::abort);
        }));
    }

    private void endIfCutOff(Contact servers) {
        if (servers.isCutOff()) {
            fence.end("it has reached neither the database nor ZooKeeper for its failure timeout");
        } else if (hurried && !(locks.isConnected() && servers.hasDatabase())) {
            fence.end("it was stopped while a server was away");
        }
    }

    /** Whether it reaches the spool and the locks. Anybody may ask, so that takes none of the heartbeat's connections. */
    boolean isReady() {
        Contact servers = contact;
        try {
            return locks.isConnected()
                    && fence.whyEnded().isEmpty()
                    && (servers == null ? !commons.store().read(Roster::live).isEmpty() : servers.hasDatabase());
        } catch (StoreException e) {
            return false;
        }
    }

    private String name() {
        return commons.settings().name();
    }

    /** Ends the incarnation at once, as a crash would. */
    void abort(String why) {
        fence.end(why);
        if (!aborted.getAndSet(true)) {
            LOG.warn("{} is out of the cluster, and stops its steps: {}", name(), why);
            server.suspend(name() + " is out of the cluster, and is joining again: " + why);
            vitals.forEach(Loop::stop);
            initiators.interrupt();
            locks.close();
            over.countDown();
        }
    }

    /** Ends the incarnation once its running jobs have ended. */
    void retire() {
        over.countDown();
    }

    /** Interrupts the running steps, and leaves in good order only if that needs no waiting for a server. */
    void interrupt() {
        initiators.interrupt();
        hurried = true;
    }

    /** Returns when the incarnation is to end and runs no job any more; with the reason, if it was lost. */
    Optional<String> awaitEnd() throws InterruptedException {
        over.await();
        initiators.drain();
        desks.endWaits();
        return fence.whyEnded();
    }

    /** Leaves the roster if it can. Jobs that it still has keep their locks, for whoever takes them over. */
    @Override
    public void close() {
        nje.close();
        housekeeping.close();
        Optional<String> lost = fence.whyEnded();
        vitals.forEach(Loop::stop);
        aborted.set(true);
        fence.close();
        try {
            Departure departure = new Departure(fence.incarnation(), Instant.now(), lost.orElse(null));
            commons.control().execute(sql -> Roster.dismiss(sql, name(), departure));
            commons.control().announce(News.ORDERS);
        } catch (StoreException e) {
            LOG.warn("{} cannot take itself off the roster: {}", name(), e.getMessage());
        } finally {
            locks.close();
        }
    }
}
