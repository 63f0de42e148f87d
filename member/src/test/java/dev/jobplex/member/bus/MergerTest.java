package dev.jobplex.member.bus;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MergerTest {
    @ParameterizedTest
    @CsvSource({"25, 1, 25", "25, 2, 25", "25, 3, 50", "50, 3, 100", "100, 500, 100", "100, 4, 25", "100, 1, 25"})
    void thePauseGrowsToALimitWhileHintsComeFastAndFallsBackAtOnce(long last, int hints, long next) {
        assertThat(Merger.pauseAfter(last, hints)).isEqualTo(next);
    }
}
