package dev.jobplex.programs.process;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One launch's use of a {@link StandingShell}. The shell serves again only if the launch has left nothing behind. */
final class StandingLeader implements Leader {
    private final StandingShells shells;
    private final StandingShell shell;
    private final StandingShells.Idle before;
    private final String script;
    private final ProcessTree tree;
    private final InputStream output;
    private final InputStream error;
    private @Nullable Report report;
    private boolean killed;
    private boolean givenBack;

    StandingLeader(StandingShells shells, StandingShells.Idle idle, Mark mark, String script, boolean merged)
            throws IOException {
        this.shells = shells;
        this.shell = idle.shell();
        this.before = idle;
        this.script = script;
        long now = System.nanoTime();
        tree = ProcessTree.under(idle.status(), mark, Proc.lastPid(), now, shells::leadsSession);
        output = shell.openPipe(Wrapper.OUTPUT);
        try {
            error = merged ? InputStream.nullInputStream() : shell.openPipe(Wrapper.ERROR);
        } catch (IOException e) {
            output.close();
            throw e;
        }
    }

    @Override
    public ProcessTree tree() {
        return tree;
    }

    @Override
    public OutputStream input() {
        throw new IllegalStateException("a standing shell holds no conversation");
    }

    @Override
    public InputStream output() {
        return output;
    }

    @Override
    public InputStream error() {
        return error;
    }

    @Override
    public void begin() {
        shell.send(script);
    }

    @Override
    public boolean awaitEnd(long millis) throws InterruptedException {
        report = shell.awaitReport(millis).orElse(null);
        return report != null;
    }

    @Override
    public Report report() {
        return Objects.requireNonNull(report);
    }

    /** A step can be stopped after this program of it has ended, when the shell may be another step's. */
    @Override
    public synchronized void kill() {
        if (!givenBack) {
            killed = true;
            shell.kill();
        }
    }

    @Override
    public List<Integer> end() {
        boolean servesAgain = report != null
                && report.complete()
                && tree.leaderIfAlone()
                        .map(status -> StandingShells.Idle.of(shell, status))
                        .filter(before::bequeathsSameAs)
                        .map(this::giveBack)
                        .orElse(false);
        return servesAgain ? List.of() : tree.end();
    }

    private synchronized boolean giveBack(StandingShells.Idle now) {
        givenBack = !killed && shells.offer(now);
        return givenBack;
    }
}
