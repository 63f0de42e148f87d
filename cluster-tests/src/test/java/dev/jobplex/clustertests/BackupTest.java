package dev.jobplex.clustertests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

class BackupTest {
    @AutoClose
    private final Site first = new Site();

    @AutoClose
    private final Site second = new Site();

    private final Bank bank = new Bank(first.gates());
    private final String backup = first.folder().resolve("last night's").toString();

    BackupTest() throws IOException {}

    @Test
    void backupAmidTransfersGoesThroughPostgresAndBackWithEachStepDoneOnce() throws Exception {
        bank.open(first.start(3));
        assertThat(first.call("migrate").exits(3).err()).contains("'jobplex stop' stops a member");

        first.call("backup", backup).succeeds();
        first.kill();
        bank.letFinish();

        second.call("restore", "--local-cluster", backup).succeeds();
        JsonNode again = Api.JSON.readTree(
                second.call("backup", "--json", backup).succeeds().out());
        assertThat(again.path("files").asInt()).isPositive();
        assertThat(again.path("copied").asInt()).isZero();
        assertThat(first.call("restore", backup).exits(3).err()).contains("is not empty");
        first.shell("rm -r disk/home/spool disk/home/data");
        first.call("restore", backup).succeeds();

        bank.audit(first.start(3));
    }

    @Test
    @ResourceLock(LocalCluster.MACHINE)
    void migratedHomeRunsAsAClusterWhoseBackupRestoresOnOneMachine() throws Exception {
        try (var cluster = new LocalCluster()) {
            Site site = cluster.site();
            StoredHomeTest.unpack("schema-2.zip", site.home());
            site.configure("retention: 0\n");

            site.call("migrate").succeeds();

            assertThat(site.call("migrate").exits(3).err()).contains("no single machine's spool left");
            cluster.up(2, 2);
            Api api = cluster.api("SYSB");
            Job held = api.allJobs().get(1);
            api.control("release", held);
            api.awaitClean(held);
            assertThat(api.records("OLD.KSDS")).containsExactly("aZ SHORT", "AY A LONGER ONE", "BZ ADDED", "1Z LAST");
            bank.open(api);
            site.call("backup", backup).succeeds();
        }
        bank.letFinish();

        second.call("restore", backup).succeeds();
        second.configure("retention: 0\n");
        Api restored = second.start(3);
        bank.audit(restored);
        assertThat(restored.allJobs().get(2).id()).isEqualTo("JOB00003");
        assertThat(restored.records("OLD.PATH")).hasSize(4);
    }

    @Test
    void damagedBackupIsRefusedAndAFullDiskLeavesTheEarlierOne() throws Exception {
        Api api = first.start(0);
        api.store("SMALL", "FITS");
        second.useSmallDisk(3);
        String[] call = {"backup", "--url", api.url(), "disk/backup"};
        Files.createDirectories(second.home());
        Files.writeString(second.home().resolve("token"), api.token());
        second.call(call).succeeds();
        api.store("LARGE", Collections.nCopies(60_000, "X".repeat(70)));

        assertThat(second.call(call).exits(3).err()).contains("is full");

        assertThat(second.call("restore", "--check", "disk/backup").succeeds().out())
                .contains("catalog entries  1");
        Path file;
        try (var files = Files.walk(second.home().resolveSibling("backup/data"))) {
            file = files.filter(Files::isRegularFile).findFirst().orElseThrow();
        }
        Files.writeString(file, "ROT!\n");
        second.call("restore", "--check", "disk/backup").exits(1);
        assertThat(second.call("restore", "disk/backup").exits(2).err())
                .contains("is damaged", file.getFileName() + " does not match its checksum");
        assertThat(second.home().resolve("spool/jobplex.mv.db")).doesNotExist();
    }
}
