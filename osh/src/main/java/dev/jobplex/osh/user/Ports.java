package dev.jobplex.osh.user;

import dev.jobplex.engine.Interrupts;
import dev.jobplex.engine.RecordCursor;
import dev.jobplex.engine.RecordSink;
import dev.jobplex.engine.run.Failures;
import java.io.IOException;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * Stands between a user's code and the engine. A stop, or the failure of an operator downstream, is kept, so that the
 * user's code can neither swallow it nor be blamed for it.
 */
final class Ports {
    private final Thread owner = Thread.currentThread();
    private @Nullable Throwable failure;

    boolean next(RecordCursor cursor) {
        requireUsable();
        try {
            Interrupts.check();
            return cursor.next();
        } catch (IOException | RuntimeException | Error e) {
            throw ended(e);
        }
    }

    void write(RecordSink sink, byte[] data, int offset, int length) {
        requireUsable();
        try {
            Interrupts.check();
            sink.accept(data, offset, length);
        } catch (IOException | RuntimeException | Error e) {
            throw ended(e);
        }
    }

    /** A sink that throws no checked exception. */
    RecordSink guarded(RecordSink sink) {
        return (data, offset, length) -> write(sink, data, offset, length);
    }

    void rethrow() throws IOException {
        Failures.rethrow(failure);
    }

    private void requireUsable() {
        if (!owner.equals(Thread.currentThread())) {
            throw new IllegalStateException("only the thread that runs the operator may read and write");
        }
        if (failure != null) {
            throw ended(failure);
        }
    }

    private CancellationException ended(Throwable cause) {
        failure = cause;
        return new CancellationException("the flow has ended");
    }
}
