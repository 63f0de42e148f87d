package dev.jobplex.initiator;

import static dev.jobplex.access.Level.ALTER;
import static dev.jobplex.access.Level.NONE;
import static dev.jobplex.access.Level.READ;
import static dev.jobplex.access.Level.UPDATE;
import static dev.jobplex.initiator.TestSite.copy;
import static dev.jobplex.initiator.TestSite.idcams;
import static dev.jobplex.initiator.TestSite.retcode;
import static dev.jobplex.initiator.TestSite.shell;
import static dev.jobplex.initiator.TestSite.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobplex.access.Level;
import dev.jobplex.access.Role;
import dev.jobplex.catalog.CatalogTransaction;
import dev.jobplex.catalog.Entry;
import dev.jobplex.catalog.NotAuthorized;
import dev.jobplex.records.CodePage;
import dev.jobplex.records.Layout;
import dev.jobplex.spool.JobRecord;
import dev.jobplex.store.FileSession;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The users NONE, READ, UPDATE and ALTER have that access to PAY.**, where every record has the word SECRET. */
class DatasetProtectionTest extends UsersSite {
    private static final String S913 = "ABEND S913";
    private static final String JCL_ERROR = "JCL ERROR";
    private static final String CC0 = "CC 0000";
    private static final String CC8 = "CC 0008";
    private static final String CC12 = "CC 0012";
    private static final String OPEN = "IEC150I 913-38";
    private static final String VSAM_OPEN = "VSAM OPEN RETURN CODE IS 152";
    private static final String CATALOG = "IDC3018I";
    private static final String NEW = ",DISP=(,CATLG)";

    /** With less than {@code needs}, the steps end with {@code refusedAs} and {@code message}. */
    record Way(String name, Level needs, String refusedAs, String message, String steps) {
        @Override
        public String toString() {
            return name;
        }
    }

    @BeforeAll
    static void defineUsersAndData() throws IOException {
        for (Level level : Level.values()) {
            addUser(level.name(), Role.SUBMITTER);
            permit(level.name(), level, "PAY.**");
            permit(level.name(), READ, "COBOL.LOAD");
            permit(level.name(), READ, "NONE.PATH");
        }
        site.putCards("PAY.LIB", "GROUP", "//* SECRET\n//S EXEC PGM=IEFBR14");
        site.putCards("PAY.LIB", "BOOK", "      * SECRET");
        site.putCards("PAY.LIB", "EXEC", "/* REXX */ SAY 'SECRET'");
        site.putMember(
                "PAY.LOAD",
                "TELL",
                Layout.lines(CodePage.LATIN_1),
                CodePage.LATIN_1.encode("#!/bin/sh\necho SECRET\n"));
        site.prepare(write("SEQ", "SECRET", "DSN=PAY.SEQ" + NEW)
                + idcams("VSAM", cluster("PAY.KSDS") + """

                         REPRO IDS(PAY.SEQ) ODS(PAY.KSDS)
                         DEF PATH(NAME(NONE.PATH) PENT(PAY.KSDS))
                         DEF AIX(NAME(PAY.AIX) REL(PAY.KSDS) KEYS(2 2) REUSE)
                         DEF GDG(NAME(PAY.GDG) LIMIT(1) SCRATCH)\
                        """)
                + write("GEN", "SECRET", "DSN=PAY.GDG(+1)" + NEW));
        compile("OPENS", """
                SELECT Q ASSIGN TO Q FILE STATUS FS.
                SELECT K ASSIGN TO K ORGANIZATION INDEXED RECORD KEY KK
                  FILE STATUS FS.""", """
                FILE SECTION.
                FD Q. 01 QR PIC X(80).
                FD K. 01 KR. 02 KK PIC X(2). 02 PIC X(78).
                WORKING-STORAGE SECTION. 01 FS PIC 99.
                LINKAGE SECTION. 01 P. 02 PIC XX. 02 HOW PIC XX.""", """
                USING P.
                EVALUATE HOW WHEN 'QI' OPEN INPUT Q WHEN 'QU' OPEN I-O Q
                  WHEN 'QE' OPEN EXTEND Q
                  WHEN 'KI' OPEN INPUT K WHEN 'KU' OPEN I-O K END-EVALUATE
                MOVE FS TO RETURN-CODE GOBACK.""");
    }

