package dev.jobplex.store;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Deletes files that no commit has kept or ever can. What cannot be decided or deleted now waits for {@link #retry}. */
final class Leftovers {
    /** Files that were put into a transaction, which held the lock. */
    private record Offered(String lock, List<String> ids) {}

    private static final Logger LOG = LoggerFactory.getLogger(Leftovers.class);

    private final Path root;
    private final Path work;
    private final Store store;
    private final String incarnation;
    private final SpareFolders spares;
    private final Set<Offered> undecided = ConcurrentHashMap.newKeySet();
    private final Set<Path> undeleted = ConcurrentHashMap.newKeySet();

    Leftovers(Path root, Path work, Store store, String incarnation) {
        this.root = root;
        this.work = work;
        this.store = store;
        this.incarnation = incarnation;
        this.spares = new SpareFolders(incarnation);
    }

    SpareFolders spares() {
        return spares;
    }

    /** NFS keeps a folder while a process has a file in it open. */
    void delete(Path path) {
        try {
            Folders.deleteTree(path);
            undeleted.remove(path);
        } catch (IOException e) {
            if (undeleted.add(path)) {
                LOG.warn("{} is no longer needed and cannot be deleted yet: {}", path, e.toString());
            }
        }
    }

    /** Only the database knows whether a commit that reported a failure took effect. */
    void deleteUnlessKept(String lock, Collection<String> ids) {
        Offered offered = new Offered(lock, List.copyOf(ids));
        try {
            decide(offered);
        } catch (StoreException e) {
            LOG.debug("Some files stay until the spool says whether it refers to them: {}", e.getMessage());
            undecided.add(offered);
        }
    }

    private void decide(Offered offered) {
        if (offered.ids().isEmpty()
                || store.read(sql -> FileRows.unknown(sql, offered.ids())).isEmpty()) {
            return;
        }
        // The commit may still be under way on the server. An ended incarnation cannot ask, and leaves it to the sweep.
        List<String> unkept = store.write(sql -> {
            sql.lock(offered.lock());
            return FileRows.unknown(sql, offered.ids());
        });
        unkept.forEach(id -> delete(root.resolve(id)));
    }

    void retry() {
        List.copyOf(undeleted).forEach(this::delete);
        for (Offered offered : List.copyOf(undecided)) {
            decide(offered);
            undecided.remove(offered);
        }
    }

    /**
     * An incarnation has its row before it writes a file, and commits nothing once the row is gone. So each listing comes
     * first, then the rows, then the question whether a file is kept.
     */
    void sweep() throws IOException {
        for (Path shelf : Shelves.in(root)) {
            List<String> listed = Shelves.fileIds(shelf);
            if (!listed.isEmpty()) {
                Set<String> live = live();
                List<String> ofEnded = listed.stream()
                        .filter(id -> !live.contains(Shelves.writerOf(Path.of(id))))
                        .toList();
                store.read(sql -> FileRows.unknown(sql, ofEnded)).forEach(id -> delete(root.resolve(id)));
            }
        }
        List<Path> folders = Folders.children(work);
        Set<String> live = live();
        folders.stream()
                .filter(folder -> !live.contains(Shelves.writerOf(folder)))
                .forEach(this::delete);
    }

    private Set<String> live() {
        Set<String> live =
                new HashSet<>(store.read(sql -> sql.list("SELECT id FROM incarnation", row -> row.getString(1))));
        live.add(incarnation);
        return live;
    }
}
