package dev.jobplex.member;

import dev.jobplex.glm.LockManager;
import java.io.IOException;
import java.util.Optional;

/** Makes a member an incarnation: a row in the spool and a place among the locks. */
interface Admission {
    /** The caller takes the lock manager over. */
    record Admitted(String incarnation, LockManager locks, PlexState state) {}

    /**
     * Tries once.
     *
     * @param lastEnd why this process's last incarnation ended; empty for its first
     * @return empty if the cluster changed meanwhile, so that it is worth trying again at once
     * @throws dev.jobplex.member.api.ApiException if the member is refused
     */
    Optional<Admitted> attempt(Candidate candidate, Optional<String> lastEnd) throws IOException, InterruptedException;
}
