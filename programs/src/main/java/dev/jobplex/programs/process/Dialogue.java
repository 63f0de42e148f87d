package dev.jobplex.programs.process;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;

/** A {@link Conversation} under way. */
final class Dialogue {
    private final CompletableFuture<Void> done;

    Dialogue(Executor executor, Conversation conversation, Leader leader, Runnable onFailure) {
        done = CompletableFuture.runAsync(() -> hold(conversation, leader), executor)
                .whenComplete((nothing, failure) -> {
                    if (failure != null) {
                        onFailure.run();
                    }
                });
    }

    private static void hold(Conversation conversation, Leader leader) {
        try (InputStream from = leader.output()) {
            conversation.hold(from, new Replies(leader.input()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits for the end, which follows that of the processes. */
    void finish() {
        done.exceptionally(failure -> null).join();
    }

    void checkSucceeded() throws IOException {
        try {
            done.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof UncheckedIOException failure && failure.getCause() != null) {
                throw failure.getCause();
            }
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
    }

    /** Drops what a dead process cannot read, since the way it died is the failure to report. */
    private static final class Replies extends OutputStream {
        private final OutputStream pipe;
        private boolean broken;

        Replies(OutputStream pipe) {
            this.pipe = pipe;
        }

        @Override
        public void write(int b) {
            write(new byte[] {(byte) b}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            try {
                if (!broken) {
                    pipe.write(bytes, offset, length);
                }
            } catch (IOException e) {
                broken = true;
            }
        }

        @Override
        public void flush() {
            try {
                pipe.flush();
            } catch (IOException e) {
                broken = true;
            }
        }
    }
}
