package dev.jobplex.member;

import dev.jobplex.glm.ZooKeeperAccess;
import dev.jobplex.net.TlsFiles;
import dev.jobplex.store.PostgresAccess;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code cluster} block of the settings. The files of its secrets are read only for one who needs them. */
final class ClusterBlock {

    private static final String DATABASE_TLS = "database-tls";
    private static final String ZOOKEEPER_TLS = "zookeeper-tls";

    private static final List<String> SERVER_KEYS = List.of(
            "database",
            "user",
            "password",
            "password-file",
            "zookeeper",
            "secret",
            "secret-file",
            "tls",
            DATABASE_TLS,
            ZOOKEEPER_TLS);
    private static final Duration USUAL_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration SHORTEST_TIMEOUT = Duration.ofSeconds(2);
    private static final Duration LONGEST_TIMEOUT = Duration.ofMinutes(10);

    private final Setting block;
    private final Path base;
    private final Path data;
    private final Duration failureTimeout;

    /** @param base where relative paths start */
    ClusterBlock(Setting block, Path base) {
        this.block = block.allowing(Stream.concat(SERVER_KEYS.stream(), Stream.of("data", "failure-timeout"))
                .toArray(String[]::new));
        this.base = base;
        data = block.get("data").as("a path", base::resolve).orElse(base.resolve("data"));
        failureTimeout = block.get("failure-timeout")
                .duration(SHORTEST_TIMEOUT, LONGEST_TIMEOUT)
                .orElse(USUAL_TIMEOUT);
        if (namesServers()) {
            requireWhole();
        }
    }

    Path data() {
        return data;
    }

    Duration failureTimeout() {
        return failureTimeout;
    }

    boolean namesServers() {
        return SERVER_KEYS.stream().anyMatch(block.fields()::containsKey);
    }

    private void requireWhole() {
        for (String key : List.of("database", "zookeeper", "data")) {
            if (block.get(key).items().isEmpty()) {
                throw block.refusal("lacks " + key + ": it needs database, zookeeper, secret and data together");
            }
        }
        if (!Secrets.isGiven(block, "secret")) {
            throw block.refusal("lacks secret or secret-file, which every member presents to ZooKeeper");
        }
        DatabaseUrl url = DatabaseUrl.of(block.get("database"));
        if (Secrets.isGiven(block, "password") && url.password() != null) {
            throw block.get("database").refusal("holds a password, and another is given beside it");
        }
        if (block.get("user").text().isPresent() && url.user() != null) {
            throw block.get("database").refusal("holds a user, and another is given beside it");
        }
        ensemble();
        NetworkSettings.hasTls(block.get("tls"));
        NetworkSettings.hasTls(tlsOf(ZOOKEEPER_TLS));
        Setting tls = tlsOf(DATABASE_TLS);
        if (NetworkSettings.hasTls(tls) && url.hasOwnTls()) {
            throw block.get("database")
                    .refusal("has ssl parameters, which would override " + tls.key()
                            + "; remove them, or keep them and set " + DATABASE_TLS + ": false");
        }
    }

    /** A server's own block stands in for the common one. */
    private Setting tlsOf(String own) {
        return block.get(block.fields().containsKey(own) ? own : "tls");
    }

    private @Nullable TlsFiles tls(String own) {
        return NetworkSettings.usableTls(tlsOf(own), base).orElse(null);
    }

    /** @param servers this block, or the one that a local cluster keeps of its own servers */
    ClusterSettings with(ClusterBlock servers) {
        DatabaseUrl url = DatabaseUrl.of(servers.block.get("database"));
        return new ClusterSettings(
                new PostgresAccess(
                        url.jdbc(),
                        servers.block.get("user").text().orElse(url.user()),
                        servers.secret("password").orElse(url.password()),
                        failureTimeout,
                        servers.tls(DATABASE_TLS)),
                new ZooKeeperAccess(
                        servers.ensemble(), servers.zooKeeperSecret(), failureTimeout, servers.tls(ZOOKEEPER_TLS)),
                data,
                failureTimeout);
    }

    String zooKeeperSecret() {
        return secret("secret").orElseThrow();
    }

    private Optional<String> secret(String key) {
        return Secrets.read(block, key, base);
    }

    private String ensemble() {
        Setting setting = block.get("zookeeper");
        String text = setting.items().stream()
                .flatMap(item -> item.text().stream())
                .collect(Collectors.joining(","))
                .replaceAll("\\s*,\\s*", ",");
        if (!Endpoint.isList(text)) {
            throw setting.refusal("must list servers as HOST:PORT,HOST:PORT, with no path, not '" + text + "'");
        }
        return text;
    }
}
