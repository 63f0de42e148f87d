package dev.jobplex.clustertests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Seeded JCL like that of a shop's batch, with one error in its last job. A card is a line of a file of jobs, so the
 * cards of a procedure in the library never count, and those of an in-stream one count once.
 */
final class Corpus {
    static final String PROCLIB = "proclib";

    private static final int CARDS_A_FILE = 10_000;
    private static final int PROCEDURES = 40;
    private static final List<String> APPLICATIONS = List.of("PAY", "GLD", "INV", "CRM", "TAX", "ORD", "CLM", "LON");

    // In the templates, {app} is the job's application, {n} a random number and {step} the step's name.
    private static final String HEAD = """
            //{step} JOB (ACCT{n},{app}),'{app} BATCH',CLASS=A,MSGCLASS=X,
            //             MSGLEVEL=(1,1),NOTIFY=&SYSUID,REGION=0M
            //*********************************************************************
            //* NIGHTLY RUN {n} OF {app}. RESTART AT THE STEP THAT FAILED.
            //*********************************************************************
            //         SET HLQ=PROD.{app},CYCLE=C{n}
            //JOBLIB   DD DSN=&HLQ..LOADLIB,DISP=SHR
            //         DD DSN=PROD.COMMON.LOADLIB,DISP=SHR
            """;
    private static final String IN_STREAM_PROCEDURE = """
            //SAVE     PROC FROM=,TO=
            //COPY     EXEC PGM=IEBGENER
            //SYSPRINT DD SYSOUT=*
            //SYSIN    DD DUMMY
            //SYSUT1   DD DSN=&FROM,DISP=SHR
            //SYSUT2   DD DSN=&TO,DISP=(NEW,CATLG,DELETE),
            //            SPACE=(TRK,(15,15),RLSE),UNIT=SYSDA
            //         PEND
            """;
    private static final String CALL_OF_IN_STREAM = """
            //* KEEP A COPY OF THE MASTER
            //{step} EXEC SAVE,FROM=&HLQ..MASTER.M{n},
            //             TO=&HLQ..BACKUP.B{n}(+1)
            """;
    private static final String PROGRAM = """
            //*
            //* POST THE DAY'S TRANSACTIONS
            //{step} EXEC PGM={app}{n},PARM='&CYCLE,UPDATE',COND=(4,LT)
            //SYSOUT   DD SYSOUT=*
            //MASTER   DD DSN=&HLQ..MASTER.M{n},DISP=OLD
            //TRANS    DD DSN=&HLQ..TRANS.T{n}(0),DISP=SHR
            //         DD DSN=&HLQ..LATE.T{n},DISP=SHR          FROM THE BRANCHES
            //POSTED   DD DSN=&HLQ..&CYCLE..{step},
            //            DISP=(NEW,CATLG,DELETE),UNIT=SYSDA,
            //            SPACE=(CYL,(50,10),RLSE),
            //            DCB=(RECFM=FB,LRECL=350,BLKSIZE=0)
            //REPORT   DD SYSOUT=A,DCB=(RECFM=FBA,LRECL=133)
            """;
    private static final String SORT = """
            //* ORDER THE EXTRACT BY ACCOUNT
            //{step} EXEC PGM=SORT
            //SYSOUT   DD SYSOUT=*
            //SORTIN   DD DSN=&HLQ..EXTRACT.E{n},DISP=SHR
            //SORTOUT  DD DSN=&&{step},DISP=(NEW,PASS),
            //            SPACE=(CYL,(20,5)),DCB=*.SORTIN
            //SYSIN    DD *
              SORT FIELDS=(1,10,CH,A,21,8,ZD,D)
              INCLUDE COND=(31,4,CH,EQ,C'{n}')
              SUM FIELDS=NONE
            /*
            """;
    private static final String CLEAN_UP = """
            //         IF (RC <= 4 & NOT ABEND) THEN
            //{step} EXEC PGM=IDCAMS
            //SYSPRINT DD SYSOUT=*
            //SYSIN    DD *
              DELETE PROD.{app}.WORK.W{n}
              DELETE PROD.{app}.WORK.W{n}
              SET MAXCC = 0
            /*
            //         ENDIF
            """;
    private static final String CALL = """
            //* EXTRACT AND PRINT
            //{step} EXEC {procedure},HLQ=&HLQ,
            //             RUN=R{n},COND.PRINT=(0,NE)
            //PRINT.REPORT DD SYSOUT=B
            """;
    private static final String PROCEDURE = """
            //{procedure} PROC HLQ=TEST,RUN=R0,OUT='*'
            //* EXTRACT THE RECORDS OF ONE RUN, AND PRINT THEM
            //EXTRACT  EXEC PGM=EXT{n},PARM='&RUN'
            //SYSOUT   DD SYSOUT=&OUT
            //MASTER   DD DSN=&HLQ..MASTER.M{n},DISP=SHR
            //PICKED   DD DSN=&&PICKED,DISP=(NEW,PASS),
            //            SPACE=(CYL,(5,5)),DCB=(RECFM=FB,LRECL=200)
            //PRINT    EXEC PGM=PRT{n}
            //PICKED   DD DSN=&&PICKED,DISP=(OLD,DELETE)
            //REPORT   DD SYSOUT=&OUT
            """;
    private static final List<String> STEPS = List.of(PROGRAM, PROGRAM, PROGRAM, SORT, SORT, CLEAN_UP, CALL, CALL);
    private static final String ERROR = "//WRONG    DD DSN=&HLQ..LAST,DSIP=SHR\n";

