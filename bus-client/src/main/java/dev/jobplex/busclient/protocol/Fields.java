package dev.jobplex.busclient.protocol;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** Writes the fields of frames that {@link FieldReader} reads. */
public final class Fields {
    private Fields() {}

    /** The size of a name, all of whose characters are ASCII. */
    static int nameSize(String name) {
        return 1 + name.length();
    }

    /** Writes one of {@link Names} as a short text: a byte for the length, and the characters. */
    public static void putName(ByteBuffer out, String name) {
        out.put((byte) name.length());
        for (int i = 0; i < name.length(); i++) {
            out.put((byte) name.charAt(i));
        }
    }

    /** The text has at most 255 bytes of UTF-8. */
    public static void putShortText(ByteBuffer out, String text) {
        byte[] bytes = utf8(text);
        out.put((byte) bytes.length).put(bytes);
    }

    public static void putFlag(ByteBuffer out, boolean flag) {
        out.put((byte) (flag ? 1 : 0));
    }

    static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
