package dev.jobplex.bus.durable;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.zip.CRC32C;

/** What all files of a server's folder share: a header with the version, and how a small one is replaced whole. */
final class Format {
    static final int VERSION = 1;
    static final int HEADER = 16;
    static final String UNFINISHED = ".new";

    private static final byte[] MAGIC = "JOBPLEX BUS ".getBytes(StandardCharsets.US_ASCII);

    private Format() {}

    /** Writes the content of a file or an entry. */
    interface Content {
        void writeTo(DataOutputStream out) throws IOException;
    }

    static ByteBuffer header() {
        return ByteBuffer.allocate(HEADER).put(MAGIC).putInt(VERSION).flip();
    }

    /** A header that is torn or damaged passes, since the checksums behind it decide. */
    static void refuseIfNewer(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] header = in.readNBytes(HEADER);
            boolean ours = header.length == HEADER && Arrays.equals(header, 0, MAGIC.length, MAGIC, 0, MAGIC.length);
            int version = ours ? ByteBuffer.wrap(header).getInt(MAGIC.length) : VERSION;
            if (version > VERSION) {
                throw new IOException(file + " has format " + version + ", from a newer Jobplex; this one reads format "
                        + VERSION + " and has changed nothing");
            }
        }
    }

    static byte[] bytes(Content content) {
        var bytes = new ByteArrayOutputStream();
        try {
            content.writeTo(new DataOutputStream(bytes));
        } catch (IOException e) {
            throw new IllegalStateException("a text is too long to store", e);
        }
        return bytes.toByteArray();
    }

    /** After a crash the file has either its old content or the new. */
    static void replace(Path file, Content content) throws IOException {
        byte[] bytes = bytes(content);
        ByteBuffer whole = ByteBuffer.allocate(HEADER + Integer.BYTES + bytes.length)
                .put(header())
                .putInt(checksum(bytes, 0, bytes.length))
                .put(bytes);
        Path draft = file.resolveSibling(file.getFileName() + UNFINISHED);
        try (FileChannel channel = FileChannel.open(draft, CREATE, WRITE, TRUNCATE_EXISTING)) {
            write(channel, whole.flip(), 0);
            channel.force(true);
        }
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        syncParentOf(file);
    }

    /** Reads what {@link #replace} wrote. */
    static DataInputStream content(Path file) throws IOException {
        byte[] whole = Files.readAllBytes(file);
        int start = HEADER + Integer.BYTES;
        if (whole.length < start
                || ByteBuffer.wrap(whole).getInt(HEADER) != checksum(whole, start, whole.length - start)) {
            throw new IOException(file + " is damaged: its checksum is wrong");
        }
        return new DataInputStream(new ByteArrayInputStream(whole, start, whole.length - start));
    }

    static int checksum(byte[] bytes, int start, int length) {
        var sum = new CRC32C();
        sum.update(bytes, start, length);
        return (int) sum.getValue();
    }

    static void write(FileChannel channel, ByteBuffer bytes, long offset) throws IOException {
        for (long at = offset; bytes.hasRemaining(); ) {
            at += channel.write(bytes, at);
        }
    }

    static void syncParentOf(Path path) throws IOException {
        try (FileChannel folder = FileChannel.open(path.toAbsolutePath().getParent(), READ)) {
            folder.force(true);
        }
    }

    /** Java's message for the commonest failures is only the path. */
    static String cause(Throwable failure) {
        if (failure instanceof AccessDeniedException) {
            return failure.getMessage() + ": permission denied";
        }
        return failure instanceof NoSuchFileException
                ? failure.getMessage() + " is missing"
                : String.valueOf(failure.getMessage() == null ? failure : failure.getMessage());
    }
}
