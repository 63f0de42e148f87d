package dev.jobplex.clustertests;

import static dev.jobplex.clustertests.Figures.print;
import static dev.jobplex.clustertests.Figures.report;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Whole commands: {@code status} beside an empty JVM, and {@code run} with no member up. */
final class CliBenchmark {
    private static final int EARLIER_JOBS = 1000;
    private static final int STATUS_CALLS_A_ROUND = 3;
    private static final String JOB = Jcl.job("ONCE", Jcl.step("ONLY", JobLoad.SHELL));

    static final class Empty {
        private Empty() {}

        public static void main(String[] arguments) {}
    }

    private CliBenchmark() {}

    static void run(int rounds, Scorecard card) throws IOException, InterruptedException {
        try (Site used = new Site()) {
            Api api = used.start(JobLoad.SLOTS);
            new JobLoad(List.of(api), EARLIER_JOBS).runUntimed(JobLoad.IEFBR14);
            Job job = api.submit(JOB);
            api.awaitClean(job);
            print(
                    "%nwhole commands, after one call of each that does not count; the used home has %d jobs",
                    EARLIER_JOBS);
            timeStatus(used, job, rounds * STATUS_CALLS_A_ROUND, card);
            used.call("stop").succeeds();
            Processes.awaitEnd(used.member());
            timeRun(used, rounds, card);
        }
    }

    private static void timeStatus(Site site, Job job, int calls, Scorecard card)
            throws IOException, InterruptedException {
        List<String> empty = List.of(
                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "-cp",
                Path.of(URI.create(Empty.class
                                .getProtectionDomain()
                                .getCodeSource()
                                .getLocation()
                                .toString()))
                        .toString(),
                Empty.class.getName());
        List<Double> ours = new ArrayList<>();
        List<Double> theirs = new ArrayList<>();
        for (int call = 0; call <= calls; call++) {
            Usage.awaitQuiet();
            ours.add(1e3 * secondsUntilClean(site, "status", job.id()));
            theirs.add(1e3 * Figures.secondsOf(() -> site.spawn(empty).finish().succeeds()));
        }
        card.put(Figure.STATUS, report("status, milliseconds", ours.subList(1, ours.size())));
        card.put(Figure.EMPTY_JVM, report("an empty JVM", theirs.subList(1, theirs.size())));
    }

    private static void timeRun(Site used, int rounds, Scorecard card) throws IOException, InterruptedException {
        List<Double> inNew = new ArrayList<>();
        List<Double> inUsed = new ArrayList<>();
        for (int round = 0; round <= rounds; round++) {
            try (Site fresh = new Site()) {
                inNew.add(secondsUntilClean(fresh, "run", fresh.file("job.jcl", JOB)));
            }
            inUsed.add(secondsUntilClean(used, "run", used.file("job.jcl", JOB)));
        }
        card.put(
                Figure.RUN,
                Math.max(
                        report("run in a new home, seconds", inNew.subList(1, inNew.size())),
                        report("run in a used home", inUsed.subList(1, inUsed.size()))));
    }

    private static double secondsUntilClean(Site site, String... arguments) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Result result = site.call(arguments);
        double seconds = (System.nanoTime() - start) / 1e9;
        assertThat(result.succeeds().out() + result.err()).contains("ONCE", Job.CLEAN);
        return seconds;
    }
}
