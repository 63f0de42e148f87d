package dev.jobplex.junit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobplex.step.Step;
import dev.jobplex.step.StepProgram;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.ValueWrapper;

class EmbeddedMemberTest {
    @RegisterExtension
    static final EmbeddedMember MEMBER = EmbeddedMember.builder()
            .settings("symbols: {SITE: PARIS}")
            .linklist("MY.LOAD")
            .program("GREET", Greet.class)
            .build();

    /** Uses a library of the tests' class path. */
    public static class Greet implements StepProgram {
        @Override
        public int run(Step step) {
            System.out.println(ValueWrapper.create(step.parm()).getStringRepresentation());
            return 4;
        }
    }

    @Test
    void aClassOfTheTestsRunsAsAStepWithSymbolsAndOwner() {
        JobResult job = MEMBER.run(Jcl.text("""
                        //JAVA    JOB
                        //ONE     EXEC PGM=GREET,PARM='&WORD &SITE &SYSUID'
                        //SYSOUT  DD SYSOUT=*
                        //TWO     EXEC PGM=IEFBR14,COND=(0,NE)
                        """).set("WORD", "a=b").owner("ann"));

        assertThat(job.assertRetcode("CC 0004").sysout("ONE/SYSOUT")).containsExactly("a=b PARIS ANN");
        assertThat(job.steps())
                .containsExactly(new StepResult("ONE", "GREET", "CC 0004"), new StepResult("TWO", "IEFBR14", "FLUSH"));
    }

    @Test
    void aFailureShowsTheStepsAndTheOutputOfTheOneThatWentWrong(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("fail.sh"), "#!/bin/sh\nseq 101 130\nexit 8\n");
        MEMBER.dataset("MY.LOAD").importBinary(folder);

        JobResult job = MEMBER.run("""
                //BAD     JOB
                //GOOD    EXEC PGM=BPXBATCH,PARM='SH expr 4700 + 11'
                //STDOUT  DD SYSOUT=*
                //WRONG   EXEC PGM=FAIL
                //STDOUT  DD SYSOUT=*
                """);

