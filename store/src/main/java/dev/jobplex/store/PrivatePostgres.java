package dev.jobplex.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;

/**
 * A PostgreSQL server of one's own, run from the installed programs.
 *
 * <ul>
 *   <li>All its state is in the folder, so one process may start it and another stop it.
 *   <li>It outlives the process that starts it.
 *   <li>It listens on one TCP address, and demands a password that only the folder's owner can read.
 * </ul>
 */
public final class PrivatePostgres {
    private static final String NAME = "jobplex";
    private static final String MARK = "--cluster_name=jobplex-";
    private static final String SETTINGS_FILE = "jobplex.conf";
    private static final Duration LONGEST_START = Duration.ofMinutes(5);
    private static final Duration LONGEST_STOP = Duration.ofMinutes(1);
    private static final Duration LONGEST_EXIT_OF_ORPHANS = Duration.ofSeconds(10);
    private static final int STATUS_LINE = 7;

    private final Path folder;
    private final Path data;

    public PrivatePostgres(Path folder) {
        this.folder = folder.toAbsolutePath();
        this.data = this.folder.resolve("data");
    }

    /** Fails with what to install, unless PostgreSQL's server is there. */
    public static void requireInstalled() throws IOException {
        PostgresBinaries.find(null);
    }

    /** Starts on the loopback address. */
    public void start() throws IOException {
        start("127.0.0.1", 0, Map.of());
    }

    /**
     * Creates the database if there is none, and returns once the server accepts connections. A server that runs is
     * left as it is.
     *
     * @param port 0 for the one that it had before, or else a free one
     * @param settings as in postgresql.conf, for this start
     */
    public void start(String address, int port, Map<String, String> settings) throws IOException {
        if (awaitReady()) {
            return;
        }
        Path version = data.resolve("PG_VERSION");
        PostgresBinaries binaries =
                PostgresBinaries.find(Files.exists(version) ? Integer.valueOf(read(version)) : null);
        if (!Files.exists(data)) {
            create(binaries, !"off".equals(settings.get("fsync")));
        }
        if (port == 0) {
            port = Files.exists(folder.resolve("port")) ? port() : freePort(address);
        }
        write(folder.resolve("address"), address);
        write(folder.resolve("port"), Integer.toString(port));
        write(data.resolve(SETTINGS_FILE), configuration(address, port, settings));
        launch(PostgresLauncher.of(binaries, data));
    }

