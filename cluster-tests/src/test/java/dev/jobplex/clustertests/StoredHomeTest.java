package dev.jobplex.clustertests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * Homes and backups that earlier releases wrote, each from the JCL beside its archive. They are never made again. Those
 * of schema 5 are the sites of {@link NetworkJobTest}.
 */
class StoredHomeTest {
    @AutoClose
    private final Site site = new Site();

    StoredHomeTest() throws IOException {}

    @Test
    void schema1OpensWholeAndItsUnfinishedJobsGoOn() throws Exception {
        unpack("schema-1.zip", site.home());
        site.file("pause", "#!/bin/sh\n");
        site.configure("retention: 0\nlinklist: '" + site.folder() + "'\n");
        Api api = site.start(2);

        List<Job> jobs = api.allJobs();
        assertThat(jobs).extracting(Job::retcode).containsExactly(Job.CLEAN, null, null, null);
        assertThat(api.output(jobs.get(0), "WRITE", "STDOUT")).hasSize(10_000).endsWith("10000");

        api.control("restart", jobs.get(3));
        api.control("release", jobs.get(1), jobs.get(2));
        api.awaitClean(jobs);

        assertThat(api.output(jobs.get(1), "CALL.GENER", "SYSUT2")).containsExactly("HELLO");
        assertThat(api.output(jobs.get(2), "CALL.GENER", "SYSUT2")).containsExactly("NEXT", "FIRST");
        assertThat(api.output(jobs.get(3), "COPY", "SYSUT2")).containsExactly("NEXT");
        assertThat(api.submit(Jcl.idle("NEW")).id()).isEqualTo("JOB00005");
    }

    @Test
    void schema2OpensWithItsClustersAndUnloadedLibrary() throws Exception {
        unpack("schema-2.zip", site.home());
        site.configure("retention: 0\n");
        Api api = site.start(2);

        Job held = api.allJobs().get(1);
        api.control("release", held);
        api.awaitClean(held);

        String first = "aZ SHORT";
        String second = "AY A LONGER ONE";
        String last = "1Z LAST";
        assertThat(api.records("OLD.KSDS")).containsExactly(first, second, "BZ ADDED", last);
        assertThat(api.records("OLD.PATH")).containsExactly(second, first, last, "BZ ADDED");
        assertThat(api.records("OLD.ESDS")).containsExactly(second, first, last);
        assertThat(api.records("OLD.RRDS")).containsExactly(first, second, last);
        assertThat(api.records("OLD.EMPTY")).containsExactly(first, second, last);
    }

    @Test
    void schema3OpensWithItsPlacedJobsAndItsKilledMembersWork() throws Exception {
        unpack("schema-3.zip", site.home());

        finishTheJobsOfSchema3();
    }

    @Test
    void schema4OpensWithItsUsersRulesLogAndOperatorsOrders() throws Exception {
        unpack("schema-4.zip", site.home());
        site.file("pause", "#!/bin/sh\n");
        site.configure("retention: 0\nlog-retention: 0\nlinklist: '" + site.folder() + "'\n");
        Api api = site.start(2);
        Api alice = new Api(
                api.url(),
                Files.readString(site.home().resolve("token-of-alice")).strip());
        List<Job> jobs = api.allJobs();

        String change = "{\"old-password\": \"alice-of-schema-4\", \"password\": \"another\"}";
        assertThat(alice.send("PUT", "/users/ALICE/password", change).body()).contains("SUBMITTER", "CODE");
        assertThat(alice.allJobs()).extracting(Job::name).containsExactly("ENDED", "INCLASSB", "DENIED");
        assertThat(alice.records("PROD.RATES")).containsExactly("RATE");
        assertThat(alice.send("GET", "/search?output=held", null).body()).contains("JOB00001");
        assertThat(alice.send("GET", "/timeline?from=2020-01-01T00:00:00Z", null)
                        .body())
                .contains("JOB00001");
        assertThat(api.send("GET", "/log", null).body()).contains("$HASP395 ENDED", "$T J2,PRIORITY=3");
        assertThat(api.send("GET", "/initiators", null).body()).contains("\"classes\":[\"A\"]");
        api.awaitReason(jobs.get(1), "class B is held");
        api.awaitReason(jobs.get(3), "held until it is released");
        assertThat(api.refresh(jobs.get(3)).completions()).containsExactly(Job.CLEAN, null);

        api.send("POST", "/commands", "$T JOBCLASS(B),RESET;A J3-4");
        api.awaitClean(jobs.get(1), jobs.get(3));
        assertThat(api.awaitEnd(jobs.get(2)).retcode()).isEqualTo("ABEND S913");
    }

