package dev.jobplex.programs.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A shell in a session of its own that runs one program after another, each for the price of a fork. It reads scripts
 * from standard input, reports on standard output, and holds a new pair of pipes for each program.
 */
final class StandingShell {
    private static final Logger LOG = LoggerFactory.getLogger(StandingShell.class);

    private final Process process;
    private final BlockingQueue<Report> reports = new ArrayBlockingQueue<>(1);

    StandingShell(Process process) {
        this.process = process;
    }

    int pid() {
        return (int) process.pid();
    }

    /** Blocks until the shell has ended. */
    void readReports() {
        StringBuilder remarks = new StringBuilder();
        try (BufferedReader lines = process.inputReader(UTF_8)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                Optional<Report> report = Report.endingWith(line, remarks);
                if (report.isPresent()) {
                    deliver(report.get());
                    remarks.setLength(0);
                } else if (remarks.length() < Report.LONGEST) {
                    remarks.append(line).append('\n');
                }
            }
        } catch (IOException e) {
            LOG.debug("The pipe from a shell broke; its exit status tells why", e);
        }
        deliver(Report.parse(process.onExit().join().exitValue(), remarks.toString()));
    }

    private void deliver(Report report) {
        if (!reports.offer(report)) {
            kill();
        }
    }

    void send(String script) {
        try {
            OutputStream in = process.getOutputStream();
            in.write(script.getBytes(UTF_8));
            in.flush();
        } catch (IOException e) {
            LOG.debug("A shell ended before it had read its script; its exit status tells why", e);
        }
    }

    Optional<Report> awaitReport(long millis) throws InterruptedException {
        Report report = reports.poll(millis, TimeUnit.MILLISECONDS);
        // A child that waits to open its input keeps the pipe of a dead shell open.
        return report == null && !process.isAlive()
                ? Optional.of(Report.parse(process.exitValue(), ""))
                : Optional.ofNullable(report);
    }

    boolean isReady() {
        return process.isAlive() && reports.isEmpty();
    }

    /** Opens one of the next program's pipes, without what it holds so far: the here-document that it was made from. */
    InputStream openPipe(int descriptor) throws IOException {
        InputStream pipe = new FileInputStream("/proc/" + process.pid() + "/fd/" + descriptor);
        try {
            int stale = pipe.available();
            if (pipe.read(new byte[stale]) != stale) {
                throw new IOException("another process reads the pipe");
            }
            return pipe;
        } catch (IOException e) {
            pipe.close();
            throw e;
        }
    }

    void kill() {
        process.toHandle().destroyForcibly();
    }
}
