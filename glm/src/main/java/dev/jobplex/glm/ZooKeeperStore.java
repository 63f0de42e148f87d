package dev.jobplex.glm;

import static dev.jobplex.glm.FencedConnection.ANY_VERSION;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.zookeeper.AsyncCallback.ChildrenCallback;
import org.apache.zookeeper.AsyncCallback.DataCallback;
import org.apache.zookeeper.AsyncCallback.VoidCallback;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException.Code;
import org.apache.zookeeper.Op;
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
        connection.once(session -> {
            ChildrenCallback listed =
                    (rc, path, context, names) -> session.onReply(rc, Set.of(), path, code -> reply.accept(names));
            session.handle().getChildren(paths.requests(), false, listed, null);
        });
    }

    @Override
    public void sync(Runnable reply) {
        connection.once(session -> {
            VoidCallback synced = (rc, path, context) -> session.onReply(rc, Set.of(), path, code -> reply.run());
            session.handle().sync(paths.requests(), synced, null);
        });
    }

    @Override
    public void read(String node, Consumer<@Nullable Placed> reply) {
        connection.once(session -> {
            DataCallback read = (rc, path, context, data, stat) -> session.onReply(
                    rc,
                    MAY_BE_GONE,
                    path,
                    code -> reply.accept(code == Code.OK ? new Placed(decode(path, data), stat.getCzxid()) : null));
            session.handle().getData(paths.request(node), false, read, null);
        });
    }

    @Override
    public void create(String node, Request request) {
        CreateMode mode = request.session() == Request.NO_SESSION ? CreateMode.PERSISTENT : CreateMode.EPHEMERAL;
        Op create = Op.create(paths.request(node), RequestCodec.encode(request), connection.acl(), mode);
        connection.once(session -> session.transact(List.of(create), Set.of(), code -> {}));
    }

    @Override
    public void change(String node, @Nullable Request request, Runnable reply) {
        Op change = request == null
                ? Op.delete(paths.request(node), ANY_VERSION)
                : Op.setData(paths.request(node), RequestCodec.encode(request), ANY_VERSION);
        connection.once(session -> session.transact(List.of(change), MAY_BE_GONE, code -> reply.run()));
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
