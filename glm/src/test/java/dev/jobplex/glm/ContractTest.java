package dev.jobplex.glm;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The simulation's contract, on a real server with three members whose connections keep breaking. */
class ContractTest {
    private static final int MEMBERS = 3;
    private static final int CUTS = 6;

    @Test
    void exclusionFairnessAndProgressSurviveCutConnectionsTakeoversAndChangesOfTheLists() throws IOException {
        try (Plex plex = new Plex()) {
            List<Proxy> proxies = new ArrayList<>();
            Map<Holder, LockManager> members = new LinkedHashMap<>();
            for (int i = 0; i < MEMBERS; i++) {
                proxies.add(plex.proxy());
                Holder holder = Plex.holder("SYS" + i);
                members.put(holder, plex.join(holder, plex.through(proxies.get(i), Duration.ofMinutes(2)), Plex.SPACE));
            }
            try (Workload workload = new Workload(
                    members, holder -> LockManager.create(plex.zooKeeper.access(), Plex.SPACE, holder, Plex.RNLS))) {
                for (int cut = 0; cut < CUTS; cut++) {
                    workload.awaitJobs(300);
                    proxies.get(cut % MEMBERS).cut();
                    workload.changeRnls();
                }
                workload.finish();
            }
        }
    }
}
