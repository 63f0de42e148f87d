package dev.jobplex.catalog;

import dev.jobplex.store.FileSession;
import dev.jobplex.store.Store;
import dev.jobplex.store.StoreException;
import java.util.Collection;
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

    /** For each of these names that is a part of a cluster, the name of the cluster. */
    public Map<String, String> clustersOf(Collection<String> names) {
        return names.isEmpty() ? Map.of() : store.read(sql -> CatalogRows.clustersOf(sql, names));
    }
}
