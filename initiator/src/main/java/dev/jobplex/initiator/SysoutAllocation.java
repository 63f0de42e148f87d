package dev.jobplex.initiator;

import dev.jobplex.jcl.model.DdTarget;
import dev.jobplex.programs.Abend;
import dev.jobplex.programs.Dd;
import dev.jobplex.records.Dcb;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordReader;
import dev.jobplex.records.RecordWriter;
import dev.jobplex.spool.Part;
import dev.jobplex.spool.Payload;
import dev.jobplex.spool.PayloadBuffer;
import dev.jobplex.spool.SpoolFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/** SYSOUT=: gathers what a program or a process writes into the parts of one spool file. */
final class SysoutAllocation implements Allocation {
    /** What one open, or one process, has added. */
    private interface Piece {
        Part part(boolean finished);
    }

    private final StepScope scope;
    private final DdTarget.Sysout sysout;
    private final SpoolFile file;
    private final Dcb dcb;
    private final long limit;
    private final AtomicLong records = new AtomicLong();
    private final List<Piece> pieces = new CopyOnWriteArrayList<>();
    private final Set<Piece> open = ConcurrentHashMap.newKeySet();
    private final Map<Path, LineCounter> exposed = new ConcurrentHashMap<>();

    SysoutAllocation(StepScope scope, DdTarget.Sysout sysout, SpoolFile file, Dcb dcb) {
        this.scope = scope;
        this.sysout = sysout;
        this.file = file;
        this.dcb = dcb;
        this.limit = sysout.limit() == null ? Long.MAX_VALUE : sysout.limit();
    }

    DdTarget.Sysout target() {
        return sysout;
    }

    String ddName() {
        return file.ddName();
    }

    @Override
    public Dd.Kind kind() {
        return Dd.Kind.SYSOUT;
    }

    @Override
    public Dcb dcb() {
        return dcb;
    }

    @Override
    public boolean appends() {
        return true;
    }

    @Override
    public Optional<Layout> inputLayout() {
        return Optional.empty();
    }

    @Override
    public RecordReader openInput() {
        throw OpenFailure.WRONG_DIRECTION.abend(scope, file.ddName(), "SYSOUT cannot be read");
    }

    @Override
    public RecordWriter openOutput(Layout preferred) {
        Layout layout = dcb.complete(preferred);
        PayloadBuffer buffer = new PayloadBuffer(scope.files());
        AtomicLong written = new AtomicLong();
        Piece piece = finished -> new Part(
                new Part.Description(file, layout, false),
                written.get(),
                finished ? buffer.finished() : buffer.soFar());
        open.add(piece);
        pieces.add(piece);
        Runnable count = () -> {
            if (records.incrementAndGet() > limit) {
                throw overLimit();
            }
            written.incrementAndGet();
        };
        return new WatchedWriter(RecordWriter.of(buffer, layout), layout, count, () -> open.remove(piece));
    }

    @Override
    public Path expose(Path place) throws IOException {
        exposed.put(place, new LineCounter(Files.createFile(place)));
        return place;
    }

    /** Stops the step if a process has written past OUTLIM. */
    void enforceLimit() throws IOException {
        for (LineCounter lines : exposed.values()) {
            if (sysout.limit() != null && lines.advance(limit - records.get())) {
                scope.supervision().stop(overLimit());
            }
        }
    }

    private Abend overLimit() {
        return new Abend(
                "S722", 0, "$HASP375 " + scope.place() + " " + file.ddName() + " - OUTLIM=" + limit + " EXCEEDED");
    }

    @Override
    public void collect(Path place) throws IOException {
        LineCounter watched = exposed.remove(place);
        if (watched == null || !Files.isRegularFile(watched.path())) {
            return;
        }
        // The process may have rewritten what was counted while it ran.
        LineCounter lines = new LineCounter(watched.path());
        boolean over = lines.advance(limit - records.get());
        Payload payload;
        if (!over && lines.bytes() > Payload.Inline.LARGEST) {
            payload = new Payload.Stored(scope.files().adopt(lines.path()));
        } else {
            try (PayloadBuffer buffer = new PayloadBuffer(scope.files())) {
                lines.copyCounted(buffer);
                payload = buffer.finished();
            }
        }
        if (lines.lines() > 0) {
            Part collected = new Part(text(), lines.lines(), payload);
            pieces.add(finished -> collected);
            records.addAndGet(lines.lines());
        }
        if (over) {
            throw overLimit();
        }
    }

    /**
     * What has been written so far; never empty, so that the file can be followed from the start. It ends with the
     * first part that may still grow, since the records after that would move.
     */
    List<Part> soFar() {
        Optional<LineCounter> process = exposed.values().stream().findFirst();
        List<Part> parts = new ArrayList<>();
        for (Piece piece : pieces) {
            boolean growing = open.contains(piece);
            parts.add(piece.part(false));
            if (growing) {
                return parts;
            }
        }
        // If it has been collected meanwhile, it is among the pieces.
        process.filter(exposed::containsValue)
                .map(LineCounter::path)
                .ifPresent(path -> parts.add(new Part(
                        text(), 0, new Payload.Growing(path, path.toFile().length()))));
        return orEmptyPart(parts);
    }

    List<Part> finished() {
        return orEmptyPart(pieces.stream().map(piece -> piece.part(true)).toList());
    }

    private List<Part> orEmptyPart(List<Part> parts) {
        return parts.isEmpty() ? List.of(new Part(text(), 0, new Payload.Inline(new byte[0]))) : parts;
    }

    private Part.Description text() {
        return Part.Description.ofText(file, scope.codePage());
    }

    @Override
    public Optional<String> dispose(boolean abnormal) {
        return Optional.of(StepMessages.disposition(StepMessages.spoolName(scope.job(), file.ddName()), "SYSOUT"));
    }
}
