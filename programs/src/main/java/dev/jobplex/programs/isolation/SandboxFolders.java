package dev.jobplex.programs.isolation;

import dev.jobplex.programs.Abend;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes and removes the folders of sandboxes. Each is root's, in a place where no other user can move it. */
public final class SandboxFolders {
    private static final Logger LOG = LoggerFactory.getLogger(SandboxFolders.class);
    private static final int PASSABLE = 0711;
    private static final int CLOSED = 0700;

    private SandboxFolders() {}

    static Path create(Path base, String prefix) throws IOException {
        return Inode.setMode(Files.createTempDirectory(requireFit(base), prefix), PASSABLE);
    }

    /** Returns its real path. */
    static Path requireFit(Path base) throws IOException {
        if (!Files.isDirectory(base)) {
            throw unfit(base, "it is not a folder");
        }
        Path real = base.toRealPath();
        for (Path folder = real; folder != null; folder = folder.getParent()) {
            Inode inode = Inode.of(folder);
            if (inode.uid() != 0 || (inode.hasAny(Inode.SHARED_WRITE) && !inode.hasAny(Inode.STICKY))) {
                throw unfit(base, "a user other than root could rename what is in " + folder);
            } else if (!inode.hasAny(Inode.OTHERS_RUN)) {
                throw unfit(base, "other users cannot enter " + folder);
            }
        }
        return real;
    }

    private static Abend unfit(Path base, String why) {
        return new Abend("S306", 0x0C, "JPX475E " + base + ", THE SETTING run-as.folder, CANNOT BE USED: " + why);
    }

    /** Removes those that a member has left. */
    public static void sweep(Path base, String prefix) {
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(base, prefix + "*")) {
            for (Path folder : folders) {
                Inode inode = Inode.of(folder);
                if (inode.isFolder() && inode.uid() == 0) {
                    remove(folder);
                }
            }
        } catch (IOException e) {
            LOG.warn("Cannot look in {} for the sandboxes of an earlier member: {}", base, e.toString());
        }
    }

    /** Unlike a walk by names, rm cannot be led elsewhere by a process that swaps a folder for a link. */
    static void remove(Path folder) {
        try {
            Inode.setMode(folder, CLOSED);
            Spawns.start(Account.bare(List.of("/bin/rm", "-rf", "--one-file-system", "--", folder.toString()))
                            .redirectInput(new File("/dev/null"))
                            .redirectOutput(Redirect.DISCARD)
                            .redirectError(Redirect.DISCARD))
                    .onExit()
                    .join();
        } catch (IOException e) {
            LOG.debug("Cannot start to remove {}", folder, e);
        }
        if (Files.exists(folder)) {
            LOG.warn("{} is no longer needed and cannot be deleted yet", folder);
        }
    }
}
