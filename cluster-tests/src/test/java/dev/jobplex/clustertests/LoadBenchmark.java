package dev.jobplex.clustertests;

import static dev.jobplex.clustertests.Figures.print;

import dev.jobplex.clustertests.Traffic.Count;
import dev.jobplex.member.Home;
import dev.jobplex.member.Member;
import dev.jobplex.member.api.MemberOptions;
import dev.jobplex.member.api.MemberService;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Counts what members ask of ZooKeeper and PostgreSQL. The members run in this process, and the servers in their own. */
final class LoadBenchmark {
    private static final int INITIATORS = 4;
    private static final int ONE_AT_A_TIME = 20;
    private static final Duration SETTLING = Duration.ofSeconds(3);
    private static final Duration IDLE = Duration.ofSeconds(10);

    /** Long enough for every member to have done with the last job. */
    private static final Duration BETWEEN_JOBS = Duration.ofMillis(200);

    private record Reading(long nanos, Map<Count, Long> counts) {}

    private record Span(Reading from, Reading to) {
        double seconds() {
            return (to.nanos() - from.nanos()) / 1e9;
        }

        double of(Count count) {
            return to.counts().get(count) - (count.isLevel() ? 0 : from.counts().get(count));
        }

        double perSecond(Count count) {
            return count.isLevel() ? of(count) : of(count) / seconds();
        }

        double perJob(Count count, int jobs, Span idle) {
            return count.isLevel() ? of(count) : Math.max(0, of(count) - idle.perSecond(count) * seconds()) / jobs;
        }
    }

    private final LocalCluster cluster;
    private final Traffic traffic;
    private final String servers;
    private final List<Member> members = new ArrayList<>();
    private final List<Api> apis = new ArrayList<>();

    private LoadBenchmark(LocalCluster cluster, Traffic traffic) throws IOException, InterruptedException {
        this.cluster = cluster;
        this.traffic = traffic;
        cluster.up(1, 0);
        cluster.site().call("cluster", "stop", "SYSA").succeeds();
        servers = relayedServers();
    }

    static void run(List<Integer> sizes, int jobs) throws IOException, InterruptedException {
        try (LocalCluster cluster = new LocalCluster();
                Traffic traffic = new Traffic()) {
            LoadBenchmark benchmark = new LoadBenchmark(cluster, traffic);
            try {
                for (int size : sizes) {
                    benchmark.growTo(size);
                    benchmark.measure(jobs);
                }
            } finally {
                benchmark.members.forEach(member -> member.stop(MemberService.Stop.NOW));
                benchmark.members.forEach(Member::close);
            }
        }
    }

    /** The local cluster's own settings, with the relays' ports and paths that hold in any home. */
    private String relayedServers() throws IOException {
        StringBuilder block = new StringBuilder("cluster:\n");
        for (String line : Files.readAllLines(cluster.folder().resolve("servers.yaml"))) {
            String[] setting = line.split(": ", 2);
            if (!line.startsWith("#")) {
                String value = Api.JSON.writeValueAsString(relayed(setting[0], setting[1]));
                block.append("  " + setting[0] + ": " + value + "\n");
            }
        }
        return block.toString();
    }

    private String relayed(String key, String value) throws IOException {
        if (key.equals("database")) {
            int port = cluster.database().port();
            return value.replace(":" + port, ":" + traffic.toPostgres(port)) + "?sslmode=disable";
        }
        if (key.equals("zookeeper")) {
            List<String> relays = new ArrayList<>();
            for (String server : value.split(",", -1)) {
                relays.add("127.0.0.1:" + traffic.toZooKeeper(Integer.parseInt(server.replaceFirst(".*:", ""))));
            }
            return String.join(",", relays);
        }
        return key.equals("user") ? value : cluster.site().home().resolve(value).toString();
    }

    private void growTo(int size) throws IOException {
        while (members.size() < size) {
            String name = "SY" + members.size();
            Home home = Home.at(cluster.site().folder().resolve(name));
            home.create();
            Files.writeString(home.settingsFile(), "name: " + name + "\n" + servers);
            Member member = Member.start(home, new MemberOptions(0, INITIATORS));
            members.add(member);
            apis.add(new Api(member.url().toString(), home.token().orElseThrow()));
        }
    }

    private void measure(int jobs) throws IOException, InterruptedException {
        var workload = new JobLoad(apis, jobs);
        Thread.sleep(SETTLING.toMillis());
        Reading start = read();
        Thread.sleep(IDLE.toMillis());
        Span idle = new Span(start, read());

        int singles = Math.min(jobs, ONE_AT_A_TIME);
        for (int i = 0; i < singles; i++) {
            apis.get(i % apis.size()).runClean(JobLoad.job(i, JobLoad.IEFBR14));
            Thread.sleep(BETWEEN_JOBS.toMillis());
        }
        Span single = new Span(idle.to(), read());

        Span burst;
        try (JobLoad.Burst submits = workload.prepare(JobLoad.IEFBR14)) {
            submits.run();
            Thread.sleep(BETWEEN_JOBS.toMillis());
            burst = new Span(single.to(), read());
            submits.check();
        }

        print(
                "%n%d members of %d initiators; the burst of %d jobs took %.1f s",
                members.size(), INITIATORS, jobs, burst.seconds());
        print("%-26s %14s %14s %16s", "", "idle, a second", "a lone job", "a job in a burst");
        for (Count count : Count.values()) {
            print(
                    "%-26s %14.1f %14.1f %16.1f",
                    count.name().toLowerCase(Locale.ROOT).replace('_', ' '),
                    idle.perSecond(count),
                    single.perJob(count, singles, idle),
                    burst.perJob(count, jobs, idle));
        }
    }

    private Reading read() {
        return new Reading(System.nanoTime(), traffic.counts());
    }
}
