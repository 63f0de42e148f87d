package dev.jobplex.member.http;

import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.Backend;
import dev.jobplex.member.api.JobService;
import dev.jobplex.member.api.MemberService;
import dev.jobplex.net.Addresses;
import io.undertow.server.handlers.HttpContinueReadHandler;
import java.io.IOException;
import java.net.InetAddress;
import java.net.SocketException;
import java.net.URI;
import java.util.List;
import java.util.Objects;

/** Serves a member's services over HTTP. */
public final class ApiServer implements AutoCloseable {
    private final Traffic traffic = new Traffic();
    private final Dispatcher dispatcher;
    private final Listener listener;
    private final URI url;
    private final URI localUrl;

    private ApiServer(HttpOptions options, String token, MemberService member) throws IOException {
        dispatcher = new Dispatcher(token, member, traffic);
        var reception = new Reception(options, token, dispatcher);
        InetAddress address = options.address().getAddress();
        try {
            listener = new Listener(options, new HttpContinueReadHandler(reception), reception::isCrowded);
        } catch (SocketException e) {
            String remedy = String.valueOf(e.getMessage()).matches("(Address already|Permission).*")
                    ? "give another with --port, or 0 for any free one"
                    : "http.listen must be an address of this machine";
            throw new ApiException(
                    ApiException.Kind.CONFLICT,
                    "cannot listen on port " + options.address().getPort() + " of " + Addresses.inUrl(address) + ": "
                            + e.getMessage() + "; " + remedy,
                    e);
        }
        String scheme = options.tls() == null ? "http://" : "https://";
        String local = address.isAnyLocalAddress() ? HttpOptions.LOOPBACK : Addresses.inUrl(address);
        localUrl = URI.create(scheme + local + ":" + listener.port());
        url = Objects.requireNonNullElse(
                options.url(), URI.create(scheme + options.hostName() + ":" + listener.port()));
    }

    /** As below, on loopback and without TLS. Port 0 picks a free one. */
    public static ApiServer start(int port, String token, MemberService member) throws IOException {
        return start(HttpOptions.plainLoopback(port), token, member);
    }

    /**
     * Listens until it is closed, and starts suspended.
     *
     * @throws ApiException CONFLICT if the port is taken
     */
    public static ApiServer start(HttpOptions options, String token, MemberService member) throws IOException {
        // Undertow's logging facade looks for Logback itself, and falls back on the console.
        System.getProperties().putIfAbsent("org.jboss.logging.provider", "slf4j");
        return new ApiServer(options, token, member);
    }

    public List<Route> routes() {
        return dispatcher.routes();
    }

    /** Hands requests to this backend from now on. */
    public void serve(Backend backend) {
        dispatcher.serve(backend);
    }

    /** Answers only requests about the member itself, and others with the reason, until {@link #serve}. */
    public void suspend(String reason) {
        dispatcher.suspend(reason);
    }

    /** Refuses as UNAVAILABLE while it is suspended. */
    public Backend backend() {
        return dispatcher.backend();
    }

    public boolean isSuspended() {
        return dispatcher.isSuspended();
    }

    /** What others are told to call. */
    public URI url() {
        return url;
    }

    /** What this machine calls, past any proxy. */
    public URI localUrl() {
        return localUrl;
    }

    /**
     * Refuses new requests as STOPPING, lets those under way finish for as long as they move data, and frees the port.
     * Call it after {@link JobService#await} has been woken and before the services are closed.
     */
    @Override
    public void close() {
        if (traffic.drain()) {
            listener.close();
        }
    }
}
