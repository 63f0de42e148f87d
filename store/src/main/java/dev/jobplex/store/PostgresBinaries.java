package dev.jobplex.store;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An installed PostgreSQL server: the folder of its programs, and its major version. */
record PostgresBinaries(Path folder, int version) {
    static final int OLDEST_VERSION = 12;

    private static final Pattern VERSION = Pattern.compile("\\(PostgreSQL\\) ([0-9]+)");

    /** @param wanted the major version that wrote an existing database, or null for any */
    static PostgresBinaries find(@Nullable Integer wanted) throws IOException {
        return among(candidates(), wanted);
    }

    static PostgresBinaries among(List<Path> folders, @Nullable Integer wanted) throws IOException {
        for (Path folder : folders) {
            Optional<PostgresBinaries> found = in(folder)
                    .filter(binaries ->
                            wanted == null ? binaries.version >= OLDEST_VERSION : binaries.version == wanted);
            if (found.isPresent()) {
                return found.get();
            }
        }
        throw new IOException(
                wanted == null
                        ? "no PostgreSQL server (" + OLDEST_VERSION + " or later) is installed; run"
                                + " 'apt install postgresql' or 'dnf install postgresql-server',"
                                + " or put the folder that holds initdb and postgres on the PATH"
                        : "the database was made by PostgreSQL " + wanted + ", which is not installed; install that"
                                + " version, or put the folder that holds its initdb and postgres on the PATH");
    }

    private static Optional<PostgresBinaries> in(Path folder) throws IOException {
        if (!Files.isExecutable(folder.resolve("initdb")) || !Files.isExecutable(folder.resolve("postgres"))) {
            return Optional.empty();
        }
        Path server = folder.resolve("postgres").toRealPath();
        Matcher version = VERSION.matcher(
                Command.run(List.of(server.toString(), "--version"), "").output());
        return version.find()
                ? Optional.of(new PostgresBinaries(
                        Objects.requireNonNull(server.getParent()), Integer.parseInt(version.group(1))))
                : Optional.empty();
    }

    private static List<Path> candidates() throws IOException {
        List<Path> folders = new ArrayList<>();
        for (String entry : System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1)) {
            if (entry.startsWith("/")) {
                folders.add(Path.of(entry));
            }
        }
        Command configured = Command.run(List.of("/bin/sh", "-c", "pg_config --bindir"), "");
        if (configured.succeeded()) {
            folders.add(Path.of(configured.output()));
        }
        folders.addAll(newestFirst(Path.of("/usr/lib/postgresql"), "[0-9][0-9]"));
        folders.addAll(newestFirst(Path.of("/usr"), "pgsql-[0-9][0-9]"));
        folders.add(Path.of("/usr/local/pgsql/bin"));
        return folders;
    }

    private static List<Path> newestFirst(Path parent, String glob) throws IOException {
        List<Path> folders = new ArrayList<>();
        if (Files.isDirectory(parent)) {
            try (DirectoryStream<Path> versions = Files.newDirectoryStream(parent, glob)) {
                versions.forEach(version -> folders.add(version.resolve("bin")));
            }
        }
        folders.sort(Comparator.reverseOrder());
        return folders;
    }

    String program(String name) {
        return folder.resolve(name).toString();
    }
}
