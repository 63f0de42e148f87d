package dev.jobplex.member.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One job's claim on one resource.
 *
 * @param blockedBy the ids of the jobs that a waiting claim is behind
 * @param member where the job is; null from a member of an older version
 */
public record LockInfo(
        String qname,
        String rname,
        Scope scope,
        Mode mode,
        State state,
        String jobid,
        String jobname,
        @JsonProperty("blocked-by") List<String> blockedBy,
        @Nullable String member) {

    public enum Scope {
        LOCAL,
        GLOBAL
    }

    public enum Mode {
        SHARED,
        EXCLUSIVE
    }

    public enum State {
        HOLDS,
        WAITS
    }

    public LockInfo {
        blockedBy = List.copyOf(blockedBy);
    }
}