    static Stream<Way> readers() {
        return Stream.of(
                new Way("OPEN", READ, S913, OPEN, copy("S", "DSN=PAY.SEQ,DISP=OLD", "SYSOUT=*")),
                new Way("member", READ, S913, OPEN, copy("S", "DSN=PAY.LIB(BOOK),DISP=SHR", "SYSOUT=*")),
                new Way("concatenation", READ, S913, OPEN, copy("S", "*\nA\n// DD DSN=PAY.SEQ,DISP=SHR", "SYSOUT=*")),
                new Way("whole group", READ, S913, OPEN, copy("S", "DSN=PAY.GDG,DISP=SHR", "SYSOUT=*")),
                new Way("generation", READ, S913, OPEN, copy("S", "DSN=PAY.GDG(0),DISP=SHR", "SYSOUT=*")),
                new Way("JCLLIB", READ, JCL_ERROR, "IEFC003I", "// JCLLIB ORDER=PAY.LIB\n// INCLUDE MEMBER=GROUP\n"),
                new Way("STEPLIB", READ, S913, OPEN, "//S EXEC PGM=TELL\n" + shared("STEPLIB", "PAY.LOAD")),
                new Way("JOBLIB", READ, S913, OPEN, shared("JOBLIB", "PAY.LOAD") + "//S EXEC PGM=TELL\n"),
                new Way("PGM=*", READ, S913, OPEN, allocate("DSN=PAY.LOAD(TELL),DISP=SHR") + "//T EXEC PGM=*.S.D\n"),
                new Way("PARMDD", READ, S913, OPEN, "//S EXEC PGM=IEFBR14,PARMDD=P\n" + shared("P", "PAY.SEQ")),
                new Way("LIKE", READ, JCL_ERROR, "IEF344I", allocate("DSN=&&T,LIKE=PAY.SEQ")),
                new Way("DCB", READ, JCL_ERROR, "IEF344I", allocate("DSN=&&T,DCB=PAY.SEQ")),
                new Way("shell", READ, S913, OPEN, shell("S", "cat $DD_D") + shared("D", "PAY.SEQ")),
                new Way("shell, VSAM", READ, S913, "IEC161I 040", shell("S", "cat $DD_D") + shared("D", "PAY.KSDS")),
                new Way(
                        "shell, libraries",
                        READ,
                        S913,
                        OPEN,
                        shell("S", "cat $DD_D/*") + shared("D", "PAY.LIB") + shared("", "PAY.LIB")),
                new Way("SORT", READ, S913, OPEN, sort("DSN=PAY.SEQ,DISP=SHR", "SYSOUT=*")),
                new Way("SORT, VSAM", READ, "CC 0016", "OPEN ERROR (152)", sort("DSN=PAY.KSDS,DISP=SHR", "SYSOUT=*")),
                new Way(
                        "ICETOOL",
                        READ,
                        S913,
                        OPEN,
                        utility("ICETOOL", "TOOLIN", " COUNT FROM(D)") + "//TOOLMSG DD SYSOUT=*\n//DFSMSG DD SYSOUT=*\n"
                                + shared("D", "PAY.SEQ")),
                new Way(
                        "OSH",
                        READ,
                        S913,
                        OPEN,
                        utility(
                                        "OSH",
                                        "SYSIN",
                                        "import -file DD:D -schema record {record_length=fixed, delim=none}\n(a:string[80]) | peek")
                                + shared("D", "PAY.SEQ")),
                new Way("IEBCOPY", READ, S913, OPEN, iebcopy("DSN=PAY.LIB,DISP=SHR", "DSN=&&T,DSORG=PO")),
                new Way(
                        "COPY",
                        READ,
                        S913,
                        OPEN,
                        "//S EXEC IGYWC\n//COBOL.SYSIN DD *\n       ID DIVISION. PROGRAM-ID. P.\n       COPY BOOK.\n"
                                + shared("COBOL.SYSLIB", "PAY.LIB")),
                new Way("COBOL", READ, S913, OPEN, cobol("QI")),
                new Way("COBOL, VSAM", READ, "CC 0091", "file status 91", cobol("KI")));
    }

