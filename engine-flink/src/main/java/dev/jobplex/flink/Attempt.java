package dev.jobplex.flink;

import dev.jobplex.engine.run.Failures;
import dev.jobplex.engine.run.Runner;
import dev.jobplex.engine.run.Signal;
import dev.jobplex.engine.score.Score;
import dev.jobplex.flink.Mail.Collect;
import dev.jobplex.flink.Mail.Delivery;
import dev.jobplex.flink.Mail.Ending;
import dev.jobplex.flink.Mail.Letter;
import dev.jobplex.flink.Mail.Phase;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One job of Flink's, seen from the conductor. Closing it ends the job. */
final class Attempt implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Attempt.class);
    private static final Duration POLL = Duration.ofMillis(30);
    private static final Duration GREETING = Duration.ofMillis(600);
    private static final Duration LONGEST_CANCEL = Duration.ofSeconds(30);

    /** The job has ended, or is out of reach, through no fault of a player. */
    static final class Lost extends Exception {
        private static final long serialVersionUID = 1L;

        Lost(String why) {
            super(why, null, false, false);
        }
    }

    private final FlinkCluster cluster;
    private final JobGraph job;
    private final List<ByteArrayOutputStream> parcels;
    private final Map<Score.Seat, Long> charged = new HashMap<>();
    private boolean mayBeRunning;
    private volatile long lastAnswer;
    private long received;
    private int ended;

    Attempt(FlinkCluster cluster, JobGraph job, int sections) {
        this.cluster = cluster;
        this.job = job;
        parcels = Stream.generate(ByteArrayOutputStream::new).limit(sections).toList();
    }

    /** Returns once every section has its slot. */
    void start(List<Path> jars, Duration patience) throws IOException, InterruptedException, Lost {
        mayBeRunning = true;
        try {
            cluster.submit(job, jars);
        } catch (FlinkCluster.NoAnswer e) {
            throw new Lost(String.valueOf(e.getMessage()));
        }
        long submitted = System.nanoTime();
        lastAnswer = submitted;
        while (collect(Phase.GATHERING).phase() == Phase.GATHERING) {
            if (System.nanoTime() - submitted > patience.toNanos()) {
                throw new Lost("not all of them had a slot after " + patience.toSeconds() + " s");
            }
        }
    }

    /** Returns once every player has ended and the listener has heard all, or throws what a player threw. */
    void follow(Runner.Listener listener, AtomicLong cpuNanos) throws IOException, InterruptedException, Lost {
        var greeter = new Thread(this::greetWhileBusy, "greeter " + job.getName());
        greeter.setDaemon(true);
        greeter.start();
        try {
            while (ended < parcels.size()) {
                for (Letter letter : collect(Phase.PLAYING).letters()) {
                    received++;
                    parcels.get(letter.section()).writeBytes(letter.bytes());
                    if (letter.isLastPart()) {
                        read(parcels.get(letter.section()), listener, cpuNanos);
                    }
                }
            }
        } finally {
            greeter.interrupt();
        }
        try {
            cluster.ask(job.getJobID(), Mailbox.NAME, new Collect(received, Phase.DISMISSED));
            mayBeRunning = false;
        } catch (FlinkCluster.NoAnswer e) {
            LOG.debug("{} has done its work, and is cancelled", job.getJobID(), e);
        }
    }

    /** A listener may take long, as when it calls a user's exit, and the job must not take that for a lost conductor. */
    private void greetWhileBusy() {
        try {
            while (true) {
                Thread.sleep(GREETING.toMillis());
                if (System.nanoTime() - lastAnswer > GREETING.toNanos()) {
                    greet();
                }
            }
        } catch (InterruptedException over) {
            Thread.currentThread().interrupt();
        }
    }

    private void greet() throws InterruptedException {
        try {
            cluster.ask(job.getJobID(), Mailbox.NAME, new Mail.Greeting());
            lastAnswer = System.nanoTime();
        } catch (IOException e) {
            LOG.debug("{} does not answer", job.getJobID(), e);
        }
    }

    private void read(ByteArrayOutputStream parcel, Runner.Listener listener, AtomicLong cpuNanos) throws IOException {
        Object content = Parcels.open(parcel.toByteArray());
        parcel.reset();
        if (content instanceof Ending ending) {
            Failures.rethrow(ending.cause().orElse(null));
            ended++;
            return;
        }
        if (content instanceof Signal.Figures figures) {
            var player = new Score.Seat(figures.stage(), figures.partition());
            long more = Math.max(0, figures.cpuNanos() - charged.getOrDefault(player, 0L));
            charged.merge(player, more, Long::sum);
            cpuNanos.addAndGet(more);
        }
        listener.hear((Signal) content);
    }

    /** Bears with a JobManager that does not answer for as long as the job would bear with the conductor. */
    private Delivery collect(Phase seen) throws IOException, InterruptedException, Lost {
        while (true) {
            try {
                var delivery = (Delivery) cluster.ask(job.getJobID(), Mailbox.NAME, new Collect(received, seen));
                lastAnswer = System.nanoTime();
                return delivery;
            } catch (FlinkCluster.NoAnswer e) {
                requireNotEnded();
                if (System.nanoTime() - lastAnswer
                        > cluster.access().failureTimeout().toNanos()) {
                    throw new Lost(String.valueOf(e.getMessage()));
                }
                Thread.sleep(POLL.toMillis());
            }
        }
    }

    private void requireNotEnded() throws IOException, InterruptedException, Lost {
        try {
            if (cluster.hasEnded(job.getJobID())) {
                mayBeRunning = false;
                throw new Lost(cluster.failure(job.getJobID()).orElse("its job was cancelled in Flink"));
            }
        } catch (FlinkCluster.NotFound e) {
            mayBeRunning = false;
            throw new Lost("the JobManager was restarted");
        } catch (FlinkCluster.NoAnswer e) {
            LOG.debug("{} may be running", job.getJobID(), e);
        }
    }

    /** Waits for the tasks to end, so that none writes a file after the step. Without a JobManager they end by themselves. */
    @Override
    public void close() {
        boolean interrupted = Thread.interrupted();
        boolean told = false;
        long began = System.nanoTime();
        while (mayBeRunning && System.nanoTime() - began < LONGEST_CANCEL.toNanos()) {
            try {
                if (cluster.hasEnded(job.getJobID())) {
                    break;
                }
                told = told || cancel();
                Thread.sleep(POLL.toMillis());
            } catch (InterruptedException e) {
                interrupted = true;
            } catch (IOException e) {
                break;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean cancel() throws IOException, InterruptedException {
        try {
            cluster.cancel(job.getJobID());
            return true;
        } catch (FlinkCluster.NoAnswer endingAlready) {
            return false;
        }
    }
}
