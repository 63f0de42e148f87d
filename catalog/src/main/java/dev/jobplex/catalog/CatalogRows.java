package dev.jobplex.catalog;

import dev.jobplex.store.Json;
import dev.jobplex.store.Sql;
import dev.jobplex.store.StoredFile;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The catalog's table. */
final class CatalogRows {
    /** Versions are random, so that a name deleted and created again does not look unchanged. */
    record Row(Entry entry, long version) {}

    private static final Sql.Row<Row> ROW = row -> new Row(Json.read(row.getBytes(1), Entry.class), row.getLong(2));

    private CatalogRows() {}

    static Optional<Row> find(Sql sql, String name) {
        return sql.one("SELECT entry, version FROM catalog_entry WHERE name = ?", ROW, name);
    }

    /** Of those names that are cataloged. */
    static Map<String, Long> versions(Sql sql, Collection<String> names) {
        return toMap(sql.listAmong(
                "SELECT name, version FROM catalog_entry WHERE name = ANY (?)",
                row -> Map.entry(row.getString(1), row.getLong(2)),
                names));
    }

    /**
     * Keeps other commits off these names, whether cataloged or not. A generation's group is locked with it, since
     * rolling one generation in changes others.
     */
    static void lock(Sql sql, Collection<String> names) {
        Set<String> locked = new HashSet<>(names);
        names.forEach(name -> Generations.baseOf(name).ifPresent(locked::add));
        sql.lockAll("catalog", locked);
    }

    static List<Row> startingWith(Sql sql, String prefix) {
        return sql.list(
                "SELECT entry, version FROM catalog_entry WHERE name >= ? AND name < ? ORDER BY name",
                ROW,
                prefix,
                prefix + "~");
    }

    /** The first names with the prefix, from {@code least} on. */
    static List<String> namesFrom(Sql sql, String least, String prefix, int limit) {
        return sql.list(
                "SELECT name FROM catalog_entry WHERE name >= ? AND name < ? ORDER BY name LIMIT " + limit,
                row -> row.getString(1),
                least,
                prefix + "~");
    }

    static List<Entry> entries(Sql sql, List<String> names) {
        return sql.listAmong(
                "SELECT entry FROM catalog_entry WHERE name = ANY (?) ORDER BY name",
                row -> Json.read(row.getBytes(1), Entry.class),
                names);
    }

    static Map<String, String> clustersOf(Sql sql, Collection<String> names) {
        return toMap(sql.listAmong(
                "SELECT name, base_cluster FROM catalog_entry WHERE name = ANY (?) AND base_cluster IS NOT NULL",
                row -> Map.entry(row.getString(1), row.getString(2)),
                names));
    }

    private static <V> Map<String, V> toMap(List<Map.Entry<String, V>> pairs) {
        Map<String, V> map = new HashMap<>();
        pairs.forEach(pair -> map.put(pair.getKey(), pair.getValue()));
        return map;
    }

    static void insert(Sql sql, Collection<Entry> entries, long version) {
        store(
                sql,
                "INSERT INTO catalog_entry (version, entry, base_cluster, name) VALUES (?, ?, ?, ?)",
                entries,
                version);
    }

    static void update(Sql sql, Collection<? extends Entry> entries, long version) {
        store(
                sql,
                "UPDATE catalog_entry SET version = ?, entry = ?, base_cluster = ? WHERE name = ?",
                entries,
                version);
    }

    private static void store(Sql sql, String statement, Collection<? extends Entry> entries, long version) {
        sql.updateEach(statement, entries, entry -> new @Nullable Object[] {
            version, Json.write(entry), entry instanceof ClusterPart part ? part.cluster() : null, entry.name()
        });
    }

    static void delete(Sql sql, Collection<String> names) {
        sql.updateEach("DELETE FROM catalog_entry WHERE name = ?", names, name -> new Object[] {name});
    }

    /** Works on whole sets of entries, because a rename moves files from one to another. */
    static Set<StoredFile> filesOnlyIn(List<Entry> entries, List<Entry> others) {
        Set<StoredFile> files = new HashSet<>();
        entries.forEach(entry -> files.addAll(files(entry)));
        others.forEach(other -> files.removeAll(files(other)));
        return files;
    }

    static Set<StoredFile> files(@Nullable Entry entry) {
        Set<StoredFile> files = new HashSet<>();
        if (entry instanceof Dataset dataset) {
            files.addAll(dataset.content().files());
            dataset.members().values().forEach(member -> files.addAll(member.files()));
        } else if (entry instanceof Cluster cluster) {
            files.addAll(cluster.files());
        }
        return files;
    }
}
