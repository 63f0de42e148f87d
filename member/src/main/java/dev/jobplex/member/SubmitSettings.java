package dev.jobplex.member;

import java.time.Duration;

/**
 * The settings' block {@code submit}.
 *
 * @param mostQueued how many jobs may be queued or held
 * @param keyLifetime how long a submit can be repeated under its key
 */
record SubmitSettings(int mostQueued, Duration keyLifetime) {

    private static final int USUAL_MOST_QUEUED = 1_000_000;
    private static final Duration SHORTEST_LIFETIME = Duration.ofMinutes(1);

    static SubmitSettings read(Setting block) {
        block.allowing("most-queued", "key-lifetime");
        Duration lifetime = block.get("key-lifetime").duration().orElse(Duration.ofDays(1));
        if (lifetime.compareTo(SHORTEST_LIFETIME) < 0) {
            throw block.get("key-lifetime").refusal("must be at least 1m");
        }
        return new SubmitSettings(
                block.get("most-queued").number(1, Integer.MAX_VALUE).orElse(USUAL_MOST_QUEUED), lifetime);
    }
}