    private final Random random = new Random(1);
    private final List<String> files = new ArrayList<>();
    private long cards;
    private long comments;
    private long data;
    private int jobs;
    private String placeOfError = "";

    private Corpus() {}

    /** Writes at least so many cards, and the folder of procedures. */
    static Corpus write(Path folder, long cards) throws IOException {
        var corpus = new Corpus();
        Path library = Files.createDirectory(folder.resolve(PROCLIB));
        for (int number = 0; number < PROCEDURES; number++) {
            Files.writeString(
                    library.resolve("REPT" + number),
                    corpus.fill(PROCEDURE.replace("{procedure}", "REPT" + number), "", ""));
        }
        while (corpus.cards < cards) {
            corpus.writeFile(folder, cards);
        }
        return corpus;
    }

    private void writeFile(Path folder, long wanted) throws IOException {
        String name = "jobs" + files.size() + ".jcl";
        long first = cards;
        var text = new StringBuilder();
        while (cards < Math.min(wanted, first + CARDS_A_FILE)) {
            text.append(counted(job()));
        }
        if (cards >= wanted) {
            text.append(counted("//LAST     EXEC PGM=IEFBR14\n" + ERROR));
            placeOfError = name + ":" + (cards - first) + ":";
        }
        Files.writeString(folder.resolve(name), text);
        files.add(name);
    }

    private String job() {
        String application = APPLICATIONS.get(random.nextInt(APPLICATIONS.size()));
        var job = new StringBuilder(fill(HEAD, application, application + padded(jobs++ % 100_000, 5)));
        if (random.nextInt(4) == 0) {
            job.append(IN_STREAM_PROCEDURE).append(fill(CALL_OF_IN_STREAM, application, "STEP0000"));
        }
        for (int step = 1, steps = 2 + random.nextInt(12); step <= steps; step++) {
            String template = STEPS.get(random.nextInt(STEPS.size()));
            job.append(fill(
                    template.replace("{procedure}", "REPT" + random.nextInt(PROCEDURES)),
                    application,
                    "STEP" + padded(10 * step, 4)));
        }
        return job.toString();
    }

    private String fill(String template, String application, String step) {
        var text = new StringBuilder(template.replace("{app}", application).replace("{step}", step));
        for (int at = text.indexOf("{n}"); at >= 0; at = text.indexOf("{n}", at)) {
            text.replace(at, at + "{n}".length(), Integer.toString(1000 + random.nextInt(9000)));
        }
        return text.toString();
    }

    private static String padded(int number, int digits) {
        String text = Integer.toString(number);
        return "0".repeat(digits - text.length()) + text;
    }

    private String counted(String text) {
        text.lines().forEach(card -> {
            cards++;
            comments += card.startsWith("//*") ? 1 : 0;
            data += card.startsWith("/") ? 0 : 1;
        });
        return text;
    }

    List<String> files() {
        return files;
    }

    long cards() {
        return cards;
    }

    int jobs() {
        return jobs;
    }

    double percentOfComments() {
        return 100.0 * comments / cards;
    }

    double percentOfData() {
        return 100.0 * data / cards;
    }

    /** As a diagnostic starts: the file and the line. */
    String placeOfError() {
        return placeOfError;
    }
}
