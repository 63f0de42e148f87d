package dev.jobplex.clustertests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;

/** What bin/bench cluster runs: one of its parts, or all of them. */
public final class ClusterBenchmark {
    private static final String USAGE = "usage: bin/bench cluster [load [MEMBERS [JOBS]] | jobs [JOBS [ROUNDS]]"
            + " | takeover [ROUNDS] | clone [MEGABYTES [ROUNDS]]], each number from 1 to 99999";
    private static final Map<String, Integer> MOST_NUMBERS = Map.of("load", 2, "jobs", 2, "takeover", 1, "clone", 2);

    private ClusterBenchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException, ExecutionException {
        List<String> numbers = List.of(arguments).stream().skip(1).toList();
        if (arguments.length > 0
                && (numbers.size() > MOST_NUMBERS.getOrDefault(arguments[0], -1)
                        || !numbers.stream().allMatch(word -> word.matches("[1-9][0-9]{0,4}")))) {
            System.err.println(USAGE);
            System.exit(2);
        }
        Benchmark.print(
                "%d processors, folders on %s",
                Runtime.getRuntime().availableProcessors(),
                Files.getFileStore(Path.of(System.getProperty("java.io.tmpdir")))
                        .type());
        for (String part :
                arguments.length > 0 ? List.of(arguments[0]) : List.of("load", "jobs", "takeover", "clone")) {
            switch (part) {
                case "load" ->
                    LoadBenchmark.run(
                            numbers.isEmpty() ? List.of(3, 32) : List.of(number(numbers, 0, 0)),
                            number(numbers, 1, 100));
                case "jobs" -> compareRates(number(numbers, 0, 1000), number(numbers, 1, 3));
                case "takeover" -> TakeoverBenchmark.run(number(numbers, 0, 3));
                default -> CloneBenchmark.run(number(numbers, 0, 1000), number(numbers, 1, 3));
            }
        }
        System.exit(0);
    }

    private static void compareRates(int jobs, int rounds)
            throws IOException, InterruptedException, ExecutionException {
        Benchmark.print("%none machine, %d initiators, %d jobs a round", JobRates.INITIATORS, jobs);
        try (Site site = new Site()) {
            new JobRates(site, List.of(site.start(JobRates.INITIATORS)), jobs).measure(rounds);
        }
        Benchmark.print("%n3 members, 3 initiators each, %d jobs a round", jobs);
        try (LocalCluster cluster = new LocalCluster()) {
            cluster.up(3, 3);
            List<Api> members = List.of(cluster.api("SYSA"), cluster.api("SYSB"), cluster.api("SYSC"));
            new JobRates(cluster.site(), members, jobs).measure(rounds);
        }
    }

    private static int number(List<String> numbers, int index, int otherwise) {
        return index < numbers.size() ? Integer.parseInt(numbers.get(index)) : otherwise;
    }
}
