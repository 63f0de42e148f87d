package dev.jobplex.store;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** SHA-256, in the hex digits that sha256sum prints. */
final class Checksums {
    private static final int BUFFER = 64 * 1024;

    private Checksums() {}

    static MessageDigest start() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    static String finish(MessageDigest digest) {
        return HexFormat.of().formatHex(digest.digest());
    }

    static String of(byte[] bytes) {
        return HexFormat.of().formatHex(start().digest(bytes));
    }

    static String of(Path file) throws IOException {
        MessageDigest digest = start();
        byte[] buffer = new byte[BUFFER];
        try (InputStream in = Files.newInputStream(file)) {
            for (int count = 0; count >= 0; count = in.read(buffer)) {
                digest.update(buffer, 0, count);
            }
        }
        return finish(digest);
    }

    /** The first 64 bits of a text's checksum. */
    static long number(String text) {
        return ByteBuffer.wrap(start().digest(text.getBytes(StandardCharsets.UTF_8)))
                .getLong();
    }
}
