package dev.jobplex.cli;

import dev.jobplex.member.api.ApiException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;

/** Stops what a command has started, the latest first, unless it is kept. Ctrl-C may close it from another thread. */
final class Undo implements AutoCloseable {
    interface Step {
        void run() throws IOException, InterruptedException;
    }

    interface Start<T> {
        T run() throws IOException, InterruptedException;
    }

    private final Terminal terminal;
    private final Deque<Step> steps = new ArrayDeque<>();
    private boolean closed;

    Undo(Terminal terminal) {
        this.terminal = terminal;
    }

    /** @param stop harmless if the start fails */
    synchronized <T> T start(Start<T> start, Step stop) throws IOException, InterruptedException {
        if (closed) {
            throw new InterruptedException();
        }
        steps.push(stop);
        return start.run();
    }

    synchronized void keep() {
        steps.clear();
    }

    /** Tries every step, whichever fail. */
    @Override
    public synchronized void close() {
        closed = true;
        for (Step step = steps.poll(); step != null; step = steps.poll()) {
            try {
                step.run();
            } catch (IOException | InterruptedException | ApiException | Unreachable e) {
                terminal.warn(Exit.message(e));
            }
        }
    }
}
