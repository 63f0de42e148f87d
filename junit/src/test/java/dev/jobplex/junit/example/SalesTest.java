package dev.jobplex.junit.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.jobplex.junit.EmbeddedMember;
import dev.jobplex.junit.Jcl;
import dev.jobplex.junit.JobResult;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SalesTest {
    @RegisterExtension
    static final EmbeddedMember MEMBER =
            EmbeddedMember.builder().proclib("src/test/jcl/procs").build();

    @Test
    void salesAreSortedAndCounted() {
        MEMBER.dataset("TEST.SALES").writeText("PEAR  5\nAPPLE 3\n");

        JobResult job = MEMBER.run(Jcl.file(Path.of("src/test/jcl/sales.jcl")).set("ENV", "TEST"));

        job.assertRetcode("CC 0000").assertStep("ORDER.SORT", "CC 0000");
        assertEquals(
                List.of("APPLE 3", "PEAR  5"), MEMBER.dataset("TEST.SORTED").lines());
        assertEquals(List.of("2"), job.sysout("COUNT/STDOUT"));
    }
}
