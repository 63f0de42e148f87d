package dev.jobplex.member;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobplex.initiator.JobClass;
import dev.jobplex.initiator.Library;
import dev.jobplex.initiator.Rules;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.records.CodePage;
import dev.jobplex.records.Collation;
import dev.jobplex.spool.SpoolPolicy;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    @TempDir
    Path folder;

    private Settings load(String yaml) throws IOException {
        Files.writeString(folder.resolve("jobplex.yaml"), yaml);
        return Settings.load(Home.at(folder));
    }

    @Test
    void defaultsHoldForAnEmptyFile() throws IOException {
        Settings settings = load("# nothing\n");
        Rules rules = settings.rules();
        assertThat(settings.name()).isEqualTo("SYSA");
        assertThat(settings.port()).isZero();
        assertThat(settings.traceLocks()).isFalse();
        assertThat(settings.rnlFile()).isEmpty();
        assertThat(rules.initiators()).hasSizeGreaterThanOrEqualTo(4).containsOnly(List.of());
        assertThat(rules.site().codePage()).isEqualTo(CodePage.LATIN_1);
        assertThat(rules.site().collation()).isEqualTo(Collation.EBCDIC);
        assertThat(rules.spool())
                .isEqualTo(new SpoolPolicy(
                        "A",
                        "A",
                        9,
                        new SpoolPolicy.Aging(0, 5, 10),
                        Duration.ofDays(30),
                        Duration.ofDays(90),
                        Map.of()));
    }

    @Test
    void everyKeyIsRead() throws IOException {
        Settings settings = load("""
                name: prod1
                port: 8443
                initiators:
                  - [B, A]
                  - N
                  - all
                code-page: ISO-8859-15
                collation: native
                time-zone: Europe/Paris
                default-class: B
                default-message-class: X
                default-priority: 3
                aging: {rate: 24, low: 2, high: 12}
                retention: 12h
                classes:
                  N: {duplicates: nodelay, rerun: yes, free-datasets-after: step,
                      trusted-readers: true, dsenqshr: allow, time: 5m}
                output-classes: {Z: dummy, 0: hold}
                proclibs: [sys1.proclib, ./procs]
                linklist: /opt/bin
                rerunnable-programs: [report]
                symbols: {ENV: NO, SITE: 010}
                nodes: 3
                step-memory: 64MB
                rnl-file: GRSRNL00
                trace-locks: true
                """);
        Rules rules = settings.rules();
        assertThat(settings.name()).isEqualTo("PROD1");
        assertThat(settings.port()).isEqualTo(8443);
        assertThat(rules.initiators()).containsExactly(List.of("B", "A"), List.of("N"), List.of());
        assertThat(settings.codePage().name()).isEqualTo("ISO-8859-15");
        assertThat(rules.site().collation()).isEqualTo(Collation.NATIVE);
        assertThat(rules.site().clock().getZone()).hasToString("Europe/Paris");
        assertThat(rules.site().nodes()).isEqualTo(3);
        assertThat(rules.site().stepMemory()).isEqualTo(64 << 20);
        assertThat(rules.spool())
                .isEqualTo(new SpoolPolicy(
                        "B",
                        "X",
                        3,
                        new SpoolPolicy.Aging(24, 2, 12),
                        Duration.ofHours(12),
                        Duration.ofDays(90),
                        Map.of("Z", SpoolPolicy.OutputClass.DUMMY, "0", SpoolPolicy.OutputClass.HOLD)));
        assertThat(rules.classes())
                .containsEntry(
                        "N",
                        new JobClass(true, true, true, true, JobClass.DsEnqShr.ALLOW, Duration.ofMinutes(5), null));
        assertThat(settings.proclibs())
                .containsExactly("SYS1.PROCLIB", folder.resolve("procs").toString());
        assertThat(rules.linkList()).containsExactly(new Library.Folder(Path.of("/opt/bin")));
        assertThat(rules.rerunnablePrograms()).containsExactly("REPORT");
        assertThat(settings.symbols()).isEqualTo(Map.of("ENV", "NO", "SITE", "010"));
        assertThat(settings.rnlFile()).contains(folder.resolve("GRSRNL00"));
        assertThat(settings.traceLocks()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE"})
    void fileSavedOnWindowsIsRead(String encoding) throws IOException {
        Files.write(folder.resolve("jobplex.yaml"), "\uFEFFname: WIN\r\nport: 1\r\n".getBytes(encoding));
        assertThat(Settings.load(Home.at(folder)).name()).isEqualTo("WIN");
    }

    @Test
    void latin1CommentIsHarmless() throws IOException {
        Files.writeString(folder.resolve("jobplex.yaml"), "# café\nname: OLD\n", StandardCharsets.ISO_8859_1);
        assertThat(Settings.load(Home.at(folder)).name()).isEqualTo("OLD");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "initators: 4|initators is not a setting",
                "port: many|port must be a number from 0 to 65535, not 'many'",
                "retention: 7|retention must be a time such as",
                "classes: {A: {rerun: maybe}}|classes.A.rerun must be true or false",
                "code-page: UTF-8|code-page must be a single-byte code page",
                "code-page: IBM037|code-page must extend ASCII",
                "time-zone: Mars|time-zone must be a time zone",
                "name: SYSB|name is given twice",
                "aging: 3|aging must hold lines",
                "proclibs: [a b]|proclibs must be a library's name",
                "port: ]|not valid YAML"
            })
    void mistakeNamesItsLineAndKey(String line, String message) {
        assertThatThrownBy(() -> load("name: SYSA\n" + line + "\n"))
                .isInstanceOf(ApiException.class)
                .hasMessageContaining("jobplex.yaml:2: " + message);
    }
}
