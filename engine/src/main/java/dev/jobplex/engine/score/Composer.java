package dev.jobplex.engine.score;

import dev.jobplex.engine.Arrangement;
import dev.jobplex.engine.Collector;
import dev.jobplex.engine.Combinable;
import dev.jobplex.engine.Flow;
import dev.jobplex.engine.FlowException;
import dev.jobplex.engine.KeyPart;
import dev.jobplex.engine.Partitioner;
import dev.jobplex.engine.Role;
import dev.jobplex.engine.Sorting;
import dev.jobplex.engine.Variables;
import dev.jobplex.engine.config.Configuration;
import dev.jobplex.engine.config.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Makes a score of a flow: it seats the stages, inserts what they need, combines neighbours and divides the memory. */
public final class Composer {
    private static final int MOST_SEATS = 8192;
    private static final int MOST_LANES = 1 << 20;
    private static final int SMALLEST_BLOCK = 256;
    /** One is filled, two are queued and one is read. */
    private static final int BLOCKS_A_LANE = 4;
    /** Links may take one part in so many of the step's memory. */
    private static final int LINKS_SHARE = 8;

    /** A stage whose memory is not yet known. */
    private record Draft(Score.Stage stage, Role role, List<Arrangement> inputs, Set<Integer> sources) {}

    private final Flow flow;
    private final Variables variables;
    private final Seating seating;
    private final Consumer<String> warn;
    private final List<Draft> drafts = new ArrayList<>();
    private final List<Draft> byOrigin = new ArrayList<>();
    private final List<Score.Link> links = new ArrayList<>();

    private Composer(Flow flow, Configuration configuration, Variables variables, Consumer<String> warn) {
        this.flow = flow;
        this.variables = variables;
        this.seating = new Seating(flow, configuration);
        this.warn = warn;
    }

    /**
     * Composes the score, or refuses with a {@link FlowException}.
     *
     * @param wanted the step's memory, which sets the size of blocks and so the order of unsorted output
     * @param granted what the step has got of it
     */
    public static Score compose(
            Flow flow,
            Configuration configuration,
            Variables variables,
            long wanted,
            long granted,
            Consumer<String> warn) {
        var composer = new Composer(flow, configuration, variables, warn);
        flow.stages().forEach(composer::place);
        return composer.score(configuration, wanted, granted);
    }

    /** An input on its way to a stage. */
    private record Feed(Draft producer, Flow.Port port, Routing.Route route) {}

    private void place(Flow.Stage stage) {
        List<Flow.Port> ports = flow.inputsOf(stage);
        List<Routing.Input> inputs = new ArrayList<>();
        for (Flow.Port port : ports) {
            Draft producer = producerOf(port);
            inputs.add(new Routing.Input(
                    port,
                    producer.stage().nodes().size(),
                    producer.role().effect().of(port.number(), producer.inputs()),
                    stage.role().need(inputs.size())));
        }
        List<Node> nodes = seating.nodesOf(
                stage,
                ports.isEmpty() ? List.of() : producerOf(ports.get(0)).stage().nodes());
        var routing =
                new Routing(stage, nodes.size(), inputs, !variables.has(Variables.Flag.APT_NO_PART_INSERTION), warn);
        List<Feed> feeds = new ArrayList<>();
        for (Routing.Input input : inputs) {
            var feed = new Feed(producerOf(input.port()), input.port(), routing.route(input));
            boolean asItIs = input.need().isMetBy(feed.route().arrangement().order())
                    || variables.has(Variables.Flag.APT_NO_SORT_INSERTION);
            feeds.add(asItIs ? feed : sorted(feed, input.need().key(), nodes));
        }
        byOrigin.add(add(stage.number(), stage.name(), stage.role(), nodes, feeds));
    }

    private Draft producerOf(Flow.Port port) {
        return byOrigin.get(port.stage().number());
    }

    private Feed sorted(Feed feed, List<KeyPart> key, List<Node> nodes) {
        Flow.Port port = feed.port();
        Role role = Role.of(new Sorting(port.keys().key(key))).holdingRecords();
        String name = key.stream().map(KeyPart::describe).collect(Collectors.joining(",", "inserted tsort(", ")"));
        Draft sort = add(Score.INSERTED, name, role, nodes, List.of(feed));
        return new Feed(
                sort,
                new Flow.Port(port.stage(), 0, port.name() + "(sorted)", port.keys()),
                new Routing.Route(
                        Partitioner.Plain.SAME,
                        Collector.Plain.ANY,
                        false,
                        feed.route().arrangement().sortedBy(key)));
    }

