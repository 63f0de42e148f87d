package dev.jobplex.clustertests;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The limit for any scheduler: it starts processes, and queues, locks and stores nothing. */
final class Xargs {
    private Xargs() {}

    /** Times so many runs of a command, eight at a time. Each gets its number as a last argument, and must succeed. */
    static double seconds(Site site, int runs, List<String> command) throws IOException, InterruptedException {
        site.shell("seq " + runs + " > items");
        List<String> words = new ArrayList<>(List.of("xargs", "-a", "items", "-n1", "-P" + JobLoad.SLOTS));
        words.addAll(command);
        return Figures.secondsOf(() -> site.spawn(words).finish(Patience.BUILD).succeeds());
    }
}
