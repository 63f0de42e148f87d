package dev.jobplex.bus.wire;

import dev.jobplex.bus.LinkSpec;
import dev.jobplex.bus.exchange.Connection;
import dev.jobplex.bus.exchange.Receiver;
import dev.jobplex.bus.exchange.Texts;
import dev.jobplex.busclient.BusException.Reason;
import dev.jobplex.busclient.protocol.ClientCodec;
import dev.jobplex.busclient.protocol.ClientFrame;
import dev.jobplex.busclient.protocol.Frames;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.DuplexChannel;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.ssl.SslHandler;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One socket, from its handshake to its close. A line that ends tells its receiver at once, and then lingers until the
 * peer has closed too, since a close with unread input would reset the connection and lose the last frames.
 */
final class Line extends ChannelInboundHandlerAdapter implements Connection, FrameCutter.Taker {
    static final String HUNG_UP = "the other end has closed the connection";

    private static final Logger LOG = LoggerFactory.getLogger(Line.class);
    private static final Duration LINGER = Duration.ofSeconds(2);
    private static final byte[] HEARTBEAT = ClientCodec.encode(new ClientFrame.Heartbeat());
    private static final byte HEARTBEAT_TYPE = HEARTBEAT[Frames.LENGTH_BYTES];
    private static final byte REFUSAL_TYPE = refusal(Reason.REFUSED, "")[Frames.LENGTH_BYTES];

    /** At most two looks pass between frames, which is a quarter of the peer's silence. */
    private static final int HEARTBEAT_LOOKS = 8;

    /** What it serves. A line begins with the handshake, and then becomes one of the others. */
    enum Use {
        HANDSHAKE,
        CLIENT,
        LINK
    }

    /** A handshake: a receiver that has nothing to send when the socket drains. */
    interface Opening extends Receiver {
        @Override
        default void drained() {}
    }

    private final Plant plant;
    private final DuplexChannel channel;
    private final Peer peer;
    private final Batch batch;
    private final FrameCutter cutter;
    private final List<Future<?>> timers = new ArrayList<>();
    private final ArrayDeque<ByteBuf> unread = new ArrayDeque<>(2);
    private @Nullable Receiver receiver;
    private Consumer<String> onEnd = why -> {};
    private Use use = Use.HANDSHAKE;
    private boolean ended;
    private boolean paused;
    private boolean outputShut;
    private boolean awaitsTurn;
    private boolean hasDrained;
    private boolean heard;
    private long bytesIn;
    private long writtenAtLastLook;

    Line(Plant plant, DuplexChannel channel, Peer peer) {
        this.plant = plant;
        this.channel = channel;
        this.peer = peer;
        batch = new Batch(channel, this::noteProgress);
        cutter = new FrameCutter(plant.scratch(), this);
    }

    /** Starts reading a registered channel, and gives the handshake its time. */
    void begin(Opening opening) {
        receiver = opening;
        channel.pipeline().addLast(this);
        plant.lines().add(this);
        channel.closeFuture().addListener(closed -> channel.eventLoop().execute(this::forget));
        if (peer.way() != Peer.Way.IN_PROCESS) {
            Duration limit = plant.handshakeLimit();
            watch(limit, true, "the handshake took more than " + Texts.seconds(limit.toMillis()));
        }
    }

    /** Ends the handshake. The receiver follows, since whoever makes it may already use the line. */
    void establish(Use newUse, Duration peersSilence, Consumer<String> newOnEnd) {
        use = newUse;
        onEnd = newOnEnd;
        cancelTimers();
        // Both ends of a connection in this process freeze and die together.
        if (peer.way() != Peer.Way.IN_PROCESS) {
            Duration limit = plant.options().limits().silence();
            watch(limit, false, "it was silent for " + Texts.seconds(limit.toMillis()));
        }
        long between = peersSilence.toNanos() / HEARTBEAT_LOOKS;
        timers.add(channel.eventLoop().scheduleWithFixedDelay(this::beat, between, between, TimeUnit.NANOSECONDS));
    }

    void deliverTo(Receiver newReceiver) {
        receiver = newReceiver;
    }

    private void watch(Duration limit, boolean whateverItSays, String why) {
        timers.add(Silence.watch(
                channel.eventLoop(),
                limit,
                () -> !whateverItSays && showedLife(),
                () -> refuse(Reason.UNREACHABLE, why)));
    }

    private boolean showedLife() {
        boolean alive = heard || !channel.config().isAutoRead();
        heard = false;
        return alive;
    }

    private void beat() {
        if (batch.written() == writtenAtLastLook && batch.queued() == 0) {
            send(HEARTBEAT);
        }
        writtenAtLastLook = batch.written();
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        var bytes = (ByteBuf) message;
        heard = true;
        bytesIn += bytes.readableBytes();
        unread.add(bytes);
        consume();
    }

    /** Hands frames over until it is paused. The rest stays as bytes, which take less memory than what they mean. */
    private void consume() {
        try {
            while (!ended && !paused && !unread.isEmpty()) {
                cutter.feed(unread.element());
                if (!unread.element().isReadable()) {
                    unread.remove().release();
                }
                if (!ended && receiver != null && use != Use.HANDSHAKE) {
                    receiver.expect(cutter.awaited());
                    plant.turn().noteRead();
                }
            }
        } catch (IOException malformed) {
            String why = String.valueOf(malformed.getMessage());
            if (use != Use.HANDSHAKE) {
                plant.malformed().add(peer.host(), why);
            }
            refuse(Reason.BAD_INPUT, use == Use.HANDSHAKE ? "this is not the bus's protocol: " + why : why);
        } catch (RuntimeException | Error bug) {
            fail(bug);
        }
        if (ended) {
            discardUnread();
        } else if (!paused) {
            channel.config().setAutoRead(true);
        }
    }

