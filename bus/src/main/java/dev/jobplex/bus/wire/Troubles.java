package dev.jobplex.bus.wire;

import dev.jobplex.net.Distrust;
import io.netty.channel.ConnectTimeoutException;
import io.netty.handler.ssl.NotSslRecordException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.util.Optional;
import javax.net.ssl.SSLException;

/** Puts the failures of sockets into words for the user. */
final class Troubles {
    static final String RESET = "the other end has reset the connection";

    private static final int LONGEST = 300;

    private Troubles() {}

    static String explain(Throwable failure) {
        Optional<Distrust> distrust = Distrust.behind(failure);
        if (distrust.isPresent()) {
            return String.valueOf(distrust.get().getMessage());
        }
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        // Java's TLS quotes what a stranger has sent, and this goes to a log.
        String text = String.valueOf(root.getMessage()).replaceAll("\\p{C}", "?");
        text = text.substring(0, Math.min(LONGEST, text.length()));
        if (root instanceof NotSslRecordException) {
            return "it answers in plain text, and this server has tls";
        }
        if (failure instanceof SSLException || failure.getCause() instanceof SSLException) {
            return "TLS failed: " + text;
        }
        if (root instanceof UnknownHostException) {
            return "no such host is known";
        }
        if (root instanceof ConnectTimeoutException) {
            return "it does not answer";
        }
        if (root instanceof ConnectException && text.contains("refused")) {
            return "nothing listens there";
        }
        return text.contains("Connection reset") ? RESET : text;
    }
}
