package dev.jobplex.member.http;

import dev.jobplex.net.Addresses;
import dev.jobplex.net.Refusals;
import io.undertow.UndertowOptions;
import io.undertow.server.DefaultByteBufferPool;
import io.undertow.server.HttpHandler;
import io.undertow.server.protocol.http.HttpOpenListener;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import org.xnio.ChannelListeners;
import org.xnio.IoUtils;
import org.xnio.OptionMap;
import org.xnio.Options;
import org.xnio.StreamConnection;
import org.xnio.Xnio;
import org.xnio.XnioWorker;
import org.xnio.channels.AcceptingChannel;

/** The port. It closes a connection that is not allowed before reading from it, and tells one too many to try again. */
final class Listener implements AutoCloseable {
    private static final int BUFFER_BYTES = 16 * 1024;
    private static final int BUFFERS_A_THREAD = 4;
    private static final int LONGEST_HEADER = 256 * 1024;
    private static final int BACKLOG = 1000;
    private static final Duration SLOWEST_HEADER = Duration.ofSeconds(30);

    /** Beyond the bound, so that the network cannot shut out an operator on the machine itself. */
    private static final int OWN_CONNECTIONS = 32;

    /** So many beyond that are kept for a moment, to be answered. Any further ones are closed unread. */
    private static final int MOST_TURNED_AWAY = 1000;

    private static final Duration SURPLUS_IDLE = Duration.ofSeconds(5);

    private final HttpOptions options;
    private final BooleanSupplier crowded;
    private final HttpOpenListener http;
    private final HttpOpenListener busy;
    private final @Nullable TlsGreeter tls;
    private final XnioWorker io;
    private final AcceptingChannel<StreamConnection> port;
    private final Refusals strangers = new Refusals("it is not in http.allow");
    private final Refusals surplus = new Refusals("all of http.most-connections are in use");

    /** Used by the one I/O thread alone. */
    private final List<StreamConnection> open = new ArrayList<>();

    private final List<StreamConnection> turnedAway = new ArrayList<>();

    /** @param crowded whether every request thread is taken */
    Listener(HttpOptions options, HttpHandler handler, BooleanSupplier crowded) throws IOException {
        this.options = options;
        this.crowded = crowded;
        Duration idle = options.limits().idle();
        var buffers = new DefaultByteBufferPool(false, BUFFER_BYTES, -1, BUFFERS_A_THREAD);
        http = new HttpOpenListener(buffers, protocol(idle));
        http.setRootHandler(handler);
        busy = new HttpOpenListener(buffers, protocol(SURPLUS_IDLE));
        busy.setRootHandler(Reception::turnAway);
        Xnio xnio = Xnio.getInstance(HttpOpenListener.class.getClassLoader());
        SSLContext context = options.tls();
        tls = context == null ? null : new TlsGreeter(xnio, context, idle);
        io = xnio.createWorker(OptionMap.builder()
                .set(Options.WORKER_NAME, "http")
                .set(Options.WORKER_IO_THREADS, 1)
                .set(Options.WORKER_TASK_CORE_THREADS, 1)
                .set(Options.WORKER_TASK_MAX_THREADS, 1)
                .set(Options.THREAD_DAEMON, true)
                .getMap());
        try {
            port = io.createStreamConnectionServer(
                    options.address(),
                    ChannelListeners.openListenerAdapter(this::accept),
                    OptionMap.builder()
                            .set(Options.TCP_NODELAY, true)
                            .set(Options.KEEP_ALIVE, true)
                            .set(Options.REUSE_ADDRESSES, true)
                            .set(Options.BACKLOG, BACKLOG)
                            .getMap());
        } catch (IOException e) {
            io.shutdown();
            throw e;
        }
        port.resumeAccepts();
    }

    private static OptionMap protocol(Duration idle) {
        return OptionMap.builder()
                // Zowe sends the # of a name unescaped, and a path cut off there names another data set.
                .set(UndertowOptions.ALLOW_UNESCAPED_CHARACTERS_IN_URL, true)
                .set(UndertowOptions.DECODE_URL, false)
                .set(UndertowOptions.BUFFER_PIPELINED_DATA, true)
                .set(UndertowOptions.MAX_HEADER_SIZE, LONGEST_HEADER)
                .set(UndertowOptions.MAX_ENTITY_SIZE, Long.MAX_VALUE)
                .set(UndertowOptions.NO_REQUEST_TIMEOUT, Math.toIntExact(idle.toMillis()))
                .set(UndertowOptions.REQUEST_PARSE_TIMEOUT, (int) Math.min(idle.toMillis(), SLOWEST_HEADER.toMillis()))
                .getMap();
    }

    int port() {
        return port.getLocalAddress(InetSocketAddress.class).getPort();
    }

    private void accept(StreamConnection connection) {
        HttpOpenListener server = serverOf(connection);
        if (server == null) {
            IoUtils.safeClose(connection);
            return;
        }
        StallWatch.install(connection, options.limits(), crowded);
        if (tls == null) {
            server.handleEvent(connection);
        } else {
            tls.greet(connection, server::handleEvent);
        }
    }

    /** Null if it is to be closed. */
    private @Nullable HttpOpenListener serverOf(StreamConnection connection) {
        InetAddress peer = connection.getPeerAddress(InetSocketAddress.class).getAddress();
        boolean own = Addresses.isOwn(
                peer, connection.getLocalAddress(InetSocketAddress.class).getAddress());
        HttpOptions.Callers callers = options.callers();
        if (!own && !callers.allowed().contains(peer) && !callers.proxies().contains(peer)) {
            strangers.add(peer);
            return null;
        }
        if (joins(connection, open, options.limits().connections() + (own ? OWN_CONNECTIONS : 0))) {
            return http;
        }
        surplus.add(peer);
        return joins(connection, turnedAway, MOST_TURNED_AWAY) ? busy : null;
    }

    private static boolean joins(StreamConnection connection, List<StreamConnection> others, int most) {
        others.removeIf(earlier -> !earlier.isOpen());
        return others.size() < most && others.add(connection);
    }

    @Override
    public void close() {
        IoUtils.safeClose(port);
        io.shutdown();
    }
}
