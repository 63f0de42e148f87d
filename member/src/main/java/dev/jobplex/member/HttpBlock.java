package dev.jobplex.member;

import dev.jobplex.member.http.HttpOptions;
import dev.jobplex.net.AddressList;
import dev.jobplex.net.Pem;
import dev.jobplex.net.RenewedIdentity;
import dev.jobplex.net.Tls;
import dev.jobplex.net.TlsFiles;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** The settings' block {@code http}. Names are resolved and files opened only for a member that starts. */
public final class HttpBlock {
    private static final String PRESENTED = "address.pem";
    private static final int MOST_CONNECTIONS = 100_000;
    private static final int MOST_REQUESTS = 10_000;

    private static final Duration LONGEST_TIMEOUT = Duration.ofDays(20);

    private final Setting block;
    private final Path base;
    private final String listen;
    private final boolean hasTls;
    private final @Nullable URI url;
    private final HttpOptions.Callers callers;
    private final HttpOptions.Limits limits;

    HttpBlock(Setting block, Path base) {
        this.block = block.allowing(
                "listen",
                "url",
                "hosts",
                "allow",
                "proxies",
                "tls",
                NetworkSettings.PLAIN_TEXT,
                "idle-timeout",
                "stall-timeout",
                "most-connections",
                "most-requests");
        this.base = base;
        listen = NetworkSettings.listen(block);
        hasTls = NetworkSettings.listensWithTls(block);
        if (hasTls && block.get("tls").get("ca").text().isPresent()) {
            throw block.get("tls")
                    .get("ca")
                    .refusal("has no use here, since callers present no certificates; put the"
                            + " certificates of the chain into the file of certificate");
        }
        url = block.get("url")
                .as("a URL with no path, such as https://jobs.example.com:8600", HttpBlock::url)
                .orElse(null);
        Stream<String> hosts = block.get("hosts").items().stream()
                .flatMap(item -> item.as("a host's name, with no port", NetworkSettings::host).stream());
        callers = new HttpOptions.Callers(
                NetworkSettings.addresses(block.get("allow")).orElse(AddressList.EVERYBODY),
                NetworkSettings.addresses(block.get("proxies")).orElse(AddressList.NOBODY),
                Stream.concat(hosts, Stream.ofNullable(url).map(URI::getHost))
                        .map(name -> name.toLowerCase(Locale.ROOT))
                        .collect(Collectors.toUnmodifiableSet()));
        HttpOptions.Limits usual = HttpOptions.Limits.USUAL;
        limits = new HttpOptions.Limits(
                block.get("idle-timeout").timeout(LONGEST_TIMEOUT).orElse(usual.idle()),
                block.get("stall-timeout").timeout(LONGEST_TIMEOUT).orElse(usual.stall()),
                block.get("most-connections").number(1, MOST_CONNECTIONS).orElse(usual.connections()),
                block.get("most-requests").number(1, MOST_REQUESTS).orElse(usual.requests()));
    }

    /** Where a member with TLS puts the certificate that it presents, for the commands of its own machine. */
    public static Path presentedCertificate(Home member) {
        return member.path().resolve(PRESENTED);
    }

    private static URI url(String text) {
        URI url = URI.create(text.replaceFirst("/$", ""));
        if (url.getHost() == null
                || url.getPort() > Endpoint.LAST_PORT
                || !url.toString().matches("https?://[^/?#@]+")) {
            throw new IllegalArgumentException(text);
        }
        return url;
    }

    InetAddress listenAddress() {
        return NetworkSettings.listenAddress(block);
    }

    Optional<TlsFiles> tlsFiles() {
        return NetworkSettings.usableTls(block.get("tls"), base);
    }

    /** The caller has locked the member's home. */
    HttpOptions options(int port, Home member) throws IOException {
        InetAddress address = listenAddress();
        Files.deleteIfExists(presentedCertificate(member));
        String name = address.isAnyLocalAddress() ? ThisMachine.hostName() : listen;
        return new HttpOptions(
                new InetSocketAddress(address, port),
                NetworkSettings.inUrl(name),
                url,
                hasTls ? tls(member) : null,
                callers,
                limits);
    }

    private SSLContext tls(Home member) throws IOException {
        TlsFiles files = tlsFiles().orElseThrow();
        return Tls.server(
                new RenewedIdentity(files, certificate -> member.replace(PRESENTED, Pem.text(certificate))), files);
    }
}
