package dev.jobplex.clustertests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Order(2)
@Tag("long")
class FreshCheckoutTest {
    @Test
    void aCheckoutInAPathWithSpacesBuildsItselfAndRunsTheExampleTwice() throws Exception {
        try (Site site = new Site()) {
            Path checkout = site.folder().resolve("my projects/job plex");
            copySources(checkout);
            site.useLauncher(checkout.resolve("bin/jobplex"));

            buildsItselfAndRunsTheExampleTwice(site, checkout);
        }
    }

    /** Returns what the first run said on standard error. */
    static String buildsItselfAndRunsTheExampleTwice(Site site, Path checkout)
            throws IOException, InterruptedException {
        String example = checkout.resolve("examples/nightly.jcl").toString();

        Result first = site.launch("run", example, "--max-rc", "0")
                .finish(Patience.BUILD)
                .succeeds();
        Result second = site.call("run", example, "--max-rc", "0").succeeds();

        assertThat(first.err()).contains("Building Jobplex", Job.CLEAN);
        assertThat(first.out()).startsWith("--- JOB00001 ");
        assertThat(second.err()).contains(Job.CLEAN).doesNotContain("Building Jobplex");
        assertThat(second.out()).startsWith("--- JOB").doesNotContain("--- JOB00001 ");
        return first.err();
    }

    private static void copySources(Path checkout) throws IOException {
        for (String part : List.of(".mvn", "bin", "examples", "pom.xml")) {
            copy(Checkout.ROOT.resolve(part), checkout);
        }
        try (Stream<Path> folders = Files.list(Checkout.ROOT)) {
            for (Path module : folders.filter(folder -> Files.exists(folder.resolve("pom.xml")))
                    .toList()) {
                copy(module.resolve("pom.xml"), checkout);
                copy(module.resolve("src"), checkout);
            }
        }
    }

    private static void copy(Path tree, Path checkout) throws IOException {
        try (Stream<Path> paths = Files.walk(tree)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                Path copy = checkout.resolve(Checkout.ROOT.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy, StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
    }
}
