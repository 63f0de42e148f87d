package dev.jobplex.member;

import dev.jobplex.bus.BusView;
import dev.jobplex.bus.LinkSpec;
import dev.jobplex.bus.ServerOptions;
import dev.jobplex.busclient.BusClient;
import dev.jobplex.busclient.protocol.Names;
import dev.jobplex.busclient.protocol.SubjectPattern;
import dev.jobplex.member.bus.BusPlan;
import dev.jobplex.net.AddressList;
import dev.jobplex.net.Addresses;
import dev.jobplex.net.TlsFiles;
import dev.jobplex.records.ZosName;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code site} and {@code bus} keys of the settings. Names are resolved and files opened only when needed. */
public final class BusBlock {
    static final String USUAL_SITE = "N1";
    private static final Duration LONGEST_TIMEOUT = Duration.ofDays(1);

    private static final int MOST_CONNECTIONS = 100_000;
    /** What the address of a Unix socket holds on every system. */
    private static final int LONGEST_SOCKET_PATH = 102;

    private final Setting file;
    private final Setting block;
    private final Home own;
    private final String site;
    private final boolean enabled;
    private final boolean hasWork;
    private final String listen;
    private final int port;
    private final @Nullable Told told;
    private final BusPlan.@Nullable Socket socket;
    private final String group;
    private final boolean hasTls;
    private final AddressList allow;
    private final List<LinkSpec> links;
    private final List<BusView.Interest> subscriptions;
    private final ServerOptions.Limits limits;

    /** @param port 0 for the one that it listens on */
    private record Told(String host, int port) {}

    BusBlock(Setting file, Home own) {
        this.file = file;
        this.own = own;
        block = withKnownKeys(file.get("bus"));
        site = file.get("site").upperCase(ZosName.FORM, Settings.A_NAME).orElse(USUAL_SITE);
        enabled = block.get("enabled").text().isEmpty() || block.get("enabled").isTrue();
        List<Setting> users = Stream.of(file.get("webhooks"), file.get("nje").get("sites"))
                .filter(BusBlock::holdsAnything)
                .toList();
        if (!enabled && !users.isEmpty()) {
            throw users.get(0).refusal("cannot work without the bus, which bus.enabled turns off");
        }
        hasWork = holdsAnything(block) || !users.isEmpty();
        listen = NetworkSettings.listen(block);
        int given = block.get("port").number(0, Endpoint.LAST_PORT).orElse(0);
        if (given != 0 && file.get("port").number(0, Endpoint.LAST_PORT).equals(Optional.of(given))) {
            throw block.get("port").refusal("is the HTTP port; the bus needs one of its own");
        }
        port = ownPort(given);
        told = block.get("address").as("HOST or HOST:PORT", this::told).orElse(null);
        socket = socket(block.get("socket"));
        group = group(block);
        Secrets.isGiven(block, "secret");
        hasTls = NetworkSettings.listensWithTls(block);
        allow = NetworkSettings.addresses(block.get("allow")).orElse(AddressList.EVERYBODY);
        links = block.get("links").items().stream()
                .flatMap(item -> checked(item, LinkSpec::parse).stream())
                .toList();
        subscriptions =
                block.get("subscribe").items().stream().map(BusBlock::interest).toList();
        limits = limits(block);
    }

    static Setting withKnownKeys(Setting block) {
        return block.allowing(
                "enabled",
                "listen",
                "port",
                "address",
                "socket",
                "group",
                "secret",
                "secret-file",
                "links",
                "subscribe",
                "tls",
                NetworkSettings.PLAIN_TEXT,
                "allow",
                "silence",
                "patience",
                "queue-size",
                "disk-size",
                "most-connections");
    }

    private static boolean holdsAnything(Setting setting) {
        List<Setting> list = setting.list();
        return list != null
                ? !list.isEmpty()
                : setting.scalar() == null && !setting.fields().isEmpty();
    }

    /** The name of this machine or cluster among others. */
    public String site() {
        return site;
    }

    static String group(Setting block) {
        return checked(block.get("group"), Names::group).orElse(ServerOptions.USUAL_GROUP);
    }

    /** The bus's own checks say more than what was expected. */
    private static <T> Optional<T> checked(Setting setting, Function<String, T> reader) {
        try {
            return setting.text().map(reader);
        } catch (IllegalArgumentException e) {
            throw setting.refusal("cannot be used: " + e.getMessage());
        }
    }

    private int ownPort(int first) {
        return own.isLocalMember() ? Settings.localPort(first, own.name()) : first;
    }

