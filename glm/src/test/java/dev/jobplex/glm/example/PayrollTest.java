package dev.jobplex.glm.example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobplex.glm.EmbeddedZooKeeper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PayrollTest {
    @Test
    void theManualsExampleWaitsAndIsGranted() throws IOException {
        List<String> log = new ArrayList<>();

        try (EmbeddedZooKeeper server = EmbeddedZooKeeper.start()) {
            Payroll.run(server.access(), log::add);
        }

        assertThat(log).containsExactly("REPORT waits for [UPDATE(1)]", "REPORT has PAYROLL MASTER");
        String source = Files.readString(Path.of("src/test/java/dev/jobplex/glm/example/Payroll.java"));
        assertThat(Path.of("../docs/libraries.md"))
                .content()
                .contains(source.substring(source.indexOf("public final")));
    }
}
