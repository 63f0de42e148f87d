package dev.jobplex.cli;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One HTTP/1.1 request to a member, with no proxy and no redirect. Only a GET is ever sent twice.
 *
 * <p>The JDK's own client looks for service providers in every jar on the class path, and in all takes twice an empty
 * JVM's start.
 */
final class HttpCall {
    private static final int CHUNK = 64 * 1024;
    private static final byte[] LINE_END = {'\r', '\n'};

    private final Endpoint member;
    private final Request request;
    private final String id;
    private final Duration connectLimit;
    private final Duration answerLimit;

    private @Nullable HttpSocket socket;
    private boolean dropped;
    private boolean reused;
    private boolean sent;
    private @Nullable OutputStream chunks;

    /** @param answerLimit the longest silence of the member */
    HttpCall(Endpoint member, Request request, String id, Duration connectLimit, Duration answerLimit) {
        this.member = member;
        this.request = request;
        this.id = id;
        this.connectLimit = connectLimit;
        this.answerLimit = answerLimit;
    }

    /** Sends nothing yet. */
    void connect() throws IOException {
        HttpSocket kept = HttpSocket.resting(member);
        reused = kept != null && (isGet() || kept.isStillOpen());
        use(kept != null && reused ? kept : HttpSocket.connect(member, connectLimit, answerLimit));
    }

    /** The caller writes just that many bytes. */
    OutputStream sendBody(int length) throws IOException {
        return sendHead("Content-Length: " + length + "\r\n");
    }

    /** A body of any length. It is whole only once the reply is asked for. */
    OutputStream sendChunks() throws IOException {
        OutputStream out = sendHead("Transfer-Encoding: chunked\r\n");
        // A member waits much longer for a slow source's bytes than for a request to begin.
        out.flush();
        chunks = new BufferedOutputStream(new Chunks(out), CHUNK);
        return chunks;
    }

    HttpReply reply() throws IOException {
        boolean mayRepeat = reused && isGet() && !sent;
        try {
            finishRequest();
        } catch (IOException e) {
            if (!mayRepeat || e instanceof SocketTimeoutException) {
                throw e;
            }
            // The member had closed the connection while it rested.
            socket().close();
            use(HttpSocket.connect(member, connectLimit, answerLimit));
            sent = false;
            finishRequest();
        }
        return new HttpReply(socket().in(), this::release);
    }

    private void finishRequest() throws IOException {
        OutputStream out = sent ? socket().out() : sendHead("");
        if (chunks != null) {
            chunks.flush();
            out.write(ascii("0\r\n\r\n"));
        }
        out.flush();
        HttpReply.await(socket().in());
    }

    private OutputStream sendHead(String framing) throws IOException {
        sent = true;
        URI url = URI.create(member.url().toASCIIString());
        OutputStream out = socket().out();
        out.write(ascii(request.method() + " " + url.getRawPath() + "/api/v1" + request.target() + " HTTP/1.1\r\n"
                + "Host: " + url.getHost() + (url.getPort() < 0 ? "" : ":" + url.getPort()) + "\r\n"
                + (member.token().isEmpty() ? "" : "Authorization: Bearer " + member.token() + "\r\n")
                + (request.background() ? "X-Jobplex-Background: true\r\n" : "")
                + "X-Request-Id: " + id + "\r\n"
                + "User-Agent: jobplex\r\nContent-Type: application/octet-stream\r\n"
                + framing + "\r\n"));
        return out;
    }

    private boolean isGet() {
        return request.method().equals("GET");
    }

    private synchronized void use(HttpSocket connected) throws IOException {
        socket = connected;
        if (dropped) {
            connected.close();
        }
        connected.limitReads(answerLimit);
    }

    private synchronized HttpSocket socket() throws SocketException {
        if (socket == null) {
            throw new SocketException("Socket closed");
        }
        return socket;
    }

    private synchronized void release() {
        if (socket != null && !dropped) {
            HttpSocket.rest(socket);
            socket = null;
        }
    }

    /** Breaks the connection, unless the reply has been read. Any thread may call it. */
    synchronized void drop() {
        dropped = true;
        if (socket != null) {
            socket.close();
        }
    }

    private static byte[] ascii(String text) {
        return text.getBytes(StandardCharsets.US_ASCII);
    }

    private static final class Chunks extends OutputStream {
        private final OutputStream out;

        Chunks(OutputStream out) {
            this.out = out;
        }

        @Override
        public void write(int b) throws IOException {
            write(new byte[] {(byte) b}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            out.write(ascii(Integer.toHexString(length) + "\r\n"));
            out.write(bytes, offset, length);
            out.write(LINE_END);
            out.flush();
        }
    }
}
