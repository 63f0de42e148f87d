package dev.jobplex.glm.example;

import dev.jobplex.glm.Claim;
import dev.jobplex.glm.EmbeddedZooKeeper;
import dev.jobplex.glm.Enqueued;
import dev.jobplex.glm.Holder;
import dev.jobplex.glm.LockManager;
import dev.jobplex.glm.LockSpace;
import dev.jobplex.glm.Owner;
import dev.jobplex.glm.Resource;
import dev.jobplex.glm.ZooKeeperAccess;
import dev.jobplex.rnl.ResourceNameLists;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;

public final class Payroll {
    private Payroll() {}

    /** Arguments: ZooKeeper's HOST:PORT and a secret, or none for a server in this process. */
    public static void main(String[] args) throws IOException {
        if (args.length == 2) {
            run(new ZooKeeperAccess(args[0], args[1], Duration.ofSeconds(30)), System.out::println);
            return;
        }
        try (EmbeddedZooKeeper server = EmbeddedZooKeeper.start()) {
            run(server.access(), System.out::println);
        }
    }

    static void run(ZooKeeperAccess zooKeeper, Consumer<String> log) {
        var master = new Resource("PAYROLL", "MASTER");
        var rates = new Resource("PAYROLL", "RATES");
        var update = new Owner("1", "UPDATE", 1);
        var report = new Owner("2", "REPORT", 1);
        try (LockManager here = join(zooKeeper, "HERE");
                LockManager there = join(zooKeeper, "THERE")) {
            here.enq(update, "files", List.of(Claim.exclusive(master), Claim.shared(rates)))
                    .granted()
                    .join();
            Enqueued reading = there.enq(report, "files", List.of(Claim.shared(master)));
            log.accept("REPORT waits for " + there.transitiveBlockers(report));
            here.deq(update, "files");
            reading.granted().join();
            log.accept("REPORT has " + master);
            there.deq(report, "files");
        }
    }

    private static LockManager join(ZooKeeperAccess zooKeeper, String name) {
        var holder = new Holder(name, UUID.randomUUID().toString());
        return LockManager.create(zooKeeper, new LockSpace("shop", "1"), holder, ResourceNameLists.NONE);
    }
}
