package dev.jobplex.clustertests.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jobplex.clustertests.faults.agent.FaultAgent;
import dev.jobplex.clustertests.faults.agent.Trap;
import dev.jobplex.clustertests.faults.agent.Traps;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalTime;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A member on a host of its own, with the agent in it. */
final class Member {
    static final Duration BRIEFLY = Duration.ofSeconds(1);

    /** Status 0 is no answer, which leaves open whether the request took effect. */
    record Reply(int status, String body) {
        boolean ok() {
            return status == 200;
        }
    }

    private final String name;
    private final Host host;
    private final Path home;
    private final Path traps;
    private final int port;
    private final Daemon daemon;
    private volatile boolean hasServed;

    Member(String name, int number, Path folder, String settings) throws IOException {
        this.name = name;
        this.host = new Host(number);
        this.home = folder.resolve(name);
        this.traps = Files.createDirectories(home.resolve("traps"));
        this.port = 9000 + number;
        this.daemon = new Daemon(host, home, "-javaagent:../agent.jar=traps", "start");
        host.expose(port);
        Files.writeString(home.resolve("jobplex.yaml"), "name: " + name + "\nport: " + port + "\n" + settings);
    }

    String name() {
        return name;
    }

    Host host() {
        return host;
    }

    Daemon daemon() {
        return daemon;
    }

    synchronized boolean kill() {
        return daemon.kill();
    }

    synchronized void start() throws IOException {
        hasServed = false;
        daemon.start();
    }

    /**
     * Starts it again if it has ended, as a service manager would. A member may fail to start while a fault lasts.
     *
     * @return a complaint if it had been serving and no trap has halted it
     */
    synchronized Optional<String> revive() throws IOException {
        OptionalInt exit = daemon.exit();
        if (exit.isEmpty()) {
            return Optional.empty();
        }
        if (exit.getAsInt() == FaultAgent.BROKEN) {
            throw new IllegalStateException(Files.readString(home.resolve("console.log")));
        }
        boolean gaveUp = hasServed && exit.getAsInt() != Traps.HALTED;
        start();
        return gaveUp
                ? Optional.of(name + " exited with " + exit.getAsInt() + " at " + LocalTime.now())
                : Optional.empty();
    }

    boolean serves() {
        boolean serves =
                daemon.runs() && send("GET", "/jobs?limit=1", null, BRIEFLY).ok();
        if (serves) {
            hasServed = true;
        }
        return serves;
    }

    Reply send(String method, String path, @Nullable String body, Duration patience) {
        try {
            var url = new URL("http://127.0.0.1:" + port + "/api/v1" + path);
            var connection = (HttpURLConnection) url.openConnection(Proxy.NO_PROXY);
            connection.setRequestMethod(method);
            connection.setConnectTimeout((int) BRIEFLY.toMillis() / 2);
            connection.setReadTimeout((int) patience.toMillis());
            connection.setRequestProperty(
                    "Authorization",
                    "Bearer " + Files.readString(home.resolve("token")).strip());
            if (body != null) {
                connection.setDoOutput(true);
                try (OutputStream out = connection.getOutputStream()) {
                    out.write(body.getBytes(UTF_8));
                }
            }
            int status = connection.getResponseCode();
            try (InputStream in = status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
                return new Reply(status, in == null ? "" : new String(in.readAllBytes(), UTF_8));
            }
        } catch (IOException e) {
            return new Reply(0, e.toString());
        }
    }

    void arm(Trap trap) throws IOException {
        Files.deleteIfExists(trap.sprung(traps).toPath());
        Files.writeString(trap.armed(traps).toPath(), "");
    }

    boolean hasSprung(Trap trap) {
        return trap.sprung(traps).exists();
    }

    /** Says whether the trap has sprung, which it cannot do afterwards. */
    boolean disarm(Trap trap) throws IOException {
        Files.deleteIfExists(trap.armed(traps).toPath());
        return Files.deleteIfExists(trap.sprung(traps).toPath());
    }
}
