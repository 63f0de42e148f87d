package dev.jobplex.glm;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException.Code;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.OpResult;
import org.apache.zookeeper.WatchedEvent;
import org.apache.zookeeper.Watcher;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A holder's way to its lock space, over any number of sessions. Each session first raises the version of the holder's
 * fence, and each change checks that version. So no change lands once a later session has begun or the fence is gone.
 */
final class FencedConnection implements Dialer.Listener {
    /** The lock manager, as this adapter sees it. */
    interface Host {
        /** Runs one event under the manager's lock. All state of this class is guarded by that lock too. */
        void deliver(Consumer<Mirror> event);

        /** Ends the manager for good; called within an event. */
        void fail(LockException cause);
    }

    /** What to do about a space that is not there. */
    enum IfAbsent {
        CREATE,
        GIVE_UP
    }

    static final int ANY_VERSION = -1;

    private static final Logger LOG = LoggerFactory.getLogger(FencedConnection.class);
    private static final byte[] NO_DATA = {};

    private final SpacePaths paths;
    private final Holder holder;
    private final String fence;
    private final IfAbsent ifAbsent;
    private final Host host;
    private final Dialer dialer;
    private final IdentityHashMap<CompletableFuture<?>, Consumer<Session>> errands = new IdentityHashMap<>();
    private final List<CompletableFuture<Void>> pings = new ArrayList<>();

    private @Nullable Session session;

    /** The zxid that made the fence, or 0 before the holder has joined. */
    private long joinedAt;

    private boolean spaceAbsent;
    private volatile boolean stopped;

    FencedConnection(
            Function<Dialer.Listener, Dialer> dialers, SpacePaths paths, Holder holder, IfAbsent ifAbsent, Host host) {
        this.paths = paths;
        this.holder = holder;
        this.fence = paths.fence(holder);
        this.ifAbsent = ifAbsent;
        this.host = host;
        this.dialer = dialers.apply(this);
    }

    void start() {
        dialer.dial();
    }

    List<ACL> acl() {
        return dialer.acl();
    }

    /** Call it between moves, under the manager's lock. */
    void deliverPending() {
        dialer.deliverPending();
    }

    boolean foundNoSpace() {
        return spaceAbsent;
    }

    /** Makes calls if there is a session, and else does nothing. */
    void once(Consumer<Session> calls) {
        if (session != null && session.isFenced()) {
            calls.accept(session);
        }
    }

    /** Makes calls in every session, until they pass an answer to the consumer that they are given. */
    <T> CompletableFuture<T> untilAnswered(BiConsumer<Session, Consumer<T>> calls) {
        CompletableFuture<T> answered = new CompletableFuture<>();
        Consumer<Session> errand = current -> calls.accept(current, answer -> {
            errands.remove(answered);
            answered.complete(answer);
        });
        errands.put(answered, errand);
        once(errand);
        return answered;
    }

    /** A transaction, because a server that has lost its quorum answers reads and even syncs for a while. */
    CompletableFuture<Void> ping() {
        if (session == null || !session.isFenced()) {
            return CompletableFuture.failedFuture(notConnected());
        }
        CompletableFuture<Void> answered = new CompletableFuture<>();
        pings.add(answered);
        session.transact(List.of(), Set.of(), code -> {
            answered.complete(null);
            pings.removeIf(CompletableFuture::isDone);
        });
        return answered;
    }

    /** Fails all that is awaited, and opens no more sessions. */
    void stop(LockException cause) {
        stopped = true;
        dialer.stop();
        failPings(cause);
        List.copyOf(errands.keySet()).forEach(errand -> errand.completeExceptionally(cause));
    }

    /** After {@link #stop}: removes the fence and ends the session, if there is one. */
    Future<Void> leave() {
        Session last = session;
        session = null;
        if (last == null) {
            return CompletableFuture.completedFuture(null);
        }
        last.line.multi(List.of(Op.delete(fence, ANY_VERSION)), (rc, none, context, results) -> {});
        last.line.hangUp();
        return last.line.closed();
    }

    @Override
    public void answered(Line line) {
        Session opened = new Session(line);
        host.deliver(mirror -> {
            session = opened;
            opened.begin(mirror);
        });
        if (stopped && !opened.begun) {
            line.hangUp();
        }
    }

    @Override
    public void event(Line line, WatchedEvent event) {
        host.deliver(mirror -> {
            if (session != null && session.line.equals(line)) {
                onEvent(event, mirror);
            }
        });
    }

    private void onEvent(WatchedEvent event, Mirror mirror) {
        if (event.getType() == Watcher.Event.EventType.None) {
            if (event.getState() == Watcher.Event.KeeperState.AuthFailed) {
                host.fail(secretRefused());
            } else {
                redial(mirror);
            }
        } else if (event.getZxid() <= 0) {
            host.fail(tooOld());
        } else if (event.getPath().startsWith(paths.request(""))) {
            String node = event.getPath().substring(paths.request("").length());
            switch (event.getType()) {
                case NodeCreated -> mirror.created(node, event.getZxid());
                case NodeDataChanged -> mirror.changed(node, event.getZxid());
                case NodeDeleted -> mirror.deleted(node);
                default -> redial(mirror);
            }
        } else if (event.getType() == Watcher.Event.EventType.NodeDeleted
                && event.getPath().equals(fence)) {
            host.fail(fenceGone());
        }
    }

    /** The next session loads the mirror and repeats what is missing. */
    private void redial(Mirror mirror) {
        if (session != null) {
            LOG.warn("The connection to ZooKeeper at {} broke; trying again", dialer);
            session.line.hangUp();
            session = null;
        }
        mirror.disconnected();
        failPings(notConnected());
        dialer.dial();
    }

