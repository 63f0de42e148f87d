package dev.jobplex.clustertests;

import static dev.jobplex.clustertests.Jcl.job;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.parallel.ResourceLock;

/** Everyday work on SYSA and SYSB, with no fault. Each test leaves the two active and idle, with empty lists. */
@Order(1)
@ResourceLock(LocalCluster.MACHINE)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ClusterWorkTest {
    private static final String SETTINGS = "classes: {L: {limit: 2}}\n";
    private static final String EXCLUSION = "RNLDEF RNL(EXCL) TYPE(GENERIC) QNAME(SYSDSN) RNAME(OWN.)\n";

    @AutoClose
    private final LocalCluster cluster = new LocalCluster();

    private final Site site = cluster.site();
    private Gates gates;
    private Api sysa;

    ClusterWorkTest() throws IOException {}

    @BeforeAll
    void up() throws Exception {
        site.configure(SETTINGS);
        cluster.up(2, 3);
        sysa = cluster.api("SYSA");
    }

    @BeforeEach
    void newGates() throws IOException {
        gates = site.gates();
    }

    @AfterEach
    void undoWhatAFailedTestLeft() throws IOException {
        for (Job job : sysa.allJobs()) {
            if (!job.ended()) {
                sysa.send("POST", "/jobs/" + job.id() + "/cancel", "");
            }
        }
        sysa.send("POST", "/members/SYSA/resume", "");
        sysa.send("POST", "/members/SYSB/resume", "");
        sysa.send("POST", "/commands", "RO *ALL,$TI,RESET;TJOBCLASS(E),RESET");
        sysa.send("POST", "/rnls/cancel", "");
        sysa.send("PUT", "/rnls", "");
        awaitLists();
    }

    @Test
    void anotherMemberShowsTheRowsOfARunningFlowAndTheLogKeepsThem() throws Exception {
        Job job = sysa.submit(job(
                "FLOWS",
                on("SYSB"),
                "//RUN EXEC PGM=OSH\n//SYSIN DD *\n",
                "generator -records 900000000000 -schema record (id:int64)\n",
                " | " + new HeldFlow(site).holder() + " [seq; ident(hold)]\n | copy\n"));
        Command waiting = site.launch("wait", job.id(), "--url", sysa.url());

        Patience.await("rows on the link")
                .until(() -> get(sysa, "/jobs/" + job.id() + "/flow")
                                .at("/operators/1/rows-in")
                                .asLong()
                        > 0);
        Patience.await("progress")
                .until(() -> Files.readString(waiting.err()).matches("(?s).*RUN rows: generator [1-9].*"));
        assertThat(site.call("status", job.id(), "--url", sysa.url()).succeeds().out())
                .containsPattern("hold +1 of 1 +[1-9]")
                .containsPattern("generator +hold +[1-9]");
        JsonNode flow = Api.JSON
                .readTree(site.call("status", job.id(), "--json", "--url", sysa.url())
                        .out())
                .get("flow");
        assertThat(flow.at("/operators/0/rows-out").asLong()).isPositive();
        assertThat(sysa.send("GET", "/jobs/" + job.id() + "/files", "").body()).doesNotContain("\"RUN\"");

        site.call("cancel", job.id()).succeeds();
        waiting.finish().exits(1);
        assertThat(get(sysa, "/jobs/" + job.id() + "/flow").get("operators")).isEmpty();
        assertThat(site.call("output", job.id()).out()).containsPattern("hold +1 +[1-9]");
    }

    @Test
    void anotherMemberFollowsAStepThroughItsCommitWithEachLineOnce() throws Exception {
        Job job = sysa.submit(job(
                "TALKS",
                on("SYSB"),
                gates.step("ONE", "seq 1 9; printf 1; gate half; echo 0; seq 11 20000"),
                gates.step("TWO", "seq 20001 20002; gate end")));
        Command following = site.launch("output", job.id(), "--follow", "--url", sysa.url());

        awaitPrinted(following, "\n9\n");
        assertThat(through("SYSA", "output", job.id(), "ONE/STDOUT").out()).isEqualTo(numbers(9));
        gates.open("half");
        awaitPrinted(following, "\n20002\n");
        gates.open("end");

        Result followed = following.finish().succeeds();
        assertThat(followed.out().lines().filter(line -> line.matches("[0-9]+")))
                .containsExactlyElementsOf(numbers(20_002).lines().toList());
        assertThat(followed.err()).isEmpty();
    }

    @Test
    void anotherMemberHoldsReleasesCancelsAndRestartsAJob() throws Exception {
        sysa.store("STEERED", "OLD");
        Job running = sysa.submit(job("RUNS", on("SYSB"), appendAt("first", "STEERED")));
        gates.awaitArrival("first");
        Job waiting = sysa.submit(job("WAITS", on("SYSB"), Jcl.write("S", "WAITS", "DSN=STEERED,DISP=MOD")));
        sysa.awaitReason(waiting, running.id());

        through("SYSA", "hold", waiting.id());
        through("SYSA", "cancel", running.id());

        assertThat(sysa.awaitEnd(running).retcode()).isEqualTo("ABEND S222");
        sysa.awaitReason(waiting, "held");
        gates.open("first");
        through("SYSA", "restart", running.id());
        sysa.awaitClean(running);
        through("SYSA", "release", waiting.id());
        sysa.awaitClean(waiting);
        assertThat(sysa.records("STEERED")).containsExactly("OLD", "RUNS", "WAITS");
    }

    @Test
    void operatorCommandsOnOneMemberSteerAnother() throws Exception {
        assertThat(through("SYSA", "command", "RO", "SYSB,$PI").out())
                .containsPattern("SYSB +.HASP892 INIT.3. +STATUS=DRAINED");
        Job job = sysa.submit("//MOVED JOB CLASS=E,SYSAFF=SYSB\n"
                + gates.step("ONE", "note one; gate one", "T DD DSN=&&T,DISP=(NEW,PASS),LRECL=80")
                + gates.step("TWO", "note two", "T DD DSN=&&T,DISP=(OLD,DELETE)"));
        assertThat(sysa.refresh(job).reason()).isEqualTo("no started initiator serves class E on SYSB");
        command("$T JOBCLASS(E),QHELD=YES");
        command("RO SYSB,$SI2");
        cluster.api("SYSB").awaitReason(job, "class E is held");
        command("$T JOBCLASS(E),QHELD=NO");
        gates.awaitArrival("one");
        assertThat(command("$DI,STATUS=ACTIVE")).containsPattern("SYSB +.HASP892 INIT.2.*" + job.id());

        command("$T " + job.id() + ",S=SYSA;E " + job.id() + ",STEP");
        gates.open("one");

        sysa.awaitClean(job);
        assertThat(membersOf(List.of(job))).containsExactly("SYSA");
        assertThat(gates.journal()).containsOnlyOnce("one", "two");
        assertThat(site.call("command", " J1").exits(2).err()).contains("use single quotes");
    }

    private String command(String text) throws IOException {
        JsonNode reply = Api.JSON.readTree(sysa.send("POST", "/commands", text).body());
        assertThat(reply.path("outcome").asText()).as("%s", reply).isEqualTo("DONE");
        return reply.path("lines").toString();
    }

    @Test
    void affinityPlacesJobsAndStatusSaysWhyOneHasNoPlace() throws Exception {
        List<Job> jobs = cluster.api("SYSB")
                .submitAll(idle("NAMED", "SYSAFF=SYSA")
                        + idle("READER", "SYSAFF=*")
                        + idle("NOTHERE", "SYSTEM=-*")
                        + idle("NOTA", "SYSAFF=(-SYSA,SYSX)"));
        Job absent = sysa.submit(idle("ABSENT", "SYSAFF=SYSX"));
        Job shunned = sysa.submit(idle("SHUNNED", "SYSAFF=(-SYSA,SYSB)"));

        sysa.awaitClean(jobs);

        assertThat(membersOf(jobs)).containsExactly("SYSA", "SYSB", "SYSA", "SYSB");
        assertThat(site.call("status", absent.id()).succeeds().out()).contains("only on SYSX");
        sysa.awaitReason(shunned, "may not run on SYSA, SYSB");
    }

    @Test
    void membersLinkUpByThemselvesAndWakeEachOtherOnTheBus() throws Exception {
        String notified = "jobplex_bus_wakeups_sent_total{way=\"database\"}";
        String heard = "jobplex_bus_wakeups_heard_total";
        Api sysb = cluster.api("SYSB");
        Patience.await("the link")
                .until(() -> sysa.send("GET", "/events", null).body().contains("\"complete\":true"));
        double notifiedBefore = sysa.metric(notified);
        double heardBefore = sysb.metric(heard);

        sysa.runClean(idle("WOKEN", "SYSAFF=SYSB"));

        Patience.await("the wake-up").until(() -> sysb.metric(heard) > heardBefore);
        assertThat(sysa.metric(notified)).isNotNaN().isEqualTo(notifiedBefore);
        assertThat(sysa.metric("jobplex_bus_link_messages_total{direction=\"out\",peer=\"N1.SYSB\"}"))
                .isPositive();
        assertThat(sysa.send("GET", "/members", null).body()).contains("\"site\":\"N1\",\"bus\":\"127.0.0.1:");
    }

    @Test
    void anInitiatorTakesItsLastJobsNamesakeAheadOfALaterJob() throws Exception {
        command("RO SYSA,$PI2");
        command("RO SYSA,$PI3");
        String twin = "//TWIN JOB SYSAFF=SYSA\n";
        List<Job> jobs = sysa.submitAll(twin + gates.step("S", "gate first") + twin + gates.step("S", "note twin")
                + "//LATER JOB SYSAFF=SYSA\n" + gates.step("S", "note later"));
        gates.open("first");

        sysa.awaitClean(jobs);

        assertThat(gates.journal()).containsSubsequence("twin", "later");
    }

    @Test
    void aClassLimitHoldsAcrossMembers() throws Exception {
        String step = gates.step("S", "gate $JOBNAME");
        List<Job> first =
                sysa.submitAll("//L1 JOB CLASS=L,SYSAFF=SYSA\n" + step + "//L2 JOB CLASS=L,SYSAFF=SYSB\n" + step);
        gates.awaitArrival("L1");
        gates.awaitArrival("L2");

        Job third = sysa.submit("//L3 JOB CLASS=L,SYSAFF=SYSB\n" + gates.step("S", "note third"));
        sysa.runClean(idle("PASSES", "SYSAFF=SYSB"));

        sysa.awaitReason(third, "limit of 2");
        assertThat(gates.journal()).doesNotContain("third");
        gates.open("L1");
        sysa.awaitClean(third);
        gates.open("L2");
        sysa.awaitClean(first);
    }

    @Test
    void aDrainedMemberEndsItsJobsAndStartsNoneUntilResumeEvenIfItRestarts() throws Exception {
        Job running = sysa.submit(job("RUNS", on("SYSB"), gates.step("ONE", "gate one"), gates.step("TWO", "true")));
        gates.awaitArrival("one");
        assertThat(site.call("drain").exits(2).err()).contains("SYSA, SYSB");

        Command draining = site.launch("drain", "SYSB", "--wait");
        Patience.await("the drain").until(() -> state("SYSB").equals("DRAINING"));
        gates.open("one");

        assertThat(draining.finish().succeeds().out()).isEqualTo("SYSB DRAINED\n");
        assertThat(sysa.refresh(running).completions()).containsExactly(Job.CLEAN, Job.CLEAN);
        Job kept = sysa.submit(idle("KEPT", "SYSAFF=SYSB"));
        command("$T JOBCLASS(E),QHELD=YES");
        site.call("cluster", "stop", "SYSB").succeeds();
        cluster.start("start", "SYSB").succeeds();
        cluster.api("SYSB").awaitReason(sysa.submit(idle("CLASSE", "CLASS=E")), "class E is held");
        cluster.api("SYSB").runClean(Jcl.idle("ANYWHERE"));
        assertThat(site.call("members").succeeds().out()).containsPattern("SYSB +DRAINED");
        sysa.awaitReason(kept, "SYSB is drained");

        through("SYSB", "resume");
        sysa.awaitClean(kept);
    }

    @Test
    void aMemberJoinsWithAnEnvironmentAndLeavesWhileWorkRuns() throws Exception {
        sysa.store("SHARED", "OLD");
        Job lasting = sysa.submit(job("LASTING", appendAt("last", "SHARED")));
        gates.awaitArrival("last");
        Job needy = sysa.submit("//NEEDY JOB SCHENV='DB2_P'\n" + Jcl.write("S", "NEEDY", "DSN=SHARED,DISP=MOD"));
        assertThat(site.call("status", needy.id()).succeeds().out()).contains("scheduling environment DB2_P");

        site.configure(SETTINGS + "environments: [DB2_P]\n");
        cluster.start("start", "SYSC").succeeds();
        site.configure(SETTINGS);

        sysa.awaitReason(needy, lasting.id());
        Job other = sysa.submit(idle("OTHER", "SCHENV='DB2_P'"));
        Job later = sysa.submit(job("LATER", Jcl.write("S", "LATER", "DSN=SHARED,DISP=MOD")));
        sysa.awaitClean(other);
        sysa.awaitReason(later, lasting.id());
        site.call("cluster", "stop", "SYSC").succeeds();
        gates.open("last");

        sysa.awaitClean(lasting, later);
        assertThat(membersOf(List.of(other))).containsExactly("SYSC");
        assertThat(state("SYSC")).isEqualTo("STOPPED");
        sysa.awaitReason(needy, "scheduling environment DB2_P");
        assertThat(sysa.records("SHARED")).containsExactly("OLD", "LASTING", "LATER");
    }

    @Test
    void followMovesToAnotherMemberAndSaysThatTheStepRanAgain() throws Exception {
        cluster.start("start", "SYSD").succeeds();
        sysa.send("POST", "/members/SYSB/drain", "");
        Patience.await("the drain").until(() -> state("SYSB").equals("DRAINED"));
        String script = "note try; echo try $(grep -c try \"$GATES/journal\")\ngate end; echo done";
        Job job = sysa.submit(job("MOVES", on("-SYSA"), gates.step("S", script)));
        String urls = cluster.api("SYSD").url() + "," + sysa.url();
        Command following = site.launch("output", job.id(), "S/STDOUT", "--follow", "--url", urls);
        awaitPrinted(following, "try 1\n");

        sysa.send("POST", "/members/SYSB/resume", "");
        site.call("cluster", "stop", "SYSD", "--now").succeeds();
        sysa.awaitReason(job, "held with its data sets");
        gates.open("end");
        through("SYSA", "restart", job.id());

        Result followed = following.finish().succeeds();
        assertThat(followed.out()).isEqualTo("try 1\ntry 2\ndone\n");
        assertThat(followed.err()).containsOnlyOnce("S/STDOUT, after 1 line: the step was interrupted");
        assertThat(membersOf(List.of(job))).containsExactly("SYSB");
    }

    @Test
    void anExcludedDatasetIsLockedOnItsMemberOnlyAndTheLaterWriterAbends() throws Exception {
        sysa.store("OWN.DATA", "OLD");
        site.call("rnl", "set", site.file("lists", EXCLUSION), "--wait").succeeds();
        Job first = sysa.submit(job("FIRST", on("SYSA"), appendAt("first", "OWN.DATA")));
        Job second = sysa.submit(job("SECOND", on("SYSB"), appendAt("second", "OWN.DATA")));
        gates.awaitArrival("first");
        gates.awaitArrival("second");

        Job neighbour =
                sysa.submit(job("NEXTDOOR", on("SYSA"), Jcl.step("S", "IEFBR14", "D DD DSN=OWN.DATA,DISP=OLD")));
        sysa.awaitReason(neighbour, first.id());
        cluster.api("SYSB").awaitReason(neighbour, first.id());
        assertThat(cluster.api("SYSB")
                        .send("POST", "/commands", "D GRS,ANALYZE")
                        .body())
                .containsPattern("NEXTDOOR .*SYS +SYSZDSN +OWN.DATA.*BLOCKER +SYSA +FIRST");
        assertThat(through("SYSB", "locks").out())
                .containsPattern("OWN.DATA +LOCAL +EXCLUSIVE +\\w+ +SECOND +SYSB +HOLDS")
                .containsPattern("FIRST +GLOBAL +EXCLUSIVE +\\w+ +FIRST +SYSA +HOLDS");
        gates.open("first");
        sysa.awaitClean(first, neighbour);
        gates.open("second");

        assertThat(sysa.awaitEnd(second).retcode()).isEqualTo("ABEND U4090");
        assertThat(sysa.records("OWN.DATA")).containsExactly("OLD", "FIRST");
    }

    @Test
    void aChangeOfTheListsWaitsForTheHolderInEitherDirection() throws Exception {
        sysa.store("OWN.LEDGER", "OLD");

        changeListsUnder("GLOBAL", EXCLUSION);
        assertThat(site.call("rnl", "show").succeeds().out()).contains("RNL(EXCL)", "OWN.");
        changeListsUnder("LOCAL", "");

        Job after = sysa.submit(job("AFTER", on("SYSB"), appendAt("after", "OWN.LEDGER")));
        gates.awaitArrival("after");
        sysa.awaitReason(sysa.submit(job("BEHIND", on("SYSA"), appendAt("behind", "OWN.LEDGER"))), after.id());
    }

    /** Changes the lists through SYSA while a job on SYSB holds a data set in the scope that the change ends. */
    private void changeListsUnder(String scope, String statements) throws Exception {
        Job holder = sysa.submit(job(scope, on("SYSB"), appendAt(scope, "OWN.LEDGER")));
        gates.awaitArrival(scope);
        assertThat(get(cluster.api("SYSB"), "/locks"))
                .filteredOn(claim -> claim.path("rname").asText().equals("OWN.LEDGER"))
                .extracting(claim -> claim.path("scope").asText())
                .containsExactly(scope);

        Command changing = site.launch("rnl", "set", site.file("lists", statements), "--wait", "--url", sysa.url());
        Patience.await("the delay").until(() -> Files.readString(changing.err()).contains(holder.id()));
        assertThat(get(sysa, "/rnls").hasNonNull("coming")).isTrue();
        gates.open(scope);

        assertThat(changing.finish().succeeds().out()).contains("in force");
        sysa.awaitClean(holder);
    }

    private static String on(String member) {
        return "/*JOBPARM SYSAFF=" + member + "\n";
    }

    private static String idle(String name, String parameters) {
        return "//" + name + " JOB " + parameters + "\n" + Jcl.step("IDLE", "IEFBR14");
    }

    private String appendAt(String gate, String dataset) {
        return gates.step(
                "APPEND", "gate " + gate + "; echo $JOBNAME >>$DD_OUT", "OUT DD DSN=" + dataset + ",DISP=MOD");
    }

    private static String numbers(int last) {
        return IntStream.rangeClosed(1, last).mapToObj(n -> n + "\n").collect(Collectors.joining());
    }

    private Result through(String member, String... arguments) throws IOException, InterruptedException {
        Stream<String> url = Stream.of("--url", cluster.api(member).url());
        return site.call(Stream.concat(Stream.of(arguments), url).toArray(String[]::new))
                .succeeds();
    }

    private static void awaitPrinted(Command command, String text) {
        Patience.await(text).until(() -> Files.readString(command.out()).contains(text));
    }

    private void awaitLists() {
        Patience.await("the lists").until(() -> !get(sysa, "/rnls").hasNonNull("coming"));
    }

    private List<String> membersOf(List<Job> jobs) throws IOException {
        List<String> members = new ArrayList<>();
        for (Job job : jobs) {
            members.add(get(sysa, "/jobs/" + job.id()).path("exec-member").asText());
        }
        return members;
    }

    private String state(String member) throws IOException {
        for (JsonNode listed : get(sysa, "/members")) {
            if (listed.path("name").asText().equals(member)) {
                return listed.path("state").asText();
            }
        }
        throw new AssertionError(member + " has never joined");
    }

    private static JsonNode get(Api api, String path) throws IOException {
        Api.Reply reply = api.send("GET", path, null);
        assertThat(reply.status()).as(reply.body()).isEqualTo(200);
        return Api.JSON.readTree(reply.body());
    }
}
