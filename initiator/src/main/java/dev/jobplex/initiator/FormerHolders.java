package dev.jobplex.initiator;

import dev.jobplex.glm.Holder;
import dev.jobplex.glm.Owner;
import dev.jobplex.spool.JobId;
import dev.jobplex.spool.JobRecord;
import dev.jobplex.spool.Roster;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Clears ZooKeeper of the incarnations that have ended. Their requests must be looked up before the roster is read: a
 * holder that has a request and then no row has ended.
 */
final class FormerHolders {
    /** A member makes its fence before its row, so a fence that nothing else is known of gets this long. */
    private static final Duration JOINING = Duration.ofMinutes(2);

    private final Services services;
    private final ActiveJobs active;
    private Set<String> wereLive = Set.of();
    private Set<String> expelled = Set.of();
    private Set<Holder> unexplained = Set.of();
    private long surveyed = System.nanoTime();

    FormerHolders(Services services, ActiveJobs active) {
        this.services = services;
        this.active = active;
    }

    /** Takes away their fences, so that they change no lock again and learn that they are out. */
    void expel(List<JobRecord> orphans, Set<Holder> withRequests, List<Roster.Live> live) {
        Set<String> liveIds = ids(live);
        Set<String> ended = new HashSet<>(wereLive);
        orphans.stream().map(JobRecord::holder).filter(Objects::nonNull).forEach(ended::add);
        withRequests.forEach(holder -> ended.add(holder.incarnation()));
        ended.removeAll(liveIds);
        boolean survey = System.nanoTime() - surveyed > JOINING.toNanos();
        if (survey || !expelled.containsAll(ended)) {
            Set<Holder> rowless = new HashSet<>(services.locks().holders());
            rowless.removeIf(holder -> liveIds.contains(holder.incarnation()));
            rowless.stream()
                    .filter(holder -> ended.contains(holder.incarnation()) || (survey && unexplained.contains(holder)))
                    .forEach(services.locks()::expel);
            if (survey) {
                unexplained = rowless;
                surveyed = System.nanoTime();
            }
        }
        expelled = ended;
        wereLive = liveIds;
    }

    /** Ends their requests, except those that guard a job which nobody has taken over yet. */
    void evict(Map<Holder, Set<Owner>> requests, List<Roster.Live> live) {
        boolean freed = false;
        for (Holder holder : ended(requests, live)) {
            for (Owner owner : requests.getOrDefault(holder, Set.of())) {
                if (!mustBeGuarded(owner)) {
                    services.locks().evict(holder, owner);
                    freed = true;
                }
            }
        }
        if (freed) {
            services.spool().work().raise();
        }
    }

    /** Ends their requests for a job whose locks this member now holds itself. */
    void evict(Owner owner) {
        Map<Holder, Set<Owner>> requests = services.locks().otherHolders();
        for (Holder holder : ended(requests, services.spool().liveMembers())) {
            if (requests.getOrDefault(holder, Set.of()).contains(owner)) {
                services.locks().evict(holder, owner);
            }
        }
    }

    private boolean mustBeGuarded(Owner owner) {
        return JobId.parse(owner.jobId())
                .filter(id -> active.find(id).filter(JobRun::holdsItsLocks).isEmpty())
                .flatMap(services.spool()::find)
                .filter(job -> job.state().holdsLocks() && job.run() == owner.run())
                .isPresent();
    }

    private static List<Holder> ended(Map<Holder, Set<Owner>> requests, List<Roster.Live> live) {
        Set<String> liveIds = ids(live);
        return requests.keySet().stream()
                .filter(holder -> !liveIds.contains(holder.incarnation()))
                .toList();
    }

    private static Set<String> ids(List<Roster.Live> live) {
        return live.stream().map(Roster.Live::id).collect(Collectors.toSet());
    }
}
