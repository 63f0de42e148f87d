package dev.jobplex.member;

import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.http.HttpOptions;
import dev.jobplex.net.AddressList;
import dev.jobplex.net.AddressRange;
import dev.jobplex.net.Addresses;
import dev.jobplex.net.TlsFileException;
import dev.jobplex.net.TlsFiles;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The settings that every listener and client has in the same form. */
final class NetworkSettings {
    static final String PLAIN_TEXT = "plain-text";

    private static final String A_RANGE = "an IP address, or a range from its first address such as 10.1.0.0/16";

    private NetworkSettings() {}

    /** An IP address or a host's name, for {@link Setting#as}. */
    static String host(String text) {
        if (Addresses.literal(text).isEmpty() && !Addresses.isName(text)) {
            throw new IllegalArgumentException(text);
        }
        return text;
    }

    /** What a listener's block says under {@code listen}. */
    static String listen(Setting block) {
        return block.get("listen")
                .as("a host's name or address, with no port", NetworkSettings::host)
                .orElse(HttpOptions.LOOPBACK);
    }

    /** Resolves that. Beyond loopback it takes TLS, or the block's word that it does without. */
    static InetAddress listenAddress(Setting block) {
        String listen = listen(block);
        InetAddress address;
        try {
            address = InetAddress.getByName(listen);
        } catch (UnknownHostException e) {
            throw block.get("listen").refusal("names " + listen + ", which has no address");
        }
        if (!address.isLoopbackAddress()
                && !listensWithTls(block)
                && !block.get(PLAIN_TEXT).isTrue()) {
            throw plainTextRefusal(block.get("listen"), listen, "beside it");
        }
        return address;
    }

    /** A host as a URL has it. */
    static String inUrl(String host) {
        return Addresses.literal(host).map(Addresses::inUrl).orElse(host);
    }

    /** Empty if the key is absent. An empty list is nobody. */
    static Optional<AddressList> addresses(Setting setting) {
        if (setting.list() == null && setting.text().isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new AddressList(setting.items().stream()
                .flatMap(item -> item.as(A_RANGE, AddressRange::parse).stream())
                .toList()));
    }

    /** Checks a {@code tls} block without opening a file. A client's may be just {@code true}. */
    static boolean hasTls(Setting tls) {
        if (tls.mapping() == null) {
            return tls.isTrue();
        }
        tls.allowing("certificate", "key", "password", "password-file", "ca");
        boolean hasKey =
                Secrets.isGiven(tls, "password") || tls.get("key").text().isPresent();
        if (hasKey && tls.get("certificate").text().isEmpty()) {
            throw tls.refusal("lacks certificate");
        }
        return true;
    }

    /** The same for a listener, whose block may instead say that it does without. */
    static boolean listensWithTls(Setting block) {
        Setting tls = block.get("tls");
        boolean plain = block.get(PLAIN_TEXT).isTrue();
        if (!hasTls(tls)) {
            return false;
        }
        if (tls.mapping() == null || tls.get("certificate").text().isEmpty()) {
            throw tls.refusal("lacks certificate, the file of what this server presents");
        }
        if (plain) {
            throw block.get(PLAIN_TEXT).refusal("and tls are both given; a port has one or the other");
        }
        return true;
    }

    /** Reads the file of the password, and no other. */
    private static Optional<TlsFiles> tls(Setting tls, Path base) {
        if (!hasTls(tls)) {
            return Optional.empty();
        }
        if (tls.mapping() == null) {
            return Optional.of(TlsFiles.trusting(null));
        }
        return Optional.of(new TlsFiles(
                path(tls.get("certificate"), base),
                path(tls.get("key"), base),
                Secrets.read(tls, "password", base).orElse(null),
                path(tls.get("ca"), base)));
    }

    /** The same, having made sure that the files can be used. */
    static Optional<TlsFiles> usableTls(Setting tls, Path base) {
        Optional<TlsFiles> files = tls(tls, base);
        try {
            if (files.isPresent()) {
                files.get().identity();
                if (files.get().ca() != null) {
                    files.get().authorities();
                }
            }
            return files;
        } catch (TlsFileException e) {
            throw tls.refusal("cannot be used: " + e.getMessage());
        }
    }

    private static @Nullable Path path(Setting setting, Path base) {
        return setting.as("a path", base::resolve).orElse(null);
    }

    /** @param where the place for the one line that lets it listen so */
    static ApiException plainTextRefusal(Setting culprit, String address, String where) {
        return culprit.refusal(
                "names " + address + ", where the network could read all that is sent; add a tls block, or on a"
                        + " network that you trust add the line '" + PLAIN_TEXT + ": true' " + where);
    }
}
