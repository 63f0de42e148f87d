package dev.jobplex.store;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The database behind spool and catalog.
 *
 * <ul>
 *   <li>A write is one transaction, and is on disk when the call returns.
 *   <li>Writes may run at once and see each other's commits: work locks what it depends on, and may be run again.
 *   <li>A write whose work throws changes nothing, and the caller gets that exception.
 *   <li>A read shows nothing that a crash could take back.
 *   <li>After a {@link StoreException} the next call tries the database afresh.
 * </ul>
 */
public interface Store extends AutoCloseable {
    <T extends @Nullable Object> T read(Function<Sql, T> work);

    <T extends @Nullable Object> T write(Function<Sql, T> work);

    default void execute(Consumer<Sql> work) {
        write(sql -> {
            work.accept(sql);
            return true;
        });
    }

    /** Tells the other members, soon and without waiting. */
    default void announce(News news) {}

    /** Passes on what other members announce, in place of any earlier listener. The listener must not block. */
    default void listen(Consumer<News> listener) {}

    /** Shows the watcher what writes {@link Sql#report}, in place of any earlier one. */
    default void watch(Fact.Watcher watcher) {}

    /** Tells the watcher of something that needs no commit, in its turn among those that do. */
    default void report(Fact fact) {}

    /** Rolls back the open transactions of a member that has gone silent, so that their locks stop nobody. */
    default void evict(String member) {}

    @Override
    void close();

    /** Opens, creates or upgrades the H2 database in {@code folder}. */
    static Store embedded(Path folder) throws IOException {
        return new H2Store(folder);
    }

    /**
     * Opens a cluster's database, and creates or upgrades its tables.
     *
     * @param member the name by which {@link #evict} finds these connections
     * @param connections the most to keep open, besides one for {@link #listen}
     * @throws IOException if trying again cannot help: the URL, password, database or schema is wrong
     * @throws StoreException if no primary server can be reached
     */
    static Store postgres(PostgresAccess access, String member, int connections) throws IOException {
        return PostgresStore.open(access, member, connections);
    }

    static boolean existsIn(Path folder) {
        return H2Schema.existsIn(folder);
    }
}