    static Stream<Way> readersByName() {
        return Stream.of(
                new Way("PRINT", READ, CC12, "IDC3300I", idcams("S", "PRINT IDS(PAY.SEQ) CHAR")),
                new Way("a path in one's own name", READ, CC12, VSAM_OPEN, idcams("S", "PRINT IDS(NONE.PATH) CHAR")),
                new Way("LISTCAT", READ, "CC 0004", CATALOG, idcams("S", "LISTCAT ENT(PAY.SEQ) ALL")),
                new Way("MODEL", READ, CC12, CATALOG, idcams("S", "DEF CL(NAME(READ.LIKE) MODEL(PAY.KSDS))")),
                new Way("LISTDS", READ, CC8, "IS PROTECTED", tso("LISTDS 'PAY.LIB' MEMBERS")),
                new Way("REFDD", READ, CC12, "IS PROTECTED", tso("ALLOC F(N) REFDD(D)") + shared("D", "PAY.SEQ")),
                new Way("CALL", READ, CC12, "IS PROTECTED", tso("CALL 'PAY.LOAD(TELL)'")),
                new Way(
                        "SYSEXEC",
                        READ,
                        S913,
                        OPEN,
                        "//S EXEC PGM=IRXJCL,PARM=EXEC\n//SYSTSPRT DD SYSOUT=*\n" + shared("SYSEXEC", "PAY.LIB")),
                new Way(
                        "SYSDSN",
                        READ,
                        CC8,
                        "PROTECTED DATASET",
                        rexx("R = SYSDSN(\"'PAY.LIB(BOOK)'\"); SAY R; EXIT 8 * (R <> 'OK')")),
                new Way("LISTDSI", READ, "CC 0016", "0011", rexx("R = LISTDSI(\"'PAY.LIB'\"); SAY SYSREASON; EXIT R")),
                new Way("EXECIO", READ, "CC 0020", "IRX0670E", execio("'EXECIO 1 DISKR D (FINIS'; PULL R; SAY R")));
    }

    static Stream<Way> writers() {
        return Stream.of(
                new Way("OLD", UPDATE, S913, OPEN, write("S", "SECRET", "DSN=PAY.SEQ,DISP=OLD")),
                new Way("SHR", UPDATE, S913, OPEN, write("S", "SECRET", "DSN=PAY.SEQ,DISP=SHR")),
                new Way("MOD", UPDATE, S913, OPEN, write("S", "SECRET", "DSN=PAY.SEQ,DISP=MOD")),
                new Way("new member", UPDATE, S913, OPEN, write("S", "SECRET", "DSN=PAY.LIB(M),DISP=SHR")),
                new Way("rename member", UPDATE, CC8, CATALOG, idcams("S", "ALTER PAY.LIB(M) NEWNAME(PAY.LIB(N))")),
                new Way("delete member", UPDATE, CC8, CATALOG, idcams("S", "DELETE PAY.LIB(N)")),
                new Way("clone", UPDATE, S913, OPEN, shell("S", "printf %-80s SECRET >$DD_D") + shared("D", "PAY.SEQ")),
                new Way(
                        "IEBCOPY into",
                        UPDATE,
                        S913,
                        OPEN,
                        write("W", "SECRET", "DSN=&&T(M),DISP=(,PASS)")
                                + iebcopy("DSN=&&T,DISP=OLD", "DSN=PAY.LIB,DISP=SHR")),
                new Way("rm of a member", UPDATE, S913, OPEN, shell("S", "rm $DD_D/M") + shared("D", "PAY.LIB")),
                new Way("SORTOUT", UPDATE, S913, OPEN, sort("*\nSECRET", "DSN=PAY.SEQ,DISP=SHR")),
                new Way(
                        "SORTOUT, VSAM",
                        UPDATE,
                        "CC 0016",
                        "OPEN ERROR (152)",
                        sort("*\nT SECRET", "DSN=PAY.KSDS,DISP=SHR")),
                new Way("COBOL I-O", UPDATE, S913, OPEN, cobol("QU")),
                new Way("COBOL EXTEND", UPDATE, S913, OPEN, cobol("QE")),
                new Way("COBOL I-O, VSAM", UPDATE, "CC 0091", "file status 91", cobol("KU")),
                new Way(
                        "REPRO",
                        UPDATE,
                        CC12,
                        VSAM_OPEN,
                        idcams("S", "REPRO IFILE(D) ODS(PAY.KSDS)") + "//D DD *\nU SECRET\n"),
                new Way("BLDINDEX", UPDATE, CC12, VSAM_OPEN, idcams("S", "BIX IDS(PAY.KSDS) ODS(PAY.AIX)")),
                new Way("DISKRU", UPDATE, "CC 0020", "IRX0670E", execio("'EXECIO 0 DISKRU D (OPEN'")));
    }

