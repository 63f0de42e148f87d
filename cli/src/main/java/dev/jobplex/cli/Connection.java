package dev.jobplex.cli;

import dev.jobplex.access.Secret;
import dev.jobplex.catalog.DatasetName;
import dev.jobplex.member.ProcessIdentity;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.MemberInfo;
import dev.jobplex.records.CodePage;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordFormat;
import dev.jobplex.records.RecordReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * HTTP calls to one member, or to whichever of several serves. A refusal is an {@link ApiException} and a fault of the
 * network is {@link Unreachable}; an IOException always comes from the caller's own source or sink.
 */
final class Connection {
    private static final Duration CONNECT_LIMIT = Duration.ofSeconds(10);
    private static final Duration ANSWER_LIMIT = Duration.ofSeconds(90);

    /** The member syncs a whole import to disk before it answers. */
    private static final Duration UPLOAD_ANSWER_LIMIT = Duration.ofMinutes(30);

    private static final int OK = 200;
    private static final int UNAUTHORIZED = 401;
    private static final int CHUNK = 64 * 1024;
    private static final int LONGEST_ERROR = 1 << 20;

    private final Roster roster;

    interface Upload {
        void writeTo(OutputStream out) throws IOException;
    }

    Connection(Roster roster) {
        this.roster = roster;
    }

    static Connection to(Endpoint member) {
        return new Connection(Roster.of(member));
    }

    boolean hasSeveralMembers() {
        return roster.hasSeveral();
    }

    MemberInfo describe(Duration limit) {
        Request request = Request.of("GET", "member").inBackground();
        return new Exchange(roster.current(), request, limit, limit).connect().read(MemberInfo.class);
    }

    <T> T call(Request request, Class<T> reply) {
        return request.method().equals("POST")
                ? call(request, new byte[0], reply)
                : ask(request, exchange -> exchange.connect().read(reply));
    }

    <T> T call(Request request, byte[] body, Class<T> reply) {
        return ask(request, exchange -> exchange.send(body).read(reply));
    }

    /** The reply as it arrives. Closing it before the end drops the rest. */
    InputStream stream(Request request, byte[] body) {
        return ask(request, exchange -> exchange.send(body).open());
    }

    private <T> T ask(Request request, Function<Exchange, T> work) {
        return roster.ask(
                request.repeatable(), member -> work.apply(new Exchange(member, request, CONNECT_LIMIT, ANSWER_LIMIT)));
    }

    /** If the source fails, the member sees a broken upload and stores nothing. */
    <T> T upload(Request request, Upload source, Class<T> reply) throws IOException {
        Exchange exchange = roster.ask(
                request.repeatable(),
                member -> new Exchange(member, request, CONNECT_LIMIT, UPLOAD_ANSWER_LIMIT).connect());
        try {
            source.writeTo(exchange.new Sink(exchange.network(exchange.http::sendChunks)));
            return exchange.read(reply);
        } catch (IOException e) {
            exchange.drop();
            throw e;
        } catch (RuntimeException e) {
            exchange.drop();
            roster.passOver(exchange.member, e);
            throw e;
        }
    }

    /** Returns only if the whole body has arrived. */
    void download(Request request, OutputStream sink) throws IOException {
        byte[] buffer = new byte[CHUNK];
        try (InputStream body = ask(request, exchange -> exchange.connect().open())) {
            for (int count = 0; count >= 0; count = body.read(buffer)) {
                sink.write(buffer, 0, count);
            }
        }
    }

    /** The stored records of a data set as they arrive. Closing the reader before the end drops the rest. */
    RecordReader records(DatasetName name) {
        Request request =
                Request.of("GET", "datasets", name.toString(), "content").with("binary", true);
        return ask(request, exchange -> {
            Exchange.Source body = exchange.connect().open();
            return RecordReader.of(body, body.layout());
        });
    }

    static ApiException outdatedMember() {
        return ApiException.conflict("the member runs an older version of Jobplex: restart it");
    }

    private interface Step<T> {
        T run() throws IOException;
    }

    private final class Exchange {
        private final String id = Long.toHexString(ThreadLocalRandom.current().nextLong());
        private final Endpoint member;
        private final URI url;
        private final boolean repeatable;
        private final HttpCall http;
        private volatile boolean answered;

        Exchange(Endpoint member, Request request, Duration connectLimit, Duration answerLimit) {
            this.member = member;
            url = member.url();
            repeatable = request.repeatable();
            ProcessIdentity process = member.process();
            if (process != null && !process.isAlive()) {
                throw Unreachable.beforeSending("the member at " + url + " has ended");
            }
            http = new HttpCall(member, request, id, connectLimit, answerLimit);
        }

        Exchange connect() {
            try {
                return watched(true, () -> {
                    http.connect();
                    return this;
                });
            } catch (IOException e) {
                drop();
                throw NetworkFaults.ofConnecting(url, e);
            }
        }

