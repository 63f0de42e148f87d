package dev.jobplex.programs.process;

import dev.jobplex.programs.Abend;
import dev.jobplex.programs.StepContext;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step's process, from its start until nothing of it is left. */
final class ProcessRun {
    private static final long POLL_MILLIS = 250;

    /** A measurement lists the processes of all steps, so the more there are, the less often each gets one. */
    private static final int MEASUREMENTS_A_POLL = 25;

    private final Supervisor supervisor;
    private final StepContext step;
    private final Launch launch;
    private final List<Pump> pumps = new ArrayList<>();
    private @Nullable Dialogue dialogue;

    ProcessRun(Supervisor supervisor, StepContext step, Launch launch) {
        this.supervisor = supervisor;
        this.step = step;
        this.launch = launch;
    }

    int run() throws IOException {
        Path folder = launch.folder() == null ? launch.sandbox().workingFolder(step.workingFolder()) : launch.folder();
        Leader leader = supervisor.lead(step, launch, folder);
        ProcessTree tree = leader.tree();
        Report report;
        List<Integer> survivors;
        try {
            step.supervision().meter(tree::cpuNanos);
            step.supervision().onStop(leader::kill);
            startPumps(leader);
            leader.begin();
            await(leader);
            report = leader.report();
            tree.leaderEnded(report.cpuNanos());
        } finally {
            survivors = leader.end();
            pumps.forEach(pump -> pump.finish(step.supervision()));
            if (dialogue != null) {
                dialogue.finish();
            }
            step.supervision().checkRunning();
        }
        supervisor.checkOpen();
        if (dialogue != null) {
            dialogue.checkSucceeded();
        }
        for (Pump pump : pumps) {
            pump.checkSucceeded();
        }
        if (!survivors.isEmpty()) {
            throw new Abend("SA03", 0, "processes " + survivors + " of this step cannot be ended");
        }
        return report.returnCode(launch.name());
    }

    private void startPumps(Leader leader) {
        Runnable abort = leader::kill;
        OutputStreams streams = launch.streams();
        Conversation conversation = launch.conversation();
        if (conversation == null) {
            pumps.add(Pump.start(supervisor.pumps(), leader.output(), streams.output(), abort));
        } else {
            dialogue = new Dialogue(supervisor.pumps(), conversation, leader, abort);
        }
        if (!streams.merged()) {
            pumps.add(Pump.start(supervisor.pumps(), leader.error(), streams.error(), abort));
        }
    }

    private void await(Leader leader) throws IOException {
        try {
            int unmeasured = 0;
            while (!leader.awaitEnd(POLL_MILLIS)) {
                if (++unmeasured * MEASUREMENTS_A_POLL >= supervisor.running()) {
                    unmeasured = 0;
                    leader.tree().measure();
                }
                launch.sandbox().follow();
                supervisor.keepWatch();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while " + launch.name() + " was running");
        }
    }
}
