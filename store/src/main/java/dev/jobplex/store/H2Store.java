package dev.jobplex.store;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.sql.DataSource;
import org.h2.api.ErrorCode;
import org.h2.mvstore.MVStore;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** H2 behind one writer thread, since concurrent writers tear transactions. Waiting writes share a commit and a sync. */
final class H2Store implements Store {
    private record Reader(Connection connection, MVStore file) {}

    private static final Logger LOG = LoggerFactory.getLogger(H2Store.class);
    private static final int LARGEST_BATCH = 256;
    private static final int READERS = 8;

    private final Path folder;
    private final DataSource source;
    // Each caller waits for its own write, so the threads bound this queue.
    private final BlockingQueue<Write<?>> writes = new LinkedBlockingQueue<>();
    private final Deque<Reader> idleReaders = new ConcurrentLinkedDeque<>();
    private final Semaphore readers = new Semaphore(READERS);
    // Held while readers could see a commit that is not yet on disk.
    private final Object unsynced = new Object();
    private final AtomicLong unsyncedFailures = new AtomicLong();
    private final Write<Boolean> last = new Write<>(sql -> true);
    private final Thread thread = new Thread(this::writeUntilClosed, "spool-writer");
    private volatile @Nullable H2Writer writer;
    private volatile boolean closed;
    private volatile Fact.Watcher watcher = Fact.Watcher.NOBODY;

