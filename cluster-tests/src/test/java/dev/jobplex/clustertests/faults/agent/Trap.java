package dev.jobplex.clustertests.faults.agent;

import java.io.File;
import java.nio.file.Path;

/**
 * What the agent can do to a member. The test arms a trap by creating a file in the member's folder of traps, and the
 * agent renames the file as it springs the trap. So both sides know for certain whether it struck.
 */
public enum Trap {
    HALT_BEFORE_SYNC,
    HALT_AFTER_SYNC,
    HALT_IN_COMMIT,
    HALT_AFTER_COMMIT,
    HALT_BEFORE_DEQ,
    FREEZE_BEFORE_COMMIT,
    FREEZE_IN_COMMIT,
    LOSE_STEP_REPLY,
    LOSE_OTHER_REPLY,
    /** Holds the job named {@link #RACER} before its ENQ, until the test removes the sprung file. */
    PAUSE_BEFORE_ENQ,
    /** Sabotage, which lasts while it is armed: the attempt check and the incarnation check pass everything. */
    SKIP_ATTEMPT_CHECK,
    /** Sabotage, which lasts while it is armed: after a reconnect the member grants from the mirror as it was. */
    SKIP_RELOAD;

    public static final String RACER = "RACER";

    public File armed(Path folder) {
        return folder.resolve(name() + ".armed").toFile();
    }

    public File sprung(Path folder) {
        return folder.resolve(name() + ".sprung").toFile();
    }
}
