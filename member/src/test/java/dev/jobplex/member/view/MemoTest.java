package dev.jobplex.member.view;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class MemoTest {

    private final AtomicLong nanos = new AtomicLong();
    private final AtomicLong finds = new AtomicLong();
    private final List<Runnable> background = new ArrayList<>();

    private Memo<String, Long> memo(boolean large) {
        return new Memo<>(
                key -> {
                    pass(Duration.ofMillis(200));
                    return finds.incrementAndGet();
                },
                answer -> large,
                background::add,
                nanos::get);
    }

    private void pass(Duration time) {
        nanos.addAndGet(time.toNanos());
    }

    @Test
    void aSmallAnswerIsAlwaysFreshHoweverLongItTook() {
        var memo = memo(false);

        assertThat(List.of(memo.get("A"), memo.get("A"))).containsExactly(1L, 2L);
    }

    @Test
    void aLargeAnswerIsRenewedOnceInTheBackgroundAfterTenTimesItsCost() {
        var memo = memo(true);
        memo.get("A");

        pass(Duration.ofMillis(1999));
        assertThat(memo.get("A")).isEqualTo(1);
        assertThat(background).isEmpty();
        pass(Duration.ofMillis(1));
        assertThat(List.of(memo.get("A"), memo.get("A"))).containsExactly(1L, 1L);
        assertThat(background).hasSize(1);
        background.get(0).run();
        assertThat(List.of(memo.get("A"), memo.get("B"))).containsExactly(2L, 3L);
    }

    @Test
    void anOldAnswerIsNeverGiven() {
        var memo = memo(true);
        memo.get("A");

        pass(Memo.OLDEST.plusMillis(1));

        assertThat(memo.get("A")).isEqualTo(2);
    }
}
