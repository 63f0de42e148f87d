package dev.jobplex.engine;

import java.util.List;

/**
 * Where a stage's players run.
 *
 * @param nodes the names of nodes, which may be repeated; none for those of the default pool
 * @param players how many are dealt to those nodes in turn; 0 for one on each
 */
public record Placement(Mode mode, List<String> nodes, int players) {
    /** Whose nodes it takes. */
    public enum Mode {
        OWN,
        AS_PRODUCER,
        /** As its consumer if that is parallel, and otherwise its own. */
        AS_CONSUMER
    }

    public static final Placement PARALLEL = new Placement(Mode.OWN, List.of(), 0);
    public static final Placement SEQUENTIAL = PARALLEL.withPlayers(1);
    public static final Placement AS_PRODUCER = new Placement(Mode.AS_PRODUCER, List.of(), 0);
    public static final Placement AS_CONSUMER = new Placement(Mode.AS_CONSUMER, List.of(), 0);

    public Placement withPlayers(int count) {
        return new Placement(Mode.OWN, nodes, count);
    }

    public Placement on(List<String> names) {
        return new Placement(Mode.OWN, List.copyOf(names), players);
    }
}
