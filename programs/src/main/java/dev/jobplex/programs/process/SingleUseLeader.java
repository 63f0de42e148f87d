package dev.jobplex.programs.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jobplex.programs.Abend;
import dev.jobplex.programs.isolation.Sandbox;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A shell that is started for one launch. It can run as another user, and pass its own pipes to a conversation. */
final class SingleUseLeader implements Leader {
    private static final Logger LOG = LoggerFactory.getLogger(SingleUseLeader.class);

    private final Launch launch;
    private final Path reportFile;
    private final String script;
    private final Process shell;
    private final ProcessTree tree;

    SingleUseLeader(Supervisor supervisor, Launch launch, Path folder, Path scratch) throws IOException {
        Mark mark = supervisor.nextMark();
        Sandbox sandbox = launch.sandbox();
        this.launch = launch;
        reportFile = scratch.toAbsolutePath().resolve("process-report-" + mark.digits());
        script = Wrapper.once(launch, mark, folder, sandbox.lendGrowing(reportFile));
        long spawned = System.nanoTime();
        shell = supervisor.spawn(launch, mark, launch.streams().merged());
        Proc.Status status = Proc.status(shell.pid()).orElse(null);
        if (status == null) {
            shell.destroyForcibly();
            throw new Abend("S706", 4, "cannot start " + launch.name() + ": " + Wrapper.SHELL + " did not run");
        }
        tree = ProcessTree.under(status, mark, status.pid(), spawned, session -> false);
    }

    @Override
    public ProcessTree tree() {
        return tree;
    }

    @Override
    public OutputStream input() {
        return shell.getOutputStream();
    }

    @Override
    public InputStream output() {
        return shell.getInputStream();
    }

    @Override
    public InputStream error() {
        return shell.getErrorStream();
    }

    @Override
    public void begin() {
        try {
            input().write(script.getBytes(UTF_8));
            input().flush();
            if (launch.conversation() == null) {
                input().close();
            }
        } catch (IOException e) {
            LOG.debug("The shell ended before it had read its script; its exit status tells why", e);
        }
    }

    @Override
    public boolean awaitEnd(long millis) throws InterruptedException {
        return shell.waitFor(millis, TimeUnit.MILLISECONDS);
    }

    int awaitStatus() throws InterruptedException {
        return shell.waitFor();
    }

    @Override
    public Report report() throws IOException {
        launch.sandbox().follow();
        return Report.parse(shell.exitValue(), readReport());
    }

    private String readReport() {
        try (InputStream in = new FileInputStream(reportFile.toFile())) {
            return new String(in.readNBytes(Report.LONGEST), UTF_8);
        } catch (IOException e) {
            return "";
        }
    }

    @Override
    public void kill() {
        shell.toHandle().destroyForcibly();
    }

    @Override
    public List<Integer> end() {
        return tree.end();
    }
}
