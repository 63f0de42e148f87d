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
    /** Lists the nodes as of now. */
    void list(Consumer<List<String>> reply);

    /** Replies after the events of every change made so far, by anyone. */
    void sync(Runnable reply);

    /** Replies null if the node is gone. */
    void read(String node, Consumer<@Nullable Placed> reply);

    /** Its creation event is the only reply. */
    void create(String node, Request request);

    /** Replaces the node's request, or with null deletes the node. Replies too if the node is gone. */
    void change(String node, @Nullable Request request, Runnable reply);
}
