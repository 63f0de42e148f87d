package dev.jobplex.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobplex.member.Home;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RehearsalTest {
    /** One that failed would leave its classes out of the archive, and nothing else would show it. */
    @Test
    void everyCommandSucceeds(@TempDir Path folder) throws IOException {
        var out = new ByteArrayOutputStream();

        assertThat(Rehearsal.rehearse(Home.at(folder.resolve("home")), out))
                .as("%s", out)
                .isEmpty();
    }
}
