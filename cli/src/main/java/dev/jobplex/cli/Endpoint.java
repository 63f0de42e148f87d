package dev.jobplex.cli;

import dev.jobplex.member.ProcessIdentity;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.MemberInfo;
import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Where one member listens.
 *
 * @param process the member's, if it is local: once that is gone its port may be anyone's, and gets no token
 */
record Endpoint(URI url, String token, @Nullable ProcessIdentity process) {
    /** What asking a member about itself shows, the best first. */
    enum Health {
        READY,
        /** It serves requests while its last jobs end. */
        STOPPING,
        /** It answers, but is joining or lacks the database. */
        JOINING,
        /** It refuses the token, or the like; any other request will say so. */
        REFUSING,
        SILENT,
        DEAD
    }

    Endpoint {
        if (!token.chars().allMatch(c -> c > ' ' && c < 0x7F)) {
            throw ApiException.badInput("a token is one word of ASCII characters");
        }
    }

    boolean isFrozen() {
        return process != null && process.isFrozen();
    }

    Health health(Duration limit) {
        if (isFrozen()) {
            return Health.SILENT;
        }
        try {
            MemberInfo.State state = Connection.to(this).describe(limit).state();
            if (state == MemberInfo.State.ACTIVE) {
                return Health.READY;
            }
            return state == MemberInfo.State.STOPPING ? Health.STOPPING : Health.JOINING;
        } catch (ApiException e) {
            return e.kind().isPassing() ? Health.JOINING : Health.REFUSING;
        } catch (Unreachable e) {
            return e.timedOut() ? Health.SILENT : Health.DEAD;
        }
    }

    @Override
    public String toString() {
        return url.toString();
    }
}
