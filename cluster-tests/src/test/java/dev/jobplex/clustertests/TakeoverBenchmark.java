package dev.jobplex.clustertests;

import static dev.jobplex.clustertests.Figures.print;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Times a takeover at the default failure timeout: from the fault until the step's script starts again. */
final class TakeoverBenchmark {
    private static final int MEMBERS = 3;

    /** The first attempt stays until its member is lost. */
    private static final String SCRIPT = """
            cd '%s'
            date +%%s%%N >> starts
            [ $(wc -l < starts) -gt 1 ] || exec sleep 60
            """;

    private enum Fault {
        KILL,
        STOP
    }

    private TakeoverBenchmark() {}

    static void run(int rounds) throws IOException, InterruptedException {
        try (LocalCluster cluster = new LocalCluster()) {
            cluster.up(MEMBERS, 2);
            cluster.api("SYSA").store("BENCH.HELD", "DATA");
            print("%nseconds from the fault to the step's new start, %d members", MEMBERS);
            for (Fault fault : Fault.values()) {
                List<Double> times = new ArrayList<>();
                for (int round = 0; round < rounds; round++) {
                    times.add(round(cluster, fault));
                }
                Figures.report("SIG" + fault, times);
            }
        }
    }

    private static double round(LocalCluster cluster, Fault fault) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory(cluster.site().folder(), "t");
        Path starts = Files.createFile(folder.resolve("starts"));
        Api api = cluster.api("SYSA");
        Job job = api.submit(Jcl.job(
                "TAKEOVER",
                "/*JOBPARM RESTART=Y\n",
                Jcl.shell("WORK", SCRIPT.formatted(folder), "HELD DD DISP=OLD,DSN=BENCH.HELD")));
        startOf(1, starts);
        String victim = Api.JSON
                .readTree(api.send("GET", "/jobs/" + job.id(), null).body())
                .path("exec-member")
                .asText();
        // The fault may come at any point between two heartbeats.
        Thread.sleep(ThreadLocalRandom.current().nextInt(500));

        Instant struck = Instant.now();
        if (fault == Fault.KILL) {
            cluster.kill(victim);
        } else {
            cluster.freeze(victim);
        }
        Duration took = Duration.between(struck, startOf(2, starts));

        if (fault == Fault.KILL) {
            cluster.start("start", victim).succeeds();
        } else {
            cluster.thaw(victim);
        }
        Patience.await("all members").until(() -> {
            String roster = cluster.api(victim).send("GET", "/members", null).body();
            return Collections.frequency(Api.JSON.readTree(roster).findValuesAsText("state"), "ACTIVE") == MEMBERS;
        });
        cluster.api("SYSA").awaitClean(job);
        return took.toNanos() / 1e9;
    }

    private static Instant startOf(int attempt, Path starts) {
        List<String> lines = Patience.await("attempt " + attempt)
                .until(() -> Files.readAllLines(starts), now -> now.size() >= attempt);
        return Instant.EPOCH.plusNanos(Long.parseLong(lines.get(attempt - 1)));
    }
}
