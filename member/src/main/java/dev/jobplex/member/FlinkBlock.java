package dev.jobplex.member;

import dev.jobplex.engine.remote.Keystores;
import dev.jobplex.engine.remote.Ports;
import dev.jobplex.engine.remote.RemoteAccess;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.net.Addresses;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code flink} block of the settings, with what a local cluster has recorded of its own JobManager. */
public final class FlinkBlock {
    /** In the local cluster's folder, from when its Flink starts until it is down. */
    private static final String LOCAL_FILE = "flink.yaml";

    private static final String LOOPBACK = "127.0.0.1";
    private static final String KEYSTORE = "flink.p12";
    private static final String REST_TLS = "security.ssl.rest.enabled";

    private static final Duration USUAL_NODE_WAIT = Duration.ofMinutes(1);
    /** The JobManager takes the next one too. */
    private static final int LAST_PORT = Endpoint.LAST_PORT - 1;

    private static final int MOST_SLOTS = 1024;
    private static final int LEAST_USUAL_SLOTS = 8;

    private final Setting block;
    private final Home site;
    private final Duration failureTimeout;
    /** With no port, it has the first of the control ports. */
    private final @Nullable Endpoint named;

    private final Path keystore;
    private final Path truststore;
    private final String listen;
    private final boolean plainText;
    private final int slots;
    private final Duration nodeWait;
    private final Map<String, String> options = new HashMap<>();

    FlinkBlock(Setting block, Home site, Duration failureTimeout) {
        this.block = block.allowing(
                "jobmanager",
                "listen",
                "slots",
                "node-wait",
                "keystore",
                "truststore",
                "password",
                "password-file",
                NetworkSettings.PLAIN_TEXT,
                "options");
        this.site = site;
        this.failureTimeout = failureTimeout;
        named = server(block.get("jobmanager")).orElse(null);
        keystore = block.get("keystore")
                .as("a path", site.path()::resolve)
                .orElse(site.path().resolve(KEYSTORE));
        truststore = block.get("truststore").as("a path", site.path()::resolve).orElse(keystore);
        listen = block.get("listen")
                .as("a host's name or address", FlinkBlock::address)
                .orElse(LOOPBACK);
        plainText = block.get(NetworkSettings.PLAIN_TEXT).isTrue();
        slots = block.get("slots")
                .number(1, MOST_SLOTS)
                .orElse(Math.max(LEAST_USUAL_SLOTS, 2 * Runtime.getRuntime().availableProcessors()));
        nodeWait = block.get("node-wait").duration().orElse(USUAL_NODE_WAIT);
        if (named == null && !listen.equals(LOOPBACK)) {
            throw block.get("listen").refusal("needs jobmanager beside it: a local cluster stays on " + LOOPBACK);
        }
        Secrets.isGiven(block, "password");
        block.get("options")
                .fields()
                .forEach((key, value) -> options.put(key, value.text().orElse("")));
    }

    private static Optional<Endpoint> server(Setting setting) {
        return setting.as(
                "HOST or HOST:PORT",
                text -> Endpoint.parse(text)
                        .filter(server -> server.port() == null || server.port() <= LAST_PORT)
                        .orElseThrow(IllegalArgumentException::new));
    }

    private static String address(String text) {
        if (!text.matches(Endpoint.HOST)) {
            throw new IllegalArgumentException(text);
        }
        return text;
    }

    /** Whether the settings themselves name a JobManager, which they do not for a local cluster. */
    public boolean namesJobManager() {
        return named != null;
    }

    String listen() {
        return listen;
    }

    /** Flink has TLS unless its own options take it away. Without it, whoever can connect can run code. */
    void requireTlsBeyondLoopback() {
        boolean plain = turnsOff(REST_TLS) || turnsOff("security.ssl.internal.enabled");
        Stream<String> hosts = Stream.concat(
                Stream.of(listen),
                Stream.of("rest.bind-address", "jobmanager.bind-host", "taskmanager.bind-host")
                        .map(options::get)
                        .filter(Objects::nonNull));
        if (plain && !plainText && hosts.anyMatch(Addresses::isBeyondLoopback)) {
            throw block.get("options")
                    .refusal(
                            "turn TLS off beyond loopback, where anyone who can connect could run code;"
                                    + " remove that, or on a network that you trust add the line 'plain-text: true' under flink");
        }
    }

    /** Flink reads its switches in either case. */
    private boolean turnsOff(String option) {
        return "false".equalsIgnoreCase(options.get(option));
    }

    int slots() {
        return slots;
    }

    /** The ports of the local cluster's Flink while it is up, and otherwise those that the environment asks for. */
    public Ports ports(Map<String, String> environment) throws IOException {
        Setting local = local();
        try {
            Ports asked = Ports.USUAL.changedBy(environment);
            return new Ports(
                    local.get("control-ports").number(1, LAST_PORT).orElse(asked.control()),
                    local.get("data-ports").number(1, LAST_PORT).orElse(asked.data()));
        } catch (IllegalArgumentException e) {
            throw ApiException.badInput(String.valueOf(e.getMessage()));
        }
    }

    /** Empty while the local cluster has no Flink. */
    public Optional<Integer> localPort() throws IOException {
        return server(local().get("jobmanager")).map(Endpoint::port);
    }

    public void recordLocal(int port, Ports ports) throws IOException {
        site.clusterFolder()
                .replace(
                        LOCAL_FILE,
                        String.join(
                                "\n",
                                "# Where the local cluster's Flink listens. 'jobplex cluster up' writes this file.",
                                "jobmanager: " + LOOPBACK + ":" + port,
                                "control-ports: " + ports.control(),
                                "data-ports: " + ports.data() + "\n"));
    }

    public static void forgetLocal(Home site) throws IOException {
        Files.deleteIfExists(site.clusterFolder().path().resolve(LOCAL_FILE));
    }

    private Setting local() throws IOException {
        Path file = site.clusterFolder().path().resolve(LOCAL_FILE);
        return named == null ? SettingsFile.read(file) : Setting.absent(file, "");
    }

    /** Makes the home's own keys, unless it has them or the settings name others. */
    public void makeKeys() throws IOException, InterruptedException {
        if (block.get("keystore").text().isEmpty() && !Files.exists(keystore)) {
            Keystores.make(keystore);
        }
    }

    /** Empty if there is no JobManager to reach. It reads the file of a password, and may refuse as settings do. */
    Optional<RemoteAccess> access(Map<String, String> environment) throws IOException {
        Endpoint server =
                named != null ? named : server(local().get("jobmanager")).orElse(null);
        if (server == null) {
            return Optional.empty();
        }
        int port = server.port() != null ? server.port() : ports(environment).control();
        return Optional.of(new RemoteAccess(server.host(), port, keys(), options, failureTimeout, nodeWait));
    }

    private RemoteAccess.@Nullable Keys keys() {
        if (turnsOff(REST_TLS) && !Files.exists(keystore)) {
            return null;
        }
        for (Path store : List.of(keystore, truststore)) {
            if (!Files.isReadable(store)) {
                throw ApiException.badInput("the keys for Flink, " + store + ", are missing or cannot be read; copy "
                        + KEYSTORE + " from the JobManager's home, or set flink.keystore");
            }
        }
        return new RemoteAccess.Keys(
                keystore,
                truststore,
                Secrets.read(block, "password", site.path()).orElse(Keystores.PASSWORD));
    }
}
