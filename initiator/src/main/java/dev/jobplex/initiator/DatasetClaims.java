package dev.jobplex.initiator;

import dev.jobplex.access.Authority;
import dev.jobplex.catalog.Generations;
import dev.jobplex.catalog.Intent;
import dev.jobplex.catalog.Protection;
import dev.jobplex.glm.Mode;
import dev.jobplex.jcl.model.DdEntry;
import dev.jobplex.jcl.model.DdStatement;
import dev.jobplex.jcl.model.DdTarget;
import dev.jobplex.jcl.model.Disp;
import dev.jobplex.jcl.model.Executable;
import dev.jobplex.jcl.model.Job;
import dev.jobplex.jcl.model.JobHeader;
import dev.jobplex.jcl.model.Step;
import dev.jobplex.spool.DatasetMemory;
import dev.jobplex.spool.DatasetMemory.LockLimit;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Decides which data set names a job must hold, and how. */
final class DatasetClaims {
    private DatasetClaims() {}

    /** The claims of a job whose steps before index {@code next} have ended. A relative generation claims its base. */
    static Map<String, Mode> at(Job job, JobClass jobClass, int next, DatasetMemory memory) {
        Map<String, Mode> whole = namedFrom(job, job.firstStep());
        Map<String, Mode> ahead = namedFrom(job, Math.max(next, job.firstStep()));
        boolean downgrade = mayDowngrade(jobClass.dsEnqShr(), job.header().dsEnqShr());
        Map<String, Mode> last = downgrade ? lastUses(job) : whole;
        Map<String, Mode> claims = new TreeMap<>();
        whole.forEach((name, mode) -> {
            if (mayBeDeletedAtJobEnd(memory.passed().get(name))) {
                claims.put(name, mode);
            } else if (ahead.containsKey(name) || !jobClass.freeEarly()) {
                claims.put(name, downgrade ? ahead.getOrDefault(name, last.getOrDefault(name, mode)) : mode);
            }
        });
        memory.sharedLocks().forEach(name -> addGeneration(claims, name, Mode.SHARED, whole));
        memory.exclusiveLocks().forEach(name -> addGeneration(claims, name, Mode.EXCLUSIVE, whole));
        return claims;
    }

    static Map<String, Mode> atStart(Job job) {
        return namedFrom(job, job.firstStep());
    }

    /** Adds the cluster of each path, alternate index or component, in the mode of that name. */
    static Map<String, Mode> withClusters(Map<String, Mode> named, Map<String, String> clusterOfPart) {
        Map<String, Mode> claims = new TreeMap<>(named);
        named.forEach((name, mode) -> add(claims, clusterOfPart.getOrDefault(name, name), mode));
        return claims;
    }

    /** The claims that the user's rules do not allow in full. */
    static Map<String, LockLimit> limits(Map<String, Mode> wanted, Authority user) {
        Protection rules = new UserProtection(user, line -> {});
        Map<String, LockLimit> limits = new TreeMap<>();
        wanted.forEach((name, mode) -> {
            String group = Generations.baseOf(name).orElse(name);
            Mode allowed = permitted(mode, intent -> rules.allows(intent, name) && rules.allows(intent, group));
            if (allowed != mode) {
                limits.put(name, allowed == null ? LockLimit.NOT_HELD : LockLimit.SHARED);
            }
        });
        return limits;
    }

    static Map<String, Mode> within(Map<String, LockLimit> limits, Map<String, Mode> wanted) {
        Map<String, Mode> claims = new TreeMap<>(wanted);
        limits.forEach((name, limit) -> {
            if (limit == LockLimit.SHARED) {
                claims.replace(name, Mode.SHARED);
            } else {
                claims.remove(name);
            }
        });
        return claims;
    }

    /** Only who may update a data set may keep others from it, and only who may read it holds it at all. */
    static @Nullable Mode permitted(Mode wanted, Predicate<Intent> allowed) {
        if (allowed.test(Intent.UPDATE)) {
            return wanted;
        }
        return allowed.test(Intent.READ) ? Mode.SHARED : null;
    }

