package dev.jobplex.clustertests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A throwaway home folder and the commands run on it. Closing it kills every process that it started. */
final class Site implements AutoCloseable {
    private final Processes processes = new Processes();
    private final Path folder = Files.createTempDirectory("jobplex").toRealPath();
    private final Path home;
    private final Map<String, String> variables = new HashMap<>();
    private List<String> launcher = List.of(Checkout.LAUNCHER.toString());
    private Path homeFromHere;
    private @Nullable ProcessHandle member;
    private @Nullable Api api;

    Site() throws IOException {
        this("home");
    }

    /** A home with an absolute path outlasts the site. */
    Site(String homeName) throws IOException {
        home = Files.createDirectories(folder.resolve("disk").resolve(homeName));
        homeFromHere = home;
    }

    /** Has a process that one of the commands left running killed with the others. */
    void own(ProcessHandle process) {
        processes.own(process);
    }

    /** The test's own folder, which holds the home folder and is where commands run. */
    Path folder() {
        return folder;
    }

    Path home() {
        return homeFromHere;
    }

    /** For the commands that are started from now on. */
    void setVariable(String name, String value) {
        variables.put(name, value);
    }

    void useLauncher(Path script) {
        launcher = List.of(script.toString());
    }

    /** Moves the home folder to a tmpfs that only this site's commands see, and which goes when they do. */
    void useSmallDisk(int megabytes) throws IOException {
        boolean root = Files.getAttribute(Path.of("/proc/self"), "unix:uid").equals(0);
        String script = "mount -t tmpfs -o size=" + megabytes + "m tmpfs disk && echo mounted && exec cat";
        Command holder = spawn(List.of("unshare", root ? "-m" : "-rm", "sh", "-c", script));
        Patience.await("the mount")
                .until(() -> Files.size(holder.out()) > 0 || !holder.process().isAlive());
        if (!holder.process().isAlive()) {
            throw new AssertionError("no private tmpfs can be mounted here: " + Files.readString(holder.err()));
        }
        String pid = Long.toString(holder.process().pid());
        List<String> words = new ArrayList<>(List.of("nsenter", "--target", pid, "--mount", "--wd"));
        if (!root) {
            words.addAll(List.of("--user", "--preserve-credentials"));
        }
        words.addAll(launcher);
        launcher = words;
        homeFromHere = Path.of("/proc", pid, "root", home.toString());
    }

    void configure(String yaml) throws IOException {
        Files.writeString(home().resolve("jobplex.yaml"), yaml);
    }

    /** Writes a file where commands run, and gives its name. */
    String file(String name, String content) throws IOException {
        Files.writeString(folder.resolve(name), content);
        return name;
    }

    Gates gates() throws IOException {
        return new Gates(Files.createTempDirectory(folder, "g"), processes);
    }

    /** Starts a jobplex command; its standard input is a pipe. */
    Command launch(String... arguments) throws IOException {
        return spawn(Stream.concat(launcher.stream(), Stream.of(arguments)).toList());
    }

    Result call(String... arguments) throws IOException, InterruptedException {
        return launch(arguments).finish();
    }

    Command spawn(List<String> words) throws IOException {
        Path out = Files.createTempFile(folder, "command", ".out");
        Path err = Files.createTempFile(folder, "command", ".err");
        var builder = new ProcessBuilder(words)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        // The developer's own settings could point a test at a real member.
        builder.environment().keySet().removeIf(name -> name.startsWith("JOBPLEX_"));
        builder.environment().put("JOBPLEX_HOME", home.toString());
        builder.environment().put("JOBPLEX_JAVA_OPTS", Checkout.JAVA_OPTIONS);
        builder.environment().putAll(variables);
        Process process = builder.start();
        processes.own(process.toHandle());
        return new Command(words, process, out, err);
    }

    /** Runs a shell command that must succeed, and gives its output. */
    String shell(String command) throws IOException, InterruptedException {
        return spawn(List.of("sh", "-c", command))
                .finish(Patience.BUILD)
                .succeeds()
                .out();
    }

    /** Submits one job as a user does. */
    Job submit(String jcl) throws IOException, InterruptedException {
        return call("submit", file("job.jcl", jcl), "--json").succeeds().jobs().get(0);
    }

    /** Starts a member in the foreground, which spares the process that would only wait for it. */
    Api start(int initiators) throws IOException, InterruptedException {
        return awaitReady(launch("start", "--json", "--port", "0", "--initiators", "" + initiators));
    }

    /** With the initiators of its settings. */
    Api start() throws IOException, InterruptedException {
        return awaitReady(launch("start", "--json", "--port", "0"));
    }

    private Api awaitReady(Command started) throws IOException, InterruptedException {
        Patience.await("a ready member")
                .atMost(Patience.BUILD)
                .until(() -> !started.process().isAlive()
                        || Files.readString(started.out()).endsWith("}\n"));
        return attach(
                started.process().isAlive()
                        ? Files.readString(started.out())
                        : started.finish().succeeds().out());
    }

    Api startDetached(int initiators) throws IOException, InterruptedException {
        return attach(launch("start", "--detach", "--json", "--port", "0", "--initiators", "" + initiators)
                .finish(Patience.BUILD)
                .succeeds()
                .out());
    }

    private Api attach(String announcement) throws IOException {
        var info = Api.JSON.readTree(announcement);
        member = ProcessHandle.of(info.path("pid").asLong()).orElseThrow();
        processes.own(member);
        api = new Api(
                info.path("url").asText(),
                Files.readString(home().resolve("token")).strip());
        return api;
    }

    Api api() {
        return Objects.requireNonNull(api, "no member has been started");
    }

    ProcessHandle member() {
        return Objects.requireNonNull(member, "no member has been started");
    }

    /** Sends SIGKILL to the member alone, and returns when it is dead. */
    void kill() {
        member().destroyForcibly();
        Processes.awaitEnd(member());
    }

    @Override
    public void close() throws IOException {
        processes.close();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(path);
            }
        }
    }
}
