package dev.jobplex.member;

import dev.jobplex.access.Authority;
import dev.jobplex.busclient.session.ClientJar;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.Desk;
import dev.jobplex.member.api.MemberInfo;
import dev.jobplex.member.api.MemberOptions;
import dev.jobplex.member.api.MemberService;
import dev.jobplex.member.bus.MemberBus;
import dev.jobplex.member.events.Events;
import dev.jobplex.member.events.ForeignNotices;
import dev.jobplex.member.http.ApiServer;
import dev.jobplex.member.http.HttpOptions;
import dev.jobplex.member.http.Route;
import dev.jobplex.member.view.Metrics;
import dev.jobplex.member.webhook.Webhooks;
import dev.jobplex.programs.Programs;
import dev.jobplex.programs.javastep.ApiJar;
import dev.jobplex.rnl.ResourceNameLists;
import dev.jobplex.spool.Roster;
import dev.jobplex.store.PostgresAccess;
import dev.jobplex.store.Storage;
import dev.jobplex.store.Store;
import dev.jobplex.store.StoreException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CountDownLatch;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The daemon: builds a member's parts on a home folder, and takes them down in the opposite order. */
public final class Member implements MemberService, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Member.class);
    private static final int LEAST_CONNECTIONS = 4;
    private static final int MOST_CONNECTIONS = 16;

    private final Deque<AutoCloseable> parts;
    private final Settings settings;
    private final boolean brief;
    private final MemberBus bus;
    private final Events events;
    private final Membership membership;
    private final ApiServer server;
    private final Instant started = Instant.now();
    private final CountDownLatch stopped = new CountDownLatch(1);
    private volatile boolean stopping;

    private record Footing(Commons commons, Admission admission) {}

    private Member(Home home, MemberOptions options, boolean ownsLog, Deque<AutoCloseable> parts)
            throws IOException, InterruptedException {
        this.parts = parts;
        brief = options.brief();
        settings = Settings.load(home, options.initiators());
        ResourceNameLists rnls = Preflight.rnls(settings);
        Home.Lock lock = own(home.lock());
        if (ownsLog) {
            parts.push(Logging.toFile(home.logFile()));
        }
        HttpOptions http = settings.http().options(Objects.requireNonNullElse(options.port(), settings.port()), home);
        parts.push(settings.otherHosts());
        parts.push(() -> BusAccess.forget(home));
        bus = own(new MemberBus(
                settings.bus().site(),
                settings.name(),
                settings.bus().plan(settings.name()).orElse(null)));
        ClusterSettings cluster = settings.cluster().orElse(null);
        own(new Webhooks(
                settings.webhooks().postedBy(bus.site(), settings.name(), cluster != null), bus, settings.name()));
        events = own(new Events(bus, settings.name()));
        Footing footing = cluster == null ? alone(home) : inCluster(home, cluster);
        footing.commons().store().watch(events);
        footing.commons().control().watch(events);
        if (ownsLog) {
            parts.push(new MemberMessages(footing.commons().store(), settings.name()));
        }
        parts.push(new ForeignNotices(bus, footing.commons().store(), settings.name()));
        ApiJar.publish(home.path().resolve("jobplex-step.jar"));
        publishBusClient(home);
        server = own(ApiServer.start(http, lock.token(), this));
        bus.bind();
        Candidate candidate =
                new Candidate(settings, rnls, server.url(), bus.address().orElse(null), version());
        membership = own(new Membership(footing.commons(), footing.admission(), candidate, server));
        // Requests under way end before the services that they use.
        parts.push(server);
        membership.join();
        events.joined();
        settings.webhooks()
                .warnings(() -> footing.commons().store().read(Roster::names))
                .forEach(LOG::warn);
        bus.start();
        Thread keeper = new Thread(this::serveAndClose, "membership");
        keeper.setDaemon(true);
        keeper.start();
        lock.publish(server.localUrl());
        LOG.info("{} is ready at {}", settings.name(), server.url());
    }

    /**
     * Returns once the member answers.
     *
     * @throws dev.jobplex.member.api.AlreadyRunning if another member has the home folder
     * @throws ApiException for bad settings, a busy port, a spool that cannot be opened, or a cluster that refuses it
     */
    public static Member start(Home home, MemberOptions options) throws IOException {
        return start(home, options, true);
    }

    /** Starts one on a free port in somebody else's program. It logs through SLF4J alone, and needs no Logback. */
    public static Member embed(Home home) throws IOException {
        return start(home, new MemberOptions(0, null, true), false);
    }

    private static Member start(Home home, MemberOptions options, boolean ownsLog) throws IOException {
        Integer count = options.initiators();
        if (count != null && (count < 0 || count > Settings.MOST_INITIATORS)) {
            throw ApiException.badInput("a member has 0 to " + Settings.MOST_INITIATORS + " initiators, not " + count);
        }
        Deque<AutoCloseable> parts = new ConcurrentLinkedDeque<>();
        boolean up = false;
        try {
            Member member = new Member(home, options, ownsLog, parts);
            up = true;
            return member;
        } catch (StoreException e) {
            throw new ApiException(ApiException.Kind.INTERNAL, String.valueOf(e.getMessage()), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while joining the cluster");
        } finally {
            if (!up) {
                closeAll(parts);
            }
        }
    }

    /** No job needs it, so a member starts without it, as on a full disk. */
    private static void publishBusClient(Home home) {
        try {
            ClientJar.publish(home.path());
        } catch (IOException e) {
            LOG.warn("Cannot put the bus's Java client in {}: {}", home.path(), e.toString());
        }
    }

    private Footing alone(Home home) throws IOException {
        Storage storage = Storage.ofSingleMachine(home.path());
        Path spool = storage.spool();
        Preflight.requireCatalog(storage);
        // ZooKeeper and H2 take about equally long to start, and neither needs the other.
        CompletableFuture<SoleAdmission.Locks> connecting = CompletableFuture.supplyAsync(this::embeddedLocks);
        Store store;
        SoleAdmission.Locks locks;
        try {
            store = own(Store.embedded(spool));
        } finally {
            locks = joined(connecting);
        }
        return new Footing(
                new Commons(
                        settings,
                        store,
                        store,
                        storage,
                        programs(home),
                        new Metrics(bus::figures),
                        bus,
                        events,
                        null,
                        brief),
                new SoleAdmission(store, locks));
    }

    private Footing inCluster(Home home, ClusterSettings cluster) throws IOException {
        Preflight.requireNoSpool(home);
        int connections = Math.max(
                LEAST_CONNECTIONS,
                Math.min(MOST_CONNECTIONS, settings.rules().initiators().size()));
        Store store = bus.carryingHintsOf(postgres(cluster.database(), connections));
        Exposure.warnOf(cluster, store);
        Store control = postgres(impatient(cluster.database()), 2);
        Storage storage = Storage.ofSingleMachine(home.path()).inCluster(cluster.database(), cluster.data());
        Commons commons = new Commons(
                settings,
                store,
                control,
                storage,
                programs(home),
                new Metrics(bus::figures),
                bus,
                events,
                cluster,
                brief);
        return new Footing(commons, new ClusterAdmission(commons, cluster));
    }

    private Store postgres(PostgresAccess access, int connections) {
        try {
            return own(Store.postgres(access, settings.name(), connections));
        } catch (IOException refused) {
            throw ClusterAdmission.refusal(settings.name(), String.valueOf(refused.getMessage()));
        }
    }

    /** A heartbeat that hangs on a dead connection must be given up in time for the next to count. */
    private static PostgresAccess impatient(PostgresAccess access) {
        return access.withFailureTimeout(access.failureTimeout().multipliedBy(7).dividedBy(10));
    }

    private Programs programs(Home home) throws IOException {
        return own(new Programs(home.path().resolve("processes")));
    }

    private SoleAdmission.Locks embeddedLocks() {
        var locks = SoleAdmission.Locks.create(settings.name());
        own(locks.manager());
        return locks;
    }

    private static <T> T joined(CompletableFuture<T> connecting) throws IOException {
        try {
            return connecting.join();
        } catch (CompletionException e) {
            throw new IOException("the lock manager cannot start: " + e.getMessage(), e);
        }
    }

    private <T extends AutoCloseable> T own(T part) {
        parts.push(part);
        return part;
    }

    /** The services, with the rights of the home folder's token. */
    public Desk desk() {
        return server.backend().deskOf(Authority.SITE_OWNER);
    }

    public URI url() {
        return server.url();
    }

    @Override
    public MemberInfo info() {
        return new MemberInfo(
                settings.name(),
                ProcessHandle.current().pid(),
                url(),
                version(),
                state(),
                settings.rules().initiators().size(),
                started,
                settings.codePage().name(),
                bus.site(),
                bus.address().orElse(null));
    }

    @Override
    public boolean isReady() {
        return state() == MemberInfo.State.ACTIVE && membership.isReady();
    }

    public List<Route> routes() {
        return server.routes();
    }

    private MemberInfo.State state() {
        if (stopping) {
            return MemberInfo.State.STOPPING;
        }
        return server.isSuspended() ? MemberInfo.State.JOINING : MemberInfo.State.ACTIVE;
    }

    public static String version() {
        return Objects.requireNonNullElse(Member.class.getPackage().getImplementationVersion(), "unpackaged");
    }

    @Override
    public void stop(Stop how) {
        if (!stopping) {
            stopping = true;
            LOG.info("{} is stopping", settings.name());
        }
        membership.stop(how == Stop.NOW);
    }

    private void serveAndClose() {
        try {
            membership.serve();
        } finally {
            closeAll(parts);
            stopped.countDown();
        }
    }

    /** Tries every part, whichever fail. */
    private static void closeAll(Deque<AutoCloseable> parts) {
        for (AutoCloseable part = parts.poll(); part != null; part = parts.poll()) {
            try {
                part.close();
            } catch (Exception e) {
                LOG.error("{} did not close cleanly", part.getClass().getSimpleName(), e);
            }
        }
    }

    public void awaitStopped() throws InterruptedException {
        stopped.await();
    }

    /** Drains the member and returns when it has let go of the home folder. */
    @Override
    public void close() {
        stop(Stop.DRAIN);
        try {
            awaitStopped();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
