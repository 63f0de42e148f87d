package dev.jobplex.member.http;

import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.Json;
import dev.jobplex.net.Addresses;
import dev.jobplex.net.Refusals;
import io.undertow.server.HttpHandler;
import io.undertow.server.HttpServerExchange;
import io.undertow.util.Headers;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.xnio.IoUtils;
import org.xnio.XnioExecutor;

/** Settles where a request is from, and gives it a thread or turns it away. It runs on the I/O thread, and never blocks. */
final class Reception implements HttpHandler {
    private static final int IDLE_THREAD_SECONDS = 15;
    private static final Duration LINGER = Duration.ofSeconds(2);

    private final HttpOptions options;
    private final String token;
    private final HttpHandler next;
    private final Semaphore free;
    private final Refusals strangers = new Refusals("it is not in http.allow");
    private final Refusals surplus = new Refusals("all of http.most-requests are under way");

    /** They end when idle. Shutting them down would log an error for a late request. */
    private final Executor threads = new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            IDLE_THREAD_SECONDS,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            Reception::requestThread);

    Reception(HttpOptions options, String token, HttpHandler next) {
        this.options = options;
        this.token = token;
        this.next = next;
        this.free = new Semaphore(options.limits().requests());
    }

    boolean isCrowded() {
        return free.availablePermits() == 0;
    }

    @Override
    public void handleRequest(HttpServerExchange exchange) throws IOException {
        try {
            admit(exchange);
        } catch (ApiException refusal) {
            refuse(exchange, refusal);
            return;
        }
        exchange.dispatch(this::runAndRelease, next);
    }

    /** Answers on a connection that is one too many, and ends it. */
    static void turnAway(HttpServerExchange exchange) throws IOException {
        exchange.setPersistent(false);
        refuse(
                exchange,
                new ApiException(
                        ApiException.Kind.UNAVAILABLE,
                        "the member is busy with too many other connections; try again"));
    }

    private void admit(HttpServerExchange exchange) {
        if (options.tls() != null && exchange.getConnection().getSslSessionInfo() == null) {
            throw ApiException.badInput("this port speaks TLS: call it with https://");
        }
        HttpOptions.Callers callers = options.callers();
        InetAddress peer = exchange.getSourceAddress().getAddress();
        boolean proxied = callers.proxies().contains(peer);
        if (proxied) {
            Forwarding.apply(exchange, callers.proxies());
        }
        InetAddress caller = exchange.getSourceAddress().getAddress();
        if (!caller.equals(peer) && !callers.allowed().contains(caller)) {
            strangers.add(caller);
            throw new ApiException(
                    ApiException.Kind.FORBIDDEN,
                    "the address " + caller.getHostAddress() + " is not in the member's http.allow");
        }
        boolean namesAreUnknown = proxied && callers.hosts().isEmpty();
        if (options.tls() == null && options.address().getAddress().isLoopbackAddress() && !namesAreUnknown) {
            requireOwnHost(exchange);
        }
        if (!free.tryAcquire()) {
            surplus.add(caller);
            throw new ApiException(
                    ApiException.Kind.UNAVAILABLE,
                    "the member is busy with " + options.limits().requests() + " other requests; try again");
        }
    }

    /**
     * A web page whose own name has been made to resolve to loopback could otherwise guess passwords through the
     * browser. No such page has the home token, so a proxy for its holder needs no setting.
     */
    private void requireOwnHost(HttpServerExchange exchange) {
        String header = Objects.requireNonNullElse(exchange.getRequestHeaders().getFirst(Headers.HOST), "");
        String host = header.replaceFirst(":[0-9]*$", "").toLowerCase(Locale.ROOT);
        if (isPublicName(host)
                && !Authenticator.bears(exchange, token)
                && !host.equalsIgnoreCase(options.hostName())
                && !options.callers().hosts().contains(host)) {
            throw new ApiException(
                    ApiException.Kind.FORBIDDEN,
                    "the member is not known by the name in the Host header; add that name to http.hosts in its settings");
        }
    }

    private static boolean isPublicName(String host) {
        return host.contains(".")
                && !host.endsWith(".localhost")
                && Addresses.literal(host).isEmpty();
    }

    private void runAndRelease(Runnable request) {
        threads.execute(() -> {
            try {
                request.run();
            } finally {
                free.release();
            }
        });
    }

    /** Most clients read the reply only after sending everything. One that needs long for that is cut off. */
    private static void refuse(HttpServerExchange exchange, ApiException refusal) throws IOException {
        XnioExecutor.Key cutOff = exchange.getIoThread()
                .executeAfter(
                        () -> IoUtils.safeClose(exchange.getConnection()), LINGER.toMillis(), TimeUnit.MILLISECONDS);
        exchange.addExchangeCompleteListener((done, rest) -> {
            cutOff.remove();
            rest.proceed();
        });
        exchange.setStatusCode(refusal.kind().httpStatus());
        exchange.getResponseHeaders().put(Headers.CONTENT_TYPE, Call.JSON);
        exchange.getResponseSender()
                .send(ByteBuffer.wrap(Json.MAPPER.writeValueAsBytes(Failures.describe(exchange, refusal))));
    }

    private static Thread requestThread(Runnable task) {
        var thread = new Thread(task, "http-request");
        thread.setDaemon(true);
        return thread;
    }
}
