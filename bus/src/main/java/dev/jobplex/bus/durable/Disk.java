package dev.jobplex.bus.durable;

import java.io.IOException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The thread that alone touches the folder, so that the server's never waits for a sync. It does chores in order. */
final class Disk {
    private static final Logger LOG = LoggerFactory.getLogger(Disk.class);
    private static final int CLOSING_SECONDS = 30;

    private final BusFolder folder;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(task -> {
        var worker = new Thread(task, "bus-disk");
        worker.setDaemon(true);
        return worker;
    });

    /** Runs on the disk's thread, and returns what is then to run on the server's. */
    interface Chore {
        Runnable run(BusFolder folder) throws IOException;
    }

    Disk(BusFolder folder) {
        this.folder = folder;
    }

    /** @param onFailure is given the cause, on the server's thread */
    void submit(Chore chore, Executor server, Consumer<String> onFailure) {
        try {
            thread.execute(() -> {
                try {
                    server.execute(chore.run(folder));
                } catch (IOException e) {
                    server.execute(() -> onFailure.accept(Format.cause(e)));
                } catch (RuntimeException | Error e) {
                    // A journal starts no round until it has heard of the last, so this comes before the log.
                    server.execute(() -> onFailure.accept(Format.cause(e)));
                    LOG.error("the bus's disk thread failed", e);
                }
            });
        } catch (RejectedExecutionException closed) {
            LOG.debug("a chore came after the folder was closed");
        }
    }

    /** Finishes its chores, and lets go of the folder. */
    void close() {
        thread.execute(() -> {
            try {
                folder.close();
            } catch (IOException e) {
                LOG.warn("the bus's folder did not close cleanly: {}", Format.cause(e));
            }
        });
        thread.shutdown();
        try {
            if (!thread.awaitTermination(CLOSING_SECONDS, TimeUnit.SECONDS)) {
                LOG.warn("the bus's disk has not answered for {} s", CLOSING_SECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
