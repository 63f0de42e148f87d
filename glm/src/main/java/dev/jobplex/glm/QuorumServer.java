package dev.jobplex.glm;

import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.AppConfigurationEntry.LoginModuleControlFlag;
import javax.security.auth.login.Configuration;
import javax.security.sasl.SaslException;
import org.apache.zookeeper.metrics.impl.NullMetricsProvider;
import org.apache.zookeeper.server.PurgeTxnLog;
import org.apache.zookeeper.server.ZooKeeperServer;
import org.apache.zookeeper.server.admin.AdminServer.AdminServerException;
import org.apache.zookeeper.server.auth.DigestLoginModule;
import org.apache.zookeeper.server.quorum.QuorumPeer;
import org.apache.zookeeper.server.quorum.QuorumPeerConfig;
import org.apache.zookeeper.server.quorum.QuorumPeerMain;
import org.slf4j.LoggerFactory;

/**
 * One server of a ZooKeeper ensemble. It listens only at its own address, has no admin server and no four-letter words,
 * and demands the secret of clients and of the other servers. ZooKeeper's settings are the JVM's, so a JVM runs one.
 */
public final class QuorumServer {
    private static final Duration TICK = Duration.ofMillis(500);
    private static final Duration SHORTEST_SESSION = Duration.ofSeconds(2);
    private static final Duration LONGEST_SESSION = Duration.ofMinutes(10);
    private static final Duration START_POLL = Duration.ofMillis(20);
    private static final int SNAPSHOTS_KEPT = 3;
    private static final Duration BETWEEN_SNAPSHOTS = Duration.ofMinutes(1);

    private static final Map<String, String> FIXED = Map.ofEntries(
            Map.entry("tickTime", Long.toString(TICK.toMillis())),
            Map.entry("minSessionTimeout", Long.toString(SHORTEST_SESSION.toMillis())),
            Map.entry("maxSessionTimeout", Long.toString(LONGEST_SESSION.toMillis())),
            Map.entry("initLimit", "20"),
            Map.entry("syncLimit", "6"),
            // By default a server that was cut off for long tries again only once a minute.
            Map.entry("fastleader.maxNotificationInterval", "2000"),
            Map.entry("tcpKeepAlive", "true"),
            Map.entry("maxClientCnxns", "500"),
            Map.entry("maxCnxns", "2000"),
            // Nobody can read them, as there is no admin server and no four-letter word.
            Map.entry("metricsProvider.className", NullMetricsProvider.class.getName()),
            Map.entry("standaloneEnabled", "false"),
            Map.entry("admin.enableServer", "false"),
            Map.entry("jmx.log4j.disable", "true"),
            Map.entry("authProvider.jobplex", SecretCheck.class.getName()),
            Map.entry("enforce.auth.enabled", "true"),
            Map.entry("enforce.auth.schemes", Credential.SCHEME),
            Map.entry("quorum.auth.enableSasl", "true"),
            Map.entry("quorum.auth.learnerRequireSasl", "true"),
            Map.entry("quorum.auth.serverRequireSasl", "true"),
            // That mode forbids DIGEST-MD5, the only way for servers to prove a shared secret.
            Map.entry("fips-mode", "false"));

    /** Where a server listens: for clients, for its followers, and for elections. */
    public record Address(String host, int clientPort, int quorumPort, int electionPort) {
        public List<Integer> ports() {
            return List.of(clientPort, quorumPort, electionPort);
        }
    }

    public enum Role {
        LEADER,
        FOLLOWER,
        /** It is part of no quorum, and serves no client. */
        LOOKING
    }

    private final CompletableFuture<QuorumPeer> peer = new CompletableFuture<>();
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

    private QuorumServer() {}

    /**
     * Returns once it listens, which may be before it has found the others.
     *
     * @param id its place in {@code ensemble}, from 1
     */
    public static QuorumServer start(int id, List<Address> ensemble, String secret, Path data, ServerGuard guard)
            throws IOException, InterruptedException {
        requireFree(ensemble.get(id - 1));
        Files.writeString(data.resolve("myid"), id + "\n");
        SecretCheck.demand(secret);
        Configuration.setConfiguration(logins(secret));
        QuorumPeerConfig config = config(ensemble, data, guard);
        EmbeddedZooKeeper.disableFourLetterWords();
        var server = new QuorumServer();
        var thread = new Thread(
                () -> server.run(
                        config, guard, ensemble.stream().map(Address::host).toList()),
                "zookeeper");
        thread.setDaemon(true);
        thread.start();
        while (!server.isRunning() && !server.hasEnded()) {
            TimeUnit.MILLISECONDS.sleep(START_POLL.toMillis());
        }
        var trimmer = new Thread(() -> server.trimLogs(data.toFile()), "zookeeper-logs");
        trimmer.setDaemon(true);
        trimmer.start();
        return server;
    }

