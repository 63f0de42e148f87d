package dev.jobplex.glm;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The progress of one of this member's requests. Only the {@link Arbiter} changes it. */
final class Ticket {
    /** In this order, except that a request whose node never came to be starts over, and any state can end. */
    enum State {
        NEW,
        CREATING,
        QUEUED,
        GRANTED,
        ENDING
    }

    /** What the caller asked for. */
    enum Kind {
        WAITING,
        CONDITIONAL,
        CONDITIONAL_FOR_SESSION,
        IMPOSED,
        /** Imposed, unless another job holds one of its local names here. */
        INHERITED;

        boolean isImposed() {
            return this == IMPOSED || this == INHERITED;
        }
    }

    final RequestKey key;
    final Kind kind;
    final Wanted wanted;

    /** Whether it rests on a grant that the resource name lists of its own time had no say in. */
    final boolean carriedOver;

    /** The first decision. For a waiting request, "not granted" means that it has its place. */
    final CompletableFuture<Attempt> answer = new CompletableFuture<>();

    /** The only future that callers can chain on, so the only one that must not complete under the lock. */
    final CompletableFuture<Void> granted = new CompletableFuture<>();

    final CompletableFuture<Void> ended = new CompletableFuture<>();

    State state = State.NEW;
    Map<Resource, Claim> claims;

    /** When it was last asked for, by the arbiter's count. */
    long askedAt;

    /** All of its claims, in the local table. */
    @Nullable
    Placed local;

    /** Its global claims, as its node has them or soon will. */
    @Nullable
    Request global;

    @Nullable
    String node;

    Ticket(RequestKey key, Kind kind, Wanted wanted, boolean carriedOver) {
        this.key = key;
        this.kind = kind;
        this.wanted = wanted;
        this.carriedOver = carriedOver;
        this.claims = wanted.scoped();
    }

    boolean predates(Scoping scoping) {
        return carriedOver || wanted.scoping().version() != scoping.version();
    }

    /** Whether a request asks for what this one has now, whatever the resource name lists have become. */
    boolean isRepeatedBy(Kind otherKind, Wanted again) {
        boolean sameLifetime = (kind == Kind.CONDITIONAL_FOR_SESSION) == (otherKind == Kind.CONDITIONAL_FOR_SESSION);
        return (kind == otherKind || (sameLifetime && state == State.GRANTED))
                && claims.keySet().equals(again.asked().keySet())
                && claims.values().stream().allMatch(claim -> isAskedAgain(claim, again.asked(claim.resource())));
    }

    private boolean isAskedAgain(Claim claim, Claim again) {
        return claim.mode() == again.mode() && wanted.asked(claim.resource()).scope() == again.scope();
    }
}
