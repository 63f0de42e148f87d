package dev.jobplex.member.doctor;

import dev.jobplex.member.Home;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.doctor.Verdict.Check;
import dev.jobplex.records.ShellWord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks who may use the home folder, and that this release may. */
final class HomeChecks {
    private HomeChecks() {}

    static List<Verdict> of(Home home) throws IOException {
        Path path = home.path();
        Path nearest = nearestTo(path);
        if (!Files.isDirectory(nearest)) {
            return List.of(Check.HOME.error(nearest + " is not a folder", "set JOBPLEX_HOME to another path"));
        }
        Optional<Path> closed =
                nearest.equals(path) ? firstClosed(path) : Optional.of(nearest).filter(HomeChecks::isClosed);
        if (closed.isPresent()) {
            return List.of(
                    Check.HOME.error(
                            "you cannot write to " + closed.get() + ", which belongs to "
                                    + Files.getOwner(closed.get()),
                            "run Jobplex as its owner, make it yours with chown and chmod, or set JOBPLEX_HOME to another path"));
        }
        if (!nearest.equals(path)) {
            return List.of(Check.HOME.ok(path + " does not exist yet; the first member makes it"));
        }
        try {
            home.requireKnownFormat();
        } catch (ApiException refused) {
            return List.of(Check.HOME.error(
                    String.valueOf(refused.getMessage()),
                    "use the release that wrote it, or restore a backup into a new home folder"));
        }
        return List.of(privacy(path));
    }

    /** The path itself, or else the last part of it that exists. */
    static Path nearestTo(Path path) {
        Path parent = path.getParent();
        return parent == null || Files.exists(path, LinkOption.NOFOLLOW_LINKS) ? path : nearestTo(parent);
    }

    /** What a member writes to in place. A start under sudo leaves these behind as root's. */
    private static Optional<Path> firstClosed(Path home) {
        return Stream.of(
                        "",
                        "member.lock",
                        "logs",
                        "logs/member.log",
                        "spool",
                        "spool/jobplex.mv.db",
                        "spool/jobplex.journal",
                        "data",
                        "bus")
                .map(home::resolve)
                .filter(Files::exists)
                .filter(HomeChecks::isClosed)
                .findFirst();
    }

    private static boolean isClosed(Path path) {
        return !Files.isWritable(path) || (Files.isDirectory(path) && !Files.isExecutable(path));
    }

    private static Verdict privacy(Path home) throws IOException {
        if (!Files.getOwner(home).equals(Files.getOwner(Path.of("/proc/self")))) {
            return Check.HOME.warning(
                    home + " belongs to " + Files.getOwner(home) + ", who could not use the files that you add to it",
                    "run Jobplex as that user");
        }
        if (!isShared(home)) {
            return Check.HOME.ok(home.toString());
        }
        Path token = home.resolve("token");
        String chmod = "chmod 700 " + ShellWord.of(home.toString());
        return Files.exists(token) && isShared(token)
                ? Check.HOME.warning(
                        "other users can get at " + token + ", which lets them do everything",
                        "stop the member, remove that file to have a new one made, and run: " + chmod)
                : Check.HOME.warning("other users can get into " + home, chmod);
    }

    private static boolean isShared(Path path) throws IOException {
        return !PosixFilePermissions.toString(Files.getPosixFilePermissions(path))
                .endsWith("------");
    }
}
