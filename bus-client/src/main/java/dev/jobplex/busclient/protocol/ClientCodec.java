package dev.jobplex.busclient.protocol;

import dev.jobplex.busclient.BusException;
import dev.jobplex.busclient.protocol.ClientFrame.Ack;
import dev.jobplex.busclient.protocol.ClientFrame.Control;
import dev.jobplex.busclient.protocol.ClientFrame.DropDurable;
import dev.jobplex.busclient.protocol.ClientFrame.Dropped;
import dev.jobplex.busclient.protocol.ClientFrame.Failure;
import dev.jobplex.busclient.protocol.ClientFrame.Flush;
import dev.jobplex.busclient.protocol.ClientFrame.Gap;
import dev.jobplex.busclient.protocol.ClientFrame.Heartbeat;
import dev.jobplex.busclient.protocol.ClientFrame.Message;
import dev.jobplex.busclient.protocol.ClientFrame.Publish;
import dev.jobplex.busclient.protocol.ClientFrame.Refusal;
import dev.jobplex.busclient.protocol.ClientFrame.Reply;
import dev.jobplex.busclient.protocol.ClientFrame.Room;
import dev.jobplex.busclient.protocol.ClientFrame.Subscribe;
import dev.jobplex.busclient.protocol.ClientFrame.Taken;
import dev.jobplex.busclient.protocol.ClientFrame.ToClient;
import dev.jobplex.busclient.protocol.ClientFrame.ToServer;
import dev.jobplex.busclient.protocol.ClientFrame.Undelivered;
import dev.jobplex.busclient.protocol.ClientFrame.Unsubscribe;
import java.net.ProtocolException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.List;

/** Turns {@link ClientFrame}s into bytes and back. A decoder serves one thread, and keeps nothing of its input. */
public final class ClientCodec {
    // Types 1 to 4 are the handshake's.
    static final byte REFUSAL = 5;
    private static final byte HEARTBEAT = 6;
    private static final byte PUBLISH = 16;
    private static final byte PUBLISH_GUARANTEED = 17;
    private static final byte SUBSCRIBE = 18;
    private static final byte UNSUBSCRIBE = 19;
    private static final byte DROP_DURABLE = 20;
    private static final byte CONTROL = 21;
    private static final byte FLUSH = 22;
    private static final byte TAKEN = 23;
    private static final byte ROOM = 24;
    private static final byte MESSAGE = 32;
    private static final byte DURABLE_MESSAGE = 33;
    private static final byte ACK = 34;
    private static final byte UNDELIVERED = 35;
    private static final byte REPLY = 36;
    private static final byte FAILURE = 37;
    private static final byte GAP = 38;
    private static final byte DROPPED = 39;

    /** A reason's code is its place here. */
    private static final List<BusException.Reason> REASONS = List.of(
            BusException.Reason.BAD_INPUT,
            BusException.Reason.UNREACHABLE,
            BusException.Reason.REFUSED,
            BusException.Reason.TOO_SLOW,
            BusException.Reason.UNDELIVERED);

    private static final int HEAD = Frames.LENGTH_BYTES + 1;

    private final FieldReader fields = new FieldReader();

    /** The number of bytes that {@link #encode(ClientFrame, ByteBuffer)} writes, the length included. */
    public static int size(ClientFrame frame) {
        if (frame instanceof Publish publish) {
            return HEAD + (publish.isGuaranteed() ? 8 : 0) + publish.subject().size() + publish.body().length;
        }
        if (frame instanceof Message message) {
            int names = message.subject().size() + Fields.nameSize(message.origin());
            return HEAD + 5 + (message.position() != 0 ? 16 : 0) + names + message.body().length;
        }
        return encode(frame).length;
    }

