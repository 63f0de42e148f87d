package dev.jobplex.clustertests;

import static dev.jobplex.clustertests.Figures.print;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** What bin/soak steady runs: one machine and a cluster under a lasting load with purging, where nothing may grow. */
final class SteadySoak {
    private static final int USUAL_MINUTES = 30;
    private static final int READINGS = 30;
    private static final int INITIATORS = 4;
    private static final int EMBEDDED_JOBS_A_SECOND = 20;
    private static final int CLUSTER_JOBS_A_SECOND = 5;
    private static final List<String> MEMBERS = List.of("SYSA", "SYSB");
    private static final String SETTINGS = "retention: 1m\nlog-retention: 1m\nsubmit: {key-lifetime: 1m}\n";

    private final List<Gauge> gauges = new ArrayList<>();

    private SteadySoak() {}

    public static void main(String[] arguments) throws IOException, InterruptedException, ExecutionException {
        if (!String.join(" ", arguments).matches("([1-9][0-9]{0,3})?")) {
            System.err.println("Usage: bin/soak steady [MINUTES]");
            System.exit(2);
        }
        Duration length = Duration.ofMinutes(arguments.length == 0 ? USUAL_MINUTES : Integer.parseInt(arguments[0]));
        boolean passed;
        try (Site embedded = new Site();
                LocalCluster cluster = new LocalCluster()) {
            passed = new SteadySoak().run(embedded, cluster, length);
        }
        print(passed ? "PASSED" : "FAILED");
        System.exit(passed ? 0 : 1);
    }

    private boolean run(Site embedded, LocalCluster cluster, Duration length)
            throws IOException, InterruptedException, ExecutionException {
        for (Site site : List.of(embedded, cluster.site())) {
            site.setVariable("JOBPLEX_JAVA_OPTS", FilledHome.HEAP);
            site.configure(SETTINGS);
        }
        Api alone = embedded.start(INITIATORS);
        cluster.up(MEMBERS.size(), INITIATORS);
        List<Api> members = new ArrayList<>();
        for (String member : MEMBERS) {
            members.add(cluster.api(member));
        }
        watchEmbedded(embedded);
        watchCluster(cluster);
        print(
                "%d minutes, in %s and %s",
                length.toMinutes(), embedded.folder(), cluster.site().folder());
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            List<Future<Long>> loads = List.of(
                    threads.submit(new SteadyLoad(List.of(alone), EMBEDDED_JOBS_A_SECOND, length)),
                    threads.submit(new SteadyLoad(members, CLUSTER_JOBS_A_SECOND, length)));
            readGauges(length, loads);
            print(
                    "%,d jobs ran on one machine and %,d in the cluster",
                    loads.get(0).get(), loads.get(1).get());
        } finally {
            threads.shutdownNow();
        }
        print("%n| Median | First third | Second | Last | Highest | |%n|---|---|---|---|---|---|");
        gauges.forEach(gauge -> print("%s", gauge.row()));
        return gauges.stream().allMatch(Gauge::isLevel);
    }

    private void readGauges(Duration length, List<Future<Long>> loads)
            throws IOException, InterruptedException, ExecutionException {
        long start = System.nanoTime();
        for (int reading = 1; reading <= READINGS; reading++) {
            // The last one, too, is taken under load.
            TimeUnit.NANOSECONDS.sleep(start + length.toNanos() / (READINGS + 1) * reading - System.nanoTime());
            for (Future<Long> load : loads) {
                if (load.isDone()) {
                    load.get();
                }
            }
            for (Gauge gauge : gauges) {
                gauge.read();
            }
            if (reading % (READINGS / 3) == 0) {
                print("%d of %d readings", reading, READINGS);
            }
        }
    }

    private void watchEmbedded(Site site) {
        watchJvm("One machine", site, site.member());
        watchSize("One machine: H2's file", 8, site, site.home().resolve("spool/jobplex.mv.db"));
        watchSize("One machine: journal", 1, site, site.home().resolve("spool/jobplex.journal"));
        watchData("One machine", site);
    }

    private void watchCluster(LocalCluster cluster) throws IOException {
        for (String member : MEMBERS) {
            watchJvm(member, cluster.site(), cluster.process(member));
        }
        watchData("Cluster", cluster.site());
        for (String server : List.of("zookeeper1", "zookeeper2", "zookeeper3")) {
            watchJvm(server, cluster.site(), cluster.process(server));
            watchSize(
                    server + ": logs and snapshots",
                    1,
                    cluster.site(),
                    cluster.folder().resolve(server).resolve("version-2"));
        }
        watchSize("PostgreSQL's tables", 4, cluster.site(), cluster.folder().resolve("postgres/data/base"));
    }

    private void watchJvm(String name, Site site, ProcessHandle jvm) {
        gauges.add(new Gauge(name + ": live heap, MB", 1, () -> Footprint.heapMegabytes(site, jvm)));
        gauges.add(new Gauge(name + ": threads", 3, () -> Footprint.threads(jvm)));
        gauges.add(new Gauge(name + ": open files", 6, () -> Footprint.openFiles(jvm)));
    }

    private void watchSize(String name, int slackMegabytes, Site site, Path path) {
        gauges.add(new Gauge(name + ", MB", slackMegabytes, () -> Footprint.megabytes(site, path)));
    }

    private void watchData(String name, Site site) {
        gauges.add(new Gauge(
                name + ": data files",
                30,
                () -> Footprint.files(site.home().resolve("data").toFile())));
    }
}
