package dev.jobplex.bus;

import dev.jobplex.net.Addresses;

/**
 * A server to call. The link works both ways, at this cost.
 *
 * @param host a name or an address, without brackets
 */
public record LinkSpec(String host, int port, int cost) {
    public static final int HIGHEST_COST = 1_000_000;
    private static final int USUAL_COST = 1;
    private static final int HIGHEST_PORT = 65_535;

    public LinkSpec {
        if (host.startsWith("[") && host.endsWith("]")) {
            host = host.substring(1, host.length() - 1);
        }
        if (port < 1 || port > HIGHEST_PORT) {
            throw new IllegalArgumentException("the port must be a number from 1 to " + HIGHEST_PORT);
        }
        if (cost < 1 || cost > HIGHEST_COST) {
            throw new IllegalArgumentException("the cost must be a whole number from 1 to " + HIGHEST_COST);
        }
    }

    /** Reads HOST:PORT or HOST:PORT=COST, or says why not in an {@link IllegalArgumentException}. */
    public static LinkSpec parse(String text) {
        try {
            int equals = text.indexOf('=');
            String address = equals < 0 ? text : text.substring(0, equals);
            int colon = address.lastIndexOf(':');
            if (colon < 1 || address.endsWith("]")) {
                throw new IllegalArgumentException("write HOST:PORT or HOST:PORT=COST");
            }
            return new LinkSpec(
                    checkedHost(address.substring(0, colon)),
                    number(address.substring(colon + 1)),
                    equals < 0 ? USUAL_COST : number(text.substring(equals + 1)));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "'" + text.replaceAll("\\p{C}", "?") + "' is not a link: " + e.getMessage(), e);
        }
    }

    private static String checkedHost(String host) {
        if (Addresses.literal(host).isEmpty() && !Addresses.isName(host)) {
            throw new IllegalArgumentException("the host is neither a name nor an address");
        }
        if (host.contains(":") && !host.startsWith("[")) {
            throw new IllegalArgumentException("an IPv6 address needs brackets, as in [::1]:5101");
        }
        return host;
    }

    /** Zero, which is neither a port nor a cost, for what is not a number. */
    private static int number(String text) {
        return text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : 0;
    }

    /** HOST:PORT. */
    public String address() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }

    /** As {@link #parse} reads it. */
    @Override
    public String toString() {
        return cost == USUAL_COST ? address() : address() + "=" + cost;
    }
}