        assertThatThrownBy(() -> job.assertRetcode("CC 0000"))
                .isInstanceOf(AssertionError.class)
                .hasMessageStartingWith("BAD ended with CC 0008, not CC 0000\nBAD(" + job.id() + ") CC 0008\n")
                .hasMessageContainingAll("WRONG             FAIL     CC 0008", "JESYSMSG ---")
                .hasMessageContaining("--- the end of WRONG/STDOUT ---\n111\n")
                .hasMessageNotContaining("GOOD/STDOUT");
        assertThatThrownBy(() -> job.assertStep("GOOD", "FLUSH"))
                .hasMessageStartingWith("step GOOD ended with CC 0000, not FLUSH");
        assertThatThrownBy(() -> job.step("OTHER")).hasMessageStartingWith("BAD has no step OTHER");
        assertThatThrownBy(() -> job.sysout("GOOD/SYSOUT"))
                .hasMessageContainingAll("no output GOOD/SYSOUT, only", "GOOD/STDOUT, WRONG/STDOUT");
    }

    @Test
    void aJclErrorIsAResultThatShowsItsCard() {
        JobResult job = MEMBER.run("//TYPO JOB\n//S EXEC PGM=IEFBR14\n//D DD DSN=A.B,DIPS=SHR\n");

        assertThat(job.retcode()).isEqualTo("JCL ERROR");
        assertThatThrownBy(() -> job.assertRetcode("CC 0000")).hasMessageContainingAll("text:3:", "DIPS=SHR");
        MEMBER.run("//SOUND JOB TYPRUN=SCAN\n//S EXEC PGM=ABSENT\n").assertRetcode("ENDED");
    }

    @Test
    void aJobThatOutlastsItsTimeOrItsTestIsCancelledAndFreesItsDataSets() {
        Jcl slow = Jcl.text("""
                //SLOW    JOB
                //WAIT    EXEC PGM=BPXBATCH,PARM='SH sleep 600'
                //HELD    DD DSN=SLOW.DATA,DISP=OLD
                """);
        MEMBER.dataset("SLOW.DATA").writeText("");

        assertThatThrownBy(() -> MEMBER.run(slow.timeout(Duration.ofMillis(200))))
                .isInstanceOf(AssertionError.class)
                .hasMessageStartingWith("text had not ended after 200 ms, and has been cancelled\nSLOW(JOB");
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> MEMBER.run(slow)).hasMessageContaining("the test was interrupted");

        assertThat(Thread.interrupted()).isTrue();
        MEMBER.run("//NEXT JOB\n//S EXEC PGM=IEFBR14\n//D DD DSN=SLOW.DATA,DISP=(OLD,DELETE)")
                .assertRetcode("CC 0000");
    }

    @Test
    void severalJobsNeedRunAll() {
        Jcl two = Jcl.text("//ONE JOB\n//S EXEC PGM=IEFBR14\n//TWO JOB\n//S EXEC PGM=ABSENT\n");

        assertThatIllegalArgumentException().isThrownBy(() -> MEMBER.run(two)).withMessageContaining("use runAll");
        assertThatIllegalArgumentException().isThrownBy(() -> MEMBER.run("no cards"));
        assertThatIllegalArgumentException().isThrownBy(() -> MEMBER.runAll(two.set("1X", "")));
        assertThat(MEMBER.runAll(two)).extracting(JobResult::retcode).containsExactly("CC 0000", "ABEND S806");
    }

    @Test
    void recordsKeepTheirBytesAndADataSetItsFormat() {
        byte[] packed = {0x12, '\n', 0x3C};
        MEMBER.dataset("BYTES.VB").format("VB", 20).writeRecords(List.of(packed, new byte[0]));
        assertThat(MEMBER.dataset("BYTES.VB").records()).containsExactly(packed, new byte[0]);

        Charset ebcdic = Charset.forName("IBM037");
        Dataset fixed = MEMBER.dataset("BYTES.FB");
        fixed.format("FB", 3).writeRecords(List.of("X".getBytes(ebcdic)), ebcdic);
        fixed.writeRecords(List.of("AB".getBytes(ebcdic)));
        assertThat(fixed.records()).containsExactly("AB ".getBytes(ebcdic));
        assertThat(fixed.lines()).containsExactly("AB");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> fixed.writeRecords(List.of(new byte[4])))
                .withMessageStartingWith("BYTES.FB: record 1 has 4 bytes");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> MEMBER.dataset("BYTES.NEW").writeRecords(List.of(packed)))
                .withMessageContaining("no record format");
    }

    @Test
    void membersGenerationsAndClustersAreDataSetsToo() {
        MEMBER.run("""
                //DEFINE  JOB
                //S       EXEC PGM=IDCAMS
                //SYSPRINT DD SYSOUT=*
                //SYSIN   DD *
                  DEFINE GDG(NAME(MY.GDG) LIMIT(2))
                  DEFINE CLUSTER(NAME(MY.KSDS) KEYS(1 0) RECORDSIZE(4 8))
                """).assertRetcode("CC 0000");
        assertThat(MEMBER.dataset("MY.GDG(0)").exists()).isFalse();
        MEMBER.dataset("MY.GDG(+1)").format("FB", 10).writeText("é\n\n");
        assertThat(MEMBER.dataset("MY.GDG(0)").lines()).containsExactly("é", "");
        MEMBER.dataset("MY.KSDS").writeRecords(List.of("A1".getBytes(ISO_8859_1), "B22".getBytes(ISO_8859_1)));
        assertThat(MEMBER.dataset("MY.KSDS").lines()).containsExactly("A1", "B22");

        MEMBER.dataset("MY.PROCS").format("FB", 80).importText(Path.of("src/test/jcl/procs"));
        Dataset member = MEMBER.dataset("MY.PROCS(SORTED)");
        assertThat(member.lines()).startsWith("//SORTED  PROC");
        member.delete();
        member.delete();
        assertThat(member.exists()).isFalse();
        assertThat(MEMBER.dataset("MY.PROCS").exists()).isTrue();
        assertThatIllegalArgumentException().isThrownBy(member::lines).withMessageContaining("no member SORTED");
    }

    @Test
    void theManualShowsTheExampleThatRuns() throws IOException {
        String source = Files.readString(Path.of("src/test/java/dev/jobplex/junit/example/SalesTest.java"));

        assertThat(Path.of("../docs/junit.md"))
                .content()
                .contains(source.substring(source.indexOf("class SalesTest")))
                .contains(Files.readString(Path.of("src/test/jcl/sales.jcl")));
    }
}
