package dev.jobplex.spool;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jobplex.jcl.Passwords;
import dev.jobplex.records.CodePage;
import dev.jobplex.store.DataFolder;
import dev.jobplex.store.FileSession;
import dev.jobplex.store.Json;
import dev.jobplex.store.Sql;
import dev.jobplex.store.Store;
import dev.jobplex.store.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The jobs' output: what has been committed, and what running steps on any member have written so far. */
public final class Outputs {
    /** A spool file and its size. Its records are not counted while it is {@code live}. */
    public record Summary(Part.Description description, long records, boolean live) {
        public SpoolFile file() {
            return description.file();
        }
    }

    /** The engine's figures, which mean nothing to the spool. */
    public record Figures(String step, String json) {}

    private final Store store;
    private final DataFolder data;
    private final LiveOutput live;
    private final RecordSeeker seeker = new RecordSeeker();

    public Outputs(Store store, DataFolder data) {
        this.store = store;
        this.data = data;
        this.live = new LiveOutput(store, data.root());
    }

    public SpoolRecords records() {
        return new SpoolRecords(store, data, seeker);
    }

    /** Adds parts in the caller's transaction. Their files must have been synced through {@code files}. */
    public static void append(Sql sql, JobId id, List<Part> parts, FileSession files) {
        files.keep(sql, Part.files(parts));
        parts.forEach(part -> PartRows.append(sql, id, part));
    }

    /** Applies OUTDISP at the end of a job. */
    public static void dispose(Sql sql, JobRecord job, boolean normalEnd) {
        if (!job.progress().hasStepFiles()) {
            return;
        }
        JobId id = job.id();
        PartRows.outline(sql, id, SpoolFile.FIRST_STEP_FILE).stream()
                .map(Summary::file)
                .filter(file -> normalEnd
                        ? file.keeping().purgeOnNormalEnd()
                        : file.keeping().purgeOnAbnormalEnd())
                .forEach(file -> PartRows.delete(sql, id, file.number(), file.number()));
    }

    /** Shows a running step's output until {@link #hide}. */
    public void show(JobId id, Supplier<List<Part>> parts) {
        live.show(id, parts);
    }

    /** A part to {@link #show} beside a step's output, which only {@link #figures} gives back. */
    public static Part figuresPart(Figures figures, int attempt) {
        var file = new SpoolFile(SpoolFile.FIGURES, figures.step(), null, "", "", SpoolFile.Keeping.USUAL, attempt);
        return new Part(
                Part.Description.ofText(file, CodePage.LATIN_1),
                0,
                new Payload.Inline(figures.json().getBytes(UTF_8)));
    }

    /** Those of the flow that the job's step is running, on any member. */
    public Optional<Figures> figures(JobId id) {
        return live.of(id, (file, job) -> file.number() == SpoolFile.FIGURES).stream()
                .filter(part -> part.payload().bytes() > 0)
                .map(part ->
                        new Figures(part.file().step(), new String(((Payload.Inline) part.payload()).data(), UTF_8)))
                .findFirst();
    }

    public void hide(JobId id) {
        live.hide(id);
    }

    /** Lets the other members see what has changed of the output that is shown here. */
    public void publish() {
        live.publish();
    }

    public List<Summary> list(JobId id) {
        // Asked for before the committed parts, so that a step that ends in between is in one or both.
        List<Part> running = live.of(id);
        Map<Integer, Summary> files = new TreeMap<>();
        for (Summary part : store.read(sql -> PartRows.outline(sql, id, SpoolFile.INPUT + 1))) {
            files.merge(
                    part.file().number(),
                    part,
                    (a, b) -> new Summary(a.description(), a.records() + b.records(), false));
        }
        running.forEach(part -> files.putIfAbsent(part.file().number(), new Summary(part.description(), 0, true)));
        return List.copyOf(files.values());
    }

    /** The job's cards, with asterisks for its password. */
    public List<String> cards(JobId id) throws IOException {
        try (FileSession files = data.session()) {
            List<Part> parts = files.pin(() -> store.read(sql -> committed(sql, id, SpoolFile.INPUT)), Part::files);
            try (InputStream in = parts.get(0).payload().open(files)) {
                // Earlier releases stored the password.
                return Passwords.hidden(
                                Json.read(in.readAllBytes(), JobInput.class).jobSource())
                        .cards();
            }
        }
    }

    /** Reads one file from the record after the first {@code skip}, whichever attempt wrote it. */
    public void read(JobId id, int number, long skip, PartReader.Lines lines) throws IOException {
        read(id, number, null, skip, lines);
    }

    /** If an attempt is given, another attempt's file counts as none, so that a reader cannot splice two. */
    public void read(JobId id, int number, @Nullable Integer attempt, long skip, PartReader.Lines lines)
            throws IOException {
        try (FileSession files = data.session()) {
            List<Part> running = number < SpoolFile.FIRST_STEP_FILE
                    ? List.of()
                    : live.of(id).stream()
                            .filter(part -> part.file().number() == number)
                            .toList();
            List<Part> committed = files.pin(() -> store.read(sql -> committed(sql, id, number)), Part::files);
            List<Part> parts = committed.isEmpty() ? running : committed;
            if (parts.isEmpty() || number == SpoolFile.INPUT) {
                throw new SpoolException(SpoolException.Reason.NOT_FOUND, id + " has no spool file " + number);
            }
            if (attempt != null && attempt != parts.get(0).file().attempt()) {
                throw new SpoolException(
                        SpoolException.Reason.NOT_FOUND,
                        id + " has no spool file " + number + " of attempt " + attempt);
            }
            read(parts, !committed.isEmpty(), new AtomicLong(skip), files, lines);
        }
    }

    private void read(List<Part> parts, boolean committed, AtomicLong skip, FileSession files, PartReader.Lines lines)
            throws IOException {
        for (Part part : parts) {
            if (committed && part.records() <= skip.get()) {
                skip.addAndGet(-part.records());
                continue;
            }
            try {
                RecordSeeker.Place place = seeker.seek(part, files, skip.get());
                skip.addAndGet(-place.records());
                PartReader.read(part, place.offset(), files, line -> {
                    if (skip.getAndDecrement() <= 0) {
                        lines.accept(line);
                    }
                });
            } catch (IOException e) {
                if (committed || !(e instanceof GrowingInput.Gone || isDiscarded(part, files))) {
                    throw e;
                }
                // The step is ending; the next read finds its output committed or gone.
                return;
            }
        }
    }

    /** Whether a rollback has removed the file of a part that was never committed. */
    private static boolean isDiscarded(Part part, FileSession files) {
        try {
            for (StoredFile file : Part.files(List.of(part))) {
                files.intact(file);
            }
            return false;
        } catch (IOException e) {
            return true;
        }
    }

    private static List<Part> committed(Sql sql, JobId id, int number) {
        JobRows.get(sql, id);
        return PartRows.read(sql, id, number);
    }
}
