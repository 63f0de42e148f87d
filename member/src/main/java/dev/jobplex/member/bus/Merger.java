package dev.jobplex.member.bus;

import dev.jobplex.store.News;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Passes hints on from a thread of its own. The first after a quiet spell goes at once, and later ones are merged. While they
 * keep coming it collects them for longer: each costs every member, and in a busy cluster they all look soon anyway.
 */
final class Merger {
    private static final Logger LOG = LoggerFactory.getLogger(Merger.class);
    private static final long SHORTEST_PAUSE_MILLIS = 25;
    private static final long LONGEST_PAUSE_MILLIS = 100;

    /** A job's end alone gives two hints. */
    private static final int BUSY_FROM = 3;

    private final String name;
    private final Consumer<Set<News>> target;
    private final Set<News> waiting = EnumSet.noneOf(News.class);
    private @Nullable Thread thread;
    private int merged;
    private long pauseMillis = SHORTEST_PAUSE_MILLIS;
    private boolean closed;

    Merger(String name, Consumer<Set<News>> target) {
        this.name = name;
        this.target = target;
    }

    synchronized void add(News news) {
        if (thread == null) {
            thread = new Thread(this::passOn, name);
            thread.setDaemon(true);
            thread.start();
        }
        merged++;
        if (waiting.add(news)) {
            notifyAll();
        }
    }

    private void passOn() {
        try {
            for (Set<News> hints = take(); !hints.isEmpty(); hints = take()) {
                long pause = nextPause();
                try {
                    target.accept(hints);
                } catch (RuntimeException e) {
                    LOG.warn("The hints {} could not be acted on", hints, e);
                }
                Thread.sleep(pause);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized long nextPause() {
        pauseMillis = pauseAfter(pauseMillis, merged);
        merged = 0;
        return pauseMillis;
    }

    /** It grows only with hints that come faster than one in the shortest pause, so a trickle is never held up. */
    static long pauseAfter(long lastMillis, int hints) {
        boolean busy = hints >= BUSY_FROM && hints * SHORTEST_PAUSE_MILLIS > lastMillis;
        return busy ? Math.min(LONGEST_PAUSE_MILLIS, 2 * lastMillis) : SHORTEST_PAUSE_MILLIS;
    }

    private synchronized Set<News> take() throws InterruptedException {
        while (waiting.isEmpty() && !closed) {
            wait();
        }
        Set<News> taken = EnumSet.copyOf(waiting);
        waiting.clear();
        return taken;
    }

    /** What waits is still passed on. */
    synchronized void close() {
        closed = true;
        notifyAll();
    }
}
