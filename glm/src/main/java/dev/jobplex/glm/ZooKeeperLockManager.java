package dev.jobplex.glm;

import static dev.jobplex.glm.Driver.await;

import dev.jobplex.glm.FencedConnection.IfAbsent;
import dev.jobplex.rnl.ResourceNameLists;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Turns each call into moves of the {@link Arbiter}. Lists are searched, and answers awaited, outside its lock. */
final class ZooKeeperLockManager implements LockManager {
    private static final long LONGEST_JOIN_MILLIS = 30_000;

    /** A ticket as a request found it. One that is ending must be asked for again. */
    private record Found(Ticket ticket, boolean ending) {}

    private final Holder holder;
    private final Driver driver;
    private final Arbiter arbiter;
    private final Contention contention;
    private final SpaceKeeper spaces;

    /** Changed only under the driver's lock. */
    private volatile Scoping scoping;

    private ZooKeeperLockManager(
            Function<Dialer.Listener, Dialer> dialers,
            SpacePaths paths,
            Holder holder,
            ResourceNameLists rnls,
            IfAbsent ifAbsent) {
        this.holder = holder;
        scoping = Scoping.of(rnls);
        driver = new Driver(dialers, paths, holder, ifAbsent);
        arbiter = driver.arbiter;
        contention = driver.contention;
        spaces = new SpaceKeeper(driver, driver.connection, paths);
    }

    static LockManager alone(Holder holder, ResourceNameLists rnls) {
        SpacePaths paths = SpacePaths.of(new LockSpace("local", holder.incarnation()));
        var manager = new ZooKeeperLockManager(InProcessZooKeeper::new, paths, holder, rnls, IfAbsent.CREATE);
        CompletableFuture<Void> ready = manager.driver.call(manager.arbiter::ready);
        manager.driver.run(manager.driver.connection::start);
        await(ready);
        return manager;
    }

    static Optional<LockManager> open(
            ZooKeeperAccess access, LockSpace space, Holder holder, ResourceNameLists rnls, IfAbsent ifAbsent) {
        var manager = new ZooKeeperLockManager(
                listener -> new NetworkDialer(access, listener), SpacePaths.of(space), holder, rnls, ifAbsent);
        long patience = Math.min(access.sessionTimeout().toMillis(), LONGEST_JOIN_MILLIS);
        try {
            CompletableFuture<Void> ready = manager.driver.call(manager.arbiter::ready);
            manager.driver.connection.start();
            await(ready.orTimeout(patience, TimeUnit.MILLISECONDS));
            // Lets the event that completed the load finish, so that isConnected() agrees.
            manager.driver.run(() -> {});
            return Optional.of(manager);
        } catch (RuntimeException e) {
            manager.close();
            if (manager.driver.connection.foundNoSpace()) {
                return Optional.empty();
            }
            if (e.getCause() instanceof TimeoutException) {
                throw LockException.temporary("ZooKeeper at " + access + " did not answer within "
                        + BigDecimal.valueOf(patience, 3).stripTrailingZeros().toPlainString() + " s" + access.hint());
            }
            throw e;
        }
    }

    @Override
    public Enqueued enq(Owner owner, String label, Collection<Claim> claims) {
        Ticket ticket = request(new RequestKey(owner, label), Ticket.Kind.WAITING, claims);
        return new Enqueued(ticket.key, ticket.granted, await(ticket.answer).granted());
    }

    @Override
    public Attempt tryEnq(Owner owner, String label, Collection<Claim> claims, Lifetime lifetime) {
        Ticket.Kind kind = lifetime == Lifetime.JOB ? Ticket.Kind.CONDITIONAL : Ticket.Kind.CONDITIONAL_FOR_SESSION;
        return attempt(new RequestKey(owner, label), kind, claims);
    }

    @Override
    public Attempt test(Owner owner, Collection<Claim> claims) {
        Wanted wanted = Claims.resolve(owner, claims, scoping);
        List<Blocker> blockers = driver.call(() -> arbiter.test(new RequestKey(owner, "test"), wanted));
        return new Attempt(blockers.isEmpty(), blockers);
    }

    @Override
    public void impose(Owner owner, String label, Collection<Claim> claims) {
        attempt(new RequestKey(owner, label), Ticket.Kind.IMPOSED, claims);
    }

    @Override
    public boolean inherit(Owner owner, String label, Collection<Claim> claims) {
        return attempt(new RequestKey(owner, label), Ticket.Kind.INHERITED, claims)
                .granted();
    }

    @Override
    public boolean mayInherit(Owner owner, Collection<Claim> claims) {
        Wanted wanted = Claims.resolve(owner, claims, scoping);
        return driver.call(() -> arbiter.localHolders(owner, wanted)).isEmpty();
    }

    @Override
    public boolean holds(Owner owner, String label) {
        return driver.call(() -> arbiter.holds(new RequestKey(owner, label)));
    }

    @Override
    public void downgrade(Owner owner, String label, Collection<Resource> resources) {
        await(driver.call(() -> arbiter.shrink(new RequestKey(owner, label), resources, false)));
    }

    @Override
    public void release(Owner owner, String label, Collection<Resource> resources) {
        await(driver.call(() -> arbiter.shrink(new RequestKey(owner, label), resources, true)));
    }

