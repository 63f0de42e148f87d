package dev.jobplex.clustertests;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The command line of bin/bench: what each part is called, and which words and numbers may follow. */
enum BenchPart {
    MEASURES("The eight measures: the parts jobs, latency, locks, cli and check", jobs(2000), rounds(5), warmUps()),
    JOBS("Jobs a second; all but cluster-shell, unless some are named", jobs(2000), rounds(5), warmUps()),
    LATENCY("An idle member's submit to end, beside Slurm's", jobs(2000), rounds(10), warmUps()),
    LOCKS("ENQ and DEQ, beside Curator", rounds(5)),
    CLI("status beside an empty JVM, and run with no member up", rounds(5)),
    CHECK("check of so many thousand cards", thousands(2000), rounds(3)),
    MEMORY("A member's idle memory, before and after a load", jobs(2000), rounds(5)),
    CLUSTER("The next four"),
    CLUSTER_LOAD(
            "What members ask of their servers; with no numbers, 32 members too", new Size("MEMBERS", 3), jobs(100)),
    CLUSTER_JOBS("Both kinds of job, on one member and on three", jobs(1000), rounds(3), warmUps()),
    CLUSTER_TAKEOVER("From a member's loss until its step runs again", rounds(3)),
    CLUSTER_CLONE("The clone of a data set for a shell step, beside cp", megabytes(1000), rounds(3)),
    COBOL("COBOL steps, beside the bare programs", megabytes(1000), rounds(5)),
    SORT("SORT, beside GNU sort; up to vb, unless cases are named", megabytes(1000), rounds(3)),
    SORT_LARGE("SORT of ten times as much, in little memory", megabytes(1000), rounds(3)),
    OSH("OSH, beside DuckDB", megabytes(500), rounds(3)),
    BUS("The bus with so many thousand messages, beside nats-server, and its rerouting", thousands(4000), rounds(5));

    private static final String NUMBER = "[1-9][0-9]{0,5}";

    private record Size(String name, int usual) {}

    /** A part with the choices and numbers that were given. */
    record Call(BenchPart part, List<String> words, List<Integer> numbers) {
        int number(int index) {
            return index < numbers.size()
                    ? numbers.get(index)
                    : part.sizes.get(index).usual();
        }

        <E extends Enum<E>> List<E> chosen(E[] choices, List<E> otherwise) {
            return words.isEmpty()
                    ? otherwise
                    : Stream.of(choices)
                            .filter(each -> words.contains(word(each)))
                            .toList();
        }
    }

    private final String purpose;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<Size> sizes;

    BenchPart(String purpose, Size... sizes) {
        this.purpose = purpose;
        this.sizes = List.of(sizes);
    }

    /** Empty if the arguments fit no part. */
    static Optional<Call> parse(String... arguments) {
        List<String> words =
                Stream.of(arguments).filter(each -> !each.matches(NUMBER)).toList();
        List<Integer> numbers = Stream.of(arguments)
                .filter(each -> each.matches(NUMBER))
                .map(Integer::valueOf)
                .toList();
        for (BenchPart part : values()) {
            List<String> name = part.words();
            List<String> rest = words.stream().skip(name.size()).toList();
            if (words.stream().limit(name.size()).toList().equals(name)
                    && part.choices().containsAll(rest)
                    && numbers.size() <= part.sizes.size()) {
                return Optional.of(new Call(part, rest, numbers));
            }
        }
        return Optional.empty();
    }

    static String usage() {
        return Stream.of(values()).map(BenchPart::synopsis).collect(Collectors.joining("\n", "Usage:\n", "\n"))
                + "bin/bench all\n    The eight measures, and then memory, cluster, cobol, sort, osh and bus\n"
                + "Each number is from 1 to 999999. The exit code is 1 if a goal is missed or a part fails.";
    }

    /** A choice as it is typed. */
    static String word(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    Call usual() {
        return new Call(this, List.of(), List.of());
    }

    List<String> words() {
        return this == MEASURES ? List.of() : List.of(word(this).split("-"));
    }

    private List<String> choices() {
        Enum<?>[] choices = switch (this) {
            case JOBS -> JobsBenchmark.Entrant.values();
            case SORT -> SortCase.values();
            case OSH -> OshBenchmark.Operator.values();
            default -> new Enum<?>[0];
        };
        return Stream.of(choices).map(BenchPart::word).toList();
    }

    private String synopsis() {
        List<String> line = new ArrayList<>(List.of("bin/bench"));
        line.addAll(words());
        if (!choices().isEmpty()) {
            line.add("[" + String.join("|", choices()) + "]...");
        }
        sizes.forEach(size -> line.add("[" + size.name()));
        String usual = sizes.stream().map(size -> "" + size.usual()).collect(Collectors.joining(", "));
        return String.join(" ", line) + "]".repeat(sizes.size()) + "\n    " + purpose
                + (sizes.isEmpty() ? "" : " (" + usual + ")");
    }

    private static Size jobs(int usual) {
        return new Size("JOBS", usual);
    }

    private static Size rounds(int usual) {
        return new Size("ROUNDS", usual);
    }

    /** A member's compilers take some 12,000 jobs to settle. */
    private static Size warmUps() {
        return new Size("WARM-UPS", 6);
    }

    private static Size megabytes(int usual) {
        return new Size("MEGABYTES", usual);
    }

    private static Size thousands(int usual) {
        return new Size("THOUSANDS", usual);
    }
}
