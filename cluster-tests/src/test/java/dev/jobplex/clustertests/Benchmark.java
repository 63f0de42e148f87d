package dev.jobplex.clustertests;

import static dev.jobplex.clustertests.Figures.print;

import dev.jobplex.clustertests.JobsBenchmark.Entrant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What bin/bench runs: the part that its arguments name, and then the verdict. */
public final class Benchmark {
    private interface Body {
        void run(Arguments given, Scorecard card) throws IOException, InterruptedException;
    }

    /** @param numbers what each number that may follow means, and its default */
    private record Part(String name, List<String> choices, List<Size> numbers, String purpose, Body body) {
        Part(String name, String purpose, Body body, Size... numbers) {
            this(name, List.of(), List.of(numbers), purpose, body);
        }

        Part withChoices(List<String> words) {
            return new Part(name, words, numbers, purpose, body);
        }

        /** The arguments without this part's name and with its defaults, if they are this part's. */
        Optional<Arguments> accept(Arguments given) {
            List<String> own = name.isEmpty() ? List.of() : List.of(name.split(" "));
            List<String> rest = given.words().stream().skip(own.size()).toList();
            if (!given.words().stream().limit(own.size()).toList().equals(own)
                    || !choices.containsAll(rest)
                    || given.numbers().size() > numbers.size()) {
                return Optional.empty();
            }
            return Optional.of(new Arguments(rest, given.numbers()));
        }

        String usage() {
            return "bin/bench" + (name.isEmpty() ? "" : " " + name)
                    + (choices.isEmpty() ? "" : " [" + String.join("|", choices) + "]...")
                    + numbers.stream().map(size -> " [" + size).collect(Collectors.joining())
                    + "]".repeat(numbers.size())
                    + "\n    " + purpose;
        }
    }

    private enum Size {
        JOBS,
        ROUNDS,
        MEMBERS,
        MEGABYTES,
        THOUSANDS
    }