    /** Works in another folder, so that a start that is cut short leaves no half-made database. */
    private void create(PostgresBinaries binaries, boolean durable) throws IOException {
        Durable.createDirectories(folder);
        Path fresh = folder.resolve("data.new");
        Folders.deleteTree(fresh);
        Files.createDirectory(
                fresh, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        String password = Fence.newId() + Fence.newId();
        write(passwordFile(), password);
        PostgresLauncher launcher = PostgresLauncher.of(binaries, fresh);
        String failure = "PostgreSQL could not create a database in " + folder;
        Command.run(launcher.words(fresh, "initdb", "-U", NAME, "-A", "reject", "-E", "UTF8", "--locale=C", "-N"), "")
                .require(failure);
        write(fresh.resolve("pg_hba.conf"), "host all,replication all all scram-sha-256");
        Files.writeString(fresh.resolve("postgresql.conf"), "include_if_exists '" + SETTINGS_FILE + "'\n", APPEND);
        List<String> alone = launcher.words(
                fresh,
                "postgres",
                "--single",
                "-F",
                "--exit_on_error=on",
                "--log_min_error_statement=panic",
                "--password_encryption=scram-sha-256",
                "postgres");
        Command.run(alone, "ALTER ROLE " + NAME + " PASSWORD '" + password + "'\nCREATE DATABASE " + NAME + "\n")
                .require(failure);
        if (durable) {
            Command.run(launcher.words(fresh, "initdb", "--sync-only"), "").require(failure);
        }
        Files.move(fresh, data, StandardCopyOption.ATOMIC_MOVE);
        Durable.sync(folder);
    }

    private static String configuration(String address, int port, Map<String, String> settings) {
        Map<String, String> all = new LinkedHashMap<>();
        all.put("listen_addresses", address);
        all.put("port", Integer.toString(port));
        all.put("unix_socket_directories", "");
        all.put("max_connections", "600");
        // Red Hat's builds would log into the data folder.
        all.put("logging_collector", "off");
        all.putAll(settings);
        return all.entrySet().stream()
                .map(setting -> setting.getKey() + " = '"
                        + setting.getValue().replace("\\", "\\\\").replace("'", "''") + "'")
                .collect(Collectors.joining("\n"));
    }

    /** Below the range of outgoing connections, one of which could take the port while the server restarts. */
    private static int freePort(String address) throws IOException {
        for (int triesLeft = 100; ; triesLeft--) {
            int port = ThreadLocalRandom.current().nextInt(20_000, 32_000);
            try (ServerSocket probe = new ServerSocket(port, 1, InetAddress.getByName(address))) {
                return probe.getLocalPort();
            } catch (BindException e) {
                if (triesLeft == 0) {
                    throw new IOException("PostgreSQL cannot listen on " + address + ": " + e.getMessage(), e);
                }
            }
        }
    }

    private void launch(PostgresLauncher launcher) throws IOException {
        List<String> words = new ArrayList<>(List.of("setsid"));
        words.addAll(launcher.words(data, "postgres", mark()));
        if (!Files.exists(log())) {
            write(log(), "");
        }
        long began = System.nanoTime();
        while (true) {
            forgetReusedPid();
            long logged = Files.size(log());
            Process server = Command.prepare(words)
                    .redirectInput(new File("/dev/null"))
                    .redirectOutput(ProcessBuilder.Redirect.appendTo(log().toFile()))
                    .start();
            while (server.isAlive() && pid().isEmpty()) {
                pause(began, LONGEST_START, "start");
            }
            if (server.isAlive() && awaitReady()) {
                return;
            }
            String complaints = complaintsAfter(logged);
            // The children of a server that was killed take a moment to notice.
            if (!complaints.contains("is still in use") || passed(began, LONGEST_EXIT_OF_ORPHANS)) {
                throw new IOException("PostgreSQL did not start: " + complaints + " (see " + log() + ")");
            }
            pause(began, LONGEST_START, "start");
        }
    }

    /** False if no server runs, or it ends instead. */
    private boolean awaitReady() throws IOException {
        long began = System.nanoTime();
        while (pid().isPresent()) {
            List<String> lines = pidFile();
            if (lines.size() > STATUS_LINE && lines.get(STATUS_LINE).matches("(ready|standby) *")) {
                return true;
            }
            pause(began, LONGEST_START, "start");
        }
        return false;
    }

    /** PostgreSQL takes any process with the recorded id for itself, even a zombie. */
    private void forgetReusedPid() throws IOException {
        OptionalLong recorded = recordedPid();
        if (recorded.isPresent() && pid().isEmpty()) {
            Path process = Path.of("/proc/" + recorded.getAsLong());
            String command = commandLine(recorded.getAsLong());
            boolean maybeStartedByHand =
                    command.matches("(?s)([^\0]*/)?post(gres|master)\0.*") && !command.contains(MARK);
            if (Files.exists(process) && !maybeStartedByHand) {
                Files.deleteIfExists(data.resolve("postmaster.pid"));
            }
        }
    }

    private String complaintsAfter(long offset) throws IOException {
        try (InputStream in = Files.newInputStream(log())) {
            in.skipNBytes(offset);
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line ->
                            !line.matches(".* (HINT|DETAIL): .*|.* LOG: ++(?!could not|unrecognized|invalid).*"))
                    .map(line -> line.replaceFirst(".*? [A-Z]+: +", ""))
                    .limit(4)
                    .collect(Collectors.joining("; "));
        }
    }

    /** The id of the server's first process, while it runs. */
    public OptionalLong pid() throws IOException {
        OptionalLong recorded = recordedPid();
        return recorded.isPresent() && commandLine(recorded.getAsLong()).contains(mark() + "\0")
                ? recorded
                : OptionalLong.empty();
    }

