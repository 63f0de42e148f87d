package dev.jobplex.programs.cobol;

import dev.jobplex.catalog.Cluster;
import java.util.HashMap;
import java.util.Map;

/** Numbers the versions of clusters, so that the launcher can tell whether the one it holds is still the step's. */
final class ClusterVersions {
    private final Map<Cluster, Integer> numbers = new HashMap<>();

    int of(Cluster cluster) {
        return numbers.computeIfAbsent(cluster, added -> numbers.size());
    }
}
