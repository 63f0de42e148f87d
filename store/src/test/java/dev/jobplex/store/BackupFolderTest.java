package dev.jobplex.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The backup's folder, whatever database it came from. */
class BackupFolderTest {
    @TempDir
    static Path model;

    @TempDir
    Path folder;

    private CopiedSite site;
    private Path backup;

    @BeforeAll
    static void fill() throws IOException {
        CopiedSite.in(model, null).filled();
    }

    @BeforeEach
    void backUp() throws IOException {
        CopiedSite.freeze(model, folder.resolve("home"));
        site = CopiedSite.in(folder.resolve("home"), null);
        backup = folder.resolve("it's a backup");
        site.backUpTo(backup);
    }

    private static TransferSummary check(Path backup) throws IOException {
        try (Backup opened = Backup.open(backup)) {
            return opened.check(bytes -> {});
        }
    }

    private List<String> dataFiles() throws IOException {
        return List.copyOf(CopiedSite.files(backup.resolve("data")).keySet());
    }

    private String addDataset() throws IOException {
        try (Store store = site.open()) {
            return site.add(store, "NEW", "new");
        }
    }

    @Test
    void holdsExactlyTheFilesThatItsSnapshotRefersTo() throws Exception {
        assertThat(dataFiles()).hasSize(3).isEqualTo(site.rows("SELECT id FROM stored_file WHERE NOT released"));
        assertThat(check(backup).bytes()).isEqualTo(200_005);
    }

    @Test
    void repeatCopiesWhatIsNewOrDamagedAndDropsWhatIsGone() throws Exception {
        List<String> before = dataFiles();
        Files.writeString(backup.resolve("data").resolve(before.get(0)), "rot");
        try (Store store = site.open()) {
            store.execute(sql -> DataFolder.release(sql, List.of(new StoredFile(before.get(1), 0))));
        }
        String added = addDataset();

        assertThat(site.backUpTo(backup).copied()).isEqualTo(2);

        assertThat(dataFiles()).containsExactlyInAnyOrder(before.get(0), before.get(2), added);
        assertThat(check(backup).files()).isEqualTo(3);
        assertThat(Folders.children(backup)).hasSize(4);
    }

    @Test
    void streamThatIsCutOrGarbledLeavesTheEarlierBackupAsItWas() throws Exception {
        addDataset();
        Map<String, String> earlier = CopiedSite.files(backup);
        try (BackupWriter writer = BackupWriter.open(backup, bytes -> {})) {
            var sent = new ByteArrayOutputStream();
            new BackupSource(site.storage(), null).send(Set.copyOf(writer.known()), sent);
            byte[] whole = sent.toByteArray();
            for (int end = whole.length - 1; end >= 0; end -= 97) {
                byte[] garbled = whole.clone();
                garbled[end] ^= 0x40;
                for (byte[] stream : List.of(Arrays.copyOf(whole, end), garbled)) {
                    assertThatThrownBy(() -> writer.receive(new ByteArrayInputStream(stream)))
                            .isInstanceOf(IOException.class);
                    assertThat(CopiedSite.files(backup)).isEqualTo(earlier);
                }
            }
            assertThat(writer.receive(new ByteArrayInputStream(whole)).files()).isEqualTo(4);
        }
    }

    @Test
    void killedFirstBackupIsNoBackupAndTheNextOneTakesItsFolder() throws Exception {
        Path first = folder.resolve("first");
        Path killed = folder.resolve("killed");
        try (BackupWriter writer = BackupWriter.open(first, bytes -> CopiedSite.freeze(first, killed))) {
            writer.take(site.storage());
        }

        assertThatThrownBy(() -> check(killed)).hasMessageContaining("is incomplete");
        site.backUpTo(killed);
        assertThat(CopiedSite.files(killed)).hasSameSizeAs(CopiedSite.files(first));
    }

    @Test
    void changeToAnyFileIsFoundAndNamed() throws Exception {
        Set<String> paths = CopiedSite.files(backup).keySet();
        paths.remove(BackupLock.NAME);
        for (String path : paths) {
            Path file = backup.resolve(path);
            byte[] sound = Files.readAllBytes(file);
            byte[] changed = sound.length == 0 ? new byte[1] : sound.clone();
            changed[changed.length / 2] ^= 1;
            Files.write(file, changed);
            assertThatThrownBy(() -> check(backup)).hasMessageEndingWith(path + " does not match its checksum");
            Files.delete(file);
            assertThatThrownBy(() -> check(backup)).hasMessageContaining(path);
            Files.write(file, sound);
        }
        assertThat(paths).hasSize(2 + SiteTables.COPIED.size() + 3);
    }

    @Test
    void newerFormatOrSchemaIsRefused() throws Exception {
        Manifest sound = Manifest.read(backup);
        var later = new Snapshot.Moment(sound.moment().taken(), H2Schema.VERSION + 1, null);
        new Manifest(later, sound.set(), sound.checksum(), sound.tables(), sound.bytes()).publish(backup);
        assertThatThrownBy(() -> check(backup)).hasMessageContaining("schema " + later.schema() + ", from a newer");

        Files.writeString(backup.resolve("manifest"), "Jobplex backup, format 2\nanything");
        assertThatThrownBy(() -> check(backup)).hasMessageContaining("format 2, from a newer Jobplex");
        assertThatThrownBy(() -> site.backUpTo(backup)).hasMessageContaining("format 2, from a newer Jobplex");
    }

    @Test
    void backupIsReplacedByItsRestoredSiteButNotByAnother() throws Exception {
        CopiedSite restored = CopiedSite.in(folder.resolve("restored"), null);
        restored.restore(backup);
        assertThat(restored.backUpTo(backup).copied()).isZero();

        CopiedSite other = CopiedSite.in(folder.resolve("other"), null).filled();
        Map<String, String> earlier = CopiedSite.files(backup);
        assertThatThrownBy(() -> other.backUpTo(backup)).hasMessageContaining("holds the backup of another spool");
        assertThat(CopiedSite.files(backup)).isEqualTo(earlier);
    }

    @Test
    void folderWithOtherFilesIsLeftAlone() throws Exception {
        Map<String, String> before = CopiedSite.files(folder.resolve("home"));

        assertThatThrownBy(() -> site.backUpTo(folder.resolve("home")))
                .hasMessageContaining("is neither empty nor a backup");

        assertThat(CopiedSite.files(folder.resolve("home"))).isEqualTo(before);
    }
}
