package dev.jobplex.engine.score;

import dev.jobplex.engine.Collector;
import dev.jobplex.engine.Operator;
import dev.jobplex.engine.Partitioner;
import dev.jobplex.engine.Variables;
import dev.jobplex.engine.config.Configuration;
import dev.jobplex.engine.config.Node;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A flow fitted to a configuration: all that a runner needs to play it, on any host. Stages and links are listed by
 * their numbers, and a stage comes after those that feed it.
 *
 * @param blockBytes the size of the blocks on its lanes; a longer record travels alone
 */
public record Score(
        String name,
        Configuration configuration,
        Variables variables,
        List<Stage> stages,
        List<Link> links,
        int blockBytes)
        implements Serializable {
    public static final int LARGEST_BLOCK = 256 * 1024;
    /** The number of a stage in the flow, for one that the conductor has inserted. */
    public static final int INSERTED = -1;

    /**
     * An operator on its nodes.
     *
     * @param origin its number in the flow
     * @param nodes one for each partition
     * @param memory for each player
     * @param leader the stage whose threads it runs on: itself unless it is combined
     */
    public record Stage(
            int number, int origin, String name, Operator operator, List<Node> nodes, long memory, int leader)
            implements Serializable {
        public Stage withMemory(long bytes) {
            return new Stage(number, origin, name, operator, nodes, bytes, leader);
        }
    }

    /**
     * Joins an output to an input.
     *
     * @param oneCopy whether its producers all have the same records, and only the first sends them
     * @param forkJoin whether it ends one of several paths from an earlier stage, and so is likely to buffer
     */
    public record Link(
            int number,
            String name,
            int from,
            int fromPort,
            int to,
            int toPort,
            Partitioner partitioner,
            Collector collector,
            boolean oneCopy,
            boolean forkJoin)
            implements Serializable {}

    /** One thread: a partition of a stage and of those combined with it. */
    public record Seat(int stage, int partition) implements Serializable {}

    /** The part of a link that leads from one seat to another. */
    public record Lane(int link, Seat from, Seat to) implements Serializable {}

    /** Producers come before their consumers. */
    public List<Seat> seats() {
        return stages.stream()
                .filter(stage -> stage.leader() == stage.number())
                .flatMap(stage -> IntStream.range(0, stage.nodes().size())
                        .mapToObj(partition -> new Seat(stage.number(), partition)))
                .toList();
    }

    /** The nodes that have a seat. */
    public List<Node> nodes() {
        return seats().stream().map(this::nodeOf).distinct().toList();
    }

    public Node nodeOf(Seat seat) {
        return stages.get(seat.stage()).nodes().get(seat.partition());
    }

    public List<Lane> lanes() {
        return links.stream()
                .flatMap(link -> IntStream.range(0, width(link.from()))
                        .boxed()
                        .flatMap(producer -> lanesFrom(link, producer).stream()))
                .toList();
    }

    /** In the order of the consumer's partitions; none if the link lies within a seat. */
    public List<Lane> lanesFrom(Link link, int producer) {
        return peers(link, producer, link.to())
                .mapToObj(consumer -> lane(link, producer, consumer))
                .toList();
    }

    /** In the order of the producer's partitions; none if the link lies within a seat. */
    public List<Lane> lanesTo(Link link, int consumer) {
        return peers(link, consumer, link.from())
                .mapToObj(producer -> lane(link, producer, consumer))
                .toList();
    }

    public boolean isCombined(Link link) {
        return stages.get(link.to()).leader() != link.to();
    }

    /** By port. */
    public List<Link> inputsOf(Stage stage) {
        return links.stream()
                .filter(link -> link.to() == stage.number())
                .sorted(Comparator.comparingInt(Link::toPort))
                .toList();
    }

    /** By port. */
    public List<Link> outputsOf(Stage stage) {
        return links.stream()
                .filter(link -> link.from() == stage.number())
                .sorted(Comparator.comparingInt(Link::fromPort))
                .toList();
    }

    /** The stages that a leader's seats play, itself first. */
    public List<Stage> ledBy(int leader) {
        return stages.stream().filter(stage -> stage.leader() == leader).toList();
    }

    public int width(int stage) {
        return stages.get(stage).nodes().size();
    }

    private IntStream peers(Link link, int partition, int otherStage) {
        if (isCombined(link)) {
            return IntStream.empty();
        }
        return link.partitioner() == Partitioner.Plain.SAME
                ? IntStream.of(partition)
                : IntStream.range(0, width(otherStage));
    }

    private Lane lane(Link link, int producer, int consumer) {
        return new Lane(
                link.number(), new Seat(stages.get(link.from()).leader(), producer), new Seat(link.to(), consumer));
    }
}
