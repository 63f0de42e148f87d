package dev.jobplex.clustertests;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/** A running member whose jobs are timed as a user sees them: from starting {@code jobplex submit --wait} to its end. */
final class TimedJobs {
    /** @param processorSeconds the member's */
    record Time(double seconds, double processorSeconds) {}

    private final Site site;

    TimedJobs(Site site) throws IOException, InterruptedException {
        this.site = site;
        site.start(1);
    }

    static void load(Site site, String file, String dataset, List<String> options)
            throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(List.of("dataset", "import", file, dataset));
        words.addAll(options);
        site.launch(words.toArray(String[]::new)).finish(Patience.BUILD).succeeds();
    }

    static List<String> fixed(int length) {
        return List.of("--binary", "--recfm", "FB", "--lrecl", "" + length);
    }

    /** The stored bytes of a data set, without a copy on disk. */
    InputStream export(String dataset) throws IOException {
        var builder = new ProcessBuilder(Checkout.LAUNCHER.toString(), "dataset", "export", dataset, "-", "--binary")
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().keySet().removeIf(name -> name.startsWith("JOBPLEX_"));
        builder.environment().put("JOBPLEX_HOME", site.home().toString());
        Process process = builder.start();
        site.own(process.toHandle());
        return process.getInputStream();
    }

    Time run(String jcl) throws IOException, InterruptedException {
        String file = site.file("job.jcl", jcl);
        site.shell("sync");
        double before = Usage.processorSeconds(List.of(site.member()));
        double seconds = Figures.secondsOf(() ->
                site.launch("submit", "--wait", file).finish(Patience.BUILD).succeeds());
        return new Time(seconds, Usage.processorSeconds(List.of(site.member())) - before);
    }

    /** The seconds that a shell command takes, on a disk that has nothing else to write. */
    double shell(String command) throws IOException, InterruptedException {
        site.shell("sync");
        return Figures.secondsOf(() -> site.shell(command));
    }

    /** Forgets the peak of the member's resident megabytes, and returns what it has now. */
    double resetPeak() throws IOException {
        Usage.resetPeak(site.member());
        return Usage.megabytes(site.member(), "VmRSS");
    }

    double peak() throws IOException {
        return Usage.megabytes(site.member(), "VmHWM");
    }
}
