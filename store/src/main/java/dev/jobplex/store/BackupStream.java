package dev.jobplex.store;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.zip.CRC32C;

/**
 * Carries a backup's parts from a member to the command. Each part is its kind, its name and its chunks, with
 * CRCs. A stream without its end mark is no backup. ZIP would do, but Java's keeps every entry in memory.
 */
final class BackupStream implements BackupParts {
    private static final String GREETING = "jobplex backup stream 1";
    private static final String END = "END";
    private static final int CHUNK = 64 * 1024;

    private final DataOutputStream out;
    private final OutputStream chunks = new BufferedOutputStream(new Chunks(), CHUNK);

    BackupStream(OutputStream out) throws IOException {
        this.out = new DataOutputStream(out);
        this.out.writeUTF(GREETING);
    }

    @Override
    public void add(Kind kind, String name, Content content) throws IOException {
        out.writeUTF(kind.name());
        out.writeUTF(name);
        out.writeInt(crc(name));
        content.writeTo(chunks);
        chunks.flush();
        out.writeInt(0);
    }

    void end() throws IOException {
        out.writeUTF(END);
    }

    /** Returns only if the whole backup has arrived. */
    static void read(InputStream stream, BackupParts receiver) throws IOException {
        var in = new DataInputStream(new BufferedInputStream(stream, CHUNK));
        byte[] buffer = new byte[CHUNK];
        try {
            if (!in.readUTF().equals(GREETING)) {
                throw TransferException.refused("the member runs another version of Jobplex than this command");
            }
            for (String kind = in.readUTF(); !kind.equals(END); kind = in.readUTF()) {
                String name = in.readUTF();
                if (in.readInt() != crc(name)) {
                    throw garbled();
                }
                receiver.add(kind(kind), name, content -> readChunks(in, buffer, content));
            }
        } catch (EOFException e) {
            throw TransferException.refused("the member broke off the backup");
        }
    }

    private static Kind kind(String name) throws TransferException {
        return Arrays.stream(Kind.values())
                .filter(kind -> kind.name().equals(name))
                .findFirst()
                .orElseThrow(BackupStream::garbled);
    }

    private static void readChunks(DataInputStream in, byte[] buffer, OutputStream content) throws IOException {
        for (int length = in.readInt(); length != 0; length = in.readInt()) {
            if (length < 0 || length > buffer.length) {
                throw garbled();
            }
            in.readFully(buffer, 0, length);
            if (in.readInt() != crc(buffer, 0, length)) {
                throw garbled();
            }
            content.write(buffer, 0, length);
        }
    }

    static TransferException garbled() {
        return TransferException.refused("the backup was garbled on its way from the member");
    }

    private static int crc(String name) {
        byte[] bytes = name.getBytes(StandardCharsets.UTF_8);
        return crc(bytes, 0, bytes.length);
    }

    private static int crc(byte[] bytes, int offset, int length) {
        var crc = new CRC32C();
        crc.update(bytes, offset, length);
        return (int) crc.getValue();
    }

    private final class Chunks extends OutputStream {
        @Override
        public void write(int b) throws IOException {
            write(new byte[] {(byte) b}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            for (int done = 0; done < length; done += CHUNK) {
                int size = Math.min(CHUNK, length - done);
                out.writeInt(size);
                out.write(bytes, offset + done, size);
                out.writeInt(crc(bytes, offset + done, size));
            }
        }
    }
}
