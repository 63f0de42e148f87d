package dev.jobplex.osh.flat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jobplex.osh.text.BadValue;
import dev.jobplex.osh.text.TextBuffer;
import dev.jobplex.records.CodePage;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * The character set of a field: UTF-8, or one of a byte for each character. It throws {@link BadValue} rather than
 * guess.
 */
final class Coding implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final char UNDEFINED = '\uFFFD';
    private static final int EBCDIC_BLANK = 0x40;
    private static final Map<Charset, Coding> KNOWN = new ConcurrentHashMap<>();

    static final byte EBCDIC_NEW_LINE = 0x15;

    private final String name;

    /** By byte; empty for UTF-8. */
    private final char[] characters;

    /** By character; -1 for one that it lacks. */
    private final short[] codes;

    private final boolean extendsAscii;

    private Coding(Charset charset) {
        name = charset.name();
        characters = charset.equals(UTF_8)
                ? new char[0]
                : new CodePage(charset).characters().toCharArray();
        codes = new short
                [String.valueOf(characters)
                                .chars()
                                .filter(each -> each != UNDEFINED)
                                .max()
                                .orElse(0)
                        + 1];
        Arrays.fill(codes, (short) -1);
        for (short code = 0; code < characters.length; code++) {
            if (characters[code] != UNDEFINED) {
                codes[characters[code]] = code;
            }
        }
        extendsAscii = isUtf8() || IntStream.range(0, 128).allMatch(code -> characters[code] == code);
    }

    static boolean supports(Charset charset) {
        return charset.equals(UTF_8)
                || (charset.canEncode() && charset.newEncoder().maxBytesPerChar() == 1);
    }

    static Coding of(Charset charset) {
        return KNOWN.computeIfAbsent(charset, Coding::new);
    }

    String name() {
        return name;
    }

    boolean isUtf8() {
        return characters.length == 0;
    }

    boolean isEbcdic() {
        return !isUtf8() && characters[EBCDIC_BLANK] == ' ';
    }

    /** Whether bytes below 128 need no conversion. */
    boolean extendsAscii() {
        return extendsAscii;
    }

    /** Of an ASCII character. */
    byte code(char character) {
        return (byte) (isUtf8() ? character : codes[character]);
    }

    byte[] encode(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        var encoded = new TextBuffer();
        encoded.add(utf8);
        encodeEnd(encoded, 0);
        return Arrays.copyOf(encoded.data(), encoded.length());
    }

    /** Converts in place the UTF-8 that a buffer holds from {@code start} on. */
    void encodeEnd(TextBuffer buffer, int start) {
        if (isUtf8()) {
            return;
        }
        byte[] data = buffer.data();
        int written = start;
        for (int at = start; at < buffer.length(); ) {
            int character = data[at++];
            if (character < 0) {
                int more = Integer.numberOfLeadingZeros(~character << 24) - 1;
                character &= 0x3F >> more;
                for (; more > 0 && at < buffer.length(); more--) {
                    character = character << 6 | (data[at++] & 0x3F);
                }
            }
            if (character >= codes.length || codes[character] < 0) {
                throw new BadValue(
                        String.format(Locale.ROOT, "has the character U+%04X, which %s lacks", character, name));
            }
            data[written++] = (byte) codes[character];
        }
        buffer.cut(written);
    }

    /** Adds the bytes to a buffer as UTF-8. */
    void decode(byte[] data, int from, int to, TextBuffer text) {
        if (isUtf8()) {
            requireUtf8(data, from, to);
            text.add(data, from, to - from);
            return;
        }
        int end = text.extend(3 * (to - from));
        byte[] out = text.data();
        for (int at = from; at < to; at++) {
            char character = characters[data[at] & 0xFF];
            if (character < 0x80) {
                out[end++] = (byte) character;
                continue;
            }
            if (character == UNDEFINED) {
                throw new BadValue("is not text in " + name);
            }
            if (character < 0x800) {
                out[end++] = (byte) (0xC0 | character >> 6);
            } else {
                out[end++] = (byte) (0xE0 | character >> 12);
                out[end++] = (byte) (0x80 | (character >> 6 & 0x3F));
            }
            out[end++] = (byte) (0x80 | (character & 0x3F));
        }
        text.cut(end);
    }

    static void requireUtf8(byte[] data, int from, int to) {
        for (int at = from; at < to; ) {
            int first = data[at++] & 0xFF;
            if (first < 0x80) {
                continue;
            }
            int more = first < 0xE0 ? 1 : first < 0xF0 ? 2 : 3;
            boolean valid = first >= 0xC2 && first <= 0xF4 && at + more <= to;
            int least = first == 0xE0 ? 0xA0 : first == 0xF0 ? 0x90 : 0x80;
            int most = first == 0xED ? 0x9F : first == 0xF4 ? 0x8F : 0xBF;
            for (; valid && more > 0; more--) {
                int next = data[at++] & 0xFF;
                valid = next >= least && next <= most;
                least = 0x80;
                most = 0xBF;
            }
            if (!valid) {
                throw new BadValue("is not UTF-8; name the file's character set, as in charset='windows-1252'");
            }
        }
    }

    /** For a message: the start of the bytes in quotes, or in hexadecimal if they are no printable text. */
    String show(byte[] data, int from, int to, boolean text) {
        int end = Math.min(to, from + (text ? 60 : 20));
        while (text && isUtf8() && end < to && end > from && (data[end] & 0xC0) == 0x80) {
            end--;
        }
        String more = end < to ? "..." : "";
        String shown = new String(data, from, end - from, Charset.forName(name))
                .replace("\n", "\\n")
                .replace("\r", "\\r")
                .replace("\t", "\\t");
        return text && shown.chars().noneMatch(each -> each == UNDEFINED || Character.isISOControl(each))
                ? "'" + shown + more + "'"
                : "X'" + HexFormat.of().withUpperCase().formatHex(data, from, end) + more + "'";
    }
}
