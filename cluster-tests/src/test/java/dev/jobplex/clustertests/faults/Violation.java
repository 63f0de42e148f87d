package dev.jobplex.clustertests.faults;

/** A broken promise, and the evidence. */
record Violation(Rule rule, String evidence) {
    enum Rule {
        JOB_ENDS_ONCE,
        JOB_ENDS_AS_EXPECTED,
        STEP_TAKES_EFFECT_ONCE,
        CONFLICTING_JOBS_NEVER_OVERLAP,
        TOTALS_HOLD,
        NO_LOCK_LEAKS,
        NO_FILE_LEAKS,
        NO_FILE_IS_LOST,
        NO_PROCESS_GIVES_UP
    }

    @Override
    public String toString() {
        return rule + ": " + evidence;
    }
}