    private void failPings(LockException cause) {
        pings.forEach(ping -> ping.completeExceptionally(cause));
        pings.clear();
    }

    private LockException notConnected() {
        return LockException.temporary("there is no connection to ZooKeeper at " + dialer);
    }

    private LockException secretRefused() {
        return new LockException("ZooKeeper at " + dialer + " refuses this member's secret");
    }

    private LockException tooOld() {
        return new LockException("ZooKeeper at " + dialer + " is too old: version 3.9 or later is needed");
    }

    private LockException fenceGone() {
        return new LockException("member " + holder + " may no longer change locks: it was expelled, or ZooKeeper at "
                + dialer + " has lost the locks");
    }

    /** One session, which lasts as long as its connection. Replies that come after its end are dropped. */
    final class Session {
        private final Line line;
        private boolean begun;
        private int fenceVersion = ANY_VERSION;

        private Session(Line line) {
            this.line = line;
        }

        /** Makes one read, or one change that does not check the fence. The reply gets its result, which may be an error. */
        void call(Op op, Set<Code> expected, Consumer<OpResult> reply) {
            line.multi(
                    List.of(op),
                    (rc, none, context, results) ->
                            onReply(rc, expected, op.getPath(), code -> reply.accept(results.get(0))));
        }

        void sync(String path, Runnable reply) {
            line.sync(path, (rc, same, context) -> onReply(rc, Set.of(), path, code -> reply.run()));
        }

        /** Makes the changes if the fence is as this session left it. */
        void transact(List<Op> changes, Set<Code> expected, Consumer<Code> reply) {
            List<Op> checked = new ArrayList<>(List.of(Op.check(fence, fenceVersion)));
            checked.addAll(changes);
            String path = checked.get(checked.size() - 1).getPath();
            line.multi(checked, (rc, none, context, results) -> {
                if (rc == Code.NONODE.intValue() && failedAtFence(results)) {
                    onReply(rc, Set.of(Code.NONODE), fence, code -> host.fail(fenceGone()));
                } else {
                    onReply(rc, expected, path, reply);
                }
            });
        }

        /** Passes on OK and the codes expected, and deals with all others. */
        private void onReply(int rc, Set<Code> expected, String path, Consumer<Code> reply) {
            if (stopped) {
                // A client that was refused calls back under a lock of its own, which leave() needs under ours.
                return;
            }
            host.deliver(mirror -> {
                if (!equals(session)) {
                    return;
                }
                Code code = Code.get(rc);
                if (code == Code.OK || expected.contains(code)) {
                    reply.accept(code);
                    return;
                }
                switch (code) {
                    // BADVERSION: an earlier session's raise of the fence has landed late.
                    case CONNECTIONLOSS, SESSIONEXPIRED, SESSIONMOVED, THROTTLEDOP, NODEEXISTS, BADVERSION ->
                        redial(mirror);
                    case NOAUTH, AUTHFAILED -> host.fail(secretRefused());
                    case NONODE -> host.fail(fenceGone());
                    case UNIMPLEMENTED -> host.fail(tooOld());
                    default ->
                        host.fail(new LockException("ZooKeeper at " + dialer + " answered " + code + " for " + path));
                }
            });
        }

        private boolean isFenced() {
            return fenceVersion != ANY_VERSION;
        }

        private void begin(Mirror mirror) {
            begun = true;
            if (joinedAt == 0) {
                makeFence();
            }
            line.watch(paths.space(), (rc, path, context) -> onReply(rc, Set.of(), paths.space(), code -> {}));
            call(
                    Op.setData(fence, NO_DATA, ANY_VERSION),
                    Set.of(),
                    raised -> fenced(((OpResult.SetDataResult) raised).getStat(), mirror));
        }

        /** A write is judged by the leader, so a server that lags cannot make the space seem absent. */
        private void makeFence() {
            if (ifAbsent == IfAbsent.CREATE) {
                paths.folders().forEach(this::ensure);
            } else {
                // Shows a wrong secret even if the space is absent.
                call(Op.getChildren(SpacePaths.ROOT), Set.of(Code.NONODE), names -> {});
            }
            ensure(fence);
        }

        private void ensure(String path) {
            Op create = Op.create(path, NO_DATA, acl(), CreateMode.PERSISTENT);
            call(create, Set.of(Code.NODEEXISTS, Code.NONODE), result -> {
                if (isNoNode(result)) {
                    spaceAbsent = ifAbsent == IfAbsent.GIVE_UP;
                    String message = "ZooKeeper at " + dialer + " has no folder for " + path;
                    // Below the root, another member has just removed it.
                    host.fail(
                            path.equals(SpacePaths.ROOT)
                                    ? new LockException(message)
                                    : LockException.temporary(message));
                }
            });
        }

        private void fenced(Stat stat, Mirror mirror) {
            if (joinedAt != 0 && joinedAt != stat.getCzxid()) {
                host.fail(fenceGone());
                return;
            }
            if (joinedAt != 0) {
                LOG.info("Connected to ZooKeeper at {} again", dialer);
            }
            joinedAt = stat.getCzxid();
            fenceVersion = stat.getVersion();
            mirror.connected(line.sessionId());
            errands.values().forEach(calls -> calls.accept(this));
        }

        private static boolean failedAtFence(@Nullable List<OpResult> results) {
            return results != null && !results.isEmpty() && isNoNode(results.get(0));
        }

        private static boolean isNoNode(OpResult result) {
            return result instanceof OpResult.ErrorResult error && error.getErr() == Code.NONODE.intValue();
        }
    }
}
