package dev.jobplex.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;

/** The network between a store and a test's server. */
final class Proxy implements AutoCloseable {
    private final PrivatePostgres server;
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Queue<Socket> sockets = new ConcurrentLinkedQueue<>();
    private final AtomicReference<CompletableFuture<Void>> nextCommit = new AtomicReference<>();
    private volatile CompletableFuture<Void> healed = CompletableFuture.completedFuture(null);

    Proxy(PrivatePostgres server) throws IOException {
        this.server = server;
        threads.submit(this::accept);
    }

    /** Unprepared statements let the proxy see each COMMIT. */
    PostgresAccess access(Duration failureTimeout) throws IOException {
        PostgresAccess direct = server.access(failureTimeout);
        String url = "jdbc:postgresql://127.0.0.1:" + listener.getLocalPort() + "/jobplex?preferQueryMode=simple";
        return new PostgresAccess(url, direct.user(), direct.password(), failureTimeout);
    }

    /** The next COMMIT breaks the client's connection, and reaches the server once {@code arrival} completes. */
    void breakAtCommit(CompletableFuture<Void> arrival) {
        nextCommit.set(arrival);
    }

    /** Passes nothing on until then, and closes nothing. */
    void silenceUntil(CompletableFuture<Void> end) {
        healed = end;
    }

    private Void accept() throws IOException {
        while (true) {
            Socket client = listener.accept();
            Socket upstream = new Socket(InetAddress.getLoopbackAddress(), server.port());
            client.setTcpNoDelay(true);
            upstream.setTcpNoDelay(true);
            sockets.add(client);
            sockets.add(upstream);
            threads.submit(() -> pass(client, upstream, true));
            threads.submit(() -> pass(upstream, client, false));
        }
    }

    private Void pass(Socket from, Socket to, boolean isRequest) throws IOException {
        byte[] buffer = new byte[1 << 16];
        for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {
            boolean isCommit = isRequest && new String(buffer, 0, count, ISO_8859_1).contains("COMMIT\0");
            CompletableFuture<Void> arrival = isCommit ? nextCommit.getAndSet(null) : null;
            if (arrival != null) {
                from.close();
                arrival.join();
            }
            healed.join();
            to.getOutputStream().write(buffer, 0, count);
        }
        healed.join();
        to.close();
        return null;
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
        threads.shutdownNow();
    }
}
