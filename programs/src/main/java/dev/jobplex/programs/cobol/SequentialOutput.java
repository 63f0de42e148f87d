package dev.jobplex.programs.cobol;

import dev.jobplex.engine.run.Closing;
import dev.jobplex.programs.Dd;
import dev.jobplex.programs.DirectOutput;
import dev.jobplex.programs.cobol.FileDescription.Mode;
import dev.jobplex.programs.isolation.HostFile;
import dev.jobplex.programs.isolation.Sandbox;
import dev.jobplex.records.CodePage;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordException;
import dev.jobplex.records.RecordFormat;
import dev.jobplex.records.RecordReader;
import dev.jobplex.records.RecordWriter;
import java.io.ByteArrayInputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** A file that is open OUTPUT or EXTEND. */
final class SequentialOutput {
    private SequentialOutput() {}

    static OpenFile open(FileDescription file, Dd dd, CodePage codePage, Sandbox sandbox, Path scratch)
            throws IOException, OpenRefused {
        if (dd.kind() == Dd.Kind.INSTREAM) {
            throw new OpenRefused(OpenRefused.Status.WRONG_MODE, "in-stream data cannot be written");
        }
        Layout preferred = SequentialForm.preferred(file, codePage);
        boolean extend = file.mode() == Mode.EXTEND;
        if (dd.kind() == Dd.Kind.DUMMY) {
            return new Blocks(SequentialForm.ofProgram(file, codePage), () -> dd.openOutput(preferred), true);
        }
        Layout layout;
        try {
            layout = dd.dcb().complete(preferred);
        } catch (IllegalArgumentException e) {
            throw OpenRefused.conflict(String.valueOf(e.getMessage()));
        }
        SequentialForm form =
                SequentialForm.of(file, layout, dd.dcb(), dd.datasetName().orElse("the DD"));
        DirectOutput direct = dd.openDirect(preferred, extend).orElse(null);
        if (direct != null) {
            // The one writer before this one may have changed the layout.
            form = SequentialForm.of(
                    file, direct.layout(), dd.dcb(), dd.datasetName().orElse("the DD"));
            return form.layout().equals(direct.layout())
                    ? new Direct(form, direct, sandbox, scratch, sandbox.lend(Files.createFile(scratch)))
                    : new Blocks(form, () -> converting(direct, scratch), false);
        }
        boolean keeps = extend && !dd.appends();
        Blocks blocks =
                new Blocks(form, () -> keeps ? extending(dd, preferred, scratch) : dd.openOutput(preferred), false);
        // SYSOUT waits for its first record, in case that shows it to be a print file.
        if (dd.kind() != Dd.Kind.SYSOUT) {
            blocks.writer();
        }
        return blocks;
    }

    private static RecordWriter converting(DirectOutput direct, Path scratch) throws IOException {
        return RecordWriter.of(
                new FilterOutputStream(Files.newOutputStream(scratch)) {
                    @Override
                    public void write(byte[] bytes, int offset, int length) throws IOException {
                        out.write(bytes, offset, length);
                    }

                    @Override
                    public void close() throws IOException {
                        super.close();
                        direct.store(scratch);
                    }
                },
                direct.layout());
    }

    /** An ordinary file without OAPPEND is replaced when it is opened, so its records are set aside first. */
    private static RecordWriter extending(Dd dd, Layout preferred, Path scratch) throws IOException {
        try (InputStream before = HostFile.of(dd).read()) {
            Files.copy(before, scratch);
        }
        RecordWriter out = dd.openOutput(preferred);
        try (RecordReader in = RecordReader.of(Files.newInputStream(scratch), out.layout())) {
            in.transferTo(out);
        }
        return out;
    }

    /** The launcher writes the data set's next file itself. */
    private record Direct(SequentialForm form, DirectOutput target, Sandbox sandbox, Path file, Path lent)
            implements OpenFile {
        @Override
        public void describe(Reply reply) {
            form.describe(reply, lent);
        }

        @Override
        public void close(Closing closing) throws IOException {
            sandbox.takeBack(file);
            if (closing == Closing.CUT_OFF) {
                try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
                    channel.truncate(wholeRecords());
                }
            }
            if (closing != Closing.ABANDONED) {
                target.store(file);
            }
        }

        private long wholeRecords() throws IOException {
            Layout layout = form.layout();
            if (layout.recfm().isFixed()) {
                return Files.size(file) / layout.lrecl() * layout.lrecl();
            }
            long bytes = 0;
            byte[] record = new byte[layout.capacity()];
            try (RecordReader in = RecordReader.of(Files.newInputStream(file), layout)) {
                for (int length = in.read(record, 0); length >= 0; length = in.read(record, 0)) {
                    bytes += length + Layout.RDW_LENGTH;
                }
                return bytes;
            } catch (RecordException lastIsCutOff) {
                return bytes;
            }
        }
    }

    /** The launcher sends blocks of records. */
    private static final class Blocks implements OpenFile {
        interface Opener {
            RecordWriter open() throws IOException;
        }

        private final SequentialForm form;
        private final Opener opener;
        private final boolean discards;
        private @Nullable RecordWriter out;

        Blocks(SequentialForm form, Opener opener, boolean discards) {
            this.form = form;
            this.opener = opener;
            this.discards = discards;
        }

        RecordWriter writer() throws IOException {
            if (out == null) {
                out = opener.open();
            }
            return out;
        }

        @Override
        public void describe(Reply reply) {
            form.describe(reply, null);
        }

        @Override
        public void write(byte[] block) throws IOException {
            if (discards) {
                return;
            }
            RecordWriter writer = writer();
            boolean lines = writer.layout().recfm() == RecordFormat.LSEQ;
            int kept = lines ? 0 : writer.layout().capacity();
            byte[] record = new byte[form.layout().capacity()];
            RecordReader in = RecordReader.of(new ByteArrayInputStream(block), form.layout());
            for (int length = in.read(record, 0); length >= 0; length = in.read(record, 0)) {
                while (length > kept && record[length - 1] == ' ') {
                    length--;
                }
                writer.write(record, 0, length);
            }
            writer.flush();
        }

        @Override
        public void close(Closing closing) throws IOException {
            if (!discards && (closing != Closing.ABANDONED || out != null)) {
                writer().close();
            }
        }
    }
}
