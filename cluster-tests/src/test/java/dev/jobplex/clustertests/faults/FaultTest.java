package dev.jobplex.clustertests.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobplex.clustertests.LocalCluster;
import dev.jobplex.clustertests.Patience;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.ResourceLock;

@Order(1)
@ResourceLock(LocalCluster.MACHINE)
@Tag("full-disk")
class FaultTest {
    private static final long SEED = 1;

    @Test
    void aClusterSurvivesEachKindOfFault(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder)
            throws IOException, InterruptedException {
        Path report = folder.resolve("report.txt");
        Process driver = Sandbox.command(folder.toRealPath(), Scenario.SHORT, SEED)
                .redirectOutput(report.toFile())
                .start();
        try {
            driver.waitFor(Patience.BUILD.toSeconds(), TimeUnit.SECONDS);
        } finally {
            driver.getOutputStream().close();
        }

        assertThat(driver.waitFor())
                .as("the exit code of the run in %s, which said:%n%s", folder, Files.readString(report))
                .isZero();
    }
}
