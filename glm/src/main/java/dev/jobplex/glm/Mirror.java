package dev.jobplex.glm;

import dev.jobplex.glm.RequestStore.Write;
import dev.jobplex.rnl.Qnames;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A member's copy of every global request, which knows when it is complete enough to grant from. It also sees this
 * member's shrinks and deletes through to the end, over any number of connections. Not thread-safe.
 *
 * <p>OFFLINE, then on connecting LISTING, READING and READY; any state goes to OFFLINE when the connection breaks.
 */
final class Mirror {
    private enum State {
        OFFLINE,
        LISTING,
        READING,
        READY
    }

    /** A shrink or delete that is not confirmed. Only the latest for a node is kept: an older one would regrow it. */
    private record Change(@Nullable Request request, List<Runnable> whenDone) {}

    private final Holder holder;
    private final RequestStore store;
    private final Outbox outbox;
    private final Consumer<RequestKey> ownAffected;
    private final Runnable loaded;
    private final LockTable table;
    private final Map<String, Placed> nodes = new HashMap<>();
    private final Map<String, Request> creating = new HashMap<>();
    private final Map<String, Change> changing = new LinkedHashMap<>();
    private final Set<Runnable> catchingUp = new LinkedHashSet<>();

    /** How many claims keep each job name from being dispatched. */
    private final Map<String, Integer> takenJobNames = new HashMap<>();

    /** The zxids of events whose nodes are being read, oldest first. */
    private final Deque<Long> unread = new ArrayDeque<>();

    private State state = State.OFFLINE;
    private long connection;
    private long session;
    private int unreadOvertakers;
    private int leftToLoad;

    /**
     * @param ownAffected told of this member's requests that appeared, vanished or may have become clear
     * @param loaded run each time the mirror becomes ready
     */
    Mirror(Holder holder, RequestStore store, Consumer<RequestKey> ownAffected, Runnable loaded) {
        this.holder = holder;
        this.store = store;
        this.outbox = new Outbox(store);
        this.ownAffected = ownAffected;
        this.loaded = loaded;
        this.table = new LockTable(Scope.SYSTEMS, place -> affect(place.holder(), place.key()));
    }

    LockTable table() {
        return table;
    }

    Map<String, Placed> nodes() {
        return nodes;
    }

    long session() {
        return session;
    }

    boolean isReady() {
        return state == State.READY;
    }

    /** Less those that this member is deleting, as any request of its own comes after that. */
    Set<String> takenJobNames() {
        Map<String, Integer> taken = new HashMap<>(takenJobNames);
        changing.forEach((node, change) -> {
            Placed placed = nodes.get(node);
            if (placed != null && change.request() == null) {
                countJobNames(taken, placed.request(), -1);
            }
        });
        return Set.copyOf(taken.keySet());
    }

    Map<Holder, Set<Owner>> otherHolders() {
        Map<Holder, Set<Owner>> owners = new HashMap<>();
        for (Placed placed : nodes.values()) {
            Request request = placed.request();
            if (!request.holder().equals(holder)) {
                owners.computeIfAbsent(request.holder(), other -> new HashSet<>())
                        .add(request.key().owner());
            }
        }
        return owners;
    }

    /** Whether everything that could stand ahead of a request with this order has been read. */
    boolean knowsAllBefore(long order) {
        return isReady() && unreadOvertakers == 0 && (unread.isEmpty() || unread.getFirst() > order);
    }

    /** Only when ready. If the connection breaks, the next load shows whether it happened. */
    void create(String node, Request request) {
        creating.put(node, request);
        outbox.add(new Write.Create(node, request), () -> {});
        outbox.hurry();
    }

    /** Shrinks a node's request, or with null deletes the node. */
    void change(String node, @Nullable Request request, Runnable done) {
        changeWithNext(node, request, done);
        outbox.hurry();
    }

    /** Like {@link #change}, but it is sent with the next other write, or after {@link #hurry}. */
    void changeWithNext(String node, @Nullable Request request, Runnable done) {
        Change earlier = changing.get(node);
        List<Runnable> whenDone = earlier == null ? new ArrayList<>() : earlier.whenDone();
        whenDone.add(done);
        Change change = new Change(request, whenDone);
        changing.put(node, change);
        if (isReady()) {
            send(node, change);
        }
    }

    void hurry() {
        outbox.hurry();
    }

    /** Ends a move, whose writes can thus share a transaction. */
    void flush() {
        outbox.flush();
    }

