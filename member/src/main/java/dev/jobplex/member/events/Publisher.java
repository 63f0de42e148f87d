package dev.jobplex.member.events;

import dev.jobplex.bus.BusServer;
import dev.jobplex.busclient.BusClient;
import dev.jobplex.busclient.BusException;
import dev.jobplex.busclient.BusMessage;
import dev.jobplex.member.api.Json;
import dev.jobplex.spool.Notification;
import dev.jobplex.store.Fact;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns a backlog into events. One thread uses it. */
final class Publisher {
    private static final Logger LOG = LoggerFactory.getLogger(Publisher.class);

    private static final Duration NAP = Duration.ofMillis(50);
    private static final int UNWANTED_BEFORE_NAP = 12;

    private final BusServer server;
    private final Backlog backlog;
    private final Envelopes envelopes;
    private final @Nullable Feeds followers;
    private final Map<String, BusClient> clients = new HashMap<>();

    /** The commits since {@link #countedSince}, or since the last event that somebody wanted. */
    private int unwanted;

    private long countedSince = System.nanoTime();

    private Publisher(BusServer server, Backlog backlog, Envelopes envelopes, @Nullable Feeds followers) {
        this.server = server;
        this.backlog = backlog;
        this.envelopes = envelopes;
        this.followers = followers;
    }

    /** For the subscribers of {@link Events#PROJECT}, any of which can hold it up, and for other sites' logs. */
    static Publisher toGroup(BusServer server, Backlog backlog, Envelopes envelopes) {
        return new Publisher(server, backlog, envelopes, null);
    }

    /** For the member's followers, and the inboxes of {@link Events#OWN_PROJECT}. */
    static Publisher toMember(BusServer server, Backlog backlog, Envelopes envelopes, Feeds followers) {
        return new Publisher(server, backlog, envelopes, followers);
    }

    /** Returns when the backlog is closed and all of it has been delivered, or has failed to be. */
    void run() throws InterruptedException {
        try {
            for (Backlog.Batch batch = backlog.take(); batch != null; batch = backlog.take()) {
                publish(batch);
                napIfUnwanted();
            }
            for (BusClient client : clients.values()) {
                client.flush();
            }
        } catch (BusException e) {
            LOG.warn("The last events may be lost: {}", e.getMessage());
        } finally {
            clients.values().forEach(BusClient::close);
        }
    }

    /** While commits come fast and nobody wants their events, it is not worth waking for each. */
    private void napIfUnwanted() throws InterruptedException {
        if (++unwanted >= UNWANTED_BEFORE_NAP && backlog.size() == 0) {
            boolean fast = System.nanoTime() - countedSince < NAP.toNanos() * 2;
            unwanted = 0;
            countedSince = System.nanoTime();
            if (fast) {
                Thread.sleep(NAP.toMillis());
            }
        }
    }

    private void publish(Backlog.Batch batch) throws InterruptedException {
        int place = 0;
        for (Fact fact : batch.facts()) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            try {
                for (Event event : FactEvents.of(fact)) {
                    publish(event, batch, ++place);
                }
                if (followers == null
                        && fact instanceof Notification notice
                        && !notice.toSite().equals(envelopes.site())) {
                    forward(notice);
                }
            } catch (IOException | RuntimeException e) {
                failed(fact instanceof Event.Lost, false, e);
            }
        }
    }

    private void publish(Event event, Backlog.Batch batch, int place) throws IOException {
        String subject = EventSubjects.of(event, envelopes.site());
        String project = followers == null ? Events.PROJECT : Events.OWN_PROJECT;
        List<Feed> feeds = followers == null ? List.of() : followers.wanting(subject);
        boolean subscribed = server.hasSubscriber(project, subject);
        if (feeds.isEmpty() && !subscribed) {
            return;
        }
        unwanted = 0;
        byte[] json = envelopes.json(event, subject, batch, place);
        feeds.forEach(feed -> feed.accept(new BusMessage(subject, server.name(), true, json)));
        if (subscribed) {
            send(event instanceof Event.Lost, project, subject, json);
        }
    }

    private void forward(Notification notice) throws IOException {
        String subject = ForeignNotices.subject(notice.toSite());
        if (server.hasSubscriber(ForeignNotices.PROJECT, subject)) {
            byte[] letter = Json.MAPPER.writeValueAsBytes(ForeignNotices.Letter.of(notice, envelopes.site()));
            send(false, ForeignNotices.PROJECT, subject, letter);
        } else {
            LOG.warn(
                    "The bus knows no site {}, so the message of {} for {} is only in this site's log",
                    notice.toSite(),
                    notice.job().id(),
                    notice.toUser());
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void send(boolean ofLoss, String project, String subject, byte[] body) throws BusException {
        BusClient client = clients.get(project);
        if (client == null || client.ended().isDone()) {
            client = server.connect(project);
            clients.put(project, client);
        }
        client.publishGuaranteed(subject, body).whenComplete((done, failure) -> {
            if (failure != null) {
                failed(ofLoss, true, failure);
            } else if (!ofLoss) {
                backlog.recovered();
            }
        });
    }

    private void failed(boolean ofLoss, boolean published, Throwable failure) {
        // A report of a lost report would never end.
        if (!ofLoss) {
            Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
            String reason = String.valueOf(cause instanceof BusException ? cause.getMessage() : cause);
            backlog.lose(1, published, reason);
        }
    }
}