    /**
     * The names that no other job may have before step {@code next}: those passed, and those used before it and again
     * later that the job may change, or whose generations it has counted.
     */
    static SortedSet<String> carriedOver(Job job, int next, DatasetMemory memory, Map<String, String> clusterOfPart) {
        Map<String, Mode> behind = new TreeMap<>();
        job.steps().subList(job.firstStep(), Math.max(next, job.firstStep())).stream()
                .map(step -> wholes(namedBy(step), clusterOfPart))
                .forEach(names -> names.forEach((name, mode) -> add(behind, name, mode)));
        SortedSet<String> carried = new TreeSet<>(memory.passed().keySet());
        wholes(namedFrom(job, next), clusterOfPart).forEach((name, mode) -> {
            Mode before = behind.get(name);
            boolean changes = before != null && (before == Mode.EXCLUSIVE || mode == Mode.EXCLUSIVE);
            if (changes || memory.generations().containsKey(name)) {
                carried.add(name);
            }
        });
        return carried;
    }

    /** Puts its group for each generation, and its cluster for each part of one. */
    private static Map<String, Mode> wholes(Map<String, Mode> named, Map<String, String> clusterOfPart) {
        Map<String, Mode> wholes = new TreeMap<>();
        named.forEach((name, mode) ->
                add(wholes, Generations.baseOf(name).orElse(clusterOfPart.getOrDefault(name, name)), mode));
        return wholes;
    }

    private static boolean mayBeDeletedAtJobEnd(DatasetMemory.@Nullable Passed passed) {
        return passed != null && (passed.createdByJob() || passed.abnormal() == Disp.Action.DELETE);
    }

    /** Keeps the base too: a job that got it now would find the generation locked, and fail where it should wait. */
    private static void addGeneration(Map<String, Mode> claims, String name, Mode mode, Map<String, Mode> whole) {
        add(claims, name, mode);
        Generations.baseOf(name)
                .filter(whole::containsKey)
                .ifPresent(base -> add(claims, base, whole.get(base) == Mode.SHARED ? Mode.SHARED : mode));
    }

    /** The mode in the last step that names each data set, which is what a downgraded lock stays at. */
    private static Map<String, Mode> lastUses(Job job) {
        Map<String, Mode> last = new TreeMap<>();
        job.steps().forEach(step -> last.putAll(namedBy(step)));
        return last;
    }

    static Mode mode(Disp disp) {
        return disp.status() == Disp.Status.SHR && !disp.namesDelete() ? Mode.SHARED : Mode.EXCLUSIVE;
    }

    private static boolean mayDowngrade(JobClass.DsEnqShr ofClass, JobHeader.DsEnqShr ofJob) {
        return switch (ofClass) {
            case DISALLOW -> false;
            case AUTO -> ofJob != JobHeader.DsEnqShr.DISALLOW;
            case ALLOW -> ofJob == JobHeader.DsEnqShr.ALLOW;
        };
    }

    private static Map<String, Mode> namedFrom(Job job, int first) {
        Map<String, Mode> names = new TreeMap<>();
        if (job.joblib() != null) {
            add(names, job.joblib());
        }
        for (Step step : job.steps().subList(first, job.steps().size())) {
            namedBy(step).forEach((name, mode) -> add(names, name, mode));
        }
        return names;
    }

    private static Map<String, Mode> namedBy(Step step) {
        Map<String, Mode> names = new TreeMap<>();
        step.dds().forEach(dd -> add(names, dd));
        if (step.program() instanceof Executable.InLibrary program
                && program.library() instanceof DdTarget.Permanent library) {
            add(names, library.name(), Mode.SHARED);
        }
        return names;
    }

    private static void add(Map<String, Mode> names, DdStatement dd) {
        for (DdEntry entry : dd.entries()) {
            if (entry.target() instanceof DdTarget.Permanent dataset) {
                add(names, dataset.name(), mode(entry.disp()));
            }
        }
    }

    private static void add(Map<String, Mode> names, String name, Mode mode) {
        names.merge(name, mode, (a, b) -> a == Mode.EXCLUSIVE ? a : b);
    }
}
