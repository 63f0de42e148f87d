package dev.jobplex.store;

import java.io.EOFException;

/** The database could not be used. After a write, whether it took effect is unknown until it is read back. */
public final class StoreException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private boolean inDoubt;

    StoreException(String message) {
        super(message);
    }

    StoreException(String what, Throwable cause) {
        super(what + ": " + rootMessage(cause), cause);
    }

    static StoreException inDoubt(String what, Throwable cause) {
        StoreException failure = new StoreException(what, cause);
        failure.inDoubt = true;
        return failure;
    }

    /** Whether a commit was begun and not confirmed. If not, the write that failed has changed nothing. */
    public boolean isInDoubt() {
        return inDoubt;
    }

    static String rootMessage(Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        if (root.getMessage() == null) {
            return root instanceof EOFException ? "the other end has closed the connection" : root.toString();
        }
        return root.getMessage().lines().findFirst().orElse(root.toString());
    }
}
