package dev.jobplex.initiator;

import static dev.jobplex.initiator.TestSite.gate;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobplex.programs.tso.TsoPrograms;
import dev.jobplex.records.CodePage;
import dev.jobplex.spool.JobRecord;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class TsoCommandTest extends TsoSite {
    @Test
    void parmComesFirstAndEachCommandOfSystsinFollowsReady() throws Exception {
        Ran ran =
                run("IKJEFT01,PARM='TIME'", "%-72s00000100\n   PREF+\n   IX(BOB) /* why */ LIST".formatted(" prof -"));
        List<String> lines = site.output(ran.ok().job(), "SYSTSPRT");
        assertThat(lines.get(0)).startsWith("IKJ56650I TIME-01:04:05 PM.").endsWith("FEBRUARY 29,2024");
        assertThat(lines.subList(1, 5)).containsExactly("READY", " prof -", "   PREF+", "   IX(BOB) /* why */ LIST");
        assertThat(lines.get(5)).contains("PREFIX(BOB)");
        assertThat(lines.subList(6, lines.size())).containsExactly("READY", "END");
    }

    @Test
    void onlyIkjeft01GoesOnAfterANonZeroCode() throws Exception {
        String commands = "CALL *(CODE) '8'\nCALL *(CODE) '4'\nEND\nCALL *(CODE) '2'";
        run("IKJEFT01", commands).ended("CC 0004");
        run("IKJEFT1A", commands).ended("CC 0008");
        run("IKJEFT1B", commands).ended("CC 0008");
    }

    @Test
    void systemAbendIsCode12OrS04C() throws Exception {
        Ran ran = run("IKJEFT01", "CALL *(CRASH)\nTIME").ended("CC 0012");
        assertThat(ran.text()).contains("SYSTEM ABEND CODE 0C4").doesNotContain("TIME");
        run("IKJEFT1A", "CALL *(CRASH)").ended("ABEND S04C");
        run("IKJEFT1B", "CALL *(CRASH)").ended("ABEND S04C");
    }

    @Test
    void unsupportedCommandIsNamedAndNoLaterCommandHidesIt() throws Exception {
        site.putCards("ALICE.CLIST", "OLD", "PROC 0\nWRITE HI");
        Ran ran = run(
                "IKJEFT01",
                "DSN SYSTEM(DB2)\n DELETE LOAD\n END\nISPSTART CMD(X)\n%OLD\nNOSUCH\nTIME",
                "//SYSPROC DD DSN=ALICE.CLIST,DISP=SHR");
        assertThat(ran.ended("CC 0012").log())
                .contains(
                        "THE DSN COMMAND",
                        "THE ISPSTART COMMAND",
                        "ALICE.CLIST(OLD) IS A CLIST",
                        "COMMAND NOSUCH NOT FOUND");
        assertThat(ran.text()).contains("IKJ56650I");
        assertThat(site.names("ALICE.LOAD")).hasSize(1);
        assertThat(tso("HRECALL 'A.B'").ok().log()).contains("HRECALL");
    }

    @Test
    void checkNamesAbsentCommandsAndPassesOverTheirSubcommands() {
        assertThat(TsoPrograms.check(
                        List.of("dsn -", " SYSTEM(A)", "RUN PROGRAM(B)", "END", "%OWN", "XM+", "  IT N.U")))
                .containsExactly(
                        "JPX163E THE DSN COMMAND IS NOT SUPPORTED", "JPX163E THE XMIT COMMAND IS NOT SUPPORTED");
    }

    @Test
    void ddWhoseDataSetIsGoneCanBeListedAndFreed() throws Exception {
        dataset("ALICE.ONE", "RECFM=FB,LRECL=10", "A");
        dataset("ALICE.TWO", "RECFM=FB,LRECL=10", "B");

        Ran ran = run("IKJEFT1B", """
                ALLOC F(A) DA(ONE) SHR
                ALLOC F(B) DA(TWO) OLD
                DELETE ONE
                RENAME TWO THREE
                LISTALC STATUS
                FREE DA(ONE)
                FREE F(B)""");

        assertThat(ran.ok().text()).contains("ALICE.TWO");
        assertThat(site.names("ALICE.ONE")).isEmpty();
        assertThat(site.names("ALICE.THREE")).hasSize(1);
    }

    @Test
    void operandsThatChangeNoResultDoNotFailTheStep() throws Exception {
        site.putCards("ALICE.TOOLS", "HI", "SAY 'HI'");

        Ran ran = run("IKJEFT1B", """
                EXECUTIL SEARCHDD(YES)
                ALLOC F(P) SYSOUT(A) OUTDES(PAGE) UCS(PN)
                ALLOC F(TOOLS) DA(TOOLS) SHR
                ALTLIB ACT APPL(EXEC) FILE(TOOLS)
                ALTLIB DISPLAY""");

        assertThat(ran.ok().text()).contains("Application-level EXEC DDNAME=TOOLS");
        run("IKJEFT1B", "EXECUTIL SEARCHDD(NO)").ended("CC 0012");
    }

    @Test
    void whenTestsTheCodeOfTheLastCommand() throws Exception {
        run(
                        "IKJEFT01",
                        "CALL *(CODE) '4'\nWHEN SYSRC(> 4) END\nWHEN SYSRC(EQ 4) CALL *(CODE) '7'\nWHEN SYSRC(NE 0) END\nTIME")
                .ended("CC 0007");
    }

    @Test
    void allocatedDdsServeCalledProgramsAndNewDataSetsAreCataloged() throws Exception {
        dataset("ALICE.ONE", "RECFM=FB,LRECL=10", "A");
        dataset("OTHER.TWO", "RECFM=FB,LRECL=10", "B");
        Ran ran = tso("""
                ALLOC F(SYSUT1) DA(ONE 'other.two') SHR
                ALLOC DD(SYSUT2) DSN(BOTH) LIKE(ONE)
                ALLOC FI(SYSIN) DUMMY
                ALLOC FI(SYSPRINT) SYSOUT
                CALL 'SYS1.LINKLIB(IEBGENER)'
                ALLOC F(SYSUT2) DA(BOTH) MOD REUSE
                CALL *(IEBGENER)
                ALLOC F(SYSUT2) DA(*) REU
                CALL *(IEBGENER)
                ATTRIB VAR RECFM(B V) LRECL(99)
                ALLOC DA(LIB) USING(VAR) DIR(5) SPACE(1,1) CYL
                ALLOC DA(GONE) NEW DELETE
                FREE DA(ONE)
                LISTDS LIB
                """).ok();
        assertThat(site.records("ALICE.BOTH")).containsExactly("A", "B", "A", "B");
        assertThat(ran.lines())
                .containsSequence("A", "B")
                .endsWith(
                        "ALICE.LIB",
                        "--RECFM-LRECL-BLKSIZE-DSORG",
                        "  VB    99    27998   PO",
                        "--VOLUMES--",
                        "  JOBPLX");
        assertThat(site.names("ALICE.GONE")).isEmpty();
    }

    @Test
    void faultyAllocationsHaveCode12AndSayWhy() throws Exception {
        Ran ran = run("IKJEFT01", """
                ALLOC F(A) DA(NOT.THERE) SHR
                ALLOC F(A) DA(EXEC) NEW
                ALLOC F(SYSEXEC) DUMMY
                ALLOC F(A) DA('1.BAD')
                ALLOC F(A) RE
                FREE F(SYSTSPRT B)
                """).ended("CC 0012");
        assertThat(ran.text())
                .contains(
                        "DATA SET ALICE.NOT.THERE NOT IN CATALOG",
                        "already cataloged",
                        "FILE IN USE",
                        "INVALID DATA SET NAME",
                        "RE IS AMBIGUOUS",
                        "SYSTSPRT NOT FREED, DATA SET IS OPEN",
                        "B NOT FREED, IS NOT ALLOCATED");
    }

    @Test
    void dataSetThatAnotherJobHoldsIsRefusedWithItsName() throws Exception {
        dataset("ALICE.HELD", "LRECL=8", "A");
        JobRecord holder = site.submit("//HOLDER JOB\n" + gate("HOLD") + "//D DD DSN=ALICE.HELD,DISP=SHR\n");
        site.awaitArrival("HOLD");
        Ran ran = tso("ALLOC F(A) DA(HELD) SHR\nALLOC F(B) DA(HELD) OLD").ended("CC 0012");
        assertThat(ran.text()).contains("ALREADY IN USE", "HOLDER");
        site.open("HOLD");
        site.awaitEnd(holder);
        tso("ALLOC F(A) DA(HELD) SHR\nFREE F(A) DELETE").ok();
        assertThat(site.names("ALICE.HELD")).isEmpty();
    }

    @Test
    void eachCalledProcessSeesWhatTheLastOneWroteAndHasItsOwnFolder() throws Exception {
        script("ADD", "test ! -e mark && touch mark && cat $DD_D && echo \"$1\" >>$DD_D");
        Ran ran = tso(
                        "CALL (ADD) 'one'\nCALL 'ALICE.LOAD(ADD)' 'two' ASIS\nADD it's\nPRINT INFILE(D) CHAR",
                        "//D DD DSN=ALICE.ADDED,DISP=(,CATLG)",
                        "//SYSOUT DD SYSOUT=*")
                .ok();
        assertThat(site.records("ALICE.ADDED")).containsExactly("ONE", "two", "it's");
        assertThat(site.output(ran.job(), "SYSOUT")).containsExactly("ONE", "ONE", "two");
        assertThat(ran.lines()).contains("two");
    }

    @Test
    void programsNestOnlySoDeep() throws Exception {
        assertThat(run("IKJEFT01", "CALL *(IKJEFT01)").ended("CC 0012").log()).contains("NEST AT MOST 32 DEEP");
    }

    @Test
    void idcamsCommandsGetThePrefix() throws Exception {
        Ran ran = tso("""
                PROFILE PREFIX(AMS)
                DEFINE GDG (NAME(GROUP) LIMIT(2))
                ALLOC DA(A) NEW LRECL(80) RECFM(F)
                ALLOC DA(B) NEW
                REPRO INFILE(SYSIN) OUTDATASET(A)
                DEL (B)
                LISTC
                PROFILE NOPREFIX
                DELETE AMS.B
                """, "//SYSIN DD *\nDATA\n/*").ended("CC 0008");
        assertThat(site.names("AMS.**")).containsExactly("AMS.A", "AMS.GROUP");
        assertThat(site.records("AMS.A")).containsExactly("DATA");
        assertThat(ran.text())
                .contains("AMS.B DELETED", "AMS.GROUP", "AMS.B NOT FOUND")
                .doesNotContain("IDCAMS", "IDC0001I");
    }

    @Test
    void renameTakesDataSetsAndMembers() throws Exception {
        site.putCards("ALICE.OLD", "A", "TEXT");
        Ran ran = tso("RENAME OLD(A) (B)\nREN OLD 'NEW.NAME'\nRENAME 'NEW.NAME' EXEC")
                .ended("CC 0012");
        assertThat(ran.text()).contains("NEW.NAME NOT RENAMED");
        assertThat(site.records("NEW.NAME", "B")).containsExactly("TEXT");
        assertThat(site.names("ALICE.OLD")).isEmpty();
    }

    @Test
    void clustersAreDefinedLoadedAndFreedWithADisposition() throws Exception {
        Ran ran = tso("""
                DEF CL (NAME(KS) KEYS(2 0) RECSZ(80 80) INDEXED) DATA(NAME(KS.D))
                ALLOC F(K) DA(KS) SHR
                REPRO INF(IN) OUTF(K)
                PRINT IDS(KS) CHAR FROMKEY('K2')
                FREE F(K) DELETE
                """, "//IN DD *\nK1 FIRST\nK2 SECOND\n/*");
        assertThat(ran.ok().text()).contains("K2 SECOND").doesNotContain("FIRST");
        assertThat(site.names("ALICE.KS.**")).isEmpty();
    }

    @Test
    void dispositionOfFreeAppliesToATemporaryCluster() throws Exception {
        String cluster = "//K DD DSN=&&K,DISP=(NEW,PASS),RECORG=ES";

        // The log names only what is left for the end of the job to delete.
        assertThat(tso("FREE F(K)", cluster).ok().log()).containsPattern("&&K +DELETED");
        assertThat(tso("FREE F(K) DELETE", cluster).ok().log()).doesNotContainPattern("&&K +DELETED");
    }

    @Test
    void calledCobolWritesToTheTerminalAndItsUserAbendIsTheCodeOfIkjeft1a() throws Exception {
        site.prepare("""
                //C EXEC IGYWCL
                //COBOL.SYSIN DD *
                       IDENTIFICATION DIVISION.
                       PROGRAM-ID. QUIT.
                       DATA DIVISION.
                       WORKING-STORAGE SECTION.
                       01 ABCODE PIC S9(9) COMP VALUE 999.
                       01 TIMING PIC S9(9) COMP VALUE 0.
                       PROCEDURE DIVISION.
                           DISPLAY 'LEAVING'
                           CALL 'CEE3ABD' USING ABCODE TIMING.
                //LKED.SYSLMOD DD DSN=ALICE.COBOL.LOAD(QUIT),DISP=(,CATLG)
                """);
        String commands = "ALLOC F(SYSOUT) DA(*)\nCALL COBOL(QUIT)";
        assertThat(run("IKJEFT1A", commands).ended("CC 0999").lines()).contains("LEAVING");
        run("IKJEFT1B", commands).ended("ABEND S04C");
    }

    @Test
    void submittedJobsEnterTheQueueWithTheStepEvenIfItAbendsLater() throws Exception {
        site.putCards(
                "ALICE.JOBS.CNTL", "ONE", "//SENT JOB\n" + TestSite.write("W", "X", "DSN=SENT.ONE,DISP=(,CATLG)"));
        Ran ran = tso("""
                SUBMIT JOBS(ONE)
                SUB * END($$) JOBCHAR(Z)
                //s exec pgm=iefbr14
                //d dd dsn=sent.two,disp=(,catlg)
                $$
                ALLOC F(R) SYSOUT WRITER(INTRDR)
                REPRO INFILE(J) OUTFILE(R)
                FREE F(R)
                CALL *(CRASH)
                """, "//J DD DATA\n//THIRD JOB\n//S EXEC PGM=IEFBR14\n//D DD DSN=SENT.THREE,DISP=(,CATLG)\n/*")
                .ended("ABEND S04C");
        assertThat(ran.lines()).contains("IKJ56250I JOB SENT SUBMITTED", "IKJ56250I JOB ALICEZ SUBMITTED");
        TestSite.until(() -> site.names("SENT.*").size() == 3);
        assertThat(tso("SUBMIT JOBS(NONE)").ended("CC 0012").text()).contains("MEMBER NONE NOT IN");
    }

    @Test
    void ocopyCopiesLinesOrBytes() throws Exception {
        Files.writeString(site.home.resolve("in"), "one\r\nthree\n");
        Ran ran = run("IKJEFT01", """
                ALLOC F(T) DA(TEXT) NEW RECFM(F B) LRECL(4)
                ALLOC F(B) DA(BYTES) NEW RECFM(F B) LRECL(8)
                OCOPY INDD(IN) OUTDD(B) BINARY
                ALLOC F(OUT) PATHOPTS(OCREAT OWRONLY) PATHMODE(SIRWXU) -
                 PATH('HOME/out')
                OCOPY INDD(B) OUTDD(OUT) BIN
                OGET 'HOME/in' GOT
                OPUT GOT 'HOME/put'
                OCOPY INDD(IN) OUTDD(T) TEXT CONVERT((BPXFX111))
                """, "//IN DD PATH='HOME/in'");
        assertThat(ran.ended("CC 0004").text()).contains("1 RECORDS WERE TRUNCATED");
        assertThat(site.records("ALICE.TEXT")).containsExactly("one", "thre");
        assertThat(site.home.resolve("out"))
                .hasBinaryContent(CodePage.LATIN_1.encode("one\r\nthree\n\0\0\0\0\0"))
                .isExecutable();
        assertThat(site.home.resolve("put")).hasContent("one\nthree\n");
    }
}