    /** Deletes every node that another holder has made for an owner by now, those for the job's name last. */
    void evict(Holder other, Owner owner, Runnable done) {
        Runnable delete = () -> {
            List<String> doomed = nodes.entrySet().stream()
                    .filter(node -> node.getValue().request().isOf(other, owner))
                    .sorted(Comparator.comparing(
                            node -> node.getValue().request().namesAJob()))
                    .map(Map.Entry::getKey)
                    .toList();
            Set<String> left = new HashSet<>(doomed);
            for (String node : doomed) {
                change(node, null, () -> {
                    if (left.remove(node) && left.isEmpty()) {
                        done.run();
                    }
                });
            }
            if (doomed.isEmpty()) {
                done.run();
            }
        };
        catchingUp.add(delete);
        if (isReady()) {
            catchUp(delete);
        }
    }

    /** Watches do not replay what was missed, so every connection starts with a full load. */
    void connected(long newSession) {
        disconnected();
        session = newSession;
        state = State.LISTING;
        store.list(onThisConnection(this::listed));
    }

    void disconnected() {
        state = State.OFFLINE;
        connection++;
        outbox.clear();
        creating.clear();
        unread.clear();
        unreadOvertakers = 0;
    }

    void created(String node, long zxid) {
        if (followsEvents()) {
            Request own = creating.remove(node);
            if (own == null) {
                read(node, zxid, NodeNames.overtakes(node));
            } else {
                apply(node, new Placed(own, zxid));
            }
        }
    }

    void changed(String node, long zxid) {
        // The reply to this member's own change follows at once, and applies it.
        if (followsEvents() && !(isReady() && changing.containsKey(node))) {
            read(node, zxid, false);
        }
    }

    void deleted(String node) {
        if (followsEvents()) {
            apply(node, null);
        }
    }

    /** The listing covers every event that came before it. */
    private boolean followsEvents() {
        return state == State.READING || state == State.READY;
    }

    private void listed(List<String> names) {
        state = State.READING;
        Set<String> gone = new HashSet<>(nodes.keySet());
        names.forEach(gone::remove);
        gone.forEach(node -> apply(node, null));
        leftToLoad = names.size() + 1;
        for (String node : names) {
            store.read(node, onThisConnection(placed -> {
                apply(node, placed);
                countLoaded();
            }));
        }
        countLoaded();
    }

    private void countLoaded() {
        if (--leftToLoad == 0) {
            state = State.READY;
            changing.forEach(this::send);
            outbox.hurry();
            catchingUp.forEach(this::catchUp);
            loaded.run();
        }
    }

    /** The first round trip brings the events, and the second the nodes that they made this mirror read. */
    private void catchUp(Runnable then) {
        long sentOn = connection;
        store.sync(() -> store.sync(() -> {
            if (sentOn == connection && catchingUp.remove(then)) {
                then.run();
            }
        }));
    }

    private void read(String node, long zxid, boolean overtakes) {
        int overtakers = overtakes ? 1 : 0;
        unread.addLast(zxid);
        unreadOvertakers += overtakers;
        store.read(node, onThisConnection(placed -> {
            unread.removeFirst();
            unreadOvertakers -= overtakers;
            apply(node, placed);
        }));
    }

    private void send(String node, Change change) {
        Request kept = change.request();
        outbox.add(kept == null ? new Write.Delete(node) : new Write.Shrink(node, kept), () -> {
            Placed before = nodes.get(node);
            if (before != null && kept != null) {
                apply(node, new Placed(kept, before.order()));
            }
            if (changing.remove(node, change)) {
                change.whenDone().forEach(Runnable::run);
            }
        });
    }

    private void apply(String node, @Nullable Placed now) {
        Placed before = now == null ? nodes.remove(node) : nodes.put(node, now);
        if (before != null) {
            table.remove(before);
            countJobNames(takenJobNames, before.request(), -1);
            affect(before.request().holder(), before.request().key());
        }
        if (now != null) {
            table.add(now);
            countJobNames(takenJobNames, now.request(), 1);
            affect(now.request().holder(), now.request().key());
        }
    }

    private static void countJobNames(Map<String, Integer> counts, Request request, int change) {
        for (Request.Ask ask : request.asks()) {
            Resource resource = ask.claim().resource();
            if (resource.namesAJob()
                    && (ask.claim().mode() == Mode.EXCLUSIVE || resource.qname().equals(Qnames.DISPATCH))) {
                counts.merge(resource.rname(), change, (count, more) -> count + more == 0 ? null : count + more);
            }
        }
    }

    private void affect(Holder requester, RequestKey key) {
        if (requester.equals(holder)) {
            ownAffected.accept(key);
        }
    }

    private <T extends @Nullable Object> Consumer<T> onThisConnection(Consumer<T> handler) {
        long sentOn = connection;
        return reply -> {
            if (sentOn == connection) {
                handler.accept(reply);
            }
        };
    }
}
