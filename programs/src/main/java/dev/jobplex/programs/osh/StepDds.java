package dev.jobplex.programs.osh;

import dev.jobplex.osh.Environment;
import dev.jobplex.osh.Word;
import dev.jobplex.osh.files.Dds;
import dev.jobplex.osh.files.Destination;
import dev.jobplex.osh.files.Disk;
import dev.jobplex.osh.files.FileEnvironment;
import dev.jobplex.osh.files.Input;
import dev.jobplex.osh.files.RecordForm;
import dev.jobplex.programs.Dd;
import dev.jobplex.programs.DirectOutput;
import dev.jobplex.programs.StepContext;
import dev.jobplex.programs.isolation.HostFile;
import dev.jobplex.programs.process.TextRecords;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordFormat;
import dev.jobplex.records.RecordReader;
import dev.jobplex.records.RecordWriter;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The DDs of a step as files: stored ones as they are, and anything else through a copy in the step's scratch folder. */
record StepDds(StepContext step) implements Dds {
    private Dd find(Word name) {
        String ddname = Environment.ddName(name).orElseThrow();
        return step.dd(ddname).orElseThrow(() -> name.error("the step has no DD " + ddname));
    }

    @Override
    public String text(Word name, int mostBytes) throws IOException {
        return TextRecords.text(find(name), mostBytes, step);
    }

    @Override
    public Input input(Word name) throws IOException {
        Dd dd = find(name);
        try (RecordReader in = dd.openInput()) {
            if (isPlainFile(dd)) {
                return new Input(name.text(), List.of(Input.Part.of(StepHost.local(HostFile.of(dd), step))), null);
            }
            Optional<List<Path>> stored = dd.storedFiles(in.layout());
            List<Input.Part> parts = new ArrayList<>();
            for (Path file : stored.isPresent() ? stored.get() : List.of(staged(in))) {
                parts.add(Input.Part.of(file));
            }
            return new Input(name.text(), parts, RecordForm.of(in.layout()));
        }
    }

    /** A PATH with no record format is read and written as the same path in a script would be. */
    private static boolean isPlainFile(Dd dd) {
        RecordFormat recfm = dd.dcb().recfm();
        return dd.kind() == Dd.Kind.PATH && dd.dcb().lrecl() == 0 && (recfm == null || recfm == RecordFormat.LSEQ);
    }

    Path staged(RecordReader in) throws IOException {
        Path file = Files.createTempFile(step.scratch(), "input", "");
        try (RecordWriter out = RecordWriter.of(new FileOutputStream(file.toFile()), in.layout())) {
            in.transferTo(out);
        }
        return file;
    }

    @Override
    public Destination output(Word name, boolean extend, Layout wanted) throws IOException {
        Dd dd = find(name);
        boolean appends = extend || dd.appends();
        if (dd.kind() == Dd.Kind.INSTREAM) {
            throw name.error(name.text() + " is in-stream data, which cannot be written");
        } else if (dd.kind() == Dd.Kind.DUMMY) {
            return FileEnvironment.Nowhere.INSTANCE;
        } else if (extend && !dd.appends() && (dd.kind() == Dd.Kind.PATH || isReused(dd))) {
            throw name.error(name.text() + " is extended only under "
                    + (dd.kind() == Dd.Kind.PATH ? "PATHOPTS=OAPPEND" : "DISP=MOD"));
        } else if (isPlainFile(dd)) {
            return new PlainFile(dd, wanted);
        }
        try {
            Layout preferred = appends ? inStoredCodePage(dd, wanted) : wanted;
            return dd.openDirect(preferred, extend)
                    .<Destination>map(direct -> new Adopted(dd, direct, appends))
                    .orElseGet(() -> new Copied(dd, dd.dcb().complete(preferred)));
        } catch (IllegalArgumentException e) {
            throw name.error(name.text() + ": " + e.getMessage());
        }
    }

    private static boolean isReused(Dd dd) {
        return dd.vsam().filter(file -> file.cluster().definition().reuse()).isPresent();
    }

    private static Layout inStoredCodePage(Dd dd, Layout wanted) throws IOException {
        if (dd.kind() != Dd.Kind.DATASET
                || dd.vsam().isPresent()
                || !dd.libraries().isEmpty()) {
            return wanted;
        }
        try (RecordReader in = dd.openInput()) {
            return in.next() == null
                    ? wanted
                    : new Layout(wanted.recfm(), wanted.lrecl(), in.layout().codePage());
        }
    }

    private record Adopted(Dd dd, DirectOutput output, boolean appends) implements Destination {
        @Override
        public boolean continuesDd() throws IOException {
            if (!appends) {
                return false;
            }
            try (RecordReader in = dd.openInput()) {
                return in.next() != null;
            }
        }

        @Override
        public Optional<Layout> layout() {
            return Optional.of(output.layout());
        }

        @Override
        public Turn turn() {
            return Turn.ADOPT;
        }

        @Override
        public void take(List<Path> parts) throws IOException {
            output.store(parts);
        }
    }

    /** A DD that takes its records one by one, and may refuse one. */
    private interface Written extends Destination {
        Dd dd();

        @Override
        default Turn turn() {
            return dd().vsam().isPresent() ? Turn.COPY : Turn.APPEND;
        }

        @Override
        default boolean appends() {
            return dd().kind() == Dd.Kind.PATH && dd().appends();
        }

        @Override
        default boolean continuesDd() throws IOException {
            return appends() && HostFile.of(dd()).path().toFile().length() > 0;
        }
    }

    private record Copied(Dd dd, Layout stored) implements Written {
        @Override
        public Optional<Layout> layout() {
            return Optional.of(stored);
        }

        @Override
        public void take(List<Path> parts) throws IOException {
            try (RecordReader in =
                            RecordReader.of(new FileInputStream(Disk.join(parts).toFile()), stored);
                    RecordWriter out = dd.openOutput(stored)) {
                in.transferTo(out);
            }
        }
    }

    private record PlainFile(Dd dd, Layout preferred) implements Written {
        @Override
        public Optional<Layout> layout() {
            return Optional.empty();
        }

        @Override
        public void take(List<Path> parts) throws IOException {
            // Opening applies PATHOPTS.
            dd.openOutput(preferred).close();
            HostFile file = HostFile.of(dd);
            if (file.kind() == HostFile.Kind.REGULAR) {
                file.extend(Disk.join(parts));
            }
        }
    }
}