    /** Writes the frame with its length. */
    public static void encode(ClientFrame frame, ByteBuffer out) {
        if (frame instanceof Publish publish) {
            out.putInt(size(publish) - Frames.LENGTH_BYTES);
            if (publish.isGuaranteed()) {
                out.put(PUBLISH_GUARANTEED).putLong(publish.sequence());
            } else {
                out.put(PUBLISH);
            }
            publish.subject().writeTo(out);
            out.put(publish.body());
        } else if (frame instanceof Message message) {
            out.putInt(size(message) - Frames.LENGTH_BYTES);
            if (message.position() != 0) {
                out.put(DURABLE_MESSAGE).putLong(message.journal()).putLong(message.position());
            } else {
                out.put(MESSAGE);
            }
            out.putInt(message.subscription());
            Fields.putFlag(out, message.guaranteed());
            Fields.putName(out, message.origin());
            message.subject().writeTo(out);
            out.put(message.body());
        } else {
            out.put(encode(frame));
        }
    }

    /** The frame with its length. */
    public static byte[] encode(ClientFrame frame) {
        if (frame instanceof Publish || frame instanceof Message) {
            ByteBuffer out = ByteBuffer.allocate(size(frame));
            encode(frame, out);
            return out.array();
        }
        ByteBuffer head =
                ByteBuffer.allocate(32 + Subject.LONGEST + Names.LONGEST).position(Frames.LENGTH_BYTES);
        byte[] text = Fields.utf8(
                frame instanceof ToServer request ? putFields(request, head) : putFields((ToClient) frame, head));
        ByteBuffer whole = ByteBuffer.allocate(head.position() + text.length);
        head.putInt(0, whole.capacity() - Frames.LENGTH_BYTES);
        return whole.put(head.flip()).put(text).array();
    }

    /** Returns the text with which the frame ends. */
    private static String putFields(ToServer frame, ByteBuffer out) {
        if (frame instanceof Subscribe subscribe) {
            out.put(SUBSCRIBE).putInt(subscribe.request());
            Fields.putShortText(out, subscribe.pattern().toString());
            String durable = subscribe.durable();
            Fields.putName(out, durable == null ? "" : durable);
        } else if (frame instanceof Unsubscribe unsubscribe) {
            out.put(UNSUBSCRIBE).putInt(unsubscribe.request()).putInt(unsubscribe.subscription());
        } else if (frame instanceof DropDurable drop) {
            Fields.putName(out.put(DROP_DURABLE).putInt(drop.request()), drop.name());
        } else if (frame instanceof Control control) {
            Fields.putName(out.put(CONTROL).putInt(control.request()), control.server());
            return control.command();
        } else if (frame instanceof Flush flush) {
            out.put(FLUSH).putInt(flush.request());
        } else if (frame instanceof Taken taken) {
            out.put(TAKEN).putInt(taken.subscription()).putLong(taken.position());
        } else if (frame instanceof Room room) {
            out.put(ROOM).putInt(room.weight());
        } else {
            out.put(HEARTBEAT);
        }
        return "";
    }

    private static String putFields(ToClient frame, ByteBuffer out) {
        if (frame instanceof Ack ack) {
            out.put(ACK).putLong(ack.sequence());
            return "";
        } else if (frame instanceof Undelivered failed) {
            out.put(UNDELIVERED).putLong(failed.sequence()).put(code(failed.reason()));
            return failed.why();
        } else if (frame instanceof Reply reply) {
            out.put(REPLY).putInt(reply.request());
            return reply.text();
        } else if (frame instanceof Failure failure) {
            out.put(FAILURE).putInt(failure.request()).put(code(failure.reason()));
            return failure.why();
        } else if (frame instanceof Gap gap) {
            out.put(GAP).putInt(gap.subscription()).putLong(gap.position());
            return gap.why();
        } else if (frame instanceof Dropped dropped) {
            out.put(DROPPED).putInt(dropped.subscription()).put(code(dropped.reason()));
            return dropped.why();
        }
        Refusal refusal = (Refusal) frame;
        out.put(REFUSAL).put(code(refusal.reason()));
        return refusal.why();
    }

