package dev.jobplex.member;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.jobplex.member.api.AlreadyRunning;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.store.Store;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** The folder that holds a site's state. At most one member runs on it, and commands find that member through it. */
public final class Home {
    private static final String CLUSTER = "cluster";
    private static final String MEMBERS = "members";
    private static final String LOCK = "member.lock";
    private static final int TOKEN_BYTES = 32;
    private static final int LOCK_ATTEMPTS = 10;
    private static final Duration LOCK_PAUSE = Duration.ofMillis(25);

    /** Closing any channel to a file drops the process's lock on it, so a locked file must not be opened again. */
    private static final Set<Path> LOCKED_HERE = ConcurrentHashMap.newKeySet();

    private final Path path;

    /** Where a member listens. */
    public record Address(URI url, ProcessIdentity process) {}

    private Home(Path path) {
        this.path = path.toAbsolutePath();
    }

    /** Creates nothing. */
    public static Home at(Path path) {
        return new Home(path);
    }

    public static Home of(Map<String, String> environment) {
        String named = environment.getOrDefault("JOBPLEX_HOME", "");
        String userHome = environment.getOrDefault("HOME", System.getProperty("user.home"));
        return new Home(named.isEmpty() ? Path.of(userHome, ".jobplex") : Path.of(named));
    }

    public Path path() {
        return path;
    }

    public Path settingsFile() {
        return site().path.resolve("jobplex.yaml");
    }

    /** Where a cluster on this machine keeps its servers and members. */
    public Home clusterFolder() {
        return new Home(path.resolve(CLUSTER));
    }

    /** A single machine's spool comes first, until it has been migrated. */
    public boolean hasLocalCluster() {
        return Files.exists(serversFile()) && !holdsSpool();
    }

    public boolean holdsSpool() {
        return Store.existsIn(path.resolve("spool"));
    }

    /** Names the servers of the local cluster, as the {@code cluster} block of the settings would. */
    public Path serversFile() {
        return path.resolve(CLUSTER).resolve("servers.yaml");
    }

    /** The home of one member of the local cluster, whether or not it exists. */
    public Home member(String name) {
        return new Home(path.resolve(CLUSTER).resolve(MEMBERS).resolve(name));
    }

    /** The names of the local cluster's members, running or not, in order. */
    public List<String> memberNames() throws IOException {
        try (Stream<Path> homes = Files.list(path.resolve(CLUSTER).resolve(MEMBERS))) {
            return homes.filter(Files::isDirectory)
                    .map(home -> new Home(home).name())
                    .sorted()
                    .toList();
        } catch (NoSuchFileException none) {
            return List.of();
        }
    }

    String name() {
        return String.valueOf(path.normalize().getFileName());
    }

    /** The home whose settings and token hold here: this one, unless it is that of a local cluster's member. */
    public Home site() {
        Path own = path.normalize();
        if (own.resolve("..").normalize().endsWith(Path.of(CLUSTER, MEMBERS))) {
            var above = new Home(own.resolve("../../..").normalize());
            if (Files.exists(above.serversFile())) {
                return above;
            }
        }
        return this;
    }

    public boolean isLocalMember() {
        return !site().path.equals(path);
    }

    public Path logFile() {
        return path.resolve("logs/member.log");
    }

    /** Refuses a folder that a newer release has written. */
    public void requireKnownFormat() throws IOException {
        HomeFormat.require(site().path);
    }

    /** Creates the folder, for its owner alone, and the folder of the log. */
    public void create() throws IOException {
        createPrivately();
        HomeFormat.stamp(this);
        Files.createDirectories(path.resolve("logs"));
    }

