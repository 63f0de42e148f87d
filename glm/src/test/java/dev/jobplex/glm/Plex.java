package dev.jobplex.glm;

import dev.jobplex.rnl.ResourceNameLists;
import dev.jobplex.rnl.RnlException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A real ZooKeeper server and the members that a test joins to it. Data sets named LOCAL.* are local. */
final class Plex implements AutoCloseable {
    static final ResourceNameLists RNLS = excluding("LOCAL.");

    static final LockSpace SPACE = new LockSpace("plex", "1");

    private static final AtomicInteger INCARNATIONS = new AtomicInteger();
    private static final AtomicInteger SPACES = new AtomicInteger();

    final EmbeddedZooKeeper zooKeeper;
    private final List<LockManager> members = new ArrayList<>();
    private final List<Proxy> proxies = new ArrayList<>();

    Plex() throws IOException {
        zooKeeper = EmbeddedZooKeeper.start();
    }

    static Owner job(int number) {
        return new Owner("JOB" + (100_000 + number + "").substring(1), "NAME" + number, 1);
    }

    static Holder holder(String member) {
        return new Holder(member, "i" + INCARNATIONS.incrementAndGet());
    }

    /** A space that no other test uses, in a plex of its own. */
    static LockSpace newSpace() {
        return new LockSpace("p" + SPACES.incrementAndGet(), "1");
    }

    static Claim shr(String dataset) {
        return Claim.shared(Resource.dataset(dataset));
    }

    static Claim old(String dataset) {
        return Claim.exclusive(Resource.dataset(dataset));
    }

    LockManager join(String member) {
        return join(member, zooKeeper.access(), SPACE);
    }

    LockManager join(String member, Proxy through, Duration sessionTimeout) {
        return join(member, through(through, sessionTimeout), SPACE);
    }

    ZooKeeperAccess through(Proxy proxy, Duration sessionTimeout) {
        return new ZooKeeperAccess(proxy.address(), zooKeeper.access().secret(), sessionTimeout);
    }

    LockManager join(String member, ZooKeeperAccess access, LockSpace space) {
        return join(holder(member), access, space);
    }

    LockManager join(Holder holder, ZooKeeperAccess access, LockSpace space) {
        LockManager manager = LockManager.create(access, space, holder, RNLS);
        members.add(manager);
        return manager;
    }

    Proxy proxy() throws IOException {
        Proxy proxy = new Proxy(port(zooKeeper));
        proxies.add(proxy);
        return proxy;
    }

    static int port(EmbeddedZooKeeper zooKeeper) {
        String address = zooKeeper.access().connectString();
        return Integer.parseInt(address.substring(address.indexOf(':') + 1));
    }

    @Override
    public void close() throws IOException {
        members.parallelStream().forEach(LockManager::close);
        for (Proxy proxy : proxies) {
            proxy.close();
        }
        zooKeeper.close();
    }

    static ResourceNameLists excluding(String... prefixes) {
        try {
            return ResourceNameLists.parse(
                    "rnl",
                    Stream.of(prefixes)
                            .map(prefix -> "RNLDEF RNL(EXCL) TYPE(GENERIC) QNAME(SYSDSN) RNAME(" + prefix + ")\n")
                            .collect(Collectors.joining()));
        } catch (RnlException e) {
            throw new AssertionError(e);
        }
    }
}
