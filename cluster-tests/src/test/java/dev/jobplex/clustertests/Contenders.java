package dev.jobplex.clustertests;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The member and the Slurm that the parts jobs and latency share. Each starts when it is first asked for. */
final class Contenders implements AutoCloseable {
    private final Site memberSite = new Site();
    private final Site slurmSite = new Site();
    private final MemberRunner.Bursts bursts;
    private @Nullable MemberRunner member;
    private @Nullable Slurm slurm;
    private boolean slurmTried;

    Contenders(MemberRunner.Bursts bursts) throws IOException {
        this.bursts = bursts;
    }

    MemberRunner.Bursts bursts() {
        return bursts;
    }

    MemberRunner member() throws IOException, InterruptedException {
        if (member == null) {
            member = MemberRunner.embedded(memberSite, bursts);
        }
        return member;
    }

    Slurm slurm() throws IOException, InterruptedException {
        if (!slurmTried) {
            slurmTried = true;
            slurm = new Slurm(slurmSite);
        }
        if (slurm == null) {
            throw new IOException("Slurm has not started");
        }
        return slurm;
    }

    @Override
    public void close() throws IOException {
        try (memberSite;
                slurmSite) {
            if (member != null) {
                // A profiler writes its file only if the member ends by itself.
                memberSite.member().destroy();
                Processes.awaitEnd(memberSite.member());
            }
        }
    }
}
