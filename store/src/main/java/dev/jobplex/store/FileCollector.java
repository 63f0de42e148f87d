package dev.jobplex.store;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * One incarnation's part in deleting released files. Looking a file up writes nothing, so the members agree afterwards:
 *
 * <ol>
 *   <li>Whoever finds newly released files numbers them as the next round.
 *   <li>Each incarnation, once it has seen a round, can look up none of its files any more. It publishes those that it
 *       has pinned already, and the round.
 *   <li>A file goes when every live incarnation has seen its round and none pins it.
 * </ol>
 */
final class FileCollector {
    /** A process that is no member stops collection by holding this advisory lock of PostgreSQL's, shared. */
    static final long OUTSIDERS_HOLD = 1_651_729_264L;

    private static final int AT_ONCE = 1000;
    private static final String LAST_ROUND = "SELECT last_value FROM counter WHERE name = 'release'";
    private static final String UNNUMBERED = " WHERE released = TRUE AND release_round IS NULL";

    private final Path root;
    private final Store store;
    private final String incarnation;
    private final Supplier<Set<String>> pins;
    private final Set<Object> holds = ConcurrentHashMap.newKeySet();

    FileCollector(Path root, Store store, String incarnation, Supplier<Set<String>> pins) {
        this.root = root;
        this.store = store;
        this.incarnation = incarnation;
        this.pins = pins;
    }

    DataFolder.Hold hold() {
        Object hold = new Object();
        holds.add(hold);
        return () -> holds.remove(hold);
    }

    synchronized void collect() throws IOException {
        if (!store.read(FileRows::anyReleased)) {
            return;
        }
        numberNewlyReleased();
        long round = store.read(FileCollector::lastRound);
        // A lookup or a hold that starts from now on cannot find these files, and earlier lookups have pinned theirs.
        if (holds.isEmpty()) {
            Set<String> pinned = pins.get();
            publish(round, pinned);
            deleteUnread(round, pinned);
        }
    }

    private static long lastRound(Sql sql) {
        return sql.one(LAST_ROUND, row -> row.getLong(1)).orElseThrow();
    }

    private void numberNewlyReleased() {
        boolean more = store.read(sql -> sql.one("SELECT 1 FROM stored_file" + UNNUMBERED + " LIMIT 1", row -> true))
                .isPresent();
        while (more) {
            more = store.write(sql -> {
                sql.lock("release round");
                long round = lastRound(sql) + 1;
                List<String> ids = sql.list(
                        "SELECT id FROM stored_file" + UNNUMBERED + " LIMIT ?", row -> row.getString(1), AT_ONCE);
                if (!ids.isEmpty()) {
                    sql.updateEach("UPDATE stored_file SET release_round = ? WHERE id = ?", ids, id ->
                            new Object[] {round, id});
                    sql.update("UPDATE counter SET last_value = ? WHERE name = 'release'", round);
                }
                return ids.size() == AT_ONCE;
            });
        }
    }

    private void publish(long round, Set<String> pinned) {
        Set<String> needed = store.read(sql -> FileRows.releasedAmong(sql, pinned));
        boolean outdated = store.read(
                sql -> sql.one("SELECT seen_round FROM incarnation WHERE id = ?", row -> row.getLong(1), incarnation)
                        .map(seen -> seen < round || !published(sql).equals(needed))
                        .orElse(false));
        if (outdated) {
            store.execute(sql -> {
                // An earlier try, whose reply was lost, may still be under way.
                sql.lock("pins " + incarnation);
                Set<String> published = published(sql);
                changePins(sql, "DELETE FROM file_pin WHERE incarnation = ? AND file_id = ?", published, needed);
                changePins(sql, "INSERT INTO file_pin VALUES (?, ?)", needed, published);
                // Last, because the heartbeat waits for this row.
                sql.update("UPDATE incarnation SET seen_round = ? WHERE id = ?", round, incarnation);
            });
        }
    }

    private Set<String> published(Sql sql) {
        return new HashSet<>(
                sql.list("SELECT file_id FROM file_pin WHERE incarnation = ?", row -> row.getString(1), incarnation));
    }

    private void changePins(Sql sql, String statement, Collection<String> ids, Set<String> except) {
        sql.updateEach(
                statement, ids.stream().filter(id -> !except.contains(id)).toList(), id ->
                        new Object[] {incarnation, id});
    }

    /** A file that cannot be deleted does not hold up the others. */
    private void deleteUnread(long round, Set<String> pinned) throws IOException {
        Set<String> passed = new HashSet<>(pinned);
        IOException failure = null;
        List<String> unread;
        do {
            unread = store.read(sql -> unread(sql, round, passed));
            List<String> gone = new ArrayList<>();
            for (String id : unread) {
                try {
                    Folders.deleteTree(root.resolve(id));
                    gone.add(id);
                } catch (IOException e) {
                    failure = e;
                    passed.add(id);
                }
            }
            if (gone.isEmpty()) {
                break;
            }
            store.execute(sql -> FileRows.forget(sql, gone));
        } while (unread.size() == AT_ONCE);
        if (failure != null) {
            throw failure;
        }
    }

    /** One statement, so that an incarnation's round and its pins are of the same moment. Sorted against deadlocks. */
    private static List<String> unread(Sql sql, long round, Set<String> passed) {
        List<String> ids = sql
                .list(
                        "SELECT id FROM stored_file WHERE released = TRUE AND release_round <= ?"
                                + " AND release_round <= COALESCE((SELECT MIN(seen_round) FROM incarnation), release_round)"
                                + " AND id NOT IN (SELECT file_id FROM file_pin) LIMIT ?",
                        row -> row.getString(1),
                        round,
                        AT_ONCE + passed.size())
                .stream()
                .filter(id -> !passed.contains(id))
                .sorted()
                .limit(AT_ONCE)
                .toList();
        return ids.isEmpty() || sql.isLockedByAnyone(OUTSIDERS_HOLD) ? List.of() : ids;
    }
}
