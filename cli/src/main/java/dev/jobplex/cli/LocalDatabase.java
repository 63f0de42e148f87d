package dev.jobplex.cli;

import dev.jobplex.member.ClusterSettings;
import dev.jobplex.member.Settings;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.store.PrivatePostgres;
import java.io.IOException;
import java.util.List;

/** A local cluster's PostgreSQL, for a command that needs no member. No other command starts or ends the cluster meanwhile. */
final class LocalDatabase implements AutoCloseable {
    private final Context context;
    private final LocalCluster cluster;
    private final Undo undo;

    private LocalDatabase(Context context) {
        this.context = context;
        cluster = new LocalCluster(context);
        undo = new Undo(context.terminal());
    }

    /** Creates and starts it, as far as that is needed. */
    static LocalDatabase open(Context context) throws IOException, InterruptedException {
        LocalServers.refusing(PrivatePostgres::requireInstalled);
        var database = new LocalDatabase(context);
        try {
            database.start();
            return database;
        } catch (IOException | InterruptedException | RuntimeException e) {
            database.close();
            throw e;
        }
    }

    private void start() throws IOException, InterruptedException {
        var lock = cluster.lock();
        undo.start(() -> lock, lock::close);
        boolean inUse = !cluster.runningMembers().isEmpty();
        cluster.servers().prepareEnsemble(inUse);
        cluster.servers().startDatabase(inUse, undo);
    }

    /** The local cluster's, even while the home still holds a single machine's spool. */
    ClusterSettings settings() throws IOException {
        return Settings.load(context.home()).localCluster();
    }

    void requireNoMembers() throws IOException {
        List<String> running =
                cluster.runningMembers().stream().map(Daemon::name).toList();
        if (!running.isEmpty()) {
            throw ApiException.conflict(
                    "members are running (" + String.join(", ", running) + "); stop them with 'jobplex cluster down'");
        }
    }

    /** Stops the server if {@link #open} started it. */
    @Override
    public void close() {
        undo.close();
    }
}
