package dev.jobplex.cli;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.net.SocketException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP/1.1 reply, whose body is read from it as it arrives. A body that is cut short is an IOException, and anything
 * that is not HTTP a {@link ProtocolException}.
 */
final class HttpReply extends InputStream {
    private static final int LONGEST_LINE = 64 * 1024;
    private static final int MOST_HEADERS = 200;

    private enum Framing {
        LENGTH,
        CHUNKS,
        /** The body ends with the connection. */
        NONE
    }

    private final InputStream in;
    private final Runnable onReusable;
    private final Map<String, String> headers = new HashMap<>();
    private final int status;
    private final Framing framing;
    private final boolean reusable;

    /** Of the body, or of the present chunk. */
    private long left;

    private boolean inChunk;
    private boolean ended;

    /** @param onReusable runs when the body has been read, if another request may follow on the connection */
    HttpReply(InputStream in, Runnable onReusable) throws IOException {
        this.in = in;
        this.onReusable = onReusable;
        String first;
        int code;
        do {
            first = statusLine();
            code = (int) number(first.substring(9, 12), 10);
            headers.clear();
            readHeaders();
        } while (code < 200);
        status = code;
        String length = status == 204 || status == 304 ? "0" : header("content-length");
        if ("chunked".equalsIgnoreCase(header("transfer-encoding"))) {
            framing = Framing.CHUNKS;
        } else {
            framing = length == null ? Framing.NONE : Framing.LENGTH;
            left = length == null ? Long.MAX_VALUE : number(length, 10);
        }
        reusable = first.startsWith("HTTP/1.1") && !"close".equalsIgnoreCase(header("connection"));
    }

    /** Returns when the first byte of a reply has come, and leaves it unread. */
    static void await(InputStream in) throws IOException {
        in.mark(1);
        if (in.read() < 0) {
            throw new SocketException("Unexpected end of file from server");
        }
        in.reset();
    }

    int status() {
        return status;
    }

    @Nullable
    String header(String name) {
        return headers.get(name.toLowerCase(Locale.ROOT));
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        if (length == 0) {
            return 0;
        }
        if (left == 0 && !ended) {
            advance();
        }
        if (ended) {
            return -1;
        }
        int count = in.read(buffer, offset, (int) Math.min(length, left));
        if (count < 0 && framing != Framing.NONE) {
            throw cutShort();
        }
        left -= Math.max(count, 0);
        return count;
    }

    /** Goes on to the next chunk, or ends the body. */
    private void advance() throws IOException {
        if (framing == Framing.CHUNKS) {
            if (inChunk && !line().isEmpty()) {
                throw new ProtocolException("a chunk of the reply is longer than it says");
            }
            inChunk = true;
            left = number(line().split(";", 2)[0], 16);
            if (left > 0) {
                return;
            }
            readHeaders();
        }
        ended = true;
        if (reusable) {
            onReusable.run();
        }
    }

    /** Another protocol's greeting need not have a line end to wait for. */
    private String statusLine() throws IOException {
        String start = "HTTP/1.";
        for (int i = 0; i < start.length(); i++) {
            if (in.read() != start.charAt(i)) {
                throw new ProtocolException("the reply is not HTTP");
            }
        }
        String line = start + line();
        if (line.length() < "HTTP/1.1 200".length()) {
            throw new ProtocolException("the reply has no status");
        }
        return line;
    }

    private void readHeaders() throws IOException {
        int count = 0;
        for (String line = line(); !line.isEmpty(); line = line()) {
            int colon = line.indexOf(':');
            if (colon < 0 || ++count > MOST_HEADERS) {
                throw new ProtocolException("the reply's headers are malformed");
            }
            headers.put(
                    line.substring(0, colon).toLowerCase(Locale.ROOT),
                    line.substring(colon + 1).strip());
        }
    }

    private String line() throws IOException {
        var line = new StringBuilder();
        for (int c = in.read(); c != '\n'; c = in.read()) {
            if (c < 0) {
                throw cutShort();
            }
            if (line.length() == LONGEST_LINE) {
                throw new ProtocolException("a line of the reply is too long");
            }
            line.append((char) c);
        }
        return line.toString().stripTrailing();
    }

    private static long number(String text, int radix) throws ProtocolException {
        try {
            long number = Long.parseLong(text.strip(), radix);
            if (number >= 0) {
                return number;
            }
        } catch (NumberFormatException e) {
            // Refused below.
        }
        throw new ProtocolException("the reply has a malformed number");
    }

    private static EOFException cutShort() {
        return new EOFException("its reply was cut short");
    }
}
