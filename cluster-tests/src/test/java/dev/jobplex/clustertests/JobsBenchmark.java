package dev.jobplex.clustertests;

import static dev.jobplex.clustertests.Figures.median;
import static dev.jobplex.clustertests.Figures.print;
import static dev.jobplex.clustertests.Figures.shown;

import dev.jobplex.clustertests.JobRunner.Cost;
import dev.jobplex.clustertests.JobRunner.Round;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One-step jobs a second. Jobplex and its peers are all up at once, and take turns. */
final class JobsBenchmark implements AutoCloseable {
    enum Entrant {
        IEFBR14(Figure.IEFBR14_RATE),
        XARGS(Figure.XARGS_RATE),
        SHELL(Figure.SHELL_RATE),
        TASK_SPOOLER(Figure.TASK_SPOOLER_RATE),
        SLURM(Figure.SLURM_RATE),
        CLUSTER(Figure.CLUSTER_RATE),
        CLUSTER_SHELL(Figure.CLUSTER_SHELL_RATE);

        private final Figure figure;

        Entrant(Figure figure) {
            this.figure = figure;
        }
    }

    static final List<Entrant> USUAL = List.of(
            Entrant.IEFBR14, Entrant.XARGS, Entrant.SHELL, Entrant.TASK_SPOOLER, Entrant.SLURM, Entrant.CLUSTER);
    static final List<Entrant> FOR_CLUSTERS =
            List.of(Entrant.IEFBR14, Entrant.XARGS, Entrant.SHELL, Entrant.CLUSTER, Entrant.CLUSTER_SHELL);

    /** Slurm gets a part of the jobs, or its turns would take most of the time. */
    private static final int SLURM_DIVISOR = 4;

    private final Site site = new Site();
    private final Site spoolerSite = new Site();
    private final Site slurmSite = new Site();
    private final LocalCluster cluster = new LocalCluster();
    private final int jobs;
    private final Map<Entrant, JobRunner> runners = new EnumMap<>(Entrant.class);
    private final Map<Entrant, List<Round>> results = new EnumMap<>(Entrant.class);
    private @Nullable MemberRunner embedded;
    private @Nullable MemberRunner clustered;

    private JobsBenchmark(int jobs) throws IOException {
        this.jobs = jobs;
    }

    static void run(List<Entrant> entrants, int jobs, int rounds, Scorecard card)
            throws IOException, InterruptedException {
        try (var benchmark = new JobsBenchmark(jobs)) {
            for (Entrant entrant : entrants) {
                card.attempt(Arguments.word(entrant), () -> benchmark.runners.put(entrant, benchmark.start(entrant)));
            }
            print(
                    "%njobs a second: %d a round (for Slurm %d) in %d slots; the cold round is the only warm-up",
                    jobs, benchmark.slurmJobs(), JobLoad.SLOTS);
            benchmark.row("round", Arguments::word);
            for (int round = 0; round <= rounds; round++) {
                benchmark.round(round, card);
            }
            benchmark.report(card);
        }
    }

    private JobRunner start(Entrant entrant) throws IOException, InterruptedException {
        return switch (entrant) {
            case IEFBR14 -> embedded().running(JobLoad.IEFBR14);
            case SHELL -> embedded().running(JobLoad.SHELL);
            case CLUSTER -> clustered().running(JobLoad.IEFBR14);
            case CLUSTER_SHELL -> clustered().running(JobLoad.SHELL);
            case XARGS -> new Xargs(site, jobs, "true");
            case TASK_SPOOLER -> new TaskSpooler(spoolerSite, jobs);
            case SLURM -> {
                var slurm = new Slurm(slurmSite);
                yield () -> new Round(slurmJobs() / slurm.time(slurmJobs()), null);
            }
        };
    }

    private int slurmJobs() {
        return Math.max(1, jobs / SLURM_DIVISOR);
    }

    private MemberRunner embedded() throws IOException, InterruptedException {
        if (embedded == null) {
            embedded = MemberRunner.embedded(site, jobs);
        }
        return embedded;
    }

    private MemberRunner clustered() throws IOException, InterruptedException {
        if (clustered == null) {
            clustered = MemberRunner.clustered(cluster, jobs);
        }
        return clustered;
    }

    /** One that fails has no figure, and the others go on. */
    private void round(int number, Scorecard card) throws IOException, InterruptedException {
        for (Entrant entrant : List.copyOf(runners.keySet())) {
            Usage.awaitQuiet();
            JobRunner runner = Objects.requireNonNull(runners.get(entrant));
            List<Round> rounds = results.computeIfAbsent(entrant, first -> new ArrayList<>());
            if (!card.attempt(Arguments.word(entrant), () -> rounds.add(runner.round()))) {
                runners.remove(entrant);
                row("round", Arguments::word);
            }
        }
        row(
                number == 0 ? "cold" : "" + number,
                entrant -> shown(rounds(entrant).get(number).perSecond()));
    }

    private void report(Scorecard card) {
        row("median", entrant -> shown(median(warm(entrant), Round::perSecond)));
        row("range", entrant -> Figures.range(warm(entrant), Round::perSecond));
        print("processor milliseconds a job, medians");
        row("members", entrant -> cost(entrant, Cost::members));
        row("their children, servers", entrant -> cost(entrant, Cost::others));
        row("client", entrant -> cost(entrant, Cost::client));
        runners.keySet().forEach(entrant -> card.put(entrant.figure, median(warm(entrant), Round::perSecond)));
    }

    private String cost(Entrant entrant, Function<Cost, Double> share) {
        List<Double> costs = warm(entrant).stream()
                .map(Round::cost)
                .filter(Objects::nonNull)
                .map(share)
                .toList();
        return costs.isEmpty() ? "" : shown(median(costs));
    }

    private List<Round> rounds(Entrant entrant) {
        return results.getOrDefault(entrant, List.of());
    }

    private List<Round> warm(Entrant entrant) {
        return rounds(entrant).stream().skip(1).toList();
    }

    private void row(String label, Function<Entrant, String> cell) {
        print(
                "%-24s%s",
                label,
                runners.keySet().stream().map(cell).map("%16s"::formatted).collect(Collectors.joining()));
    }

    @Override
    public void close() throws IOException {
        try (site;
                spoolerSite;
                slurmSite;
                cluster) {
            if (embedded != null) {
                // A profiler writes its file only if the member ends by itself.
                site.member().destroy();
                Processes.awaitEnd(site.member());
            }
        }
    }
}
