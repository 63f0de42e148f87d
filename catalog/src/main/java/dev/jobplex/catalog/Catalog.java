package dev.jobplex.catalog;

import dev.jobplex.store.FileSession;
import dev.jobplex.store.Store;
import dev.jobplex.store.StoreException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Maps names to committed versions of data sets. */
public final class Catalog {
    private final Store store;

    public Catalog(Store store) {
        this.store = store;
    }

    /** Starts a private view, whose files stay readable for as long as {@code files} is open. */
    public CatalogTransaction begin(FileSession files) {
        return begin(files, failure -> {
            throw failure;
        });
    }

    /** Starts a view that calls {@code pause} when a read fails, and reads again if that returns. */
    public CatalogTransaction begin(FileSession files, Consumer<StoreException> pause) {
        return new CatalogTransaction(store, files, pause);
    }

    /** The committed entries that match, in name order. */
    public List<Entry> list(NamePattern pattern) {
        return store.read(sql -> CatalogRows.startingWith(sql, pattern.prefix())).stream()
                .map(CatalogRows.Row::entry)
                .filter(entry -> !Temporaries.isTemporary(entry.name()) && pattern.matches(entry.name()))
                .toList();
    }

    /** For each of these names that is a part of a cluster, the name of the cluster. */
    public Map<String, String> clustersOf(Collection<String> names) {
        return names.isEmpty() ? Map.of() : store.read(sql -> CatalogRows.clustersOf(sql, names));
    }
}