    /** An argument that tells this server from whatever else may get its process id, and from a copy's server. */
    private String mark() throws IOException {
        return MARK + Files.getAttribute(data, "unix:ino");
    }

    private static String commandLine(long pid) {
        try {
            return Files.readString(Path.of("/proc/" + pid + "/cmdline"), ISO_8859_1);
        } catch (IOException gone) {
            return "";
        }
    }

    private OptionalLong recordedPid() throws IOException {
        return pidFile().stream()
                .limit(1)
                .filter(line -> line.matches("[0-9]{1,9}"))
                .mapToLong(Long::parseLong)
                .findFirst();
    }

    private List<String> pidFile() throws IOException {
        try {
            return Files.readAllLines(data.resolve("postmaster.pid"), ISO_8859_1);
        } catch (NoSuchFileException e) {
            return List.of();
        }
    }

    /** Rolls back open transactions and shuts down, if the server runs. */
    public void stop() throws IOException {
        end("INT");
    }

    /** Ends the server without a checkpoint, so that its next start recovers as after a crash. */
    public void crash() throws IOException {
        end("QUIT");
    }

    private void end(String signal) throws IOException {
        OptionalLong pid = pid();
        if (pid.isPresent()) {
            long server = pid.getAsLong();
            Command.run(List.of("/bin/sh", "-c", "kill -" + signal + " " + server + "; kill -CONT " + server), "");
            long began = System.nanoTime();
            while (commandLine(server).contains(mark())) {
                pause(began, LONGEST_STOP, "stop");
            }
        }
    }

    /** The database {@code jobplex}, of a server that has been started at least once. */
    public PostgresAccess access(Duration failureTimeout) throws IOException {
        return access(NAME, failureTimeout);
    }

    /** Makes another, empty database in the running server. */
    public PostgresAccess createDatabase(String name, Duration failureTimeout) throws IOException {
        if (!name.matches("[a-z][a-z0-9_]{0,62}")) {
            throw new IllegalArgumentException("not a plain name for a database: " + name);
        }
        try (Connection connection = new PostgresConnector(access(LONGEST_START), NAME).connect()) {
            new Sql(connection).update("CREATE DATABASE \"" + name + "\"");
        } catch (SQLException | StoreException e) {
            throw new IOException("the database " + name + " cannot be created: " + e.getMessage(), e);
        }
        return access(name, failureTimeout);
    }

    private PostgresAccess access(String database, Duration failureTimeout) throws IOException {
        String address = read(folder.resolve("address"));
        String host = address.contains(":") ? "[" + address + "]" : address;
        return new PostgresAccess(
                "jdbc:postgresql://" + host + ":" + port() + "/" + database,
                NAME,
                read(passwordFile()),
                failureTimeout);
    }

    public int port() throws IOException {
        return Integer.parseInt(read(folder.resolve("port")));
    }

    public Path passwordFile() {
        return folder.resolve("password");
    }

    public Path log() {
        return folder.resolve("postgres.log");
    }

    private static String read(Path file) throws IOException {
        return Files.readString(file).strip();
    }

    private static void write(Path file, String line) throws IOException {
        if (Files.exists(file) && read(file).equals(line)) {
            // On a full disk, writing it again could leave it empty.
            return;
        }
        try (FileChannel channel = FileChannel.open(
                file,
                Set.of(CREATE, WRITE, TRUNCATE_EXISTING, LinkOption.NOFOLLOW_LINKS),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))) {
            channel.write(ByteBuffer.wrap((line.isEmpty() ? "" : line + "\n").getBytes(UTF_8)));
            channel.force(true);
        }
    }

    private static boolean passed(long began, Duration limit) {
        return System.nanoTime() - began > limit.toNanos();
    }

    private void pause(long began, Duration limit, String verb) throws IOException {
        if (passed(began, limit)) {
            throw new IOException(
                    "PostgreSQL did not " + verb + " within " + limit.toSeconds() + " s (see " + log() + ")");
        }
        try {
            Thread.sleep(10);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for PostgreSQL to " + verb);
        }
    }
}
