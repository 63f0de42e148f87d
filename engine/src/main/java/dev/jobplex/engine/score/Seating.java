package dev.jobplex.engine.score;

import dev.jobplex.engine.Flow;
import dev.jobplex.engine.FlowException;
import dev.jobplex.engine.Placement;
import dev.jobplex.engine.config.Configuration;
import dev.jobplex.engine.config.Node;
import java.util.List;
import java.util.stream.IntStream;

/** Decides on which nodes each stage of a flow runs. */
final class Seating {
    private final Flow flow;
    private final Configuration configuration;

    Seating(Flow flow, Configuration configuration) {
        this.flow = flow;
        this.configuration = configuration;
    }

    /** @param ofProducer the nodes of the stage that feeds input 0, or none */
    List<Node> nodesOf(Flow.Stage stage, List<Node> ofProducer) {
        Placement.Mode mode = stage.role().placement().mode();
        if (mode == Placement.Mode.AS_PRODUCER && !ofProducer.isEmpty()) {
            return ofProducer;
        }
        if (mode == Placement.Mode.AS_CONSUMER) {
            return flow.stages().stream()
                    .filter(later -> flow.inputsOf(later).stream()
                            .anyMatch(port -> port.stage().number() == stage.number()))
                    .filter(consumer -> consumer.role().placement().players() != 1)
                    .findFirst()
                    .map(this::own)
                    .orElseGet(() -> own(stage));
        }
        return own(stage);
    }

    private List<Node> own(Flow.Stage stage) {
        Placement placement = stage.role().placement();
        List<Node> nodes = placement.nodes().isEmpty()
                ? configuration.defaultPool()
                : placement.nodes().stream().map(name -> named(name, stage)).toList();
        return IntStream.range(0, placement.players() == 0 ? nodes.size() : placement.players())
                .mapToObj(partition -> nodes.get(partition % nodes.size()))
                .toList();
    }

    private Node named(String name, Flow.Stage stage) {
        return configuration
                .node(name)
                .orElseThrow(() -> new FlowException(stage.name() + ": the configuration has no node " + name));
    }
}
