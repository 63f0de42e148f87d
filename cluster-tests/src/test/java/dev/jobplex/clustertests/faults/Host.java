package dev.jobplex.clustertests.faults;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A network namespace on the sandbox's bridge. */
final class Host {
    static final String DRIVER = "10.77.0.1";

    /** PostgreSQL shares the driver's namespace, and has an address of its own so that it can be cut off alone. */
    static final String DATABASE = "10.77.0.2";

    private static final String NOBODY = "02:00:00:00:00:00";

    private final int number;
    private final Process holder;

    /** The sandbox's own loopback stays down, so that {@link #expose} can route its address. */
    static void buildBridge() throws IOException {
        Tools.run(List.of("ip", "-batch", "-"), """
                link add name bridge type bridge
                link set dev bridge address 02:00:00:00:00:01
                address add %s/24 dev bridge
                address add %s/24 dev bridge
                link set dev bridge up
                link set dev lo up
                address flush dev lo
                """.formatted(DRIVER, DATABASE));
        Files.writeString(Path.of("/proc/sys/net/ipv4/conf/bridge/route_localnet"), "1");
    }

    Host(int number) throws IOException {
        this.number = number;
        this.holder = new ProcessBuilder("unshare", "--net", "sh", "-c", "echo; exec cat").start();
        if (holder.getInputStream().read() < 0) {
            throw new IOException("no network namespace can be made here");
        }
        Tools.run(List.of("ip", "-batch", "-"), """
                link add name host%1$d type veth peer name eth0 netns %2$d
                link set dev host%1$d master bridge up
                """.formatted(number, holder.pid()));
        // The table of local addresses moves down, so that a rule can drop what comes in.
        ip("""
                link set dev lo up
                address add %s/24 dev eth0
                link set dev eth0 up
                rule add pref 100 lookup local
                rule delete pref 0
                """.formatted(address()));
    }

    String address() {
        return "10.77.0." + number;
    }

    List<String> inside(String... words) {
        return Stream.concat(Stream.of("nsenter", "--net", "--target", "" + holder.pid()), Stream.of(words))
                .toList();
    }

    /** Routes the driver's calls of 127.0.0.1 on this port to this host's loopback, where a member listens. */
    void expose(int port) {
        Tools.run(inside("sh", "-c", "echo 1 >/proc/sys/net/ipv4/conf/eth0/route_localnet"), "");
        Tools.run(List.of("ip", "-batch", "-"), """
                rule add ipproto tcp dport %1$d table %2$d
                route add 127.0.0.1/32 via %3$s src %4$s table %2$d
                """.formatted(port, number, address(), DRIVER));
    }

    /** Drops all packets to and from the peers in silence: those going out are sent to a card that does not exist. */
    void cutFrom(List<String> peers) {
        forEach(
                peers,
                peer -> "neighbour replace " + peer + " lladdr " + NOBODY + " nud permanent dev eth0\n"
                        + "rule add pref 10 iif eth0 from " + peer + " blackhole\n");
    }

    void rejoin(List<String> peers) {
        forEach(
                peers,
                peer -> "rule delete pref 10 iif eth0 from " + peer + " blackhole\n" + "neighbour delete " + peer
                        + " dev eth0\n");
    }

    private void forEach(List<String> peers, Function<String, String> commands) {
        ip(peers.stream().map(commands).collect(Collectors.joining()));
    }

    private void ip(String commands) {
        Tools.run(inside("ip", "-batch", "-"), commands);
    }

    /** How many TCP segments this host has had to send again, which shows that a cut has hit a connection. */
    long retransmissions() throws IOException {
        List<List<String>> tcp =
                table("snmp").filter(row -> row.get(0).equals("Tcp:")).toList();
        return Long.parseLong(tcp.get(1).get(tcp.get(0).indexOf("RetransSegs")));
    }

    boolean isConnectedTo(Host peer) throws IOException {
        String address = String.format(Locale.ROOT, "%02X004D0A:", peer.number);
        return Stream.concat(table("tcp"), Files.exists(net("tcp6")) ? table("tcp6") : Stream.empty())
                .anyMatch(row -> row.get(2).contains(address) && row.get(3).equals("01"));
    }

    private Stream<List<String>> table(String name) throws IOException {
        return Files.readAllLines(net(name)).stream()
                .map(line -> Arrays.asList(line.strip().split(" +")));
    }

    private Path net(String name) {
        return Path.of("/proc/" + holder.pid() + "/net", name);
    }
}
