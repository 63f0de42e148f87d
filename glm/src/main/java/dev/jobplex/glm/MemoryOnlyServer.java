package dev.jobplex.glm;

import java.util.List;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.metrics.impl.NullMetricsProvider;
import org.apache.zookeeper.server.FinalRequestProcessor;
import org.apache.zookeeper.server.PrepRequestProcessor;
import org.apache.zookeeper.server.Request;
import org.apache.zookeeper.server.ServerMetrics;
import org.apache.zookeeper.server.ZKDatabase;
import org.apache.zookeeper.server.ZooKeeperServer;

/** A standalone ZooKeeper server with no transaction log, snapshots or JMX beans, so a full disk cannot stop it. */
final class MemoryOnlyServer extends ZooKeeperServer {
    private static final int TICK_MILLIS = 1000;
    private static final List<String> BUILT_IN_NODES =
            List.of("/", "/zookeeper", "/zookeeper/quota", "/zookeeper/config");

    MemoryOnlyServer(List<ACL> acl) {
        // ZooKeeper takes these two settings only for the whole JVM.
        setDigestEnabled(false);
        ServerMetrics.metricsProviderInitialized(NullMetricsProvider.INSTANCE);
        setTickTime(TICK_MILLIS);
        setMinSessionTimeout(TICK_MILLIS);
        ZKDatabase database = new ForgetfulDatabase();
        try {
            for (String path : BUILT_IN_NODES) {
                database.getDataTree().setACL(path, acl, 0);
            }
        } catch (KeeperException.NoNodeException e) {
            throw new IllegalStateException("a new ZooKeeper tree lacks a built-in node", e);
        }
        setZKDatabase(database);
    }

    /** For a server that is never started, and so times nobody. */
    long openEndlessSession() {
        if (sessionTracker == null) {
            createSessionTracker();
        }
        return sessionTracker.createSession(TICK_MILLIS);
    }

    @Override
    public void loadData() {
        // There is nothing to load, and nowhere to write the first snapshot.
    }

    /** The usual chain, less the processor that writes the log. */
    @Override
    protected void setupRequestProcessors() {
        PrepRequestProcessor first = new PrepRequestProcessor(this, new FinalRequestProcessor(this));
        firstProcessor = first;
        first.start();
    }

    /** Skips the throttler's thread, which has no limit to apply. */
    @Override
    public void submitRequest(Request request) {
        submitRequestNow(request);
    }

    @Override
    protected void registerJMX() {
        // Starting the platform's bean server would slow every start.
    }

    @Override
    protected void registerMetrics() {
        // Nobody reads them, and some measure the missing data folder.
    }

    private static final class ForgetfulDatabase extends ZKDatabase {
        ForgetfulDatabase() {
            super(null);
        }

        @Override
        public void addCommittedProposal(Request request) {
            // Only followers need recent transactions, and each can be a megabyte.
        }

        @Override
        public long fastForwardDataBase() {
            return getDataTreeLastProcessedZxid();
        }
    }
}
