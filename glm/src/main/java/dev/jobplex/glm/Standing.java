package dev.jobplex.glm;

/** Where a claim stands in its queue, which follows from what its owner held when it was made. */
enum Standing {
    /** At the back, in arrival order. */
    QUEUED,
    /** At the front, and clear at once: the owner already holds the name at least this strongly, or inherits it. */
    COVERED,
    /** At the front, and clear if nobody else owns the name: the owner holds it shared and wants it exclusive. */
    UPGRADE
}
