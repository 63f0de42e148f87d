package dev.jobplex.records;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Optional;

/** A single-byte character set in which records hold text. */
public record CodePage(Charset charset) {
    public static final CodePage LATIN_1 = new CodePage(StandardCharsets.ISO_8859_1);

    public CodePage {
        if (!charset.canEncode() || charset.newEncoder().maxBytesPerChar() != 1) {
            throw new IllegalArgumentException(charset.name() + " is not a single-byte code page");
        }
    }

    public static CodePage named(String name) {
        return new CodePage(charsetNamed(name));
    }

    /** Any character set, by its Java name or as mainframe users write it: 037, 1047, IBM-1047, EBCDIC. */
    public static Charset charsetNamed(String name) {
        String upper = name.toUpperCase(Locale.ROOT);
        String known = upper.equals("EBCDIC") ? "IBM037" : upper.replaceFirst("^(?:IBM-?|CP)?(\\d{3,4})$", "CP$1");
        try {
            return Charset.forName(known);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("unknown encoding " + name, e);
        }
    }

    public String name() {
        return charset.name();
    }

    public byte blank() {
        return encode(" ")[0];
    }

    public boolean isEbcdic() {
        return blank() == 0x40;
    }

    /** The index of the first character that this code page lacks, or -1. */
    public int firstUnmappable(String text) {
        var encoder = charset.newEncoder();
        for (int i = 0; i < text.length(); i++) {
            if (!encoder.canEncode(text.charAt(i))) {
                return i;
            }
        }
        return -1;
    }

    /** For messages: a character that the code page lacks is replaced. Check data with {@link #firstUnmappable}. */
    public byte[] encode(String text) {
        return text.getBytes(charset);
    }

    /**
     * What a hexadecimal constant of a job from z/OS stands for here, if it is nothing but plain characters and tabs in
     * EBCDIC, as X'40' and X'F0F1' are.
     */
    public Optional<byte[]> textOfEbcdic(byte[] codes) {
        String text = named("IBM037").decode(codes);
        return !isEbcdic() && text.matches("[\\t -~]+") && firstUnmappable(text) < 0
                ? Optional.of(encode(text))
                : Optional.empty();
    }

    public String decode(byte[] bytes) {
        return new String(bytes, charset);
    }

    /** The character of each byte from 0 to 255. */
    public String characters() {
        byte[] bytes = new byte[256];
        for (int value = 0; value < bytes.length; value++) {
            bytes[value] = (byte) value;
        }
        char[] characters = decode(bytes).toCharArray();
        if (isEbcdic()) {
            // Java reads both of these as a line feed.
            characters[0x15] = '\u0085';
            characters[0x25] = '\n';
        }
        return String.valueOf(characters);
    }
}
