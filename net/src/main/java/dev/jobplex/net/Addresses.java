package dev.jobplex.net;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;

/** Hosts as people write them: a name, an IPv4 address, or an IPv6 address with or without brackets. */
public final class Addresses {
    /** With no leading zero, which some programs read as octal. */
    private static final String OCTET = "(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])";

    private static final Pattern IPV4 = Pattern.compile(OCTET + "(\\." + OCTET + "){3}");
    private static final Pattern IPV6 = Pattern.compile("[0-9A-Fa-f]*:[0-9A-Fa-f:.]+");
    private static final Pattern NAME = Pattern.compile("(?=.*[A-Za-z])[A-Za-z0-9_][A-Za-z0-9._-]{0,252}");

    private Addresses() {}

    /** Empty unless the text is an address. It never asks DNS. */
    public static Optional<InetAddress> literal(String text) {
        String bare = text.startsWith("[") && text.endsWith("]") ? text.substring(1, text.length() - 1) : text;
        try {
            if (IPV4.matcher(text).matches()) {
                return Optional.of(InetAddress.getByName(text));
            }
            return IPV6.matcher(bare).matches()
                    ? Optional.of(InetAddress.getByName("[" + bare + "]"))
                    : Optional.empty();
        } catch (UnknownHostException malformed) {
            return Optional.empty();
        }
    }

    public static boolean isName(String text) {
        return NAME.matcher(text).matches();
    }

    /** Whether the host stands for any address but loopback's. A name that does not resolve stands for none. */
    public static boolean isBeyondLoopback(String host) {
        try {
            return !Arrays.stream(InetAddress.getAllByName(host)).allMatch(InetAddress::isLoopbackAddress);
        } catch (UnknownHostException e) {
            return false;
        }
    }

    /** Whether the host is localhost or an address of loopback. It asks no DNS, whose answer may change. */
    public static boolean isAlwaysLoopback(String host) {
        return host.equalsIgnoreCase("localhost")
                || literal(host).filter(InetAddress::isLoopbackAddress).isPresent();
    }

    /** Whether a connection that arrived at {@code local} is one that this machine made in the usual way. */
    public static boolean isOwn(InetAddress peer, InetAddress local) {
        return peer.equals(local) || peer.getHostAddress().equals("127.0.0.1");
    }

    public static String inUrl(InetAddress address) {
        if (address instanceof Inet6Address) {
            return address.isLoopbackAddress() ? "[::1]" : "[" + address.getHostAddress() + "]";
        }
        return address.getHostAddress();
    }
}
