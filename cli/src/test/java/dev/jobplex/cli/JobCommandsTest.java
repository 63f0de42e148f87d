package dev.jobplex.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jobplex.cli.TestSite.Result;
import dev.jobplex.member.api.Json;
import dev.jobplex.member.api.LockInfo;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobCommandsTest extends SiteTest {
    @BeforeEach
    void startMember() throws IOException {
        site.start();
    }

    @Test
    void submitPrintsALineForEachJob() {
        assertThat(site.feed("//A JOB\n//B JOB\n", "submit", "-"))
                .isEqualTo(new Result(0, "JOB00001 A INPUT\nJOB00002 B INPUT\n", ""));
    }

    @Test
    void jsonHasTheAgreedNamesAndKeepsItsNulls() throws IOException {
        JsonNode jobs = Json.MAPPER.readTree(
                site.feed("//A JOB\n", "submit", "-", "--json").out());

        assertThat(jobs.toString())
                .startsWith("[{\"jobid\":\"JOB00001\",\"jobname\":\"A\",\"owner\":\"ALICE\",\"class\":\"A\","
                        + "\"status\":\"INPUT\",\"retcode\":null,\"exec-member\":null,")
                .contains("\"steps\":[{\"name\":\"STEP1\",\"program\":\"IEFBR14\",\"completion\":null");
    }

    @Test
    void symbolsAndFileNamesArriveAsTyped() throws IOException {
        String file = site.file("a b&c#d%.jcl", "//A JOB\n");

        site.call("submit", file, "--set", "hlq=a=b&c +é%#");

        assertThat(site.jobs.submissions.get(0).symbols()).isEqualTo(Map.of("HLQ", "a=b&c +é%#"));
        assertThat(site.jobs.submissions.get(0).fileName()).isEqualTo(file);
    }

    @ParameterizedTest
    @CsvSource({"CC 0004,,0", "CC 0005,,1", "CC 0008,8,0", "CC 0004,0,1", "ABEND S0C7,4095,1", "CANCELED,,1"})
    void waitingSucceedsUpToTheHighestCodeAllowed(String retcode, String maxRc, int code) {
        String deck = "//OK JOB 'CC 0000'\n//A JOB '" + retcode + "'\n";

        Result result = maxRc == null
                ? site.feed(deck, "submit", "-", "--wait")
                : site.feed(deck, "submit", "-", "--wait", "--max-rc", maxRc);

        assertThat(result).isEqualTo(new Result(code, "JOB00001 OK CC 0000\nJOB00002 A " + retcode + "\n", ""));
    }

    @Test
    void jclErrorIsShownAndStillGetsAnId() {
        assertThat(site.feed("//A JOB 'JCL ERROR'\n", "submit", "-", "--wait"))
                .isEqualTo(new Result(1, "JOB00001 A JCL ERROR\n", "a.jcl:2:3: error: bad card\n"));
    }

    @Test
    void inputThatIsNoJobIsAWrongCall() {
        assertThat(site.feed("hello\n", "submit", "-")).isEqualTo(new Result(2, "", "jobplex: <stdin> holds no job\n"));
    }

    @Test
    void missingFileKeepsTheOthersFromBeingSubmitted() throws IOException {
        Result result = site.call("submit", site.file("a.jcl", "//A JOB\n"), "absent.jcl");

        assertThat(result).isEqualTo(new Result(2, "", "jobplex: absent.jcl: no such file or folder\n"));
        assertThat(site.jobs.submissions).isEmpty();
    }

    @Test
    void fileWithNoJobKeepsTheOthersFromBeingSubmitted() throws IOException {
        Result result = site.call("submit", site.file("a.jcl", "//A JOB\n"), site.file("b.txt", "hello\n"));

        assertThat(result.code()).isEqualTo(2);
        assertThat(result.err()).contains("b.txt:1:");
        assertThat(site.jobs.submissions).isEmpty();
    }

    @Test
    void waitReturnsWhenTheJobEnds() {
        site.feed("//A JOB\n", "submit", "-");
        var waiting = site.inBackground("", new ByteArrayOutputStream(), "wait", "job00001");
        await().until(() -> site.jobs.waiting() == 1);

        site.jobs.end("JOB00001", "CC 0000");

        assertThat(waiting.join()).isEqualTo(new Result(0, "JOB00001 A CC 0000\n", ""));
    }

    @Test
    void waitThatTimesOutFailsAndShowsTheJobsAsTheyAre() {
        site.feed("//A JOB\n", "submit", "-");

        assertThat(site.call("wait", "JOB00001", "--timeout", "0.05"))
                .isEqualTo(new Result(
                        1, "JOB00001 A INPUT\n", "jobplex: the time is up, and 1 of 1 jobs have not ended\n"));
    }

    @Test
    void jobsListsEveryPage() throws IOException {
        site.feed("//A JOB\n".repeat(2100), "submit", "-");

        assertThat(Json.MAPPER.readTree(site.call("jobs", "--json").out())).hasSize(2100);
    }

    @Test
    void jobsFiltersAndSaysWhyAJobWaits() {
        site.feed("//A JOB 'CC 0000'\n//B JOB\n", "submit", "-");
        site.call("hold", "JOB00002");

        assertThat(site.call("jobs", "--status", "input").out()).isEqualTo("""
                JOBID     JOBNAME  OWNER  CLASS  PRTY  STATUS  RETCODE
                JOB00002  B        ALICE  A      7     INPUT   -        an operator holds it
                """);
        assertThat(site.call("status", "job00002").out()).startsWith("JOB00002 B INPUT (held): an operator holds it\n");
    }

    @Test
    void refusalForOneJobDoesNotStopTheOthers() {
        site.feed("//A JOB 'CC 0000'\n//B JOB\n", "submit", "-");

        assertThat(site.call("cancel", "JOB00001", "JOB00009", "job00002"))
                .isEqualTo(new Result(
                        3, "JOB00002 B canceled\n", "jobplex: JOB00001 has ended\njobplex: no job JOB00009\n"));
    }

    @Test
    void eachControlVerbReachesItsService() {
        site.feed("//A JOB 'CC 0008'\n", "submit", "-");

        site.call("restart", "JOB00001", "--step", "step1.copy");
        assertThat(site.jobs.restartStep("JOB00001")).isEqualTo("STEP1.COPY");
        site.call("hold", "JOB00001");
        assertThat(site.jobs.get("JOB00001").held()).isTrue();
        site.call("release", "JOB00001");
        assertThat(site.jobs.get("JOB00001").held()).isFalse();
        site.call("purge", "JOB00001");
        assertThat(site.call("status", "JOB00001")).isEqualTo(new Result(2, "", "jobplex: no job JOB00001\n"));
    }

    @Test
    void outputPrintsEverythingUnderHeadingsOrOneDdAlone() {
        site.feed("//A JOB 'CC 0000'\n", "submit", "-");
        site.jobs.print("JOB00001", "S#1.COPY/SYSUT2", "Grüße");

        assertThat(site.call("output", "JOB00001").out()).isEqualTo("""
                --- JOB00001 JESMSGLG ---
                $HASP100 A
                --- JOB00001 S#1.COPY/SYSUT2 ---
                Grüße
                """);
        assertThat(site.call("output", "job00001", "s#1.copy/sysut2").out()).isEqualTo("Grüße\n");
        assertThat(site.call("output", "JOB00001", "SYSUT2").out()).isEqualTo("Grüße\n");
    }

    @Test
    void unknownOrAmbiguousDdListsTheChoices() {
        site.feed("//A JOB 'CC 0000'\n", "submit", "-");
        site.jobs.print("JOB00001", "S1/OUT", "1");
        site.jobs.print("JOB00001", "S2/OUT", "2");

        assertThat(site.call("output", "JOB00001", "S3/OUT"))
                .isEqualTo(
                        new Result(2, "", "jobplex: JOB00001 has no output S3/OUT; it has JESMSGLG, S1/OUT, S2/OUT\n"));
        assertThat(site.call("output", "JOB00001", "OUT").err()).contains("name one of S1/OUT, S2/OUT");
    }

    @Test
    void followPrintsEachRecordOnceAsItComes() {
        site.feed("//A JOB\n", "submit", "-");
        var out = new ByteArrayOutputStream();
        var following = site.inBackground("", out, "output", "JOB00001", "S1/OUT", "--follow");

        site.jobs.print("JOB00001", "S1/OUT", "one");
        await().until(() -> out.toString().equals("one\n"));
        site.jobs.print("JOB00001", "S1/OUT", "two");
        site.jobs.end("JOB00001", "CC 0000");

        assertThat(following.join()).isEqualTo(new Result(0, "one\ntwo\n", ""));
    }

    @Test
    void followSaysWhenAStepIsRolledBackAndPrintsTheNextAttemptWhole() {
        site.feed("//A JOB\n", "submit", "-");
        var out = new ByteArrayOutputStream();
        var following = site.inBackground("", out, "output", "JOB00001", "S1/OUT", "--follow");
        site.jobs.print("JOB00001", "S1/OUT", "first try");
        await().until(() -> out.toString().equals("first try\n"));

        site.jobs.rollBack("JOB00001", "S1/OUT");
        site.jobs.print("JOB00001", "S1/OUT", "one");
        site.jobs.print("JOB00001", "S1/OUT", "two");
        site.jobs.end("JOB00001", "CC 0000");

        assertThat(following.join().out()).isEqualTo("first try\none\ntwo\n");
        assertThat(following.join().err()).containsOnlyOnce("S1/OUT, after 1 line: the step was interrupted");
    }

    @Test
    void followSaysWhenTheJobEndsWithoutWhatWasPrinted() {
        site.feed("//A JOB\n", "submit", "-");
        var out = new ByteArrayOutputStream();
        var following = site.inBackground("", out, "output", "JOB00001", "--follow");
        site.jobs.print("JOB00001", "S1/OUT", "first try");
        await().until(() -> out.toString().contains("first try"));

        site.jobs.rollBack("JOB00001", "S1/OUT");
        site.jobs.end("JOB00001", "CANCELED");

        assertThat(following.join().err()).containsOnlyOnce("S1/OUT, after 1 line: the job has not kept it");
    }

    @Test
    void closedPipeEndsTheCommandQuietly() {
        site.feed("//A JOB 'CC 0000'\n", "submit", "-");
        var closed = new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                throw new IOException("Broken pipe");
            }
        };

        assertThat(site.feed(InputStream.nullInputStream(), closed, "output", "JOB00001"))
                .isEqualTo(new Result(141, "", ""));
    }

    @Test
    void locksSaysWhoWaitsForWhom() {
        site.jobs.locks.add(lock(LockInfo.State.HOLDS, "JOB00001", List.of()));
        site.jobs.locks.add(lock(LockInfo.State.WAITS, "JOB00002", List.of("JOB00001")));

        assertThat(site.call("locks").out()).isEqualTo("""
                QNAME    RNAME  SCOPE   MODE       JOBID     JOBNAME  MEMBER  STATE
                SYSZDSN  A.B    GLOBAL  EXCLUSIVE  JOB00001  PAY      SYSA    HOLDS
                SYSZDSN  A.B    GLOBAL  EXCLUSIVE  JOB00002  PAY      SYSA    WAITS for JOB00001
                """);
    }

    private static LockInfo lock(LockInfo.State state, String jobId, List<String> behind) {
        return new LockInfo(
                "SYSZDSN", "A.B", LockInfo.Scope.GLOBAL, LockInfo.Mode.EXCLUSIVE, state, jobId, "PAY", behind, "SYSA");
    }
}
