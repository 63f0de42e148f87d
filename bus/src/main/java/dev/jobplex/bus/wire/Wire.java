package dev.jobplex.bus.wire;

import dev.jobplex.bus.BusView;
import dev.jobplex.bus.Doors;
import dev.jobplex.bus.LinkSpec;
import dev.jobplex.bus.ServerOptions;
import dev.jobplex.bus.exchange.Dialling;
import dev.jobplex.bus.exchange.Switchboard;
import dev.jobplex.bus.exchange.Texts;
import dev.jobplex.busclient.BusException;
import dev.jobplex.net.RenewedIdentity;
import dev.jobplex.net.Tls;
import dev.jobplex.net.TlsFiles;
import io.netty.channel.nio.NioEventLoop;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.DuplexChannel;
import io.netty.channel.socket.nio.NioDomainSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * A server's sockets and its one thread. Only connections that have authenticated reach the {@link Switchboard}. Any
 * thread may call a method unless it says otherwise.
 */
public final class Wire implements Dialling, AutoCloseable {
    private static final Duration SHORTEST_HANDSHAKE_LIMIT = Duration.ofSeconds(10);
    private static final int MOST_STRANGERS = 1024;
    private static final Duration FAREWELL = Duration.ofMillis(500);
    private static final Duration STOP_LIMIT = Duration.ofSeconds(30);

    static {
        // Netty only names its channels by it, yet searches the interfaces for one and warns in a container without.
        System.getProperties().putIfAbsent("io.netty.machineId", "02:00:00:00:00:00");
    }

    private final ServerOptions options;
    private final long incarnation;
    private final Doors doors;
    private final @Nullable SSLContext tls;
    private final NioEventLoop loop;
    private final ExecutorService lookups = Executors.newCachedThreadPool(new DefaultThreadFactory("bus-lookup", true));
    private final Map<LinkSpec, Dialler> diallers = new LinkedHashMap<>();
    private final AtomicBoolean closed = new AtomicBoolean();
    private volatile @Nullable Opened opened;

    private record Opened(Plant plant, Reception reception) {}

    private Wire(ServerOptions options, long incarnation, Doors doors, @Nullable SSLContext tls) {
        this.options = options;
        this.incarnation = incarnation;
        this.doors = doors;
        this.tls = tls;
        loop = (NioEventLoop) new NioEventLoopGroup(1, new DefaultThreadFactory("bus", true)).next();
    }

    /** Takes the doors over, but accepts nothing yet. If it fails, it has closed them. */
    public static Wire start(ServerOptions options, long incarnation, Doors doors) throws IOException {
        try {
            for (ServerSocketChannel door : doors.channels()) {
                door.configureBlocking(false);
            }
            return new Wire(
                    options, incarnation, doors, presenting(options.access().tls(), doors.address()));
        } catch (IOException e) {
            doors.close();
            throw e;
        }
    }

    /** A server that only calls others needs no certificate. Its port is then plain text, so it must be on loopback. */
    private static @Nullable SSLContext presenting(@Nullable TlsFiles files, InetSocketAddress port)
            throws IOException {
        if (files == null) {
            return null;
        }
        if (files.ca() != null) {
            // An unusable file is better found now than at the first call.
            files.authorities();
        }
        if (files.certificate() != null) {
            return Tls.server(new RenewedIdentity(files, certificate -> {}), files);
        }
        if (!port.getAddress().isLoopbackAddress()) {
            throw new IOException("the bus listens beyond loopback, so its tls needs a certificate");
        }
        return null;
    }

    /** The server's thread. What a task sends is flushed after it. */
    public ScheduledExecutorService loop() {
        return loop;
    }

    /** Begins to accept. It comes before {@link #pair} and {@link #dial}. */
    public void open(Switchboard switchboard) {
        open(
                switchboard,
                Collections.max(List.of(options.limits().silence(), SHORTEST_HANDSHAKE_LIMIT)),
                MOST_STRANGERS);
    }

    void open(Switchboard switchboard, Duration handshakeLimit, int mostStrangers) {
        var plant = new Plant(options, incarnation, loop, switchboard, handshakeLimit);
        var reception = new Reception(plant, tls, mostStrangers);
        opened = new Opened(plant, reception);
        loop.execute(() -> doors.channels().forEach(door -> Acceptor.serve(door, loop, reception::receive)));
    }

    private Opened opened() {
        return Objects.requireNonNull(opened, "the wire has not been opened");
    }

    /** A blocking socket to this server, for a client in this process. It is still to make the handshake. */
    public SocketChannel pair() throws IOException {
        Reception reception = opened().reception();
        SocketPair pair = SocketPair.open(Path.of(System.getProperty("java.io.tmpdir")));
        DuplexChannel served = pair.server().getLocalAddress() instanceof InetSocketAddress
                ? new NioSocketChannel(pair.server())
                : new NioDomainSocketChannel(pair.server());
        try {
            loop.execute(() -> reception.receiveOwn(served));
        } catch (RejectedExecutionException stopped) {
            closed.set(true);
        }
        if (closed.get()) {
            pair.close();
            throw new BusException(BusException.Reason.UNREACHABLE, Texts.STOPPING);
        }
        return pair.client();
    }

    /** Keeps calling a server, unless it does already. On the loop only. */
    @Override
    public void dial(LinkSpec link) {
        if (!closed.get() && !diallers.containsKey(link)) {
            var dialler = new Dialler(opened().plant(), lookups, link);
            diallers.put(link, dialler);
            dialler.call();
        }
    }

    /** Stops calling a server, and closes the link if it is up. On the loop only. */
    @Override
    public void hangUp(LinkSpec link) {
        Dialler dialler = diallers.remove(link);
        if (dialler != null) {
            dialler.stop(options.name() + " no longer has this link");
        }
    }

    /** The links that it calls and that are down. On the loop only. */
    @Override
    public List<BusView.Link> links() {
        return diallers.values().stream()
                .flatMap(dialler -> dialler.outage().stream())
                .toList();
    }

    /** Tells each peer and each receiver, and stops the thread. Called on another thread, it waits for that. */
    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            loop.execute(this::stop);
        }
        if (!loop.inEventLoop()) {
            loop.terminationFuture().awaitUninterruptibly(STOP_LIMIT.toMillis());
        }
    }

    private void stop() {
        doors.close();
        diallers.values().forEach(dialler -> dialler.stop(Texts.STOPPING));
        lookups.shutdown();
        lines().forEach(line -> line.refuse(BusException.Reason.UNREACHABLE, Texts.STOPPING));
        awaitFarewells(System.nanoTime() + FAREWELL.toNanos());
    }

    /** The loop runs only plain tasks once it is shutting down, so the lines must be gone by then. */
    private void awaitFarewells(long deadline) {
        if (lines().isEmpty()) {
            loop.shutdownGracefully(0, 0, TimeUnit.SECONDS).addListener(stopped -> {});
            return;
        }
        if (System.nanoTime() - deadline >= 0) {
            lines().forEach(line -> line.abort(Texts.STOPPING));
        }
        loop.schedule(() -> awaitFarewells(deadline), 2, TimeUnit.MILLISECONDS).addListener(looked -> {});
    }

    private List<Line> lines() {
        Opened now = opened;
        return now == null ? List.of() : List.copyOf(now.plant().lines());
    }
}
