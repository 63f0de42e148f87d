package dev.jobplex.engine.run;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Passes on a failure that was kept for later, or for another thread. */
public final class Failures {
    private Failures() {}

    /** Throws it unchanged if a player may throw its kind, and otherwise as the cause of an IOException. */
    public static void rethrow(@Nullable Throwable failure) throws IOException {
        if (failure instanceof RuntimeException e) {
            throw e;
        } else if (failure instanceof Error e) {
            throw e;
        } else if (failure != null) {
            throw failure instanceof IOException e ? e : new IOException(failure);
        }
    }
}