    /** A row that deletes or renames is about what the row before it has made. */
    static Stream<Way> alterers() {
        return Stream.of(
                new Way("NEW", ALTER, JCL_ERROR, "IEF344I", allocate("DSN=PAY.A" + NEW)),
                new Way("DISP=DELETE", ALTER, CC0, "NOT DELETED 8", allocate("DSN=PAY.A,DISP=(OLD,DELETE)")),
                new Way("MOD that creates", ALTER, JCL_ERROR, "IEF344I", allocate("DSN=PAY.A,DISP=(MOD,CATLG)")),
                new Way("rename", ALTER, CC8, CATALOG, idcams("S", "ALTER PAY.A NEWNAME(ALTER.A)")),
                new Way("ALLOCATE", ALTER, CC12, "IKJ56893I", tso("ALLOC F(D) DA('PAY.A') NEW CATALOG")),
                new Way("FREE DELETE", ALTER, CC12, "needs ALTER", tso("ALLOC F(D) DA('PAY.A') SHR\nFREE F(D) DELETE")),
                new Way("RECORG", ALTER, JCL_ERROR, "IEF344I", allocate("DSN=PAY.A,RECORG=ES" + NEW)),
                new Way("DELETE", ALTER, CC8, CATALOG, idcams("S", "DELETE PAY.A")),
                new Way("DEFINE CLUSTER", ALTER, CC12, CATALOG, idcams("S", cluster("PAY.A"))),
                new Way("ALTER", ALTER, CC8, CATALOG, idcams("S", "ALTER PAY.A REUSE")),
                new Way("DEFINE PATH", ALTER, CC12, CATALOG, idcams("S", "DEF PATH(NAME(PAY.A.P) PENT(PAY.A))")),
                new Way("DEFINE GDG", ALTER, CC12, CATALOG, idcams("S", "DEF GDG(NAME(PAY.G) LIMIT(2))")),
                new Way("ALTER LIMIT", ALTER, CC8, CATALOG, idcams("S", "ALTER PAY.G LIMIT(1)")),
                new Way("new generation", ALTER, JCL_ERROR, "IEF344I", allocate("DSN=PAY.G(+1),DISP=(,KEEP)")),
                new Way("roll in", ALTER, CC0, "NOT ROLLED IN", allocate("DSN=PAY.G.G0001V00,DISP=(OLD,CATLG)")),
                new Way("DELETE FORCE", ALTER, CC8, CATALOG, idcams("S", "DELETE PAY.G GDG FORCE")));
    }

    @ParameterizedTest
    @MethodSource({"readers", "readersByName", "writers", "alterers"})
    void eachWayToADatasetNeedsItsLevel(Way way) throws Exception {
        List<Entry> before = catalog();
        for (Level level : List.of(Level.values()).subList(0, way.needs().ordinal())) {
            JobRecord job = runAs(level.name(), "//J JOB\n" + way.steps());

            String output = everything(job);
            assertThat(retcode(job)).as(output).isEqualTo(way.refusedAs());
            assertThat(output).contains(way.message());
            assertThat(String.join("\n", site.output(job, "JESMSGLG")))
                    .contains("ICH408I USER(%-8s) PAY.".formatted(level), "ACCESS ALLOWED(%-7s)".formatted(level));
            if (level == NONE) {
                assertThat(output.lines().filter(line -> !way.steps().contains(line.strip())))
                        .noneMatch(line -> line.contains("SECRET"));
            } else {
                assertThat(output).contains("ACCESS INTENT(%-7s)".formatted(way.needs()));
            }
            assertThat(catalog()).isEqualTo(before);
        }

        JobRecord allowed = runAs(way.needs().name(), "//J JOB\n" + way.steps());

        assertThat(retcode(allowed)).as(everything(allowed)).isEqualTo(CC0);
        assertThat(site.log(allowed)).doesNotContain("ICH408I");
    }

