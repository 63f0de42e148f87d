package dev.jobplex.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The install check also tries the scripts in zsh and fish, and has groff set the pages. */
class CompletionAndManualTest {
    @TempDir
    Path folder;

    @Test
    void bashCompletesCommandsOptionsAndValues() throws Exception {
        var site = new TestSite(folder);
        String script = site.file("complete", site.call("completion", "bash").out() + """
                try() {
                    COMP_WORDS=(jobplex "$@") COMP_CWORD=$# COMPREPLY=()
                    _jobplex jobplex "${!#}"
                    echo "${COMPREPLY[*]}"
                }
                compopt() { printf files; }
                try sub
                try --url run dataset im
                try dataset import --lr
                try cluster up --engine = f
                try completion z
                try submit --wait ''
                try dataset import --lrecl ''
                """);

        Process bash =
                new ProcessBuilder("bash", script).redirectErrorStream(true).start();

        assertThat(new String(bash.getInputStream().readAllBytes(), StandardCharsets.UTF_8).lines())
                .containsExactly("submit", "import", "--lrecl", "flink", "zsh", "files", "");
    }

    @Test
    void everyCommandHasAPageWithItsOptions() throws IOException {
        var site = new TestSite(folder);
        Path pages = folder.resolve("man1");

        assertThat(site.call("manual", pages.toString()).code()).isZero();

        assertThat(pages.resolve("jobplex.1")).content().contains("\\fBjobplex\\-dataset\\fR(1)", "JOBPLEX_HOME");
        assertThat(pages.resolve("jobplex-dataset-import.1")).content().contains("\\fB\\-\\-lrecl\\fR=\\fIN\\fR\n");
        try (Stream<Path> files = Files.list(pages)) {
            for (Path page : files.toList()) {
                assertThat(page)
                        .content()
                        .containsPattern("\\.SH NAME\n\\S+ \\\\- \\w")
                        .doesNotContain("${");
            }
        }
    }
}
