package dev.jobplex.clustertests;

import java.io.IOException;
import java.util.List;

/** A queue that lives in memory, behind a socket in the site's folder. */
final class TaskSpooler implements JobRunner {
    private final Site site;
    private final int jobs;
    private final String program;

    TaskSpooler(Site site, int jobs) throws IOException, InterruptedException {
        this.site = site;
        this.jobs = jobs;
        program = DebianPackages.unpack(site, "task-spooler")
                .resolve("usr/bin/tsp")
                .toString();
        site.setVariable("TMPDIR", site.folder().toString());
        site.setVariable("TS_SOCKET", site.folder().resolve("socket").toString());
        site.setVariable("TS_MAXFINISHED", Integer.toString(jobs + 1));
        call("-S" + JobLoad.SLOTS);
        // That has started the server, which is nobody's child.
        Processes.workingIn(site.folder()).forEach(site::own);
    }

    @Override
    public Round round() throws IOException, InterruptedException {
        call("-C");
        // One submitter alone would hold it back.
        var submits = new Xargs(site, jobs, JobLoad.SLOTS, program, "-n", "true");
        double seconds = Figures.secondsOf(() -> {
            submits.run();
            do {
                call("-w");
            } while (call("-l").lines().anyMatch(line -> line.matches("[0-9]+ +(queued|running) .*")));
        });
        long clean = call("-l")
                .lines()
                .filter(line -> line.matches("[0-9]+ +finished +\\S+ +0 .*"))
                .count();
        if (clean != jobs) {
            throw new IOException(clean + " of " + jobs + " jobs succeeded");
        }
        return new Round(jobs / seconds, null);
    }

    private String call(String option) throws IOException, InterruptedException {
        return site.spawn(List.of(program, option)).finish().succeeds().out();
    }
}