    private Draft add(int origin, String name, Role role, List<Node> nodes, List<Feed> feeds) {
        int number = drafts.size();
        Set<Integer> sources = new HashSet<>(feeds.isEmpty() ? Set.of(number) : Set.of());
        for (int port = 0; port < feeds.size(); port++) {
            Feed feed = feeds.get(port);
            Set<Integer> own = feed.producer().sources();
            long paths = feeds.stream()
                    .filter(any -> !Collections.disjoint(any.producer().sources(), own))
                    .count();
            links.add(new Score.Link(
                    links.size(),
                    feed.port().name(),
                    feed.producer().stage().number(),
                    feed.port().number(),
                    number,
                    port,
                    feed.route().partitioner(),
                    feed.route().collector(),
                    feed.route().oneCopy(),
                    paths > 1));
            sources.addAll(own);
        }
        int leader =
                combines(role, nodes, feeds) ? feeds.get(0).producer().stage().leader() : number;
        var draft = new Draft(
                new Score.Stage(number, origin, name, role.operator(), nodes, 0, leader),
                role,
                feeds.stream().map(feed -> feed.route().arrangement()).toList(),
                sources);
        drafts.add(draft);
        return draft;
    }

    private boolean combines(Role role, List<Node> nodes, List<Feed> feeds) {
        return role.operator() instanceof Combinable
                && feeds.size() == 1
                && feeds.get(0).route().partitioner() == Partitioner.Plain.SAME
                && feeds.get(0).producer().stage().nodes().equals(nodes)
                && !variables.has(Variables.Flag.APT_DISABLE_COMBINATION);
    }

    private Score score(Configuration configuration, long wanted, long granted) {
        long lanes = links.stream().mapToLong(this::lanesOf).sum();
        long seats = drafts.stream()
                .map(Draft::stage)
                .filter(stage -> stage.leader() == stage.number())
                .mapToLong(stage -> stage.nodes().size())
                .sum();
        if (seats > MOST_SEATS || lanes > MOST_LANES) {
            throw new FlowException("the flow needs " + seats + " players and " + lanes + " connections between them;"
                    + " the limits are " + MOST_SEATS + " and " + MOST_LANES + ", so use fewer nodes");
        }
        long blocks = Math.max(1, lanes * BLOCKS_A_LANE);
        int blockBytes = (int) Math.max(SMALLEST_BLOCK, Math.min(Score.LARGEST_BLOCK, wanted / LINKS_SHARE / blocks));
        long holders = drafts.stream()
                .filter(draft -> draft.role().holdsRecords())
                .mapToLong(draft -> draft.stage().nodes().size())
                .sum();
        long share = Math.max(granted / 4, granted - lanes * BLOCKS_A_LANE * blockBytes) / Math.max(1, holders);
        List<Score.Stage> stages = drafts.stream()
                .map(draft -> draft.stage().withMemory(draft.role().holdsRecords() ? share : 0))
                .toList();
        var score = new Score(flow.name(), configuration, variables, stages, List.copyOf(links), blockBytes);
        stages.forEach(stage -> requireEachOutputOnce(score, stage));
        return score;
    }

    private long lanesOf(Score.Link link) {
        Score.Stage consumer = drafts.get(link.to()).stage();
        if (consumer.leader() != consumer.number()) {
            return 0;
        }
        long producers = link.partitioner() == Partitioner.Plain.SAME
                ? 1
                : drafts.get(link.from()).stage().nodes().size();
        return producers * consumer.nodes().size();
    }

    private static void requireEachOutputOnce(Score score, Score.Stage stage) {
        List<Score.Link> outputs = score.outputsOf(stage);
        for (int port = 0; port < outputs.size(); port++) {
            if (outputs.get(port).fromPort() != port) {
                throw new IllegalArgumentException("output " + port + " of " + stage.name() + " must feed one stage");
            }
        }
    }
}
