package dev.jobplex.glm;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.WatchedEvent;
import org.apache.zookeeper.Watcher;
import org.jspecify.annotations.Nullable;

/** Opens a session as a member does, presents the secret and hangs up. It creates no node. */
final class ZooKeeperProbe implements Dialer.Listener {
    private final ZooKeeperAccess access;
    private final CompletableFuture<KeeperException.Code> answer = new CompletableFuture<>();
    private volatile @Nullable Line opened;

    ZooKeeperProbe(ZooKeeperAccess access) {
        this.access = access;
    }

    Optional<String> fault() {
        Dialer dialer = new NetworkDialer(access, this);
        dialer.dial();
        long patience = access.sessionTimeout().toMillis();
        KeeperException.Code code = answer.completeOnTimeout(
                        KeeperException.Code.OPERATIONTIMEOUT, patience, TimeUnit.MILLISECONDS)
                .join();
        dialer.stop();
        Optional.ofNullable(opened).ifPresent(Line::hangUp);
        return switch (code) {
            case OK -> Optional.empty();
            case AUTHFAILED, NOAUTH -> Optional.of("ZooKeeper at " + access + " refuses the secret");
            default -> Optional.of("ZooKeeper at " + access + " does not answer" + access.hint());
        };
    }

    @Override
    public void answered(Line line) {
        opened = line;
        line.sync("/", (code, path, context) -> {
            // A refusal of the secret also breaks the connection, and its event tells which it was.
            if (code != KeeperException.Code.CONNECTIONLOSS.intValue()) {
                answer.complete(KeeperException.Code.get(code));
            }
        });
    }

    @Override
    public void event(Line line, WatchedEvent event) {
        if (event.getState() == Watcher.Event.KeeperState.AuthFailed) {
            answer.complete(KeeperException.Code.AUTHFAILED);
        }
    }
}
