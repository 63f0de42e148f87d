package dev.jobplex.initiator;

import dev.jobplex.catalog.Content;
import dev.jobplex.programs.Untouched;
import dev.jobplex.programs.isolation.Spawns;
import dev.jobplex.store.FileSession;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Objects;

/** A file made for a process, which can tell afterwards whether the process touched it. */
record ExposedFile(Path path, Object identity, long bytes, FileTime modified) {
    /** Below this, starting cp costs more than copying does. */
    private static final long WORTH_A_REFLINK = 8 << 20;

    static ExposedFile of(Path path) throws IOException {
        Untouched.mark(path);
        BasicFileAttributes made = Files.readAttributes(path, BasicFileAttributes.class);
        return new ExposedFile(path, made.fileKey(), made.size(), made.lastModifiedTime());
    }

    static ExposedFile cloning(Content content, Path path, FileSession files) throws IOException {
        boolean worthIt = content.files().size() == 1 && content.bytes() >= WORTH_A_REFLINK;
        if (!worthIt || !reflink(files.intact(content.files().get(0)), path)) {
            try (InputStream in = files.open(content.files());
                    OutputStream out = new FileOutputStream(path.toFile())) {
                in.transferTo(out);
            }
        }
        return of(path);
    }

    /** Java 17 has no call for this. Where the file system cannot share blocks, cp copies inside the kernel. */
    private static boolean reflink(Path from, Path to) {
        try {
            ProcessBuilder copy = new ProcessBuilder("cp", "--reflink=auto", from.toString(), to.toString())
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD);
            return Spawns.start(copy).onExit().join().exitValue() == 0;
        } catch (IOException noCp) {
            return false;
        }
    }

    boolean isChanged() throws IOException {
        if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            return true;
        }
        BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        return now.size() != bytes
                || !Objects.equals(now.fileKey(), identity)
                || !now.lastModifiedTime().equals(modified);
    }
}
