package dev.jobplex.initiator;

import static dev.jobplex.initiator.TestSite.completions;
import static dev.jobplex.initiator.TestSite.retcode;
import static dev.jobplex.initiator.TestSite.shell;
import static dev.jobplex.initiator.TestSite.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobplex.catalog.CatalogTransaction;
import dev.jobplex.catalog.Dataset;
import dev.jobplex.records.CodePage;
import dev.jobplex.records.Dcb;
import dev.jobplex.records.RecordFormat;
import dev.jobplex.spool.JobRecord;
import dev.jobplex.store.FileSession;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class ProcessStepTest extends SharedSite {
    private static JobRecord script(String command, String dd) throws IOException {
        return site.run("//SCRIPT JOB\n" + shell("S", command) + "//D DD " + dd + "\n");
    }

    @Test
    void newDataSetWithNoDcbIsLinesOrElseBytes() throws Exception {
        script("seq 2 >$DD_D", "DSN=NEW.TEXT,DISP=(,CATLG)");
        script("head -c 9 /dev/zero >$DD_D", "DSN=NEW.BYTES,DISP=(,CATLG)");
        assertThat(site.records("NEW.TEXT")).containsExactly("1", "2");
        assertThat(site.dataset("NEW.TEXT").layout().recfm()).isEqualTo(RecordFormat.LSEQ);
        assertThat(site.dataset("NEW.BYTES").layout().recfm()).isEqualTo(RecordFormat.U);
    }

    @Test
    void linesWrittenToFixedRecordsBecomeARecordEach() throws Exception {
        JobRecord job = script("printf 'A\\nB\\n' >$DD_D", "DSN=FIX.A,DISP=(,CATLG),RECFM=FB,LRECL=4");
        assertThat(site.log(job)).contains("JPX020I");
        script("echo C >>$DD_D", "DSN=FIX.A,DISP=OLD");
        script("test ! -s $DD_D && printf DDDDEEEE >$DD_D", "DSN=FIX.A,DISP=MOD");
        assertThat(site.records("FIX.A")).containsExactly("A", "B", "C", "DDDD", "EEEE");
        assertThat(site.output(script("cat $DD_D", "DSN=FIX.A,DISP=SHR"), "STDOUT"))
                .containsExactly("A   B   C   DDDDEEEE");
    }

    @Test
    void whatFitsNoRecordAbendsAndLeavesTheDataSetAsItWas() throws Exception {
        script("echo OLD >$DD_D", "DSN=BAD.A,DISP=(,CATLG),RECFM=FB,LRECL=4");
        for (String command : new String[] {"echo FIVE5 >$DD_D", "head -c 5 /dev/zero >$DD_D", "rm $DD_D"}) {
            assertThat(retcode(script(command, "DSN=BAD.A,DISP=OLD")))
                    .as(command)
                    .isEqualTo("ABEND S002");
        }
        assertThat(site.records("BAD.A")).containsExactly("OLD");
    }

    @Test
    void wholeRecordsAreNotTakenForLines() throws Exception {
        script("printf 'A\\nBBCCCC' >$DD_D", "DSN=WHOLE.A,DISP=(,CATLG),RECFM=FB,LRECL=4");
        assertThat(site.records("WHOLE.A")).containsExactly("A\nBB", "CCCC");
        script("printf BBBBAAAA >$DD_D", "DSN=WHOLE.A,DISP=OLD");
        assertThat(retcode(script("sort -o $DD_D $DD_D", "DSN=WHOLE.A,DISP=OLD")))
                .isEqualTo("ABEND S002");
        assertThat(site.records("WHOLE.A")).containsExactly("BBBB", "AAAA");
    }

    @Test
    void ebcdicTagIsCopiedByLikeAndNeverPutOnAsciiLines() throws Exception {
        try (FileSession files = site.services.data().session()) {
            CatalogTransaction catalog = site.services.catalog().begin(files);
            catalog.create(Dataset.empty(
                    "E.IN",
                    Instant.EPOCH,
                    Dataset.Organization.PS,
                    new Dcb(RecordFormat.FB, 2, 0),
                    CodePage.named("037")));
            catalog.commitAlone(sql -> {});
        }
        script("printf '\\310\\311' >$DD_D", "DSN=E.IN,DISP=OLD");
        String input = "\n//I DD DSN=E.IN,DISP=SHR";
        script("cp $DD_I $DD_D", "DSN=E.LIKE,DISP=(,CATLG),LIKE=E.IN" + input);
        assertThat(site.records("E.LIKE")).containsExactly("HI");
        assertThat(site.log(script("cp $DD_I $DD_D", "DSN=E.BARE,DISP=(,CATLG)" + input)))
                .contains("JPX022W");
        assertThat(retcode(script("echo 1 >$DD_D", "DSN=E.IN,DISP=OLD"))).isEqualTo("ABEND S002");
    }

    @Test
    void linesAddedUnderANewDcbBecomeRecordsWithThoseThatWereThere() throws Exception {
        script("printf 'A\\nB\\n' >$DD_D", "DSN=RELAID,DISP=(,CATLG)");
        script("echo C >>$DD_D", "DSN=RELAID,DISP=OLD,RECFM=FB,LRECL=4");
        assertThat(site.records("RELAID")).containsExactly("A", "B", "C");
    }

    @Test
    void rewriteOfTheSameSizeIsSeen() throws Exception {
        script("echo 1 >$DD_D", "DSN=SAME.A,DISP=(,CATLG)");
        script("echo 2 >$DD_D", "DSN=SAME.A,DISP=OLD");
        script("echo 3 >new; touch -r $DD_D new; mv new $DD_D", "DSN=SAME.A,DISP=OLD");
        assertThat(site.records("SAME.A")).containsExactly("3");
    }

    @Test
    void libraryIsAFolderOfMembers() throws Exception {
        site.prepare(write("A", "A", "DSN=DIR(A),DISP=(,CATLG)") + write("B", "B", "DSN=DIR(B),DISP=OLD"));
        script("cd $DD_D; mv A C; echo NEW >D", "DSN=DIR,DISP=OLD");
        assertThat(site.dataset("DIR").members()).containsOnlyKeys("B", "C", "D");
        assertThat(site.records("DIR", "C")).containsExactly("A");
        assertThat(retcode(script("echo >$DD_D/notes.txt", "DSN=DIR,DISP=OLD"))).isEqualTo("ABEND S002");
    }

    @Test
    void largeDataSetIsClonedAndATrustedReaderIsSparedTheClone() throws Exception {
        script("head -c 9000000 /dev/zero >$DD_D", "DSN=BIG,DISP=(,CATLG)");
        String step = shell("S", "wc -c <$DD_D; test -h $DD_D") + "//D DD DSN=BIG,DISP=SHR\n";
        JobRecord cloned = site.run("//READ JOB\n" + step);
        JobRecord trusted = site.run("//READ JOB CLASS=T\n" + step);
        assertThat(site.output(cloned, "STDOUT")).containsExactly("9000000");
        assertThat(site.output(trusted, "STDOUT")).containsExactly("9000000");
        assertThat(retcode(cloned)).isEqualTo("CC 0001");
        assertThat(retcode(trusted)).isEqualTo("CC 0000");
    }

    @Test
    void steplibReplacesJoblibAndTheLinkListComesLast() throws Exception {
        site.prepare(write("A", "#!/bin/sh\nexit 1", "DSN=LOAD.JOB(PROG),DISP=(,CATLG)")
                + write("B", "#!/bin/sh\nexit 2", "DSN=LOAD.STEP(PROG),DISP=(,CATLG)")
                + write("C", "#!/bin/sh\nexit 3", "DSN=SYS1.LINKLIB(PROG),DISP=(,CATLG)")
                + write("D", "#!/bin/sh\nexit 5", "DSN=LOAD.JOB(IEFBR14),DISP=OLD")
                + write("E", "X", "DSN=LOAD.OTHER(OTHER),DISP=(,CATLG)"));
        Files.writeString(Files.createDirectories(site.home.resolve("bin")).resolve("tool.sh"), "#!/bin/sh\nexit $1\n");
        JobRecord job = site.run("""
                //FIND JOB
                //JOBLIB DD DSN=LOAD.JOB,DISP=SHR
                //A EXEC PGM=PROG
                //B EXEC PGM=PROG
                //STEPLIB DD DSN=LOAD.OTHER,DISP=SHR
                // DD DSN=LOAD.STEP,DISP=SHR
                //C EXEC PGM=PROG
                //STEPLIB DD DSN=LOAD.OTHER,DISP=SHR
                //REF DD DSN=LOAD.STEP(PROG),DISP=SHR
                //D EXEC PGM=TOOL,PARMDD=P
                //P DD *
                1
                4
                //E EXEC PGM=IEFBR14
                //F EXEC PGM=*.C.REF
                """);
        assertThat(completions(job)).containsExactly("CC 0001", "CC 0002", "CC 0003", "CC 0014", "CC 0005", "CC 0002");
    }
}
