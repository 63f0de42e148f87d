package dev.jobplex.member;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobplex.member.api.MemberOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A real member's port, called from other addresses of loopback. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class HttpPortTest {
    private static final String OWN = "127.0.0.1";
    private static final String ALLOWED = "127.0.1.7";
    private static final String PROXY = "127.0.2.1";
    private static final String STRANGER = "127.0.3.1";
    private static final int REQUESTS = 4;
    private static final int CONNECTIONS = 12;

    private final List<Socket> sockets = new ArrayList<>();
    private Home home;
    private Member member;
    private String token;

    @BeforeAll
    void start(@TempDir Path folder) throws IOException {
        home = Home.at(folder);
        Files.writeString(home.settingsFile(), """
                http:
                  allow: [127.0.1.0/24, 198.51.100.0/24]
                  proxies: [%s]
                  url: https://jobs.example.com
                  idle-timeout: 1s
                  most-requests: %d
                  most-connections: %d
                """.formatted(PROXY, REQUESTS, CONNECTIONS));
        member = Member.start(home, new MemberOptions(0, 1));
        token = "Authorization: Bearer " + home.token().orElseThrow() + "\r\n";
    }

    @AfterEach
    void hangUp() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
        sockets.clear();
        // A request keeps its place beyond its caller's hanging up, and the member has few.
        soon().until(() -> !RunningMember.isAnyThreadIn("Reception", "runAndRelease"));
    }

    @AfterAll
    void stop() {
        member.close();
    }

    @Test
    void theListAdmitsItsRangesAndTheMembersOwnMachine() throws IOException {
        assertThat(get(ALLOWED, token)).startsWith("HTTP/1.1 200").contains("\"url\":\"https://jobs.example.com\"");
        assertThat(get(OWN, token)).startsWith("HTTP/1.1 200");

        assertThat(get(STRANGER, token + "X-Forwarded-For: " + ALLOWED + "\r\n"))
                .isEmpty();
        assertThat(home.logFile()).content().contains("Refused " + STRANGER + ": it is not in http.allow");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            127.0.2.1 | 198.51.100.9               | 200
            127.0.2.1 | 203.0.113.9                | 403
            127.0.2.1 | 198.51.100.9, 203.0.113.9  | 403
            127.0.2.1 | 198.51.100.9:80, 127.0.2.1 | 200
            127.0.2.1 | 127.0.0.1                  | 403
            127.0.2.1 | somebody                   | 400
            127.0.1.7 | 203.0.113.9                | 200
            """)
    void onlyAListedProxyMaySayWhoCalls(String from, String forwarded, int status) throws IOException {
        assertThat(get(from, token + "X-Forwarded-For: " + forwarded + "\r\n")).startsWith("HTTP/1.1 " + status);
    }

    @ParameterizedTest
    @CsvSource({
        "localhost:9000, 401",
        "[::1]:9000, 401",
        "127.0.0.1, 401",
        "JOBS.example.com, 401",
        "other.example.com:80, 403"
    })
    void aForeignHostNameIsOnlyForTheHomeToken(String host, int status) throws IOException {
        String head = "GET /api/v1/member HTTP/1.1\r\nConnection: close\r\nHost: " + host + "\r\n";

        assertThat(reply(send(OWN, head + "\r\n"))).startsWith("HTTP/1.1 " + status);
        assertThat(reply(send(OWN, head + token + "\r\n"))).startsWith("HTTP/1.1 200");
        String odd = token.replace("Bearer", "bearer") + "Origin: app://client\r\n";
        assertThat(reply(send(OWN, head + odd + "\r\n"))).startsWith("HTTP/1.1 200");
    }

    @Test
    void aBrowserBehindAProxySignsInAtTheProxysOrigin() throws IOException {
        String body = "{\"token\":\"" + home.token().orElseThrow() + "\"}";
        String signIn = head("POST /session")
                + "Origin: https://jobs.example.com\r\nX-Requested-With: jobplex\r\nContent-Type: application/json\r\n"
                + "X-Forwarded-Proto: https\r\nX-Forwarded-Host: jobs.example.com\r\n"
                + "Content-Length: " + body.length() + "\r\n\r\n" + body;

        assertThat(reply(send(PROXY, signIn))).startsWith("HTTP/1.1 200").contains("; Secure");
        assertThat(reply(send(ALLOWED, signIn))).startsWith("HTTP/1.1 403");
    }

    @Test
    void idleConnectionsEndWhileAWaitAndAPausedUploadGoOn() throws IOException {
        String job = submit("//LATER JOB TYPRUN=HOLD\n//S EXEC PGM=IEFBR14\n");
        Socket waiting = send(OWN, request("POST /jobs/wait", "[\"" + job + "\"]"));
        Socket paused = stalledUpload("PAUSED");
        Socket slowHeaders = send(OWN, "GET /api/v1/member HTTP/1.1\r\nHo");

        assertThat(reply(send(OWN, ""))).isEmpty();
        assertThat(reply(slowHeaders)).isEmpty();

        call("POST /jobs/" + job + "/release", "");
        assertThat(reply(waiting)).contains("CC 0000");
        paused.getOutputStream().write("line\n".getBytes(UTF_8));
        assertThat(reply(paused)).contains("HTTP/1.1 200");
    }

    @Test
    void aBusyMemberSaysSoAndThenEndsATransferThatHasStalled() throws IOException {
        String job = submit("//LATER JOB TYPRUN=HOLD\n//S EXEC PGM=IEFBR14\n");
        Socket stalled = stalledUpload("STALLED");
        stalled.setSoTimeout(2000);

        soon().ignoreExceptionsInstanceOf(SocketTimeoutException.class).untilAsserted(() -> {
            for (int i = 1; i < REQUESTS; i++) {
                send(OWN, request("POST /jobs/wait?timeout-ms=1500", "[\"" + job + "\"]"));
            }
            assertThat(get(OWN, token)).startsWith("HTTP/1.1 503").contains("UNAVAILABLE", "busy");
            assertThat(stalled.getInputStream().readAllBytes()).asString().doesNotContain("HTTP/1.1 200");
        });

        call("POST /jobs/" + job + "/cancel", "");
        assertThat(call("GET /datasets/STALLED", "")).startsWith("HTTP/1.1 404");
    }

    @Test
    void connectionsPastTheBoundAreToldToTryAgainButNotTheOperators() throws IOException {
        soon().until(() -> {
            for (int i = 0; i <= CONNECTIONS; i++) {
                send(ALLOWED, "");
            }
            return get(ALLOWED, token).matches("(?s)HTTP/1.1 503.*Retry-After: 1.*too many other connections.*");
        });

        assertThat(get(OWN, token)).startsWith("HTTP/1.1 200");
        hangUp();
        soon().until(() -> get(ALLOWED, token).startsWith("HTTP/1.1 200"));
    }

    @Test
    void aCallerThatVanishesLeavesAllOfItsRequestOrNone() throws IOException {
        Path gate = home.path().resolve("gate");
        String jcl = "//GONE JOB\n//S EXEC PGM=BPXBATCH\n//STDOUT DD SYSOUT=*\n//STDIN DD *\nG=\\\n'" + gate + "'\n"
                + "touch \"$G.reached\"\nuntil [ -e \"$G\" ]; do sleep 0.05; done\n/*\n";
        String torn = request("POST /jobs", "//TORN JOB\n//S EXEC PGM=IEFBR14\n//T EXEC PGM=IEFBR14\n");
        reset(send(OWN, torn.substring(0, torn.indexOf("//T EXEC"))));
        Socket submitting = send(OWN, request("POST /jobs", jcl));
        soon().until(() -> Files.exists(home.path().resolve("gate.reached")));
        reset(submitting);
        String job = jobId(call("GET /jobs?name=GONE", ""));
        String held = submit("//HELD JOB TYPRUN=HOLD\n//S EXEC PGM=IEFBR14\n");

        reset(send(OWN, request("POST /jobs/wait", "[\"" + job + "\"]")));
        reset(send(OWN, request("GET /jobs/" + job + "/files/1", "")));
        soon().until(() -> {
            send(OWN, request("POST /jobs/" + held + "/cancel", "")).close();
            return call("GET /jobs/" + held, "").contains("\"retcode\":\"CANCELED\"");
        });
        Files.createFile(gate);

        soon().untilAsserted(() -> assertThat(call("GET /jobs/" + job, "")).contains("\"retcode\":\"CC 0000\""));
        assertThat(call("GET /jobs?name=TORN", "")).endsWith("[]");
        assertThat(home.logFile()).content().doesNotContain("ERROR", "\tat ");
    }

    private static ConditionFactory soon() {
        return RunningMember.soon().pollInSameThread();
    }

    private static void reset(Socket socket) throws IOException {
        socket.setSoLinger(true, 0);
        socket.close();
    }

    /** Returns once the member waits for its five bytes. */
    private Socket stalledUpload(String name) throws IOException {
        String head = head("PUT /datasets/" + name + "/content") + token
                + "Expect: 100-continue\r\nContent-Length: 5\r\n\r\n";
        return soon().until(() -> send(OWN, head), socket -> begins(socket, "HTTP/1.1 100"));
    }

    private static boolean begins(Socket socket, String text) {
        try {
            return new String(socket.getInputStream().readNBytes(text.length()), UTF_8).equals(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String submit(String jcl) throws IOException {
        return jobId(call("POST /jobs", jcl));
    }

    private static String jobId(String reply) {
        return Pattern.compile("JOB[0-9]{5}")
                .matcher(reply)
                .results()
                .findFirst()
                .orElseThrow(() -> new AssertionError(reply))
                .group();
    }

    /** Asks again while the member is busy, as a command does. */
    private String call(String line, String body) {
        return soon().until(() -> reply(send(OWN, request(line, body))), reply -> !reply.startsWith("HTTP/1.1 503"));
    }

    private String get(String from, String headers) throws IOException {
        return reply(send(from, head("GET /member") + headers + "\r\n"));
    }

    private String request(String line, String body) {
        return head(line) + token + "Content-Length: " + body.length() + "\r\n\r\n" + body;
    }

    private static String head(String line) {
        return line.replace(" /", " /api/v1/") + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n";
    }

    private Socket send(String from, String text) throws IOException {
        URI url = home.address().orElseThrow().url();
        var socket = new Socket(url.getHost(), url.getPort(), InetAddress.getByName(from), 0);
        sockets.add(socket);
        socket.setSoTimeout(50_000);
        socket.getOutputStream().write(text.getBytes(UTF_8));
        return socket;
    }

    /** Empty if the member closes the connection without a word. */
    private static String reply(Socket socket) throws IOException {
        try (socket) {
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        } catch (SocketException reset) {
            return "";
        }
    }
}
