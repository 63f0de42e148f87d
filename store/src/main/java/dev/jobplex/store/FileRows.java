package dev.jobplex.store;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The table of the files that commits have referred to. */
final class FileRows {
    private static final Sql.Row<String> ID = row -> row.getString(1);

    private FileRows() {}

    static void keep(Sql sql, Collection<String> ids) {
        sql.updateEach("INSERT INTO stored_file (id, released) VALUES (?, FALSE)", ids, id -> new Object[] {id});
    }

    static void release(Sql sql, Collection<String> ids) {
        sql.updateEach("UPDATE stored_file SET released = TRUE WHERE id = ?", ids, id -> new Object[] {id});
    }

    static void forget(Sql sql, Collection<String> ids) {
        sql.updateEach("DELETE FROM stored_file WHERE id = ?", ids, id -> new Object[] {id});
    }

    /** Those of the files that no commit refers to or has released. */
    static List<String> unknown(Sql sql, Collection<String> ids) {
        Set<String> known = new HashSet<>(sql.listAmong("SELECT id FROM stored_file WHERE id = ANY (?)", ID, ids));
        return ids.stream().filter(id -> !known.contains(id)).toList();
    }

    static Set<String> releasedAmong(Sql sql, Collection<String> ids) {
        // The comparison is selected, so that no planner takes the index on it.
        Set<String> released = new HashSet<>(sql.listAmong(
                "SELECT CASE WHEN released THEN id ELSE '' END FROM stored_file WHERE id = ANY (?)", ID, ids));
        released.remove("");
        return released;
    }

    static boolean anyReleased(Sql sql) {
        return sql.one("SELECT 1 FROM stored_file WHERE released = TRUE LIMIT 1", row -> true)
                .isPresent();
    }

    static List<String> sample(Sql sql, int count) {
        return sql.list("SELECT id FROM stored_file WHERE released = FALSE LIMIT ?", ID, count);
    }
}
