package dev.jobplex.cli;

import dev.jobplex.member.api.ApiException;
import dev.jobplex.net.Tls;
import dev.jobplex.net.TlsFileException;
import dev.jobplex.net.TlsFiles;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** How a command knows that it is a member that answers over TLS. */
sealed interface Trust {
    /** A factory remembers its sessions, which shortens later handshakes. */
    final class Factories {
        private static final Map<Trust, SSLSocketFactory> MADE = new ConcurrentHashMap<>();

        private Factories() {}

        static SSLSocketFactory of(Trust trust) {
            return MADE.computeIfAbsent(trust, Trust::newFactory);
        }
    }

    SSLSocketFactory newFactory();

    /** A member on this machine presents the certificate that it has put in its home. */
    record Pinned(Path certificate) implements Trust {
        @Override
        public SSLSocketFactory newFactory() {
            return Tls.pinnedTo(certificate).getSocketFactory();
        }
    }

    /** Any other has one from a CA in the file, or without a file from one of the system's. */
    record Authorities(@Nullable Path file) implements Trust {
        static final String VARIABLE = "JOBPLEX_CA_FILE";

        static Authorities of(Map<String, String> environment) {
            String named = environment.getOrDefault(VARIABLE, "");
            return new Authorities(named.isEmpty() ? null : Path.of(named));
        }

        @Override
        public SSLSocketFactory newFactory() {
            try {
                return Tls.client(TlsFiles.trusting(file)).getSocketFactory();
            } catch (TlsFileException e) {
                throw new ApiException(ApiException.Kind.BAD_INPUT, VARIABLE + ": " + e.getMessage(), e);
            }
        }
    }
}
