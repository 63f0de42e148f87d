package dev.jobplex.cli;

import dev.jobplex.member.api.AlreadyRunning;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.Json;
import dev.jobplex.member.api.MemberOptions;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A command's hold on a member. One that may host starts a member in this process when none runs, and outlasts a
 * member that goes away by finding the next one or becoming it. Any waits for a member that says it will serve
 * again, and goes on with another member of a cluster.
 */
final class Session implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofMillis(50);
    private static final Duration LONG_PAUSE = Duration.ofMillis(250);
    private static final Duration QUIET = Duration.ofSeconds(5);
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Context context;
    private final @Nullable MemberOptions hosting;
    private Host.@Nullable Hosted hosted;
    private @Nullable Connection cluster;
    private @Nullable Duration limit;
    private boolean closed;

    interface Action<T> {
        T on(Connection member) throws IOException;
    }

    private Session(Context context, @Nullable MemberOptions hosting) {
        this.context = context;
        this.hosting = context.isRemote() ? null : hosting;
    }

    static Session withRunningMember(Context context) {
        return new Session(context, null);
    }

    static Session forJobs(Context context) {
        return new Session(context, new MemberOptions(0, null, true));
    }

    static Session forDatasets(Context context) {
        return new Session(context, new MemberOptions(0, 0, true));
    }

    <T> T call(Request request, Class<T> reply) throws IOException, InterruptedException {
        return attempt(member -> member.call(request, reply), request.repeatable());
    }

    /** @param body goes as JSON */
    <T> T send(Request request, Object body, Class<T> reply) throws IOException, InterruptedException {
        byte[] json = Json.MAPPER.writeValueAsBytes(body);
        return attempt(member -> member.call(request, json, reply), request.repeatable());
    }

    /** For a question that is not worth a wait. Empty if no member serves just now, or it refuses. */
    <T> Optional<T> ifAnswered(Action<T> question) throws IOException, InterruptedException {
        limitPatience(Duration.ZERO);
        try {
            return Optional.of(repeatable(question));
        } catch (ApiException | Unreachable | AlreadyRunning away) {
            return Optional.empty();
        } finally {
            limitPatience(null);
        }
    }

    /** For an action that is harmless when done twice. */
    <T> T repeatable(Action<T> action) throws IOException, InterruptedException {
        return attempt(action, true);
    }

    /** An action that is not repeatable is tried again only when it is certain that the member did nothing. */
    <T> T attempt(Action<T> action, boolean repeatable) throws IOException, InterruptedException {
        long start = System.nanoTime();
        long heard = start;
        boolean told = false;
        while (true) {
            try {
                return action.on(hosting == null ? running() : findOrHost(hosting));
            } catch (ApiException | Unreachable | AlreadyRunning e) {
                if (e instanceof ApiException refusal && !isFaultOfOwnSpool(refusal)) {
                    // A member that answers is worth waiting for, however long its last jobs or its servers take.
                    heard = System.nanoTime();
                }
                if (!mayPass(e, repeatable) || isPast(heard, PATIENCE) || (limit != null && isPast(start, limit))) {
                    throw e;
                }
                if (!told && isPast(start, QUIET)) {
                    told = true;
                    context.terminal()
                            .note(
                                    hosting == null || e instanceof ApiException
                                            ? "Waiting for a member that can serve: " + e.getMessage()
                                            : "Waiting for the member on "
                                                    + context.home().path() + " to start or stop.");
                }
            }
            Thread.sleep((isPast(start, QUIET) ? LONG_PAUSE : PAUSE).toMillis());
        }
    }

    /** Bounds the wait of each later action for a member that can serve; null lifts the bound. */
    void limitPatience(@Nullable Duration longest) {
        limit = longest;
    }

    /** A single machine has no server that could come back, and a damaged spool stays so. */
    private boolean isFaultOfOwnSpool(ApiException refusal) {
        return refusal.kind() != ApiException.Kind.STOPPING
                && !context.isRemote()
                && context.home().holdsSpool();
    }

    private boolean mayPass(RuntimeException failure, boolean repeatable) {
        if (failure instanceof AlreadyRunning) {
            return true;
        }
        boolean passes = failure instanceof Unreachable lost
                ? !lost.isForGood() && (hosting != null || cluster != null)
                : ((ApiException) failure).kind().isPassing();
        return passes && (repeatable || Roster.didNothing(failure)) && !isClosed();
    }

    private static boolean isPast(long since, Duration time) {
        return System.nanoTime() - since >= time.toNanos();
    }

    private Connection running() throws IOException {
        return cluster != null ? cluster : kept(context.member());
    }

    /** A connection to several members knows which of them serves. */
    private Connection kept(Connection found) {
        if (found.hasSeveralMembers()) {
            cluster = found;
        }
        return found;
    }

    private synchronized Connection findOrHost(MemberOptions options) throws IOException {
        if (closed) {
            throw Unreachable.beforeSending("interrupted");
        }
        Optional<Connection> running = cluster != null ? Optional.of(cluster) : context.findMember();
        if (running.isPresent()) {
            return kept(running.get());
        }
        context.requireSingleMachine();
        host(options);
        return context.member();
    }

    /** Starts a member that ends with this session. */
    synchronized Host.Hosted host(MemberOptions options) throws IOException {
        hosted = context.host().start(context.home(), options);
        return hosted;
    }

    synchronized boolean isHosting() {
        return hosted != null;
    }

    private synchronized boolean isClosed() {
        return closed;
    }

    /** Drains the member that this process runs, if it runs one. */
    @Override
    public synchronized void close() {
        closed = true;
        if (hosted != null) {
            hosted.close();
            hosted = null;
        }
    }
}
