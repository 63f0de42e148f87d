package dev.jobplex.member.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.jobplex.access.Authority;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.Backend;
import dev.jobplex.member.api.Desk;
import dev.jobplex.member.api.Json;
import io.undertow.server.HttpServerExchange;
import io.undertow.util.Headers;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One request, and the means to answer it. */
public final class Call {
    public static final String JSON = "application/json";
    public static final String TEXT = "text/plain; charset=utf-8";
    public static final String BYTES = "application/octet-stream";

    /** A failure before this much is written still gets its own status. */
    private static final int HELD_BACK = 32 * 1024;

    private final HttpServerExchange exchange;
    private final Target target;
    private final List<String> arguments;
    private final @Nullable Authority caller;
    private final Supplier<Backend> backend;
    private final Traffic traffic;

    /** Writes a reply. */
    public interface Body {
        void writeTo(OutputStream out) throws IOException;
    }

    /** The caller's connection failed, which is no fault of the member. */
    static final class ConnectionLost extends IOException {
        private static final long serialVersionUID = 1L;

        ConnectionLost(IOException cause) {
            super("the transfer was cut short", cause);
        }
    }

    Call(
            HttpServerExchange exchange,
            Target target,
            List<String> arguments,
            @Nullable Authority caller,
            Supplier<Backend> backend,
            Traffic traffic) {
        this.exchange = exchange;
        this.target = target;
        this.arguments = arguments;
        this.caller = caller;
        this.backend = backend;
        this.traffic = traffic;
    }

    public HttpServerExchange exchange() {
        return exchange;
    }

    public Target target() {
        return target;
    }

    /** What stands for a wildcard of the route's path, counting from 0. */
    public String argument(int index) {
        return arguments.get(index);
    }

    public String upperArgument(int index) {
        return argument(index).toUpperCase(Locale.ROOT);
    }

    public Authority caller() {
        return Objects.requireNonNull(caller, "an open route has no caller");
    }

    /** The caller's services. It refuses as UNAVAILABLE while the member is out of its cluster. */
    public Desk desk() {
        return backend.get().deskOf(caller());
    }

    /** The request's body, which throws if it is cut short or passes {@code limit} bytes. Closing it does nothing. */
    public InputStream upload(long limit) {
        return new Upload(limit);
    }

    /** The request's body as JSON, or a refusal that says it must be {@code expected}. */
    public <T> T json(Class<T> type, long limit, String expected) throws IOException {
        try {
            T value = Json.MAPPER.readValue(upload(limit).readAllBytes(), type);
            if (value != null) {
                return value;
            }
        } catch (JsonProcessingException e) {
            throw new ApiException(ApiException.Kind.BAD_INPUT, "the body must be " + expected, e);
        }
        throw ApiException.badInput("the body must be " + expected);
    }

    void replyLines(List<String> lines) throws IOException {
        reply(TEXT, out -> {
            for (String line : lines) {
                out.write((line + "\n").getBytes(StandardCharsets.UTF_8));
            }
        });
    }

    public void reply(Object value) throws IOException {
        reply(JSON, out -> Json.MAPPER.writeValue(out, value));
    }

    /** Ends the response only if the body returns, so a failed one never looks complete. */
    public void reply(String contentType, Body body) throws IOException {
        exchange.getResponseHeaders().put(Headers.CONTENT_TYPE, contentType);
        var download = new Download();
        var buffered = new BufferedOutputStream(download, HELD_BACK);
        body.writeTo(buffered);
        buffered.flush();
        download.finish();
    }

    private final class Upload extends InputStream {
        private final long limit;
        private long total;

        Upload(long limit) {
            this.limit = limit;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int count;
            try {
                count = length == 0 ? 0 : exchange.getInputStream().read(buffer, offset, length);
            } catch (IOException e) {
                throw new ConnectionLost(e);
            }
            traffic.moved();
            total += Math.max(count, 0);
            if (total > limit) {
                throw ApiException.badInput("the request is larger than " + (limit >> 20) + " MB");
            }
            return count;
        }
    }

    /** Ignores flush, so that a short reply goes out in one piece, with its length. */
    private final class Download extends OutputStream {
        @Override
        public void write(int b) throws IOException {
            write(new byte[] {(byte) b}, 0, 1);
        }

        @Override
        public void write(byte[] buffer, int offset, int length) throws IOException {
            try {
                exchange.getOutputStream().write(buffer, offset, length);
            } catch (IOException e) {
                throw new ConnectionLost(e);
            }
            traffic.moved();
        }

        void finish() throws IOException {
            try {
                exchange.getOutputStream().close();
            } catch (IOException e) {
                throw new ConnectionLost(e);
            }
        }
    }
}
