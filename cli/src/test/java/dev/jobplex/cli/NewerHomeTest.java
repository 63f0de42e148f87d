package dev.jobplex.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NewerHomeTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "run @/job.jcl",
                "start --port 0",
                "start --detach --port 0",
                "stop",
                "jobs",
                "dataset list",
                "cluster up --members 1",
                "cluster down",
                "backup @/copy",
                "migrate",
                "bus serve --name A --listen 127.0.0.1:0"
            })
    void isRefusedAndLeftAsItWas(String line) throws IOException {
        Path home = folder.resolve("home");
        for (String name : List.of("jobplex.yaml", "spool/jobplex.mv.db", "data/work/left", "address")) {
            Files.createDirectories(home.resolve(name).getParent());
            Files.writeString(home.resolve(name), "unheard-of: true\n");
        }
        Files.writeString(home.resolve("format"), "Jobplex home, format 2\nand more\n");
        Files.writeString(folder.resolve("job.jcl"), "//A JOB\n//S EXEC PGM=IEFBR14\n");
        Map<Path, String> before = contents(home);
        var said = new ByteArrayOutputStream();
        var terminal = new Terminal(InputStream.nullInputStream(), said, said, false);

        int code = new Jobplex(terminal, Map.of("JOBPLEX_HOME", home.toString()), Main::host)
                .execute(Stream.of(line.split(" ", -1))
                        .map(word -> word.replace("@", folder.toString()))
                        .toArray(String[]::new));

        assertThat(said.toString(StandardCharsets.UTF_8)).contains("has format 2, from a newer Jobplex");
        assertThat(code).isEqualTo(Exit.REFUSED);
        assertThat(contents(home)).isEqualTo(before);
    }

    @Test
    void aMemberNotesTheFormatAndADamagedNoteIsNamed() throws IOException {
        try (var site = new TestSite(folder)) {
            site.start().close();
            Path format = site.home.path().resolve("format");
            assertThat(format).hasContent("Jobplex home, format 1");

            Files.writeString(format, "");

            assertThat(site.call("jobs").err()).contains(format + " is damaged");
        }
    }

    static Map<Path, String> contents(Path home) throws IOException {
        Map<Path, String> contents = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(home)) {
            for (Path path : paths.toList()) {
                contents.put(
                        path,
                        Files.getLastModifiedTime(path) + (Files.isDirectory(path) ? "" : Files.readString(path)));
            }
        }
        return contents;
    }
}
