package dev.jobplex.cli;

import java.io.IOException;
import java.net.SocketTimeoutException;

/** No member answered. */
final class Unreachable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private enum Stage {
        NOBODY,
        UNSENT,
        SENT
    }

    private final Stage stage;

    private Unreachable(String message, Stage stage) {
        super(message);
        this.stage = stage;
    }

    /** There is no member to wait for. */
    static Unreachable forGood(String message) {
        return new Unreachable(message, Stage.NOBODY);
    }

    static Unreachable beforeSending(String message) {
        return new Unreachable(message, Stage.UNSENT);
    }

    static Unreachable afterSending(String message) {
        return new Unreachable(message, Stage.SENT);
    }

    Unreachable because(IOException cause) {
        initCause(cause);
        return this;
    }

    /** Whether the member may have carried the request out. */
    boolean wasSent() {
        return stage == Stage.SENT;
    }

    boolean isForGood() {
        return stage == Stage.NOBODY;
    }

    boolean timedOut() {
        return getCause() instanceof SocketTimeoutException;
    }
}
