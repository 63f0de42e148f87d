package dev.jobplex.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.jobplex.cli.TestSite.Result;
import dev.jobplex.member.Home;
import dev.jobplex.member.api.MemberOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Two members over one spool, named by URL, so that nothing but their answers tells how they are. */
class FailoverTest extends SiteTest {
    private TestSite.Running first;
    private TestSite.Running second;

    @BeforeEach
    void startTwoMembers() throws IOException {
        first = site.start();
        Home other = Home.at(site.folder.resolve("other"));
        other.create();
        other.replace("token", first.token);
        second = site.start(other, new MemberOptions(0, null));
        list(first.url(), second.url());
    }

    private void list(URI one, URI other) {
        site.environment.put("JOBPLEX_URL", one + ", " + other);
    }

    @Test
    void aCommandPassesOverAMemberThatIsGoneOrJoining() {
        first.suspend();
        assertThat(site.call("jobs").code()).isZero();
        assertThat(site.call("dataset", "list").code()).isZero();

        first.close();
        assertThat(site.call("info").out()).contains(second.url().toString());

        second.close();
        assertThat(site.call("wait", "JOB00001").err()).contains("cannot reach any of the members");
    }

    @Test
    void aWaitOutlastsATimeWhenNoMemberServes() {
        first.suspend();
        second.suspend();
        assertThat(site.call("jobs").code()).isEqualTo(3);
        assertThat(site.call("wait", "JOB00001", "--timeout", "0.2").err()).contains("it is joining");

        var waiting = site.inBackground("//A JOB\n", new ByteArrayOutputStream(), "submit", "-", "--wait");
        second.resume();
        await().until(() -> site.jobs.waiting() == 1);
        second.suspend();
        site.jobs.wake();
        await().until(() -> site.jobs.waiting() == 0);
        site.jobs.end("JOB00001", "CC 0000");
        first.resume();

        assertThat(waiting.join().code()).as(waiting.join().err()).isZero();
    }

    @Test
    void aSubmitWhoseMemberFreezesBeforeItAnswersIsStoredOnce() throws IOException {
        try (var relay = new FreezingRelay(first.url())) {
            list(relay.url(), second.url());
            second.suspend();
            var submit = site.inBackground("//A JOB\n", new ByteArrayOutputStream(), "submit", "-");
            await().until(() -> site.jobs.submitted() == 1);
            second.resume();

            assertThat(submit.join().out()).contains("JOB00001");
            assertThat(site.jobs.submitted()).isEqualTo(2);
            assertThat(site.call("jobs").out()).contains("JOB00001").doesNotContain("JOB00002");
        }
    }

    @Test
    void aSubmitThatGivesUpAfterALostAnswerSaysThatItsJobsMayBeThere() throws IOException {
        CompletableFuture<Result> submit;
        try (var relay = new FreezingRelay(first.url())) {
            list(relay.url(), second.url());
            second.suspend();
            submit = site.inBackground("//A JOB\n", new ByteArrayOutputStream(), "submit", "-");
            await().until(() -> site.jobs.submitted() == 1);
            second.close();
        }

        assertThat(submit.join().code()).isEqualTo(3);
        assertThat(submit.join().err()).contains("The jobs of <stdin> may have been submitted");
    }

    @Test
    void stopTakesOneMember() {
        assertThat(site.call("stop").err()).contains("takes one URL");
        assertThat(first.stoppedHow).isNull();
    }

    @Test
    void aHomeWhoseSettingsNameAClusterStartsNoMemberOrServerOfItsOwn() throws IOException {
        site.environment.remove("JOBPLEX_URL");
        first.close();
        Files.writeString(
                site.home.settingsFile(),
                "cluster: {database: 'postgresql://127.0.0.1:1/d', zookeeper: '127.0.0.1:1', secret: s, data: d}");

        for (Result refused : List.of(site.feed("//A JOB\n", "run", "-"), site.call("dataset", "list"))) {
            assertThat(refused.code()).isEqualTo(3);
            assertThat(refused.err()).contains("settings name a cluster", "jobplex start --detach");
        }
        assertThat(site.call("cluster", "up").err()).contains("names the servers of a cluster");
        assertThat(site.call("cluster", "down").err()).contains("names the servers of a cluster");
        assertThat(site.members).hasSize(2);
    }

    /** Passes requests on to a member. From the first submit on, no answer comes back. */
    private static final class FreezingRelay implements AutoCloseable {
        private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getByName("127.0.0.1"));
        private final List<Socket> sockets = new CopyOnWriteArrayList<>();
        private volatile boolean frozen;

        FreezingRelay(URI member) throws IOException {
            Background.THREADS.execute(() -> {
                try {
                    while (true) {
                        Socket caller = listener.accept();
                        var callee = new Socket(member.getHost(), member.getPort());
                        sockets.addAll(List.of(caller, callee));
                        Background.THREADS.execute(() -> pass(caller, callee, true));
                        Background.THREADS.execute(() -> pass(callee, caller, false));
                    }
                } catch (IOException closed) {
                    // The test is over.
                }
            });
        }

        private void pass(Socket from, Socket to, boolean isRequest) {
            byte[] buffer = new byte[8192];
            try {
                for (int count = 0; count >= 0; count = from.getInputStream().read(buffer)) {
                    if (new String(buffer, 0, count, StandardCharsets.ISO_8859_1).startsWith("POST")) {
                        frozen = true;
                    }
                    if (isRequest || !frozen) {
                        to.getOutputStream().write(buffer, 0, count);
                    }
                }
            } catch (IOException closed) {
                // The test is over.
            }
        }

        URI url() {
            return URI.create("http://127.0.0.1:" + listener.getLocalPort());
        }

        @Override
        public void close() throws IOException {
            listener.close();
            for (Socket socket : sockets) {
                socket.close();
            }
        }
    }
}
