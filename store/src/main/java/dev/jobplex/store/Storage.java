package dev.jobplex.store;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where a home keeps its spool, catalog and data.
 *
 * @param spool the folder of a single machine's database
 * @param postgres null on a single machine
 */
public record Storage(Path spool, @Nullable PostgresAccess postgres, Path data) {
    public static Storage ofSingleMachine(Path home) {
        return new Storage(home.resolve("spool"), null, home.resolve("data"));
    }

    public Storage inCluster(PostgresAccess database, Path sharedData) {
        return new Storage(spool, database, sharedData);
    }
}
