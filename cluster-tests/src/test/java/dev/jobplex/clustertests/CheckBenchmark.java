package dev.jobplex.clustertests;

import static dev.jobplex.clustertests.Figures.print;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Cards a second through the whole {@code check} command, which must find the one error among them each time. */
final class CheckBenchmark {
    private CheckBenchmark() {}

    static void run(long cards, int rounds, Scorecard card) throws IOException, InterruptedException {
        try (Site site = new Site()) {
            Corpus corpus = Corpus.write(site.folder(), cards);
            print(
                    "%ncheck of %,d cards in %,d jobs and %d files: %.0f%% comments, %.0f%% in-stream data",
                    corpus.cards(),
                    corpus.jobs(),
                    corpus.files().size(),
                    corpus.percentOfComments(),
                    corpus.percentOfData());
            List<Double> rates = new ArrayList<>();
            for (int round = 0; round < rounds; round++) {
                Usage.awaitQuiet();
                rates.add(corpus.cards() / seconds(site, corpus));
            }
            card.put(Figure.CHECK, Figures.report("cards a second", rates));
        }
    }

    private static double seconds(Site site, Corpus corpus) throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(List.of("check", "--proclib", Corpus.PROCLIB));
        words.addAll(corpus.files());
        long start = System.nanoTime();
        Result result = site.launch(words.toArray(String[]::new)).finish(Patience.BUILD);
        double seconds = (System.nanoTime() - start) / 1e9;
        assertThat(result.out()).startsWith(corpus.placeOfError());
        assertThat(result.exits(1).err()).contains(corpus.jobs() + " jobs checked: 1 error, 0 warnings");
        return seconds;
    }
}
