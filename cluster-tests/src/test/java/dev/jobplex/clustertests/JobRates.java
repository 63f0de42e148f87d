package dev.jobplex.clustertests;

import static dev.jobplex.clustertests.Benchmark.median;
import static dev.jobplex.clustertests.Benchmark.print;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** Times one-step jobs, each with its own name and data set, beside xargs. Submits go to the members in turn. */
final class JobRates {
    static final int INITIATORS = 8;
    static final int CONNECTIONS = 4;

    private static final int CHECKED_AT_ONCE = 500;

    /** Jobs, or processes, a second. */
    record Rates(double iefbr14, double shell, double xargs) {}

    private final Site site;
    private final List<Api> members;
    private final Api api;
    private final int jobs;

    JobRates(Site site, List<Api> members, int jobs) throws IOException {
        this.site = site;
        this.members = members;
        this.api = members.get(0);
        this.jobs = jobs;
        for (int i = 0; i < jobs; i++) {
            api.store("BENCH.D" + i, "DATA");
        }
    }

    static String job(int number, String program) {
        return Jcl.job("B" + number, Jcl.step("ONLY", program, "OWN DD DISP=OLD,DSN=BENCH.D" + number));
    }

    /** Prints a cold round and then the others, and gives their medians. */
    Rates measure(int rounds) throws IOException, InterruptedException, ExecutionException {
        print(
                "%-8s %10s %10s %10s %14s %12s",
                "round", "IEFBR14/s", "shell/s", "xargs/s", "IEFBR14:xargs", "shell:xargs");
        printRow("cold", round());
        List<Rates> warm = new ArrayList<>();
        for (int i = 0; i < rounds; i++) {
            warm.add(round());
            printRow(Integer.toString(i + 1), warm.get(i));
        }
        var median = new Rates(median(warm, Rates::iefbr14), median(warm, Rates::shell), median(warm, Rates::xargs));
        printRow("median", median);
        return median;
    }

    /** Submits all the jobs, and returns when they have ended. */
    List<Job> run(String program) throws IOException, InterruptedException, ExecutionException {
        List<Callable<Job>> submits = IntStream.range(0, jobs)
                .<Callable<Job>>mapToObj(
                        i -> () -> members.get(i % members.size()).submit(job(i, program)))
                .toList();
        List<Job> submitted = new ArrayList<>();
        ExecutorService connections = Executors.newFixedThreadPool(CONNECTIONS);
        try {
            for (Future<Job> submit : connections.invokeAll(submits)) {
                submitted.add(submit.get());
            }
        } finally {
            connections.shutdownNow();
        }
        api.awaitEnd(submitted.get(jobs - 1));
        for (Job.Status status : List.of(Job.Status.INPUT, Job.Status.ACTIVE)) {
            for (List<Job> left = api.someJobs(status); !left.isEmpty(); left = api.someJobs(status)) {
                api.awaitEnd(left);
            }
        }
        return submitted;
    }

    void requireClean(List<Job> ended) throws IOException {
        for (int from = 0; from < ended.size(); from += CHECKED_AT_ONCE) {
            api.awaitClean(ended.subList(from, Math.min(ended.size(), from + CHECKED_AT_ONCE)));
        }
    }

    private Rates round() throws IOException, InterruptedException, ExecutionException {
        return new Rates(jobRate("IEFBR14"), jobRate("BPXBATCH,PARM='SH true'"), xargsRate());
    }

    private double jobRate(String program) throws IOException, InterruptedException, ExecutionException {
        long start = System.nanoTime();
        List<Job> ended = run(program);
        double rate = rateSince(start);
        requireClean(ended);
        return rate;
    }

    private double xargsRate() throws IOException, InterruptedException {
        String items = site.file("items", "item\n".repeat(jobs));
        long start = System.nanoTime();
        site.spawn(List.of("xargs", "-a", items, "-n1", "-P" + INITIATORS, "true"))
                .finish(Patience.BUILD)
                .succeeds();
        return rateSince(start);
    }

    private double rateSince(long start) {
        return jobs * 1e9 / (System.nanoTime() - start);
    }

    private static void printRow(String label, Rates rates) {
        print(
                "%-8s %10.0f %10.0f %10.0f %14.2f %12.2f",
                label,
                rates.iefbr14(),
                rates.shell(),
                rates.xargs(),
                rates.iefbr14() / rates.xargs(),
                rates.shell() / rates.xargs());
    }
}
