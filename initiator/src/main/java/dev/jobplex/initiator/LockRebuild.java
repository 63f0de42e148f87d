package dev.jobplex.initiator;

import dev.jobplex.spool.JobRecord;

/** Fills an empty lock space from the spool. The jobs are then taken over as if their holders had just died. */
public final class LockRebuild {
    private LockRebuild() {}

    /** Gives the services' lock manager the locks of every job that holds some. No incarnation may be live. */
    public static void run(Services standIn) {
        for (JobRecord job : standIn.spool().orphans()) {
            if (job.state().holdsLocks()) {
                new JobRun(standIn, job).standIn();
            }
        }
    }
}
