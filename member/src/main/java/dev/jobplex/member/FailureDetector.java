package dev.jobplex.member;

import dev.jobplex.spool.Departure;
import dev.jobplex.spool.Roster;
import dev.jobplex.store.News;
import dev.jobplex.store.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides which members are lost, from successive readings of the roster. It compares no two machines' clocks.
 *
 * <p>Only time in which this member could have heard the other counts. An outage of the database or of ZooKeeper, or a
 * pause of this process, therefore makes nobody look lost.
 */
final class FailureDetector {
    private static final Logger LOG = LoggerFactory.getLogger(FailureDetector.class);
    private static final Duration LONGEST_INTERVAL = Duration.ofMillis(500);
    private static final int BEATS_IN_A_TIMEOUT = 10;

    record Verdict(Roster.Live member, String cause) {
        void carryOut(Store store) {
            store.evict(member.name());
            Departure departure = new Departure(member.id(), Instant.now(), cause);
            if (store.write(sql -> Roster.dismiss(sql, member.name(), departure))) {
                LOG.warn("{} is lost: {}", member.name(), cause);
                store.announce(News.ORDERS);
            }
        }
    }

    /** For how many nanoseconds each of a member's two counters has stood still. */
    private record Silence(Roster.Live last, long ofBeat, long ofLockBeat) {}

    private final long longestGap;
    private Map<String, Silence> silences = Map.of();
    private long lastReading;

    FailureDetector(Duration ownTimeout) {
        longestGap = interval(ownTimeout).multipliedBy(2).toNanos();
    }

    /** How often a member beats and looks. */
    static Duration interval(Duration failureTimeout) {
        Duration share = failureTimeout.dividedBy(BEATS_IN_A_TIMEOUT);
        return share.compareTo(LONGEST_INTERVAL) < 0 ? share : LONGEST_INTERVAL;
    }

    /** The database could not be reached, so the others get their whole timeout again. */
    void forget() {
        silences = Map.of();
    }

    /** @param hasZooKeeper whether ZooKeeper answers this member */
    List<Verdict> observe(List<Roster.Live> others, boolean hasZooKeeper, long nanos) {
        long passed = Math.min(nanos - lastReading, longestGap);
        lastReading = nanos;
        Map<String, Silence> now = new HashMap<>();
        List<Verdict> verdicts = new ArrayList<>();
        for (Roster.Live member : others) {
            Silence before = silences.get(member.id());
            Silence silence = before == null
                    ? new Silence(member, 0, 0)
                    : new Silence(
                            member,
                            member.beat() == before.last().beat() ? before.ofBeat() + passed : 0,
                            hasZooKeeper && member.lockBeat() == before.last().lockBeat()
                                    ? before.ofLockBeat() + passed
                                    : 0);
            now.put(member.id(), silence);
            Duration timeout = member.profile().failureTimeout();
            if (Math.max(silence.ofBeat(), silence.ofLockBeat()) >= timeout.toNanos()) {
                String what = silence.ofBeat() > timeout.toNanos() / 2 ? "no heartbeat" : "no contact with ZooKeeper";
                verdicts.add(new Verdict(member, what + " for " + timeout.toSeconds() + " s"));
            }
        }
        silences = now;
        return verdicts;
    }
}