    @Test
    void aRenameNeedsTheNewNameToo() throws Exception {
        JobRecord job = runAs(
                "UPDATE",
                "//J JOB\n" + allocate("DSN=UPDATE.OWN" + NEW) + idcams("R", "ALTER UPDATE.OWN NEWNAME(PAY.OWN)"));

        assertThat(retcode(job)).isEqualTo(CC8);
        assertThat(site.names("*.OWN")).containsExactly("UPDATE.OWN");
    }

    @Test
    void aGenerationIsRefusedIfItWouldRollOffOneThatMayNotBeDeleted() throws Exception {
        addUser("ROLLER", Role.SUBMITTER);
        permit("ROLLER", ALTER, "PAY.GDG.**");
        permit("ROLLER", UPDATE, "PAY.GDG.G0001V00");

        JobRecord job = runAs("ROLLER", "//J JOB\n" + allocate("DSN=PAY.GDG(+1)" + NEW));

        assertThat(retcode(job)).isEqualTo(JCL_ERROR);
        assertThat(site.log(job)).contains("needs ALTER access to PAY.GDG.G0001V00");
        assertThat(site.names("PAY.GDG.*")).containsExactly("PAY.GDG.G0001V00");
    }

    @Test
    void aGenerationNeedsItsGroupTooAndAPathItsOwnName() throws Exception {
        addUser("HALF", Role.SUBMITTER);
        permit("HALF", READ, "PAY.GDG.G0001V00");
        permit("HALF", READ, "PAY.KSDS");

        JobRecord job = runAs("HALF", "//J JOB\n" + idcams("S", "PRINT IDS(PAY.GDG.G0001V00)\n PRINT IDS(NONE.PATH)"));

        assertThat(site.log(job)).contains("PAY.GDG CL(DATASET )", "NONE.PATH CL(DATASET )");
        assertThat(site.log(runAs("HALF", "//J JOB\n// JCLLIB ORDER=PAY.GDG.G0001V00\n//S EXEC PGM=IEFBR14\n")))
                .contains("PAY.GDG CL(DATASET )");
    }

    @Test
    void aPassedDatasetIsNotDeletedAtTheEndOfAFailedJob() throws Exception {
        JobRecord job =
                runAs("UPDATE", "//J JOB\n" + allocate("DSN=PAY.SEQ,DISP=(OLD,PASS,DELETE)") + "//T EXEC PGM=ABSENT\n");

        assertThat(site.log(job)).contains("ICH408I", "NOT DELETED 8");
        assertThat(site.names("PAY.SEQ")).hasSize(1);
    }

    @Test
    void patternsShowOnlyWhatMayBeRead() throws Exception {
        addUser("LISTER", Role.SUBMITTER);
        permit("LISTER", READ, "PAY.GDG");

        JobRecord job = runAs("LISTER", "//J JOB\n" + idcams("A", "LISTCAT ALL") + tso("LISTDS 'PAY' LEVEL"));

        assertThat(everything(job)).contains("PAY.GDG").doesNotContain("PAY.SEQ", "G0001V00", "NONE.PATH", "ICH408I");
    }

    @Test
    void theSitesLibrariesTemporariesAndUnopenedDdsNeedNoRule() throws Exception {
        site.putCards("SYS1.PROCLIB", "SITE", "//SITE PROC\n//S EXEC PGM=TRUE\n" + shared("STEPLIB", "SYS1.LINKLIB"));
        site.putMember("SYS1.LINKLIB", "TRUE", Layout.lines(CodePage.LATIN_1), CodePage.LATIN_1.encode("#!/bin/sh\n"));

        JobRecord job = runAs(
                "NONE",
                "//J JOB\n// JCLLIB ORDER=SYS1.PROCLIB\n//A EXEC SITE\n" + write("W", "X", "DSN=&&T,DISP=(,PASS)")
                        + allocate("DSN=PAY.SEQ,DISP=OLD"));

        assertThat(retcode(job)).as(site.log(job)).isEqualTo(CC0);
    }

