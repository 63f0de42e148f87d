package dev.jobplex.clustertests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;

class GaugeTest {
    private static boolean isLevel(IntToDoubleFunction byMinute) throws Exception {
        var minute = new AtomicInteger();
        var gauge = new Gauge("heap", 1, () -> byMinute.applyAsDouble(minute.incrementAndGet()));
        while (minute.get() < 30) {
            gauge.read();
        }
        return gauge.isLevel();
    }

    @Test
    void aWarmUpASawtoothAndOneSpikeAreLevel() throws Exception {
        assertThat(isLevel(minute -> 5 * Math.min(minute, 10))).isTrue();
        assertThat(isLevel(minute -> 40 + 10 * (minute % 5))).isTrue();
        assertThat(isLevel(minute -> minute == 28 ? 400 : 40)).isTrue();
    }

    @Test
    void aSlowLeakALateOneAndAGaugeThatSeesNothingAreNot() throws Exception {
        assertThat(isLevel(minute -> 40 + 0.4 * minute)).isFalse();
        assertThat(isLevel(minute -> 40 + Math.max(0, minute - 20))).isFalse();
        assertThat(isLevel(minute -> 0)).isFalse();
    }
}
