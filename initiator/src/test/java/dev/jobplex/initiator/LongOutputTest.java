package dev.jobplex.initiator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobplex.spool.JobRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Skipping into output that is too long to read from its start gives the records that reading it would. */
class LongOutputTest extends SharedSite {
    private static final int RECORDS = 6000;

    @ParameterizedTest
    @ValueSource(strings = {"RECFM=FB,LRECL=80", "RECFM=VB,LRECL=100"})
    void records(String format) throws IOException {
        String data = IntStream.range(0, RECORDS)
                .mapToObj(n -> n + "X".repeat(n % 60))
                .collect(Collectors.joining("\n"));
        assertSkips(site.prepare(TestSite.write("S", data, "SYSOUT=A," + format)), "SYSUT2", RECORDS);
    }

    @Test
    void linesOfAProcessWithEmptyOnesOneThatIsCutAndNoLastLineEnd() throws IOException {
        String command = "seq 30000; echo; echo; printf %3000000s; echo; seq 30000; printf end";
        assertSkips(site.prepare(TestSite.shell("S", command)), "STDOUT", 60_005);
    }

    private void assertSkips(JobRecord job, String ddName, int fewest) throws IOException {
        List<String> all = site.output(job, ddName);
        assertThat(all).hasSizeGreaterThanOrEqualTo(fewest);
        int file = site.services.outputs().list(job.id()).stream()
                .filter(summary -> summary.file().ddName().equals(ddName))
                .findFirst()
                .orElseThrow()
                .file()
                .number();
        int size = all.size();
        for (int skip :
                List.of(size - 1, size, size + 1, size / 2 - 1, size / 2, size / 2 + 1, size / 2 + 2, size / 3, 1)) {
            List<String> expected = all.subList(Math.min(skip, size), size);
            List<String> lines = new ArrayList<>();
            site.services.outputs().read(job.id(), file, skip, lines::add);
            assertThat(lines.equals(expected))
                    .as("the lines after %d of %d", skip, size)
                    .isTrue();
            List<byte[]> records = new ArrayList<>();
            site.services.outputs().records().read(job.id(), file, skip, (record, isLine) -> records.add(record));
            assertThat(records.size()).as("the records after %d", skip).isEqualTo(expected.size());
        }
    }
}
