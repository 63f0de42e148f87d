package dev.jobplex.initiator;

import dev.jobplex.catalog.CatalogException;
import dev.jobplex.engine.Supervision;
import dev.jobplex.glm.Attempt;
import dev.jobplex.glm.Blocker;
import dev.jobplex.glm.Claim;
import dev.jobplex.glm.Enqueued;
import dev.jobplex.glm.Lifetime;
import dev.jobplex.glm.LockManager;
import dev.jobplex.glm.Mode;
import dev.jobplex.glm.Owner;
import dev.jobplex.glm.Resource;
import dev.jobplex.glm.Scope;
import dev.jobplex.spool.DatasetMemory.LockLimit;
import dev.jobplex.spool.JobId;
import dev.jobplex.spool.JobRecord;
import dev.jobplex.spool.JobState;
import dev.jobplex.spool.Spool;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;

/** The locks that last as long as one run of a job: SYSZJOBD, SYSZJOBN and SYSZDSN, in that order. */
final class JobLocks {
    private static final String DISPATCH = "dispatch";
    private static final String NAME = "name";
    private static final String DATASETS = "datasets";

    private static final Duration LONGEST_DEQ = Duration.ofSeconds(30);
    private static final Duration BETWEEN_TRIES = Duration.ofMillis(20);

    private final LockManager locks;
    private final Spool spool;
    private final Owner owner;
    private final LockReports reports;
    private final Map<String, Mode> held = new HashMap<>();
    private Map<String, String> clusters = Map.of();
    private Map<String, LockLimit> limits = Map.of();

    JobLocks(Services services, JobRecord job) {
        this(services, owner(job), new LockReports(services.store(), job));
    }

    /** For a step in no job. */
    JobLocks(Services services, Owner owner) {
        this(services, owner, new LockReports(services.store(), null));
    }

    private JobLocks(Services services, Owner owner, LockReports reports) {
        this.locks = services.locks();
        this.spool = services.spool();
        this.owner = owner;
        this.reports = reports;
    }

    static Owner owner(JobRecord job) {
        return new Owner(job.id().toString(), job.name(), job.run());
    }

    static Claim nameClaim(String jobName, JobClass jobClass) {
        return new Claim(
                Resource.jobName(jobName), jobClass.namesakesOverlap() ? Mode.SHARED : Mode.EXCLUSIVE, Scope.SYSTEMS);
    }

    Owner owner() {
        return owner;
    }

    /** Takes SYSZJOBN under SYSZJOBD, or nothing if a namesake has either. */
    boolean takeName(JobClass jobClass) {
        List<Claim> name = List.of(nameClaim(owner.jobName(), jobClass));
        List<Claim> dispatch = List.of(Claim.exclusive(Resource.dispatch(owner.jobName())));
        if (!locks.test(owner, name).granted()
                || !locks.tryEnq(owner, DISPATCH, dispatch, Lifetime.SESSION).granted()) {
            return false;
        }
        boolean taken = false;
        try {
            taken = locks.tryEnq(owner, NAME, name, Lifetime.JOB).granted();
            return taken;
        } finally {
            if (taken && !jobClass.namesakesOverlap()) {
                // Whoever wants SYSZJOBD would now be refused SYSZJOBN, so nobody waits for this DEQ.
                locks.deqWithNext(owner, DISPATCH);
            } else {
                locks.deq(owner, DISPATCH);
            }
        }
    }

    /** Whether no other job on this member holds one of these names locally. */
    boolean mayInherit(Map<String, Mode> claims) {
        return locks.mayInherit(owner, datasetClaims(claims));
    }

    /** Takes what the spool says that the job holds, ahead of all who wait; false if a local name is in use. */
    synchronized boolean inherit(JobClass jobClass, Map<String, Mode> claims) {
        imposeName(jobClass);
        boolean inherited = locks.inherit(owner, DATASETS, askingFor(claims));
        if (inherited) {
            reports.inherited(DATASETS, datasetClaims(claims));
        }
        return inherited;
    }

    /** Like {@link #inherit}, where all that others hold comes from the spool too. */
    synchronized void impose(JobClass jobClass, Map<String, Mode> claims) {
        imposeName(jobClass);
        locks.impose(owner, DATASETS, askingFor(claims));
        reports.inherited(DATASETS, datasetClaims(claims));
    }

    void imposeName(JobClass jobClass) {
        locks.impose(owner, NAME, List.of(nameClaim(owner.jobName(), jobClass)));
    }

    /** Notes which of the job's names are parts of clusters. Such a name is held together with its cluster. */
    synchronized void relate(Map<String, String> clusterOfPart) {
        clusters = Map.copyOf(clusterOfPart);
    }

    synchronized void limitTo(Map<String, LockLimit> byRules) {
        limits = Map.copyOf(byRules);
    }

    synchronized Map<String, LockLimit> limits() {
        return limits;
    }

    synchronized Map<String, Mode> withClusters(Map<String, Mode> named) {
        return DatasetClaims.withClusters(named, clusters);
    }

    synchronized Map<String, String> clusterOfPart() {
        return clusters;
    }

    synchronized Enqueued requestDatasets(Map<String, Mode> claims) {
        Enqueued request = request(DATASETS, askingFor(claims));
        // A request without global names has not taken that DEQ along.
        locks.deq(owner, DISPATCH);
        return request;
    }

