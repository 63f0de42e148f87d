package dev.jobplex.programs.tso;

import dev.jobplex.programs.Abend;
import dev.jobplex.programs.Dd;
import dev.jobplex.programs.StepContext;
import dev.jobplex.records.CodePage;
import dev.jobplex.records.Dcb;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordReader;
import dev.jobplex.records.RecordWriter;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A DD whose records come from the session or go to it: {@code DATASET(*)}, or the SYSIN and SYSPRINT of IDCAMS. */
final class LinesDd implements Dd {
    interface Source {
        /** Null at the end. */
        @Nullable
        String next() throws IOException;

        static Source of(Stream<String> lines) {
            Iterator<String> rest = lines.iterator();
            return () -> rest.hasNext() ? rest.next() : null;
        }
    }

    interface Sink {
        void accept(String line) throws IOException;
    }

    private final StepContext step;
    private final String name;
    private final Supplier<Source> sources;
    private final @Nullable Sink sink;
    private final CodePage codePage;
    private @Nullable Path exposed;

    private LinesDd(StepContext step, String name, Supplier<Source> sources, @Nullable Sink sink) {
        this.step = step;
        this.name = name;
        this.sources = sources;
        this.sink = sink;
        this.codePage = step.site().codePage();
    }

    /** Its exposed file starts empty, since nothing tells how much of the source a process would read. */
    static LinesDd twoWay(StepContext step, String name, Source source, Sink sink) {
        return new LinesDd(step, name, () -> source, sink);
    }

    static LinesDd input(StepContext step, String name, List<String> lines) {
        return new LinesDd(step, name, () -> Source.of(lines.stream()), null);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Kind kind() {
        return sink == null ? Kind.INSTREAM : Kind.SYSOUT;
    }

    @Override
    public Optional<String> datasetName() {
        return Optional.empty();
    }

    @Override
    public Dcb dcb() {
        return Dcb.UNKNOWN;
    }

    @Override
    public boolean appends() {
        return sink != null;
    }

    @Override
    public RecordReader openInput() {
        Source source = sources.get();
        Layout layout = Layout.lines(codePage);
        return new SuppliedRecords(layout, () -> {
            String line = source.next();
            return line == null ? null : RecordText.of(codePage).encode(line);
        });
    }

    @Override
    public RecordWriter openOutput(Layout preferred) {
        Sink to = sink;
        if (to == null) {
            throw new Abend("S013", 0x1C, "IEC141I 013-1C " + name + " - in-stream data cannot be written");
        }
        RecordText text = RecordText.of(preferred.codePage());
        return new RecordWriter() {
            @Override
            public Layout layout() {
                return preferred;
            }

            @Override
            public void write(byte[] data, int offset, int length) throws IOException {
                int control = preferred.recfm().hasAsaControl() ? Math.min(1, length) : 0;
                to.accept(text.decode(Arrays.copyOfRange(data, offset + control, offset + length))
                        .stripTrailing());
            }

            @Override
            public void print(String line) throws IOException {
                to.accept(text.decode(preferred.codePage().encode(line)));
            }

            @Override
            public void flush() {}

            @Override
            public void close() {}
        };
    }

    @Override
    public synchronized Path expose() throws IOException {
        if (exposed == null) {
            exposed = Files.createTempFile(step.scratch(), "lines", "");
            if (sink == null) {
                try (RecordReader in = openInput();
                        RecordWriter out = RecordWriter.of(Files.newOutputStream(exposed), in.layout())) {
                    in.transferTo(out);
                }
            }
        }
        return exposed;
    }

    /** Passes on what a process has written in the exposed file, and removes the file. */
    synchronized void drain() throws IOException {
        Path file = exposed;
        exposed = null;
        if (file == null || !Files.isRegularFile(file)) {
            return;
        }
        if (sink != null) {
            try (RecordReader in = RecordReader.of(new FileInputStream(file.toFile()), Layout.lines(codePage))) {
                for (String line = RecordText.next(in); line != null; line = RecordText.next(in)) {
                    sink.accept(line);
                }
            }
        }
        Files.delete(file);
    }
}
