package dev.jobplex.bus.durable;

import dev.jobplex.bus.exchange.Outcome;
import dev.jobplex.busclient.BusException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Ways to make and combine outcomes. */
final class Outcomes {
    private static final Logger LOG = LoggerFactory.getLogger(Outcomes.class);

    private Outcomes() {}

    /** For work that nobody waits for. */
    static Outcome logged() {
        return Outcome.of(() -> {}, why -> LOG.error("{}", why.getMessage()));
    }

    static void refuse(Outcome outcome, String why) {
        outcome.failed(new BusException(BusException.Reason.REFUSED, why));
    }

    /** An outcome to tell {@code parts} times. Then it tells the whole, which fails if any part has. */
    static Outcome ofParts(int parts, Outcome whole) {
        if (parts == 0) {
            whole.done();
        }
        return parts == 1 ? whole : new Parts(parts, whole);
    }

    private static final class Parts implements Outcome {
        private final Outcome whole;
        private int left;
        private @Nullable BusException failure;

        Parts(int left, Outcome whole) {
            this.left = left;
            this.whole = whole;
        }

        @Override
        public void done() {
            if (--left > 0) {
                return;
            }
            if (failure == null) {
                whole.done();
            } else {
                whole.failed(failure);
            }
        }

        @Override
        public void failed(BusException why) {
            failure = why;
            done();
        }
    }
}
