package dev.jobplex.clustertests;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Jobplex in the rounds of jobs: one member by itself, or a cluster of three. */
final class MemberRunner {
    private static final List<String> CLUSTER = List.of("SYSA", "SYSB", "SYSC");
    private static final int INITIATORS_EACH = 3;

    private final JobLoad load;
    private final int jobs;
    private final List<ProcessHandle> members;
    private final Supplier<List<ProcessHandle>> allProcesses;

    private MemberRunner(List<Api> apis, int jobs, List<ProcessHandle> members, Supplier<List<ProcessHandle>> all)
            throws IOException, InterruptedException {
        this.load = new JobLoad(apis, jobs);
        this.jobs = jobs;
        this.members = members;
        this.allProcesses = all;
    }

    static MemberRunner embedded(Site site, int jobs) throws IOException, InterruptedException {
        Api api = site.start(JobLoad.SLOTS);
        ProcessHandle member = site.member();
        return new MemberRunner(
                List.of(api),
                jobs,
                List.of(member),
                () -> Stream.concat(Stream.of(member), member.descendants()).toList());
    }

    static MemberRunner clustered(LocalCluster cluster, int jobs) throws IOException, InterruptedException {
        cluster.up(CLUSTER.size(), INITIATORS_EACH);
        List<Api> apis = new ArrayList<>();
        List<ProcessHandle> members = new ArrayList<>();
        for (String name : CLUSTER) {
            apis.add(cluster.api(name));
            members.add(cluster.process(name));
        }
        return new MemberRunner(apis, jobs, members, cluster::processes);
    }

    JobRunner running(String program) {
        return () -> round(program);
    }

    private JobRunner.Round round(String program) throws IOException, InterruptedException {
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