    private static final List<Part> PARTS = List.of(
            new Part(
                    "",
                    "The eight measures, beside their peers: jobs, latency, locks, cli and check",
                    Benchmark::measures,
                    Size.JOBS,
                    Size.ROUNDS),
            new Part("all", "Those, and then memory, cluster, cobol, sort, osh and bus", (given, card) -> {
                measures(given, card);
                runEach(
                        card,
                        "memory",
                        "cluster load",
                        "cluster takeover",
                        "cluster clone",
                        "cobol",
                        "sort",
                        "osh",
                        "bus");
            }),
            new Part(
                            "jobs",
                            "Jobs a second",
                            (given, card) -> JobsBenchmark.run(
                                    given.chosen(Entrant.values(), JobsBenchmark.USUAL),
                                    given.number(0, 2000),
                                    given.number(1, 5),
                                    card),
                            Size.JOBS,
                            Size.ROUNDS)
                    .withChoices(Arguments.words(Entrant.values())),
            new Part(
                    "latency",
                    "An idle member's submit to end, beside Slurm's",
                    (given, card) -> LatencyBenchmark.run(given.number(0, 10), card),
                    Size.ROUNDS),
            new Part(
                    "locks",
                    "ENQ and DEQ, beside Curator",
                    (given, card) -> LocksBenchmark.run(given.number(0, 5), card),
                    Size.ROUNDS),
            new Part(
                    "cli",
                    "status beside an empty JVM, and run with no member up",
                    (given, card) -> CliBenchmark.run(given.number(0, 5), card),
                    Size.ROUNDS),
            new Part(
                    "check",
                    "check of so many thousand cards",
                    (given, card) -> CheckBenchmark.run(1000L * given.number(0, 2000), given.number(1, 3), card),
                    Size.THOUSANDS,
                    Size.ROUNDS),
            new Part(
                    "memory",
                    "A member's idle memory",
                    (given, card) -> MemoryBenchmark.run(given.number(0, 2000), given.number(1, 5), card),
                    Size.JOBS,
                    Size.ROUNDS),
            new Part(
                    "cluster",
                    "The next four",
                    (given, card) ->
                            runEach(card, "cluster load", "cluster jobs", "cluster takeover", "cluster clone")),
            new Part(
                    "cluster load",
                    "What members ask of ZooKeeper and PostgreSQL",
                    (given, card) -> LoadBenchmark.run(
                            given.numbers().isEmpty()
                                    ? List.of(3, 32)
                                    : given.numbers().subList(0, 1),
                            given.number(1, 100)),
                    Size.MEMBERS,
                    Size.JOBS),
            new Part(
                    "cluster jobs",
                    "Both kinds of job, on one member and on three",
                    (given, card) -> JobsBenchmark.run(
                            JobsBenchmark.FOR_CLUSTERS, given.number(0, 1000), given.number(1, 3), card),
                    Size.JOBS,
                    Size.ROUNDS),
            new Part(
                    "cluster takeover",
                    "From a member's loss until its step runs again",
                    (given, card) -> TakeoverBenchmark.run(given.number(0, 3)),
                    Size.ROUNDS),
            new Part(
                    "cluster clone",
                    "The clone of a data set for a shell step, beside cp",
                    (given, card) -> CloneBenchmark.run(given.number(0, 1000), given.number(1, 3)),
                    Size.MEGABYTES,
                    Size.ROUNDS),
            new Part(
                    "cobol",
                    "COBOL steps, beside the bare programs",
                    (given, card) -> CobolBenchmark.run(given.number(0, 1000), given.number(1, 5), card),
                    Size.MEGABYTES,
                    Size.ROUNDS),
            new Part(
                            "sort",
                            "SORT, beside GNU sort",
                            (given, card) -> new SortBenchmark(given.number(0, 1000), given.number(1, 3))
                                    .run(given.chosen(SortCase.values(), SortBenchmark.USUAL), card),
                            Size.MEGABYTES,
                            Size.ROUNDS)
                    .withChoices(Arguments.words(SortCase.values())),
            new Part(
                    "sort large",
                    "SORT of ten times as much, in little memory",
                    (given, card) -> new SortBenchmark(given.number(0, 1000), given.number(1, 3)).large(card),
                    Size.MEGABYTES,
                    Size.ROUNDS),
            new Part(
                            "osh",
                            "OSH, beside DuckDB",
                            (given, card) -> OshBenchmark.run(given.words(), given.number(0, 500), given.number(1, 3)),
                            Size.MEGABYTES,
                            Size.ROUNDS)
                    .withChoices(List.of("group", "innerjoin", "lookup")),
            new Part(
                    "bus",
                    "The bus, beside nats-server, and its rerouting",
                    (given, card) -> BusBenchmark.run(1000 * given.number(0, 4000), given.number(1, 5), card),
                    Size.THOUSANDS,
                    Size.ROUNDS));

    private Benchmark() {}

    public static void main(String[] words) throws IOException, InterruptedException {
        Arguments given = Arguments.of(words);
        if (PARTS.stream().allMatch(part -> part.accept(given).isEmpty())) {
            boolean asked = given.words().equals(List.of("--help"));
            (asked ? System.out : System.err).println(usage());
            System.exit(asked ? 0 : 2);
        }
        print(
                "%d processors, Java %s, folders on %s",
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("java.version"),
                Files.getFileStore(Path.of(System.getProperty("java.io.tmpdir")))
                        .type());
        var card = new Scorecard();
        run(given, card);
        print("%n%s", String.join("\n", card.lines()));
        System.exit(card.passes() ? 0 : 1);
    }

    private static String usage() {
        return PARTS.stream().map(Part::usage).collect(Collectors.joining("\n", "Usage:\n", "\n"))
                + "Each number is from 1 to 999999. The exit code is 1 if a goal is missed or a part fails.";
    }

    private static void run(Arguments given, Scorecard card) throws InterruptedException {
        for (Part part : PARTS) {
            Optional<Arguments> own = part.accept(given);
            if (own.isPresent()) {
                card.attempt(part.name(), () -> part.body().run(own.get(), card));
            }
        }
    }

    private static void runEach(Scorecard card, String... names) throws InterruptedException {
        for (String name : names) {
            run(Arguments.of(name.split(" ")), card);
        }
    }

    private static void measures(Arguments given, Scorecard card) throws InterruptedException {
        run(new Arguments(List.of("jobs"), given.numbers()), card);
        runEach(card, "latency", "locks", "cli", "check");
    }
}
