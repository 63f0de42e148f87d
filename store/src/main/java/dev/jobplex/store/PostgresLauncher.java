package dev.jobplex.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs PostgreSQL's programs on a data folder, as a user other than root, which they refuse.
 *
 * <p>That user may have no way through the folders above. So the folder is opened before the user changes, and the
 * programs reach it through the open descriptor. Nobody gains a capability, and no folder's mode changes.
 */
final class PostgresLauncher {
    private static final String OPEN_FOLDER = "exec 9<\"$1\" && shift && cd / && exec \"$@\"";
    private static final String OPENED = "/proc/self/fd/9";

    private final PostgresBinaries binaries;
    private final List<String> becomeUser;

    private PostgresLauncher(PostgresBinaries binaries, List<String> becomeUser) {
        this.binaries = binaries;
        this.becomeUser = becomeUser;
    }

    /** Also gives the data folder to the user that the programs will run as. */
    static PostgresLauncher of(PostgresBinaries binaries, Path data) throws IOException {
        if (!shell("id -u").output().equals("0")) {
            return new PostgresLauncher(binaries, List.of());
        }
        List<String> refusals = new ArrayList<>();
        for (Way way : waysForRoot()) {
            PostgresLauncher launcher = new PostgresLauncher(binaries, way.words());
            Command tried = Command.run(launcher.words(data, "postgres", "--version"), "");
            if (tried.succeeded()) {
                tried = Command.run(List.of("chown", "-hR", way.owner(), data.toString()), "");
            }
            if (tried.succeeded()) {
                return launcher;
            }
            refusals.add(tried.output());
        }
        throw new IOException("PostgreSQL does not run as root, and it could not be started as another user ("
                + String.join("; ", refusals) + "); install util-linux, or run this as an ordinary user");
    }

    private record Way(String owner, List<String> words) {}

    private static List<Way> waysForRoot() throws IOException {
        List<Way> ways = new ArrayList<>();
        Command account = shell("for u in postgres nobody; do id -u $u && id -g $u && exit; done 2>/dev/null");
        if (account.succeeded()) {
            List<String> ids = account.output().lines().toList();
            String owner = String.join(":", ids);
            ways.add(new Way(
                    owner, List.of("setpriv", "--reuid=" + ids.get(0), "--regid=" + ids.get(1), "--clear-groups")));
            ways.add(new Way(owner, List.of("chroot", "--userspec=" + owner, "--groups=" + ids.get(1), "/")));
        }
        // For a root that cannot change user, or whose PostgreSQL lies where only root may look.
        ways.add(new Way("0:0", List.of("unshare", "--map-user=65534", "--map-group=65534")));
        return ways;
    }

    private static Command shell(String script) throws IOException {
        return Command.run(List.of("/bin/sh", "-c", script), "");
    }

    /** The command that runs a program on the data folder. The process keeps its id throughout. */
    List<String> words(Path data, String program, String... arguments) throws IOException {
        if (!Files.isDirectory(Path.of("/proc/self/fd"))) {
            throw new IOException("a private PostgreSQL needs Linux with /proc mounted");
        }
        List<String> words = new ArrayList<>(List.of("/bin/sh", "-c", OPEN_FOLDER, "sh", data.toString()));
        words.addAll(becomeUser);
        words.addAll(List.of("env", "PGDATA=" + OPENED, binaries.program(program)));
        words.addAll(List.of(arguments));
        return words;
    }
}