    /** ZooKeeper binds two of its ports late, and only logs that one is taken. */
    private static void requireFree(Address own) throws IOException {
        for (int port : own.ports()) {
            try (var socket = new ServerSocket()) {
                socket.bind(new InetSocketAddress(own.host(), port));
            } catch (IOException e) {
                throw new IOException("cannot listen on " + own.host() + ":" + port + ": " + e.getMessage(), e);
            }
        }
    }

    private static QuorumPeerConfig config(List<Address> ensemble, Path data, ServerGuard guard) throws IOException {
        var properties = new Properties();
        properties.putAll(FIXED);
        guard.configure(properties);
        // The dot keeps ZooKeeper from trimming a blank off the folder's name.
        properties.setProperty("dataDir", data.toAbsolutePath() + "/.");
        for (int i = 0; i < ensemble.size(); i++) {
            Address at = ensemble.get(i);
            properties.setProperty(
                    "server." + (i + 1),
                    at.host() + ":" + at.quorumPort() + ":" + at.electionPort() + ";" + at.host() + ":"
                            + at.clientPort());
        }
        var config = new QuorumPeerConfig();
        try {
            config.parseProperties(properties);
        } catch (QuorumPeerConfig.ConfigException | IllegalArgumentException e) {
            throw new IOException(e.getMessage(), e);
        }
        return config;
    }

    private static Configuration logins(String secret) {
        Map<String, Map<String, String>> sections = Map.of(
                "QuorumServer", Map.of("user_jobplex", secret),
                "QuorumLearner", Map.of("username", "jobplex", "password", secret));
        return new Configuration() {
            @Override
            @SuppressWarnings("NullAway") // null is how JAAS says that there is no such section
            public AppConfigurationEntry[] getAppConfigurationEntry(String name) {
                Map<String, String> options = sections.get(name);
                return options == null
                        ? null
                        : new AppConfigurationEntry[] {
                            new AppConfigurationEntry(
                                    DigestLoginModule.class.getName(), LoginModuleControlFlag.REQUIRED, options)
                        };
            }
        };
    }

    private void run(QuorumPeerConfig config, ServerGuard guard, List<String> hosts) {
        try {
            new QuorumPeerMain() {
                @Override
                protected QuorumPeer getQuorumPeer() throws SaslException {
                    QuorumPeer made = guard.newPeer(hosts);
                    peer.complete(made);
                    return made;
                }
            }.runFromConfig(config);
            ended.complete(true);
        } catch (IOException | AdminServerException | RuntimeException | LinkageError e) {
            ended.completeExceptionally(e);
        }
    }

    /**
     * ZooKeeper's own purge is hourly at best, and waits for a snapshot, which waits for 100,000 changes. The locks of the
     * moment are small, so a snapshot each minute costs little and keeps only a few minutes of log.
     */
    private void trimLogs(File data) {
        long saved = 0;
        while (!ended.isDone()) {
            LockSupport.parkNanos(BETWEEN_SNAPSHOTS.toNanos());
            try {
                ZooKeeperServer active = peer.join().getActiveServer();
                if (active != null && active.isRunning() && active.getLastProcessedZxid() != saved) {
                    saved = active.getLastProcessedZxid();
                    active.getZKDatabase().rollLog();
                    active.takeSnapshot(true, false);
                }
                PurgeTxnLog.purge(data, data, SNAPSHOTS_KEPT);
            } catch (IOException | RuntimeException e) {
                LoggerFactory.getLogger(QuorumServer.class).warn("ZooKeeper's logs were not trimmed: {}", e.toString());
            }
        }
    }

    private boolean isRunning() {
        return peer.isDone() && peer.join().isAlive();
    }

    /** Whether it has ended in good order; a fault is thrown. */
    public boolean hasEnded() throws IOException {
        try {
            return ended.getNow(false);
        } catch (CompletionException e) {
            throw new IOException(String.valueOf(e.getCause()), e);
        }
    }

    public Role role() {
        ZooKeeperServer active = peer.join().getActiveServer();
        if (active == null || !active.isRunning()) {
            return Role.LOOKING;
        }
        return peer.join().getPeerState() == QuorumPeer.ServerState.LEADING ? Role.LEADER : Role.FOLLOWER;
    }
}
