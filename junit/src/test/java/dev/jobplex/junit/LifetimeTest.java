package dev.jobplex.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

class LifetimeTest {
    private static final Set<Path> HOMES = ConcurrentHashMap.newKeySet();
    private static volatile boolean launching;

    @Test
    void aSharedMemberOutlastsItsClassesAndGoesWithTheRun() {
        launch(Map.of(), 2, First.class, Second.class);

        assertThat(HOMES).singleElement().satisfies(home -> assertThat(home).doesNotExist());
        assertThatIllegalStateException().isThrownBy(Sharing.MEMBER::home).withMessageContaining("not running");
    }

    @Test
    void parallelTestsEachHaveAMemberOfTheirOwn() {
        launch(
                Map.of(
                        "junit.jupiter.execution.parallel.enabled", "true",
                        "junit.jupiter.execution.parallel.mode.default", "concurrent",
                        "junit.jupiter.execution.parallel.config.strategy", "fixed",
                        "junit.jupiter.execution.parallel.config.fixed.parallelism", "4"),
                2,
                Alone.class);

        assertThat(HOMES).hasSize(2).allSatisfy(home -> assertThat(home).doesNotExist());
    }

    @Test
    void badSettingsAreRefusedWithTheirLineAndSoIsACluster() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> start("name: SYSB\nnodes: many\n"))
                .withMessageStartingWith("settings:2:");
        assertThatIllegalArgumentException()
                .isThrownBy(
                        () -> start(
                                "cluster: {database: 'jdbc:postgresql://127.0.0.1:1/x', zookeeper: '127.0.0.1:1', secret: s, data: d}"))
                .withMessageContaining("joins no cluster");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> EmbeddedMember.builder().proclib("no/such"))
                .withMessageStartingWith("there is no folder /");
    }

    private static void start(String settings) throws Exception {
        TemporarySite.start(new Setup(settings, List.of(), List.of(), Map.of())).close();
    }

    private static void launch(Map<String, String> parameters, int tests, Class<?>... classes) {
        HOMES.clear();
        var listener = new SummaryGeneratingListener();
        launching = true;
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(Stream.of(classes)
                                        .map(DiscoverySelectors::selectClass)
                                        .toList())
                                .configurationParameters(parameters)
                                .build(),
                        listener);
        launching = false;
        assertThat(listener.getSummary().getFailures())
                .extracting(failure -> failure.getException())
                .isEmpty();
        assertThat(listener.getSummary().getTestsSucceededCount()).isEqualTo(tests);
    }

    /** Keeps the classes below from running by themselves. */
    static boolean isLaunching() {
        return launching;
    }

    abstract static class Sharing {
        @RegisterExtension
        static final EmbeddedMember MEMBER = EmbeddedMember.builder().shared().build();

        @Test
        void notesItsHome() {
            assertThat(MEMBER.home()).isDirectory();
            HOMES.add(MEMBER.home());
        }
    }

    @EnabledIf("dev.jobplex.junit.LifetimeTest#isLaunching")
    static class First extends Sharing {}

    @EnabledIf("dev.jobplex.junit.LifetimeTest#isLaunching")
    static class Second extends Sharing {}

    @EnabledIf("dev.jobplex.junit.LifetimeTest#isLaunching")
    static class Alone {
        private static final CyclicBarrier TOGETHER = new CyclicBarrier(2);

        @RegisterExtension
        final EmbeddedMember member = EmbeddedMember.builder().build();

        @RepeatedTest(2)
        void createsTheSameDataSet() throws Exception {
            HOMES.add(member.home());
            TOGETHER.await(1, TimeUnit.MINUTES);
            member.run("//SAME JOB\n//S EXEC PGM=BPXBATCH,PARM='SH true'\n//D DD DSN=A.B,DISP=(NEW,CATLG)")
                    .assertRetcode("CC 0000");
        }
    }
}
