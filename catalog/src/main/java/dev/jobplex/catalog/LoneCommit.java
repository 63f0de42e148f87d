package dev.jobplex.catalog;

import dev.jobplex.store.Sql;
import dev.jobplex.store.Store;
import dev.jobplex.store.StoreException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;

/**
 * Commits changes that no job's row vouches for. If the reply is lost, the version that it gave the entries tells what
 * happened, and it commits again if nothing did.
 */
final class LoneCommit {
    /** Each waits a while for the database. */
    private static final int TRIES_TO_SETTLE = 3;

    private final Store store;
    private final CatalogTransaction changes;
    private final Consumer<Sql> also;
    private final long version = ThreadLocalRandom.current().nextLong();

    LoneCommit(Store store, CatalogTransaction changes, Consumer<Sql> also) {
        this.store = store;
        this.changes = changes;
        this.also = also;
    }

    void run() {
        try {
            store.execute(this::apply);
        } catch (StoreException doubt) {
            if (!doubt.isInDoubt() || !settle(doubt)) {
                throw doubt;
            }
        }
    }

    private void apply(Sql sql) {
        changes.commit(sql, version);
        also.accept(sql);
    }

    /** True once the changes are known to be in effect. */
    private boolean settle(StoreException doubt) {
        for (int tries = 0; tries < TRIES_TO_SETTLE; tries++) {
            try {
                // A member that may write no more can still read.
                if (!store.read(sql -> changes.showsChanges(CatalogRows.versions(sql, changes.touched()), version))) {
                    store.execute(sql -> {
                        // The locks wait for a commit that is still under way.
                        if (!changes.showsChanges(changes.lockedVersions(sql), version)) {
                            apply(sql);
                        }
                    });
                }
                return true;
            } catch (StoreException e) {
                doubt.addSuppressed(e);
            } catch (VersionConflict e) {
                // Somebody else has written since, over this commit or in its place.
                return false;
            }
        }
        return false;
    }
}
