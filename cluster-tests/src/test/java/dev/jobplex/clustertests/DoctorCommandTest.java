package dev.jobplex.clustertests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The findings that take a process of their own to provoke. */
class DoctorCommandTest {
    private static final boolean ROOT = "root".equals(System.getProperty("user.name"));

    @Test
    @Tag("full-disk")
    void aCrampedMachineGetsAFixForEachFinding() throws Exception {
        try (var site = new Site()) {
            // Any build comes first; after it the launcher needs only find.
            site.call("--version").succeeds();
            site.shell("mkdir tools && ln -s \"$(command -v find)\" tools");
            site.setVariable("JAVA_HOME", System.getProperty("java.home"));
            launch(site, "ulimit -n 512; PATH=$PWD/tools exec");
            site.useSmallDisk(8);
            Files.createDirectory(site.home());
            site.configure("run-as: {folder: " + site.folder().resolve("absent") + ", users: no-such-account}\n");
            Path archive = Path.of(site.file("classes.jsa", "no archive"));
            site.setVariable("JOBPLEX_JAVA_OPTS", "-Xmx64m -XX:SharedArchiveFile=" + archive);

            JsonNode verdicts = new ObjectMapper()
                    .readTree(site.call("doctor", "--json").exits(1).out());

            var found = new StringBuilder();
            for (JsonNode verdict : verdicts) {
                String severity = verdict.get("severity").asText();
                assertThat(verdict.hasNonNull("fix")).as("%s", verdict).isEqualTo(!severity.equals("ok"));
                found.append(severity + " " + verdict.get("check").asText() + ": "
                        + verdict.get("message").asText() + "\n");
            }
            assertThat(found)
                    .contains("warning class-data: this Java cannot use classes.jsa")
                    .contains("note cobol: without", "note rexx: without", "note c-compiler: there is none")
                    .containsPattern("error disk: . MB free on tmpfs")
                    .containsPattern("warning disk: .* is in memory")
                    .contains(
                            "warning open-files: a member may have 512 ",
                            "warning memory: a member's heap may grow to 64 MB")
                    .contains("warning isolation: no step can run as no-such-account", "THE SETTING run-as.folder");
        }
    }

    @Test
    void aJavaThatLacksModulesIsAnError() throws Exception {
        try (var site = new Site()) {
            site.setVariable("JOBPLEX_JAVA_OPTS", "--limit-modules java.se");

            assertThat(site.call("doctor").exits(1).out())
                    .containsPattern("error +java +Java .* lacks jdk.management, jdk.unsupported\n +Fix: set JAVA_HOME")
                    .endsWith("1 error, 0 warnings\n");
        }
    }

    @Test
    void aFileThatTheMemberCouldNotWriteIsNamed() throws Exception {
        try (var site = new Site()) {
            launch(site, ROOT ? "exec setpriv --bounding-set=-dac_override" : "exec");
            Path lock = Files.createFile(site.home().resolve("member.lock"));
            Files.setPosixFilePermissions(lock, PosixFilePermissions.fromString("r--------"));

            assertThat(site.call("doctor").exits(1).out()).contains("you cannot write to " + lock);
        }
    }

    private static void launch(Site site, String before) throws IOException {
        Path script = site.folder().resolve("launcher");
        Files.writeString(script, "#!/bin/sh\n" + before + " '" + Checkout.ROOT.resolve("bin/jobplex") + "' \"$@\"\n");
        Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
        site.useLauncher(script);
    }
}
