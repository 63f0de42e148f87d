package dev.jobplex.initiator;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Tells which paths name one file. A path that the member's locale cannot spell stays as it is. */
final class HostPaths {
    /** As many as Linux follows. */
    private static final int MOST_LINKS = 40;

    private static final Pattern SINK_OR_SOURCE = Pattern.compile("/dev/(null|zero|full|u?random)");

    private HostPaths() {}

    /** A device that never blocks, and whose use is of no consequence to any other job. */
    static boolean isSinkOrSource(String path) {
        return SINK_OR_SOURCE.matcher(path).matches();
    }

    static String normalized(String path) {
        try {
            return Path.of(path).normalize().toString();
        } catch (InvalidPathException e) {
            return path;
        }
    }

    /** With its symbolic links resolved, also those whose targets a job has yet to create. */
    static String real(String path) {
        try {
            return real(Path.of(path).toAbsolutePath(), MOST_LINKS).toString();
        } catch (InvalidPathException | IOException e) {
            return normalized(path);
        }
    }

    private static Path real(Path path, int linksLeft) throws IOException {
        Path known = path;
        while (known.getParent() != null && !Files.exists(known, LinkOption.NOFOLLOW_LINKS)) {
            known = known.getParent();
        }
        String rest = path.toString().substring(known.toString().length());
        if (linksLeft > 0 && Files.isSymbolicLink(known)) {
            Path target = known.resolveSibling(Files.readSymbolicLink(known));
            return real(Path.of(target.toString(), rest), linksLeft - 1);
        }
        return Path.of(known.toRealPath().toString(), rest).normalize();
    }

    /** Whether one is the other, or lies in it. */
    static boolean overlap(String one, String other) {
        return (one + "/").startsWith(other + "/") || (other + "/").startsWith(one + "/");
    }
}
