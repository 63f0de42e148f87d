package dev.jobplex.glm;

import static dev.jobplex.glm.FencedConnection.ANY_VERSION;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException.Code;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.OpResult.GetChildrenResult;
import org.apache.zookeeper.OpResult.GetDataResult;
import org.jspecify.annotations.Nullable;

/** Keeps requests in ZooKeeper, one node each. */
final class ZooKeeperStore implements RequestStore {
    private static final Set<Code> MAY_BE_GONE = Set.of(Code.NONODE);

    private final FencedConnection connection;
    private final SpacePaths paths;

    ZooKeeperStore(FencedConnection connection, SpacePaths paths) {
        this.connection = connection;
        this.paths = paths;
    }

    @Override
    public void list(Consumer<List<String>> reply) {
        sync(() -> {});
        connection.once(session -> session.call(
                Op.getChildren(paths.requests()),
                Set.of(),
                listed -> reply.accept(((GetChildrenResult) listed).getChildren())));
    }

    @Override
    public void sync(Runnable reply) {
        connection.once(session -> session.sync(paths.requests(), reply));
    }

    @Override
    public void read(String node, Consumer<@Nullable Placed> reply) {
        String path = paths.request(node);
        connection.once(session -> session.call(
                Op.getData(path),
                MAY_BE_GONE,
                result -> reply.accept(
                        result instanceof GetDataResult read
                                ? new Placed(
                                        decode(path, read.getData()),
                                        read.getStat().getCzxid())
                                : null)));
    }

    @Override
    public void transact(List<Write> writes, Consumer<Boolean> reply) {
        List<Op> ops = writes.stream().map(this::op).toList();
        // A create can only miss its folder, and then the locks are lost.
        Set<Code> expected = writes.size() == 1 && writes.get(0) instanceof Write.Create ? Set.of() : MAY_BE_GONE;
        connection.once(session -> session.transact(ops, expected, code -> reply.accept(code == Code.OK)));
    }

    private Op op(Write write) {
        String path = paths.request(write.node());
        if (write instanceof Write.Create create) {
            Request request = create.request();
            CreateMode mode = request.session() == Request.NO_SESSION ? CreateMode.PERSISTENT : CreateMode.EPHEMERAL;
            return Op.create(path, RequestCodec.encode(request), connection.acl(), mode);
        }
        return write instanceof Write.Shrink shrink
                ? Op.setData(path, RequestCodec.encode(shrink.request()), ANY_VERSION)
                : Op.delete(path, ANY_VERSION);
    }

    /** A request that cannot be read could conflict with any other, so it stops the manager. */
    private static Request decode(String path, byte @Nullable [] data) {
        try {
            return RequestCodec.decode(data == null ? new byte[0] : data);
        } catch (IOException e) {
            String cause = Objects.requireNonNullElse(e.getMessage(), "it is cut short");
            throw new LockException("ZooKeeper node " + path + " is not a lock request: " + cause, e);
        }
    }
}
