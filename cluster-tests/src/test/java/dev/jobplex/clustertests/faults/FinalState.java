package dev.jobplex.clustertests.faults;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a healed and quiet cluster holds. */
record FinalState(Map<Long, Outcome> jobs, Map<String, List<String>> datasets, Remains remains) {
    /** A job as a user sees it. The retcode is null if it has not ended. */
    record Outcome(@Nullable String retcode, List<@Nullable String> completions) {}

    /**
     * What is found without asking a member.
     *
     * @param locks the nodes of lock requests in ZooKeeper
     * @param files what is in the data folder
     * @param filesInUse the files that the catalog and the spool name
     */
    record Remains(List<String> locks, Set<String> files, Set<String> filesInUse) {
        boolean tidy() {
            return locks.isEmpty() && files.equals(filesInUse);
        }
    }
}
