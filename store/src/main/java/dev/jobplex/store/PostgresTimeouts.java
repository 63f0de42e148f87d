package dev.jobplex.store;

import java.time.Duration;

/** The limits, in milliseconds, that follow from the cluster's failure timeout. */
record PostgresTimeouts(Duration failureTimeout) {
    /** For each server to accept a connection. The driver counts whole seconds. */
    int connect() {
        return Math.min(10_000, share(20, 1000));
    }

    /** For a connection from the pool. It outlasts the locks of a frozen member, for which all others may be waiting. */
    int pool() {
        return share(60, 1000);
    }

    /** For the check of a connection that has been idle. */
    int validation() {
        return Math.min(1000, share(5, 250));
    }

    /** For a statement's reply. A member must give up on a vanished server before the others give up on the member. */
    int reply() {
        return share(70, 2000);
    }

    /** For one wait for a lock, after which the write starts again. So a wait is not mistaken for a vanished server. */
    int lock() {
        return share(30, 500);
    }

    /** For the server to wait for the next statement of a transaction. */
    int idleTransaction() {
        return share(50, 500);
    }

    /** After this, a call starts no further try. */
    int retries() {
        return share(100, 2000);
    }

    private int share(int percent, int least) {
        return (int) Math.min(Integer.MAX_VALUE, Math.max(least, failureTimeout.toMillis() * percent / 100));
    }
}
