package dev.jobplex.clustertests;

import static dev.jobplex.clustertests.Figures.print;

import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What bin/soak scale runs: members with a heap of 512 MB at the largest sizes that are promised. */
final class ScaleSoak {
    private enum Part {
        SPOOL("JOBS", 20_000, 1_000_000),
        STEPS("COUNT", 2, 255),
        DDS("COUNT", 1, 3000),
        SYSOUT("MB", 1, 5 * 1024),
        INITIATORS("COUNT", 1, 500),
        OVERLOAD("CLIENTS", 20, 400);

        private final String unit;
        private final int smallest;
        private final int usual;

        Part(String unit, int smallest, int usual) {
            this.unit = unit;
            this.smallest = smallest;
            this.usual = usual;
        }

        String word() {
            return BenchPart.word(this);
        }
    }

    /** Names a folder in which the filled homes stay for the next run. */
    private static final String KEEP = "SOAK_HOMES";

    private ScaleSoak() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Map<Part, Integer> sizes = new EnumMap<>(Part.class);
        for (String argument : arguments) {
            String[] halves = argument.split("=", 2);
            Optional<Part> part = Stream.of(Part.values())
                    .filter(each -> each.word().equals(halves[0]))
                    .findFirst();
            if (part.isEmpty() || (halves.length > 1 && !isSize(part.get(), halves[1]))) {
                refuse(argument);
            }
            sizes.put(part.get(), halves.length > 1 ? Integer.parseInt(halves[1]) : part.get().usual);
        }
        if (sizes.isEmpty()) {
            Stream.of(Part.values()).forEach(part -> sizes.put(part, part.usual));
        }
        var card = new Scorecard();
        for (Map.Entry<Part, Integer> part : sizes.entrySet()) {
            String name = part.getKey().word() + "=" + part.getValue();
            print("%n%s", name);
            double seconds =
                    Figures.secondsOf(() -> card.attempt(name, () -> run(part.getKey(), part.getValue(), card)));
            print("%s took %.0f s", name, seconds);
        }
        print("");
        card.lines().forEach(System.out::println);
        print(card.passes() ? "PASSED" : "FAILED");
        System.exit(card.passes() ? 0 : 1);
    }

    private static boolean isSize(Part part, String text) {
        return text.matches("[0-9]{1,8}") && Integer.parseInt(text) >= part.smallest;
    }

    private static void refuse(String argument) {
        System.err.println("bin/soak scale: cannot use '" + argument + "'. The parts are:\n"
                + Stream.of(Part.values())
                        .map(part -> "  " + part.word() + "[=" + part.unit + "], from " + part.smallest + "; usually "
                                + part.usual)
                        .collect(Collectors.joining("\n")));
        System.exit(2);
    }

    private static void run(Part part, int size, Scorecard card) throws IOException, InterruptedException {
        try (Site site = new Site()) {
            site.setVariable("JOBPLEX_JAVA_OPTS", FilledHome.HEAP);
            var large = new LargeWork(site);
            Figures.Work work = switch (part) {
                case SPOOL -> () -> FullSpool.compare(homes(site), size, card);
                case STEPS -> () -> large.steps(size);
                case DDS -> () -> large.dds(size);
                case SYSOUT -> () -> large.sysout(size);
                case INITIATORS -> () -> large.initiators(size);
                case OVERLOAD -> () -> new Overload(site, size).run();
            };
            work.run();
        }
    }

    private static Path homes(Site site) {
        return Optional.ofNullable(System.getenv(KEEP)).map(Path::of).orElse(site.folder());
    }
}
