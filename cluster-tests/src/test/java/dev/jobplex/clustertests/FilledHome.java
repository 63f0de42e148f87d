package dev.jobplex.clustertests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * A home folder with 25 days of history, a long queue and a catalog. A member runs a few hundred real jobs, and {@link
 * RowCopier} multiplies them while it is down.
 *
 * <p>A third of the queue is held, a third has a class that no initiator serves, and a third are namesakes of an
 * interrupted job. Half of each has a higher priority than the default.
 */
record FilledHome(Path folder, int jobs, int queued, int datasets) {

    /** So many jobs have the owner, the class and the names that no others have, evenly spread over the history. */
    static final int RARE_JOBS = 100;

    static final int INITIATORS = 8;
    static final String HEAP = "-Xmx512m";

    private static final int APPLICATIONS = 10;
    private static final int NAMES = 200;
    private static final int RARE_NAMES = 5;
    private static final Duration HISTORY = Duration.ofDays(25);
    private static final String BLOCKED = "BLOCKED";

    /** Fills the folder, unless an earlier run has. */
    Site open() throws IOException, InterruptedException, SQLException {
        Path mark = folder.resolveSibling(folder.getFileName() + ".filled");
        boolean filled = Files.exists(mark);
        if (!filled && Files.exists(folder)) {
            throw new IOException(folder + " was left half filled; remove it");
        }
        if (!filled) {
            System.out.printf(Locale.ROOT, "Filling %s with %,d jobs and %,d data sets%n", folder, jobs, datasets);
            try (Site filling = new Site(folder.toAbsolutePath().toString())) {
                configure(filling);
                fill(filling);
            }
            Files.createFile(mark);
        }
        var site = new Site(folder.toAbsolutePath().toString());
        configure(site);
        return site;
    }

    static void configure(Site site) throws IOException {
        site.setVariable("JOBPLEX_JAVA_OPTS", HEAP);
        site.configure("retention: 400d\nlog-retention: 400d\ninitiators:\n" + "  - [A, B, R]\n".repeat(INITIATORS));
    }

    static String dataset(int number) {
        return String.format(Locale.ROOT, "APP%d.G%03d.D%06d", number % 2, number / 200, number);
    }

    private void fill(Site site) throws IOException, InterruptedException, SQLException {
        Api api = site.start();
        api.submit(Jcl.job(BLOCKED, site.gates().step("WAIT", "gate never")));
        Patience.await("the blocking job")
                .until(() ->
                        api.send("GET", "/search?state=RUNNING", null).body().contains(BLOCKED));
        site.kill();
        Api again = site.start();
        List<Job> usual = new ArrayList<>();
        for (int i = 0; i < NAMES; i++) {
            String application = "APP" + i % APPLICATIONS;
            usual.add(again.submit(report(application + "J" + i, "CLASS=" + (i % 4 == 0 ? "B" : "A"), application)));
        }
        List<Job> rare = new ArrayList<>();
        for (int i = 0; i < RARE_NAMES; i++) {
            rare.add(again.submit(report("RARE" + i, "CLASS=R", "RAREUSER")));
        }
        again.awaitClean(usual);
        again.awaitClean(rare);
        List<Job> waiting = new ArrayList<>();
        for (String priority : List.of("PRTY=12", "PRTY=9")) {
            waiting.add(again.submit(report("HELD", priority + ",TYPRUN=HOLD", "NIGHT")));
            waiting.add(again.submit(report("UNSERVED", priority + ",CLASS=U", "NIGHT")));
            waiting.add(again.submit(report(BLOCKED, priority, "NIGHT")));
        }
        again.store(RowCopier.DATASET, "ONE RECORD");
        site.call("stop").succeeds();
        Processes.awaitEnd(site.member());
        multiply(usual, rare, waiting);
    }

    private static String report(String name, String keywords, String owner) {
        return "//" + name + " JOB " + keywords + ",USER=" + owner + "\n" + Jcl.write("REPORT", "A LINE", "SYSOUT=*");
    }

    private void multiply(List<Job> usual, List<Job> rare, List<Job> waiting)
            throws IOException, InterruptedException, SQLException {
        Instant first = Instant.now().minus(HISTORY).minus(Duration.ofHours(1));
        List<RowCopier> copiers = new ArrayList<>();
        List<Callable<Void>> shares = new ArrayList<>();
        for (String table : RowCopier.TABLES) {
            var copier = new RowCopier(folder, table);
            copiers.add(copier);
            shares.add(() -> {
                copyJobs(copier, first, usual, rare, waiting);
                for (int i = 1; i < datasets && table.equals("submission"); i++) {
                    copier.copyDataset(dataset(i));
                }
                return null;
            });
        }
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            for (Future<Void> share : threads.invokeAll(shares)) {
                share.get();
            }
        } catch (ExecutionException e) {
            throw new IOException(e.getCause());
        } finally {
            threads.shutdownNow();
            for (RowCopier copier : copiers) {
                copier.close();
            }
        }
    }

    private void copyJobs(RowCopier copier, Instant first, List<Job> usual, List<Job> rare, List<Job> waiting)
            throws SQLException {
        int copies = jobs - (int) copier.lastNumber();
        int ended = copies - (queued - waiting.size());
        int spacing = ended / RARE_JOBS;
        Duration apart = HISTORY.dividedBy(copies);
        for (int i = 0; i < copies; i++) {
            boolean isRare = i % spacing == 0 && i / spacing < RARE_JOBS;
            List<Job> models = i >= ended ? waiting : isRare ? rare : usual;
            Job model = models.get((i < ended && isRare ? i / spacing : i) % models.size());
            copier.copy(model, first.plusMillis(apart.toMillis() * i));
        }
    }
}
