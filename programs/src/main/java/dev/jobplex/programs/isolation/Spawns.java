package dev.jobplex.programs.isolation;

import java.io.IOException;
import java.util.concurrent.locks.StampedLock;

/** Starts the member's helper processes. Each holds a copy of the member's open files for a moment. */
public final class Spawns {
    private static final StampedLock UNDER_WAY = new StampedLock();

    private Spawns() {}

    public static Process start(ProcessBuilder builder) throws IOException {
        long stamp = UNDER_WAY.readLock();
        try {
            return builder.start();
        } finally {
            UNDER_WAY.unlockRead(stamp);
        }
    }

    /** Linux will not run a file that one of them still has open for writing. */
    public static void await() {
        UNDER_WAY.unlockWrite(UNDER_WAY.writeLock());
    }
}