    /** Reads what follows a frame's length, all of it. */
    public ToServer decodeToServer(ByteBuffer in) throws ProtocolException {
        try {
            byte type = in.get();
            ToServer frame = switch (type) {
                case PUBLISH -> new Publish(fields.subject(in), 0, FieldReader.body(in));
                case PUBLISH_GUARANTEED -> guaranteed(positive(in.getLong()), in);
                case SUBSCRIBE -> subscribe(in);
                case UNSUBSCRIBE -> new Unsubscribe(in.getInt(), in.getInt());
                case DROP_DURABLE -> new DropDurable(in.getInt(), Names.durable(FieldReader.shortText(in)));
                case CONTROL -> new Control(in.getInt(), fields.server(in), FieldReader.lastText(in));
                case FLUSH -> new Flush(in.getInt());
                case TAKEN -> new Taken(in.getInt(), positive(in.getLong()));
                case ROOM -> new Room((int) positive(in.getInt()));
                case HEARTBEAT -> new Heartbeat();
                default -> throw new IllegalArgumentException("a client sends none of type " + type);
            };
            FieldReader.end(in);
            return frame;
        } catch (IllegalArgumentException | BufferUnderflowException e) {
            throw malformed(e);
        }
    }

    /** Reads what follows a frame's length, all of it. */
    public ToClient decodeToClient(ByteBuffer in) throws ProtocolException {
        try {
            byte type = in.get();
            ToClient frame = switch (type) {
                case MESSAGE -> message(0, 0, in);
                case DURABLE_MESSAGE -> message(in.getLong(), positive(in.getLong()), in);
                case ACK -> new Ack(positive(in.getLong()));
                case UNDELIVERED -> new Undelivered(positive(in.getLong()), reason(in), why(in));
                case REPLY -> new Reply(in.getInt(), FieldReader.lastText(in));
                case FAILURE -> new Failure(in.getInt(), reason(in), why(in));
                case GAP -> new Gap(in.getInt(), in.getLong(), why(in));
                case DROPPED -> new Dropped(in.getInt(), reason(in), why(in));
                case REFUSAL -> refusal(in);
                case HEARTBEAT -> new Heartbeat();
                default -> throw new IllegalArgumentException("a server sends none of type " + type);
            };
            FieldReader.end(in);
            return frame;
        } catch (IllegalArgumentException | BufferUnderflowException e) {
            throw malformed(e);
        }
    }

    private Publish guaranteed(long sequence, ByteBuffer in) {
        return new Publish(fields.subject(in), sequence, FieldReader.body(in));
    }

    private static Subscribe subscribe(ByteBuffer in) {
        int request = in.getInt();
        SubjectPattern pattern = FieldReader.pattern(in);
        String durable = FieldReader.shortText(in);
        return new Subscribe(request, pattern, durable.isEmpty() ? null : Names.durable(durable));
    }

    private Message message(long journal, long position, ByteBuffer in) {
        int subscription = in.getInt();
        boolean guaranteed = FieldReader.flag(in);
        String origin = fields.server(in);
        Subject subject = fields.subject(in);
        return new Message(subscription, subject, origin, guaranteed, journal, position, FieldReader.body(in));
    }

    static Refusal refusal(ByteBuffer in) {
        return new Refusal(reason(in), why(in));
    }

    static ProtocolException malformed(RuntimeException cause) {
        String why = cause instanceof BufferUnderflowException ? "it ends too soon" : cause.getMessage();
        return new ProtocolException("a frame is malformed: " + why);
    }

    private static String why(ByteBuffer in) {
        return Quoted.harmless(FieldReader.lastText(in));
    }

    private static byte code(BusException.Reason reason) {
        return (byte) REASONS.indexOf(reason);
    }

    private static BusException.Reason reason(ByteBuffer in) {
        int code = Byte.toUnsignedInt(in.get());
        if (code >= REASONS.size()) {
            throw new IllegalArgumentException("no reason has the code " + code);
        }
        return REASONS.get(code);
    }

    private static long positive(long number) {
        if (number <= 0) {
            throw new IllegalArgumentException("a count is " + number);
        }
        return number;
    }
}
