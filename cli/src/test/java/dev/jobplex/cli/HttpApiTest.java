package dev.jobplex.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.DatasetInfo;
import dev.jobplex.member.http.ApiServer;
import dev.jobplex.store.Store;
import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The server as a client other than ours meets it, byte for byte. */
class HttpApiTest extends SiteTest {
    private TestSite.Running member;

    @BeforeEach
    void startMember() throws IOException {
        member = site.start();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "Authorization: Bearer \r\n", "Authorization: Bearer wrong\r\n"})
    void everyPathDemandsTheToken(String header) throws IOException {
        for (String request : List.of("GET /api/v1/jobs", "POST /api/v1/member/stop", "GET /nothing")) {
            assertThat(reply(send(request + " HTTP/1.1\r\nHost: x\r\nConnection: close\r\n" + header + "\r\n")))
                    .startsWith("HTTP/1.1 401")
                    .contains("WWW-Authenticate: Bearer", "\"kind\":\"UNAUTHORIZED\"");
        }
        assertThat(member.stoppedHow).isNull();
    }

    @Test
    void unescapedNumberSignsReachTheHandlerWhole() throws IOException {
        exchange("PUT /api/v1/datasets/A/content", "keep\n");
        exchange("PUT /api/v1/datasets/A#1.B#2/content?lrecl=9", "go\n");
        assertThat(exchange("GET /api/v1/datasets/A%231.B#2/content", "")).endsWith("\r\n\r\ngo\n");

        exchange("DELETE /api/v1/datasets/A#1.B#2", "");

        assertThat(site.datasets.list(null, null, Integer.MAX_VALUE))
                .extracting(DatasetInfo::dsname)
                .containsExactly("A");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GET /api/v1/nothing                         |      | 404 | no such request
            GET /api/v1/jobs?colour=red                 |      | 400 | unknown parameter colour
            GET /api/v1/jobs?limit=x                    |      | 400 | limit must be a number
            GET /api/v1/jobs?status=x                   |      | 400 | status must be one of
            GET /api/v1/datasets/..%2F..%2Ftoken        |      | 400 | is not a data set name
            POST /api/v1/jobs/wait                      | {}   | 400 | JSON array of job ids
            POST /api/v1/jobs?owner=far-too-long        | x    | 400 | is not a user id
            PUT /api/v1/datasets/A/content?recfm=Q      | x    | 400 | unknown RECFM Q
            PUT /api/v1/datasets/A/content?encoding=Q   | x    | 400 | unknown encoding Q
            PUT /api/v1/datasets/A/members              | x    | 400 | must be a zip archive
            """)
    void badRequestGetsAJsonErrorThatNamesTheCause(String request, String body, int status, String cause)
            throws IOException {
        assertThat(exchange(request, body == null ? "" : body))
                .startsWith("HTTP/1.1 " + status)
                .contains("application/json", cause)
                .doesNotContain("Exception");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Content-Length: 100\r\n\r\nline\n",
                "Transfer-Encoding: chunked\r\n\r\n5\r\nline\n\r\n",
                "Transfer-Encoding: chunked\r\n\r\n9\r\nline\n"
            })
    void uploadThatIsCutShortStoresNothing(String rest) throws IOException {
        try (Socket socket = send(head("PUT /api/v1/datasets/A/content") + rest)) {
            socket.shutdownOutput();
            await().until(() -> site.datasets.importsEnded.get() == 1);
        }

        assertThat(site.datasets.list(null, null, Integer.MAX_VALUE)).isEmpty();
    }

    @Test
    void downloadThatFailsHalfWayHasNoLastChunk() throws IOException {
        exchange("PUT /api/v1/datasets/A/content?binary=true&lrecl=4", "abcd".repeat(100_000) + "a\ncd");

        String reply = reply(send(head("GET /api/v1/datasets/A/content") + "\r\n"));

        assertThat(reply.split("\r\n\r\n", 2)[0]).startsWith("HTTP/1.1 200").contains("Transfer-Encoding: chunked");
        assertThat(reply.substring(reply.length() - 20)).doesNotEndWith("0\r\n\r\n");
    }

    @Test
    void manyWaitsStarveNoOtherRequest() throws IOException {
        site.feed("//A JOB\n", "submit", "-");
        List<Socket> waits = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            waits.add(send(request("POST /api/v1/jobs/wait", "[\"JOB00001\"]")));
        }
        await().until(() -> site.jobs.waiting() == 256);

        assertThat(site.call("cancel", "JOB00001").code()).isZero();

        for (Socket wait : waits) {
            assertThat(reply(wait)).startsWith("HTTP/1.1 200");
        }
    }

    @Test
    void stoppingServerFinishesAnUploadAndRefusesNewRequests() throws IOException {
        try (Socket upload = send(head("PUT /api/v1/datasets/A/content")
                + "Connection: close\r\nExpect: 100-continue\r\nContent-Length: 5\r\n\r\n")) {
            assertThat(upload.getInputStream().readNBytes(12)).asString().isEqualTo("HTTP/1.1 100");
            var closing = CompletableFuture.runAsync(member::close);
            await().until(() -> exchange("GET /api/v1/jobs", "").startsWith("HTTP/1.1 503"));

            upload.getOutputStream().write("line\n".getBytes(UTF_8));

            assertThat(reply(upload)).contains("HTTP/1.1 200");
            closing.join();
        }
    }

    @Test
    void aDatabaseThatIsAwayIsA503ThatSaysWhetherAnythingWasDone() throws IOException {
        Store store = Store.embedded(site.folder.resolve("spool"));
        store.close();
        site.plex.before = () -> store.execute(sql -> {});
        site.jobs.beforeWait = site.plex.before;

        assertThat(exchange("GET /api/v1/members", ""))
                .startsWith("HTTP/1.1 503")
                .contains("UNAVAILABLE", "the spool is closed; try again");
        assertThat(exchange("POST /api/v1/jobs/wait", "[]")).contains("UNAVAILABLE", "try again");
        assertThat(exchange("POST /api/v1/members/SYSA/drain", ""))
                .startsWith("HTTP/1.1 503")
                .contains("IN_DOUBT", "may have taken effect");
    }

    @Test
    void busyPortIsNamed() {
        int port = member.url().getPort();

        assertThatThrownBy(() -> ApiServer.start(port, "t", member))
                .isInstanceOf(ApiException.class)
                .hasMessageContaining("cannot listen on port " + port);
    }

    private String exchange(String line, String body) throws IOException {
        return reply(send(request(line, body)));
    }

    private String request(String line, String body) {
        return head(line) + "Connection: close\r\nContent-Length: " + body.length() + "\r\n\r\n" + body;
    }

    private String head(String line) {
        return line + " HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer " + member.token + "\r\n";
    }

    private Socket send(String text) throws IOException {
        var socket = new Socket(member.url().getHost(), member.url().getPort());
        socket.setSoTimeout(30_000);
        socket.getOutputStream().write(text.getBytes(UTF_8));
        return socket;
    }

    private static String reply(Socket socket) throws IOException {
        try (socket) {
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
