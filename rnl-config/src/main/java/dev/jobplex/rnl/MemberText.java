package dev.jobplex.rnl;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Turns a member's file into lines, whichever way it was carried over from z/OS. */
final class MemberText {
    static final int MAX_BYTES = 4 << 20;

    private static final int CARD_LENGTH = 80;
    private static final int STATEMENT_COLUMNS = 72;
    private static final byte EBCDIC_BLANK = 0x40;
    private static final Pattern SEQUENCE_NUMBER = Pattern.compile("[A-Z0-9]{4}[0-9]{4}\\s*");

    private MemberText() {}

    static Charset ebcdic() {
        return Charset.forName("IBM1047");
    }

    static String read(Path file) throws RnlException {
        try (InputStream in = Files.newInputStream(file)) {
            return read(file.toString(), in);
        } catch (NoSuchFileException e) {
            throw new RnlException(List.of(file + ": no such file"));
        } catch (AccessDeniedException e) {
            throw new RnlException(List.of(file + ": permission denied"));
        } catch (IOException e) {
            throw new RnlException(List.of(file + ": cannot be read: " + e.getMessage()));
        }
    }

    static String read(String file, InputStream in) throws IOException, RnlException {
        byte[] bytes = in.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw new RnlException(List.of(file + ": an RNL member may have at most 4 MiB"));
        }
        return decode(bytes);
    }

    /** The lines of a text, less byte-order mark, end-of-file mark and sequence numbers. */
    static List<String> lines(String text) {
        int start = text.startsWith("\uFEFF") ? 1 : 0;
        int end = text.endsWith("\u001A") ? text.length() - 1 : text.length();
        return text.substring(start, end)
                .lines()
                .map(MemberText::withoutSequenceNumber)
                .toList();
    }

    private static String withoutSequenceNumber(String line) {
        boolean numbered = line.length() >= CARD_LENGTH
                && SEQUENCE_NUMBER.matcher(line.substring(STATEMENT_COLUMNS)).matches();
        return numbered ? line.substring(0, STATEMENT_COLUMNS) : line;
    }

    private static String decode(byte[] bytes) {
        if (startsWith(bytes, 0xFF, 0xFE) || startsWith(bytes, 0xFE, 0xFF)) {
            return new String(bytes, StandardCharsets.UTF_16);
        }
        if (isEbcdic(bytes)) {
            String text = new String(bytes, ebcdic()).replace('\u0085', '\n');
            return text.indexOf('\n') >= 0 ? text : text.replaceAll("(?s)(.{" + CARD_LENGTH + "})", "$1\n");
        }
        try {
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
        } catch (CharacterCodingException e) {
            return new String(bytes, StandardCharsets.ISO_8859_1);
        }
    }

    private static boolean startsWith(byte[] bytes, int first, int second) {
        return bytes.length >= 2 && bytes[0] == (byte) first && bytes[1] == (byte) second;
    }

    /** EBCDIC letters, digits and blanks are rare bytes in any ASCII-based text. */
    private static boolean isEbcdic(byte[] bytes) {
        int typical = 0;
        for (byte b : bytes) {
            if (b == ' ') {
                return false;
            }
            typical += b < 0 || b == EBCDIC_BLANK ? 1 : 0;
        }
        return typical > bytes.length / 2;
    }
}
