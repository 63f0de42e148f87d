package dev.jobplex.clustertests;

import static dev.jobplex.clustertests.Figures.print;
import static dev.jobplex.clustertests.Jcl.job;
import static dev.jobplex.clustertests.Jcl.step;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Random;

/** A COBOL step that reads and writes a large file, beside the same program run bare. */
final class CobolBenchmark {
    private static final double MOST_RATIO = 1.2;
    private static final double MOST_GROWTH_MEGABYTES = 16;
    private static final int SMALL_SHARE = 10;
    private static final List<Integer> RECORD_LENGTHS = List.of(100, 1000, 25_000);
    private static final String PROGRAM = """
                   IDENTIFICATION DIVISION.
                   PROGRAM-ID. RAISE%1$d.
                   ENVIRONMENT DIVISION.
                   INPUT-OUTPUT SECTION.
                   FILE-CONTROL.
                       SELECT OLD-FILE ASSIGN TO OLDFILE.
                       SELECT NEW-FILE ASSIGN TO NEWFILE.
                   DATA DIVISION.
                   FILE SECTION.
                   FD  OLD-FILE.
                   01  OLD-RECORD. 05 AMOUNT PIC 9(9). 05 FILLER PIC X(%2$d).
                   FD  NEW-FILE.
                   01  NEW-RECORD PIC X(%3$d).
                   WORKING-STORAGE SECTION.
                   01  ENDED PIC X VALUE 'N'.
                   PROCEDURE DIVISION.
                       OPEN INPUT OLD-FILE OUTPUT NEW-FILE
                       PERFORM UNTIL ENDED = 'Y'
                           READ OLD-FILE AT END MOVE 'Y' TO ENDED
                           NOT AT END
                               ADD 1 TO AMOUNT
                               WRITE NEW-RECORD FROM OLD-RECORD
                           END-READ
                       END-PERFORM
                       CLOSE OLD-FILE NEW-FILE
                       GOBACK.
            """;

    private record Step(double seconds, double megabytes) {}

    private final Site site;
    private final Api api;
    private final int rounds;

    private CobolBenchmark(Site site, int rounds) throws IOException, InterruptedException {
        this.site = site;
        this.api = site.start(1);
        this.rounds = rounds;
    }

    static void run(long megabytes, int rounds, Scorecard card) throws IOException, InterruptedException {
        long bytes = megabytes * 1_000_000;
        boolean met = true;
        try (Site site = new Site()) {
            var benchmark = new CobolBenchmark(site, rounds);
            print("%nCOBOL, %,d bytes", bytes);
            print("%6s %8s %8s %6s %14s %20s", "LRECL", "bare s", "step s", "ratio", "range", "step MB, 1/10 and all");
            for (int length : RECORD_LENGTHS) {
                met &= benchmark.run(length, bytes / length);
            }
            new KsdsBenchmark(site).run(bytes, rounds);
            print("the member's peak: %.0f MB", Usage.megabytes(site.member(), "VmHWM"));
        }
        card.require("COBOL at most " + MOST_RATIO + " times the bare run, in constant memory", met);
    }

    private boolean run(int length, long records) throws IOException, InterruptedException {
        String name = "RAISE" + RECORD_LENGTHS.indexOf(length);
        String source = site.file(name + ".cbl", PROGRAM.formatted(RECORD_LENGTHS.indexOf(length), length - 9, length));
        site.call("compile", source, "BENCH.LOAD").succeeds();
        site.shell("cobc -x -O2 -std=ibm -fsign=EBCDIC -o bare " + source);
        load(length, records / SMALL_SHARE);
        double small = runStep(name).megabytes();
        load(length, records);
        List<Double> bare = new ArrayList<>();
        List<Step> steps = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            bare.add(runBare());
            steps.add(runStep(name));
        }
        site.launch("dataset", "export", "BENCH.NEW", "exported", "--binary")
                .finish(Patience.BUILD)
                .succeeds();
        site.shell("cmp exported new && rm exported new old");
        List<Double> ratios = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            ratios.add(steps.get(round).seconds() / bare.get(round));
        }
        double ratio = Figures.median(ratios);
        double large = steps.stream().mapToDouble(Step::megabytes).max().orElseThrow();
        print(
                "%6d %8.2f %8.2f %6.2f %14s %12.0f %7.0f",
                length,
                Figures.median(bare),
                Figures.median(steps, Step::seconds),
                ratio,
                Figures.range(ratios),
                small,
                large);
        return ratio <= MOST_RATIO && small > 0 && large <= small + MOST_GROWTH_MEGABYTES;
    }

    private void load(int length, long records) throws IOException, InterruptedException {
        Random random = new Random(length);
        byte[] record = new byte[length];
        random.nextBytes(record);
        try (OutputStream out =
                new BufferedOutputStream(Files.newOutputStream(site.folder().resolve("old")), 1 << 20)) {
            for (long i = 0; i < records; i++) {
                byte[] amount = Integer.toString(100_000_000 + random.nextInt(800_000_000))
                        .getBytes(StandardCharsets.US_ASCII);
                System.arraycopy(amount, 0, record, 0, amount.length);
                out.write(record);
            }
        }
        TimedJobs.load(site, "old", "BENCH.OLD", TimedJobs.fixed(length));
    }

    private double runBare() throws IOException, InterruptedException {
        site.shell("rm -f new && sync");
        return Figures.secondsOf(() -> site.shell("DD_OLDFILE=old DD_NEWFILE=new ./bare && sync new"));
    }

    private Step runStep(String name) throws IOException, InterruptedException {
        api.runClean(Jcl.idle("DROP", "NEW DD DSN=BENCH.NEW,DISP=(MOD,DELETE)"));
        site.shell("sync");
        long start = System.nanoTime();
        Job job = api.submit(job(
                "BENCH",
                step(
                        "RUN",
                        name,
                        "STEPLIB DD DSN=BENCH.LOAD,DISP=SHR",
                        "OLDFILE DD DSN=BENCH.OLD,DISP=SHR",
                        "NEWFILE DD DSN=BENCH.NEW,DISP=(NEW,CATLG)")));
        PeakMemory memory = new PeakMemory(site.member());
        api.awaitClean(job);
        return new Step((System.nanoTime() - start) / 1e9, memory.stop());
    }

    /** Watches the resident memory of the launcher that a member starts. */
    private static final class PeakMemory {
        private static final long POLL_MILLIS = 20;

        private final Thread thread;
        private volatile double peak;

        PeakMemory(ProcessHandle member) {
            thread = new Thread(() -> watch(member));
            thread.start();
        }

        private void watch(ProcessHandle member) {
            try {
                ProcessHandle launcher = null;
                while (true) {
                    if (launcher == null) {
                        launcher = member.descendants()
                                .filter(PeakMemory::isLauncher)
                                .findAny()
                                .orElse(null);
                    } else {
                        peak = Usage.megabytes(launcher, "VmHWM");
                    }
                    Thread.sleep(launcher == null || peak == 0 ? 1 : POLL_MILLIS);
                }
            } catch (IOException | InterruptedException | NoSuchElementException ended) {
                // The last reading stands.
            }
        }

        private static boolean isLauncher(ProcessHandle process) {
            return process.info().command().orElse("").contains("cobol-launcher");
        }

        double stop() throws InterruptedException {
            thread.interrupt();
            thread.join();
            return peak;
        }
    }
}
