package dev.jobplex.member;

import dev.jobplex.glm.EmbeddedZooKeeper;
import dev.jobplex.glm.Holder;
import dev.jobplex.glm.LockManager;
import dev.jobplex.glm.LockSpace;
import dev.jobplex.initiator.Initiators;
import dev.jobplex.initiator.Operations;
import dev.jobplex.initiator.Services;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.MemberInfo;
import dev.jobplex.member.api.MemberOptions;
import dev.jobplex.member.api.MemberService;
import dev.jobplex.member.http.ApiServer;
import dev.jobplex.programs.Programs;
import dev.jobplex.programs.javastep.ApiJar;
import dev.jobplex.rnl.ResourceNameLists;
import dev.jobplex.rnl.RnlException;
import dev.jobplex.store.DataFolder;
import dev.jobplex.store.Store;
import dev.jobplex.store.StoreException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The daemon: builds a member's parts on a home folder, and takes them down in the opposite order. */
public final class Member implements MemberService, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Member.class);
    private static final Logger LOCK_TRACE = LoggerFactory.getLogger("dev.jobplex.locks");
    /** The embedded ZooKeeper starts empty, so no earlier space's locks can be in it. */
    private static final LockSpace SPACE = new LockSpace("local", "1");

    private final Deque<AutoCloseable> parts;
    private final Settings settings;
    private final Initiators initiators;
    private final Jobs jobs;
    private final ApiServer server;
    private final Instant started = Instant.now();
    private final AtomicBoolean stopping = new AtomicBoolean();
    private final CountDownLatch stopped = new CountDownLatch(1);

    private Member(Home home, MemberOptions options, Deque<AutoCloseable> parts) throws IOException {
        this.parts = parts;
        settings = Settings.load(home, options.initiators());
        ResourceNameLists rnls = rnls(settings);
        Home.Lock lock = own(home.lock());
        parts.push(Logging.toFile(home.logFile()));
        Services services = services(home, rnls);
        initiators = new Initiators(services);
        initiators.recover();
        jobs = new Jobs(services, new Operations(services, initiators));
        int port = Objects.requireNonNullElse(options.port(), settings.port());
        server = own(ApiServer.start(port, lock.token(), this));
        server.serve(jobs, new Datasets(services), null);
        initiators.start();
        parts.push(new Housekeeping(services, initiators));
        lock.publish(server.url());
        LOG.info("{} is ready at {}", settings.name(), server.url());
    }

    /**
     * Returns once the member answers.
     *
     * @throws dev.jobplex.member.api.AlreadyRunning if another member has the home folder
     * @throws ApiException for bad settings, a busy port or a spool that cannot be opened
     */
    public static Member start(Home home, MemberOptions options) throws IOException {
        Integer count = options.initiators();
        if (count != null && (count < 0 || count > Settings.MOST_INITIATORS)) {
            throw ApiException.badInput("a member has 0 to " + Settings.MOST_INITIATORS + " initiators, not " + count);
        }
        Deque<AutoCloseable> parts = new ConcurrentLinkedDeque<>();
        boolean up = false;
        try {
            Member member = new Member(home, options, parts);
            up = true;
            return member;
        } catch (StoreException e) {
            throw new ApiException(ApiException.Kind.INTERNAL, String.valueOf(e.getMessage()), e);
        } finally {
            if (!up) {
                closeAll(parts);
            }
        }
    }

    private static ResourceNameLists rnls(Settings settings) {
        try {
            Path file = settings.rnlFile().orElse(null);
            return file == null ? ResourceNameLists.NONE : ResourceNameLists.read(file);
        } catch (RnlException e) {
            throw ApiException.badInput(String.valueOf(e.getMessage()));
        }
    }

    private Services services(Home home, ResourceNameLists rnls) throws IOException {
        Path spool = home.path().resolve("spool");
        Path data = home.path().resolve("data");
        if (!Store.existsIn(spool) && Files.isDirectory(data) && DataFolder.holdsFiles(data)) {
            throw ApiException.conflict(data + " holds data sets, but their catalog in " + spool
                    + " is gone; put it back, or move the data folder away to start afresh");
        }
        // ZooKeeper and H2 take about equally long to start, and neither needs the other.
        CompletableFuture<LockManager> connecting = CompletableFuture.supplyAsync(() -> lockManager(rnls));
        Store store;
        LockManager locks;
        try {
            store = own(Store.embedded(spool));
        } finally {
            locks = joined(connecting);
        }
        if (settings.traceLocks()) {
            locks.trace(event -> LOCK_TRACE.info("{}", event));
        }
        Programs programs = own(new Programs(home.path().resolve("processes")));
        ApiJar.publish(home.path().resolve("jobplex-step.jar"));
        return Services.of(settings.rules(), store, new DataFolder(data, store), locks, programs);
    }

    private LockManager lockManager(ResourceNameLists rnls) {
        try {
            EmbeddedZooKeeper zooKeeper = own(EmbeddedZooKeeper.start());
            return own(LockManager.create(zooKeeper.access(), SPACE, new Holder(settings.name(), "1"), rnls));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static LockManager joined(CompletableFuture<LockManager> connecting) throws IOException {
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

    public URI url() {
        return server.url();
    }

    @Override
    public MemberInfo info() {
        return new MemberInfo(
                settings.name(),
                ProcessHandle.current().pid(),
                url(),
                Objects.requireNonNullElse(Member.class.getPackage().getImplementationVersion(), "unpackaged"),
                stopping.get() ? MemberInfo.State.STOPPING : MemberInfo.State.ACTIVE,
                settings.rules().initiators().size(),
                started,
                settings.codePage().name());
    }

    @Override
    public void stop(Stop how) {
        if (how == Stop.NOW) {
            initiators.interrupt();
        }
        if (!stopping.getAndSet(true)) {
            new Thread(this::drainAndClose, "stop").start();
        }
    }

    private void drainAndClose() {
        try {
            LOG.info("{} is stopping", settings.name());
            initiators.drain();
        } catch (InterruptedException e) {
            initiators.interrupt();
        } finally {
            jobs.endWaits();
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
