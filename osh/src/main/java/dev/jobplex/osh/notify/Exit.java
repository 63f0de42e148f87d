package dev.jobplex.osh.notify;

import dev.jobplex.osh.Processes.Companion;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Carries events to a user's exit, in order, on a thread of its own. Whatever the exit does, no method throws, only
 * {@link #finish} waits, and that no longer than its patience.
 */
final class Exit {
    private static final int MOST_WAITING = 250_000;
    private static final Duration PATIENCE_AFTER_A_CANCEL = Duration.ofSeconds(2);

    interface Starter {
        Companion start() throws IOException;
    }

    /** How events are written to the process. */
    enum Wire {
        JSON_LINES,
        OBJECTS
    }

    private final Starter starter;
    private final Wire wire;
    private final Duration patience;
    private final Consumer<String> log;
    private final BlockingQueue<Event> waiting = new LinkedBlockingQueue<>();
    private final Thread carrier = new Thread(this::carry, "notify-exit");
    private @Nullable Companion process;
    private volatile @Nullable String badEnd;
    private volatile boolean over;
    private long dropped;

    Exit(Starter starter, Wire wire, Duration patience, Consumer<String> log) {
        this.starter = starter;
        this.wire = wire;
        this.patience = patience;
        this.log = log;
    }

    void start() {
        try {
            process = starter.start();
            carrier.setDaemon(true);
            carrier.start();
        } catch (IOException e) {
            over = true;
            log.accept("it could not be started: " + e.getMessage());
        }
    }

    /** One thread at a time may call it. {@code TERMINATE} is the last. */
    void offer(Event event) {
        if (over) {
            return;
        }
        if (waiting.size() < MOST_WAITING || event.kind() == Event.Kind.TERMINATE) {
            waiting.add(event);
        } else {
            dropped++;
        }
    }

    private void carry() {
        Companion exit = Objects.requireNonNull(process);
        boolean delivered = true;
        try {
            try (OutputStream input = exit.input()) {
                write(input);
            } catch (IOException closedItsInput) {
                delivered = false;
            }
            over = true;
            int status = exit.await();
            if (status != 0 || !delivered) {
                badEnd = "it ended with status " + status + (delivered ? "" : " before it had read every event");
            }
        } catch (InterruptedException e) {
            over = true;
        }
    }

    private void write(OutputStream input) throws IOException, InterruptedException {
        ObjectOutputStream objects = wire == Wire.OBJECTS ? new ObjectOutputStream(input) : null;
        Event event;
        do {
            event = waiting.take();
            if (objects == null) {
                input.write((event.json() + "\n").getBytes(StandardCharsets.US_ASCII));
                input.flush();
            } else {
                objects.writeObject(event.kind().code);
                objects.writeObject(event.fields());
                objects.reset();
                objects.flush();
            }
        } while (event.kind() != Event.Kind.TERMINATE);
    }

    /** Lets the exit handle what it has been offered, and then ends it. */
    void finish() {
        if (process == null) {
            return;
        }
        boolean interrupted = Thread.interrupted();
        Duration wait = interrupted ? Collections.min(List.of(patience, PATIENCE_AFTER_A_CANCEL)) : patience;
        try {
            carrier.join(wait.toMillis());
        } catch (InterruptedException e) {
            interrupted = true;
        }
        boolean abandoned = carrier.isAlive();
        // This also logs the last of what it has printed, which belongs before the word on its end.
        process.kill();
        if (abandoned) {
            carrier.interrupt();
            log.accept("it was still running " + wait.toSeconds() + " s after the flow had ended, and was killed");
        } else if (badEnd != null) {
            log.accept(badEnd);
        }
        if (dropped > 0) {
            log.accept("it fell " + MOST_WAITING + " events behind, so " + dropped + " were not sent to it");
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
