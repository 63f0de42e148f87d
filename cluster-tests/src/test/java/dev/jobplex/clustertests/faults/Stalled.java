package dev.jobplex.clustertests.faults;

/** The cluster does not do what a run needs in order to go on. What has happened so far is still checked. */
final class Stalled extends RuntimeException {
    private static final long serialVersionUID = 1;

    Stalled(String message) {
        super(message);
    }
}
