package dev.jobplex.member.http;

import dev.jobplex.access.Ability;
import dev.jobplex.access.AccessDenied;
import dev.jobplex.access.Authority;
import dev.jobplex.catalog.CatalogException;
import dev.jobplex.catalog.NotAuthorized;
import dev.jobplex.catalog.VersionConflict;
import dev.jobplex.glm.LockException;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.ApiException.Kind;
import dev.jobplex.member.api.Json;
import dev.jobplex.member.zosmf.ZosmfError;
import dev.jobplex.records.RecordException;
import dev.jobplex.spool.SpoolException;
import dev.jobplex.store.DiskFullException;
import dev.jobplex.store.StoreException;
import io.undertow.io.UndertowOutputStream;
import io.undertow.server.HttpServerExchange;
import io.undertow.util.AttachmentKey;
import io.undertow.util.Headers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.xnio.IoUtils;

/**
 * Turns a failure into a JSON error. One in the middle of a long upload or download has to break the connection, and
 * most clients then cannot read a reply, so the latest failures can be fetched by the id that the request carried.
 */
final class Failures {
    private static final Logger LOG = LoggerFactory.getLogger(Failures.class);
    private static final String REQUEST_ID = "X-Request-Id";
    private static final AttachmentKey<Authority> CALLER = AttachmentKey.create(Authority.class);
    private static final AttachmentKey<Boolean> CHANGING = AttachmentKey.create(Boolean.class);
    private static final int LONGEST_ID = 64;
    private static final int REMEMBERED = 256;
    private static final Duration LINGER = Duration.ofMillis(500);
    private static final Duration BETWEEN_OUTAGE_LINES = Duration.ofSeconds(30);

    private record Request(String user, String id) {}

    private final Map<Request, ApiException.Body> latest = new LinkedHashMap<>();
    private long outageLogged = System.nanoTime() - BETWEEN_OUTAGE_LINES.toNanos();

    Route route() {
        return Route.of(
                "GET",
                "failures/*",
                Ability.SEE_SITE,
                call -> call.reply(recall(new Request(call.caller().user(), call.argument(0)))));
    }

    /** Notes whose request this is. Nobody else can fetch its failure. */
    static void attribute(HttpServerExchange exchange, Authority caller) {
        exchange.putAttachment(CALLER, caller);
    }

    /** Notes that the request has reached a route that changes something. Until then, it has done nothing. */
    static void beginChange(HttpServerExchange exchange) {
        exchange.putAttachment(CHANGING, true);
    }

    static RuntimeException noRoute(HttpServerExchange exchange) {
        String method = exchange.getRequestMethod().toString();
        return Target.zosmfPath(exchange.getRequestURI())
                .<RuntimeException>map(path -> ZosmfError.noRoute(method, path))
                .orElseGet(() -> ApiException.notFound("no such request: " + method + " " + exchange.getRequestURI()));
    }

    void report(HttpServerExchange exchange, Throwable failure) {
        if (failure instanceof ZosmfError error) {
            send(exchange, error.status(), error.report());
            return;
        }
        ApiException refusal = explain(failure, exchange.getAttachment(CHANGING) == null);
        if (refusal.kind() == Kind.INTERNAL || refusal.kind() == Kind.DISK_FULL) {
            LOG.error("{} {} failed", exchange.getRequestMethod(), exchange.getRequestURI(), failure);
        } else if (isOutage(refusal.getCause()) && isTimeToLogOutage()) {
            LOG.warn("Requests are refused: {}", refusal.getMessage());
        }
        String id = exchange.getRequestHeaders().getFirst(REQUEST_ID);
        Authority caller = exchange.getAttachment(CALLER);
        if (caller != null && id != null && id.length() <= LONGEST_ID) {
            remember(new Request(caller.user(), id), refusal.body());
        }
        send(exchange, caller == null ? forStranger(refusal) : refusal);
    }

    /** The cause of an outage or a fault names the site's servers and files. */
    private static ApiException forStranger(ApiException refusal) {
        return switch (refusal.kind()) {
            case UNAVAILABLE ->
                new ApiException(Kind.UNAVAILABLE, "the member cannot check credentials for now; try again");
            case IN_DOUBT ->
                new ApiException(Kind.IN_DOUBT, "the member has lost its spool; the request may have taken effect");
            case INTERNAL -> new ApiException(Kind.INTERNAL, "the member failed (see logs/member.log)");
            default -> refusal;
        };
    }

    static void send(HttpServerExchange exchange, ApiException refusal) {
        send(exchange, refusal.kind().httpStatus(), describe(exchange, refusal));
    }

    /** Says when to try again, if that may help, and gives the body in the shape that the caller expects. */
    static Object describe(HttpServerExchange exchange, ApiException refusal) {
        boolean passes = refusal.kind().isPassing() || refusal.kind() == Kind.SLOW_DOWN;
        if (passes && !exchange.getResponseHeaders().contains(Headers.RETRY_AFTER)) {
            exchange.getResponseHeaders().put(Headers.RETRY_AFTER, 1);
        }
        return Target.zosmfPath(exchange.getRequestURI()).isPresent()
                ? ZosmfError.of(refusal).report()
                : refusal.body();
    }

