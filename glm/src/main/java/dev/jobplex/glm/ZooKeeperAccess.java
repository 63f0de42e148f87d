package dev.jobplex.glm;

import dev.jobplex.net.TlsFiles;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where ZooKeeper is, and the secret that every member of the plex presents to it. */
public record ZooKeeperAccess(
        String connectString,
        String secret,
        Duration sessionTimeout,
        @Nullable TlsFiles tls) {
    public ZooKeeperAccess(String connectString, String secret, Duration sessionTimeout) {
        this(connectString, secret, sessionTimeout, null);
    }

    /** Why no session can be had within the session timeout, if so. It changes nothing in ZooKeeper. */
    public Optional<String> fault() {
        return new ZooKeeperProbe(this).fault();
    }

    /** What may lie behind servers that do not answer, to end a sentence with. */
    String hint() {
        if (tls == null) {
            return "; if it runs, check its allow-list, and whether it demands TLS";
        }
        return "; "
                + ClientTls.diagnose(connectString, tls).orElse("if it runs, check whether it demands a certificate");
    }

    @Override
    public String toString() {
        return connectString;
    }
}
