package dev.jobplex.initiator;

import dev.jobplex.programs.Abend;
import dev.jobplex.programs.Dd;
import dev.jobplex.programs.VsamFile;
import dev.jobplex.records.Dcb;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordReader;
import dev.jobplex.records.RecordWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** One entry of a DD, from allocation to disposition. */
interface Allocation {
    static Abend deleted(StepScope scope, String ddName, String dataset) {
        return new Abend(
                "S213",
                4,
                "IEC143I 213-04 " + scope.place() + " " + ddName + " - " + dataset
                        + " was deleted after it was allocated");
    }

    Dd.Kind kind();

    Dcb dcb();

    default boolean appends() {
        return false;
    }

    /** The layout in which its records are read; empty if it has none and so fits any concatenation. */
    Optional<Layout> inputLayout();

    /** Gives records that fit {@link #inputLayout()} once padded. */
    RecordReader openInput() throws IOException;

    RecordWriter openOutput(Layout preferred) throws IOException;

    /** Gives a process its file, made at {@code place} unless it exists elsewhere. */
    Path expose(Path place) throws IOException;

    /** Of a data set or cluster. That of a temporary one is not the name that messages show. */
    default Optional<String> catalogName() {
        return Optional.empty();
    }

    default Optional<VsamFile> vsam() {
        return Optional.empty();
    }

    /** Called after an abend, before the step closes what its program left open. */
    default void abandonWriters() throws IOException {}

    /** Acts outside the step's transaction, once the step's start has been recorded. */
    default void begin() throws IOException {}

    /** Takes over what a process has left in one exposed file. Each program that a step calls has its own. */
    default void collect(Path exposed) throws IOException {}

    /** Applies the disposition, and returns the line that reports it. */
    default Optional<String> dispose(boolean abnormal) {
        return Optional.empty();
    }

    /** Acts outside the step's transaction, once that has been committed. */
    default void committed() throws IOException {}
}
