package dev.jobplex.member.webhook;

import dev.jobplex.bus.Inbox;
import dev.jobplex.busclient.BusException;
import dev.jobplex.busclient.BusListener;
import dev.jobplex.busclient.BusMessage;
import dev.jobplex.member.api.Json;
import dev.jobplex.member.events.EventSubjects;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The thread that posts one webhook's events in order. An event stays on disk until it is taken or given up. */
final class Poster implements BusListener {
    private static final Logger LOG = LoggerFactory.getLogger(Poster.class);
    private static final int MOST_REJECTIONS = 3;
    private static final long FIRST_PAUSE_MILLIS = 250;
    private static final long LONGEST_PAUSE_MILLIS = 30_000;
    private static final long LONGEST_ASKED_MILLIS = 600_000;
    private static final Duration GLANCE = Duration.ofMillis(50);

    private final Webhook hook;
    private final Inbox inbox;
    private final String site;
    private final String member;
    private final Receiver receiver;
    private final Thread thread;
    private volatile boolean failing;

    Poster(Webhook hook, Inbox inbox, String site, String member) {
        this.hook = hook;
        this.inbox = inbox;
        this.site = site;
        this.member = member;
        receiver = new Receiver(hook);
        thread = new Thread(this::run, "webhook-" + hook.name());
        thread.setDaemon(true);
    }

    void start() {
        thread.start();
    }

    private void run() {
        try {
            while (true) {
                try {
                    inbox.serve(this);
                } catch (BusException e) {
                    LOG.error("{} cannot get its events, and will try again: {}", hook, e.getMessage());
                    Thread.sleep(LONGEST_PAUSE_MILLIS);
                }
            }
        } catch (InterruptedException stopping) {
            LOG.debug("{} stops", hook);
        }
    }

    @Override
    public void accept(BusMessage message) throws InterruptedException {
        deliver(new Post(message.subject(), message.body()));
    }

    @Override
    public void gap(String why) {
        LOG.warn("{} has missed events: {}", hook, why);
        String subject = EventSubjects.below(site) + "webhook/" + hook.name() + "/gap";
        String json = Json.MAPPER
                .createObjectNode()
                .put("id", UUID.randomUUID().toString())
                .put("time", Instant.now().truncatedTo(ChronoUnit.MILLIS).toString())
                .put("site", site)
                .put("member", member)
                .put("type", "webhook.gap")
                .put("subject", subject)
                .put("text", "events are missing here: " + why)
                .toString();
        try {
            deliver(new Post(subject, json.getBytes(StandardCharsets.UTF_8)));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void deliver(Post post) throws InterruptedException {
        int rejections = 0;
        String logged = "";
        for (long pause = FIRST_PAUSE_MILLIS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
            Receiver.Answer answer = receiver.send(post);
            if (answer.verdict() == Receiver.Verdict.TAKEN) {
                if (failing) {
                    LOG.info("{} takes events again", hook);
                }
                break;
            }
            if (answer.verdict() == Receiver.Verdict.REJECTED) {
                if (++rejections == MOST_REJECTIONS) {
                    LOG.error(
                            "{} has rejected {} {} times, so it is skipped: {}", hook, post, rejections, answer.why());
                    break;
                }
                pause = FIRST_PAUSE_MILLIS * rejections;
            } else if (pause > FIRST_PAUSE_MILLIS && !answer.why().equals(logged)) {
                // One failure says little, since the receiver may just have closed an idle connection.
                LOG.warn("{} takes no events, which wait on disk: {}", hook, answer.why());
                logged = answer.why();
                failing = true;
            }
            Thread.sleep(Math.max(pause, Math.min(answer.pause().toMillis(), LONGEST_ASKED_MILLIS)));
        }
        failing = false;
    }

    /** Lets it go on until it has posted all, or the receiver fails, or {@link System#nanoTime} reaches the deadline. */
    void finish(long deadline) throws InterruptedException {
        while (!inbox.awaitEmpty(GLANCE)) {
            if (failing || deadline - System.nanoTime() <= 0) {
                LOG.info("{} has events left, which are posted when this member next runs", hook);
                return;
            }
        }
    }

    void stop() throws InterruptedException {
        thread.interrupt();
        TimeUnit.SECONDS.timedJoin(thread, 1);
    }
}
