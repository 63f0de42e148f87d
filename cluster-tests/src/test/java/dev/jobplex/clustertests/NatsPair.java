package dev.jobplex.clustertests;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A cluster of two nats-servers on loopback. A guaranteed message is acknowledged by a JetStream stream in the far
 * server's memory, which is as far as the bus's has got when it is acknowledged.
 */
final class NatsPair implements BrokerPair {
    private static final int MOST_UNACKNOWLEDGED = 8192;
    private static final String SETTINGS = """
            server_name: %1$s
            server_tags: [%1$s]
            listen: 127.0.0.1:%2$d
            authorization {token: "%5$s"}
            jetstream {store_dir: "%1$s.store", max_memory_store: 256MB}
            cluster {
              name: bench
              listen: 127.0.0.1:%3$d
              authorization {user: route, password: "%5$s"}
              routes: ["nats://route:%5$s@127.0.0.1:%4$d"]
            }
            """;
    private static final String STREAM = """
            {"name": "G", "subjects": ["bench.guaranteed"], "storage": "memory", "max_msgs": 100000,
             "num_replicas": 1, "placement": {"tags": ["far"]}}""";
    private static final String CONSUMER = """
            {"stream_name": "G", "config": {"deliver_subject": "bench.kept", "ack_policy": "none"}}""";

    private final String version;
    private final List<ProcessHandle> servers = new ArrayList<>();
    private final NatsClient near;
    private final NatsClient far;
    private final byte[] plain = NatsClient.heading("bench.plain", BusBenchmark.BODY_BYTES);
    private final byte[] guaranteed = NatsClient.heading("bench.guaranteed bench.ack", BusBenchmark.BODY_BYTES);
    private final byte[] back = NatsClient.heading("bench.back", BusBenchmark.BODY_BYTES);
    private final Semaphore window = new Semaphore(MOST_UNACKNOWLEDGED);
    private final BlockingQueue<byte[]> answers = new LinkedBlockingQueue<>();

    NatsPair(Site site) throws IOException, InterruptedException {
        String program = find(site);
        version = site.spawn(List.of(program, "--version"))
                .finish()
                .succeeds()
                .out()
                .strip();
        List<Integer> ports = SparePorts.take(4);
        String token = "t" + UUID.randomUUID();
        start(site, program, SETTINGS.formatted("near", ports.get(0), ports.get(2), ports.get(3), token));
        start(site, program, SETTINGS.formatted("far", ports.get(1), ports.get(3), ports.get(2), token));
        near = new NatsClient(ports.get(0), token);
        far = new NatsClient(ports.get(1), token);
        near.subscribe("bench.ack", acknowledgement -> window.release());
        near.subscribe("bench.answer", answers::add);
        ask("$JS.API.STREAM.CREATE.G", STREAM);
    }

    private static String find(Site site) throws IOException, InterruptedException {
        String named = System.getenv("NATS_SERVER");
        if (named != null) {
            return Path.of(named).toAbsolutePath().toString();
        }
        List<Path> installed = Stream.of((System.getenv("PATH") + ":/usr/sbin").split(":"))
                .map(folder -> Path.of(folder, "nats-server").toAbsolutePath())
                .filter(Files::isExecutable)
                .toList();
        if (!installed.isEmpty()) {
            return installed.get(0).toString();
        }
        return DebianPackages.unpack(site, "nats-server")
                .resolve("usr/sbin/nats-server")
                .toString();
    }

    private void start(Site site, String program, String settings) throws IOException {
        Command server = site.spawn(List.of(program, "-c", site.file("nats" + servers.size() + ".conf", settings)));
        servers.add(server.process().toHandle());
        Patience.await("nats-server").until(() -> {
            String log = Files.readString(server.err());
            if (!server.process().isAlive()) {
                throw new IOException(log);
            }
            return log.contains("Server is ready");
        });
    }

    /** Repeats a request to JetStream, which refuses or ignores it until it has elected a leader. */
    private void ask(String subject, String request) throws IOException, InterruptedException {
        byte[] body = request.getBytes(UTF_8);
        String answer = "nothing";
        for (int attempt = 0; attempt < 60; attempt++) {
            near.send(NatsClient.heading(subject + " bench.answer", body.length), body);
            byte[] bytes = answers.poll(2, TimeUnit.SECONDS);
            answer = bytes == null ? answer : new String(bytes, UTF_8);
            if (bytes != null && !answer.contains("\"error\"")) {
                return;
            }
            Thread.sleep(250);
        }
        throw new IOException("JetStream answers " + answer);
    }

    @Override
    public String name() {
        return version.replace(":", "");
    }

    @Override
    public List<ProcessHandle> servers() {
        return servers;
    }

    @Override
    public void subscribe(Lane lane, Consumer<byte[]> listener) throws IOException, InterruptedException {
        switch (lane) {
            case PLAIN -> far.subscribe("bench.plain", listener);
            case BACK -> near.subscribe("bench.back", listener);
            case GUARANTEED -> {
                far.subscribe("bench.kept", listener);
                ask("$JS.API.CONSUMER.CREATE.G", CONSUMER);
            }
        }
        // NATS does not tell when the other server knows.
        Thread.sleep(500);
    }

    @Override
    public void publish(Lane lane, byte[] body) throws IOException {
        switch (lane) {
            case PLAIN -> near.send(plain, body);
            case BACK -> far.send(back, body);
            case GUARANTEED -> {
                acquire(1);
                near.send(guaranteed, body);
            }
        }
    }

    @Override
    public void flush() throws IOException {
        acquire(MOST_UNACKNOWLEDGED);
        window.release(MOST_UNACKNOWLEDGED);
    }

    private void acquire(int places) throws IOException {
        try {
            if (!window.tryAcquire(places, Patience.USUAL.toSeconds(), TimeUnit.SECONDS)) {
                throw new IOException("JetStream has stopped acknowledging");
            }
        } catch (InterruptedException e) {
            throw new IOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        near.close();
        far.close();
    }
}
