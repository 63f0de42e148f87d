package dev.jobplex.store;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Where a cluster's database is.
 *
 * @param url a JDBC URL, which may list several servers
 * @param failureTimeout the cluster's, from which the timeouts of calls and transactions follow
 */
public record PostgresAccess(
        String url, @Nullable String user, @Nullable String password, Duration failureTimeout) {
    /** Without the URL's parameters, which may hold a password. */
    @Override
    public String toString() {
        return url.replaceFirst("\\?.*", "");
    }
}
