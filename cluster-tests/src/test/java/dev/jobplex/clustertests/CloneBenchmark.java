package dev.jobplex.clustertests;

import static dev.jobplex.clustertests.Figures.print;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Times a shell step that does nothing with a large data set, which it gets a clone of, beside cp. */
final class CloneBenchmark {
    private CloneBenchmark() {}

    static void run(int megabytes, int rounds) throws IOException, InterruptedException {
        try (Site site = new Site()) {
            Api api = site.start(1);
            site.shell("head -c " + megabytes + "000000 /dev/urandom > large");
            TimedJobs.load(site, "large", "BENCH.LARGE", TimedJobs.fixed(1000));
            String reflinks = site.shell("cp --reflink=always large copy && echo with || echo without; rm -f copy");
            print("%nseconds for %d MB, %s reflinks", megabytes, reflinks.strip());
            time(
                    site,
                    "a step with no data set",
                    rounds,
                    () -> api.runClean(Jcl.job("C", Jcl.step("S", JobLoad.SHELL))));
            String cloning = Jcl.job("C", Jcl.step("S", JobLoad.SHELL, "IN DD DISP=SHR,DSN=BENCH.LARGE"));
            time(site, "a step with the data set", rounds, () -> api.runClean(cloning));
            time(site, "cp and rm", rounds, () -> site.shell("cp --reflink=never large copy && rm copy"));
        }
    }

    /** The first run fills the page cache, and does not count. */
    private static void time(Site site, String what, int rounds, Figures.Work work)
            throws IOException, InterruptedException {
        work.run();
        List<Double> times = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            site.shell("sync -f .");
            times.add(Figures.secondsOf(work));
        }
        Figures.report(what, times);
    }
}