    @Override
    public void deq(Owner owner, String label) {
        await(driver.call(() -> arbiter.deq(new RequestKey(owner, label))));
    }

    @Override
    public void deq(Owner owner, List<String> labels) {
        List<RequestKey> keys =
                labels.stream().map(label -> new RequestKey(owner, label)).toList();
        driver.call(() -> keys.stream().map(arbiter::deq).toList()).forEach(Driver::await);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public void deqWithNext(Owner owner, String label) {
        driver.run(() -> arbiter.deqWithNext(new RequestKey(owner, label)));
    }

    @Override
    public void deqAll(Owner owner) {
        driver.call(() -> arbiter.tickets().latestFirst(owner).stream()
                        .map(arbiter::deq)
                        .toList())
                .forEach(Driver::await);
    }

    @Override
    public CompletableFuture<Void> deqAllWithNext(Owner owner) {
        return driver.call(() -> CompletableFuture.allOf(arbiter.tickets().latestFirst(owner).stream()
                .map(arbiter::deqWithNext)
                .toArray(CompletableFuture<?>[]::new)));
    }

    @Override
    public void sendDeqs() {
        driver.run(arbiter.mirror()::hurry);
    }

    @Override
    public List<Blocker> blockers(Owner owner) {
        return driver.call(() -> contention.blockers(owner));
    }

    @Override
    public Set<Owner> transitiveBlockers(Owner owner) {
        return driver.call(() -> contention.transitiveBlockers(owner));
    }

    @Override
    public List<ResourceQueue> snapshot() {
        return driver.call(contention::snapshot);
    }

    @Override
    public Set<String> takenJobNames() {
        return driver.call(arbiter.mirror()::takenJobNames);
    }

    @Override
    public List<RequestKey> reconcile(Predicate<Owner> stillWanted) {
        long began = driver.call(arbiter::clock);
        List<RequestKey> keys = driver.call(arbiter.tickets()::keys);
        Map<Owner, Boolean> wanted = new HashMap<>();
        List<RequestKey> ended = new ArrayList<>();
        for (int i = keys.size() - 1; i >= 0; i--) {
            RequestKey key = keys.get(i);
            if (!wanted.computeIfAbsent(key.owner(), stillWanted::test)
                    && await(driver.call(() -> arbiter.deqUnlessAskedAfter(key, began)))) {
                ended.add(key);
            }
        }
        return ended;
    }

    @Override
    public Set<Holder> holders() {
        return spaces.holders();
    }

    @Override
    public void expel(Holder other) {
        spaces.expel(requireOther(other));
    }

    @Override
    public Map<Holder, Set<Owner>> otherHolders() {
        return driver.call(arbiter.mirror()::otherHolders);
    }

    @Override
    public void evict(Holder other, Owner owner) {
        await(driver.call(() -> arbiter.evict(requireOther(other), owner)));
    }

    @Override
    public void removeOtherSpaces() {
        spaces.removeOtherSpaces();
    }

    @Override
    public void useRnls(ResourceNameLists inForce, @Nullable ResourceNameLists coming) {
        driver.run(() -> scoping = scoping.next(inForce, coming));
    }

    @Override
    public List<Blocker> delayingRnlChange() {
        return driver.call(() -> arbiter.tickets().delaying(scoping, holder));
    }

    @Override
    public Optional<String> failure() {
        return driver.failure();
    }

    @Override
    public boolean isConnected() {
        return driver.isConnected();
    }

    @Override
    public CompletableFuture<Void> ping() {
        return driver.ping();
    }

    @Override
    public void onChange(Runnable listener) {
        driver.onChange(listener);
    }

    @Override
    public void trace(@Nullable Consumer<TraceEvent> consumer) {
        driver.tracer.set(consumer);
    }

    @Override
    public void close() {
        driver.close();
    }

    private Attempt attempt(RequestKey key, Ticket.Kind kind, Collection<Claim> claims) {
        Ticket ticket = request(key, kind, claims);
        Attempt first = await(ticket.answer);
        // A waiting request that was granted later can be repeated as one that does not wait.
        return ticket.kind == Ticket.Kind.WAITING ? Attempt.GRANTED : first;
    }

    private Ticket request(RequestKey key, Ticket.Kind kind, Collection<Claim> claims) {
        while (true) {
            Wanted wanted = Claims.resolve(key.owner(), claims, scoping);
            Optional<Found> found = driver.call(() -> requestUnlessListsChanged(key, kind, wanted));
            if (found.isPresent()) {
                if (!found.get().ending()) {
                    return found.get().ticket();
                }
                await(found.get().ticket().ended);
            }
        }
    }

    private Optional<Found> requestUnlessListsChanged(RequestKey key, Ticket.Kind kind, Wanted wanted) {
        if (wanted.scoping().version() != scoping.version()) {
            return Optional.empty();
        }
        Ticket ticket = arbiter.request(key, kind, wanted);
        return Optional.of(new Found(ticket, ticket.state == Ticket.State.ENDING));
    }

    private Holder requireOther(Holder other) {
        if (other.equals(holder)) {
            throw new IllegalArgumentException("member " + holder + " cannot expel or evict itself");
        }
        return other;
    }
}
