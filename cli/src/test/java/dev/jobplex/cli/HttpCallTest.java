package dev.jobplex.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ProtocolException;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class HttpCallTest {
    private static final String CHUNKED = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n";
    private static final String SIZED = "HTTP/1.1 200 OK\r\ncontent-LENGTH: 3\r\n\r\n";
    private static final Duration LIMIT = Duration.ofMinutes(1);

    private final AtomicInteger reusable = new AtomicInteger();

    private String body(String reply) throws IOException {
        var in = new ByteArrayInputStream(reply.getBytes(ISO_8859_1));
        return new String(new HttpReply(in, reusable::incrementAndGet).readAllBytes(), ISO_8859_1);
    }

    @Test
    void aBodyEndsByItsLengthItsLastChunkOrItsConnection() throws IOException {
        assertThat(body("HTTP/1.1 100 Continue\r\n\r\n" + SIZED + "abcNEXT")).isEqualTo("abc");
        assertThat(body(CHUNKED + "1;x=y\r\na\r\nA\r\n0123456789\r\n0\r\nTrailer: t\r\n\r\nNEXT"))
                .isEqualTo("a0123456789");
        assertThat(reusable).hasValue(2);

        assertThat(body("HTTP/1.1 200 OK\r\n\r\nabc")).isEqualTo("abc");
        assertThat(body(SIZED.replace("OK", "OK\r\nConnection: close") + "abc")).isEqualTo("abc");
        assertThat(reusable).hasValue(2);
    }

    @Test
    void aBodyThatIsCutAnywhereIsNeverTakenForWhole() {
        for (String whole : List.of(SIZED + "abc", CHUNKED + "2\r\nab\r\n1\r\nc\r\n0\r\n\r\n")) {
            for (int length = "HTTP/1.".length(); length < whole.length(); length++) {
                String cut = whole.substring(0, length);
                assertThatThrownBy(() -> body(cut), cut).isInstanceOf(EOFException.class);
            }
        }
        assertThat(reusable).hasValue(0);
    }

    @Test
    void whatIsNotHttpIsRefused() {
        for (String reply : List.of("SSH-2.0", "HTTP/1.1 OK\r\n", SIZED.replace("3", "-3"), CHUNKED + "1\r\nab\r\n")) {
            assertThatThrownBy(() -> body(reply), reply).isInstanceOf(ProtocolException.class);
        }
    }

    @Test
    void aConnectionIsKeptAndReplacedOnceTheMemberHasClosedIt() throws IOException, InterruptedException {
        List<String> seen = new CopyOnWriteArrayList<>();
        var closed = new Semaphore(0);
        try (var server = new ServerSocket(0, 5, InetAddress.getByName("127.0.0.1"))) {
            Background.THREADS.execute(() -> serveTwoRequestsAConnection(server, seen, closed));
            var member = new Endpoint(
                    URI.create("http://127.0.0.1:" + server.getLocalPort() + "/behind"),
                    "",
                    null,
                    new Trust.Authorities(null));
            for (String method : List.of("GET", "DELETE", "GET", "GET", "DELETE")) {
                var call = new HttpCall(member, Request.of(method, "a b"), "1", LIMIT, LIMIT);
                call.connect();
                assertThat(call.reply().readAllBytes()).asString(ISO_8859_1).isEqualTo("abc");
                closed.acquire(seen.size() % 2 == 0 ? 1 : 0);
            }
        }
        assertThat(seen).hasSize(5).startsWith("GET /behind/api/v1/a%20b HTTP/1.1");
    }

    @Test
    void aSilentMemberTimesOutWithOrWithoutTls() throws IOException {
        try (var server = new ServerSocket(0, 5, InetAddress.getByName("127.0.0.1"))) {
            for (String scheme : List.of("http", "https")) {
                var member = new Endpoint(
                        URI.create(scheme + "://127.0.0.1:" + server.getLocalPort()),
                        "",
                        null,
                        new Trust.Pinned(Path.of("unread")));
                var call = new HttpCall(member, Request.of("GET", "member"), "1", LIMIT, Duration.ofMillis(50));

                assertThatThrownBy(
                                () -> {
                                    call.connect();
                                    call.reply();
                                },
                                scheme)
                        .isInstanceOf(SocketTimeoutException.class);
                call.drop();
            }
        }
    }

    @Test
    void anUploadIsAnnouncedBeforeItsSourceHasGivenAnything() throws IOException {
        try (var server = new ServerSocket(0, 5, InetAddress.getByName("127.0.0.1"))) {
            var member = new Endpoint(
                    URI.create("http://127.0.0.1:" + server.getLocalPort()), "", null, new Trust.Authorities(null));
            var call = new HttpCall(member, Request.of("PUT", "slow"), "1", LIMIT, LIMIT);
            call.connect();
            call.sendChunks();
            call.drop();

            try (Socket caller = server.accept()) {
                assertThat(caller.getInputStream().readAllBytes())
                        .asString(ISO_8859_1)
                        .startsWith("PUT /api/v1/slow HTTP/1.1\r\n")
                        .endsWith("Transfer-Encoding: chunked\r\n\r\n");
            }
        }
    }

    private static void serveTwoRequestsAConnection(ServerSocket server, List<String> seen, Semaphore closed) {
        while (!server.isClosed()) {
            try (Socket caller = server.accept()) {
                var in = new BufferedReader(new InputStreamReader(caller.getInputStream(), ISO_8859_1));
                for (int i = 0; i < 2; i++) {
                    List<String> head =
                            in.lines().takeWhile(line -> !line.isEmpty()).toList();
                    head.stream().limit(1).forEach(seen::add);
                    caller.getOutputStream().write((SIZED + "abc").getBytes(ISO_8859_1));
                }
            } catch (IOException over) {
                return;
            }
            closed.release();
        }
    }
}
