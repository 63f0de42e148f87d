package dev.jobplex.glm;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.curator.CuratorZookeeperClient;
import org.apache.curator.ensemble.fixed.FixedEnsembleProvider;
import org.apache.curator.retry.RetryNTimes;
import org.apache.zookeeper.AddWatchMode;
import org.apache.zookeeper.AsyncCallback.MultiCallback;
import org.apache.zookeeper.AsyncCallback.VoidCallback;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.WatchedEvent;
import org.apache.zookeeper.Watcher;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.client.ConnectStringParser;
import org.apache.zookeeper.client.HostProvider;
import org.apache.zookeeper.client.StaticHostProvider;
import org.apache.zookeeper.client.ZKClientConfig;
import org.apache.zookeeper.data.ACL;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Opens a new session for each connection, with whichever server answers first. Each attempt is a Curator client
 * that is closed when its connection breaks, because the reconnect beneath it sleeps up to two seconds before an attempt,
 * waits out a silent server before it tries the next, and is refused for ever by servers that have lost their data.
 */
final class NetworkDialer implements Dialer {
    private static final Logger LOG = LoggerFactory.getLogger(NetworkDialer.class);
    private static final Duration BETWEEN_ATTEMPTS = Duration.ofMillis(200);

    private final ZooKeeperAccess access;
    private final Listener listener;
    private final List<ACL> acl;
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(NetworkDialer::daemon);

    /** The next to try comes first. */
    private final List<InetSocketAddress> servers;

    private final Map<InetSocketAddress, NetworkLine> ringing = new HashMap<>();
    private @Nullable Future<?> dialing;
    private long lastAttempt = System.nanoTime() - BETWEEN_ATTEMPTS.toNanos();

    NetworkDialer(ZooKeeperAccess access, Listener listener) {
        this.access = access;
        this.listener = listener;
        this.acl = Credential.acl(access.secret());
        this.servers = servers(access);
    }

    /** Tries the servers in turn, without waiting for one to fail, until one answers. */
    @Override
    public synchronized void dial() {
        if (dialing == null && !timer.isShutdown()) {
            long pause = BETWEEN_ATTEMPTS.toNanos();
            dialing = timer.scheduleWithFixedDelay(
                    this::tryNext, lastAttempt + pause - System.nanoTime(), pause, TimeUnit.NANOSECONDS);
        }
    }

    @Override
    public synchronized void stop() {
        stopDialing();
        timer.shutdown();
    }

    @Override
    public void deliverPending() {
        // Each line has an event thread.
    }

    @Override
    public List<ACL> acl() {
        return acl;
    }

    @Override
    public String toString() {
        return access.toString();
    }

    private synchronized void tryNext() {
        for (int tried = 0; dialing != null && tried < servers.size(); tried++) {
            InetSocketAddress server = servers.get(0);
            Collections.rotate(servers, -1);
            if (!ringing.containsKey(server)) {
                lastAttempt = System.nanoTime();
                try {
                    NetworkLine line = new NetworkLine(server);
                    line.curator.start();
                    ringing.put(server, line);
                } catch (Exception e) { // all that Curator declares
                    LOG.warn("Cannot open a connection to ZooKeeper at {}: {}", server, e.toString());
                }
                return;
            }
        }
    }

    private synchronized boolean isFirstToAnswer(NetworkLine line) {
        if (!ringing.remove(line.server, line)) {
            return false;
        }
        stopDialing();
        // When this line breaks, its server is the least likely to answer.
        Collections.rotate(servers, -1 - servers.indexOf(line.server));
        return true;
    }

    private synchronized void unanswered(NetworkLine line) {
        if (ringing.remove(line.server, line)) {
            line.hangUp();
        }
    }

    private void stopDialing() {
        if (dialing != null) {
            dialing.cancel(false);
            dialing = null;
        }
        ringing.values().forEach(NetworkLine::hangUp);
        ringing.clear();
    }