    @Test
    void anotherJobsTemporaryCannotBeNamed() throws Exception {
        for (String operands : List.of("DSN='&&JOB00001.T',DISP=SHR", "DSN=&&JOB00001.T,DISP=SHR")) {
            JobRecord job = runAs("NONE", "//J JOB\n" + allocate(operands));

            assertThat(job.terms().executable()).as(everything(job)).isFalse();
        }
    }

    @Test
    void aJobHoldsNoMoreThanItsUserMayUse() throws Exception {
        JobRecord holder = site.submit(
                "//HOLDER JOB\n" + TestSite.gate("HOLDS") + shared("D", "PAY.SEQ") + "//E DD DSN=PAY.LOAD,DISP=OLD\n");
        site.awaitArrival("HOLDS");

        JobRecord updater;
        try {
            assertThat(retcode(runAs("READ", "//J JOB\n" + allocate("DSN=PAY.SEQ,DISP=OLD"))))
                    .isEqualTo(CC0);
            assertThat(retcode(runAs("NONE", "//J JOB\n" + allocate("DSN=PAY.LOAD,DISP=OLD"))))
                    .isEqualTo(CC0);
            assertThat(retcode(runAs("READ", "//J JOB\n" + tso("ALLOC F(D) DA('PAY.SEQ') OLD"))))
                    .isEqualTo(CC0);
            updater = submitAs("UPDATE", "//J JOB\n" + allocate("DSN=PAY.SEQ,DISP=OLD"));
            site.awaitWaiting(updater);
        } finally {
            site.open("HOLDS");
        }
        site.awaitEnd(holder);
        site.awaitEnd(updater);
    }

    @Test
    void aGuardedTransactionRefusesAChangeThatNobodyAskedAbout() throws Exception {
        try (FileSession files = site.services.data().session()) {
            CatalogTransaction catalog =
                    site.services.catalog().begin(files).guardedBy(new UserProtection(user("READ"), line -> {}));

            assertThatThrownBy(() -> catalog.put(site.dataset("PAY.LIB").withoutMember("BOOK")))
                    .isInstanceOf(NotAuthorized.class)
                    .hasMessage("READ needs UPDATE access to PAY.LIB, and has READ");
            assertThatThrownBy(() -> catalog.remove("NONE.PATH")).hasMessageContaining("ALTER access to PAY.KSDS");
            assertThat(catalog.dataset("PAY.LIB")).contains(site.dataset("PAY.LIB"));
        }
    }

    private static List<Entry> catalog() throws Exception {
        return site.entries("**");
    }

    private static String shared(String ddName, String dataset) {
        return "//" + ddName + " DD DSN=" + dataset + ",DISP=SHR\n";
    }

    private static String allocate(String operands) {
        return "//S EXEC PGM=IEFBR14\n//D DD " + operands + "\n";
    }

    private static String cluster(String name) {
        return "DEF CL(NAME(" + name + ") KEYS(2 0) RECSZ(80 80))";
    }

    private static String utility(String program, String ddName, String control) {
        return "//S EXEC PGM=" + program + "\n//SYSPRINT DD SYSOUT=*\n//" + ddName + " DD *\n" + control + "\n";
    }

    private static String sort(String in, String out) {
        return utility("SORT", "SYSIN", " SORT FIELDS=(1,2,CH,A)") + "//SYSOUT DD SYSOUT=*\n//SORTIN DD " + in
                + "\n//SORTOUT DD " + out + "\n";
    }

    private static String iebcopy(String in, String out) {
        return utility("IEBCOPY", "SYSIN", " COPY INDD=I,OUTDD=O") + "//I DD " + in + "\n//O DD " + out + "\n";
    }

    private static String cobol(String how) {
        return step("OPENS,PARM=" + how) + shared("Q", "PAY.SEQ") + shared("K", "PAY.KSDS");
    }

    private static String tso(String commands) {
        return utility("IKJEFT1B", "SYSTSIN", commands) + "//SYSTSPRT DD SYSOUT=*\n";
    }

    private static String rexx(String source) {
        return write("W", " /* REXX */\n" + source, "DSN=&&X(X),DISP=(,PASS)") + tso("%X")
                + "//SYSEXEC DD DSN=&&X,DISP=(OLD,DELETE)\n";
    }

    private static String execio(String clauses) {
        return rexx("\"ALLOC F(D) DA('PAY.SEQ') SHR\"\n" + clauses + "; EXIT RC");
    }
}
