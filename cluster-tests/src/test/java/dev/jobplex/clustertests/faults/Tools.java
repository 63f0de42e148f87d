package dev.jobplex.clustertests.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jobplex.clustertests.Patience;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.awaitility.core.ConditionTimeoutException;

/** Running the system's programs, and letting time pass. */
final class Tools {
    private Tools() {}

    /** Runs a program that must succeed. */
    static void run(List<String> words, String input) {
        try {
            Process process =
                    new ProcessBuilder(words).redirectErrorStream(true).start();
            try (OutputStream in = process.getOutputStream()) {
                in.write(input.getBytes(UTF_8));
            }
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw new IOException(words + " failed: " + output + input);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void run(String... words) {
        run(List.of(words), "");
    }

    /** Waits for what may never happen, and says whether it did. */
    static boolean within(Duration limit, Callable<Boolean> condition) {
        try {
            Patience.await("a condition").atMost(limit).until(condition);
            return true;
        } catch (ConditionTimeoutException late) {
            return false;
        }
    }

    /** For how long a fault lasts, and for pacing; never to wait for an outcome. */
    static void pass(Duration time) {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted", e);
        }
    }

    static Thread background(String name, Runnable work) {
        var thread = new Thread(work, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
