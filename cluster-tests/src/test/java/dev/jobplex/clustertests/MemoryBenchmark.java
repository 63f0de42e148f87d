package dev.jobplex.clustertests;

import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** A member's resident memory while it idles, before and after a load. */
final class MemoryBenchmark {
    private static final Duration IDLE = Duration.ofSeconds(30);
    private static final int MOST_IDLE_MEGABYTES = 300;

    private MemoryBenchmark() {}

    static void run(int jobs, int rounds, Scorecard card) throws IOException, InterruptedException {
        try (Site site = new Site()) {
            Api api = site.start(JobLoad.SLOTS);
            double fresh = idleMegabytes(site);
            var load = new JobLoad(List.of(api), jobs);
            for (int round = 0; round <= rounds; round++) {
                load.runUntimed(JobLoad.IEFBR14);
                load.runUntimed(JobLoad.SHELL);
            }
            double used = idleMegabytes(site);
            Figures.print(
                    "%nresident after %d s idle: %.0f MB when new, %.0f MB after %,d jobs; peak %.0f MB",
                    IDLE.toSeconds(), fresh, used, 2L * jobs * (rounds + 1), Usage.megabytes(site.member(), "VmHWM"));
            card.require("at most " + MOST_IDLE_MEGABYTES + " MB idle", Math.max(fresh, used) <= MOST_IDLE_MEGABYTES);
        }
    }

    private static double idleMegabytes(Site site) throws IOException, InterruptedException {
        Thread.sleep(IDLE.toMillis());
        return Usage.megabytes(site.member(), "VmRSS");
    }
}
