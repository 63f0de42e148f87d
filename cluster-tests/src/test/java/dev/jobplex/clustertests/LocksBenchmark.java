package dev.jobplex.clustertests;

import static dev.jobplex.clustertests.Figures.print;
import static dev.jobplex.clustertests.Figures.report;
import static dev.jobplex.clustertests.Figures.shown;

import dev.jobplex.glm.Holder;
import dev.jobplex.glm.LockManager;
import dev.jobplex.glm.LockSpace;
import dev.jobplex.glm.ZooKeeperAccess;
import dev.jobplex.rnl.ResourceNameLists;
import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryOneTime;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;

/** ENQ and DEQ of many names by one thread, beside Curator on the same ZooKeeper server, which syncs every write. */
final class LocksBenchmark {
    private static final Duration TURN = Duration.ofSeconds(1);
    private static final Duration SESSION = Duration.ofSeconds(30);
    private static final int TICK_MILLIS = 2000;
    private static final int MOST_CONNECTIONS = 10;

    private LocksBenchmark() {}

    static void run(int rounds, Scorecard card) throws IOException, InterruptedException {
        try (Site site = new Site()) {
            File data = site.home().toFile();
            var server = new ZooKeeperServer(data, data, TICK_MILLIS);
            ServerCnxnFactory listener =
                    ServerCnxnFactory.createFactory(new InetSocketAddress("127.0.0.1", 0), MOST_CONNECTIONS);
            try {
                listener.startup(server);
                var access = new ZooKeeperAccess(
                        "127.0.0.1:" + listener.getLocalPort(),
                        UUID.randomUUID().toString(),
                        SESSION);
                print(
                        "%nENQ and DEQ pairs a second, in turns of %d s; the cold turn is the only warm-up",
                        TURN.toSeconds());
                compare(access, 10, rounds, card, Figure.ENQ_10, Figure.CURATOR_10);
                compare(access, 100, rounds, card, Figure.ENQ_100, Figure.CURATOR_100);
            } finally {
                listener.shutdown();
                server.getTxnLogFactory().close();
            }
        }
    }

    private static void compare(ZooKeeperAccess access, int count, int rounds, Scorecard card, Figure our, Figure their)
            throws IOException {
        List<String> names =
                IntStream.range(0, count).mapToObj(i -> "BENCH.LOCKS.D" + i).toList();
        try (LockManager manager = join(access, "SYSA", count);
                CuratorFramework curator =
                        CuratorFrameworkFactory.newClient(access.connectString(), new RetryOneTime(100))) {
            curator.start();
            Locker enq = new Locker.Enq(manager, "TIMED", names);
            Locker multiLock = new Locker.MultiLock(curator, names);
            print("%d names, cold: Jobplex %s, Curator %s", count, shown(rate(enq)), shown(rate(multiLock)));
            List<Double> ours = new ArrayList<>();
            List<Double> theirs = new ArrayList<>();
            for (int round = 0; round < rounds; round++) {
                ours.add(rate(enq));
                theirs.add(rate(multiLock));
            }
            List<String> last = names.subList(count - 1, count);
            try (LockManager other = join(access, "SYSB", count)) {
                requireExclusion(enq, new Locker.Enq(other, "RIVAL", last));
            }
            requireExclusion(multiLock, new Locker.MultiLock(curator, last));
            card.put(our, report("  Jobplex", ours));
            card.put(their, report("  Curator", theirs));
        }
    }

    private static LockManager join(ZooKeeperAccess access, String member, int space) {
        return LockManager.create(
                access, new LockSpace("bench", "s" + space), new Holder(member, "1"), ResourceNameLists.NONE);
    }

    private static double rate(Locker locker) throws IOException {
        long start = System.nanoTime();
        int pairs = 0;
        do {
            locker.acquire();
            locker.release();
            pairs++;
        } while (System.nanoTime() - start < TURN.toNanos());
        return pairs * 1e9 / (System.nanoTime() - start);
    }

    private static void requireExclusion(Locker holder, Locker rival) throws IOException {
        holder.acquire();
        if (rival.tryAcquire()) {
            throw new AssertionError("a name was granted twice");
        }
        holder.release();
        if (!rival.tryAcquire()) {
            throw new AssertionError("a name is still taken after its release");
        }
        rival.release();
    }
}
