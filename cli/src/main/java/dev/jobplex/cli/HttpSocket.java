package dev.jobplex.cli;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/** A socket to a member, which is kept for a few seconds between requests. */
final class HttpSocket {
    /** A crowded member closes an idle connection after five seconds. */
    private static final Duration LONGEST_REST = Duration.ofSeconds(4);

    private static final int MOST_RESTING = 8;

    /** The one that has rested longest is last. */
    private static final Deque<HttpSocket> RESTING = new ArrayDeque<>();

    private final URI url;
    private final Trust trust;
    private final Socket socket;
    private final InputStream in;
    private final OutputStream out;
    private long restingSince;

    private HttpSocket(Endpoint member, Socket socket, Socket topmost) throws IOException {
        url = member.url();
        trust = member.trust();
        this.socket = socket;
        in = new BufferedInputStream(topmost.getInputStream());
        out = new BufferedOutputStream(topmost.getOutputStream());
    }

    static HttpSocket connect(Endpoint member, Duration limit, Duration handshakeLimit) throws IOException {
        URI url = member.url();
        String host = url.getHost().startsWith("[") ? url.getHost().replaceAll("[\\[\\]]", "") : url.getHost();
        int port = url.getPort() >= 0 ? url.getPort() : isSecure(url) ? 443 : 80;
        var socket = new Socket(Proxy.NO_PROXY);
        try {
            // First, so that a bad file of CAs is reported whether or not the member answers.
            var tls = isSecure(url) ? Trust.Factories.of(member.trust()) : null;
            socket.connect(new InetSocketAddress(host, port), (int) limit.toMillis());
            socket.setTcpNoDelay(true);
            if (tls == null) {
                return new HttpSocket(member, socket, socket);
            }
            socket.setSoTimeout((int) handshakeLimit.toMillis());
            var secured = (SSLSocket) tls.createSocket(socket, host, port, true);
            secured.startHandshake();
            return new HttpSocket(member, socket, secured);
        } catch (IOException | RuntimeException e) {
            socket.close();
            throw e;
        }
    }

    private static boolean isSecure(URI url) {
        return url.getScheme().equals("https");
    }

    /** One that an earlier request has left. The member may have closed it since. */
    static synchronized @Nullable HttpSocket resting(Endpoint member) {
        while (!RESTING.isEmpty() && System.nanoTime() - RESTING.getLast().restingSince > LONGEST_REST.toNanos()) {
            RESTING.removeLast().close();
        }
        for (Iterator<HttpSocket> sockets = RESTING.iterator(); sockets.hasNext(); ) {
            HttpSocket kept = sockets.next();
            if (kept.url.equals(member.url()) && (!isSecure(kept.url) || kept.trust.equals(member.trust()))) {
                sockets.remove();
                return kept;
            }
        }
        return null;
    }

    static synchronized void rest(HttpSocket kept) {
        kept.restingSince = System.nanoTime();
        RESTING.addFirst(kept);
        if (RESTING.size() > MOST_RESTING) {
            RESTING.removeLast().close();
        }
    }

    /** Takes a millisecond, since only a read shows that the other end has hung up. If it has, this end is closed. */
    boolean isStillOpen() {
        try {
            socket.setSoTimeout(1);
            in.read();
        } catch (SocketTimeoutException silent) {
            return true;
        } catch (IOException reset) {
            // As good as the end of the stream.
        }
        close();
        return false;
    }

    void limitReads(Duration limit) throws IOException {
        socket.setSoTimeout((int) limit.toMillis());
    }

    InputStream in() {
        return in;
    }

    OutputStream out() {
        return out;
    }

    /** Never blocks, as closing TLS could, and wakes a thread that reads or writes. */
    void close() {
        try {
            socket.close();
        } catch (IOException e) {
            // Nothing more was to pass.
        }
    }
}
