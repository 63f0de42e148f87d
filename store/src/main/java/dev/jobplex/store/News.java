package dev.jobplex.store;

/** A hint to the other members to look at the spool now. They poll too, so a lost hint only costs time. */
public enum News {
    /** A job may have become selectable. */
    WORK,
    /** A job has ended or been purged. */
    ENDED,
    /** A dispatched job, a member or the resource name lists have been changed from outside. */
    ORDERS
}
