package dev.jobplex.member;

import java.time.Duration;

/** The settings' block {@code sign-in}. */
record SignInSettings(Duration idleTimeout, Duration lifetime) {
    private static final Duration LONGEST = Duration.ofDays(365);

    static SignInSettings read(Setting block) {
        block.allowing("idle-timeout", "lifetime");
        return new SignInSettings(
                block.get("idle-timeout").timeout(LONGEST).orElse(Duration.ofMinutes(30)),
                block.get("lifetime").timeout(LONGEST).orElse(Duration.ofHours(12)));
    }
}
