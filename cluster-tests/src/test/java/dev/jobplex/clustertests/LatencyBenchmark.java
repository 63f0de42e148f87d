package dev.jobplex.clustertests;

import static dev.jobplex.clustertests.Figures.print;
import static dev.jobplex.clustertests.Figures.report;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The time from a lone job's submit to its end, on an idle member and on an idle Slurm. */
final class LatencyBenchmark {
    private static final int JOBS_A_ROUND = 5;
    private static final Duration GAP = Duration.ofMillis(100);

    private final Api api;
    private final List<Double> shell = new ArrayList<>();
    private final List<Double> iefbr14 = new ArrayList<>();
    private final List<Double> theirs = new ArrayList<>();

    private LatencyBenchmark(Api api) {
        this.api = api;
    }

    static void run(Contenders contenders, int rounds, Scorecard card) throws IOException, InterruptedException {
        var benchmark = new LatencyBenchmark(contenders.member().warmed());
        print("%nidle submit to end, milliseconds");
        boolean compared = card.attempt("slurm", () -> {
            Slurm slurm = contenders.slurm();
            var random = new Random(1);
            for (int round = 0; round < rounds; round++) {
                benchmark.round();
                // Slurm looks at its queue once a second, and a job may come at any point between.
                Thread.sleep(random.nextInt(1000));
                benchmark.theirs.add(1e3 * slurm.time(1));
            }
        });
        if (compared) {
            card.put(Figure.SLURM_LATENCY, report("Slurm", benchmark.theirs));
        }
        while (benchmark.shell.size() < rounds * JOBS_A_ROUND) {
            benchmark.round();
        }
        report("IEFBR14", benchmark.iefbr14);
        card.put(Figure.LATENCY, report("shell, which is judged", benchmark.shell));
    }

    private void round() throws IOException, InterruptedException {
        Usage.awaitQuiet();
        for (int job = 0; job < JOBS_A_ROUND; job++) {
            shell.add(millisecondsOf(JobLoad.SHELL));
            iefbr14.add(millisecondsOf(JobLoad.IEFBR14));
        }
    }

    /** The submit and the wait are two requests on a connection that is open already. */
    private double millisecondsOf(String program) throws IOException, InterruptedException {
        try (var http = new PlainHttp(api)) {
            byte[] submit = http.request("POST", "/jobs", JobLoad.job(0, program));
            Thread.sleep(GAP.toMillis());
            long start = System.nanoTime();
            String id = Api.JSON.readValue(http.send(submit), Job[].class)[0].id();
            byte[] reply = http.send(http.request("POST", "/jobs/wait?timeout-ms=30000", "[\"" + id + "\"]"));
            long nanos = System.nanoTime() - start;
            JobLoad.requireClean(api, Api.JSON.readValue(reply, Job[].class)[0]);
            return nanos / 1e6;
        }
    }
}
