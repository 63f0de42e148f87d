package dev.jobplex.member;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobplex.jcl.Deck;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OverloadTest {
    private static final String HELD = "//J JOB TYPRUN=HOLD\n//S EXEC PGM=IEFBR14\n";

    @Test
    void aFullQueueSaysToTryLaterStoresNothingAndStillAnswersARepeat(@TempDir Path home) throws Exception {
        try (var site = new RunningMember(home, "submit: {most-queued: 3}\n")) {
            List<String> first =
                    site.owner.post("jobs?key=first", HELD.repeat(2)).findValuesAsText("jobid");

            HttpResponse<String> refused = site.owner.send("POST", "jobs?key=second", HELD.repeat(2));

            assertThat(refused.statusCode()).isEqualTo(429);
            assertThat(refused.headers().firstValue("Retry-After")).contains("1");
            assertThat(refused.body()).contains("the queue is full", "submit.most-queued", "try later");
            assertThat(site.owner.post("jobs?key=first", HELD.repeat(2)).findValuesAsText("jobid"))
                    .isEqualTo(first);
            assertThat(site.owner.send("POST", "jobs", HELD.repeat(4)).body()).contains("BAD_INPUT", "has 4 jobs");
            assertThat(site.owner.get("jobs").findValuesAsText("jobid")).isEqualTo(first);
            site.owner.post("jobs/" + first.get(0) + "/cancel", "");
            assertThat(site.owner.post("jobs?key=second", HELD.repeat(2))).hasSize(2);
        }
    }

    @Test
    void largeFilesTakeTurnsSmallOnesPassAndOneThatCanNeverFitIsRefused() throws IOException {
        var memory = new DeckMemory(3 << 20);
        try (DeckMemory.Share first = memory.share()) {
            assertThat(read(first, 150).jobs()).hasSize(150);
            assertThatThrownBy(() -> read(memory.share(), 150)).hasMessageContaining("try later");
            assertThat(read(memory.share(), 1).jobs()).hasSize(1);
        }
        assertThatThrownBy(() -> read(memory.share(), 1000)).hasMessageContaining("big.jcl is too large");
        assertThat(read(memory.share(), 150).jobs()).hasSize(150);
    }

    private static Deck read(DeckMemory.Share share, int jobs) throws IOException {
        return share.read(new ByteArrayInputStream(HELD.repeat(jobs).getBytes(StandardCharsets.UTF_8)), "big.jcl");
    }
}
