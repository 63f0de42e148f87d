package dev.jobplex.clustertests;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Jobplex in the rounds of jobs: one member by itself, or a cluster of three. */
final class MemberRunner {
    /** So many jobs at a time, of which the first {@code warmUps} bursts, of whichever kind, are not judged. */
    record Bursts(int jobs, int warmUps) {}

    private static final List<String> CLUSTER = List.of("SYSA", "SYSB", "SYSC");
    private static final int INITIATORS_EACH = 3;

    private final JobLoad load;
    private final Api api;
    private final Bursts bursts;
    private final List<ProcessHandle> members;
    private final Supplier<List<ProcessHandle>> allProcesses;
    private int burstsRun;

    private MemberRunner(List<Api> apis, Bursts bursts, List<ProcessHandle> members, Supplier<List<ProcessHandle>> all)
            throws IOException, InterruptedException {
        this.load = new JobLoad(apis, bursts.jobs());
        this.api = apis.get(0);
        this.bursts = bursts;
        this.members = members;
        this.allProcesses = all;
    }

    static MemberRunner embedded(Site site, Bursts bursts) throws IOException, InterruptedException {
        Api api = site.start(JobLoad.SLOTS);
        ProcessHandle member = site.member();
        return new MemberRunner(
                List.of(api),
                bursts,
                List.of(member),
                () -> Stream.concat(Stream.of(member), member.descendants()).toList());
    }

    static MemberRunner clustered(LocalCluster cluster, Bursts bursts) throws IOException, InterruptedException {
        cluster.up(CLUSTER.size(), INITIATORS_EACH);
        List<Api> apis = new ArrayList<>();
        List<ProcessHandle> members = new ArrayList<>();
        for (String name : CLUSTER) {
            apis.add(cluster.api(name));
            members.add(cluster.process(name));
        }
        return new MemberRunner(apis, bursts, members, cluster::processes);
    }

    JobRunner running(String program) {
        return new JobRunner() {
            @Override
            public Round round() throws IOException, InterruptedException {
                return burst(program);
            }

            @Override
            public boolean isWarm() {
                return burstsRun >= bursts.warmUps();
            }
        };
    }

    /** Runs what is left of the warm-up, and gives the first member's port. */
    Api warmed() throws IOException, InterruptedException {
        for (; burstsRun < bursts.warmUps(); burstsRun++) {
            load.runUntimed(burstsRun % 2 == 0 ? JobLoad.IEFBR14 : JobLoad.SHELL);
        }
        return api;
    }

    private JobRunner.Round burst(String program) throws IOException, InterruptedException {
        int jobs = bursts.jobs();
        burstsRun++;
        try (JobLoad.Burst burst = load.prepare(program)) {
            List<ProcessHandle> client = List.of(ProcessHandle.current());
            double allBefore = Usage.processorSecondsWithEnded(allProcesses.get());
            double membersBefore = Usage.processorSeconds(members);
            double clientBefore = Usage.processorSeconds(client);
            double seconds = Figures.secondsOf(burst::run);
            double inClient = Usage.processorSeconds(client) - clientBefore;
            double inMembers = Usage.processorSeconds(members) - membersBefore;
            double inOthers = Usage.processorSecondsWithEnded(allProcesses.get()) - allBefore - inMembers;
            burst.check();
            return new JobRunner.Round(
                    jobs / seconds,
                    new JobRunner.Cost(
                            1e3 * inMembers / jobs, 1e3 * Math.max(0, inOthers) / jobs, 1e3 * inClient / jobs));
        }
    }
}
