package dev.jobplex.bus.route;

import dev.jobplex.bus.route.Packets.Forgot;
import dev.jobplex.bus.route.Packets.Piece;
import dev.jobplex.bus.route.Packets.Routed;
import dev.jobplex.bus.route.Packets.Summary;
import dev.jobplex.bus.route.Packets.Target;
import dev.jobplex.bus.route.Packets.Update;
import dev.jobplex.bus.route.Payload.Ack;
import dev.jobplex.bus.route.Payload.Ask;
import dev.jobplex.bus.route.Payload.Known;
import dev.jobplex.bus.route.Payload.Probe;
import dev.jobplex.busclient.protocol.Fields;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;

/**
 * Encodes packets. Incarnations and publishers take eight bytes, high byte first. Other numbers take seven bits a byte,
 * low bits first, with the top bit set in all bytes but the last. A list begins with its length as such a number, and a
 * text with its length in one byte.
 */
final class PacketWriter {
    private PacketWriter() {}

    static void write(Packet packet, ByteBuffer out) {
        if (packet instanceof Routed routed) {
            routed(routed, out);
        } else if (packet instanceof Update update) {
            update(update, out);
        } else if (packet instanceof Piece piece) {
            interests(piece.interests(), out.put((byte) PacketType.PIECE.code));
        } else if (packet instanceof Summary summary) {
            out.put((byte) PacketType.SUMMARY.code);
            list(summary.held(), out, held -> number(held.version(), out.putLong(held.incarnation())));
        } else if (packet instanceof Forgot forgot) {
            out.put((byte) PacketType.FORGOT.code).putLong(forgot.incarnation());
        } else {
            out.put((byte) PacketType.SYNCED.code);
        }
    }

    private static void update(Update update, ByteBuffer out) {
        out.put((byte) PacketType.UPDATE.code).putLong(update.origin().incarnation());
        Fields.putName(out, update.origin().name());
        number(update.version(), out);
        Adjacency adjacency = update.adjacency();
        Fields.putFlag(out, update.whole());
        Fields.putFlag(out, adjacency != null);
        if (adjacency != null) {
            list(adjacency.neighbours(), out, neighbour -> {
                out.putLong(neighbour.incarnation());
                number(neighbour.cost(), out);
                number(neighbour.serial(), out);
            });
            list(adjacency.namesakes(), out, out::putLong);
            number(adjacency.ageMillis(), out);
        }
        interests(update.added(), out);
        interests(update.removed(), out);
    }

    private static void interests(List<Interest> interests, ByteBuffer out) {
        list(interests, out, interest -> {
            Fields.putName(out, interest.project());
            Fields.putShortText(out, interest.pattern().toString());
            Fields.putFlag(out, interest.durable());
        });
    }

    private static void routed(Routed routed, ByteBuffer out) {
        Payload payload = routed.payload();
        if (payload instanceof Message message) {
            address(message.guaranteed() ? PacketType.GUARANTEED : PacketType.PLAIN, routed, out);
            message(message, out);
        } else if (payload instanceof Ack ack) {
            address(PacketType.ACK, routed, out);
            ack(ack, out);
        } else if (payload instanceof Probe probe) {
            address(PacketType.PROBE, routed, out);
            Fields.putName(out, probe.project());
        } else if (payload instanceof Ask ask) {
            address(PacketType.ASK, routed, out);
            number(ask.version(), out);
        } else if (payload instanceof Known known) {
            address(PacketType.KNOWN, routed, out);
            number(known.version(), out);
        }
    }

    private static void address(PacketType type, Routed routed, ByteBuffer out) {
        out.put((byte) type.code).putLong(routed.origin());
        number(routed.hopsLeft(), out);
        List<Target> targets = routed.targets();
        number(targets.size(), out);
        for (int i = 0; i < targets.size(); i++) {
            Target target = targets.get(i);
            out.putLong(target.incarnation());
            if (type.isNumbered()) {
                number(target.sequence(), out);
                number(target.sequence() - target.settled(), out);
                number(target.round(), out);
            }
        }
    }

    private static void message(Message message, ByteBuffer out) {
        Fields.putName(out, message.project());
        message.subject().writeTo(out);
        if (message.guaranteed()) {
            out.putLong(message.publisher()).putLong(message.sequence());
            out.put((byte) message.kind().code);
        }
        out.put(message.body());
    }

    private static void ack(Ack ack, ByteBuffer out) {
        Fields.putName(out, ack.project());
        number(ack.received(), out);
        number(ack.taken(), out);
        number(ack.lostRound(), out);
        list(ack.refusals(), out, refusal -> {
            number(refusal.first(), out);
            number(refusal.last(), out);
            Fields.putShortText(out, refusal.why());
        });
    }

    private static <T> void list(List<T> items, ByteBuffer out, Consumer<T> item) {
        number(items.size(), out);
        items.forEach(item);
    }

    private static void number(long value, ByteBuffer out) {
        long rest = value;
        while (rest >>> 7 != 0) {
            out.put((byte) (rest | 0x80));
            rest >>>= 7;
        }
        out.put((byte) rest);
    }
}
