package dev.jobplex.clustertests.faults;

import dev.jobplex.clustertests.Patience;
import dev.jobplex.store.PrivatePostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;

/** The cluster under test: three members, three ZooKeeper servers, PostgreSQL and a small shared disk. */
final class Plex {
    private final Duration failureTimeout;
    private final Path disk;
    private final PrivatePostgres database;
    private final Ensemble ensemble;
    private final Witness witness;
    private final List<Member> members = new ArrayList<>();
    private final List<String> exits = new CopyOnWriteArrayList<>();

    /** Returns when all members serve. */
    Plex(Path folder, Duration failureTimeout) throws IOException, SQLException {
        this.failureTimeout = failureTimeout;
        Host.buildBridge();
        disk = Files.createDirectory(folder.resolve("disk"));
        Tools.run("mount", "-t", "tmpfs", "-o", "size=160m", "tmpfs", disk.toString());
        Files.createDirectory(data());
        Path secret = Files.createFile(
                folder.resolve("secret"),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        Files.writeString(secret, UUID.randomUUID().toString());
        ensemble = new Ensemble(folder, secret);
        for (Ensemble.Server server : ensemble.servers()) {
            server.start();
        }
        database = new PrivatePostgres(folder.resolve("postgres"));
        startDatabase();
        witness = new Witness(database.access(failureTimeout));
        AgentJar.write(folder.resolve("agent.jar"));
        for (String name : List.of("SYSA", "SYSB", "SYSC")) {
            var member = new Member(name, 11 + members.size(), folder, settings(secret));
            members.add(member);
            member.start();
        }
        Tools.background("supervisor", this::supervise);
        Patience.await("three members").until(() -> serving().size() == members.size());
        witness.install();
    }

    private String settings(Path secret) throws IOException {
        return """
                initiators: [[A], [A], [A], [A], [%s]]
                most-attempts: 100
                cluster:
                  database: "%s"
                  user: jobplex
                  password-file: "%s"
                  zookeeper: "%s"
                  secret-file: "%s"
                  data: "%s"
                  failure-timeout: %ds
                """.formatted(
                        Plan.AIMED,
                        database.access(failureTimeout).url(),
                        database.passwordFile(),
                        ensemble.connectString(),
                        secret,
                        data(),
                        failureTimeout.toSeconds());
    }

    /** No fault here takes the system's cache with it, so syncing would show nothing. */
    void startDatabase() throws IOException {
        database.start(Host.DATABASE, 5432, Map.of("fsync", "off"));
    }

    private void supervise() {
        try {
            while (true) {
                for (Member member : members) {
                    member.revive().ifPresent(exits::add);
                }
                for (Ensemble.Server server : ensemble.servers()) {
                    if (server.daemon().exit().isPresent()) {
                        exits.add(server.name() + " exited with "
                                + server.daemon().exit().orElse(0));
                        server.start();
                    }
                }
                Tools.pass(Duration.ofMillis(100));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<Member> serving() {
        return members.stream().filter(Member::serves).toList();
    }

    List<Member> members() {
        return members;
    }

    Ensemble ensemble() {
        return ensemble;
    }

    PrivatePostgres database() {
        return database;
    }

    Witness witness() {
        return witness;
    }

    Duration failureTimeout() {
        return failureTimeout;
    }

    Path disk() {
        return disk;
    }

    Path data() {
        return disk.resolve("data");
    }

    List<String> exits() {
        return List.copyOf(exits);
    }
}
