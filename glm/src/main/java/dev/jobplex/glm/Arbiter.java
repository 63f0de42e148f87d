package dev.jobplex.glm;

import dev.jobplex.glm.LockQueue.Place;
import dev.jobplex.glm.Request.Ask;
import dev.jobplex.glm.Ticket.State;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Places and grants one member's requests. It never blocks and is not thread-safe: the driver makes one call or
 * delivers one event at a time, and then calls {@link #settle}.
 *
 * <p>A request enters the local table and is sent to the store in the same move, so local and global order agree and
 * requests cannot wait for each other in a circle. Its standings are worked out in that move too, so its node exists
 * before any later shrink of the locks that earned them.
 */
final class Arbiter {
    private static final Attempt NOT_GRANTED = new Attempt(false, List.of());

    private final Holder holder;
    private final Executor notifier;
    private final Tracer tracer;
    private final Mirror mirror;
    private final LockTable localTable;
    private final Tickets tickets = new Tickets();
    private final Set<Ticket> toReview = new LinkedHashSet<>();
    private final List<CompletableFuture<Void>> awaited = new ArrayList<>();
    private final List<Runnable> whenReady = new ArrayList<>();
    private long clock;

    /** The notifier completes the futures that callers chain on. */
    Arbiter(Holder holder, RequestStore store, Executor notifier, Tracer tracer) {
        this.holder = holder;
        this.notifier = notifier;
        this.tracer = tracer;
        this.mirror = new Mirror(holder, store, this::reviewLater, this::loaded);
        this.localTable = new LockTable(Scope.SYSTEM, place -> reviewLater(place.key()));
    }

    Mirror mirror() {
        return mirror;
    }

    LockTable localTable() {
        return localTable;
    }

    Tickets tickets() {
        return tickets;
    }

    long clock() {
        return clock;
    }

    /** Completes once the mirror is loaded. */
    CompletableFuture<Void> ready() {
        CompletableFuture<Void> ready = new CompletableFuture<>();
        if (mirror.isReady()) {
            ready.complete(null);
        } else {
            whenReady.add(completion(ready));
        }
        return ready;
    }

    /** Makes a request or finds it again. If the ticket returned is ENDING, ask again once it has ended. */
    Ticket request(RequestKey key, Ticket.Kind kind, Wanted wanted) {
        Ticket ticket = tickets.get(key);
        if (ticket == null) {
            if (!kind.isImposed() && Math.max(tickets.size(), mirror.nodes().size()) >= LockManager.MAX_REQUESTS) {
                throw new LockException(key.owner() + " cannot ENQ: there are already " + LockManager.MAX_REQUESTS
                        + " lock requests, which is the limit");
            }
            ticket = tickets.draft(key, kind, wanted);
            tickets.add(ticket);
            tracer.trace(TraceEvent.Kind.ENQ, key, ticket.claims.values());
            if (ticket.claims.isEmpty()) {
                grant(ticket);
            } else {
                toReview.add(ticket);
            }
        } else if (ticket.state == State.ENDING) {
            mirror.hurry();
        } else if (!ticket.isRepeatedBy(kind, wanted)) {
            throw new LockException("lock request " + key + " already exists with other names, modes or options");
        }
        ticket.askedAt = ++clock;
        return ticket;
    }

    /** Who would block a conditional request now. */
    List<Blocker> test(RequestKey key, Wanted wanted) {
        Ticket draft = tickets.draft(key, Ticket.Kind.CONDITIONAL, wanted);
        return blockers(Placed.last(localRequest(draft)), Placed.last(globalRequest(draft))).stream()
                .filter(blocker -> !(blocker.holder().equals(holder) && tickets.areAllEnding(blocker.owner())))
                .toList();
    }

    /**
     * Other jobs' claims on this member that keep it from inheriting a job. Two claims on a name that is global for good
     * are left out, since the job's old node has kept them apart.
     */
    List<Blocker> localHolders(Owner owner, Wanted wanted) {
        List<Blocker> holders = new ArrayList<>();
        for (Claim claim : wanted.scoped().values()) {
            Resource name = claim.resource();
            for (Place other : localTable.claimsOn(name)) {
                boolean held = holds(other.key()) || other.standing() == Standing.COVERED;
                if (held && !other.key().owner().equals(owner) && claim.conflictsWith(other.claim())) {
                    boolean global = Claims.isGlobal(claim) && other.shadow();
                    if (!global || wanted.scoping().isChanging(wanted.asked(name))) {
                        holders.add(new Blocker(
                                name, other.key().owner(), holder, other.claim().mode(), true));
                    }
                }
            }
        }
        return holders;
    }

    CompletableFuture<Void> evict(Holder other, Owner owner) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        mirror.evict(other, owner, completion(done));
        return done;
    }

    boolean holds(RequestKey key) {
        Ticket ticket = tickets.get(key);
        return ticket != null && ticket.state == State.GRANTED;
    }

    /** Drops names to shared, or with {@code release} frees them. */
    CompletableFuture<Void> shrink(RequestKey key, Collection<Resource> resources, boolean release) {
        Ticket ticket = tickets.get(key);
        if (ticket == null || ticket.state == State.ENDING) {
            return CompletableFuture.completedFuture(null);
        }
        if (ticket.state != State.GRANTED) {
            throw new LockException("lock request " + key + " is not granted, so it cannot be changed");
        }
        Map<Resource, Claim> kept = new LinkedHashMap<>(ticket.claims);
        List<Claim> changed = new ArrayList<>();
        for (Resource resource : resources) {
            Claim claim = kept.get(resource);
            if (claim != null && release) {
                kept.remove(resource);
                changed.add(claim);
            } else if (claim != null && claim.mode() == Mode.EXCLUSIVE) {
                Claim shared = new Claim(resource, Mode.SHARED, claim.scope());
                kept.put(resource, shared);
                changed.add(shared);
            }
        }
        if (changed.isEmpty()) {
            return CompletableFuture.completedFuture(null);
        }
        if (kept.isEmpty()) {
            return deq(key);
        }
        tracer.trace(release ? TraceEvent.Kind.DEQ : TraceEvent.Kind.DOWNGRADE, key, changed);
        return keepOnly(ticket, kept, changed.stream().anyMatch(Claims::isGlobal));
    }

    CompletableFuture<Void> deq(RequestKey key) {
        CompletableFuture<Void> ended = deqWithNext(key);
        if (!ended.isDone()) {
            mirror.hurry();
        }
        return ended;
    }

    /** Like {@link #deq}, but the node goes only with this member's next write. */
    CompletableFuture<Void> deqWithNext(RequestKey key) {
        Ticket ticket = tickets.get(key);
        if (ticket == null) {
            return CompletableFuture.completedFuture(null);
        }
        if (ticket.state != State.ENDING) {
            tracer.trace(TraceEvent.Kind.DEQ, key, ticket.claims.values());
            CompletableFuture<Void> granted = ticket.granted;
            if (ticket.state != State.GRANTED) {
                notifier.execute(() -> granted.cancel(false));
            }
            end(ticket, NOT_GRANTED);
        }
        return ticket.ended;
    }

    /** Like {@link #deq}, but answers false and does nothing if the request was asked for after the given time. */
    CompletableFuture<Boolean> deqUnlessAskedAfter(RequestKey key, long time) {
        Ticket ticket = tickets.get(key);
        boolean spared = ticket == null || ticket.askedAt > time;
        return spared ? CompletableFuture.completedFuture(false) : deq(key).thenApply(ended -> true);
    }

    /**
     * Moves on every request that the latest call or event may have affected.
     *
     * @throws LockException if this member can no longer be sure of its locks
     */
    void settle() {
        boolean progress = true;
        while (progress && mirror.isReady() && !toReview.isEmpty()) {
            List<Ticket> batch = List.copyOf(toReview);
            toReview.clear();
            long changesBefore = localTable.changes();
            batch.forEach(this::review);
            progress = localTable.changes() != changesBefore;
        }
        mirror.flush();
    }

    /** Fails everything that anyone waits for. */
    void abandon(LockException cause) {
        mirror.disconnected();
        for (Ticket ticket : tickets.all()) {
            ticket.answer.completeExceptionally(cause);
            ticket.ended.completeExceptionally(cause);
            if (ticket.state != State.GRANTED) {
                notifier.execute(() -> ticket.granted.completeExceptionally(cause));
            }
        }
        awaited.forEach(future -> future.completeExceptionally(cause));
    }

    private void reviewLater(RequestKey key) {
        Ticket ticket = tickets.get(key);
        if (ticket != null) {
            toReview.add(ticket);
        }
    }

    private void loaded() {
        for (Ticket ticket : tickets.all()) {
            boolean undecided = ticket.state == State.CREATING || ticket.state == State.QUEUED;
            if (undecided && !ticket.answer.isDone() && lacksNode(ticket)) {
                startOver(ticket);
            }
        }
        dropStrayNodes();
        toReview.clear();
        toReview.addAll(tickets.all());
        whenReady.forEach(Runnable::run);
        whenReady.clear();
    }

    /** The caller has been promised no place yet, so the request can go to the back of both tables. */
    private void startOver(Ticket ticket) {
        if (ticket.kind.isImposed() && ticket.node != null && ticket.global != null) {
            // Its local names stay at the front, or a waiter would slip in.
            ticket.state = State.CREATING;
            mirror.create(ticket.node, ticket.global);
        } else {
            leaveLocalTable(ticket);
            ticket.state = State.NEW;
            ticket.global = null;
            ticket.node = null;
        }
    }

    /** An earlier session's nodes would block others until it times out. Any other stray means that time ran back. */
    private void dropStrayNodes() {
        mirror.nodes().forEach((node, placed) -> {
            Request request = placed.request();
            Ticket ticket = tickets.get(request.key());
            if (request.holder().equals(holder) && (ticket == null || !node.equals(ticket.node))) {
                if (request.session() == Request.NO_SESSION) {
                    throw new LockException("lock request " + request.key() + " has ended, but is back in ZooKeeper");
                }
                mirror.change(node, null, () -> {});
            }
        });
    }

    private void review(Ticket ticket) {
        if (ticket.state == State.NEW) {
            place(ticket);
        }
        if (ticket.state == State.CREATING && !lacksNode(ticket)) {
            ticket.state = State.QUEUED;
        }
        if ((ticket.state == State.QUEUED || ticket.state == State.GRANTED) && lacksNode(ticket)) {
            tracer.trace(TraceEvent.Kind.LOST, ticket.key, ticket.claims.values());
            LockException lost = new LockException("lock request " + ticket.key + " is no longer in ZooKeeper");
            if (ticket.kind != Ticket.Kind.CONDITIONAL_FOR_SESSION) {
                throw lost;
            }
            fail(ticket, lost);
        } else if (ticket.state == State.QUEUED) {
            decide(ticket);
        }
    }

    private void place(Ticket ticket) {
        Request local = localRequest(ticket);
        Request global = globalRequest(ticket);
        if (ticket.kind == Ticket.Kind.WAITING && (local.upgrades() || global.upgrades())) {
            fail(ticket, new LockException(ticket.key + ": a change from shared to exclusive must be conditional"));
            return;
        } else if (ticket.kind != Ticket.Kind.WAITING) {
            // What this member itself has asked for is never out of date, so such a refusal needs no round trip.
            List<Blocker> blockers = ticket.kind == Ticket.Kind.INHERITED
                    ? localHolders(ticket.key.owner(), ticket.wanted)
                    : blockers(Placed.last(local), Placed.last(global));
            if (blockers.stream().anyMatch(blocker -> blocker.holder().equals(holder))) {
                refuse(ticket, blockers);
                return;
            }
        }
        ticket.local = new Placed(local, ++clock);
        localTable.add(ticket.local);
        ticket.state = State.CREATING;
        if (!global.asks().isEmpty()) {
            ticket.global = global;
            ticket.node = NodeNames.of(global);
            mirror.create(ticket.node, global);
        }
    }

    private void decide(Ticket ticket) {
        Placed local = ticket.local;
        Placed global = nodeOf(ticket);
        if (global != null && !mirror.knowsAllBefore(global.order())) {
            toReview.add(ticket);
        } else if ((global == null || mirror.table().isClear(global)) && (local == null || localTable.isClear(local))) {
            grant(ticket);
        } else if (ticket.kind != Ticket.Kind.WAITING) {
            refuse(ticket, blockers(local, global));
        } else if (!ticket.answer.isDone()) {
            if (tracer.isOn()) {
                List<Resource> blocked = new ArrayList<>(local == null ? List.of() : localTable.blocked(local));
                blocked.addAll(global == null ? List.of() : mirror.table().blocked(global));
                trace(TraceEvent.Kind.WAIT, ticket, blocked.stream());
            }
            ticket.answer.complete(NOT_GRANTED);
        }
    }

    private void grant(Ticket ticket) {
        ticket.state = State.GRANTED;
        tracer.trace(TraceEvent.Kind.GRANT, ticket.key, ticket.claims.values());
        if (ticket.answer.isDone()) {
            notifier.execute(() -> ticket.granted.complete(null));
        } else {
            ticket.granted.complete(null); // no caller has this future yet
            ticket.answer.complete(Attempt.GRANTED);
        }
    }

    private void refuse(Ticket ticket, List<Blocker> blockers) {
        if (tracer.isOn()) {
            trace(TraceEvent.Kind.REFUSE, ticket, blockers.stream().map(Blocker::resource));
        }
        ticket.granted.cancel(false);
        end(ticket, new Attempt(false, blockers));
        mirror.hurry();
    }

    private void fail(Ticket ticket, LockException cause) {
        ticket.answer.completeExceptionally(cause);
        if (ticket.state != State.GRANTED) {
            notifier.execute(() -> ticket.granted.completeExceptionally(cause));
        }
        end(ticket, NOT_GRANTED);
        mirror.hurry();
    }

    /** Takes the request out of both tables, and only then gives the answer, if that is still owed. */
    private void end(Ticket ticket, Attempt answer) {
        ticket.state = State.ENDING;
        leaveLocalTable(ticket);
        Runnable finish = () -> {
            tickets.remove(ticket);
            ticket.answer.complete(answer);
            ticket.ended.complete(null);
        };
        if (ticket.node == null) {
            finish.run();
        } else {
            mirror.changeWithNext(ticket.node, null, finish);
        }
    }

    private CompletableFuture<Void> keepOnly(Ticket ticket, Map<Resource, Claim> kept, boolean globalChange) {
        ticket.claims = kept;
        Placed before = ticket.local;
        if (before != null) {
            localTable.remove(before);
            ticket.local = new Placed(before.request().shrunkTo(kept), before.order());
            localTable.add(ticket.local);
        }
        if (!globalChange || ticket.global == null || ticket.node == null) {
            return CompletableFuture.completedFuture(null);
        }
        Request global = ticket.global.shrunkTo(kept);
        ticket.global = global.asks().isEmpty() ? null : global;
        CompletableFuture<Void> done = new CompletableFuture<>();
        mirror.change(ticket.node, ticket.global, completion(done));
        return done;
    }

    private void leaveLocalTable(Ticket ticket) {
        if (ticket.local != null) {
            localTable.remove(ticket.local);
            ticket.local = null;
        }
    }

    private Request localRequest(Ticket ticket) {
        return new Request(ticket.key, holder, Request.NO_SESSION, asks(ticket, ticket.claims.values(), false));
    }

    private Request globalRequest(Ticket ticket) {
        long session = ticket.kind == Ticket.Kind.CONDITIONAL_FOR_SESSION ? mirror.session() : Request.NO_SESSION;
        List<Claim> global =
                ticket.claims.values().stream().filter(Claims::isGlobal).toList();
        return new Request(ticket.key, holder, session, asks(ticket, global, true));
    }

    private List<Ask> asks(Ticket ticket, Collection<Claim> claims, boolean globally) {
        return ticket.kind.isImposed()
                ? Claims.imposed(claims)
                : Claims.asks(claims, held(ticket.key.owner(), globally));
    }

    private List<Request> held(Owner owner, boolean globally) {
        List<Request> held = new ArrayList<>();
        for (Ticket ticket : tickets.of(owner)) {
            if (ticket.state == State.GRANTED && !lacksNode(ticket)) {
                if (globally && ticket.global != null) {
                    held.add(ticket.global);
                } else if (!globally && ticket.local != null) {
                    held.add(ticket.local.request());
                }
            }
        }
        return held;
    }

    private boolean lacksNode(Ticket ticket) {
        return ticket.global != null && nodeOf(ticket) == null;
    }

    /** A node of an earlier session can linger, but may go at any moment, so it counts as gone. */
    private @Nullable Placed nodeOf(Ticket ticket) {
        Request global = ticket.global;
        if (global == null || (global.session() != Request.NO_SESSION && global.session() != mirror.session())) {
            return null;
        }
        return mirror.nodes().get(ticket.node);
    }

    private List<Blocker> blockers(@Nullable Placed local, @Nullable Placed global) {
        Set<Blocker> blockers = new LinkedHashSet<>(local == null ? List.of() : localTable.blockers(local));
        blockers.addAll(global == null ? List.of() : mirror.table().blockers(global));
        return List.copyOf(blockers);
    }

    private void trace(TraceEvent.Kind kind, Ticket ticket, Stream<Resource> resources) {
        tracer.trace(
                kind, ticket.key, resources.distinct().map(ticket.claims::get).toList());
    }

    private Runnable completion(CompletableFuture<Void> future) {
        awaited.add(future);
        return () -> {
            future.complete(null);
            awaited.removeIf(CompletableFuture::isDone);
        };
    }
}
