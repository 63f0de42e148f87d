package dev.jobplex.clustertests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The release, unpacked read-only in a path with spaces, which an ordinary user calls through a link. */
final class Installation implements AutoCloseable {
    static final Path ARCHIVE =
            Path.of(Objects.requireNonNull(System.getProperty("release.archive"), "run this with bin/release --check"));

    private final Site site;
    private final OrdinaryUser user;
    private final Path folder;
    private final Path launcher;

    Installation(Site site, Path jdk) throws IOException, InterruptedException {
        this.site = site;
        user = new OrdinaryUser(site);
        folder = site.folder().resolve("my programs/job plex");
        site.setVariable("JAVA_HOME", jdk.toString());
        site.setVariable("JOBPLEX_CACHE", "off");
        site.setVariable("INSTALLED", folder.toString());
        site.setVariable("ARCHIVE", ARCHIVE.toString());
        site.shell("""
                set -e
                (cd "${ARCHIVE%/*}" && sha256sum -c "$ARCHIVE.sha256")
                mkdir -p "$INSTALLED" links
                tar -xzf "$ARCHIVE" -C "$INSTALLED" --strip-components=1
                chmod -R a-w "$INSTALLED"
                ln -s '../my programs/job plex/bin/jobplex' links/jobplex
                """);
        launcher = user.launches("links/jobplex");
    }

    OrdinaryUser user() {
        return user;
    }

    Path launcher() {
        return launcher;
    }

    String file(String name) {
        return folder.resolve(name).toString();
    }

    List<Path> classArchives() throws IOException {
        return filesNamed(user.home(), "classes.jsa");
    }

    /** Members and servers have no terminal, so what Java says to them is in their consoles' logs. */
    void assertJavaWarnedNoDaemon() throws IOException {
        List<Path> consoles = filesNamed(site.home(), "console.log");
        assertThat(consoles).isNotEmpty();
        for (Path console : consoles) {
            assertNoWarning(Files.readString(console));
        }
    }

    static void assertNoWarning(String said) {
        assertThat(said).doesNotContain("WARNING", "VM warning", "[warning]", "[error]");
    }

    private static List<Path> filesNamed(Path tree, String name) throws IOException {
        try (Stream<Path> files = Files.walk(tree)) {
            return files.filter(file -> file.endsWith(name)).toList();
        }
    }

    /** Lets the site remove it. */
    @Override
    public void close() throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            paths.forEach(path -> path.toFile().setWritable(true));
        }
    }
}