    @Test
    void schema6OpensWithItsSuspendedGroupWaitingJobsScheduleAndRunTimes() throws Exception {
        unpack("schema-6.zip", site.home());
        site.configure("retention: 0\n");
        Api api = site.start(2);
        List<Job> jobs = api.allJobs();
        List<Job> group = jobs.subList(0, 6);
        List<Job> timed = jobs.subList(6, 8);

        String tick = Base64.getEncoder().encodeToString(Jcl.idle("TICK").getBytes(StandardCharsets.UTF_8));
        assertThat(api.send("POST", "/plan", "[{\"name\": \"t.jcl\", \"content\": \"" + tick + "\"}]")
                        .body())
                .contains("\"recorded\":true");
        assertThat(api.send("GET", "/groups/OLDGROUP", null).body()).contains("SUSPENDED");
        api.awaitReason(timed.get(0), "2099");
        api.awaitReason(timed.get(1), "LATER");
        assertThat(api.send("GET", "/schedules/yearly", null).body()).contains("2098-01-02T01:00:00Z", "JOB00001");

        api.store("OLD.INPUT", "ARRIVED");
        api.control("restart", group.get(0));
        api.control("release", timed.get(0));
        api.send("POST", "/schedules/yearly/run?business-date=2026-12-31", "");

        assertThat(api.awaitEnd(group))
                .extracting(Job::retcode)
                .containsExactly(Job.CLEAN, Job.CLEAN, Job.CLEAN, Job.CLEAN, Job.CLEAN, "FLUSHED");
        api.awaitClean(api.allJobs().subList(6, 9));
        assertThat(api.datasets("OLD.*")).containsExactly("OLD.D261230", "OLD.D261231", "OLD.FIRST");
    }

    /** The whole folder of a killed member, less the two jars that every start writes. Only the journal has its last job. */
    @Test
    void schema7OpensWithItsJournalTokenAndDataSets() throws Exception {
        unpack("schema-7.zip", site.home());
        String token = Files.readString(site.home().resolve("token")).strip();
        site.file("pause", "#!/bin/sh\n");
        site.configure("retention: 0\nlinklist: '" + site.folder() + "'\n");
        Api api = new Api(site.start(2).url(), token);

        List<Job> jobs = api.allJobs();
        assertThat(jobs).extracting(Job::name).containsExactly("ENDED", "CUTSHORT", "JOURNAL");
        api.control("release", jobs.get(2));
        api.awaitClean(jobs);

        assertThat(api.output(jobs.get(0), "WRITE", "STDOUT")).hasSize(50_000).endsWith("50000");
        assertThat(api.records("OLD.KSDS")).containsExactly("A1 FIRST", "B2 SECOND");
        assertThat(api.records("OLD.LIB(LOG)")).containsExactly("FIRST");
        assertThat(api.records("OLD.LOG")).containsExactly("BEFORE", "AFTER");
        assertThat(api.records("OLD.GDG.G0001V00")).containsExactly("G1");
        assertThat(api.records("OLD.GDG.G0002V00")).containsExactly("G2");
        assertThat(api.submit(Jcl.idle("NEW")).id()).isEqualTo("JOB00004");
    }

    /** Taken of the home of schema 3, just before its member was killed. */
    @Test
    void backupOfFormat1Restores() throws Exception {
        unpack("backup-1.zip", site.folder().resolve("backup"));

        site.call("restore", "backup").succeeds();

        finishTheJobsOfSchema3();
    }

    private void finishTheJobsOfSchema3() throws Exception {
        site.file("pause", "#!/bin/sh\n");
        site.configure("retention: 0\nname: SYSB\nenvironments: [DB2P]\nlinklist: '" + site.folder() + "'\n");
        Api api = site.start(2);
        List<Job> jobs = api.allJobs();

        api.awaitClean(jobs);

        assertThat(jobs).extracting(Job::name).containsExactly("ENDED", "NEEDSDB2", "NOTSYSA", "CUTSHORT", "WAITER");
        assertThat(api.output(jobs.get(0), "WRITE", "STDOUT")).hasSize(10_000).endsWith("10000");
        assertThat(api.records("OLD.LOG")).containsExactly("FIRST", "BEFORE", "AFTER", "WAITER");
        assertThat(api.submit(Jcl.idle("NEW")).id()).isEqualTo("JOB00006");
    }

    static void unpack(String archive, Path folder) throws IOException {
        try (var zip = new ZipInputStream(StoredHomeTest.class.getResourceAsStream("/homes/" + archive))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                Path target = folder.resolve(entry.getName());
                if (!entry.isDirectory()) {
                    Files.createDirectories(target.getParent());
                    Files.copy(zip, target);
                }
            }
        }
    }
}
