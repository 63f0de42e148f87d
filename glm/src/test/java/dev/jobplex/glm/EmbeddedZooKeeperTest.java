package dev.jobplex.glm;

import static dev.jobplex.glm.Plex.job;
import static dev.jobplex.glm.Plex.old;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.KeeperException.NoAuthException;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.ZooKeeper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class EmbeddedZooKeeperTest {
    private static final Duration SHORT_SESSION = Duration.ofSeconds(2);

    @Test
    void aClientWithoutTheSecretCanNeitherReadNorWrite() throws IOException, InterruptedException {
        try (Plex plex = new Plex();
                ZooKeeper stranger = client(plex)) {
            plex.join("SYSA").enq(job(1), "dsn", List.of(old("X")));
            for (String path : List.of("/", "/zookeeper", "/zookeeper/quota", "/jobplex", "/jobplex/plex/1")) {
                String child = path.equals("/") ? "/new" : path + "/new";
                assertThatThrownBy(() -> stranger.getChildren(path, false)).isInstanceOf(NoAuthException.class);
                assertThatThrownBy(() -> stranger.setACL(path, ZooDefs.Ids.OPEN_ACL_UNSAFE, -1))
                        .isInstanceOf(NoAuthException.class);
                assertThatThrownBy(() ->
                                stranger.create(child, new byte[0], ZooDefs.Ids.OPEN_ACL_UNSAFE, CreateMode.PERSISTENT))
                        .isInstanceOf(NoAuthException.class);
            }
        }
    }

    @Test
    void fourLetterWordsAreOff() throws IOException {
        try (EmbeddedZooKeeper server = EmbeddedZooKeeper.start();
                Socket socket = new Socket(InetAddress.getLoopbackAddress(), Plex.port(server))) {
            socket.getOutputStream().write("srvr".getBytes(StandardCharsets.US_ASCII));
            assertThat(new String(socket.getInputStream().readAllBytes(), StandardCharsets.US_ASCII))
                    .contains("not executed");
            assertThat(server.access().toString())
                    .doesNotContain(server.access().secret());
        }
    }

    @Test
    void aNodeThatIsNoRequestStopsTheManagerInsteadOfBeingSkipped()
            throws IOException, InterruptedException, KeeperException {
        try (Plex plex = new Plex();
                ZooKeeper admin = client(plex)) {
            LockManager locks = plex.join("SYSA");
            String secret = plex.zooKeeper.access().secret();
            admin.addAuthInfo(Credential.SCHEME, Credential.login(secret));
            admin.create(
                    "/jobplex/plex/1/requests/junk", new byte[] {9}, Credential.acl(secret), CreateMode.PERSISTENT);

            assertThatThrownBy(() -> locks.enq(job(1), "dsn", List.of(old("X"))))
                    .hasMessageContaining("/jobplex/plex/1/requests/junk is not a lock request");
        }
    }

    @Test
    void aMemberWhoseServerCameBackEmptyGrantsNothing() throws IOException {
        try (Plex plex = new Plex();
                EmbeddedZooKeeper empty =
                        EmbeddedZooKeeper.start(plex.zooKeeper.access().secret())) {
            Proxy proxy = plex.proxy();
            LockManager locks = plex.join("SYSA", proxy, SHORT_SESSION);
            plex.join("SYSB").enq(job(1), "dsn", List.of(old("X")));

            proxy.redirect(Plex.port(empty));

            assertThatThrownBy(() -> locks.enq(job(2), "dsn", List.of(old("X"))))
                    .hasMessageContaining("has lost the locks");
        }
    }

    @Test
    void locksSurviveAPauseOfTheWholeProcessLongerThanTheSessionAndNoFileIsWritten(@TempDir Path folder)
            throws IOException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.io.tmpdir=" + folder,
                        "-cp",
                        System.getProperty("java.class.path"),
                        PausedMember.class.getName())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        try (BufferedReader output = process.inputReader()) {
            assertThat(output.readLine()).isEqualTo("holding");
            Ensemble.signal("STOP", process);
            await().pollDelay(SHORT_SESSION.multipliedBy(2)).until(process::isAlive);
            Ensemble.signal("CONT", process);
            process.getOutputStream().close();

            assertThat(output.lines()).containsExactly("still held: true", "waiter granted");
            assertThat(folder).isEmptyDirectory();
        } finally {
            process.destroyForcibly();
        }
    }

    /** A member with its own server, in a process that the test freezes. */
    static final class PausedMember {
        public static void main(String[] args) throws IOException {
            try (Plex plex = new Plex()) {
                ZooKeeperAccess access = plex.zooKeeper.access();
                LockManager locks = plex.join(
                        "SYSA",
                        new ZooKeeperAccess(access.connectString(), access.secret(), SHORT_SESSION),
                        Plex.SPACE);
                locks.enq(job(1), "dsn", List.of(old("X")));
                Enqueued waiter = locks.enq(job(2), "dsn", List.of(old("X")));
                System.out.println("holding");
                System.in.readAllBytes();

                Attempt attempt = locks.tryEnq(job(3), "dsn", List.of(old("X")), Lifetime.JOB);
                System.out.println("still held: " + (!attempt.granted() && locks.holds(job(1), "dsn")));
                locks.deq(job(1), "dsn");
                waiter.granted().join();
                System.out.println("waiter granted");
            }
        }
    }

    private static ZooKeeper client(Plex plex) throws IOException {
        return new ZooKeeper(plex.zooKeeper.access().connectString(), 60_000, event -> {});
    }
}
