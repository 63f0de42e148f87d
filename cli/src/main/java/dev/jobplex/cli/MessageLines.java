package dev.jobplex.cli;

import dev.jobplex.busclient.BusMessage;
import dev.jobplex.member.api.ApiException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The lines of standard input as messages' bodies, each as soon as it has arrived. Their bytes are not converted. */
final class MessageLines {
    private static final byte[] UTF8_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};
    private static final byte[] UTF16_MARK = {(byte) 0xFE, (byte) 0xFF};
    private static final byte[] UTF16_MARK_REVERSED = {(byte) 0xFF, (byte) 0xFE};

    private final InputStream in;

    /** It holds the longest line with a mark and a line end, so a line that fills it is too long. */
    private final byte[] buffer = new byte[BusMessage.LARGEST_BODY + 8];

    private int start;
    private int end;
    private boolean ended;
    private long number;

    MessageLines(InputStream in) {
        this.in = in;
    }

    /** Without its LF or CRLF; null at the end. */
    byte @Nullable [] next() throws IOException {
        number++;
        int length = 0;
        while (true) {
            while (start + length < end && buffer[start + length] != '\n') {
                length++;
            }
            if (start + length < end || !fill()) {
                break;
            }
        }
        int from = number == 1 ? afterMark(length) : start;
        int to = start + length;
        if (from == end) {
            return null;
        }
        start = Math.min(to + 1, end);
        if (to > from && buffer[to - 1] == '\r') {
            to--;
        }
        if (to - from > BusMessage.LARGEST_BODY) {
            throw ApiException.badInput("line " + number + " has more than the " + BusMessage.LARGEST_BODY
                    + " bytes of a message; only the lines before it were published");
        }
        return Arrays.copyOfRange(buffer, from, to);
    }

    /** Returns false if no more will come, or fit. */
    private boolean fill() throws IOException {
        if (start > 0) {
            System.arraycopy(buffer, start, buffer, 0, end - start);
            end -= start;
            start = 0;
        }
        if (ended || end == buffer.length) {
            return false;
        }
        int count = in.read(buffer, end, Math.min(64 * 1024, buffer.length - end));
        ended = count < 0;
        end += Math.max(0, count);
        return !ended;
    }

    private int afterMark(int length) {
        if (beginsWith(UTF16_MARK, length) || beginsWith(UTF16_MARK_REVERSED, length)) {
            throw ApiException.badInput("the input is UTF-16; convert it, as with 'iconv -f UTF-16 -t UTF-8'");
        }
        return beginsWith(UTF8_MARK, length) ? start + UTF8_MARK.length : start;
    }

    private boolean beginsWith(byte[] mark, int length) {
        return length >= mark.length && Arrays.equals(buffer, start, start + mark.length, mark, 0, mark.length);
    }
}
