package dev.jobplex.glm;

import dev.jobplex.net.AddressList;
import dev.jobplex.net.Addresses;
import dev.jobplex.net.Refusals;
import dev.jobplex.net.RenewedIdentity;
import dev.jobplex.net.Tls;
import dev.jobplex.net.TlsFiles;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.ssl.SslHandler;
import java.io.DataInputStream;
import java.io.IOException;
import java.lang.reflect.Field;
import java.net.InetAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.security.sasl.SaslException;
import org.apache.zookeeper.server.NettyServerCnxnFactory;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.quorum.QuorumPeer;
import org.apache.zookeeper.server.quorum.auth.QuorumAuthServer;
import org.jspecify.annotations.Nullable;

/** Puts TLS and an allow-list on a server's three ports. ZooKeeper has no hook for either list, hence the reflection. */
public final class ServerGuard {
    private static final AtomicReference<SSLContext> QUORUM_TLS = new AtomicReference<>();

    private final @Nullable SSLContext tls;
    private final AddressList allowed;
    private final Refusals strangers = new Refusals("it is not in allow");
    private final Refusals plain =
            new Refusals("its TLS handshake failed; it needs cluster.tls, with this server's CA");

    /** Public because ZooKeeper loads it by name. */
    public static final class QuorumTls implements Supplier<SSLContext> {
        @Override
        public SSLContext get() {
            return Objects.requireNonNull(QUORUM_TLS.get());
        }
    }

    public ServerGuard(@Nullable TlsFiles files, AddressList allowed) throws IOException {
        this.tls = files == null ? null : Tls.server(new RenewedIdentity(files, certificate -> {}), files);
        this.allowed = allowed;
    }

    private boolean isOpen() {
        return tls == null && allowed.equals(AddressList.EVERYBODY);
    }

    void configure(Properties properties) {
        if (isOpen()) {
            // Handing each small message to a worker thread costs more than reading or writing it.
            properties.setProperty("nio.numWorkerThreads", "0");
        } else {
            properties.setProperty("serverCnxnFactory", NettyServerCnxnFactory.class.getName());
        }
        if (tls != null) {
            QUORUM_TLS.set(tls);
            properties.setProperty("sslQuorum", "true");
            properties.setProperty("ssl.quorum.context.supplier.class", QuorumTls.class.getName());
            properties.setProperty("ssl.quorum.enabledProtocols", String.join(",", Tls.PROTOCOLS));
            // The secret proves the caller, so a certificate that is issued for servers alone will do.
            properties.setProperty("ssl.quorum.clientAuth", "none");
            // Closing a TLS socket waits for a peer that is cut off, and would hold up the election.
            properties.setProperty("leader.closeSocketAsync", "true");
            properties.setProperty("learner.closeSocketAsync", "true");
        }
    }

    /** @param hosts those of the ensemble, which need not be in the list */
    QuorumPeer newPeer(List<String> hosts) throws SaslException {
        if (isOpen()) {
            return new QuorumPeer();
        }
        return new QuorumPeer() {
            @Override
            public void setCnxnFactory(ServerCnxnFactory clients) {
                ((ServerBootstrap) read(field(NettyServerCnxnFactory.class, "bootstrap"), clients))
                        .handler(new ClientPort());
                super.setCnxnFactory(clients);
            }

            @Override
            public synchronized void start() {
                guardQuorum(this, hosts);
                super.start();
            }
        };
    }

    private void guardQuorum(QuorumPeer peer, List<String> hosts) {
        Field field = field(QuorumPeer.class, "authServer");
        var secretCheck = (QuorumAuthServer) read(field, peer);
        var guarded = new QuorumAuthServer() {
            @Override
            public void authenticate(Socket socket, DataInputStream in) throws IOException {
                InetAddress caller = socket.getInetAddress();
                if (!admits(caller, socket.getLocalAddress()) && hosts.stream().noneMatch(host -> isAt(host, caller))) {
                    strangers.add(caller);
                    throw new IOException(caller.getHostAddress() + " is not in allow");
                }
                secretCheck.authenticate(socket, in);
            }

            @Override
            public void shutdown() {
                secretCheck.shutdown();
            }
        };
        try {
            field.set(peer, guarded);
        } catch (IllegalAccessException e) {
            throw new LinkageError("this ZooKeeper version checks its peers otherwise", e);
        }
    }

    private boolean admits(InetAddress caller, InetAddress local) {
        return allowed.contains(caller) || Addresses.isOwn(caller, local);
    }

    private static boolean isAt(String host, InetAddress address) {
        try {
            return List.of(InetAddress.getAllByName(host)).contains(address);
        } catch (UnknownHostException e) {
            return false;
        }
    }

    private static Field field(Class<?> type, String name) {
        try {
            Field field = type.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException e) {
            throw new LinkageError("this ZooKeeper version has no " + name + " in " + type.getSimpleName(), e);
        }
    }

    private static Object read(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw new LinkageError("this ZooKeeper version hides " + field, e);
        }
    }

    /** Sees each accepted connection before ZooKeeper does. */
    @ChannelHandler.Sharable
    private final class ClientPort extends ChannelInboundHandlerAdapter {
        @Override
        public void channelRead(ChannelHandlerContext context, Object accepted) {
            var client = (SocketChannel) accepted;
            InetAddress caller = client.remoteAddress().getAddress();
            if (!admits(caller, client.localAddress().getAddress())) {
                strangers.add(caller);
                client.unsafe().closeForcibly();
                return;
            }
            if (tls != null) {
                SSLEngine engine = tls.createSSLEngine();
                engine.setUseClientMode(false);
                engine.setEnabledProtocols(Tls.PROTOCOLS.toArray(String[]::new));
                var handler = new SslHandler(engine);
                client.pipeline().addFirst(handler, new FailedHandshake(handler, caller));
            }
            context.fireChannelRead(accepted);
        }
    }

    /** ZooKeeper would log a stack trace for each, and a member dials five times a second. */
    private final class FailedHandshake extends ChannelInboundHandlerAdapter {
        private final SslHandler handler;
        private final InetAddress caller;

        FailedHandshake(SslHandler handler, InetAddress caller) {
            this.handler = handler;
            this.caller = caller;
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            if (handler.handshakeFuture().isSuccess()) {
                context.fireExceptionCaught(cause);
            } else {
                plain.add(caller);
                context.close().addListener(closed -> {});
            }
        }
    }
}
