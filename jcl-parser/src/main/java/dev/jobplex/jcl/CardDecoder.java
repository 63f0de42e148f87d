package dev.jobplex.jcl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the bytes of a file into cards, and stops reading as soon as it is past a limit or is plainly no text. */
final class CardDecoder {
    static final int MOST_CARDS = 2_000_000;

    private static final int CHUNK = 8192;
    private static final char END_OF_FILE = 0x1A;
    private static final char NEXT_LINE = 0x85;
    private static final String UTF_8_MARK = "\u00EF\u00BB\u00BF";

    private final String file;
    private final List<Diagnostic> warnings;
    private final Encoding encoding;
    private final List<String> lines = new ArrayList<>();

    private final boolean fixedCards;
    private final boolean endsLinesWithNextLine;
    private String line = "";
    private int pendingReturns;
    private boolean beyondAscii;

    private CardDecoder(String file, byte[] head, List<Diagnostic> warnings) {
        this.file = file;
        this.warnings = warnings;
        this.encoding = Encoding.of(head);
        String start = characters(head);
        // Data on EBCDIC cards may hold any byte, so only the first card's end can tell.
        String sample = encoding == Encoding.EBCDIC ? start.substring(0, Math.min(start.length(), 82)) : start;
        boolean noLineEnds = sample.indexOf('\n') < 0 && sample.indexOf('\r') < 0;
        this.endsLinesWithNextLine = noLineEnds && sample.indexOf(NEXT_LINE) >= 0;
        this.fixedCards =
                noLineEnds && !endsLinesWithNextLine && (encoding == Encoding.EBCDIC || looksLikeCards(start));
    }

    static List<String> decode(InputStream in, String file, List<Diagnostic> warnings)
            throws IOException, UnreadableCardsException {
        byte[] chunk = in.readNBytes(CHUNK);
        CardDecoder decoder = new CardDecoder(file, chunk, warnings);
        for (long total = 0; chunk.length > 0; chunk = in.readNBytes(CHUNK)) {
            total += chunk.length;
            if (total > Deck.MAX_BYTES) {
                throw decoder.refusal(MessageId.LIMIT, "the file is larger than 64 MB; put its data in a data set");
            }
            decoder.accept(chunk);
        }
        return decoder.finish();
    }

    private static boolean looksLikeCards(String start) {
        return start.length() >= 2 * Cards.WIDTH && start.startsWith("/") && start.startsWith("//", Cards.WIDTH);
    }

    private String characters(byte[] bytes) {
        if (encoding == Encoding.ASCII_BASED) {
            return new String(bytes, ISO_8859_1);
        }
        if (encoding == Encoding.EBCDIC) {
            return new String(bytes, Charset.forName("IBM037"));
        }
        int high = encoding == Encoding.UTF_16_BIG_ENDIAN ? 0 : 1;
        char[] chars = new char[bytes.length / 2];
        for (int i = 0; i < chars.length; i++) {
            chars[i] = (char) (((bytes[2 * i + high] & 0xFF) << 8) | (bytes[2 * i + 1 - high] & 0xFF));
        }
        return new String(chars);
    }

    private void accept(byte[] chunk) throws UnreadableCardsException {
        int length = chunk.length;
        String text = characters(chunk);
        boolean endMark = length < CHUNK && chunk[length - 1] == END_OF_FILE;
        int count = text.length() - (endMark && encoding == Encoding.EBCDIC && !fixedCards ? 1 : 0);
        char[] chars = text.toCharArray();
        for (int at = 0; at < count; ) {
            at = fixedCards ? acceptCard(text, at, count) : acceptLine(chars, text, at, count);
        }
        if (encoding.isUtf16() && length % 2 == 1 && !endMark) {
            throw refusal(MessageId.UNREADABLE, "the file is UTF-16 but ends in the middle of a character");
        }
    }

    /** Takes the rest of a card, as far as the chunk has it, and returns the index after that. */
    private int acceptCard(String text, int from, int limit) throws UnreadableCardsException {
        int end = Math.min(limit, from + Cards.WIDTH - line.length());
        line = line.concat(text.substring(from, end));
        if (line.length() == Cards.WIDTH) {
            endLine();
        }
        return end;
    }

    /** Takes the text up to and including the next line end, and returns the index after that. */
    private int acceptLine(char[] chars, String text, int from, int limit) throws UnreadableCardsException {
        int end = textEnd(chars, from, limit);
        if (end > from) {
            endLinesAtReturns();
            line = line.isEmpty() ? text.substring(from, end) : line.concat(text.substring(from, end));
            // UTF-8 takes up to three bytes a character; the exact length is checked once it is decoded.
            if (line.length() > 3 * Cards.LONGEST + 1) {
                throw lineTooLong(lines.size());
            }
        }
        if (end == limit) {
            return end;
        }
        if (chars[end] == 0) {
            endLinesAtReturns();
            throw refusal(MessageId.UNREADABLE, "the file is not text: it has a zero byte");
        }
        if (chars[end] == '\r') {
            pendingReturns++;
        } else {
            pendingReturns = 0;
            boolean twoBytes = chars[end] == NEXT_LINE && line.endsWith("\u00C2");
            line = twoBytes ? line.substring(0, line.length() - 1) : line;
            endLine();
        }
        return end + 1;
    }

