package dev.jobplex.clustertests;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** So many runs of a command, so many at a time. Each gets a number as its last argument, and must succeed. */
final class Xargs implements JobRunner {
    private final Site site;
    private final int runs;
    private final List<String> words;

    Xargs(Site site, int runs, int atOnce, String... command) throws IOException {
        this.site = site;
        this.runs = runs;
        String items = site.file("items", "1\n".repeat(runs));
        words = new ArrayList<>(List.of("xargs", "-a", items, "-n1", "-P" + atOnce));
        words.addAll(List.of(command));
    }

    void run() throws IOException, InterruptedException {
        site.spawn(words).finish(Patience.BUILD).succeeds();
    }

    @Override
    public Round round() throws IOException, InterruptedException {
        return new Round(runs / Figures.secondsOf(this::run), null);
    }
}
