package dev.jobplex.member.http;

import dev.jobplex.access.AccountException;
import dev.jobplex.access.Authority;
import dev.jobplex.access.TooManyAttempts;
import dev.jobplex.catalog.CatalogException;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.ApiException.Kind;
import dev.jobplex.member.api.Backend;
import dev.jobplex.member.api.MemberService;
import io.undertow.server.HttpHandler;
import io.undertow.server.HttpServerExchange;
import io.undertow.util.Headers;
import io.undertow.util.HttpString;
import io.undertow.util.StatusCodes;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds a request's route, checks that the caller may take it, and hands it over. It runs on a thread that may block. */
final class Dispatcher implements HttpHandler {
    /** A reply is data, whatever a job or a data set has put in it. The console's own files set others. */
    private static final Map<HttpString, String> INERT = Map.of(
            new HttpString("X-Content-Type-Options"),
            "nosniff",
            new HttpString("Content-Security-Policy"),
            "default-src 'none'; frame-ancestors 'none'; sandbox",
            new HttpString("Cross-Origin-Resource-Policy"),
            "same-origin",
            Headers.CACHE_CONTROL,
            "no-store");

    private final Traffic traffic;
    private final Authenticator authenticator;
    private final Failures failures = new Failures();
    private final SecurityLog usersRefusals = new SecurityLog("refusals of users");
    private final SecurityLog strangersRefusals = new SecurityLog("refusals of unknown callers");
    private final List<Route> routes;
    private volatile Offer offer = new Offer(null, "the member is starting");

    /** @param absence why there is no backend, if there is none */
    private record Offer(@Nullable Backend backend, String absence) {}

    Dispatcher(String token, MemberService member, Traffic traffic) {
        this.traffic = traffic;
        authenticator = new Authenticator(token, this::backend);
        routes = Routes.all(member, authenticator, failures, this);
    }

    List<Route> routes() {
        return routes;
    }

    void serve(Backend backend) {
        offer = new Offer(backend, "");
    }

    void suspend(String reason) {
        offer = new Offer(null, reason);
    }

    boolean isSuspended() {
        return offer.backend() == null;
    }

    Backend backend() {
        Offer now = offer;
        if (now.backend() == null) {
            throw new ApiException(Kind.UNAVAILABLE, now.absence());
        }
        return now.backend();
    }

    @Override
    public void handleRequest(HttpServerExchange exchange) {
        exchange.startBlocking();
        INERT.forEach(exchange.getResponseHeaders()::put);
        if (!traffic.enter()) {
            exchange.setPersistent(false);
            Failures.send(exchange, new ApiException(Kind.STOPPING, "the member is stopping"));
            return;
        }
        String reason = "";
        try {
            route(exchange);
        } catch (IOException | CatalogException | InterruptedException | RuntimeException | OutOfMemoryError e) {
            failures.report(exchange, asRefusal(exchange, e));
            reason = ": " + e.getMessage();
        } finally {
            traffic.leave();
        }
        if (exchange.getStatusCode() == StatusCodes.FORBIDDEN) {
            logRefusal(exchange, reason);
        }
    }

    /** Adds the headers and the log entry that go with a failure of access. */
    private Throwable asRefusal(HttpServerExchange exchange, Throwable failure) {
        String message = String.valueOf(failure.getMessage());
        if (failure instanceof TooManyAttempts slowed) {
            exchange.getResponseHeaders().put(Headers.RETRY_AFTER, slowed.seconds());
            return new ApiException(Kind.SLOW_DOWN, message);
        }
        if (failure instanceof AccountException refused) {
            return switch (refused.reason()) {
                case INVALID -> ApiException.badInput(message);
                case NOT_FOUND -> ApiException.notFound(message);
                case CONFLICT -> ApiException.conflict(message);
            };
        }
        if (failure instanceof ApiException refusal && refusal.kind() == Kind.UNAUTHORIZED) {
            // Never Basic, for which a browser would ask the user, and then send the password by itself.
            exchange.getResponseHeaders().put(Headers.WWW_AUTHENTICATE, "Bearer realm=\"jobplex\"");
        }
        return failure;
    }

    private void logRefusal(HttpServerExchange exchange, String reason) {
        String who = Authenticator.proofOf(exchange)
                .map(proof -> proof.authority().user())
                .orElse(null);
        SecurityLog log = who == null ? strangersRefusals : usersRefusals;
        log.note(
                who,
                Authenticator.address(exchange),
                "was refused " + exchange.getRequestMethod() + " " + exchange.getRequestURI() + reason);
    }

    private void route(HttpServerExchange exchange) throws IOException, CatalogException, InterruptedException {
        Target target = Target.parse(exchange.getRequestURI(), exchange.getQueryString());
        String method = exchange.getRequestMethod().toString();
        Route route = routes.stream()
                .filter(each -> each.method().equals(method) && each.matches(target.segments()))
                .findFirst()
                .orElse(null);
        boolean mayBeLinkedTo = route != null && route.need() == null && method.equals("GET");
        // No page has the home token, and its holder's client may send any Origin.
        if (!mayBeLinkedTo && !authenticator.bearsHomeToken(exchange)) {
            CrossSite.requireOwnOrigin(exchange.getRequestHeaders());
        }
        if (route == null) {
            authenticator.identify(exchange);
            throw Failures.noRoute(exchange);
        }
        Authority caller = null;
        if (route.need() != null) {
            caller = authenticator.identify(exchange).authority();
            Failures.attribute(exchange, caller);
            caller.require(route.need());
        }
        for (String name : target.query().keySet()) {
            if (!route.parameters().contains(name)) {
                throw ApiException.badInput("unknown parameter " + name);
            }
        }
        if (!route.onlyReads()) {
            Failures.beginChange(exchange);
        }
        route.action()
                .serve(new Call(exchange, target, route.arguments(target.segments()), caller, this::backend, traffic));
    }
}
