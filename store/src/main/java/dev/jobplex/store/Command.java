package dev.jobplex.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.List;

/** A program that has run to its end. */
record Command(boolean succeeded, String output) {
    /** The program sees none of the caller's PG variables or secrets, and speaks English. */
    static ProcessBuilder prepare(List<String> words) {
        ProcessBuilder builder = new ProcessBuilder(words).redirectErrorStream(true);
        builder.environment().keySet().retainAll(List.of("PATH", "LD_LIBRARY_PATH", "TZ"));
        builder.environment().merge("PATH", "/usr/bin:/bin:/usr/sbin:/sbin", (own, usual) -> own + ":" + usual);
        return builder;
    }

    static Command run(List<String> words, String input) throws IOException {
        Process process = prepare(words).start();
        try (InputStream out = process.getInputStream()) {
            try (OutputStream in = process.getOutputStream()) {
                in.write(input.getBytes(UTF_8));
            }
            String output = new String(out.readAllBytes(), UTF_8).strip();
            return new Command(process.waitFor() == 0, output);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for a program");
        } finally {
            process.destroy();
        }
    }

    void require(String failure) throws IOException {
        if (!succeeded) {
            throw new IOException(failure + ": " + output);
        }
    }
}
