package dev.jobplex.clustertests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Runs a site's commands as nobody if this is root, and in any case with an empty HOME that has a space in its name. */
final class OrdinaryUser {
    private final Site site;
    private final Path home;
    private final boolean root =
            Files.getAttribute(Path.of("/proc/self"), "unix:uid").equals(0);

    OrdinaryUser(Site site) throws IOException, InterruptedException {
        this.site = site;
        home = Files.createDirectory(site.folder().resolve("a user"));
        site.setVariable("HOME", home.toString());
        site.setVariable("XDG_CACHE_HOME", "");
        site.setVariable("JOBPLEX_JAVA_OPTS", "");
        give(site.folder());
    }

    Path home() {
        return home;
    }

    void give(Path tree) throws IOException, InterruptedException {
        if (root) {
            site.shell("chown -R nobody: '" + tree + "'");
        }
    }

    /** Makes these words of the shell the site's launcher, and returns the script that says them. */
    Path launches(String words) throws IOException {
        String become = root ? "setpriv --reuid=nobody --regid=\"$(id -g nobody)\" --clear-groups " : "";
        Path script = Files.createTempFile(site.folder(), "launcher", "");
        Files.writeString(script, "#!/bin/sh\nexec " + become + words + " \"$@\"\n");
        Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwxr-xr-x"));
        site.useLauncher(script);
        return script;
    }

    /** Gives Maven an empty cache, and the settings of whoever runs the tests, which may name a mirror. */
    void startsMavenAfresh() throws IOException, InterruptedException {
        Path folder = Files.createDirectory(home.resolve(".m2"));
        Path settings = Path.of(System.getProperty("user.home"), ".m2/settings.xml");
        if (Files.exists(settings)) {
            Files.copy(settings, folder.resolve("settings.xml"));
        }
        give(home);
        // Java does not look at HOME, and Maven splits its options at spaces.
        Path link = Files.createSymbolicLink(site.folder().resolve("user"), home);
        site.setVariable(
                "MAVEN_OPTS",
                System.getenv().getOrDefault("MAVEN_OPTS", "") + " -Duser.home=" + link + " -Dmaven.repo.local=" + link
                        + "/.m2/repository");
    }
}
