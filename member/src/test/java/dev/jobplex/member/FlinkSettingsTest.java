package dev.jobplex.member;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobplex.member.api.ApiException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FlinkSettingsTest {
    @TempDir
    Path folder;

    private FlinkBlock load(String block) throws IOException {
        Files.writeString(folder.resolve("jobplex.yaml"), "name: A\nflink: {" + block + "}");
        return Settings.load(Home.at(folder)).flink();
    }

    @Test
    void theJobManagersPortIsTheFirstControlPortUnlessItIsGiven() throws IOException {
        Files.createFile(folder.resolve("flink.p12"));
        Map<String, String> moved = Map.of("APT_PM_STARTUP_PORT", "14000");

        assertThat(load("").access(moved)).isEmpty();
        assertThat(load("jobmanager: etl1").access(Map.of()).orElseThrow()).hasToString("etl1:10000");
        assertThat(load("jobmanager: etl1").access(moved).orElseThrow()).hasToString("etl1:14000");
        assertThat(load("jobmanager: 'etl1:8081'").access(moved).orElseThrow()).hasToString("etl1:8081");
        assertThat(load("jobmanager: etl1").listen()).isEqualTo("127.0.0.1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"false", "False"})
    void keysAreDemandedUnlessTlsIsTurnedOff(String off) throws IOException {
        assertThatThrownBy(() -> load("jobmanager: etl1").access(Map.of()))
                .hasMessageContaining("copy flink.p12 from the JobManager's home");
        assertThat(load("jobmanager: etl1, options: {security.ssl.rest.enabled: " + off + "}")
                        .access(Map.of()))
                .map(access -> access.keys() == null)
                .contains(true);
    }

    @Test
    void aPortWithNoRoomForItsRangeIsRefused() {
        assertThatThrownBy(() -> load("").ports(Map.of("APT_PLAYER_CONNECTION_PORT", "65500")))
                .isInstanceOf(ApiException.class)
                .hasMessage("APT_PLAYER_CONNECTION_PORT must be a port from 1024 to 65436, not '65500'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            jobmanager: 'https://etl1'            | flink.jobmanager must be HOST or HOST:PORT
            jobmanager: 'etl1:70000'              | flink.jobmanager must be HOST or HOST:PORT
            listen: 10.0.0.12                     | flink.listen needs jobmanager beside it
            slots: 0                              | flink.slots must be a number from 1 to 1024
            node-wait: soon                       | flink.node-wait must be a time
            taskmanager: etl2                     | flink.taskmanager is not a setting
            password: HUSH, password-file: secret | are both given
            """)
    void aMistakeIsNamedAndShowsNoSecret(String block, String message) {
        assertThatThrownBy(() -> load(block))
                .hasMessageContainingAll("jobplex.yaml:2: ", message)
                .hasMessageNotContaining("HUSH");
    }
}
