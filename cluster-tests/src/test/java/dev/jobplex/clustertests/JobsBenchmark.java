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
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One-step jobs a second. Jobplex and its peers are all up at once, and take turns. */
final class JobsBenchmark implements AutoCloseable {
    enum Entrant {
        IEFBR14("IEFBR14", Figure.IEFBR14_RATE),
        XARGS("xargs", Figure.XARGS_RATE),
        SHELL("Shell", Figure.SHELL_RATE),
        TASK_SPOOLER("task-spooler", Figure.TASK_SPOOLER_RATE),
        SLURM("Slurm", Figure.SLURM_RATE),
        CLUSTER("IEFBR14 on 3 members", Figure.CLUSTER_RATE),
        CLUSTER_SHELL("Shell on 3 members", Figure.CLUSTER_SHELL_RATE);

        private final String title;
        private final Figure figure;

        Entrant(String title, Figure figure) {
            this.title = title;
            this.figure = figure;
        }
    }

    static final List<Entrant> USUAL = List.of(
            Entrant.IEFBR14, Entrant.XARGS, Entrant.SHELL, Entrant.TASK_SPOOLER, Entrant.SLURM, Entrant.CLUSTER);
    static final List<Entrant> FOR_CLUSTERS =
            List.of(Entrant.IEFBR14, Entrant.XARGS, Entrant.SHELL, Entrant.CLUSTER, Entrant.CLUSTER_SHELL);

    /** Slurm gets a part of the jobs, in every other round, or its turns would take most of the time. */
    private static final int SLURM_DIVISOR = 4;

    private static final List<String> HEADINGS = List.of(
            "Jobs a second",
            "Cold round",
            "Median",
            "Range",
            "Processor ms a job: members",
            "Their children and servers",
            "Client");

    private final Site xargsSite = new Site();
    private final Site spoolerSite = new Site();
    private final LocalCluster cluster = new LocalCluster();
    private final Contenders contenders;
    private final Scorecard card;
    private final int jobs;
    private final Map<Entrant, JobRunner> runners = new EnumMap<>(Entrant.class);
    private @Nullable MemberRunner clustered;

    private JobsBenchmark(Contenders contenders, Scorecard card) throws IOException {
        this.contenders = contenders;
        this.card = card;
        this.jobs = contenders.bursts().jobs();
    }

    static void run(Contenders contenders, List<Entrant> entrants, int rounds, Scorecard card)
            throws IOException, InterruptedException {
        try (var benchmark = new JobsBenchmark(contenders, card)) {
            for (Entrant entrant : entrants) {
                card.attempt(BenchPart.word(entrant), () -> benchmark.runners.put(entrant, benchmark.start(entrant)));
            }
            benchmark.race(rounds);
        }
    }

    private JobRunner start(Entrant entrant) throws IOException, InterruptedException {
        return switch (entrant) {
            case IEFBR14 -> contenders.member().running(JobLoad.IEFBR14);
            case SHELL -> contenders.member().running(JobLoad.SHELL);
            case CLUSTER -> clustered().running(JobLoad.IEFBR14);
            case CLUSTER_SHELL -> clustered().running(JobLoad.SHELL);
            case XARGS -> new Xargs(xargsSite, jobs, JobLoad.SLOTS, "true");
            case TASK_SPOOLER -> new TaskSpooler(spoolerSite, jobs);
            case SLURM -> {
                Slurm slurm = contenders.slurm();
                yield () -> new Round(slurmJobs() / slurm.time(slurmJobs()), null);
            }
        };
    }

    private int slurmJobs() {
        return Math.max(1, jobs / SLURM_DIVISOR);
    }

    private MemberRunner clustered() throws IOException, InterruptedException {
        if (clustered == null) {
            clustered = MemberRunner.clustered(cluster, contenders.bursts());
        }
        return clustered;
    }

    private void race(int rounds) throws IOException, InterruptedException {
        print("%njobs a second: %d a turn (for Slurm %d) in %d slots", jobs, slurmJobs(), JobLoad.SLOTS);
        progress("round", BenchPart::word);
        Map<Entrant, Round> cold = round("cold", (entrant, runner) -> entrant != Entrant.SLURM);
        while (!runners.values().stream().allMatch(JobRunner::isWarm)) {
            round("warm-up", (entrant, runner) -> !runner.isWarm());
        }
        List<Map<Entrant, Round>> timed = new ArrayList<>();
        for (int number = 1; number <= rounds; number++) {
            boolean withSlurm = number % 2 == 1;
            timed.add(round("" + number, (entrant, runner) -> withSlurm || entrant != Entrant.SLURM));
        }
        List<List<String>> rows = new ArrayList<>();
        for (Entrant entrant : runners.keySet()) {
            List<Round> turns = timed.stream()
                    .map(round -> round.get(entrant))
                    .filter(Objects::nonNull)
                    .toList();
            card.put(entrant.figure, median(turns, Round::perSecond));
            rows.add(row(entrant, cold.get(entrant), turns));
        }
        print("%n%s", String.join("\n", Figures.table(HEADINGS, rows)));
    }

    /** One that fails has no figure, and the others go on. */
    private Map<Entrant, Round> round(String label, BiPredicate<Entrant, JobRunner> takesPart)
            throws IOException, InterruptedException {
        Map<Entrant, Round> turns = new EnumMap<>(Entrant.class);
        for (Entrant entrant : List.copyOf(runners.keySet())) {
            JobRunner runner = Objects.requireNonNull(runners.get(entrant));
            if (takesPart.test(entrant, runner)) {
                Usage.awaitQuiet();
                if (!card.attempt(BenchPart.word(entrant), () -> turns.put(entrant, runner.round()))) {
                    runners.remove(entrant);
                    progress("round", BenchPart::word);
                }
            }
        }
        progress(label, entrant -> rate(turns.get(entrant)));
        return turns;
    }

    private static List<String> row(Entrant entrant, @Nullable Round cold, List<Round> turns) {
        List<Cost> costs =
                turns.stream().map(Round::cost).filter(Objects::nonNull).toList();
        return List.of(
                entrant.title,
                rate(cold),
                shown(median(turns, Round::perSecond)),
                Figures.range(turns, Round::perSecond),
                cost(costs, Cost::members),
                cost(costs, Cost::others),
                cost(costs, Cost::client));
    }

    private static String rate(@Nullable Round turn) {
        return turn == null ? "" : shown(turn.perSecond());
    }

    private static String cost(List<Cost> costs, ToDoubleFunction<Cost> share) {
        return costs.isEmpty() ? "" : shown(median(costs, share));
    }

    private void progress(String label, Function<Entrant, String> cell) {
        print(
                "%-8s%s",
                label,
                runners.keySet().stream().map(cell).map("%14s"::formatted).collect(Collectors.joining()));
    }

    @Override
    public void close() throws IOException {
        try (xargsSite;
                spoolerSite) {
            cluster.close();
        }
    }
}
