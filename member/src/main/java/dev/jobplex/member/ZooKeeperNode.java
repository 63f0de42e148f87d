package dev.jobplex.member;

import dev.jobplex.glm.QuorumServer;
import dev.jobplex.glm.ServerGuard;
import dev.jobplex.member.api.AlreadyRunning;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.net.AddressList;
import dev.jobplex.net.Addresses;
import dev.jobplex.net.TlsFileException;
import dev.jobplex.net.TlsFiles;
import dev.jobplex.net.Validity;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A ZooKeeper server as its settings file describes it. Like a member, it locks its folder and puts its address there. */
public final class ZooKeeperNode {
    /** The file in the server's folder that says whether it leads, follows or looks for a quorum. */
    public static final String ROLE_FILE = "role";

    private static final String PORT = ":([1-9][0-9]{0,4})";
    private static final Pattern SERVER = Pattern.compile("(" + Endpoint.HOST + ")" + PORT.repeat(3));
    private static final String USUAL_PORTS = ":2181:2888:3888";

    private static final Duration ROLE_POLL = Duration.ofMillis(50);

    private final int id;
    private final List<QuorumServer.Address> servers;
    private final String secret;
    private final Home folder;
    private final @Nullable TlsFiles tls;
    private final AddressList allowed;

    private ZooKeeperNode(Setting file, Path base) throws TlsFileException {
        file.allowing("id", "servers", "secret", "secret-file", "data", "allow", "tls", NetworkSettings.PLAIN_TEXT);
        servers = file.get("servers").items().stream()
                .flatMap(item ->
                        item
                                .as("HOST, or HOST:CLIENT:QUORUM:ELECTION with three ports", ZooKeeperNode::server)
                                .stream())
                .toList();
        if (servers.isEmpty() || servers.stream().distinct().count() < servers.size()) {
            throw file.get("servers").refusal("must list every server of the ensemble, each once");
        }
        id = file.get("id")
                .number(1, servers.size())
                .orElseThrow(() -> file.get("id").refusal("is missing: it is this server's place in the list, from 1"));
        secret = Secrets.read(file, "secret", base)
                .orElseThrow(() -> file.get("secret").refusal("or secret-file is missing"));
        folder = Home.at(file.get("data")
                .as("a path", base::resolve)
                .orElseThrow(() -> file.get("data").refusal("is missing: it is the server's own folder")));
        allowed = NetworkSettings.addresses(file.get("allow")).orElse(AddressList.EVERYBODY);
        tls = NetworkSettings.listensWithTls(file) ? usableTls(file.get("tls"), base) : null;
        if (tls == null
                && !file.get(NetworkSettings.PLAIN_TEXT).isTrue()
                && Addresses.isBeyondLoopback(address().host())) {
            throw NetworkSettings.plainTextRefusal(
                    file.get("servers"), address().host(), "to this file");
        }
    }

    /** No other server or member would accept one that is out of date. */
    private static TlsFiles usableTls(Setting block, Path base) throws TlsFileException {
        TlsFiles files = NetworkSettings.usableTls(block, base).orElseThrow();
        Optional<String> fault = Validity.fault(files.identity().orElseThrow().certificate(), Instant.now());
        if (fault.isPresent()) {
            throw block.refusal("cannot be used: " + files.certificate() + " " + fault.get());
        }
        return files;
    }

    /** Refuses a bad file with an {@link ApiException} that names the line. */
    public static ZooKeeperNode load(Path file) throws IOException {
        if (!Files.exists(file)) {
            throw new NoSuchFileException(file.toString());
        }
        return new ZooKeeperNode(
                SettingsFile.read(file),
                Objects.requireNonNull(file.toAbsolutePath().getParent()));
    }

    private static QuorumServer.Address server(String text) {
        Matcher parts = SERVER.matcher(text.matches(Endpoint.HOST) ? text + USUAL_PORTS : text);
        if (!parts.matches()) {
            throw new IllegalArgumentException(text);
        }
        var address = new QuorumServer.Address(
                parts.group(1),
                Integer.parseInt(parts.group(2)),
                Integer.parseInt(parts.group(3)),
                Integer.parseInt(parts.group(4)));
        if (address.ports().stream()
                        .filter(port -> port <= Endpoint.LAST_PORT)
                        .distinct()
                        .count()
                < 3) {
            throw new IllegalArgumentException(text);
        }
        return address;
    }

    public QuorumServer.Address address() {
        return servers.get(id - 1);
    }

    /** Serves until the process is ended, and tells {@code listening} the address once clients can connect. */
    public void run(Consumer<String> listening) throws IOException, InterruptedException {
        Path log = folder.logFile().resolveSibling("zookeeper.log");
        try (Home.Lock lock = folder.lock();
                var ignored = Logging.toFile(log)) {
            Files.deleteIfExists(folder.path().resolve(ROLE_FILE));
            Logging.showZooKeeperWarnings();
            String where = address().host() + ":" + address().clientPort();
            try {
                QuorumServer server =
                        QuorumServer.start(id, servers, secret, folder.path(), new ServerGuard(tls, allowed));
                lock.publish(URI.create("zookeeper://" + where));
                listening.accept(where);
                reportRoles(server);
            } catch (IOException e) {
                throw new ApiException(ApiException.Kind.CONFLICT, "ZooKeeper failed: " + e.getMessage(), e);
            }
            throw new ApiException(ApiException.Kind.INTERNAL, "ZooKeeper has ended; see " + log);
        } catch (AlreadyRunning e) {
            throw new ApiException(ApiException.Kind.CONFLICT, "a server is already running on " + folder.path(), e);
        }
    }

    private void reportRoles(QuorumServer server) throws IOException, InterruptedException {
        String reported = "";
        while (!server.hasEnded()) {
            String role = server.role().name().toLowerCase(Locale.ROOT);
            if (!role.equals(reported) && record(role)) {
                LoggerFactory.getLogger(ZooKeeperNode.class).info("server {} is now: {}", id, role);
                reported = role;
            }
            Thread.sleep(ROLE_POLL.toMillis());
        }
    }

    private boolean record(String role) {
        try {
            folder.replace(ROLE_FILE, role + "\n");
            return true;
        } catch (IOException diskFull) {
            return false;
        }
    }
}
