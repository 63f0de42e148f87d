package dev.jobplex.clustertests;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Jobplex or a peer, ready to run rounds of jobs in eight slots. */
interface JobRunner {
    /** Processor milliseconds a job; "others" are the members' children, ZooKeeper and PostgreSQL. */
    record Cost(double members, double others, double client) {}

    /** @param cost known only of Jobplex */
    record Round(double perSecond, @Nullable Cost cost) {}

    /** Times the jobs from the first submit to the last end, and then checks that each has succeeded. */
    Round round() throws IOException, InterruptedException;

    /** Whether Java's compilers have had their time. */
    default boolean isWarm() {
        return true;
    }
}
