package dev.jobplex.store;

import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The store as one incarnation of a member uses it. No write takes effect after the incarnation's row has been deleted,
 * and the deletion waits for the writes that have passed the check.
 */
public final class Fence implements Store {
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Store store;
    private final String incarnation;
    private final Supplier<Optional<String>> disqualified;
    private volatile @Nullable String ended;

    /** @param disqualified gives a reason once the member knows that it must write no more */
    public Fence(Store store, String incarnation, Supplier<Optional<String>> disqualified) {
        this.store = store;
        this.incarnation = incarnation;
        this.disqualified = disqualified;
    }

    /** Sixteen hex digits. */
    public static String newId() {
        return HexFormat.of().toHexDigits(RANDOM.nextLong());
    }

    /** Begins an incarnation. It cannot look up the files that have been released so far. */
    public static void admit(Sql sql, String incarnation, String member) {
        sql.update(
                "INSERT INTO incarnation (id, member, seen_round)"
                        + " VALUES (?, ?, (SELECT last_value FROM counter WHERE name = 'release'))",
                incarnation,
                member);
    }

    /** Ends an incarnation, and says whether it was live. */
    public static boolean dismiss(Sql sql, String incarnation) {
        boolean wasLive = sql.update("DELETE FROM incarnation WHERE id = ?", incarnation) > 0;
        sql.update("DELETE FROM file_pin WHERE incarnation = ?", incarnation);
        return wasLive;
    }

    public String incarnation() {
        return incarnation;
    }

    /** Refuses writes from now on. The first reason stands. */
    public synchronized void end(String why) {
        if (ended == null) {
            ended = why;
        }
    }

    public Optional<String> whyEnded() {
        return ended == null ? disqualified.get() : Optional.of(ended);
    }

    @Override
    public <T extends @Nullable Object> T read(Function<Sql, T> work) {
        return store.read(work);
    }

    @Override
    public <T extends @Nullable Object> T write(Function<Sql, T> work) {
        return store.write(sql -> {
            requireLive(sql);
            return work.apply(sql);
        });
    }

    private void requireLive(Sql sql) {
        if (whyEnded().isPresent()) {
            throw out();
        }
        sql.require(
                "SELECT 1 FROM incarnation WHERE id = ?" + sql.keepingRows(),
                () -> {
                    end("the other members have taken it for lost");
                    return out();
                },
                incarnation);
    }

    private StoreException out() {
        return new StoreException(
                "this member is out of the cluster: " + whyEnded().orElseThrow());
    }

    @Override
    public void announce(News news) {
        store.announce(news);
    }

    @Override
    public void report(Fact fact) {
        store.report(fact);
    }

    /** Leaves the store open for the next incarnation. */
    @Override
    public void close() {
        end("it has stopped");
    }
}
