package dev.jobplex.clustertests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobplex.clustertests.BenchPart.Call;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How bin/bench reads its arguments and judges its figures. Nothing is measured here. */
class BenchmarkTest {
    private final Scorecard card = new Scorecard();

    @ParameterizedTest
    @CsvSource({
        "300 2, MEASURES, 300, 2",
        "jobs shell task-spooler 300, JOBS, 300, 5",
        "cluster jobs, CLUSTER_JOBS, 1000, 3",
        "sort vb random 20, SORT, 20, 3",
        "sort 20 large, SORT_LARGE, 20, 3"
    })
    void argumentsNameOnePartAndItsSizes(String line, BenchPart part, int first, int second) {
        Call call = BenchPart.parse(line.split(" ")).orElseThrow();

        assertThat(List.of(call.part(), call.number(0), call.number(1))).isEqualTo(List.of(part, first, second));
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "1 2 3 4", "cluster 3", "jobs vb", "sort large vb", "measures", "cobol 1000000"})
    void otherArgumentsAreRefused(String line) {
        assertThat(BenchPart.parse(line.split(" "))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "SHELL_RATE, 250, XARGS_RATE, 1000, true",
        "SHELL_RATE, 249, XARGS_RATE, 1000, false",
        "SHELL_RATE, 1, TASK_SPOOLER_RATE, 700, true",
        "STATUS, 360, EMPTY_JVM, 60, true",
        "STATUS, 361, EMPTY_JVM, 60, false",
        "LATENCY, 20, SLURM_LATENCY, 400, true",
        "LATENCY, 20, SLURM_LATENCY, 399, false",
        "LATENCY, 21, SLURM_LATENCY, 900, false"
    })
    void runFailsJustBeyondWhatItMustReach(Figure ours, double our, Figure theirs, double their, boolean passes) {
        card.put(ours, our);
        card.put(theirs, their);

        assertThat(card.passes()).isEqualTo(passes);
        assertThat(String.join("\n", card.lines()).contains("MISSED")).isNotEqualTo(passes);
    }

    @Test
    void peerThatCannotBeHadIsNamedAndFailsTheRun() throws InterruptedException {
        card.put(Figure.SHELL_RATE, 900);
        card.put(Figure.XARGS_RATE, 1000);
        card.attempt("slurm", () -> {
            throw new IOException("no such package");
        });

        assertThat(card.passes()).isFalse();
        assertThat(card.lines())
                .anyMatch(line -> line.matches(".* Slurm .* 6: not measured .*"))
                .endsWith("FAILED: slurm: no such package");
    }
}
