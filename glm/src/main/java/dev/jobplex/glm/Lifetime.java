package dev.jobplex.glm;

/** What ends a request, short of a DEQ. */
public enum Lifetime {
    /** Nothing: it outlives connections and the member itself. */
    JOB,
    /** The end of the member's session with ZooKeeper, which lasts for one connection, as for SYSZJOBD. */
    SESSION
}
