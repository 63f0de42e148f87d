package dev.jobplex.clustertests;

import static dev.jobplex.clustertests.Jcl.job;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.parallel.ResourceLock;

/** One cluster's life, from a start that fails to its second end. Each test goes on from the one before. */
@ResourceLock(LocalCluster.MACHINE)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class LocalClusterTest {
    private static final String SETTINGS = """
            # The site's own, and no command may rewrite it.
            proclibs: [./procs]
            rnl-file: rnls
            classes: {A: {rerun: true}}
            cluster: {failure-timeout: 15s}
            """;

    @AutoClose
    private final LocalCluster cluster = new LocalCluster();

    private final Site site = cluster.site();
    private final Gates gates = site.gates();

    LocalClusterTest() throws IOException {
        site.configure(SETTINGS);
    }

    private static String on(String member, String name, String... steps) {
        return job(name, "/*JOBPARM SYSAFF=" + member + "\n", String.join("", steps));
    }

    @Test
    @Order(1)
    void anUpThatFailsSaysWhyAndLeavesNothingRunning() throws Exception {
        Result failed = cluster.start("up", "--members", "1").exits(2);

        assertThat(failed.err()).contains("SYSA did not start", "rnls");
        assertThat(cluster.processes()).isEmpty();
        assertThat(site.call("cluster", "status").exits(3).err()).contains("there is no cluster");
    }

    @Test
    @Order(2)
    void twoUpsAtOnceStartOneClusterWithTheSitesSettings() throws Exception {
        Files.writeString(site.home().resolve("rnls"), "");
        Files.writeString(
                Files.createDirectory(site.home().resolve("procs")).resolve("NOTHING"),
                "//NOTHING PROC\n//IDLE EXEC PGM=IEFBR14\n");

        Command other = site.launch("cluster", "up", "--members", "2", "--initiators", "2");
        Result up = cluster.start("up", "--members", "2", "--initiators", "2").succeeds();

        assertThat(other.finish().succeeds().out()).isEqualTo(up.out()).contains("LEADER", "FOLLOWER", "postgresql");
        assertThat(cluster.states()).isEqualTo(Map.of("SYSA", "ACTIVE", "SYSB", "ACTIVE"));
        cluster.api("SYSA").runClean(on("SYSB", "PLACED", "//CALL EXEC NOTHING\n"));
        assertThat(site.home().resolve("jobplex.yaml")).hasContent(SETTINGS);
        assertThat(site.call("start").exits(3).err()).contains("jobplex cluster start MEMBER");
        assertThat(site.call("stop").exits(2).err()).contains("jobplex cluster down");
    }

    @Test
    @Order(3)
    void waitingCommandsGoOnWhenTheirMemberFreezes() throws Exception {
        String jcl = on("SYSB", "FOLLOWED", gates.step("ONE", "echo early; gate frozen; echo late"));
        Command run = site.launch("run", site.file("followed.jcl", jcl));
        gates.awaitArrival("frozen");
        Job job = cluster.api("SYSB").someJobs(Job.Status.ACTIVE).get(0);
        Command follow = site.launch("output", job.id(), "ONE/STDOUT", "--follow");
        Patience.await("the first line").until(() -> Files.size(follow.out()) > 0);

        cluster.freeze("SYSA");
        gates.open("frozen");

        assertThat(follow.finish().succeeds().out()).isEqualTo("early\nlate\n");
        assertThat(run.finish().succeeds().out()).containsOnlyOnce("early\nlate\n");
        assertThat(cluster.states()).isEqualTo(Map.of("SYSA", "FROZEN", "SYSB", "ACTIVE"));
    }

    @Test
    @Order(4)
    void upStartsOnlyWhatIsMissingWhileAWaitOutlastsTheOutage() throws Exception {
        String jcl = on("SYSB", "PATIENT", gates.step("ONE", "gate outage"));
        Command submit = site.launch("submit", "--wait", site.file("patient.jcl", jcl));
        gates.awaitArrival("outage");
        List<ProcessHandle> spared = List.of(cluster.process("SYSB"), cluster.process("zookeeper2"));

        cluster.kill("SYSA");
        cluster.kill("zookeeper1");
        cluster.database().crash();
        assertThat(site.call("cluster", "status").succeeds().out())
                .containsPattern("(?s)SYSA +DEAD.*zookeeper1 +DEAD.*postgresql +DEAD");
        Result up = cluster.start("up", "--members", "3").succeeds();
        gates.open("outage");

        assertThat(up.out())
                .containsPattern("(?s)SYSA +ACTIVE.*SYSB +ACTIVE.*SYSC +ACTIVE")
                .doesNotContain("DEAD");
        assertThat(spared).allMatch(Processes::runs);
        assertThat(cluster.api("SYSC").send("GET", "/member", null).body()).contains("\"initiators\":2");
        submit.finish().succeeds();
    }

    @Test
    @Order(5)
    void downLetsAFrozenMembersJobEndDespiteALostDatabaseAndKillsWhatADeadOneLeft() throws Exception {
        Api api = cluster.api("SYSA");
        api.submit(on(
                "SYSB", "DRAINED", gates.step("ONE", "gate down"), Jcl.write("TWO", "KEPT", "DSN=LAST,DISP=(,CATLG)")));
        api.submit("//ORPHANS JOB CLASS=B\n/*JOBPARM SYSAFF=SYSC\n" + gates.step("ONE", "breed; gate never"));
        gates.awaitArrival("down");
        List<ProcessHandle> orphans = gates.awaitFamily();
        site.call("cluster", "stop", "sysa").succeeds();
        assertThat(cluster.states()).containsEntry("SYSA", "STOPPED");

        cluster.kill("SYSC");
        cluster.database().crash();
        cluster.freeze("SYSB");
        Api draining = cluster.api("SYSB");
        Command down = site.launch("cluster", "down");
        Patience.await("the drain")
                .until(() -> draining.send("GET", "/member", null).body().contains("STOPPING"));
        gates.open("down");
        down.finish().succeeds();

        assertThat(orphans).noneMatch(Processes::runs);
        assertThat(cluster.processes()).isEmpty();
        assertThat(cluster.states()).isEmpty();
    }

    @Test
    @Order(6)
    void aClusterThatIsDownGetsNoSpoolBesideIt() throws Exception {
        assertThat(site.call("run", site.file("idle.jcl", Jcl.idle("IDLE")))
                        .exits(3)
                        .err())
                .contains("jobplex cluster up");
        assertThat(site.call("dataset", "list").exits(3).err()).contains("jobplex cluster up");
        assertThat(site.home().resolve("spool")).doesNotExist();
    }

    @Test
    @Order(7)
    void theDataOutlastsDownEvenWhenTheOldPortsAreTaken() throws Exception {
        List<Integer> ports = Pattern.compile("127[.]0[.]0[.]1:([0-9]+)")
                .matcher(Files.readString(cluster.folder().resolve("servers.yaml")))
                .results()
                .map(port -> Integer.valueOf(port.group(1)))
                .toList();
        InetAddress loopback = InetAddress.getByName("127.0.0.1");
        try (var database = new ServerSocket(ports.get(0), 1, loopback);
                var zooKeeper = new ServerSocket(ports.get(1), 1, loopback)) {
            assertThat(cluster.start("start", "extra").succeeds().out())
                    .doesNotContain(":" + database.getLocalPort(), ":" + zooKeeper.getLocalPort());
        }

        assertThat(site.call("dataset", "export", "LAST", "-").succeeds().out()).startsWith("KEPT");
    }

    @Test
    @Order(8)
    void downNowInterruptsRunningSteps() throws Exception {
        cluster.api("EXTRA").submit(job("ENDLESS", gates.step("ONE", "gate endless")));
        gates.awaitArrival("endless");

        site.call("cluster", "down", "--now").succeeds();

        assertThat(cluster.processes()).isEmpty();
    }

    @Test
    @Order(9)
    void upRefusesAHomeWithASingleMachinesSpool() throws Exception {
        try (var single = new LocalCluster()) {
            single.site().call("dataset", "list").succeeds();

            assertThat(single.start("up").exits(3).err()).contains("jobplex migrate");
            assertThat(single.folder()).doesNotExist();
        }
    }
}
