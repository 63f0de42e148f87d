package dev.jobplex.bus.durable;

import dev.jobplex.bus.exchange.DurableHost;
import dev.jobplex.bus.exchange.Outcome;
import dev.jobplex.bus.exchange.Publication;
import dev.jobplex.bus.route.MessageKind;
import dev.jobplex.busclient.BusException;
import java.nio.charset.StandardCharsets;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The guaranteed messages of one project for one other server. They go around it while that server is reachable and has
 * taken all that it held. Otherwise they go through it, so that none overtakes another.
 */
final class Outbox {
    private static final Logger LOG = LoggerFactory.getLogger(Outbox.class);
    private static final int TICKS_AFTER_FAILURE = 10;

    private final String ownName;
    private final Backlog backlog;
    private final DurableHost host;
    private int ticksToRest;
    private boolean refusing;

    Outbox(String ownName, Backlog backlog, DurableHost host) {
        this.ownName = ownName;
        this.backlog = backlog;
        this.host = host;
    }

    Backlog backlog() {
        return backlog;
    }

    /** Takes back what the router holds once the server is away, and sends it all again once it is there. */
    void follow(boolean reachable) {
        if (ticksToRest > 0) {
            ticksToRest--;
        } else if (reachable && !backlog.isAttached()) {
            backlog.attach(new Replay());
        } else if (!reachable && backlog.isAttached()) {
            backlog.detach();
            host.giveUp(backlog.label().name(), backlog.label().project());
        }
    }

    boolean isInUse() {
        return !backlog.isAttached() || !backlog.isEmpty();
    }

    private Publication toSend(Entry entry) {
        String project = backlog.label().project();
        if (entry instanceof Entry.Message found) {
            return found.message().in(project, MessageKind.FROM_OUTBOX);
        }
        String why = "in the outbox at " + ownName + ", " + ((Entry.Gap) entry).why();
        return new Publication(project, "/gap", ownName, MessageKind.GAP, 0, 0, why.getBytes(StandardCharsets.UTF_8));
    }

    private final class Replay implements Backlog.Reader {
        private boolean over;

        @Override
        public void accept(Entry entry) {
            long position = entry.end().position();
            host.send(
                    backlog.label().name(),
                    toSend(entry),
                    Outcome.of(() -> delivered(position), why -> failed(position, why)));
        }

        private void delivered(long position) {
            refusing = false;
            settle(position);
        }

        private void settle(long position) {
            if (!over) {
                backlog.take(position);
            }
        }

        /** A journal without room withholds its answer, so a refusal has a cause that no second try would mend. */
        private void failed(long position, BusException why) {
            if (why.reason() != BusException.Reason.UNREACHABLE) {
                if (!refusing) {
                    LOG.error("messages from the outbox are lost: {}", why.getMessage());
                }
                refusing = true;
                settle(position);
            } else if (!over) {
                over = true;
                backlog.detach();
            }
        }

        @Override
        public void cannotRead(String why) {
            over = true;
            ticksToRest = TICKS_AFTER_FAILURE;
        }
    }
}
