package dev.jobplex.clustertests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ExecutionException;
import java.util.function.ToDoubleFunction;

/** What bin/bench runs: one-step jobs a second beside xargs, and a member's idle memory. */
public final class Benchmark {
    private static final Duration IDLE = Duration.ofSeconds(30);
    private static final double LEAST_JOBS_A_SECOND = 100;
    private static final double MOST_IDLE_MEGABYTES = 300;

    private final Site site;
    private final Api api;
    private final int jobs;

    private Benchmark(Site site, int jobs) throws IOException, InterruptedException {
        this.site = site;
        this.api = site.start(JobRates.INITIATORS);
        this.jobs = jobs;
    }

    public static void main(String[] arguments) throws IOException, InterruptedException, ExecutionException {
        if (arguments.length > 2 || !List.of(arguments).stream().allMatch(word -> word.matches("[1-9][0-9]{0,5}"))) {
            System.err.println("usage: bin/bench [JOBS [ROUNDS]], each from 1 to 999999");
            System.exit(2);
        }
        int jobs = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 2000;
        int rounds = arguments.length > 1 ? Integer.parseInt(arguments[1]) : 5;
        boolean met;
        try (Site site = new Site()) {
            met = new Benchmark(site, jobs).run(rounds);
        }
        System.exit(met ? 0 : 1);
    }

    private boolean run(int rounds) throws IOException, InterruptedException, ExecutionException {
        print(
                "%d jobs a round, %d initiators, %d connections, %d processors, home folder on %s",
                jobs,
                JobRates.INITIATORS,
                JobRates.CONNECTIONS,
                Runtime.getRuntime().availableProcessors(),
                Files.getFileStore(site.home()).type());
        double fresh = idleMegabytes();
        JobRates.Rates median = new JobRates(site, List.of(api), jobs).measure(rounds);
        double used = idleMegabytes();
        print(
                "resident after %d s idle: %.0f MB when new, %.0f MB after the load; peak %.0f MB",
                IDLE.toSeconds(), fresh, used, megabytes(site.member(), "VmHWM"));
        boolean fast = Math.min(median.iefbr14(), median.shell()) >= LEAST_JOBS_A_SECOND;
        boolean small = Math.max(fresh, used) <= MOST_IDLE_MEGABYTES;
        print("at least %.0f jobs a second: %s", LEAST_JOBS_A_SECOND, fast ? "met" : "MISSED");
        print("at most %.0f MB idle: %s", MOST_IDLE_MEGABYTES, small ? "met" : "MISSED");
        return fast && small;
    }

    private double idleMegabytes() throws IOException, InterruptedException {
        Thread.sleep(IDLE.toMillis());
        return megabytes(site.member(), "VmRSS");
    }

    static double megabytes(ProcessHandle process, String field) throws IOException {
        Path status = Path.of("/proc", Long.toString(process.pid()), "status");
        String line = Files.readAllLines(status).stream()
                .filter(text -> text.startsWith(field + ":"))
                .findFirst()
                .orElseThrow();
        return Long.parseLong(line.replaceAll("[^0-9]", "")) / 1024.0;
    }

    static <T> double median(List<T> rounds, ToDoubleFunction<T> rate) {
        double[] sorted = rounds.stream().mapToDouble(rate).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
