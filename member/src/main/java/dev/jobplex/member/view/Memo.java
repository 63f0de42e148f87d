package dev.jobplex.member.view;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps an answer that took a look at many jobs, and renews it in the background while it is asked for. A small site is
 * thus always shown as it is, and any number of consoles take a bounded share of a large one's time and do not wait.
 */
final class Memo<K, V> {

    /** Whoever asks for an answer that is older waits for a new one. */
    static final Duration OLDEST = Duration.ofMinutes(2);

    private static final Logger LOG = LoggerFactory.getLogger(Memo.class);
    private static final int TIMES_THE_COST = 10;
    private static final int MOST_KEYS = 1000;

    private record Kept<V>(V value, long found, long cost) {}

    private final Function<K, V> finder;
    private final Predicate<V> isLarge;
    private final Executor background;
    private final LongSupplier nanos;
    private final Map<K, Slot> slots = new ConcurrentHashMap<>();

    Memo(Function<K, V> finder, Predicate<V> isLarge, Executor background, LongSupplier nanos) {
        this.finder = finder;
        this.isLarge = isLarge;
        this.background = background;
        this.nanos = nanos;
    }

    V get(K key) {
        if (slots.size() > MOST_KEYS) {
            slots.clear();
        }
        return slots.computeIfAbsent(key, unknown -> new Slot()).get(key);
    }

    private final class Slot {

        private volatile @Nullable Kept<V> kept;
        private volatile boolean renewing;

        synchronized V get(K key) {
            Kept<V> known = kept;
            long age = known == null ? Long.MAX_VALUE : nanos.getAsLong() - known.found();
            if (known == null || age > OLDEST.toNanos()) {
                return find(key);
            }
            if (!renewing && age >= Math.min(known.cost() * TIMES_THE_COST, OLDEST.toNanos() / 2)) {
                renewing = true;
                background.execute(() -> renew(key));
            }
            return known.value();
        }

        private V find(K key) {
            long began = nanos.getAsLong();
            V value = finder.apply(key);
            long now = nanos.getAsLong();
            kept = isLarge.test(value) ? new Kept<>(value, now, now - began) : null;
            return value;
        }

        private void renew(K key) {
            try {
                find(key);
            } catch (RuntimeException e) {
                LOG.debug("The next who asks meets the failure", e);
                kept = null;
            } finally {
                renewing = false;
            }
        }
    }
}
