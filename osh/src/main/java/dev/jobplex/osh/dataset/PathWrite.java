package dev.jobplex.osh.dataset;

import dev.jobplex.engine.FlowException;
import dev.jobplex.engine.config.Configuration;
import dev.jobplex.osh.files.Destination;
import dev.jobplex.osh.files.Disk;
import dev.jobplex.osh.files.Pending;
import dev.jobplex.osh.files.Target;
import dev.jobplex.store.Durable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One write of a data set that a path names. It takes effect when the new descriptor takes that name. */
final class PathWrite implements Pending {
    private static final String JOURNAL = ".journal";

    private final DataSets.Writing request;
    private final DescriptorFile descriptor;
    private final String ownPrefix;
    private final Journal journal;
    private final Path draft;
    private final SegmentFiles files;
    private final Set<Path> kept = new HashSet<>();
    private @Nullable Descriptor written;

    PathWrite(DataSets.Writing request, Path path, String ownPrefix) {
        this.request = request;
        this.descriptor = new DescriptorFile(path);
        this.ownPrefix = ownPrefix;
        this.draft = path.resolveSibling(ownPrefix + UUID.randomUUID());
        this.journal = new Journal(Path.of(draft + JOURNAL));
        this.files = SegmentFiles.of(path, request.diskPool());
    }

    SegmentFiles files() {
        return files;
    }

    /**
     * Also removes what an interrupted run of the step has left. Its draft goes first, so that a member that was only
     * frozen cannot name segments that are gone.
     */
    void start(Configuration configuration) throws IOException {
        Map<Boolean, List<Path>> stale = Disk.startingWith(descriptor.folder(), ownPrefix).stream()
                .collect(Collectors.partitioningBy(file -> file.toString().endsWith(JOURNAL)));
        for (Path oldDraft : stale.getOrDefault(false, List.of())) {
            Files.deleteIfExists(oldDraft);
        }
        for (Path oldJournal : stale.getOrDefault(true, List.of())) {
            new Journal(oldJournal).settle(descriptor.segments());
        }
        Files.createFile(draft);
        journal.note(files.folders(configuration));
    }

    void finish(Descriptor result) {
        written = result;
        requireCreatable();
    }

    private void requireCreatable() {
        if (request.mode() == Target.Mode.CREATE && Files.exists(descriptor.path())) {
            throw request.name().error(descriptor.path() + " has been created by another job meanwhile");
        }
    }

    @Override
    public Destination.Turn turn() {
        return Destination.Turn.RENAME;
    }

    @Override
    public void commit() throws IOException {
        Descriptor result = Objects.requireNonNull(written);
        do {
            requireCreatable();
        } while (!create(result) && (request.mode() == Target.Mode.CREATE || !replace(result)));
        kept.addAll(result.files());
        Durable.sync(descriptor.folder());
    }

    private boolean create(Descriptor result) throws IOException {
        if (Files.exists(descriptor.path())) {
            return false;
        }
        writeDraft(result);
        return Disk.nameUnlessTaken(draft, descriptor.path());
    }

    private boolean replace(Descriptor result) throws IOException {
        return descriptor.change(current -> {
            if (request.mode() == Target.Mode.APPEND) {
                Descriptor old = descriptor.decode(current);
                requireExtensible(old);
                writeDraft(old.followedBy(result));
            } else {
                retire(current);
                writeDraft(result);
            }
            Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(descriptor.path()));
            Files.move(draft, descriptor.path(), StandardCopyOption.ATOMIC_MOVE);
        });
    }

    void requireExtensible(Descriptor old) {
        if (old.origin().isEmpty()) {
            throw request.name().error("an exported data set cannot be extended; copy it with a flow first");
        }
        old.requireSchema(request.schema(), request.name().place() + ": " + descriptor.path());
    }

    private void retire(InputStream current) throws IOException {
        try {
            journal.note(descriptor.owned(descriptor.decode(current)).stream()
                    .map(Disk::folderOf)
                    .collect(Collectors.toSet()));
        } catch (FlowException noDataSet) {
            // Any file may be replaced, and this one names no segments.
        }
    }

    private void writeDraft(Descriptor content) throws IOException {
        Files.write(draft, descriptor.encode(content), StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING);
        Durable.sync(draft);
    }

    @Override
    public void discardRest() throws IOException {
        Files.deleteIfExists(draft);
        kept.addAll(descriptor.segments());
        journal.settle(kept);
    }
}