    H2Store(Path folder) throws IOException {
        this.folder = folder;
        source = H2Schema.source(folder.resolve(H2Schema.NAME));
        try {
            writer = H2Writer.open(H2Schema.prepare(folder), folder);
        } catch (SQLException e) {
            throw H2Schema.cannotOpen(folder, e);
        }
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public <T extends @Nullable Object> T read(Function<Sql, T> work) {
        try {
            return readOnce(work);
        } catch (StoreException e) {
            // H2 closes when it cannot write its file, and only the writer can bring back what the journal has.
            if (Thread.currentThread() == thread) {
                throw e;
            }
            write(sql -> true);
            return readOnce(work);
        }
    }

    private <T extends @Nullable Object> T readOnce(Function<Sql, T> work) {
        long failuresBefore = unsyncedFailures.get();
        readers.acquireUninterruptibly();
        try {
            requireOpen();
            return readOn(reader(), work);
        } finally {
            readers.release();
            // What the work throws, such as that a job is gone, tells of the rows too.
            awaitSync(failuresBefore);
        }
    }

    private void awaitSync(long failuresBefore) {
        synchronized (unsynced) {
            if (unsyncedFailures.get() != failuresBefore) {
                throw new StoreException("the spool cannot be read until it can be written");
            }
        }
    }

    /** The one that was used last has the statements in its cache. */
    private Reader reader() {
        for (Reader idle = idleReaders.poll(); idle != null; idle = idleReaders.poll()) {
            if (isCurrent(idle)) {
                return idle;
            }
            Connections.discard(idle.connection());
        }
        Connection connection = connect();
        try {
            return new Reader(connection, H2Writer.fileOf(connection));
        } catch (SQLException e) {
            Connections.discard(connection);
            throw new StoreException("the spool cannot be opened", e);
        }
    }

    private boolean isCurrent(Reader reader) {
        H2Writer current = writer;
        return current != null && current.file() == reader.file();
    }

    private <T extends @Nullable Object> T readOn(Reader reader, Function<Sql, T> work) {
        boolean sound = true;
        try {
            if (!isCurrent(reader)) {
                throw new StoreException("the spool cannot be read until it can be written");
            }
            return work.apply(new Sql(reader.connection()));
        } catch (StoreException e) {
            sound = false;
            throw e;
        } finally {
            if (sound) {
                idleReaders.push(reader);
            } else {
                Connections.discard(reader.connection());
            }
        }
    }

    @Override
    public <T extends @Nullable Object> T write(Function<Sql, T> work) {
        Write<T> write = new Write<>(work);
        synchronized (writes) {
            requireOpen();
            writes.add(write);
        }
        return write.await();
    }

    @Override
    public void watch(Fact.Watcher facts) {
        watcher = facts;
    }

    @Override
    public void report(Fact fact) {
        watcher.happened(fact);
    }

    private void writeUntilClosed() {
        List<Write<?>> batch = new ArrayList<>();
        boolean failing = false;
        while (!batch.contains(last)) {
            batch.clear();
            gather(batch);
            try {
                H2Writer open = writer == null ? H2Writer.open(connect(), folder) : writer;
                writer = open;
                commit(open, batch);
                if (open.isCheckpointDue()) {
                    open.checkpoint();
                    failing = false;
                }
            } catch (IOException | SQLException | RuntimeException | Error e) {
                // The warning is itself written to the spool, so one for each failure would never end.
                if (!failing) {
                    LOG.warn("The spool could not be written", e);
                }
                failing = true;
                dropConnections(false);
                batch.forEach(write -> write.fail(StoreException.inDoubt("the spool cannot be written", e)));
            }
        }
    }

    /** Leaves the batch empty if a checkpoint falls due first. */
    private void gather(List<Write<?>> batch) {
        H2Writer open = writer;
        try {
            Write<?> first = open != null && open.isAheadOfItsFile()
                    ? writes.poll(H2Writer.CHECKPOINT_NANOS, TimeUnit.NANOSECONDS)
                    : writes.take();
            if (first != null) {
                batch.add(first);
                writes.drainTo(batch, LARGEST_BATCH);
            }
        } catch (InterruptedException e) {
            LOG.debug("The spool writer ends only on close", e);
        }
    }

    private void commit(H2Writer open, List<Write<?>> batch) throws IOException, SQLException {
        List<Fact> facts = new ArrayList<>();
        for (Write<?> write : batch) {
            write.failure = open.attempt(write::run, facts);
        }
        // An interrupt would close the journal.
        Thread.interrupted();
        Consumer<Fact.Outcome> told = watcher.committing(facts);
        Fact.Outcome outcome = Fact.Outcome.IN_DOUBT;
        try {
            if (open.bypassesJournal()) {
                commitWhileReadersWait(open);
            } else {
                open.commit();
            }
            outcome = Fact.Outcome.COMMITTED;
        } finally {
            told.accept(outcome);
        }
        batch.forEach(Write::answer);
    }

    private void commitWhileReadersWait(H2Writer open) throws IOException, SQLException {
        synchronized (unsynced) {
            try {
                open.commit();
            } catch (IOException | SQLException | RuntimeException | Error e) {
                // In this order, a read either meets no writer or finds the count changed.
                dropConnections(false);
                unsyncedFailures.incrementAndGet();
                throw e;
            }
        }
    }

    private Connection connect() {
        for (boolean first = true; ; first = false) {
            try {
                return source.getConnection();
            } catch (SQLException e) {
                // A reader or a backup has kept the failed database, which this try has made H2 forget.
                if (!first || e.getErrorCode() != ErrorCode.DATABASE_IS_CLOSED) {
                    throw new StoreException("the spool cannot be opened", e);
                }
            }
        }
    }

    private void dropConnections(boolean cleanly) {
        H2Writer open = writer;
        writer = null;
        for (Reader idle = idleReaders.poll(); idle != null; idle = idleReaders.poll()) {
            Connections.discard(idle.connection());
        }
        try {
            if (open != null && cleanly) {
                open.close();
            } else if (open != null) {
                open.abandon();
            }
        } catch (IOException | RuntimeException e) {
            LOG.debug("The journal stays for the next opening", e);
        }
    }

    private void requireOpen() {
        if (closed) {
            throw new StoreException("the spool is closed");
        }
    }

    @Override
    public void close() {
        synchronized (writes) {
            if (closed) {
                return;
            }
            closed = true;
            writes.add(last);
        }
        readers.acquireUninterruptibly(READERS);
        try {
            thread.join();
            dropConnections(true);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            readers.release(READERS);
        }
    }

    private static final class Write<T extends @Nullable Object> {
        private final Function<Sql, T> work;
        private final CompletableFuture<T> reply = new CompletableFuture<>();
        private @Nullable T result;
        private @Nullable RuntimeException failure;

        Write(Function<Sql, T> work) {
            this.work = work;
        }

        void run(Sql sql) {
            result = work.apply(sql);
        }

        /** Call it once the work is durable. */
        void answer() {
            if (failure == null) {
                reply.complete(result);
            } else {
                fail(failure);
            }
        }

        void fail(RuntimeException cause) {
            reply.completeExceptionally(cause);
        }

        /** Ignores interrupts: a caller that left early would not know whether its write happened. */
        T await() {
            try {
                return reply.join();
            } catch (CompletionException e) {
                throw e.getCause() instanceof RuntimeException cause ? cause : e;
            }
        }
    }
}
