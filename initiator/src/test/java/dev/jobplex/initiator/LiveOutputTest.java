package dev.jobplex.initiator;

import static dev.jobplex.initiator.TestSite.shell;
import static dev.jobplex.initiator.TestSite.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobplex.records.CodePage;
import dev.jobplex.spool.JobRecord;
import dev.jobplex.spool.Outputs;
import dev.jobplex.spool.Part;
import dev.jobplex.spool.Payload;
import dev.jobplex.spool.PayloadBuffer;
import dev.jobplex.spool.SpoolException;
import dev.jobplex.spool.SpoolFile;
import dev.jobplex.store.DataFolder;
import dev.jobplex.store.FileSession;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A running step's output as seen by a member that shares only the database and the data folder. */
class LiveOutputTest {
    private static final int FIRST = 101;

    @TempDir
    Path home;

    private TestSite site;
    private Outputs elsewhere;

    @BeforeEach
    void start() throws IOException {
        site = new TestSite(home);
        Path mount = Files.createSymbolicLink(home.resolve("mount"), home.resolve("data"));
        elsewhere = new Outputs(site.store, new DataFolder(mount, site.store));
    }

    @AfterEach
    void stop() throws InterruptedException {
        site.close();
    }

    @Test
    void wholeLinesAreSeenAndKeepTheirNumbersThroughTheCommit() throws IOException {
        JobRecord job = site.submit(
                "//J JOB\n" + shell("S", "printf 'one\\ntw'; " + waitFor("A") + "; echo o") + TestSite.gate("B"));

        publishUntil(job, FIRST, List.of("one"));
        assertThat(new String(rows().get(0), StandardCharsets.UTF_8)).doesNotContain(home.toString());
        site.open("A");
        site.awaitArrival("B");

        assertThat(read(job, FIRST, 1)).containsExactly("two");
        assertThat(elsewhere.list(job.id())).noneMatch(Outputs.Summary::live);
        publishUntil(job, FIRST + 1, List.of());
        site.open("B");
        site.awaitEnd(job);
        site.services.outputs().publish();
        assertThat(rows()).isEmpty();
    }

    @Test
    void anInterruptedAttemptIsNeitherShownNorSplicedNorLeftBehind() throws Exception {
        JobRecord job = site.submit(
                "//J JOB\n/*JOBPARM RESTART=Y\n" + shell("S", "echo x >>HOME/n; wc -l <HOME/n; " + waitFor("A")));
        publishUntil(job, FIRST, List.of("1"));
        int first = site.now(job).attempt();

        site.close();
        site = new TestSite(home);
        elsewhere = new Outputs(site.store, new DataFolder(home.resolve("mount"), site.store));
        until(() -> site.now(job).attempt() > first);
        until(() -> site.output(job, "STDOUT").equals(List.of("2")));

        assertThat(rows()).hasSize(1);
        assertThat(elsewhere.list(job.id())).noneMatch(Outputs.Summary::live);
        site.open("A");
        site.awaitEnd(job);
        assertThatThrownBy(() -> elsewhere.read(job.id(), FIRST, first, 1, line -> {}))
                .isInstanceOf(SpoolException.class);
        elsewhere.publish();
        assertThat(rows()).isEmpty();
    }

    @Test
    void outputThatOverfillsTheRowIsCutShortWithoutAGap() throws IOException {
        JobRecord job = site.submit("//J JOB\n" + TestSite.gate("A"));
        site.awaitArrival("A");
        var keeping = new SpoolFile.Keeping(false, false, false);
        var file = new SpoolFile(
                FIRST, "A", null, "OUT", "A", keeping, site.now(job).attempt());
        List<String> lines = IntStream.range(0, 1000)
                .mapToObj(n -> n + "x".repeat(n % 2 == 0 ? 30_000 : 1))
                .toList();
        List<Part> parts = lines.stream()
                .map(line -> new Payload.Inline((line + "\n").getBytes(StandardCharsets.UTF_8)))
                .map(payload -> new Part(Part.Description.ofText(file, CodePage.LATIN_1), 1, payload))
                .toList();

        site.services.outputs().show(job.id(), () -> parts);

        publishUntil(job, FIRST, lines.subList(0, 16));
        assertThat(rows().get(0)).hasSizeLessThan(512 * 1024);
    }

    @Test
    void aLongFinishedPartIsReadFromAnyRecordBeforeItsCommit() throws IOException {
        JobRecord job = site.submit("//J JOB\n" + TestSite.gate("A"));
        site.awaitArrival("A");
        var file = new SpoolFile(
                FIRST,
                "A",
                null,
                "OUT",
                "A",
                new SpoolFile.Keeping(false, false, false),
                site.now(job).attempt());
        List<String> lines =
                IntStream.range(0, 10).mapToObj(n -> n + "x".repeat(10_000)).toList();
        try (FileSession files = site.services.data().session();
                var buffer = new PayloadBuffer(files)) {
            buffer.write((String.join("\n", lines) + "\n").getBytes(StandardCharsets.UTF_8));
            var part = new Part(Part.Description.ofText(file, CodePage.LATIN_1), lines.size(), buffer.finished());
            site.services.outputs().show(job.id(), () -> List.of(part));
            publishUntil(job, FIRST, lines);

            assertThat(read(job, FIRST, 7)).isEqualTo(lines.subList(7, 10));
        }
    }

    private static String waitFor(String gate) {
        return "until [ -e HOME/" + gate + " ]; do sleep 0.02; done";
    }

    private void publishUntil(JobRecord job, int file, List<String> lines) {
        until(() -> {
            site.services.outputs().publish();
            return elsewhere.list(job.id()).stream()
                            .anyMatch(
                                    summary -> summary.live() && summary.file().number() == file)
                    && read(job, file, 0).equals(lines);
        });
    }

    private List<String> read(JobRecord job, int file, long skip) throws IOException {
        List<String> lines = new ArrayList<>();
        elsewhere.read(job.id(), file, skip, lines::add);
        return lines;
    }

    private List<byte[]> rows() {
        return site.store.read(sql -> sql.list("SELECT parts FROM live_output", row -> row.getBytes(1)));
    }
}
