package dev.jobplex.clustertests;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Limits that turn a hang into a failure. They are far above any real duration, so that no test measures speed. */
public final class Patience {
    public static final Duration USUAL = Duration.ofMinutes(2);
    public static final Duration BUILD = Duration.ofMinutes(10);

    private Patience() {}

    public static ConditionFactory await(String what) {
        // Tests run side by side, so an uncaught exception may be another test's.
        return Awaitility.await(what)
                .dontCatchUncaughtExceptions()
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(25))
                .atMost(USUAL);
    }
}