    private static void send(HttpServerExchange exchange, int status, Object error) {
        try {
            if (exchange.isResponseStarted()) {
                IoUtils.safeClose(exchange.getConnection());
                return;
            }
            byte[] body = Json.MAPPER.writeValueAsBytes(error);
            var out = (UndertowOutputStream) exchange.getOutputStream();
            out.resetBuffer();
            exchange.setStatusCode(status);
            exchange.getResponseHeaders().remove(Headers.CONTENT_ENCODING);
            exchange.getResponseHeaders().remove(Headers.ETAG);
            exchange.getResponseHeaders().put(Headers.CONTENT_TYPE, Call.JSON);
            out.write(body);
            out.close();
            discardUpload(exchange);
        } catch (IOException callerGone) {
            IoUtils.safeClose(exchange.getConnection());
        }
    }

    /** Most clients read the reply only after sending everything. One that needs long for that is cut off. */
    private static void discardUpload(HttpServerExchange exchange) throws IOException {
        if (exchange.isRequestComplete()) {
            return;
        }
        var cutOff = exchange.getIoThread()
                .executeAfter(
                        () -> IoUtils.safeClose(exchange.getConnection()), LINGER.toMillis(), TimeUnit.MILLISECONDS);
        try {
            exchange.getInputStream().close();
        } finally {
            cutOff.remove();
        }
    }

    private static boolean isOutage(@Nullable Throwable failure) {
        return failure instanceof StoreException || failure instanceof LockException;
    }

    /** Clients ask again many times a second for as long as an outage lasts. */
    private synchronized boolean isTimeToLogOutage() {
        boolean due = System.nanoTime() - outageLogged >= BETWEEN_OUTAGE_LINES.toNanos();
        outageLogged = due ? System.nanoTime() : outageLogged;
        return due;
    }

    private static ApiException explain(Throwable failure, boolean onlyReads) {
        String message = String.valueOf(failure.getMessage());
        if (failure instanceof ApiException refusal) {
            return refusal;
        }
        if (failure instanceof CatalogException refusal) {
            return new ApiException(kindOf(refusal.reason()), message);
        }
        if (failure instanceof SpoolException refusal) {
            return new ApiException(kindOf(refusal.reason()), message);
        }
        if (failure instanceof AccessDenied || failure instanceof NotAuthorized) {
            return new ApiException(Kind.FORBIDDEN, message);
        }
        if (failure instanceof VersionConflict) {
            return ApiException.conflict(message);
        }
        if (failure instanceof RecordException || failure instanceof Call.ConnectionLost) {
            return ApiException.badInput(message);
        }
        if (failure instanceof UncheckedIOException wrapper && wrapper.getCause() != null) {
            return explain(wrapper.getCause(), onlyReads);
        }
        if (failure instanceof InterruptedException) {
            return new ApiException(Kind.STOPPING, "the member is stopping");
        }
        if (isOutage(failure) && !DiskFullException.caused(failure)) {
            return onlyReads
                    ? new ApiException(Kind.UNAVAILABLE, message + "; try again", failure)
                    : new ApiException(Kind.IN_DOUBT, message + "; the request may have taken effect", failure);
        }
        return DiskFullException.caused(failure)
                ? new ApiException(Kind.DISK_FULL, "the member's disk is full: free some space and try again")
                : new ApiException(Kind.INTERNAL, "the member failed: " + message + " (see logs/member.log)");
    }

    private static Kind kindOf(CatalogException.Reason reason) {
        return switch (reason) {
            case NOT_FOUND, MEMBER_NOT_FOUND -> Kind.NOT_FOUND;
            case DUPLICATE, IN_USE, NOT_EMPTY -> Kind.CONFLICT;
            case NOT_AUTHORIZED -> Kind.FORBIDDEN;
            case INVALID -> Kind.BAD_INPUT;
        };
    }

    private static Kind kindOf(SpoolException.Reason reason) {
        return switch (reason) {
            case NOT_FOUND -> Kind.NOT_FOUND;
            case WRONG_STATE, SUPERSEDED -> Kind.CONFLICT;
            case BAD_REQUEST -> Kind.BAD_INPUT;
        };
    }

    private synchronized void remember(Request request, ApiException.Body failure) {
        latest.put(request, failure);
        if (latest.size() > REMEMBERED) {
            latest.remove(latest.keySet().iterator().next());
        }
    }

    private synchronized ApiException.Body recall(Request request) {
        ApiException.Body failure = latest.get(request);
        if (failure == null) {
            throw ApiException.notFound("no failure is known of request " + request.id());
        }
        return failure;
    }
}
