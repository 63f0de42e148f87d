package dev.jobplex.glm;

import dev.jobplex.glm.FencedConnection.IfAbsent;
import dev.jobplex.rnl.ResourceNameLists;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A member's ENQ and DEQ service. It is safe for any number of threads.
 *
 * <ul>
 *   <li>A request is granted whole, first come, first served; a shared claim queues behind a waiting exclusive one.
 *   <li>An owner never conflicts with itself.
 *   <li>Repeating a request under the same owner and label is harmless and keeps its place.
 *   <li>Calls wait out a cut connection, and nothing is granted meanwhile. An interrupt does not end a call, and stays
 *       set; {@link #close} ends it with a {@link LockException}.
 *   <li>A manager stops for good when its fence, its space or the node of one of its requests is gone. Calls then throw.
 * </ul>
 */
public interface LockManager extends AutoCloseable {
    /** The most names in one request. */
    int MAX_CLAIMS = 10_000;

    /** The most bytes that one request's global names may take: each needs its QNAME, its RNAME and 5 more. */
    int MAX_REQUEST_BYTES = 900_000;

    /** The most requests at one time, on one member or among the global requests of all members. */
    int MAX_REQUESTS = 20_000;

    /** A manager that no other can join. It has an empty ZooKeeper to itself, which needs no port, file or thread. */
    static LockManager alone(Holder holder, ResourceNameLists rnls) {
        return ZooKeeperLockManager.alone(holder, rnls);
    }

    /**
     * Makes the space if it is not there, and joins it.
     *
     * @throws LockException as {@link #join} does
     */
    static LockManager create(ZooKeeperAccess zooKeeper, LockSpace space, Holder holder, ResourceNameLists rnls) {
        return ZooKeeperLockManager.open(zooKeeper, space, holder, rnls, IfAbsent.CREATE)
                .orElseThrow();
    }

    /**
     * Makes the holder's fence, and returns once the requests of all holders are loaded.
     *
     * @return empty if the space does not exist
     * @throws LockException a transient one if ZooKeeper does not answer within the session timeout or 30 seconds, and
     *     a lasting one if it refuses the secret
     */
    static Optional<LockManager> join(
            ZooKeeperAccess zooKeeper, LockSpace space, Holder holder, ResourceNameLists rnls) {
        return ZooKeeperLockManager.open(zooKeeper, space, holder, rnls, IfAbsent.GIVE_UP);
    }

    /**
     * Makes a waiting request that lives as long as the job, and returns once it has its place in every queue.
     *
     * @throws LockException past a limit; if the label is in use for other claims; or if the request would change a
     *     name that the owner holds from shared to exclusive, which only {@link #tryEnq} can do without deadlock
     */
    Enqueued enq(Owner owner, String label, Collection<Claim> claims);

    /**
     * Makes a conditional request: granted now, or refused leaving nothing behind. Names that the owner already holds
     * pass anyone who waits for them; a change from shared to exclusive succeeds if no other job owns the name.
     */
    Attempt tryEnq(Owner owner, String label, Collection<Claim> claims, Lifetime lifetime);

    /**
     * Tells what {@link #tryEnq} would answer, with no change and no need of a connection. It reflects at least every
     * change, on any member, that came before this member's latest answered global request. An owner whose requests
     * here have all been ended does not count, since it is gone before the next request is answered.
     */
    Attempt test(Owner owner, Collection<Claim> claims);

    /**
     * Takes what the spool says that a job holds: the claims go to the front of their queues and are granted whoever is
     * there. Returns once every member would see them before it sees a later {@link #evict}.
     */
    void impose(Owner owner, String label, Collection<Claim> claims);

    /**
     * Like {@link #impose}, but does nothing and answers false if a name that is local here conflicts with a granted
     * request of another owner on this member. Waiters are overtaken.
     */
    boolean inherit(Owner owner, String label, Collection<Claim> claims);

    /** Tells what {@link #inherit} would answer, with no change and no need of a connection. */
    boolean mayInherit(Owner owner, Collection<Claim> claims);

    /** Whether this member has granted the request and it has not ended since. */
    boolean holds(Owner owner, String label);

    /** Drops names of a granted request from exclusive to shared. Names or a request that are gone are skipped. */
    void downgrade(Owner owner, String label, Collection<Resource> resources);

    /** Frees some names of a granted request. Names or a request that are gone are skipped. */
    void release(Owner owner, String label, Collection<Resource> resources);

    /** Ends a request of this member, granted or waiting, if there is one. */
    void deq(Owner owner, String label);

    /** Ends requests in the order given. */
    void deq(Owner owner, List<String> labels);

    /**
     * Ends a request without a round trip of its own. It stays in others' way until this member's next global change, or
     * until {@link #deq} is called for it.
     */
    void deqWithNext(Owner owner, String label);

    /** Ends all of an owner's requests on this member, the latest first. */
    void deqAll(Owner owner);

    /**
     * Like {@link #deqAll}, but without a round trip of its own: the requests go with this member's next global change, or
     * with {@link #sendDeqs}. What is chained on the result must not block.
     */
    CompletableFuture<Void> deqAllWithNext(Owner owner);

    /** Sends the DEQs that wait for this member's next change, and does not wait for the answer. */
    void sendDeqs();

    /** The claims that an owner's waiting requests stand behind. */
    List<Blocker> blockers(Owner owner);

    /** The owners that block this one, those that block them, and so on; nearest first. */
    Set<Owner> transitiveBlockers(Owner owner);

    /** Every global queue and this member's local ones, by name. */
    List<ResourceQueue> snapshot();

    /** The job names whose SYSZJOBD or exclusive SYSZJOBN anyone wants, as far as this member has seen. */
    Set<String> takenJobNames();

    /**
     * Ends this member's requests whose owner is no longer wanted. The predicate runs on no lock, and a request made or
     * repeated after this call began is left alone.
     *
     * @return the requests ended
     */
    List<RequestKey> reconcile(Predicate<Owner> stillWanted);

    /** The holders that have a fence now, this one included. */
    Set<Holder> holders();

    /** Deletes another holder's fence, if it has one. None of its changes can land afterwards; its requests stay. */
    void expel(Holder other);

    /** The owners for which other holders have requests, as far as this member has seen. */
    Map<Holder, Set<Owner>> otherHolders();

    /** Deletes another holder's requests for an owner, the job's name last, and returns once they are seen to be gone. */
    void evict(Holder other, Owner owner);

    /** Deletes the plex's other spaces, which stops their managers. */
    void removeOtherSpaces();

    /**
     * Sets the resource name lists for new requests. While a change is coming, a name that the two disagree on is
     * requested globally, unless its owner still holds it locally. Repeating the call changes nothing.
     */
    void useRnls(ResourceNameLists inForce, @Nullable ResourceNameLists coming);

    /**
     * This member's claims, held or awaited, on names whose scope is to change: those made before the change was
     * announced here, those imposed or inherited, and further claims of their owners on the same names.
     */
    List<Blocker> delayingRnlChange();

    /** Why the manager has stopped. It is set before any caller sees the exception, and takes no lock to read. */
    Optional<String> failure();

    /** Whether there is a connection, and all requests are loaded. */
    boolean isConnected();

    /**
     * Asks ZooKeeper's quorum whether the fence is still there, and does not block. The future fails with a transient
     * {@link LockException} if there is no connection or it breaks. If the fence is gone, the manager stops.
     */
    CompletableFuture<Void> ping();

    /** Runs the listener, on no lock, soon after any queue changes. Changes close together may share one run. */
    void onChange(Runnable listener);

    /** Switches the trace on, or off with null. The consumer is called in order, and must not call this manager. */
    void trace(@Nullable Consumer<TraceEvent> consumer);

    /** Removes the fence if ZooKeeper answers within a second. Requests that live as long as their job stay. */
    @Override
    void close();
}
