package dev.jobplex.store;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Work folders between two uses. Making and removing a folder takes an inode and a block, and costs several times as
 * much as a rename. One serves again only if it is as a new one would be, and under a name that nobody has been given.
 */
final class SpareFolders {
    interface Maker {
        Path make() throws IOException;
    }

    private record Look(Set<PosixFilePermission> permissions, long bytes) {
        static Look at(Path folder) throws IOException {
            PosixFileAttributes attributes = Files.readAttributes(folder, PosixFileAttributes.class, NOFOLLOW_LINKS);
            return new Look(attributes.permissions(), attributes.size());
        }
    }

    private static final int MOST = 32;

    private final String incarnation;
    private final Deque<Path> spares = new LinkedBlockingDeque<>(MOST);
    private final AtomicLong names = new AtomicLong();
    private volatile @Nullable Look whenNew;

    SpareFolders(String incarnation) {
        this.incarnation = incarnation;
    }

    Path take(Maker fresh) throws IOException {
        Path spare = spares.pollFirst();
        if (spare != null && Files.isDirectory(spare, NOFOLLOW_LINKS)) {
            return spare;
        }
        Path made = fresh.make();
        if (whenNew == null) {
            whenNew = Look.at(made);
        }
        return made;
    }

    /** Empties and keeps a folder. If it does not, it returns what is left to delete. */
    @Nullable
    Path offer(Path used) {
        Path folder = used;
        try {
            Path unknown = used.resolveSibling(incarnation + "-again-" + Long.toHexString(names.incrementAndGet()));
            folder = Files.move(used, unknown, StandardCopyOption.ATOMIC_MOVE);
            if (!Files.isDirectory(folder, NOFOLLOW_LINKS)) {
                return folder;
            }
            for (Path child : Folders.children(folder)) {
                Folders.deleteTree(child);
            }
            return Look.at(folder).equals(whenNew) && spares.offerFirst(folder) ? null : folder;
        } catch (IOException unfit) {
            return folder;
        }
    }
}
