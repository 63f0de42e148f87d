package dev.jobplex.glm;

import static dev.jobplex.glm.Plex.job;
import static dev.jobplex.glm.Plex.old;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The lock manager on three real servers that die, freeze and lose their data. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class EnsembleTest {
    private static final Duration SOON = Duration.ofSeconds(60);
    private static final Duration LONG_SESSION = Duration.ofMinutes(5);
    private static Ensemble ensemble;

    @BeforeAll
    static void start(@TempDir Path folder) {
        ensemble = new Ensemble(folder);
    }

    @AfterAll
    static void stop() {
        ensemble.close();
    }

    @Test
    @Order(1)
    void aWrongSecretIsALastingRefusal() {
        var wrong = new ZooKeeperAccess(ensemble.access(LONG_SESSION).connectString(), "mistyped", LONG_SESSION);

        assertThatThrownBy(() -> LockManager.join(wrong, Plex.SPACE, Plex.holder("SYSA"), Plex.RNLS))
                .hasMessageContaining("refuses this member's secret")
                .isInstanceOfSatisfying(
                        LockException.class, e -> assertThat(e.isTransient()).isFalse());
    }

    @Test
    @Order(2)
    void aLeaderWithoutFollowersAnswersNoPingAndTheLocksOutlastIt() throws IOException {
        int leader = ensemble.leader();
        List<Integer> followers = List.of((leader + 1) % Ensemble.SIZE, (leader + 2) % Ensemble.SIZE);
        try (LockManager locks = join(ensemble.accessTo(leader, LONG_SESSION), "quorum", Plex.holder("SYSA"))) {
            locks.enq(job(1), "dsn", List.of(old("X")));
            CompletableFuture<Void> ping;
            try {
                for (int follower : followers) {
                    ensemble.signal("STOP", follower);
                }
                ping = locks.ping();
                await().atMost(SOON).until(ping::isDone);
            } finally {
                for (int follower : followers) {
                    ensemble.signal("CONT", follower);
                }
            }

            assertThat(ping).isCompletedExceptionally();
            assertThat(locks.tryEnq(job(2), "dsn", List.of(old("X")), Lifetime.JOB)
                            .blockers())
                    .hasSize(1);
        }
    }

    @Test
    @Order(3)
    void theContractHoldsWhileTheLeaderDies() {
        int leader = ensemble.leader();
        ZooKeeperAccess access = ensemble.access(LONG_SESSION);
        Map<Holder, LockManager> members = new LinkedHashMap<>();
        for (String name : List.of("SYSA", "SYSB", "SYSC")) {
            members.computeIfAbsent(Plex.holder(name), holder -> join(access, "contract", holder));
        }
        try (Workload workload = new Workload(members, holder -> join(access, "contract", holder))) {
            workload.awaitJobs(100);
            workload.changeRnls();
            ensemble.kill(leader);
            workload.awaitJobs(100);
            workload.changeRnls();
            workload.finish();
        }
    }

    @Test
    @Order(4)
    void anIdleMemberNoticesThatAllDataIsGoneLongBeforeItsSessionWouldEnd() {
        ZooKeeperAccess access = ensemble.access(LONG_SESSION);
        try (LockManager locks = join(access, "wiped", Plex.holder("SYSA"))) {
            ensemble.restartEmpty();

            await().atMost(SOON).until(() -> locks.failure().isPresent());
            assertThat(locks.failure().orElseThrow()).contains("has lost the locks");
            assertThat(LockManager.join(access, new LockSpace("plex", "wiped"), Plex.holder("SYSA"), Plex.RNLS))
                    .isEmpty();
        }
    }

    private static LockManager join(ZooKeeperAccess access, String space, Holder holder) {
        return LockManager.create(access, new LockSpace("plex", space), holder, Plex.RNLS);
    }
}
