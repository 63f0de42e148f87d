package dev.jobplex.cli;

import dev.jobplex.cli.Endpoint.Health;
import dev.jobplex.member.api.ApiException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The members that a command may call. It keeps to one for as long as that serves, and then finds another. */
final class Roster {
    /** How long the first member has to answer before the others are asked too. */
    private static final Duration HEAD_START = Duration.ofMillis(300);

    private static final Duration LONGEST_SEARCH = Duration.ofSeconds(10);
    private static final Duration SEARCH_POLL = Duration.ofMillis(5);
    private static final Duration CHECK_EVERY = Duration.ofMillis(700);
    private static final Duration SHORT_SILENCE = Duration.ofMillis(1300);

    /** Above the usual failure timeout, after which a member that wakes up can no longer carry the request out. */
    private static final Duration LONG_SILENCE = Duration.ofSeconds(15);

    interface Source {
        /** Leaves out members that are known to be dead. */
        List<Endpoint> members() throws IOException;
    }

    private final Source source;
    private final String nobody;
    private final boolean several;
    private final Set<Endpoint> passedOver = new HashSet<>();
    private @Nullable Endpoint chosen;

    private Roster(Source source, String nobody, @Nullable Endpoint only) {
        this.source = source;
        this.nobody = nobody;
        this.several = only == null;
        this.chosen = only;
    }

    static Roster of(Endpoint only) {
        return new Roster(() -> List.of(only), "", only);
    }

    /** @param nobody what to say when no member is left */
    static Roster among(Source source, String nobody) {
        return new Roster(source, nobody, null);
    }

    boolean hasSeveral() {
        return several;
    }

    synchronized Endpoint current() {
        if (chosen == null) {
            chosen = choose();
        }
        return chosen;
    }

    /**
     * Makes a call, and gives each other member a turn while that is safe.
     *
     * @param repeatable whether the call is harmless when done twice
     */
    <T> T ask(boolean repeatable, Function<Endpoint, T> call) {
        Endpoint member = current();
        RuntimeException telling = null;
        while (true) {
            try {
                return call.apply(member);
            } catch (ApiException | Unreachable e) {
                // That a later member did nothing must not hide that an earlier one may have.
                telling = telling != null && leavesDoubt(telling) && didNothing(e) ? telling : e;
                if (!passOver(member, e) || !(repeatable || didNothing(e))) {
                    throw telling;
                }
                try {
                    member = current();
                } catch (Unreachable noOther) {
                    throw telling;
                }
            }
        }
    }

    static boolean didNothing(RuntimeException failure) {
        return failure instanceof ApiException refusal
                ? refusal.kind().didNothing()
                : failure instanceof Unreachable lost && !lost.wasSent();
    }

    static boolean leavesDoubt(RuntimeException failure) {
        return failure instanceof ApiException refusal
                ? refusal.kind() == ApiException.Kind.IN_DOUBT
                : failure instanceof Unreachable lost && lost.wasSent();
    }

    /** If the failure is this member's own, turns from it, and tells whether another has yet to be tried. */
    synchronized boolean passOver(Endpoint member, RuntimeException failure) {
        boolean isAway = failure instanceof Unreachable
                || (failure instanceof ApiException refusal && refusal.kind().isPassing());
        if (!several || !isAway) {
            return false;
        }
        chosen = null;
        passedOver.add(member);
        boolean anyLeft = !passedOver.containsAll(members());
        if (!anyLeft) {
            passedOver.clear();
        }
        return anyLeft;
    }

    private List<Endpoint> members() {
        try {
            return source.members();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Endpoint choose() {
        List<Endpoint> all = members();
        List<Endpoint> untried =
                all.stream().filter(member -> !passedOver.contains(member)).toList();
        boolean isWhole = untried.size() == all.size();
        Map<URI, Health> health = survey(untried, isWhole ? LONGEST_SEARCH : SHORT_SILENCE);
        for (Health wanted : List.of(Health.READY, Health.STOPPING, Health.JOINING, Health.REFUSING)) {
            for (Endpoint member : untried) {
                if (health.get(member.url()) == wanted) {
                    return member;
                }
            }
        }
        passedOver.clear();
        throw isWhole && !health.containsValue(Health.SILENT)
                ? Unreachable.forGood(nobody)
                : Unreachable.beforeSending("no member answers, of those at " + all);
    }

    /** Ends as soon as one is ready, and waits only briefly for the rest once any has answered. */
    private static Map<URI, Health> survey(List<Endpoint> members, Duration limit) {
        Map<URI, Health> health = new ConcurrentHashMap<>();
        long start = System.nanoTime();
        int asked = 0;
        while (health.size() < members.size() && !health.containsValue(Health.READY)) {
            long waited = System.nanoTime() - start;
            if (asked < members.size() && (asked == health.size() || waited > HEAD_START.toNanos())) {
                Endpoint member = members.get(asked++);
                Background.THREADS.execute(() -> health.put(member.url(), member.health(limit)));
                continue;
            }
            boolean anyAnswer = health.values().stream().anyMatch(one -> one.compareTo(Health.SILENT) < 0);
            if (waited > (anyAnswer ? SHORT_SILENCE : limit).toNanos()) {
                members.forEach(member -> health.putIfAbsent(member.url(), Health.SILENT));
            }
            LockSupport.parkNanos(SEARCH_POLL.toNanos());
        }
        return Map.copyOf(health);
    }

    /**
     * Runs a step of a call that may rightly take long. Among several members it is given up once the member no longer
     * answers other questions either, so the step runs on a thread of its own.
     */
    <T> T watch(Endpoint member, boolean repeatable, Callable<T> step) throws IOException {
        Future<T> running = Background.THREADS.submit(step);
        Duration bearable = repeatable ? SHORT_SILENCE : LONG_SILENCE;
        long heard = System.nanoTime();
        CompletableFuture<Health> check = null;
        while (true) {
            try {
                return running.get(CHECK_EVERY.toMillis(), TimeUnit.MILLISECONDS);
            } catch (TimeoutException slow) {
                if (check == null || check.isDone()) {
                    if (check == null || check.join().compareTo(Health.SILENT) < 0) {
                        heard = System.nanoTime();
                    }
                    check = Background.supply(() -> member.health(bearable));
                }
                if (System.nanoTime() - heard > bearable.toNanos() || (repeatable && member.isFrozen())) {
                    throw new SocketTimeoutException("it has stopped answering");
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("interrupted");
            } catch (ExecutionException e) {
                if (e.getCause() instanceof IOException failure) {
                    throw failure;
                }
                throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
            }
        }
    }
}
