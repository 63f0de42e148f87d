package dev.jobplex.initiator;

import static dev.jobplex.initiator.TestSite.completions;
import static dev.jobplex.initiator.TestSite.gate;
import static dev.jobplex.initiator.TestSite.idcams;
import static dev.jobplex.initiator.TestSite.retcode;
import static dev.jobplex.initiator.TestSite.shell;
import static dev.jobplex.initiator.TestSite.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobplex.spool.JobRecord;
import dev.jobplex.spool.JobState;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SerializationTest extends SharedSite {
    @AfterEach
    void noLockIsLeft() {
        TestSite.until(() -> site.services.locks().snapshot().isEmpty());
    }

    private static void create(String name) throws IOException {
        site.prepare(write("W", "FIRST", "DSN=" + name + ",DISP=(,CATLG)"));
    }

    private static String use(String name, String disp) {
        return "//USE EXEC PGM=IEFBR14\n//D DD DSN=" + name + ",DISP=" + disp + "\n";
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"M1|OLD", "M2|MOD", "M3|(SHR,DELETE)", "M4|(SHR,KEEP,DELETE)"})
    void strongestModeOfAnyStepIsTakenAtJobStart(String name, String disp) throws Exception {
        create(name);
        site.submit("//WRITER JOB\n" + gate(name) + use(name, "SHR") + use(name, disp));
        site.awaitArrival(name);
        JobRecord reader = site.submit("//READER JOB\n" + use(name, "SHR"));
        site.awaitWaiting(reader);
        assertThat(site.whyWaiting(site.now(reader)).orElseThrow())
                .contains("SYSZDSN " + name + " is held EXCLUSIVE by WRITER");
        assertThat(site.log(reader)).contains("IEF861I FOLLOWING RESERVED DATA SET NAMES UNAVAILABLE TO READER");
        site.open(name);
        site.awaitEnd(reader);
    }

    @ParameterizedTest
    @CsvSource({"F1,A,true", "F2,E,false"})
    void classDecidesWhetherADataSetIsFreedAfterItsLastStep(String name, String jobClass, boolean waits)
            throws Exception {
        create(name);
        site.submit("//FIRST JOB CLASS=" + jobClass + "\n" + use(name, "OLD") + gate(name));
        site.awaitArrival(name);
        expect(waits, site.submit("//SECOND JOB\n" + use(name, "OLD")), name);
    }

    @ParameterizedTest
    @CsvSource({"D1,R,USEJC,false", "D2,R,DISALLOW,true", "D3,E,ALLOW,true", "D4,A,USEJC,true", "D5,A,ALLOW,false"})
    void exclusiveDropsToSharedOnlyUnderDsenqshr(String name, String jobClass, String dsenqshr, boolean waits)
            throws Exception {
        create(name);
        site.submit("//FIRST JOB CLASS=" + jobClass + ",DSENQSHR=" + dsenqshr + "\n" + use(name, "OLD") + gate(name)
                + use(name, "SHR"));
        site.awaitArrival(name);
        expect(waits, site.submit("//SECOND JOB\n" + use(name, "SHR")), name);
    }

    private static void expect(boolean waits, JobRecord job, String gate) throws IOException {
        if (waits) {
            site.awaitWaiting(job);
        } else {
            site.awaitEnd(job);
        }
        site.open(gate);
        assertThat(retcode(site.awaitEnd(job))).isEqualTo("CC 0000");
    }

    @Test
    void dynamicAllocationFailsWhereJclWouldWait() throws Exception {
        create("DYN");
        JobRecord holder = site.submit("//HOLDER JOB\n" + gate("DYN") + use("DYN", "SHR"));
        site.awaitArrival("DYN");
        JobRecord refused = site.run("//DELETE JOB\n" + idcams("D", "DELETE DYN"));
        assertThat(retcode(refused)).isEqualTo("CC 0008");
        assertThat(String.join("", site.output(refused, "SYSPRINT"))).contains("HOLDER(" + holder.id());
        site.open("DYN");
        site.awaitEnd(holder);
        site.prepare(use("DYN", "SHR") + idcams("D", "DELETE DYN"));
        assertThat(site.names("DYN")).isEmpty();
    }

    @Test
    void membersWrittenUnderShrAtOnceAreAllKept() throws Exception {
        create("LIB(FIRST)");
        List<JobRecord> jobs = new ArrayList<>();
        for (int i = 0; i < 12; i++) {
            String target = "DSN=LIB(M" + i + "),DISP=SHR";
            jobs.add(site.submit("//J" + i + " JOB\n"
                    + (i % 2 == 0
                            ? write("W", "X", target)
                            : shell("W", "echo X >$DD_D") + "//D DD " + target + "\n")));
        }
        assertThat(jobs)
                .allSatisfy(job -> assertThat(retcode(site.awaitEnd(job))).isEqualTo("CC 0000"));
        assertThat(site.dataset("LIB").members()).hasSize(13);
    }

    @Test
    void scriptThatWouldLoseAnotherJobsUpdateIsRolledBack() throws Exception {
        create("LOST");
        JobRecord slow = site.submit("//SLOW JOB\n" + gate("LOST").replace("done", "done; echo SLOW >>$DD_D")
                + "//D DD DSN=LOST,DISP=SHR\n//N DD DSN=LOST.NEW,DISP=(NEW,CATLG,CATLG)\n");
        site.awaitArrival("LOST");
        site.prepare(write("W", "QUICK", "DSN=LOST,DISP=SHR"));
        site.open("LOST");
        assertThat(retcode(site.awaitEnd(slow))).isEqualTo("ABEND U4090");
        assertThat(site.records("LOST")).containsExactly("QUICK");
        assertThat(site.names("LOST")).containsExactly("LOST");
    }

    @Test
    void jobWaitingForDataSetsCanBeCancelledOrHeld() throws Exception {
        create("WAIT");
        site.submit("//HOLDER JOB\n" + gate("WAIT") + use("WAIT", "OLD"));
        site.awaitArrival("WAIT");
        JobRecord cancelled = site.submit("//CANCEL JOB\n" + use("WAIT", "(OLD,DELETE)"));
        JobRecord held = site.submit("//HOLD JOB\n" + write("W", "HELD", "DSN=WAIT,DISP=OLD"));
        site.awaitWaiting(cancelled);
        site.awaitWaiting(held);
        site.operations.cancel(cancelled.id());
        site.operations.hold(held.id());
        assertThat(retcode(site.awaitEnd(cancelled))).isEqualTo("CANCELED");
        assertThat(completions(site.now(cancelled))).containsExactly("FLUSH");
        site.open("WAIT");
        site.prepare(use("WAIT", "OLD"));
        assertThat(site.records("WAIT")).containsExactly("FIRST");
        site.operations.release(held.id());
        site.awaitEnd(held);
        assertThat(site.records("WAIT")).containsExactly("HELD");
    }

    @Test
    void namesakeIsPassedOverUnlessItsClassSaysNodelay() throws Exception {
        site.submit("//SAME JOB\n" + gate("SAME"));
        site.awaitArrival("SAME");
        JobRecord namesake = site.submit("//SAME JOB\n//S EXEC PGM=IEFBR14\n");
        site.submit("//TWIN JOB CLASS=N\n" + gate("TWIN"));
        site.awaitArrival("TWIN");
        site.run("//TWIN JOB CLASS=N\n//S EXEC PGM=IEFBR14\n");
        assertThat(site.now(namesake).state()).isEqualTo(JobState.QUEUED);
        assertThat(site.whyWaiting(site.now(namesake)).orElseThrow()).startsWith("$HASP301");
        site.open("SAME");
        site.open("TWIN");
        site.awaitEnd(namesake);
    }

    @Test
    void conflictingJobsRunInTheOrderOfTheirSelection() throws Exception {
        StringBuilder deck = new StringBuilder();
        List<String> expected = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            deck.append("//O").append(i).append(" JOB\n").append(write("W", "R" + i, "DSN=ORDER,DISP=(MOD,CATLG)"));
            expected.add("R" + i);
        }
        site.submit(deck.toString());
        site.prepare(use("ORDER", "SHR"));
        assertThat(site.records("ORDER")).isEqualTo(expected);
    }
}
