package dev.jobplex.glm;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The nodes that hold all members' global requests, as ZooKeeper serves them. No call blocks. Calls take effect in the
 * order made; replies and {@link Mirror} events arrive in the order things happened, so a change's event comes before
 * any reply that shows it. When the connection breaks, a call may or may not have taken effect, and gets no reply.
 */
interface RequestStore {
    /** A change of one node. */
    sealed interface Write {
        String node();

        record Create(String node, Request request) implements Write {}

        record Shrink(String node, Request request) implements Write {}

        record Delete(String node) implements Write {}
    }

    /** Lists the nodes as of now. */
    void list(Consumer<List<String>> reply);

    /** Replies after the events of every change made so far, by anyone. */
    void sync(Runnable reply);

    /** Replies null if the node is gone. */
    void read(String node, Consumer<@Nullable Placed> reply);

    /** Makes all the writes at one place in the order, or none and replies false if a node to change is gone. */
    void transact(List<Write> writes, Consumer<Boolean> reply);
}
