package dev.jobplex.engine.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jobplex.engine.FlowException;
import dev.jobplex.engine.Scratch;
import dev.jobplex.engine.config.Node;
import dev.jobplex.engine.config.ThisHost;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One section's folders on its node's scratch disks, made on first use. A folder's name says which process made it, so
 * that the next section on the disk can remove what a killed one has left.
 */
public final class ScratchFolders implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(ScratchFolders.class);

    private final Node node;
    private final Scratch fallback;
    private final Map<Path, Path> byDisk = new HashMap<>();
    private int turn;

    ScratchFolders(Node node, Scratch fallback) {
        this.node = node;
        this.fallback = fallback;
        for (Node.Disk disk : node.scratchDisks()) {
            Path folder = Path.of(disk.folder());
            if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
                throw new FlowException("node " + node.name() + ": the scratch disk " + folder
                        + (Files.isDirectory(folder) ? " is not writable" : " is not a folder on " + node.fastname()));
            }
            sweep(folder);
        }
    }

    /** Removes the folders that ended processes of this host have left on a disk. */
    public static void sweep(Path disk) {
        var ours = Pattern.compile(Owner.HOST + "([0-9]{1,9})-[0-9]+");
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(disk, Owner.HOST + "*")) {
            for (Path folder : folders) {
                Matcher name = ours.matcher(folder.getFileName().toString());
                if (name.matches() && hasEnded(Long.parseLong(name.group(1)))) {
                    delete(folder);
                }
            }
        } catch (IOException | DirectoryIteratorException e) {
            LOG.debug("{} is swept again by the next step", disk, e);
        }
    }

    /** A killed process that nobody has reaped is still listed. */
    private static boolean hasEnded(long pid) {
        try {
            String stat = Files.readString(Path.of("/proc/" + pid + "/stat"), ISO_8859_1);
            return stat.startsWith(") Z", stat.lastIndexOf(')'));
        } catch (IOException unlisted) {
            return ProcessHandle.of(pid).isEmpty();
        }
    }

    synchronized Path next(String pool) throws IOException {
        List<Path> disks = node.scratchFolders(pool);
        Path disk = disks.isEmpty() ? fallback.folder() : disks.get(Math.floorMod(turn++, disks.size()));
        Path folder = byDisk.get(disk);
        if (folder == null) {
            folder = Files.createTempDirectory(
                    disk, Owner.HOST + ProcessHandle.current().pid() + "-");
            byDisk.put(disk, folder);
        }
        return folder;
    }

    @Override
    public synchronized void close() throws IOException {
        Closing.all(byDisk.values().stream()
                .<Closeable>map(folder -> () -> delete(folder))
                .toList());
        byDisk.clear();
    }

    /** Removes a file, or a folder with all that it holds. It follows no link. */
    public static void delete(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            try (DirectoryStream<Path> files = Files.newDirectoryStream(path)) {
                for (Path file : files) {
                    delete(file);
                }
            }
        }
        Files.deleteIfExists(path);
    }

    /** Process ids mean something only on one host and in one container. */
    private static final class Owner {
        static final String HOST = "jobplex-" + Integer.toHexString((ThisHost.name() + namespace()).hashCode()) + "-";

        private static String namespace() {
            try {
                return Files.readSymbolicLink(Path.of("/proc/self/ns/pid")).toString();
            } catch (IOException noNamespaces) {
                return "";
            }
        }
    }
}
