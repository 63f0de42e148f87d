package dev.jobplex.glm;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Drives an {@link Arbiter} from callers' threads and ZooKeeper's, one at a time, until it fails or is closed. */
final class Driver implements FencedConnection.Host {
    private static final Logger LOG = LoggerFactory.getLogger(Driver.class);
    private static final int LEAVE_MILLIS = 1000;

    private final Object lock = new Object();
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
    private final AtomicBoolean listenersDue = new AtomicBoolean();

    /** Grows as needed, so that a dependant which blocks cannot delay another job's grant. */
    private final ExecutorService notifier = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "lock-notifier");
        thread.setDaemon(true);
        return thread;
    });

    final Tracer tracer = new Tracer();
    final FencedConnection connection;
    final Arbiter arbiter;
    final Contention contention;

    private volatile @Nullable LockException failure;
    private volatile boolean connected;
    private boolean everConnected;
    private long announcedChanges;

    Driver(
            Function<Dialer.Listener, Dialer> dialers,
            SpacePaths paths,
            Holder holder,
            FencedConnection.IfAbsent ifAbsent) {
        connection = new FencedConnection(dialers, paths, holder, ifAbsent, this);
        arbiter = new Arbiter(holder, new ZooKeeperStore(connection, paths), notifier, tracer);
        contention = new Contention(arbiter);
    }

    /** Waits outside the lock, and through interrupts. */
    static <T> T await(CompletableFuture<T> future) {
        try {
            return future.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof LockException cause ? cause.rethrown() : e;
        }
    }

    <T> T call(Supplier<T> action) {
        synchronized (lock) {
            LockException cause = failure;
            if (cause != null) {
                throw cause.rethrown();
            }
            T result = action.get();
            settle();
            connection.deliverPending();
            return result;
        }
    }

    void run(Runnable action) {
        call(() -> {
            action.run();
            return true;
        });
    }

    /** Even the ping itself is left to another thread, because the lock may be taken. */
    CompletableFuture<Void> ping() {
        CompletableFuture<Void> answered = new CompletableFuture<>();
        synchronized (notifier) {
            LockException cause = failure;
            if (cause != null) {
                return CompletableFuture.failedFuture(cause.rethrown());
            }
            notifier.execute(() -> {
                try {
                    await(call(connection::ping));
                    answered.complete(null);
                } catch (RuntimeException e) {
                    answered.completeExceptionally(e);
                }
            });
        }
        return answered;
    }

    Optional<String> failure() {
        return Optional.ofNullable(failure).map(LockException::getMessage);
    }

    boolean isConnected() {
        return connected;
    }

    void onChange(Runnable listener) {
        listeners.add(listener);
    }

    @Override
    public void deliver(Consumer<Mirror> event) {
        synchronized (lock) {
            if (failure == null) {
                failingOnError(() -> event.accept(arbiter.mirror()));
                settle();
            }
        }
    }

    @Override
    public void fail(LockException cause) {
        if (failure == null && everConnected) {
            LOG.error("The lock manager has stopped: {}", cause.getMessage());
        }
        stop(cause);
    }

    void close() {
        Future<Void> left;
        synchronized (lock) {
            stop(new LockException("the lock manager is closed"));
            left = connection.leave();
        }
        synchronized (notifier) {
            notifier.shutdown();
        }
        try {
            left.get(LEAVE_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | TimeoutException e) {
            LOG.debug("ZooKeeper did not confirm that this member has left", e);
        }
    }

    private void settle() {
        if (failure != null) {
            return;
        }
        failingOnError(arbiter::settle);
        connected = arbiter.mirror().isReady();
        everConnected |= connected;
        long changes = contention.changes();
        if (changes != announcedChanges && !listeners.isEmpty() && listenersDue.compareAndSet(false, true)) {
            notifier.execute(this::runListeners);
        }
        announcedChanges = changes;
    }

    private void failingOnError(Runnable move) {
        try {
            move.run();
        } catch (LockException e) {
            fail(e);
        } catch (RuntimeException e) {
            // A mirror that has missed an event could grant a lock twice.
            LOG.error("The lock manager broke", e);
            fail(new LockException("the lock manager broke: " + e, e));
        }
    }

    private void runListeners() {
        listenersDue.set(false);
        for (Runnable listener : listeners) {
            try {
                listener.run();
            } catch (RuntimeException e) {
                LOG.warn("A lock listener failed", e);
            }
        }
    }

    private void stop(LockException cause) {
        if (failure == null) {
            failure = cause;
            connected = false;
            connection.stop(cause);
            arbiter.abandon(cause);
        }
    }
}
