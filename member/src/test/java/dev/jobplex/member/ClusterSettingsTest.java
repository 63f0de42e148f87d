package dev.jobplex.member;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobplex.glm.ZooKeeperAccess;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.store.PostgresAccess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClusterSettingsTest {
    private static final Duration USUAL = Duration.ofSeconds(10);

    @TempDir
    Path folder;

    private Settings load(String yaml) throws IOException {
        Files.writeString(folder.resolve("jobplex.yaml"), yaml);
        return Settings.load(Home.at(folder));
    }

    @Test
    void aFailureTimeoutAloneNamesNoCluster() throws IOException {
        assertThat(load("cluster: {failure-timeout: 3s}").cluster()).isEmpty();
    }

    @Test
    void secretsComeFromFilesAsPeopleSaveThem() throws IOException {
        Files.writeString(folder.resolve("db"), "\uFEFFpass word\r\n");
        Files.writeString(folder.resolve("zk"), "hush");

        assertThat(load("""
                cluster:
                  database: jdbc:postgresql://h1:5432,h2/jobplex?ssl=true
                  user: batch
                  password-file: db
                  zookeeper: [h1:2181, "[::1]:2182"]
                  secret-file: zk
                  data: shared
                """).cluster())
                .contains(new ClusterSettings(
                        new PostgresAccess(
                                "jdbc:postgresql://h1:5432,h2/jobplex?ssl=true", "batch", "pass word", USUAL),
                        new ZooKeeperAccess("h1:2181,[::1]:2182", "hush", USUAL),
                        folder.resolve("shared"),
                        USUAL));
    }

    @Test
    void psqlsUrlGivesUserAndPassword() throws IOException {
        Settings settings =
                load("cluster: {database: 'postgresql://me:a%40b+c@h/db', zookeeper: z, secret: s, data: /d}");

        assertThat(settings.cluster().orElseThrow().database())
                .isEqualTo(new PostgresAccess("jdbc:postgresql://h/db", "me", "a@b+c", USUAL));
    }

    @Test
    void placementAndLimitsAreRead() throws IOException {
        var rules = load("environments: [db2_p]\nmost-attempts: 5\nclasses: {A: {limit: 2}}")
                .rules();

        assertThat(rules.environments()).containsExactly("DB2_P");
        assertThat(rules.mostAttempts()).isEqualTo(5);
        assertThat(rules.classes())
                .hasEntrySatisfying("A", a -> assertThat(a.limit()).isEqualTo(2));
    }

    @Test
    void aLocalMemberHasTheSitesSettingsUnderItsOwnName() throws IOException {
        Home site = Home.at(folder);
        site.member("SYSC").create();
        Files.writeString(site.serversFile(), "{database: 'postgresql://h/db', zookeeper: z, secret: s, data: data}");
        load("name: ONE\nport: 8000\nrnl-file: rnls\ncluster: {failure-timeout: 3s}");

        Settings settings = Settings.load(site.member("SYSC"));

        assertThat(settings.name()).isEqualTo("SYSC");
        assertThat(settings.port()).isEqualTo(8002);
        assertThat(settings.rnlFile()).contains(folder.resolve("rnls"));
        assertThat(settings.cluster().orElseThrow().data()).isEqualTo(folder.resolve("data"));
        assertThat(settings.cluster().orElseThrow().zooKeeper().sessionTimeout())
                .hasSeconds(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            failure-timeout: 1s                                                      | must be from 2s to 10m
            zookeeper: z, secret: HUSH, data: d                                      | cluster lacks database
            database: 'postgresql://h/d', zookeeper: z, data: d                      | lacks secret or secret-file
            database: 'mysql://u:HUSH@h/d', zookeeper: z, secret: s, data: d         | must be a URL such as
            database: 'postgresql://u:HUSH%@h/d', zookeeper: z, secret: s, data: d   | written as %25
            database: 'postgresql://h/d?host=HUSH', zookeeper: z, secret: s, data: d | may have only the parameters
            database: 'postgresql://h/d', zookeeper: 'z:99999', secret: s, data: d   | must list servers
            database: 'postgresql://h/d', zookeeper: z, secret-file: no, data: d     | which does not exist
            database: 'postgresql://h/d', zookeeper: z, secret: HUSH, secret-file: f, data: d | are both given
            secret: 'HUSH' HUSH                                                      | not valid YAML
            """)
    void aMistakeIsNamedAndShowsNoSecret(String block, String message) {
        assertThatThrownBy(() -> load("name: A\ncluster: {" + block + "}").cluster())
                .isInstanceOf(ApiException.class)
                .hasMessageContainingAll("jobplex.yaml:2: ", message)
                .hasMessageNotContaining("HUSH");
    }
}
