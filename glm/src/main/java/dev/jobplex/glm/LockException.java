package dev.jobplex.glm;

import org.jspecify.annotations.Nullable;

/** A request that cannot be served, or a lock manager that has stopped. The message is fit to show to a user. */
public final class LockException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final boolean mayPass;

    LockException(String message) {
        this(message, null, false);
    }

    LockException(String message, Throwable cause) {
        this(message, cause, false);
    }

    private LockException(String message, @Nullable Throwable cause, boolean mayPass) {
        super(message, cause);
        this.mayPass = mayPass;
    }

    static LockException temporary(String message) {
        return new LockException(message, null, true);
    }

    /** Whether the same call may succeed later with nothing changed, as when ZooKeeper did not answer. */
    public boolean isTransient() {
        return mayPass;
    }

    /** A copy whose stack trace shows the caller. */
    LockException rethrown() {
        return new LockException(String.valueOf(getMessage()), this, mayPass);
    }
}