    private void discardUnread() {
        while (!unread.isEmpty()) {
            unread.remove().release();
        }
    }

    @Override
    public int largest() {
        return use == Use.HANDSHAKE ? Frames.LARGEST_IN_HANDSHAKE : Frames.LARGEST;
    }

    @Override
    public boolean take(byte[] bytes, int offset, int length) throws IOException {
        if (use == Use.LINK && bytes[offset] == REFUSAL_TYPE) {
            var refusal =
                    (ClientFrame.Refusal) new ClientCodec().decodeToClient(ByteBuffer.wrap(bytes, offset, length));
            end("the other end has closed it: " + refusal.why());
        } else if (receiver != null && (use == Use.HANDSHAKE || length > 1 || bytes[offset] != HEARTBEAT_TYPE)) {
            receiver.frame(bytes, offset, length);
        }
        return !ended && !paused;
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
        if (failure instanceof IOException || failure instanceof DecoderException) {
            abort(Troubles.explain(failure));
        } else {
            fail(failure);
        }
    }

    /** A bug costs the connection that met it, and no other. */
    private void fail(Throwable bug) {
        if (bug instanceof Error) {
            // Last words would need memory.
            abort(Texts.FAILED);
        } else {
            refuse(Reason.UNREACHABLE, Texts.FAILED);
        }
        LOG.error("The bus failed while serving {}", peer.address(), bug);
    }

    void send(byte[] frame) {
        send(frame, 0, frame.length);
    }

    @Override
    public void send(byte[] bytes, int offset, int length) {
        if (!ended) {
            batch.add(bytes, offset, length);
            awaitTurn();
        }
    }

    private void noteProgress() {
        hasDrained = true;
        awaitTurn();
    }

    private void awaitTurn() {
        if (!awaitsTurn) {
            awaitsTurn = true;
            plant.turn().visit(this);
        }
    }

    void endTurn() {
        try {
            batch.flush();
            awaitsTurn = false;
            if (ended) {
                shutOutputIfDone();
            } else if (hasDrained && receiver != null) {
                hasDrained = false;
                receiver.drained();
            }
        } catch (RuntimeException | Error bug) {
            fail(bug);
        }
    }

    private void shutOutputIfDone() {
        if (batch.queued() == 0 && !outputShut && channel.isActive()) {
            outputShut = true;
            SslHandler tls = channel.pipeline().get(SslHandler.class);
            if (tls != null) {
                tls.closeOutbound().addListener(said -> shutOutput());
            } else {
                shutOutput();
            }
        }
    }

    private void shutOutput() {
        channel.shutdownOutput().addListener(shut -> {});
    }

    @Override
    public void close(String why) {
        if (use == Use.LINK) {
            refuse(Reason.UNREACHABLE, why);
        } else {
            end(why);
        }
    }

    /** Ends it, and tells the peer why. */
    void refuse(Reason reason, String why) {
        try {
            send(refusal(reason, why));
        } finally {
            end(why);
        }
    }

    /** Ends it without lingering. */
    void abort(String why) {
        end(why);
        channel.close().addListener(closed -> {});
    }

    private void end(String why) {
        if (ended) {
            return;
        }
        ended = true;
        cancelTimers();
        channel.config().setAutoRead(true);
        timers.add(channel.eventLoop().schedule(() -> abort(why), LINGER.toNanos(), TimeUnit.NANOSECONDS));
        awaitTurn();
        channel.eventLoop().execute(() -> {
            onEnd.accept(why);
            if (receiver != null) {
                receiver.closed(why);
            }
        });
    }

    private void forget() {
        end(HUNG_UP);
        cancelTimers();
        batch.release();
        discardUnread();
        plant.lines().remove(this);
    }

    private void cancelTimers() {
        timers.forEach(timer -> timer.cancel(false));
        timers.clear();
    }

    private static byte[] refusal(Reason reason, String why) {
        return ClientCodec.encode(new ClientFrame.Refusal(reason, why));
    }

    Peer peer() {
        return peer;
    }

    DuplexChannel channel() {
        return channel;
    }

    @Override
    public long queuedBytes() {
        return batch.queued();
    }

    @Override
    public void pauseReads(boolean pause) {
        if (ended || pause == paused) {
            return;
        }
        paused = pause;
        heard = true;
        channel.config().setAutoRead(!pause && unread.isEmpty());
        if (!pause && !unread.isEmpty()) {
            channel.eventLoop().execute(this::consume);
        }
    }

    @Override
    public long bytesIn() {
        return bytesIn;
    }

    @Override
    public long bytesOut() {
        return batch.written();
    }

    @Override
    public String address() {
        return peer.address();
    }

    @Override
    public boolean inProcess() {
        return peer.way() == Peer.Way.IN_PROCESS;
    }

    @Override
    public boolean tls() {
        return peer.way() == Peer.Way.TCP && channel.pipeline().get(SslHandler.class) != null;
    }

    @Override
    public @Nullable LinkSpec dialled() {
        return peer.dialled();
    }
}