        Exchange send(byte[] body) {
            connect().network(() -> {
                http.sendBody(body.length).write(body);
                return body;
            });
            return this;
        }

        Source open() {
            return new Source(network(this::body));
        }

        private <T> T watched(boolean impatiently, Step<T> step) throws IOException {
            return roster.hasSeveral() ? roster.watch(member, impatiently, step::run) : step.run();
        }

        private void drop() {
            http.drop();
        }

        <T> T read(Class<T> reply) {
            return parse(network(this::wholeBody), reply);
        }

        private byte[] wholeBody() throws IOException {
            byte[] whole = body().readAllBytes();
            drop();
            return whole;
        }

        private HttpReply body() throws IOException {
            HttpReply reply;
            try {
                reply = http.reply();
            } catch (ProtocolException e) {
                drop();
                throw notAMember();
            }
            answered = true;
            if (reply.status() == OK) {
                return reply;
            }
            try {
                byte[] error = "application/json".equals(reply.header("Content-Type"))
                        ? reply.readNBytes(LONGEST_ERROR)
                        : null;
                if (reply.status() == UNAUTHORIZED) {
                    throw unauthorized(error);
                }
                throw error == null
                        ? Unreachable.afterSending(
                                url + " answers with HTTP status " + reply.status() + ", not as a member")
                        : refusal(error);
            } finally {
                drop();
            }
        }

        private ApiException unauthorized(byte @Nullable [] error) {
            if (member.token().isEmpty()) {
                return new ApiException(
                        ApiException.Kind.UNAUTHORIZED, "the member at " + url + " refuses the name or the password");
            }
            String cause = error == null
                    ? Secret.kindOf(member.token()).map(Secret::whyRefused).orElse("sign in with 'jobplex login'")
                    : refusal(error).getMessage();
            return new ApiException(
                    ApiException.Kind.UNAUTHORIZED,
                    "the member at " + url + " refuses the token: " + cause + "; JOBPLEX_TOKEN can supply another");
        }

        private <T> T network(Step<T> step) {
            try {
                return watched(repeatable, step);
            } catch (IOException e) {
                drop();
                Optional<RuntimeException> reason =
                        e instanceof SocketTimeoutException ? Optional.empty() : recordedFailure();
                throw reason.orElseGet(() -> Unreachable.afterSending("lost the member at " + url + ": "
                                + (answered || member.process() != null ? e.getMessage() : NetworkFaults.ofSilence(e)))
                        .because(e));
            }
        }

        /** A member breaks the connection to refuse a long transfer, and keeps the reason for the asking. */
        private Optional<RuntimeException> recordedFailure() {
            try {
                var question = new Exchange(member, Request.of("GET", "failures", id), CONNECT_LIMIT, CONNECT_LIMIT);
                question.http.connect();
                return Optional.of(refusal(question.wholeBody()));
            } catch (ApiException e) {
                return e.kind() == ApiException.Kind.UNAUTHORIZED ? Optional.of(e) : Optional.empty();
            } catch (IOException | Unreachable e) {
                return Optional.empty();
            }
        }

        private final class Source extends InputStream {
            private final HttpReply body;

            Source(HttpReply body) {
                this.body = body;
            }

            Layout layout() {
                String recfm = body.header("X-Recfm");
                String lrecl = body.header("X-Lrecl");
                String encoding = body.header("X-Encoding");
                if (recfm == null || lrecl == null || encoding == null) {
                    drop();
                    throw outdatedMember();
                }
                return new Layout(RecordFormat.valueOf(recfm), Integer.parseInt(lrecl), CodePage.named(encoding));
            }

            @Override
            public int read() {
                return network(body::read);
            }

            @Override
            public int read(byte[] buffer, int offset, int length) {
                return network(() -> body.read(buffer, offset, length));
            }

            @Override
            public void close() {
                drop();
            }
        }

        private final class Sink extends OutputStream {
            private final OutputStream out;

            Sink(OutputStream out) {
                this.out = out;
            }

            @Override
            public void write(int b) {
                write(new byte[] {(byte) b}, 0, 1);
            }

            @Override
            public void write(byte[] buffer, int offset, int length) {
                network(() -> {
                    out.write(buffer, offset, length);
                    return length;
                });
            }
        }

        private ApiException refusal(byte[] json) {
            ApiException.Body body = parse(json, ApiException.Body.class);
            if (body.kind() == null || body.message() == null) {
                throw notAMember();
            }
            return new ApiException(body.kind(), body.message());
        }

        private <T> T parse(byte[] json, Class<T> type) {
            try {
                return RecordJson.read(json, type);
            } catch (IOException e) {
                throw notAMember();
            }
        }

        private Unreachable notAMember() {
            return Unreachable.afterSending(url + " does not answer as a member does");
        }
    }
}
