package dev.jobplex.bus.route;

import dev.jobplex.bus.BusView;
import dev.jobplex.bus.LinkSpec;
import dev.jobplex.bus.route.Adjacency.Neighbour;
import dev.jobplex.bus.route.Packets.Routed;
import dev.jobplex.bus.route.Packets.Target;
import dev.jobplex.busclient.protocol.Subject;
import dev.jobplex.busclient.protocol.SubjectPattern;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One server's part in routing. It has no clock, thread or I/O; one thread at a time may use it.
 *
 * <ul>
 *   <li>A message takes the cheapest path to each destination, and a link carries one copy of it.
 *   <li>A plain message arrives at most once. It may be lost or overtaken when routes change or a link is full.
 *   <li>A guaranteed message reaches a run of its destination once, in the order in which this router was given its
 *       project's messages, or is handed back. What a run has not acknowledged goes to its successor too.
 * </ul>
 *
 * <p>Destinations are the names of <em>other</em> servers, each at most once in a list.
 */
public final class Router {
    /** How often {@link #tick} should be called. */
    public static final Duration TICK = Duration.ofMillis(100);

    /** The most interests of one server. */
    static final int MOST_INTERESTS = 1_000_000;

    /** How long an unreachable server's state is kept beyond the patience, which spares a full sync. */
    private static final long PURGE_MILLIS = 60_000;

    private final RouterHost host;
    private final Bounds bounds;
    private final long patienceMillis;
    private final long startMillis;
    private final Wakeup wakeup;
    private final Database database;
    private final Directory directory;
    private final Flooding flooding;
    private final Forwarder forwarder;
    private final Outgoing outgoing;
    private final Incoming incoming;
    private final Confirmations confirmations;

    /** The links for which plain publishers wait. */
    private final Set<Port> crowded = new LinkedHashSet<>();

    private boolean windowAwaited;
    private boolean roomMade;
    private long nowMillis;
    private long updatesSent;

    /**
     * Makes a router without links or interests.
     *
     * @param patience how long guaranteed messages wait for an unreachable server
     * @param queueBytes from which a link's queue drops messages; a quarter of it is the window for each destination
     * @param nowMillis of a clock that never goes back
     */
    public Router(ServerId self, Duration patience, long queueBytes, RouterHost host, long nowMillis) {
        if (queueBytes < 4 || queueBytes > Long.MAX_VALUE / 8 || patience.isNegative()) {
            throw new IllegalArgumentException("unusable limits: " + queueBytes + " bytes, patience " + patience);
        }
        this.host = host;
        this.bounds = new Bounds(queueBytes);
        this.patienceMillis = patience.toMillis();
        this.startMillis = nowMillis;
        this.nowMillis = nowMillis;
        wakeup = new Wakeup(host);
        database = new Database(self);
        directory = new Directory(database.self, host);
        flooding = new Flooding(database, directory, bounds);
        forwarder = new Forwarder(database, bounds);
        outgoing = new Outgoing(directory, forwarder, bounds);
        incoming = new Incoming(database, forwarder, bounds, wakeup);
        confirmations = new Confirmations(database.self, directory, forwarder);
        flooding.issue(Adjacency.NONE);
    }

    public ServerId self() {
        return database.self.id;
    }

    /** Starts to use a link, at the cost that both its ends have agreed on. There may be several to one neighbour. */
    public void linkUp(Link link, ServerId peer, int cost) {
        if (peer.incarnation() == self().incarnation()) {
            throw new IllegalArgumentException("a server cannot link to itself");
        }
        if (cost < 1 || cost > LinkSpec.HIGHEST_COST) {
            throw new IllegalArgumentException("cost outside 1.." + LinkSpec.HIGHEST_COST + ": " + cost);
        }
        flooding.open(link, peer, cost);
    }

    /** Nothing is sent on it from now on. A link that is not up is ignored, here and in {@link #receive}. */
    public void linkDown(Link link) {
        flooding.close(link);
        wakeup.request();
    }

    /** To be called when a link's queue has shrunk much, or what waits for room there waits for the next tick. */
    public void linkDrained() {
        wakeup.request();
    }

