package dev.jobplex.cli;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** Threads for calls that may never return. They do not keep the command from ending. */
final class Background {
    static final ExecutorService THREADS = Executors.newCachedThreadPool(task -> {
        var thread = new Thread(task, "call");
        thread.setDaemon(true);
        return thread;
    });

    private Background() {}

    static <T> CompletableFuture<T> supply(Supplier<T> call) {
        return CompletableFuture.supplyAsync(call, THREADS);
    }
}
