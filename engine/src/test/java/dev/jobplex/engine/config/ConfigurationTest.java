package dev.jobplex.engine.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobplex.engine.FlowException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigurationTest {
    private static final String FILE = """
            { /* two hosts */
              node "one" {
                fastname "localhost"
                pools "" "io"
                resource disk "/data/a b" {pools "" "big"}
                resource scratchdisk "/work" {}
                resource scratchdisk "/fast" {pools "sort"}
              }
              node "far.invalid" { pools "export" }
            }
            """;

    @Test
    void namesNodesPoolsAndDisks() {
        Configuration configuration = Configuration.parse(FILE, "test");
        Node one = configuration.node("one").orElseThrow();

        assertThat(configuration.defaultPool()).containsExactly(one);
        assertThat(configuration.nodes())
                .filteredOn(node -> node.pools().contains("export"))
                .extracting(Node::fastname)
                .containsExactly("far.invalid");
        assertThat(configuration.otherHosts()).containsExactly("far.invalid");
        assertThat(one.diskFolders("big")).containsExactly(Path.of("/data/a b"));
        assertThat(one.scratchFolders("sort")).containsExactly(Path.of("/fast"));
        assertThat(one.scratchFolders("buffer")).containsExactly(Path.of("/work"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void fileSavedOnWindowsMeansTheSame(String charset, @TempDir Path folder) throws IOException {
        Path file =
                Files.write(folder.resolve("c.apt"), ("\uFEFF" + FILE.strip().replace("\n", "\r\n")).getBytes(charset));
        assertThat(Configuration.read(file)).isEqualTo(Configuration.parse(FILE, "test"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "``|1:1: expected {, not the end of the file",
                "{ }|1:1: no node is in the default pool \"\"",
                "{ node a {} }|1:8: expected the node's name in double quotes, not 'a'",
                "{ node \"a\" {}~ node \"a\" {} }|2:2: there are two nodes named a",
                "{ node \"a {} }|1:8: the quote is not closed on its line",
                "{ /* node|1:3: the comment is not closed",
                "{ node \"a\" { resource DB2 \"0\" } }|1:23: resource DB2 is not supported: use disk or scratchdisk",
                "{ node \"a\" { resource disk \"d\" } }|1:28: a disk needs an absolute path, not \"d\"",
                "{ node \"a\" {} } }|1:17: expected the end of the file, not '}'"
            })
    void faultIsNamedWithItsPlace(String text, String message) {
        assertThatThrownBy(() -> Configuration.parse(text.replace('~', '\n'), "c.apt"))
                .isInstanceOf(FlowException.class)
                .hasMessage("c.apt:" + message);
    }
}