    public void receive(Link link, Packet packet) throws MalformedPacketException {
        Port port = flooding.port(link);
        if (port == null) {
            return;
        }
        if (!(packet instanceof Routed routed)) {
            flooding.receive(port, packet);
            wakeup.request();
            return;
        }
        updateRoutes();
        forwarder.relay(routed);
        for (Target target : routed.targets()) {
            if (target.incarnation() == self().incarnation()) {
                Node origin = database.find(routed.origin());
                if (origin != null && origin != database.self) {
                    arrive(origin, target, routed.payload());
                }
                return;
            }
        }
    }

    private void arrive(Node origin, Target position, Payload payload) {
        if (payload instanceof Message message) {
            Receipt receipt = message.guaranteed() ? incoming.accept(origin, position, message) : null;
            if (receipt != null || !message.guaranteed()) {
                host.deliver(origin.id.name(), message, receipt);
            }
            return;
        }
        wakeup.request();
        if (payload instanceof Payload.Ack ack) {
            outgoing.acknowledge(origin, ack);
        } else if (payload instanceof Payload.Probe probe) {
            incoming.probe(origin, position, probe.project());
        } else if (payload instanceof Payload.Ask ask) {
            confirmations.asked(origin, ask);
        } else if (payload instanceof Payload.Known known) {
            confirmations.answered(origin, known);
        }
    }

    /** Does the work that was put off so as to do it once for a batch: updates, routes, resends, acks and news. */
    public void flush() {
        wakeup.served();
        updateRoutes();
        flooding.sendOwed();
        incoming.sendAcks();
        outgoing.sendBacklog();
        directory.report();
        confirmations.flush();
        if (outgoing.takeReleased() && windowAwaited) {
            windowAwaited = false;
            roomMade = true;
        }
        roomMade |= !crowded.isEmpty() && crowded.removeIf(port -> !isCrowded(port));
        if (roomMade) {
            roomMade = false;
            host.roomMade();
        }
    }

    /** Lets time pass: probes, gives up and purges. It ends with a {@link #flush}. */
    public void tick(long nowMillis) {
        this.nowMillis = nowMillis;
        updateRoutes();
        for (Node node : database.purge(nowMillis, patienceMillis + PURGE_MILLIS)) {
            directory.forget(node);
            flooding.forget(node);
            confirmations.forget(node);
        }
        directory.tick(nowMillis, patienceMillis);
        confirmations.tick(nowMillis);
        outgoing.tick(nowMillis);
        flush();
    }

    /** Calls nothing of the host's, so it is safe within any other call. */
    private void updateRoutes() {
        if (!flooding.takeTopologyChange()) {
            return;
        }
        Map<Long, Port> ports = flooding.chosenPorts();
        List<Neighbour> neighbours = new ArrayList<>();
        ports.forEach((incarnation, port) -> neighbours.add(new Neighbour(incarnation, port.cost, port.serial)));
        Adjacency listed = database.self.adjacency();
        if (!neighbours.equals(listed.neighbours())) {
            flooding.issue(new Adjacency(neighbours, listed.namesakes(), listed.ageMillis()));
        }
        Paths.compute(database, ports).forEach(flooding::offer);
        List<Long> namesakes = directory.namesakes();
        if (!namesakes.equals(listed.namesakes())) {
            flooding.issue(new Adjacency(neighbours, namesakes, nowMillis - startMillis));
        }
        directory.pathsChanged();
        // Updates go ahead of what takes the new routes, so that the next hop knows them too.
        flooding.sendOwed();
        outgoing.pathsChanged();
        incoming.pathsChanged();
        confirmations.askAgain();
        roomMade |= !crowded.isEmpty();
        crowded.clear();
    }

    /**
     * Changes this server's set of interests, in one update or, if nothing changes, in none. An interest in both
     * collections is kept.
     *
     * @throws IllegalArgumentException if there would be more than {@link #MOST_INTERESTS}; nothing has changed then
     */
    public void changeInterests(Collection<Interest> added, Collection<Interest> removed) {
        Set<Interest> present = database.self.interests();
        Set<Interest> adding = new LinkedHashSet<>(added);
        Set<Interest> removing = new LinkedHashSet<>(removed);
        removing.removeIf(interest -> adding.contains(interest) || !present.contains(interest));
        adding.removeIf(present::contains);
        if (present.size() + adding.size() - removing.size() > MOST_INTERESTS) {
            throw new IllegalArgumentException("a server has at most " + MOST_INTERESTS + " subscriptions");
        }
        if (!adding.isEmpty() || !removing.isEmpty()) {
            flooding.issue(adding, removing);
            updatesSent++;
            wakeup.request();
        }
    }

