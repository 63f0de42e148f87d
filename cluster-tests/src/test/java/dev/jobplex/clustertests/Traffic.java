package dev.jobplex.clustertests;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.LongAdder;
import org.apache.zookeeper.ClientCnxn;
import org.apache.zookeeper.ZooDefs.OpCode;

/** Relays connections to ZooKeeper and PostgreSQL on loopback, and counts the messages of their protocols. */
final class Traffic implements AutoCloseable {
    enum Count {
        ZOOKEEPER_READS,
        ZOOKEEPER_WRITES,
        ZOOKEEPER_WATCH_EVENTS,
        ZOOKEEPER_CONNECTIONS,
        /** A statement outside a transaction block is one too. */
        POSTGRESQL_TRANSACTIONS,
        POSTGRESQL_COMMITS,
        POSTGRESQL_STATEMENTS,
        POSTGRESQL_NOTIFICATIONS,
        POSTGRESQL_CONNECTIONS;

        /** Whether it tells how many there are now, and not how many there have been. */
        boolean isLevel() {
            return this == ZOOKEEPER_CONNECTIONS || this == POSTGRESQL_CONNECTIONS;
        }
    }

    /** One direction of a connection. */
    private interface Flow {
        void copy(DataInputStream in, DataOutputStream out) throws IOException;
    }

    private static final Set<Integer> READS = Set.of(OpCode.multiRead, OpCode.sync);
    private static final Set<Integer> WRITES =
            Set.of(OpCode.multi, OpCode.create, OpCode.create2, OpCode.delete, OpCode.setData);

    private final Map<Count, LongAdder> counts = new ConcurrentHashMap<>();
    private final List<ServerSocket> listeners = new CopyOnWriteArrayList<>();

    /** Gives the port to use instead of the server's. */
    int toZooKeeper(int port) throws IOException {
        return relay(port, Count.ZOOKEEPER_CONNECTIONS, zooKeeper(true), zooKeeper(false));
    }

    /** The client must not ask for TLS. */
    int toPostgres(int port) throws IOException {
        Flow requests = (in, out) -> {
            byte[] buffer = new byte[16_384];
            for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
                out.write(buffer, 0, length);
                out.flush();
            }
        };
        return relay(port, Count.POSTGRESQL_CONNECTIONS, requests, this::postgresReplies);
    }

    Map<Count, Long> counts() {
        Map<Count, Long> now = new EnumMap<>(Count.class);
        for (Count count : Count.values()) {
            now.put(count, counter(count).sum());
        }
        return now;
    }

    /** After the handshake, each frame starts with a call's number; a call goes on with its type. */
    private Flow zooKeeper(boolean fromClient) {
        return (in, out) -> {
            for (boolean handshake = true; ; handshake = false) {
                int length = in.readInt();
                ByteBuffer frame = ByteBuffer.wrap(in.readNBytes(length));
                if (!handshake && fromClient) {
                    countIf(READS.contains(frame.getInt(Integer.BYTES)), Count.ZOOKEEPER_READS);
                    countIf(WRITES.contains(frame.getInt(Integer.BYTES)), Count.ZOOKEEPER_WRITES);
                } else if (!handshake) {
                    countIf(frame.getInt(0) == ClientCnxn.NOTIFICATION_XID, Count.ZOOKEEPER_WATCH_EVENTS);
                }
                forward(length, frame.array(), in, out);
            }
        };
    }

    private void postgresReplies(DataInputStream in, DataOutputStream out) throws IOException {
        for (int type = in.read(); type >= 0; type = in.read()) {
            int length = in.readInt();
            byte[] body = in.readNBytes(length - Integer.BYTES);
            if (type == 'C') {
                String tag = new String(body, StandardCharsets.US_ASCII).trim();
                countIf(tag.equals("COMMIT"), Count.POSTGRESQL_COMMITS);
                countIf(!Set.of("BEGIN", "COMMIT", "ROLLBACK").contains(tag), Count.POSTGRESQL_STATEMENTS);
            }
            countIf(type == 'Z' && body[0] == 'I', Count.POSTGRESQL_TRANSACTIONS);
            countIf(type == 'A', Count.POSTGRESQL_NOTIFICATIONS);
            out.write(type);
            forward(length, body, in, out);
        }
    }

    private static void forward(int length, byte[] body, DataInputStream in, DataOutputStream out) throws IOException {
        out.writeInt(length);
        out.write(body);
        if (in.available() == 0) {
            out.flush();
        }
    }

    private int relay(int port, Count connections, Flow requests, Flow replies) throws IOException {
        InetAddress loopback = InetAddress.getByName("127.0.0.1");
        ServerSocket listener = new ServerSocket(0, 200, loopback);
        listeners.add(listener);
        spawn(() -> {
            while (!listener.isClosed()) {
                try {
                    Socket client = listener.accept();
                    Socket server = new Socket(loopback, port);
                    counter(connections).increment();
                    spawn(() -> pump(client, server, requests));
                    spawn(() -> {
                        pump(server, client, replies);
                        counter(connections).decrement();
                    });
                } catch (IOException closed) {
                    return;
                }
            }
        });
        return listener.getLocalPort();
    }

    private static void pump(Socket from, Socket to, Flow flow) {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            flow.copy(
                    new DataInputStream(new BufferedInputStream(from.getInputStream())),
                    new DataOutputStream(new BufferedOutputStream(to.getOutputStream())));
        } catch (IOException ended) {
            // Either side may close, and the other then learns of it.
        }
    }

    private void countIf(boolean counted, Count count) {
        if (counted) {
            counter(count).increment();
        }
    }

    private LongAdder counter(Count count) {
        return counts.computeIfAbsent(count, first -> new LongAdder());
    }

    private static void spawn(Runnable task) {
        Thread thread = new Thread(task, "traffic");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        for (ServerSocket listener : listeners) {
            listener.close();
        }
    }
}
