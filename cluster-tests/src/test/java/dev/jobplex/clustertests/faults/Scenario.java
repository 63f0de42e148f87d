package dev.jobplex.clustertests.faults;

/** What the driver can be asked to do. */
enum Scenario {
    /** Each kind of fault once. */
    SHORT,
    LONG,
    WITHOUT_ATTEMPT_CHECK,
    WITHOUT_RELOAD
}