    /** Creates the folder alone. */
    public void createPrivately() throws IOException {
        requireKnownFormat();
        if (!Files.isDirectory(path)) {
            // Another command may have made the folder since.
            if (Files.exists(path) && !Files.isDirectory(path)) {
                throw ApiException.badInput("the home folder " + path + " is a file");
            }
            Files.createDirectories(path.resolve("..").normalize());
            Files.createDirectories(
                    path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        }
    }

    /** The secret that the HTTP port demands, once a member has run here. */
    public Optional<String> token() throws IOException {
        return site().read("token").map(String::strip).filter(token -> !token.isEmpty());
    }

    /** Makes the token if there is none. The caller holds a lock that keeps others from making one too. */
    public String requireToken() throws IOException {
        Optional<String> existing = token();
        if (existing.isPresent()) {
            return existing.get();
        }
        String token = newSecret();
        site().replace("token", token + "\n");
        return token;
    }

    /** The secret in a file of the folder, which is made if need be. All who ask at once get the same. */
    String requireSecret(String name) throws IOException {
        Path file = path.resolve(name);
        if (!Files.exists(file)) {
            createPrivately();
            Path draft = draft(name, newSecret() + "\n");
            try {
                putIfAbsent(draft, file);
            } finally {
                Files.deleteIfExists(draft);
            }
        }
        return read(name)
                .map(String::strip)
                .filter(secret -> !secret.isEmpty())
                .orElseThrow(() -> ApiException.badInput(file + " is empty; remove it to have a new secret made"));
    }

    /** A link fails where a rename would replace. */
    private static void putIfAbsent(Path draft, Path file) throws IOException {
        try {
            Files.createLink(file, draft);
        } catch (FileSystemException takenOrUnsupported) {
            if (!Files.exists(file)) {
                Files.move(draft, file);
            }
        }
    }

    public static String newSecret() {
        byte[] random = new byte[TOKEN_BYTES];
        new SecureRandom().nextBytes(random);
        return HexFormat.of().formatHex(random);
    }

    /** The address of the member, if the process that recorded it still lives. */
    public Optional<Address> address() throws IOException {
        return lastAddress().filter(address -> address.process().isAlive());
    }

    /** The same, or that of a member that has died. One that stops removes its address. */
    public Optional<Address> lastAddress() throws IOException {
        List<String> lines = read("address").orElse("").lines().toList();
        if (lines.size() != 3) {
            return Optional.empty();
        }
        try {
            var process = new ProcessIdentity(Long.parseLong(lines.get(1)), lines.get(2));
            return Optional.of(new Address(URI.create(lines.get(0)), process));
        } catch (IllegalArgumentException damaged) {
            return Optional.empty();
        }
    }

    public void forgetAddress() throws IOException {
        Files.deleteIfExists(path.resolve("address"));
    }

    /**
     * Creates the folder and takes it for one member, until the lock is closed or the process ends.
     *
     * @throws AlreadyRunning if another member has it
     */
    public Lock lock() throws IOException {
        create();
        Path file = path.toRealPath().resolve(LOCK);
        if (!LOCKED_HERE.add(file)) {
            throw new AlreadyRunning(path);
        }
        try {
            return new Lock(file, lockedChannel(file));
        } catch (IOException | RuntimeException e) {
            LOCKED_HERE.remove(file);
            throw e;
        }
    }

    /** Whether some process has the folder. A member that starts meanwhile outwaits this look. */
    public boolean isLocked() throws IOException {
        if (!Files.exists(path.resolve(LOCK))) {
            return false;
        }
        Path file = path.toRealPath().resolve(LOCK);
        if (LOCKED_HERE.contains(file)) {
            return true;
        }
        try (FileChannel channel = FileChannel.open(file)) {
            return channel.tryLock(0, Long.MAX_VALUE, true) == null;
        }
    }

    /** Tries for a moment, since a member that has just stopped or been killed lets go a little later. */
    private FileChannel lockedChannel(Path file) throws IOException {
        FileChannel channel = FileChannel.open(file, CREATE, WRITE);
        try {
            for (int attempt = 0; attempt < LOCK_ATTEMPTS; attempt++) {
                if (channel.tryLock() != null) {
                    return channel;
                }
                LockSupport.parkNanos(LOCK_PAUSE.toNanos());
            }
            throw new AlreadyRunning(path);
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
    }

    /** A file of the folder, if it is there. */
    public Optional<String> read(String name) throws IOException {
        requireKnownFormat();
        Path file = path.resolve(name);
        try {
            return Files.isDirectory(path)
                    ? Optional.of(Files.readString(file, StandardCharsets.ISO_8859_1))
                    : Optional.empty();
        } catch (NoSuchFileException absent) {
            return Optional.empty();
        }
    }

    /** Writes a file of the folder at one stroke, for its owner alone. */
    public void replace(String name, String text) throws IOException {
        Path draft = draft(name, text);
        try {
            Files.move(draft, path.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private Path draft(String name, String text) throws IOException {
        Path draft = Files.createTempFile(path, name, ".tmp");
        try (FileChannel channel = FileChannel.open(draft, WRITE)) {
            channel.write(ByteBuffer.wrap(text.getBytes(StandardCharsets.ISO_8859_1)));
            channel.force(true);
            return draft;
        } catch (IOException e) {
            Files.deleteIfExists(draft);
            throw e;
        }
    }

    /** A member's hold on the folder. Close it last: {@code stop} returns when the address is gone. */
    public final class Lock implements Closeable {
        private final Path file;
        private final FileChannel channel;

        private Lock(Path file, FileChannel channel) {
            this.file = file;
            this.channel = channel;
        }

        /** The folder's token, which the first member makes. */
        public String token() throws IOException {
            return requireToken();
        }

        /** Tells commands that the member is ready. */
        public void publish(URI url) throws IOException {
            ProcessIdentity self = ProcessIdentity.current();
            replace("address", url + "\n" + self.pid() + "\n" + self.birth() + "\n");
        }

        @Override
        public synchronized void close() throws IOException {
            if (!channel.isOpen()) {
                return;
            }
            try (channel) {
                forgetAddress();
            } finally {
                LOCKED_HERE.remove(file);
            }
        }
    }
}
