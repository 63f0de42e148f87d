package dev.jobplex.clustertests;

import static dev.jobplex.clustertests.Jcl.inStream;
import static dev.jobplex.clustertests.Jcl.job;
import static dev.jobplex.clustertests.Jcl.step;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A COBOL step on a KSDS, beside the same program run bare on GnuCOBOL's own indexed files. */
final class KsdsBenchmark {
    private static final int RECORD_LENGTH = 350;
    private static final long BYTES_FOR_A_RECORD = 1000;
    private static final String PROGRAM = """
                   IDENTIFICATION DIVISION.
                   PROGRAM-ID. KEYED.
                   ENVIRONMENT DIVISION.
                   INPUT-OUTPUT SECTION.
                   FILE-CONTROL.
                       SELECT LOADED ASSIGN TO MASTER ORGANIZATION INDEXED
                           RECORD KEY NEW-KEY.
                       SELECT MASTER-FILE ASSIGN TO MASTER ORGANIZATION INDEXED
                           ACCESS DYNAMIC RECORD KEY ROW-KEY.
                   DATA DIVISION.
                   FILE SECTION.
                   FD  LOADED.
                   01  NEW-ROW. 05 NEW-KEY PIC 9(10). 05 FILLER PIC X(340).
                   FD  MASTER-FILE.
                   01  ROW. 05 ROW-KEY PIC 9(10). 05 HITS PIC 9(9).
                       05 FILLER PIC X(331).
                   WORKING-STORAGE SECTION.
                   01  CARD. 05 VERB PIC X. 05 TURNS PIC 9(9).
                   01  N PIC 9(9) COMP VALUE 0.
                   01  TOTAL PIC 9(18) VALUE 0.
                   PROCEDURE DIVISION.
                       ACCEPT CARD
                       IF VERB = 'L'
                           OPEN OUTPUT LOADED MOVE ALL '0' TO NEW-ROW
                           PERFORM TURNS TIMES
                               WRITE NEW-ROW ADD 1 TO NEW-KEY TOTAL
                           END-PERFORM
                           CLOSE LOADED
                       ELSE
                           IF VERB = 'U' OPEN I-O MASTER-FILE
                           ELSE OPEN INPUT MASTER-FILE END-IF
                           PERFORM VISIT TURNS TIMES
                           CLOSE MASTER-FILE
                       END-IF
                       DISPLAY TOTAL GOBACK.
                   VISIT.
                       IF VERB = 'S' READ MASTER-FILE NEXT
                       ELSE
                           ADD %2$d TO N
                           IF N >= %1$d SUBTRACT %1$d FROM N END-IF
                           MOVE N TO ROW-KEY READ MASTER-FILE
                       END-IF
                       IF VERB = 'U' ADD 1 TO HITS REWRITE ROW END-IF
                       ADD HITS ROW-KEY TO TOTAL.
            """;

    private record Work(String title, char verb, long turns) {}

    private record Times(double bare, double step) {}

    private final Site site;
    private final Api api;

    KsdsBenchmark(Site site) {
        this.site = site;
        this.api = site.api();
    }

    void run(long bytes, int rounds) throws IOException, InterruptedException {
        long records = bytes / BYTES_FOR_A_RECORD;
        // Strides of this share of the file scatter the keys.
        String source = site.file("KEYED.cbl", PROGRAM.formatted(records, (long) (records * 0.618) | 1));
        site.call("compile", source, "BENCH.LOAD").succeeds();
        site.shell("cobc -x -O2 -std=ibm -fsign=EBCDIC -o bare " + source);
        List<Work> works = List.of(
                new Work("load in order", 'L', records),
                new Work("read at random", 'R', records),
                new Work("update at random", 'U', records / 10),
                new Work("update one", 'U', 1),
                new Work("read in order", 'S', records));
        Map<Work, List<Times>> times = new LinkedHashMap<>();
        for (int round = 0; round < rounds; round++) {
            site.shell("rm -f master");
            String define =
                    " DELETE BENCH.KSDS\n SET MAXCC=0\n DEFINE CLUSTER(NAME(BENCH.KSDS) KEYS(10 0) RECSZ(%d %1$d))";
            api.runClean(job(
                    "DEFINE",
                    step("AMS", "IDCAMS", "SYSPRINT DD DUMMY", inStream("SYSIN", define.formatted(RECORD_LENGTH)))));
            for (Work work : works) {
                times.computeIfAbsent(work, first -> new ArrayList<>()).add(time(work));
            }
        }
        Figures.print("a KSDS of %,d records of %d bytes", records, RECORD_LENGTH);
        Figures.print("%-18s %10s %8s %8s %6s", "", "records", "bare s", "step s", "ratio");
        times.forEach((work, each) -> Figures.print(
                "%-18s %,10d %8.2f %8.2f %6.2f",
                work.title(),
                work.turns(),
                Figures.median(each, Times::bare),
                Figures.median(each, Times::step),
                Figures.median(each, pair -> pair.step() / pair.bare())));
    }

    private Times time(Work work) throws IOException, InterruptedException {
        String card = "%c%09d".formatted(work.verb(), work.turns());
        site.shell("sync");
        long start = System.nanoTime();
        String total = site.shell("echo " + card + " | DD_MASTER=master ./bare && sync master");
        long between = System.nanoTime();
        Job job = api.submit(job(
                "BENCH",
                step(
                        "RUN",
                        "KEYED",
                        "STEPLIB DD DSN=BENCH.LOAD,DISP=SHR",
                        "MASTER DD DSN=BENCH.KSDS,DISP=OLD",
                        inStream("SYSIN", card))));
        api.awaitClean(job);
        Times times = new Times((between - start) / 1e9, (System.nanoTime() - between) / 1e9);
        assertThat(api.output(job, "RUN", "SYSOUT")).containsExactly(total.strip());
        return times;
    }
}