    private Told told(String text) {
        if (Addresses.literal(text).isPresent()) {
            return new Told(text, 0);
        }
        Endpoint named = Endpoint.parse(text).orElseThrow(IllegalArgumentException::new);
        return new Told(NetworkSettings.host(named.host()), ownPort(Objects.requireNonNullElse(named.port(), 0)));
    }

    private BusPlan.@Nullable Socket socket(Setting setting) {
        String text = setting.text().orElse("true");
        if (text.matches("(?i)false|no|off")) {
            return null;
        }
        if (text.matches("(?i)true|yes|on")) {
            Path usual = own.path().resolve("bus.socket").normalize();
            return fits(usual) ? new BusPlan.Socket(usual, false) : null;
        }
        String suffix = own.isLocalMember() ? "." + own.name() : "";
        Path path = setting.as("a path, or false", name -> own.site().path().resolve(name + suffix))
                .orElseThrow()
                .normalize();
        if (!fits(path)) {
            throw setting.refusal(
                    "names " + path + ", and a socket's path has at most " + LONGEST_SOCKET_PATH + " bytes");
        }
        return new BusPlan.Socket(path, true);
    }

    private static boolean fits(Path socket) {
        return socket.toString().getBytes(StandardCharsets.UTF_8).length <= LONGEST_SOCKET_PATH;
    }

    private static BusView.Interest interest(Setting item) {
        Setting subject = item.mapping() == null
                ? item
                : item.allowing("subject", "project").get("subject");
        Optional<String> project =
                item.mapping() == null ? Optional.empty() : checked(item.get("project"), Names::project);
        return new BusView.Interest(
                project.orElse(BusClient.DEFAULT_PROJECT),
                checked(subject, text -> SubjectPattern.parse(text).toString())
                        .orElseThrow(() -> item.refusal("lacks subject")));
    }

    private static ServerOptions.Limits limits(Setting block) {
        ServerOptions.Limits usual = ServerOptions.Limits.USUAL;
        return new ServerOptions.Limits(
                block.get("silence").timeout(LONGEST_TIMEOUT).orElse(usual.silence()),
                block.get("patience").timeout(LONGEST_TIMEOUT).orElse(usual.patience()),
                size(block.get("queue-size"), usual.queueBytes()),
                size(block.get("disk-size"), usual.diskBytes()),
                block.get("most-connections").number(1, MOST_CONNECTIONS).orElse(usual.mostConnections()));
    }

    /** It must hold the largest message. */
    private static long size(Setting setting, long usual) {
        long bytes = setting.bytes().orElse(usual);
        if (bytes < 2L << 20) {
            throw setting.refusal("must be at least 2MB, not '" + setting.scalar() + "'");
        }
        return bytes;
    }

    /** For a member that has locked its home; empty if the bus is turned off. */
    Optional<BusPlan> plan(String member) throws IOException {
        BusAccess.forget(own);
        if (!enabled) {
            return Optional.empty();
        }
        InetAddress address = NetworkSettings.listenAddress(block);
        TlsFiles tls = readCredentials().orElse(null);
        String host = address.isAnyLocalAddress() ? ThisMachine.hostName() : listen;
        return Optional.of(new BusPlan(
                new BusPlan.Place(
                        new InetSocketAddress(address, port),
                        NetworkSettings.inUrl(told == null ? host : told.host()),
                        told == null ? 0 : told.port(),
                        socket,
                        hasTls),
                own.path().resolve("bus"),
                hasWork,
                folder -> options(site + "." + member, tls, folder),
                (reach, path) -> BusAccess.record(own, new BusAccess.Door(reach, path))));
    }

    /** Empty if the bus is turned off. */
    Optional<InetSocketAddress> socketAddress() {
        return enabled
                ? Optional.of(new InetSocketAddress(NetworkSettings.listenAddress(block), port))
                : Optional.empty();
    }

    /** Refuses files that cannot be used, and returns those of TLS. A secret that must be made can wait for the server. */
    Optional<TlsFiles> readCredentials() {
        Path base = own.site().path();
        Optional<TlsFiles> tls = NetworkSettings.usableTls(block.get("tls"), base);
        Secrets.read(block, "secret", base);
        return tls;
    }

    private ServerOptions options(String name, @Nullable TlsFiles tls, Path folder) throws IOException {
        if (tls == null && !block.get(NetworkSettings.PLAIN_TEXT).isTrue()) {
            Exposure.warnOf(links);
        }
        var access = new ServerOptions.Access(group, new BusAccess(own, file).secret(), tls, allow);
        return new ServerOptions(name, access, links, subscriptions, folder, limits);
    }
}
