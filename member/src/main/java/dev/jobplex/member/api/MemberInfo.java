package dev.jobplex.member.api;

import java.net.URI;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A running member.
 *
 * @param codePage the site's; null from a member of an older version
 */
public record MemberInfo(
        String name,
        long pid,
        URI url,
        String version,
        State state,
        int initiators,
        Instant started,
        @Nullable String codePage) {
    public enum State {
        ACTIVE,
        /** It is out of its cluster, and trying to get in. */
        JOINING,
        STOPPING
    }
}
