package dev.jobplex.initiator;

import dev.jobplex.glm.Owner;
import dev.jobplex.spool.JobState;
import dev.jobplex.spool.Spool;
import dev.jobplex.store.StoreException;
import java.time.Duration;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The jobs that hold locks and do not move: the held ones, and those that no member has taken over. */
final class StalledJobs {
    private static final Logger LOG = LoggerFactory.getLogger(StalledJobs.class);

    private final Spool spool;
    private final long freshNanos;
    private Set<Owner> owners = Set.of();
    private long readAt;

    /** @param fresh how long one look at the spool serves all who ask */
    StalledJobs(Spool spool, Duration fresh) {
        this.spool = spool;
        this.freshNanos = fresh.toNanos();
        this.readAt = System.nanoTime() - freshNanos;
    }

    synchronized Set<Owner> owners() {
        if (System.nanoTime() - readAt >= freshNanos) {
            try {
                owners = Stream.concat(spool.inState(JobState.INTERRUPTED).stream(), spool.orphans().stream())
                        .filter(job -> job.state().holdsLocks())
                        .map(JobLocks::owner)
                        .collect(Collectors.toUnmodifiableSet());
            } catch (StoreException e) {
                LOG.debug("The last answer stands, so that waiting jobs keep their places", e);
            }
            readAt = System.nanoTime();
        }
        return owners;
    }
}