    /** The index of the next line end or zero. */
    private int textEnd(char[] chars, int from, int limit) {
        for (int at = from; at < limit; at++) {
            char c = chars[at];
            if (c < ' ' || c > '~') {
                if (c == '\n' || c == '\r' || c == 0 || (c == NEXT_LINE && endsLinesWithNextLine)) {
                    return at;
                }
                beyondAscii |= c > 0x7F;
            }
        }
        return limit;
    }

    private void endLinesAtReturns() throws UnreadableCardsException {
        for (; pendingReturns > 0; pendingReturns--) {
            endLine();
        }
    }

    private void endLine() throws UnreadableCardsException {
        if (lines.size() == MOST_CARDS) {
            throw refusal(MessageId.LIMIT, "the file has more than 2,000,000 lines; put its data in a data set");
        }
        lines.add(Cards.withoutTrailingBlanks(line));
        line = "";
    }

    private List<String> finish() throws UnreadableCardsException {
        endLinesAtReturns();
        if (fixedCards && !lines.isEmpty()) {
            if (line.chars().anyMatch(c -> c != ' ' && !Character.isISOControl(c))) {
                throw refusal(
                        MessageId.UNREADABLE,
                        "the file has no line ends and is no whole number of 80-byte cards; it is cut short or has"
                                + " another record length");
            }
        } else if (!line.isEmpty()) {
            endLine();
        }
        if (encoding == Encoding.ASCII_BASED && (beyondAscii || fixedCards)) {
            decodeBeyondAscii();
        } else if (encoding == Encoding.EBCDIC && anyLineHas('\u00DD') && !anyLineHas('[')) {
            // Brackets where only code page 1047 has them.
            lines.replaceAll(text -> new String(text.getBytes(Charset.forName("IBM037")), Charset.forName("IBM1047")));
        }
        for (int i = 0; i < lines.size(); i++) {
            lines.set(i, withoutFileMarks(lines.get(i), i == lines.size() - 1));
            if (lines.get(i).length() > Cards.LONGEST) {
                throw lineTooLong(i);
            }
        }
        return lines;
    }

    private boolean anyLineHas(char c) {
        return lines.stream().anyMatch(text -> text.indexOf(c) >= 0);
    }

    /** Files that were joined end to end have their marks at the start of any line. */
    private static String withoutFileMarks(String text, boolean last) {
        int start = 0;
        int end = text.length();
        while (start < end && (text.charAt(start) == '\uFEFF' || text.charAt(start) == END_OF_FILE)) {
            start++;
        }
        while (last && end > start && text.charAt(end - 1) == END_OF_FILE) {
            end--;
        }
        return Cards.withoutTrailingBlanks(text.substring(start, end));
    }

    private void decodeBeyondAscii() throws UnreadableCardsException {
        int firstValid = -1;
        int firstInvalid = -1;
        for (int i = lines.size() - 1; i >= 0; i--) {
            if (isAscii(lines.get(i))) {
                continue;
            }
            if (asUtf8(lines.get(i)) == null) {
                firstInvalid = i;
            } else {
                firstValid = i;
            }
        }
        if (firstInvalid >= 0 && lines.get(0).startsWith(UTF_8_MARK)) {
            throw refusal(MessageId.UNREADABLE, firstInvalid, "the file is marked as UTF-8, but this line is not");
        }
        if (firstInvalid >= 0 && firstValid >= 0) {
            String message = "this line looks like UTF-8, but line " + (firstInvalid + 1)
                    + " is not, so the whole file is read as Latin-1";
            warnings.add(Flaw.warning(MessageId.DOUBTFUL, new Place(file, firstValid + 1, 1, ""), message)
                    .toDiagnostic());
        }
        for (int i = 0; (firstInvalid >= 0 || firstValid >= 0) && i < lines.size(); i++) {
            String bytes = lines.get(i);
            lines.set(i, firstInvalid < 0 ? new String(bytes.getBytes(ISO_8859_1), UTF_8) : asLatin1(bytes));
        }
    }

    /** Windows puts typographic quotes and the euro sign where Latin-1 has unused control codes. */
    private static String asLatin1(String bytes) {
        String windows = new String(bytes.getBytes(ISO_8859_1), Charset.forName("windows-1252"));
        return windows.indexOf('\uFFFD') < 0 ? windows : bytes;
    }

    private static boolean isAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 0x7F) {
                return false;
            }
        }
        return true;
    }

    private static @Nullable String asUtf8(String bytes) {
        try {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(bytes.getBytes(ISO_8859_1)))
                    .toString();
        } catch (CharacterCodingException notUtf8) {
            return null;
        }
    }

    private UnreadableCardsException lineTooLong(int index) {
        return refusal(MessageId.LIMIT, index, "the line is longer than 32,760 characters");
    }

    private UnreadableCardsException refusal(MessageId id, String message) {
        return refusal(id, lines.size(), message);
    }

    private UnreadableCardsException refusal(MessageId id, int index, String message) {
        return new UnreadableCardsException(
                Flaw.error(id, new Place(file, index + 1, 1, ""), message).toDiagnostic());
    }
}
