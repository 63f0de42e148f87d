package dev.jobplex.cli;

import dev.jobplex.member.ClusterSettings;
import dev.jobplex.member.Home;
import dev.jobplex.member.Settings;
import dev.jobplex.member.api.AlreadyRunning;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.store.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A home's spool and data for a command that uses them itself, with the home's members kept off where they must be. */
final class HeldStorage implements Closeable {
    private interface Opening {
        @Nullable
        ClusterSettings open(HeldStorage held) throws IOException, InterruptedException;
    }

    private final Context context;
    private final Home home;
    private Home.@Nullable Lock lock;
    private @Nullable LocalDatabase database;
    private @Nullable ClusterSettings cluster;

    private HeldStorage(Context context) {
        this.context = context;
        this.home = context.home();
    }

    /** A single machine's spool comes first, even if the settings already name the cluster that it will move to. */
    static HeldStorage forReading(Context context) throws IOException, InterruptedException {
        Home home = context.home();
        return open(context, held -> {
            if (home.holdsSpool()) {
                held.lockHome();
                return null;
            }
            Settings settings = Settings.load(home);
            if (home.hasLocalCluster() && !settings.namesServers()) {
                return held.startDatabase().settings();
            }
            return settings.cluster()
                    .orElseThrow(() -> ApiException.notFound(home.path() + " has no spool to back up"));
        });
    }

    static HeldStorage forRestoring(Context context, boolean localCluster) throws IOException, InterruptedException {
        Home home = context.home();
        Settings settings = Settings.load(home);
        if (localCluster && settings.namesServers()) {
            throw ApiException.badInput(
                    home.settingsFile() + " names the servers of a cluster, so --local-cluster does not apply");
        }
        return open(context, held -> {
            held.lockHome();
            if (!localCluster && !settings.namesServers() && !home.hasLocalCluster()) {
                return null;
            }
            if (home.holdsSpool()) {
                throw ApiException.conflict(home.path() + " holds a single machine's spool, beside which no cluster"
                        + " starts; move its spool and data folders away, or use another home");
            }
            return held.idleCluster(settings);
        });
    }

    static HeldStorage forMigrating(Context context) throws IOException, InterruptedException {
        Home home = context.home();
        Settings settings = Settings.load(home);
        if (!home.holdsSpool()) {
            throw ApiException.conflict(home.path() + " has no single machine's spool"
                    + (settings.namesServers() || home.hasLocalCluster() ? " left" : "") + " to migrate");
        }
        return open(context, held -> {
            held.lockHome();
            return held.idleCluster(settings);
        });
    }

    static void requireOwnHome(Context context, String verb) {
        if (context.url() != null) {
            throw ApiException.badInput(verb + " acts on this machine's home folder, so it takes no --url");
        }
        if (context.home().isLocalMember()) {
            throw ApiException.badInput(
                    verb + " needs the cluster's home, " + context.home().site().path() + ", not one member's");
        }
    }

    private static HeldStorage open(Context context, Opening opening) throws IOException, InterruptedException {
        var held = new HeldStorage(context);
        try {
            held.cluster = opening.open(held);
            return held;
        } catch (IOException | InterruptedException | RuntimeException e) {
            held.close();
            throw e;
        }
    }

    private void lockHome() throws IOException {
        try {
            lock = home.lock();
        } catch (AlreadyRunning e) {
            throw new ApiException(
                    ApiException.Kind.CONFLICT,
                    "a member or another command is using " + home.path() + "; 'jobplex stop' stops a member",
                    e);
        }
    }

    private ClusterSettings idleCluster(Settings settings) throws IOException, InterruptedException {
        if (settings.namesServers()) {
            return settings.cluster().orElseThrow();
        }
        LocalDatabase local = startDatabase();
        local.requireNoMembers();
        return local.settings();
    }

    private LocalDatabase startDatabase() throws IOException, InterruptedException {
        database = LocalDatabase.open(context);
        return Objects.requireNonNull(database);
    }

    Storage storage() {
        Storage own = Storage.ofSingleMachine(home.path());
        return cluster == null ? own : own.inCluster(cluster.database(), cluster.data());
    }

    boolean isLocalCluster() {
        return database != null;
    }

    @Override
    public void close() throws IOException {
        if (database != null) {
            database.close();
        }
        if (lock != null) {
            lock.close();
        }
    }
}
