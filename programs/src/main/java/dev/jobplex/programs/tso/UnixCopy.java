package dev.jobplex.programs.tso;

import static dev.jobplex.programs.tso.Keyword.BINARY;
import static dev.jobplex.programs.tso.Keyword.CONVERT;
import static dev.jobplex.programs.tso.Keyword.FROM1047;
import static dev.jobplex.programs.tso.Keyword.INDD;
import static dev.jobplex.programs.tso.Keyword.MODE;
import static dev.jobplex.programs.tso.Keyword.OUTDD;
import static dev.jobplex.programs.tso.Keyword.PATHOPTS;
import static dev.jobplex.programs.tso.Keyword.TEXT;
import static dev.jobplex.programs.tso.Keyword.TO1047;

import dev.jobplex.catalog.DatasetName;
import dev.jobplex.jcl.model.DdEntry;
import dev.jobplex.jcl.model.DdTarget;
import dev.jobplex.jcl.model.Disp;
import dev.jobplex.programs.Dd;
import dev.jobplex.programs.StepContext;
import dev.jobplex.programs.isolation.HostFile;
import dev.jobplex.records.Dcb;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordException;
import dev.jobplex.records.RecordFormat;
import dev.jobplex.records.RecordReader;
import dev.jobplex.records.RecordWriter;
import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** OCOPY, OGET and OPUT. TEXT makes a record of each line; BINARY copies bytes, whatever FILEDATA says. */
final class UnixCopy {
    private static final Set<Keyword> KEYWORDS =
            EnumSet.of(INDD, OUTDD, TEXT, BINARY, CONVERT, TO1047, FROM1047, PATHOPTS, MODE);
    private static final int TRUNCATED = 4;
    private static final int OGET_LRECL = 255;

    private final Session session;
    private final StepContext step;

    UnixCopy(Session session) {
        this.session = session;
        this.step = session.step();
    }

    int ocopy(List<Operand> operands) throws IOException, CommandFailure {
        Options options = new Options("OCOPY", operands, KEYWORDS);
        Dd from = session.files().require(options.word(INDD).orElseThrow(() -> CommandFailure.missing("INDD")));
        Dd to = session.files().require(options.word(OUTDD).orElseThrow(() -> CommandFailure.missing("OUTDD")));
        return copy(from, to, options);
    }

    int oget(List<Operand> operands) throws IOException, CommandFailure {
        Options options = options("OGET", operands);
        DatasetName name = session.datasetName(operands.get(1));
        DdEntry target = step.catalog().find(name.name()).isPresent()
                ? SessionDds.entry(SessionDds.target(name), new Disp(Disp.Status.OLD, null, null))
                : new DdEntry(
                        0,
                        SessionDds.target(name),
                        new Disp(Disp.Status.NEW, Disp.Action.CATLG, null),
                        new dev.jobplex.jcl.model.Dcb("VB", OGET_LRECL, null, false, null),
                        null);
        try (SessionDds.Loan from = borrow(operands.get(0), null, DdTarget.PathOption.ORDONLY);
                SessionDds.Loan to = session.files().borrow(target)) {
            return copy(from.dd(), to.dd(), options);
        }
    }

    int oput(List<Operand> operands) throws IOException, CommandFailure {
        Options options = options("OPUT", operands);
        String mode = options.word(MODE).orElse("600");
        if (!mode.matches("0?[0-7]{3}")) {
            throw CommandFailure.invalid("MODE", mode);
        }
        DatasetName name = session.datasetName(operands.get(0));
        try (SessionDds.Loan from = session.files().borrow(name)) {
            Datasets.open(from.dd(), name).close();
            try (SessionDds.Loan to = borrow(operands.get(1), Integer.parseInt(mode, 8), DdTarget.PathOption.OCREAT)) {
                return copy(from.dd(), to.dd(), options);
            }
        }
    }

    private static Options options(String command, List<Operand> operands) throws CommandFailure {
        if (operands.size() < 2) {
            throw CommandFailure.missing("PATH NAME OR DATA SET NAME");
        }
        return new Options(command, operands.subList(2, operands.size()), KEYWORDS);
    }

    private SessionDds.Loan borrow(Operand path, @Nullable Integer mode, DdTarget.PathOption option)
            throws IOException, CommandFailure {
        DdTarget file =
                new DdTarget.UnixFile(Allocate.checkedPath(session, path), Set.of(option), false, false, mode, null);
        return session.files().borrow(SessionDds.entry(file, Disp.NONE));
    }

