package dev.jobplex.initiator;

import dev.jobplex.jcl.model.DdTarget;
import dev.jobplex.jcl.model.DdTarget.PathOption;
import dev.jobplex.programs.Abend;
import dev.jobplex.programs.Dd;
import dev.jobplex.programs.isolation.HostFile;
import dev.jobplex.records.Dcb;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordFormat;
import dev.jobplex.records.RecordReader;
import dev.jobplex.records.RecordWriter;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** PATH=: an ordinary file, outside the catalog and outside the step's transaction. */
final class PathAllocation implements Allocation {
    private final StepScope scope;
    private final String ddName;
    private final DdTarget.UnixFile file;
    private final Dcb dcb;
    private final Path path;
    private final HostFile host;
    private boolean delete;

    PathAllocation(StepScope scope, String ddName, DdTarget.UnixFile file, Dcb dcb) throws AllocationFailure {
        this.scope = scope;
        this.ddName = ddName;
        this.file = file;
        this.dcb = dcb;
        try {
            this.path = Path.of(file.path());
            this.host = scope.rights().reach(path);
            requireFit(host.kind());
        } catch (InvalidPathException e) {
            throw refusal("the member's locale cannot spell this name");
        } catch (Abend denied) {
            throw new AllocationFailure(
                    denied.getMessage() + "\n" + refusal("permission denied").getMessage());
        } catch (IOException e) {
            throw refusal(String.valueOf(e.getMessage()));
        }
    }

    private void requireFit(HostFile.Kind found) throws AllocationFailure {
        if (found == HostFile.Kind.HIDDEN) {
            throw refusal("the job's Unix user may not look into its folder");
        }
        if (found.exists() && has(PathOption.OCREAT) && has(PathOption.OEXCL)) {
            throw refusal("the file exists and PATHOPTS has OEXCL");
        }
        if (!found.exists() && !file.options().isEmpty() && !has(PathOption.OCREAT)) {
            throw refusal("the file does not exist and PATHOPTS has no OCREAT");
        }
        if (found == HostFile.Kind.NO_FOLDER && has(PathOption.OCREAT)) {
            throw refusal("its folder does not exist");
        }
    }

    HostFile hostFile() {
        return host;
    }

    private AllocationFailure refusal(String cause) {
        return new AllocationFailure("IGD17501I " + scope.place() + " " + ddName + " - ATTEMPT TO OPEN " + file.path()
                + " FAILED: " + cause);
    }

    private boolean has(PathOption option) {
        return file.options().contains(option);
    }

    @Override
    public Dd.Kind kind() {
        return Dd.Kind.PATH;
    }

    @Override
    public Dcb dcb() {
        return dcb.recfm() == null && dcb.lrecl() == 0 && isText() ? new Dcb(RecordFormat.LSEQ, 0, 0) : dcb;
    }

    /** With neither FILEDATA nor a record format, lines are the only reading that makes sense. */
    private boolean isText() {
        DdTarget.@Nullable FileData form = file.fileData();
        return form == null ? dcb.recfm() == null && dcb.lrecl() == 0 : form == DdTarget.FileData.TEXT;
    }

    @Override
    public boolean appends() {
        return has(PathOption.OAPPEND);
    }

    @Override
    public void begin() throws IOException {
        if (has(PathOption.OCREAT) && !host.kind().exists()) {
            host.create(file.mode());
        } else if (has(PathOption.OTRUNC) && !has(PathOption.ORDONLY) && host.kind() == HostFile.Kind.REGULAR) {
            host.write(false).close();
        }
    }

    @Override
    public Optional<Layout> inputLayout() {
        boolean uncoded = dcb().recfm() == null && dcb.lrecl() == 0;
        return Optional.of(
                uncoded
                        ? new Layout(RecordFormat.U, Layout.MAX_LRECL, scope.codePage())
                        : dcb().complete(Layout.cards(scope.codePage())));
    }

    @Override
    public RecordReader openInput() throws IOException {
        refuseUnless(!has(PathOption.OWRONLY), "PATHOPTS has OWRONLY");
        try {
            InputStream in = host.read();
            return isText()
                    ? RecordReader.of(new PlainLines(in), Layout.lines(scope.codePage()))
                    : RecordReader.of(in, inputLayout().orElseThrow());
        } catch (FileNotFoundException e) {
            throw OpenFailure.BAD_PATH.abend(scope, ddName, String.valueOf(e.getMessage()));
        }
    }

    Optional<Path> plain(Layout layout) throws IOException {
        Layout stored =
                isText() ? Layout.lines(scope.codePage()) : inputLayout().orElseThrow();
        boolean plain = host.isDirect()
                && !has(PathOption.OWRONLY)
                && stored.equals(layout)
                && Files.isRegularFile(path)
                && !(isText() && PlainLines.hasByteOrderMark(path));
        return plain ? Optional.of(path) : Optional.empty();
    }

    @Override
    public RecordWriter openOutput(Layout preferred) throws IOException {
        refuseUnless(!has(PathOption.ORDONLY), "PATHOPTS has ORDONLY");
        Layout layout = dcb().complete(preferred);
        try {
            OutputStream out = host.write(appends());
            Layout stored = isText() ? new Layout(RecordFormat.LSEQ, layout.capacity(), layout.codePage()) : layout;
            return new WatchedWriter(RecordWriter.of(out, stored), layout, () -> {}, host::sync);
        } catch (FileNotFoundException e) {
            throw OpenFailure.BAD_PATH.abend(scope, ddName, String.valueOf(e.getMessage()));
        }
    }

    private void refuseUnless(boolean allowed, String cause) throws IOException {
        if (!allowed) {
            throw OpenFailure.WRONG_DIRECTION.abend(scope, ddName, cause);
        }
        // Opening a pipe blocks in a way that no cancel could end.
        if (host.kind() == HostFile.Kind.OTHER && !HostPaths.isSinkOrSource(path.toString())) {
            throw OpenFailure.BAD_PATH.abend(scope, ddName, "only a script can use the pipe or device " + path);
        }
    }

    @Override
    public Path expose(Path place) {
        if (!host.isDirect()) {
            throw new IllegalStateException(ddName + " would be opened with root's rights");
        }
        return path;
    }

    @Override
    public Optional<String> dispose(boolean abnormal) {
        delete = abnormal ? file.deleteOnAbnormalEnd() : file.deleteOnNormalEnd();
        return Optional.of(StepMessages.disposition(file.path(), delete ? "DELETED" : "KEPT"));
    }

    @Override
    public void committed() throws IOException {
        if (delete) {
            host.delete();
        }
    }
}
