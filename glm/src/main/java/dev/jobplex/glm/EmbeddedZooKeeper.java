package dev.jobplex.glm;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.reflect.Field;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Set;
import org.apache.zookeeper.server.NIOServerCnxnFactory;
import org.apache.zookeeper.server.ServerCnxn;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.command.FourLetterCommands;
import org.apache.zookeeper.util.ServiceUtils;

/**
 * A private ZooKeeper server for several lock managers on one machine. It starts empty, uses no disk, listens on a free loopback port, and serves
 * only clients that present the secret it made up at its start.
 */
public final class EmbeddedZooKeeper implements AutoCloseable {
    /** Client and server die together, so a short timeout would detect nothing but a paused process. */
    private static final Duration SESSION_TIMEOUT = Duration.ofHours(5);

    private static final int MAX_CONNECTIONS = 60;
    private static final int SECRET_BYTES = 24;

    private final ServerCnxnFactory listener;
    private final ZooKeeperAccess access;

    private EmbeddedZooKeeper(ServerCnxnFactory listener, ZooKeeperAccess access) {
        this.listener = listener;
        this.access = access;
    }

    public static EmbeddedZooKeeper start() throws IOException {
        byte[] random = new byte[SECRET_BYTES];
        new SecureRandom().nextBytes(random);
        return start(HexFormat.of().formatHex(random));
    }

    static EmbeddedZooKeeper start(String secret) throws IOException {
        configureLibrary();
        ServerCnxnFactory listener = new NIOServerCnxnFactory() {
            @Override
            public void registerConnection(ServerCnxn connection) {
                // No JMX bean for it.
            }
        };
        listener.configure(
                new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), MAX_CONNECTIONS);
        var server = new MemoryOnlyServer(Credential.acl(secret));
        server.setMaxSessionTimeout(Math.toIntExact(SESSION_TIMEOUT.toMillis()));
        try {
            listener.startup(server);
        } catch (InterruptedException e) {
            listener.shutdown();
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while the embedded ZooKeeper was starting");
        }
        return new EmbeddedZooKeeper(
                listener, new ZooKeeperAccess("127.0.0.1:" + listener.getLocalPort(), secret, SESSION_TIMEOUT));
    }

    /** The address and secret to give to {@link LockManager#create}. */
    public ZooKeeperAccess access() {
        return access;
    }

    @Override
    public void close() {
        listener.shutdown();
    }

    /** ZooKeeper takes these settings only for the whole JVM. */
    private static synchronized void configureLibrary() {
        ServiceUtils.setSystemExitProcedure(ServiceUtils.LOG_ONLY);
        // One selector thread does all the I/O: a hand-over to a worker costs more than the work.
        System.setProperty(NIOServerCnxnFactory.ZOOKEEPER_NIO_NUM_SELECTOR_THREADS, "1");
        System.setProperty(NIOServerCnxnFactory.ZOOKEEPER_NIO_NUM_WORKER_THREADS, "0");
        System.setProperty("zookeeper.maxCnxns", Integer.toString(MAX_CONNECTIONS));
        disableFourLetterWords();
    }

    /** They need no credential, and no setting removes {@code srvr} from the allowed ones. */
    static void disableFourLetterWords() {
        FourLetterCommands.isEnabled("srvr"); // fills the list, once
        try {
            Field allowed = FourLetterCommands.class.getDeclaredField("whiteListedCommands");
            allowed.setAccessible(true);
            ((Set<?>) allowed.get(null)).clear();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this ZooKeeper version keeps its four-letter words elsewhere", e);
        }
    }
}