    private int copy(Dd from, Dd to, Options options) throws IOException, CommandFailure {
        boolean undefined = from.dcb().recfm() == RecordFormat.U || to.dcb().recfm() == RecordFormat.U;
        boolean binary = options.last(TEXT, BINARY).map(BINARY::equals).orElse(undefined);
        if (binary
                && options.has(CONVERT, TO1047, FROM1047)
                && !options.words(CONVERT).equals(List.of("NO"))) {
            throw CommandFailure.unsupported("CONVERT WITH BINARY");
        }
        if (from.kind() == Dd.Kind.PATH
                && to.kind() == Dd.Kind.PATH
                && HostFile.of(from)
                        .path()
                        .normalize()
                        .equals(HostFile.of(to).path().normalize())) {
            throw new CommandFailure("JPX168E THE SOURCE AND THE TARGET ARE THE SAME FILE");
        }
        boolean append = to.appends() && !options.words(PATHOPTS).equals(List.of("OVERRIDE"));
        try (RecordReader in = source(from, binary);
                RecordWriter out = target(to, binary, append, in.layout())) {
            if (binary) {
                copyBytes(in, out, from.kind() == Dd.Kind.PATH);
                return 0;
            }
            return copyLines(in, out);
        }
    }

    private RecordReader source(Dd from, boolean binary) throws IOException {
        RecordReader records = from.openInput();
        boolean asCoded =
                from.kind() != Dd.Kind.PATH || (!binary && records.layout().recfm() == RecordFormat.LSEQ);
        if (asCoded) {
            return records;
        }
        records.close();
        return RecordReader.of(HostFile.of(from).read(), fileLayout(binary));
    }

    private RecordWriter target(Dd to, boolean binary, boolean append, Layout source) throws IOException {
        if (to.kind() != Dd.Kind.PATH) {
            boolean copyLayout = to.dcb().equals(Dcb.UNKNOWN) && (binary || source.recfm() != RecordFormat.LSEQ);
            return to.openOutput(
                    copyLayout
                            ? new Layout(source.recfm(), source.lrecl(), Datasets.codePage(step, to))
                            : Datasets.forText(step, to));
        }
        // Opening it as a DD checks PATHOPTS.
        to.openOutput(fileLayout(binary)).close();
        HostFile file = HostFile.of(to);
        OutputStream synced = new FilterOutputStream(file.write(append)) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                out.write(bytes, offset, length);
            }

            @Override
            public void close() throws IOException {
                super.close();
                file.sync();
            }
        };
        return RecordWriter.of(synced, fileLayout(binary));
    }

    private Layout fileLayout(boolean binary) {
        return new Layout(
                binary ? RecordFormat.U : RecordFormat.LSEQ,
                Layout.MAX_LRECL,
                step.site().codePage());
    }

    private int copyLines(RecordReader in, RecordWriter out) throws IOException {
        RecordText target = RecordText.of(out.layout().codePage());
        int capacity = out.layout().capacity();
        long truncated = 0;
        for (String record = RecordText.next(in); record != null; record = RecordText.next(in)) {
            step.supervision().checkRunning();
            int end = record.length();
            while (end > 0
                    && record.charAt(end - 1) == ' '
                    && (in.layout().recfm().isFixed() || end > capacity)) {
                end--;
            }
            truncated += end > capacity ? 1 : 0;
            out.write(target.encode(record.substring(0, Math.min(end, capacity))));
        }
        if (truncated > 0) {
            session.error("JPX171W " + truncated + " RECORDS WERE TRUNCATED TO " + capacity + " CHARACTERS");
        }
        return truncated > 0 ? TRUNCATED : 0;
    }

    /** A stream fills each record, and zeros fill the last fixed one. */
    private void copyBytes(RecordReader in, RecordWriter out, boolean stream) throws IOException {
        boolean lineEnds =
                in.layout().recfm() == RecordFormat.LSEQ && out.layout().recfm() == RecordFormat.U;
        if (stream && out.layout().recfm() == RecordFormat.LSEQ) {
            throw new RecordException("BINARY cannot write to a data set of lines");
        }
        if (!stream && out.layout().recfm() != RecordFormat.U) {
            in.transferTo(out);
            return;
        }
        int capacity = out.layout().capacity();
        ByteArrayOutputStream block = new ByteArrayOutputStream(capacity);
        for (byte[] record = in.next(); record != null; record = in.next()) {
            step.supervision().checkRunning();
            fill(block, record, out);
            if (lineEnds) {
                fill(block, new byte[] {'\n'}, out);
            }
        }
        if (block.size() > 0) {
            byte[] last = block.toByteArray();
            out.write(out.layout().recfm().isFixed() ? Arrays.copyOf(last, capacity) : last);
        }
    }

    private static void fill(ByteArrayOutputStream block, byte[] bytes, RecordWriter out) throws IOException {
        for (int at = 0; at < bytes.length; ) {
            int length = Math.min(out.layout().capacity() - block.size(), bytes.length - at);
            block.write(bytes, at, length);
            at += length;
            if (block.size() == out.layout().capacity()) {
                out.write(block.toByteArray());
                block.reset();
            }
        }
    }
}
