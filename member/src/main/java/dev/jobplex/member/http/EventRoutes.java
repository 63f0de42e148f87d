package dev.jobplex.member.http;

import dev.jobplex.access.Ability;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.EventPage;
import dev.jobplex.member.api.EventQuery;
import dev.jobplex.member.api.EventService;
import io.undertow.server.Connectors;
import io.undertow.server.HttpHandler;
import io.undertow.server.HttpServerExchange;
import io.undertow.util.AttachmentKey;
import io.undertow.util.SameThreadExecutor;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/**
 * /events. A request that waits gives its thread back, and is then served anew from its credentials on. So it gets
 * nothing under a token or a role that has been taken away meanwhile.
 */
final class EventRoutes {
    private static final String PATH = "events";
    private static final int USUAL_PAGE = 100;
    private static final int MOST_WAITS = 256;
    private static final int MOST_WAITS_OF_A_USER = 64;

    /** The cursor to go on from, on a request that has waited. */
    private static final AttachmentKey<String> RESUMED = AttachmentKey.create(String.class);

    private final HttpHandler dispatcher;
    private final Map<String, Integer> waitsByUser = new HashMap<>();
    private int waits;

    /** A wait keeps its place until it is answered, which bounds these. */
    private final Executor threads = Executors.newCachedThreadPool(task -> {
        var thread = new Thread(task, "http-events");
        thread.setDaemon(true);
        return thread;
    });

    EventRoutes(HttpHandler dispatcher) {
        this.dispatcher = dispatcher;
    }

    /** Following is no sign that a user is there. */
    static boolean follows(HttpServerExchange exchange) {
        return exchange.getRequestURI().equals(Route.API + PATH);
    }

    List<Route> routes() {
        return List.of(Route.of(
                "GET",
                PATH,
                Ability.SEE_SITE,
                this::follow,
                "pattern",
                "type",
                "job",
                "owner",
                "after",
                "timeout-ms",
                "limit"));
    }

    private void follow(Call call) throws IOException, InterruptedException {
        Target target = call.target();
        String resumed = call.exchange().getAttachment(RESUMED);
        var query = new EventQuery(
                target.all("pattern"),
                target.listed("type"),
                target.listed("job"),
                target.listed("owner"),
                resumed == null ? target.text("after") : resumed,
                (int) target.number("limit", USUAL_PAGE, 1, EventPage.LARGEST));
        long millis = target.number("timeout-ms", 0, 0, EventQuery.LONGEST_WAIT.toMillis());
        EventService events = call.desk().events();
        EventPage page = events.read(query);
        boolean nothing = page.events().isEmpty() && page.gap() == null;
        if (nothing && millis > 0 && query.after() != null && resumed == null) {
            serveLater(call, events, query.from(page.cursor()), Duration.ofMillis(millis));
        } else {
            call.reply(page);
        }
    }

    private void serveLater(Call call, EventService events, EventQuery query, Duration longest)
            throws InterruptedException {
        HttpServerExchange exchange = call.exchange();
        String user = call.caller().user();
        if (!beginWait(user)) {

            throw new ApiException(
                    ApiException.Kind.UNAVAILABLE,
                    "the member serves " + MOST_WAITS + " followers of events, and " + MOST_WAITS_OF_A_USER
                            + " of one user; try again");
        }
        CompletableFuture<String> cursor;
        try {
            cursor = events.await(query, longest);
        } catch (InterruptedException | RuntimeException e) {
            endWait(user);
            throw e;
        }
        // Undertow runs this once the present thread has let go of the request.
        exchange.dispatch(SameThreadExecutor.INSTANCE, () -> resumeAt(cursor, exchange, user));
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void resumeAt(CompletableFuture<String> cursor, HttpServerExchange exchange, String user) {
        cursor.whenCompleteAsync(
                (position, abandoned) -> {
                    try {
                        if (abandoned == null && exchange.getConnection().isOpen()) {
                            exchange.putAttachment(RESUMED, position);
                            Connectors.executeRootHandler(dispatcher, exchange);
                        }
                    } finally {
                        endWait(user);
                    }
                },
                threads);
    }

    private synchronized boolean beginWait(String user) {
        if (waits == MOST_WAITS || waitsByUser.getOrDefault(user, 0) == MOST_WAITS_OF_A_USER) {
            return false;
        }
        waits++;
        waitsByUser.merge(user, 1, Integer::sum);
        return true;
    }

    private synchronized void endWait(String user) {
        waits--;
        waitsByUser.computeIfPresent(user, (name, count) -> count == 1 ? null : count - 1);
    }
}
