package dev.jobplex.clustertests.faults.agent;

/** The places in a member at which the agent gets control. */
enum Point {
    BEFORE_ENQ("dev.jobplex.initiator.JobLocks", "requestDatasets", Side.ENTRY),
    BEFORE_SYNC("dev.jobplex.initiator.Commit", "sync", Side.ENTRY),
    AFTER_SYNC("dev.jobplex.initiator.Commit", "sync", Side.EXIT),
    /** The step's statements have run, and its transaction is open. */
    IN_COMMIT("dev.jobplex.initiator.Commit", "apply", Side.EXIT),
    DATABASE_COMMITTED("org.postgresql.jdbc.PgConnection", "commit", Side.EXIT),
    AFTER_COMMIT("dev.jobplex.initiator.JobSteps", "commit", Side.EXIT),
    BEFORE_DEQ("dev.jobplex.initiator.LockReports", "releasedAll", Side.ENTRY),
    ATTEMPT_CHECK("dev.jobplex.spool.Spool", "requireOwn", Side.ENTRY),
    INCARNATION_CHECK("dev.jobplex.store.Fence", "requireLive", Side.ENTRY),
    RECONNECT("dev.jobplex.glm.Mirror", "connected", Side.ENTRY);

    enum Side {
        ENTRY,
        EXIT
    }

    final String type;
    final String method;
    final Side side;

    Point(String type, String method, Side side) {
        this.type = type;
        this.method = method;
        this.side = side;
    }
}