    private static List<InetSocketAddress> servers(ZooKeeperAccess access) {
        List<InetSocketAddress> servers;
        try {
            servers = new ArrayList<>(new ConnectStringParser(access.connectString()).getServerAddresses());
        } catch (IllegalArgumentException e) {
            throw new LockException("'" + access + "' is not a list of ZooKeeper servers: " + e.getMessage(), e);
        }
        if (servers.isEmpty()) {
            throw new LockException("'" + access + "' names no ZooKeeper server");
        }
        Collections.shuffle(servers);
        return servers;
    }

    private static Thread daemon(Runnable task) {
        Thread thread = new Thread(task, "zookeeper-dialer");
        thread.setDaemon(true);
        return thread;
    }

    /** One attempt to reach one server, and the session that may come of it. */
    private final class NetworkLine implements Line, Watcher, HostProvider {
        private final InetSocketAddress server;
        private final CompletableFuture<Void> closed = new CompletableFuture<>();
        private final CuratorZookeeperClient curator;
        private final @Nullable ClientTls tls;
        private volatile @Nullable ZooKeeper handle;
        private boolean tried;

        private NetworkLine(InetSocketAddress server) throws IOException {
            this.server = server;
            tls = access.tls() == null ? null : new ClientTls(access.tls());
            int timeout = Math.toIntExact(access.sessionTimeout().toMillis());
            curator = new CuratorZookeeperClient(
                    (hosts, millis, watcher, readOnly) -> newHandle(hosts, millis, watcher),
                    new FixedEnsembleProvider(access.connectString(), false),
                    timeout,
                    timeout,
                    this,
                    new RetryNTimes(0, 0),
                    false);
        }

        /** The raw handle, because Curator's events lack the zxid and its retries would reorder calls. */
        private ZooKeeper handle() {
            return Objects.requireNonNull(handle);
        }

        @Override
        public long sessionId() {
            return handle().getSessionId();
        }

        @Override
        public void multi(List<Op> ops, MultiCallback reply) {
            handle().multi(ops, reply, null);
        }

        @Override
        public void sync(String path, VoidCallback reply) {
            handle().sync(path, reply, null);
        }

        @Override
        public void watch(String path, VoidCallback reply) {
            handle().addWatch(path, this, AddWatchMode.PERSISTENT_RECURSIVE, reply, null);
        }

        @Override
        public void hangUp() {
            daemon(this::close).start();
        }

        @Override
        public Future<Void> closed() {
            return closed;
        }

        @Override
        public void process(WatchedEvent event) {
            if (event.getType() != Event.EventType.None || event.getState() != Event.KeeperState.SyncConnected) {
                listener.event(this, event);
            } else if (isFirstToAnswer(this)) {
                forgetKeys();
                listener.answered(this);
            }
        }

        /** A failed attempt raises no event; the client only asks where to try next. */
        @Override
        public InetSocketAddress next(long spinDelay) {
            if (tried) {
                unanswered(this);
            }
            tried = true;
            return new StaticHostProvider(List.of(server)).next(0);
        }

        /** The client divides the session timeout by this to bound an attempt. */
        @Override
        public int size() {
            return 2;
        }

        @Override
        public void onConnected() {
            // The event tells of it.
        }

        @Override
        public boolean updateServerList(Collection<InetSocketAddress> addresses, InetSocketAddress current) {
            return false;
        }

        private ZooKeeper newHandle(String hosts, int timeoutMillis, Watcher watcher) throws IOException {
            ZKClientConfig config = new ZKClientConfig();
            config.setProperty(ZKClientConfig.ENABLE_CLIENT_SASL_KEY, "false");
            if (tls != null) {
                tls.configure(config);
            }
            ZooKeeper opened = new ZooKeeper(hosts, timeoutMillis, watcher, false, this, config);
            opened.addAuthInfo(Credential.SCHEME, Credential.login(access.secret()));
            // Curator replaces an expired session before it tells of it, and no call may stray into that one.
            if (handle == null) {
                handle = opened;
            }
            return opened;
        }

        private void close() {
            try {
                curator.close();
            } finally {
                forgetKeys();
                closed.complete(null);
            }
        }

        private void forgetKeys() {
            if (tls != null) {
                tls.close();
            }
        }
    }
}
