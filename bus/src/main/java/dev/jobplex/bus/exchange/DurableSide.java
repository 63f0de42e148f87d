package dev.jobplex.bus.exchange;

import dev.jobplex.bus.BusView;
import dev.jobplex.bus.route.Interest;
import dev.jobplex.bus.route.Message;
import dev.jobplex.bus.route.Router;
import dev.jobplex.bus.route.Tracker;
import dev.jobplex.busclient.BusException;
import dev.jobplex.busclient.protocol.Subject;
import dev.jobplex.busclient.protocol.SubjectPattern;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Stands between the flow of messages and what is kept on disk. */
final class DurableSide implements DurableHost {
    private static final Outcome UNHEEDED = Outcome.of(() -> {}, why -> {});

    private final Durables durables;
    private final Router router;
    private final Interests interests;
    private final Loop loop;
    private final Demand demand;
    private final String self;
    private final List<Interest> localInterests = new ArrayList<>();

    /** True for an interest in what any server publishes, and false for one in this server alone. */
    private final ProjectIndex<Boolean> kept = new ProjectIndex<>();

    DurableSide(Durables durables, Router router, Interests interests, Loop loop, Demand demand) {
        this.demand = demand;
        this.durables = durables;
        this.router = router;
        this.interests = interests;
        this.loop = loop;
        this.self = router.self().name();
    }

    /** The patterns that neither the router nor the {@link Interests} know of. */
    List<SubjectPattern> wanted(String project) {
        List<SubjectPattern> wanted = new ArrayList<>(durables.rememberedPatterns(project));
        localInterests.stream()
                .filter(interest -> interest.project().equals(project))
                .forEach(interest -> wanted.add(interest.pattern()));
        return wanted;
    }

    private boolean wants(String origin, String project, Subject subject) {
        List<Boolean> reaches = kept.match(project, subject);
        return !reaches.isEmpty() && (origin.equals(self) || reaches.contains(true));
    }

    void pass(String origin, Message message) {
        if (wants(origin, message.project(), message.subject())) {
            durables.keep(from(origin, message), UNHEEDED);
        }
    }

    void keep(String origin, Message message, Tally tally) {
        if (wants(origin, message.project(), message.subject())) {
            durables.keep(from(origin, message), tally.share());
        }
    }

    void keepGap(String origin, Message gap, Tally tally) {
        durables.keep(from(origin, gap), tally.share());
    }

    /** The other servers that must get a guaranteed message, whether or not they are reachable. */
    List<String> destinations(String project, Subject subject) {
        List<String> known = router.destinations(project, subject, true);
        Collection<String> remembered = durables.remembered(project, subject.toString());
        if (known.containsAll(remembered)) {
            return known;
        }
        Set<String> union = new LinkedHashSet<>(known);
        union.addAll(remembered);
        return List.copyOf(union);
    }

    /** An outbox that is held up may fill the router's window, but what joins that outbox needs no room there. */
    boolean hasRoom(String project, List<String> destinations) {
        return router.hasRoomForGuaranteed(project, destinations)
                || router.hasRoomForGuaranteed(
                        project,
                        destinations.stream()
                                .filter(server -> !durables.isOutboxInUse(server, project))
                                .toList());
    }

    /** Offers a message to the outboxes, and returns the destinations that are left for the router. */
    List<String> divert(Message message, List<String> destinations, Tally tally) {
        Publication offered = from(self, message);
        List<String> left = new ArrayList<>(destinations.size());
        for (String server : destinations) {
            if (!durables.divert(server, offered, tally.share())) {
                tally.done();
                left.add(server);
            }
        }
        return left;
    }

    /** Offers a message that the router has given up to the outbox, and otherwise fails it. */
    void rescue(String server, Message message, Outcome outcome) {
        if (!durables.rescue(server, from(self, message), outcome)) {
            outcome.failed(new BusException(
                    BusException.Reason.UNDELIVERED,
                    server + " has a subscriber and is unreachable, so it may lack the message"));
        }
    }

    private static Publication from(String origin, Message message) {
        return new Publication(
                message.project(),
                message.subject().toString(),
                origin,
                message.kind(),
                message.publisher(),
                message.sequence(),
                message.body());
    }

    void interestsOf(String server, Set<BusView.Interest> wanted) {
        durables.interestsOf(server, wanted);
        demand.changed();
    }

    void forget(String server, Outcome outcome) {
        durables.forget(server, outcome);
        demand.changed();
    }

    @Override
    public void execute(Runnable task) {
        loop.execute(task);
    }

    @Override
    public void addInterest(BusView.Interest interest, boolean local) {
        var pattern = SubjectPattern.parse(interest.pattern());
        kept.add(interest.project(), pattern, !local);
        var durable = new Interest(interest.project(), pattern, true);
        if (local) {
            localInterests.add(durable);
            demand.changed(interest.project());
        } else {
            interests.add(durable);
        }
    }

    @Override
    public void removeInterest(BusView.Interest interest, boolean local) {
        var pattern = SubjectPattern.parse(interest.pattern());
        kept.remove(interest.project(), pattern, !local);
        var durable = new Interest(interest.project(), pattern, true);
        if (local) {
            localInterests.remove(durable);
            demand.changed(interest.project());
        } else {
            interests.remove(durable);
        }
    }

    @Override
    public void send(String server, Publication message, Outcome outcome) {
        var routed = new Message(
                message.project(),
                Subject.parse(message.subject()),
                message.body(),
                message.kind(),
                message.publisher(),
                message.sequence());
        router.sendGuaranteed(routed, List.of(server), new Replay(outcome));
    }

    @Override
    public void giveUp(String server, String project) {
        router.recall(server, project);
    }

    /** A message on its way from an outbox. */
    private static final class Replay implements Tracker {
        private final Outcome outcome;
        private @Nullable BusException failure;

        Replay(Outcome outcome) {
            this.outcome = outcome;
        }

        @Override
        public void undelivered(String server, Message message) {
            failure = new BusException(BusException.Reason.UNREACHABLE, server + " is unreachable");
        }

        @Override
        public void refused(String server, Message message, String why) {
            failure = new BusException(BusException.Reason.UNDELIVERED, server + " has refused it: " + why);
        }

        @Override
        public void settled(Message message) {
            if (failure == null) {
                outcome.done();
            } else {
                outcome.failed(failure);
            }
        }
    }
}
