package dev.jobplex.glm;

import dev.jobplex.glm.Request.Ask;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** The bytes of a request's node. */
final class RequestCodec {
    private static final int FORMAT = 2;
    private static final int CLAIM_OVERHEAD = 5;
    private static final int EXCLUSIVE = 1;
    private static final int COVERED = 2;
    private static final int UPGRADE = 4;

    private RequestCodec() {}

    static int size(Claim claim) {
        return CLAIM_OVERHEAD
                + utfLength(claim.resource().qname())
                + utfLength(claim.resource().rname());
    }

    static byte[] encode(Request request) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(256);
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            Owner owner = request.key().owner();
            out.writeByte(FORMAT);
            out.writeUTF(owner.jobId());
            out.writeUTF(owner.jobName());
            out.writeInt(owner.run());
            out.writeUTF(request.key().label());
            out.writeUTF(request.holder().member());
            out.writeUTF(request.holder().incarnation());
            out.writeLong(request.session());
            out.writeInt(request.asks().size());
            for (Ask ask : request.asks()) {
                out.writeByte(flags(ask));
                out.writeUTF(ask.claim().resource().qname());
                out.writeUTF(ask.claim().resource().rname());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    static Request decode(byte[] bytes) throws IOException {
        try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes))) {
            int format = in.readUnsignedByte();
            if (format != FORMAT) {
                throw new IOException("it has format " + format + ", and this member reads format " + FORMAT);
            }
            RequestKey key = new RequestKey(new Owner(in.readUTF(), in.readUTF(), in.readInt()), in.readUTF());
            Holder holder = new Holder(in.readUTF(), in.readUTF());
            long session = in.readLong();
            List<Ask> asks = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                int flags = in.readUnsignedByte();
                Mode mode = (flags & EXCLUSIVE) == 0 ? Mode.SHARED : Mode.EXCLUSIVE;
                asks.add(new Ask(
                        new Claim(new Resource(in.readUTF(), in.readUTF()), mode, Scope.SYSTEMS), standing(flags)));
            }
            return new Request(key, holder, session, asks);
        } catch (IllegalArgumentException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private static int flags(Ask ask) {
        int standing = switch (ask.standing()) {
            case QUEUED -> 0;
            case COVERED -> COVERED;
            case UPGRADE -> UPGRADE;
        };
        return standing | (ask.claim().mode() == Mode.EXCLUSIVE ? EXCLUSIVE : 0);
    }

    private static Standing standing(int flags) {
        if ((flags & UPGRADE) != 0) {
            return Standing.UPGRADE;
        }
        return (flags & COVERED) != 0 ? Standing.COVERED : Standing.QUEUED;
    }

    private static int utfLength(String text) {
        int length = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            length += c < 0x80 ? 1 : c < 0x800 ? 2 : 3;
        }
        return length;
    }
}
