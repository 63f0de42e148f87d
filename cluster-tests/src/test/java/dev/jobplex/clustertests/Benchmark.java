package dev.jobplex.clustertests;

import static dev.jobplex.clustertests.Figures.print;

import dev.jobplex.clustertests.BenchPart.Call;
import dev.jobplex.clustertests.JobsBenchmark.Entrant;
import dev.jobplex.clustertests.OshBenchmark.Operator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What bin/bench runs: the part that its arguments name, and then the verdict. */
public final class Benchmark {
    private final Scorecard card = new Scorecard();

    private Benchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Optional<Call> call = BenchPart.parse(arguments);
        if (call.isEmpty()) {
            boolean asked = List.of(arguments).contains("--help");
            (asked ? System.out : System.err).println(BenchPart.usage());
            System.exit(asked ? 0 : 2);
        }
        print(
                "%d processors, Java %s, folders on %s",
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("java.version"),
                Files.getFileStore(Path.of(System.getProperty("java.io.tmpdir")))
                        .type());
        if (!Checkout.JAVA_OPTIONS.isEmpty()) {
            print("JOBPLEX_JAVA_OPTS=%s", Checkout.JAVA_OPTIONS);
        }
        var benchmark = new Benchmark();
        benchmark.attempt(call.orElseThrow());
        print("%n%s", String.join("\n", benchmark.card.lines()));
        System.exit(benchmark.card.passes() ? 0 : 1);
    }

    private void attempt(Call call) throws InterruptedException {
        card.attempt(BenchPart.word(call.part()), () -> run(call));
    }

    private void attemptEach(BenchPart... parts) throws InterruptedException {
        for (BenchPart part : parts) {
            attempt(part.usual());
        }
    }

    private void run(Call call) throws IOException, InterruptedException {
        switch (call.part()) {
            case MEASURES -> measures(call);
            case JOBS -> jobs(call, call.chosen(Entrant.values(), JobsBenchmark.USUAL));
            case LATENCY -> {
                try (Contenders contenders = contenders(call)) {
                    LatencyBenchmark.run(contenders, call.number(1), card);
                }
            }
            case LOCKS -> LocksBenchmark.run(call.number(0), card);
            case CLI -> CliBenchmark.run(call.number(0), card);
            case CHECK -> CheckBenchmark.run(1000L * call.number(0), call.number(1), card);
            case MEMORY -> MemoryBenchmark.run(call.number(0), call.number(1), card);
            case CLUSTER ->
                attemptEach(
                        BenchPart.CLUSTER_LOAD,
                        BenchPart.CLUSTER_JOBS,
                        BenchPart.CLUSTER_TAKEOVER,
                        BenchPart.CLUSTER_CLONE);
            case CLUSTER_LOAD ->
                LoadBenchmark.run(
                        call.numbers().isEmpty() ? List.of(call.number(0), 32) : List.of(call.number(0)),
                        call.number(1));
            case CLUSTER_JOBS -> jobs(call, JobsBenchmark.FOR_CLUSTERS);
            case CLUSTER_TAKEOVER -> TakeoverBenchmark.run(call.number(0));
            case CLUSTER_CLONE -> CloneBenchmark.run(call.number(0), call.number(1));
            case COBOL -> CobolBenchmark.run(call.number(0), call.number(1), card);
            case SORT ->
                new SortBenchmark(call.number(0), call.number(1))
                        .run(call.chosen(SortCase.values(), SortBenchmark.USUAL), card);
            case SORT_LARGE -> new SortBenchmark(call.number(0), call.number(1)).large(card);
            case OSH ->
                OshBenchmark.run(
                        call.chosen(Operator.values(), List.of(Operator.values())), call.number(0), call.number(1));
            case BUS -> BusBenchmark.run(1000 * call.number(0), call.number(1), card);
        }
    }

    private void measures(Call call) throws IOException, InterruptedException {
        try (Contenders contenders = contenders(call)) {
            card.attempt("jobs", () -> JobsBenchmark.run(contenders, JobsBenchmark.USUAL, call.number(1), card));
            card.attempt(
                    "latency",
                    () -> LatencyBenchmark.run(
                            contenders, BenchPart.LATENCY.usual().number(1), card));
        }
        attemptEach(BenchPart.LOCKS, BenchPart.CLI, BenchPart.CHECK);
    }

    private void jobs(Call call, List<Entrant> entrants) throws IOException, InterruptedException {
        try (Contenders contenders = contenders(call)) {
            JobsBenchmark.run(contenders, entrants, call.number(1), card);
        }
    }

    private static Contenders contenders(Call call) throws IOException {
        return new Contenders(new MemberRunner.Bursts(call.number(0), call.number(2)));
    }
}
