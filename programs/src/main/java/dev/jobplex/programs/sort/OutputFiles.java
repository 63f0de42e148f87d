package dev.jobplex.programs.sort;

import dev.jobplex.programs.Dd;
import dev.jobplex.programs.StepContext;
import dev.jobplex.programs.VsamFile;
import dev.jobplex.programs.isolation.HostFile;
import dev.jobplex.programs.vsam.ClusterOutput;
import dev.jobplex.programs.vsam.OpenRefused;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordReader;
import dev.jobplex.records.RecordWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Opens output DDs. One that is also an input is written to scratch, and replaced only when its writer is closed, so a
 * sort that fails halfway does not destroy its own input.
 */
final class OutputFiles implements Closeable {
    private final StepContext step;
    private final Control control;
    private final DdNames names;
    private final List<Dd> inputs;
    private final List<Closeable> cleanups = new ArrayList<>();

    OutputFiles(StepContext step, Control control, DdNames names, List<Dd> inputs) {
        this.step = step;
        this.control = control;
        this.names = names;
        this.inputs = inputs;
    }

    /** The sort's output DD, unless an OUTFIL has taken it. */
    Optional<Dd> sortout() {
        return names.outfils(step, control).anyMatch(names.output()::equals)
                ? Optional.empty()
                : step.dd(names.output());
    }

    Optional<Dd> dd(Outfil.Name name) {
        return step.dd(names.ofOutfil(step, name));
    }

    RecordWriter open(Dd dd, Layout preferred) throws IOException {
        if (dd.vsam().isPresent()) {
            return openCluster(dd.name(), dd.vsam().get(), preferred);
        }
        for (Dd input : inputs) {
            if (isSameFile(input, dd)) {
                return staged(dd, preferred);
            }
        }
        RecordWriter writer = dd.openOutput(preferred);
        // Left open, it would be closed when the step ends, over what a later sort has written.
        cleanups.add(writer);
        return writer;
    }

    private RecordWriter openCluster(String ddname, VsamFile file, Layout layout) throws IOException {
        String name = file.cluster().name();
        Options options = control.options();
        boolean reset = options.reset()
                && file.cluster().definition().reuse()
                && file.path().isEmpty();
        boolean alsoInput = inputs.stream()
                .flatMap(input -> input.vsam().stream())
                .anyMatch(input -> input.cluster().name().equals(name));
        if (alsoInput && !(reset && options.vsamInPlace() && control.task() == Control.Task.SORT)) {
            throw new SortError(
                    Ice.VSAM_OUTPUT,
                    ddname
                            + " IS ALSO THE INPUT, WHICH NEEDS A SORT, OPTION VSAMIO AND RESET, AND A CLUSTER WITH REUSE");
        }
        try {
            ClusterOutput output = ClusterOutput.open(file, layout, reset);
            cleanups.add(output::abandon);
            return output;
        } catch (OpenRefused e) {
            throw SortError.vsamOpen(Ice.VSAM_OUTPUT, ddname, e);
        }
    }

    private static boolean isSameFile(Dd input, Dd output) throws IOException {
        if (input.kind() == Dd.Kind.PATH && output.kind() == Dd.Kind.PATH) {
            Path from = HostFile.of(input).path();
            Path to = HostFile.of(output).path();
            return Files.exists(from) && Files.exists(to) && Files.isSameFile(from, to);
        }
        return output.kind() == Dd.Kind.DATASET && input.datasetName().equals(output.datasetName());
    }

    private RecordWriter staged(Dd dd, Layout preferred) throws IOException {
        Layout layout = dd.dcb().complete(preferred);
        Path file = Files.createTempFile(step.scratch(), dd.name(), "");
        cleanups.add(() -> Files.deleteIfExists(file));
        OutputStream stream = Files.newOutputStream(file);
        cleanups.add(stream);
        RecordWriter stage = RecordWriter.of(stream, layout);
        return new RecordWriter() {
            @Override
            public Layout layout() {
                return layout;
            }

            @Override
            public void write(byte[] data, int offset, int length) throws IOException {
                stage.write(data, offset, length);
            }

            @Override
            public void flush() throws IOException {
                stage.flush();
            }

            @Override
            public void close() throws IOException {
                stage.close();
                copy(file, layout, dd, preferred);
            }
        };
    }

    private static void copy(Path file, Layout layout, Dd dd, Layout preferred) throws IOException {

        try (RecordReader in = RecordReader.of(Files.newInputStream(file), layout)) {
            RecordWriter out = dd.openOutput(preferred);
            in.transferTo(out);
            out.close();
        }
    }

    /** Keeps what a failed sort has written, but drops what was staged, and what a cluster was given if its writer was not closed. */
    @Override
    public void close() throws IOException {
        for (Closeable cleanup : cleanups) {
            cleanup.close();
        }
    }
}