    /** Takes the job's share of what its CONCURRENT set has been granted, and still holds. */
    synchronized void acceptDatasets(Map<String, Mode> claims) {
        locks.impose(owner, DATASETS, askingFor(claims));
        reports.granted(DATASETS, datasetClaims(claims));
    }

    void reportWaiting(Map<String, Mode> claims, List<Blocker> blockers) {
        reports.waiting(datasetClaims(claims), blockers);
    }

    /** A request that may wait. Its grant is reported before anybody else learns of it. */
    Enqueued request(String label, List<Claim> claims) {
        Enqueued request = locks.enq(owner, label, claims);
        if (request.grantedAtOnce()) {
            reports.granted(label, claims);
            return request;
        }
        reports.waiting(claims, locks.blockers(owner));
        var granted = request.granted().thenRun(() -> reports.granted(label, claims));
        return new Enqueued(request.key(), granted, false);
    }

    /** Ends these requests, in their order. */
    void free(List<String> labels) {
        reports.released(labels);
        locks.deq(owner, labels);
    }

    /** Notes the names as the job's, and gives them in the lock manager's terms. */
    private List<Claim> askingFor(Map<String, Mode> claims) {
        held.putAll(claims);
        return datasetClaims(claims);
    }

    static List<Claim> datasetClaims(Map<String, Mode> claims) {
        return claims.entrySet().stream()
                .map(claim -> datasetClaim(claim.getKey(), claim.getValue()))
                .toList();
    }

    /** Frees and downgrades data sets until only these and their clusters are left. */
    synchronized void shrinkTo(Map<String, Mode> named) {
        Map<String, Mode> claims = withClusters(named);
        List<Resource> freed = held.keySet().stream()
                .filter(name -> !claims.containsKey(name))
                .map(Resource::dataset)
                .toList();
        List<Resource> shared = held.keySet().stream()
                .filter(name -> held.get(name) == Mode.EXCLUSIVE && claims.get(name) == Mode.SHARED)
                .map(Resource::dataset)
                .toList();
        if (!freed.isEmpty()) {
            reports.releasedSome(DATASETS, freed);
            locks.release(owner, DATASETS, freed);
        }
        if (!shared.isEmpty()) {
            locks.downgrade(owner, DATASETS, shared);
        }
        freed.forEach(resource -> held.remove(resource.rname()));
        shared.forEach(resource -> held.put(resource.rname(), Mode.SHARED));
    }

    synchronized boolean holds(String name, Mode mode) {
        return held.get(name) == Mode.EXCLUSIVE || held.get(name) == mode;
    }

    /** Takes a generation that a relative number has resolved to, until the end of the job. */
    synchronized void takeGeneration(Supervision step, String name, Mode mode) throws CatalogException {
        if (!holds(name, mode)) {
            takeNow(step, name + " " + mode, datasetClaim(name, mode));
            held.put(name, mode);
        }
    }

    /** A request made while holding others is conditional, so that it cannot deadlock. */
    void takeNow(Supervision step, String label, Claim... claims) throws CatalogException {
        Attempt attempt = locks.tryEnq(owner, label, List.of(claims), Lifetime.JOB);
        // A DEQ follows the commit that ends a job, and the job that waited for that end may get here first.
        long deadline = System.nanoTime() + LONGEST_DEQ.toNanos();
        while (!attempt.granted() && haveEnded(attempt.blockers()) && System.nanoTime() - deadline < 0) {
            step.checkRunning();
            LockSupport.parkNanos(BETWEEN_TRIES.toNanos());
            attempt = locks.tryEnq(owner, label, List.of(claims), Lifetime.JOB);
        }
        if (!attempt.granted()) {
            throw inUse(claims[0].resource().rname(), attempt.blockers());
        }
        reports.granted(label, List.of(claims));
    }

    private boolean haveEnded(List<Blocker> blockers) {
        return !blockers.isEmpty()
                && blockers.stream()
                        .allMatch(blocker -> JobId.parse(blocker.owner().jobId())
                                .flatMap(spool::find)
                                .filter(job -> job.state() == JobState.ENDED)
                                .isPresent());
    }

    static CatalogException inUse(String name, List<Blocker> blockers) {
        return new CatalogException(
                CatalogException.Reason.IN_USE,
                blockers.isEmpty() ? name + " is in use by another job" : describe(blockers));
    }

    static String describe(List<Blocker> blockers) {
        int shown = 5;
        return blockers.stream().limit(shown).map(Blocker::toString).collect(Collectors.joining("; "))
                + (blockers.size() > shown ? "; and " + (blockers.size() - shown) + " more" : "");
    }

    static Claim datasetClaim(String name, Mode mode) {
        return new Claim(Resource.dataset(name), mode, Scope.SYSTEMS);
    }

    /** Frees every SYSZDSN and then SYSZJOBN. */
    void releaseAll() {
        reports.releasedAll();
        locks.deqAll(owner);
    }

    /** The same, with the member's next change of locks. */
    CompletableFuture<Void> releaseAllWithNext() {
        reports.releasedAll();
        return locks.deqAllWithNext(owner);
    }
}
