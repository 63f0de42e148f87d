package dev.jobplex.member.http;

import dev.jobplex.catalog.CatalogException;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.ApiException.Kind;
import io.undertow.server.HttpHandler;
import io.undertow.server.HttpServerExchange;
import io.undertow.util.Headers;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the token, then hands a request to its route. It runs on a thread that may block. */
final class Dispatcher implements HttpHandler {
    private static final String SCHEME = "Bearer ";

    private final byte[] token;
    private final Traffic traffic;
    private final Failures failures = new Failures();
    private volatile Offer offer = new Offer(List.of(), null);

    /** @param absence why any other request cannot be served now; null if these are all that there are */
    private record Offer(List<Route> routes, @Nullable String absence) {}

    Dispatcher(String token, Traffic traffic) {
        this.token = token.getBytes(StandardCharsets.UTF_8);
        this.traffic = traffic;
    }

    void offer(List<Route> routes, @Nullable String absence) {
        offer = new Offer(
                Stream.concat(routes.stream(), Stream.of(failures.route())).toList(), absence);
    }

    boolean isPartial() {
        return offer.absence() != null;
    }

    @Override
    public void handleRequest(HttpServerExchange exchange) {
        exchange.startBlocking();
        if (!presentsToken(exchange)) {
            exchange.getResponseHeaders().put(Headers.WWW_AUTHENTICATE, "Bearer realm=\"jobplex\"");
            Failures.send(
                    exchange,
                    new ApiException(
                            Kind.UNAUTHORIZED, "the member wants the token in its home folder's file 'token'"));
        } else if (!traffic.enter()) {
            exchange.setPersistent(false);
            Failures.send(exchange, new ApiException(Kind.STOPPING, "the member is stopping"));
        } else {
            try {
                serve(exchange);
            } catch (IOException | CatalogException | InterruptedException | RuntimeException | OutOfMemoryError e) {
                failures.report(exchange, e);
            } finally {
                traffic.leave();
            }
        }
    }

    private boolean presentsToken(HttpServerExchange exchange) {
        String header = exchange.getRequestHeaders().getFirst(Headers.AUTHORIZATION);
        return header != null
                && header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
                && MessageDigest.isEqual(header.substring(SCHEME.length()).getBytes(StandardCharsets.UTF_8), token);
    }

    private void serve(HttpServerExchange exchange) throws IOException, CatalogException, InterruptedException {
        Target target = Target.parse(exchange.getRequestURI(), exchange.getQueryString());
        String method = exchange.getRequestMethod().toString();
        Offer now = offer;
        Route route = now.routes().stream()
                .filter(r -> r.method().equals(method) && r.matches(target.segments()))
                .findFirst()
                .orElseThrow(() -> now.absence() != null
                        ? new ApiException(Kind.UNAVAILABLE, now.absence())
                        : ApiException.notFound("no such request: " + method + " " + exchange.getRequestURI()));
        for (String name : target.query().keySet()) {
            if (!route.parameters().contains(name)) {
                throw ApiException.badInput("unknown parameter " + name);
            }
        }
        route.action().serve(new Call(exchange, target, traffic));
    }
}
