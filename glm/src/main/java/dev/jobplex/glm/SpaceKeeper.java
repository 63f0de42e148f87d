package dev.jobplex.glm;

import static dev.jobplex.glm.FencedConnection.ANY_VERSION;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.apache.zookeeper.KeeperException.Code;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.OpResult.GetChildrenResult;

/** Lists and removes fences and spaces. Each call waits for its answer, over any number of connections. */
final class SpaceKeeper {
    private static final int MAX_PASSES = 10;

    private final Driver driver;
    private final FencedConnection connection;
    private final SpacePaths paths;

    SpaceKeeper(Driver driver, FencedConnection connection, SpacePaths paths) {
        this.driver = driver;
        this.connection = connection;
        this.paths = paths;
    }

    Set<Holder> holders() {
        return children(paths.fences()).stream().map(SpacePaths::holderOf).collect(Collectors.toUnmodifiableSet());
    }

    void expel(Holder holder) {
        Driver.await(delete(paths.fence(holder)));
    }

    /** The fences go first, so that nobody joins or uses a space that has lost some of its requests. */
    void removeOtherSpaces() {
        for (String id : children(paths.plex())) {
            SpacePaths other = paths.sibling(id);
            if (!other.equals(paths)) {
                List.of(other.fences(), other.requests(), other.space()).forEach(this::removeFolder);
            }
        }
    }

    private void removeFolder(String folder) {
        for (int pass = 0; pass < MAX_PASSES; pass++) {
            List<CompletableFuture<Code>> deletions = children(folder).stream()
                    .map(child -> delete(folder + "/" + child))
                    .toList();
            deletions.forEach(Driver::await);
            if (Driver.await(delete(folder)) != Code.NOTEMPTY) {
                return;
            }
        }
        throw LockException.temporary("ZooKeeper node " + folder + " cannot be removed, as it keeps getting children");
    }

    private List<String> children(String folder) {
        return Driver.await(driver.call(() -> connection.<List<String>>untilAnswered((session, answer) -> {
            // Brings the server up to date, and fails the manager if its own fence is gone.
            session.transact(List.of(), Set.of(), code -> {});
            session.call(
                    Op.getChildren(folder),
                    Set.of(Code.NONODE),
                    result -> answer.accept(
                            result instanceof GetChildrenResult listed ? listed.getChildren() : List.of()));
        })));
    }

    private CompletableFuture<Code> delete(String path) {
        List<Op> change = List.of(Op.delete(path, ANY_VERSION));
        return driver.call(() -> connection.untilAnswered(
                (session, answer) -> session.transact(change, Set.of(Code.NONODE, Code.NOTEMPTY), answer)));
    }
}