    /** This server's, as a view that follows them. */
    public Set<Interest> interests() {
        return database.self.interests();
    }

    /** How many updates of its interests this server has issued. */
    public long updatesSent() {
        return updatesSent;
    }

    /**
     * Runs the action, from a later {@link #flush}, once every server that is then reachable knows the interests so far.
     * Actions run in the order in which they were given.
     */
    public void whenKnown(Runnable action) {
        confirmations.await(action);
        wakeup.request();
    }

    /**
     * The other servers that want this subject, in a list that never changes. For a guaranteed message they include
     * those that have been unreachable for less than the patience.
     */
    public List<String> destinations(String project, Subject subject, boolean guaranteed) {
        updateRoutes();
        return directory.destinations(project, subject, guaranteed);
    }

    /** The patterns for whose subjects a guaranteed message has destinations. */
    public List<SubjectPattern> wanted(String project) {
        updateRoutes();
        return directory.wanted(project);
    }

    /** Whether the first links toward them are clear enough. After a no comes {@link RouterHost#roomMade}. */
    public boolean hasRoomForPlain(List<String> destinations) {
        updateRoutes();
        for (int i = 0; i < destinations.size(); i++) {
            Node node = directory.reached(destinations.get(i));
            if (node != null && node.path != null && isCrowded(node.path.firstHop())) {
                crowded.add(node.path.firstHop());
                return false;
            }
        }
        return true;
    }

    private boolean isCrowded(Port port) {
        return port.localPlainBytes() >= bounds.plainShare() || port.link.queuedBytes() >= bounds.publishersWaitAt();
    }

    /** Skips destinations that are unreachable. One that is sent without room may be dropped, and is counted then. */
    public void sendPlain(Message message, List<String> destinations) {
        if (message.guaranteed()) {
            throw new IllegalArgumentException("a guaranteed message needs a tracker");
        }
        updateRoutes();
        List<Target> targets = new ArrayList<>(destinations.size());
        for (int i = 0; i < destinations.size(); i++) {
            Node node = directory.reached(destinations.get(i));
            if (node != null) {
                targets.add(node.alone.get(0));
            }
        }
        forwarder.originate(targets, message);
    }

    /** Whether the project's window for each of them has room. After a no comes {@link RouterHost#roomMade}. */
    public boolean hasRoomForGuaranteed(String project, List<String> destinations) {
        boolean room = outgoing.hasRoom(project, destinations);
        windowAwaited |= !room;
        return room;
    }

    /**
     * Keeps the message until each destination has acknowledged it or is given up. It is taken even without room, so
     * memory is bounded only if the caller heeds {@link #hasRoomForGuaranteed}. With no destinations it settles within
     * this call.
     */
    public void sendGuaranteed(Message message, List<String> destinations, Tracker tracker) {
        if (!message.guaranteed() || destinations.contains(self().name())) {
            throw new IllegalArgumentException("not a guaranteed message for other servers");
        }
        updateRoutes();
        outgoing.send(message, destinations, tracker);
    }

    /** Hands back all that the server has not acknowledged in the project, within this call, as if it were given up. */
    public void recall(String server, String project) {
        outgoing.recall(server, project);
        wakeup.request();
    }

    /** The weight of the guaranteed messages that are kept for other servers. */
    public long unacknowledgedBytes() {
        return outgoing.bytes();
    }

    /** Of another server. */
    public boolean isReachable(String server) {
        updateRoutes();
        return directory.reached(server) != null;
    }

    /** To every other reachable server, by name. */
    public List<BusView.Route> routes() {
        updateRoutes();
        return directory.routes();
    }

    /** Among the reachable servers, by name; of parallel links only the one in use. */
    public List<BusView.Edge> edges() {
        updateRoutes();
        return Paths.edges(database);
    }

    /** The runs that it holds state of, its own included. */
    int knownRuns() {
        return database.size();
    }
}
