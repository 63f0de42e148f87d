package dev.jobplex.glm;

import dev.jobplex.glm.RequestStore.Write;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Sends a member's writes in the order made. One transaction is under way at a time, and what is written meanwhile shares
 * the next, because a transaction costs the servers much the same whatever it holds. Not thread-safe.
 */
final class Outbox {
    /** Of a shared transaction, counted by {@link #weight}. It keeps one far below ZooKeeper's limit of a megabyte. */
    private static final int MAX_WEIGHT = 500;

    private record Entry(Write write, Runnable done) {}

    private final RequestStore store;
    private final Deque<Entry> waiting = new ArrayDeque<>();
    private boolean due;
    private int underWay;
    private long connection;

    Outbox(RequestStore store) {
        this.store = store;
    }

    /** The write stays here until {@link #hurry} is called, for its sake or for another's. */
    void add(Write write, Runnable done) {
        waiting.add(new Entry(write, done));
    }

    void hurry() {
        due = !waiting.isEmpty();
    }

    /** Sends what is due, unless a reply is still awaited. */
    void flush() {
        if (due && underWay == 0) {
            send(nextTransaction());
            hurry();
        }
    }

    /** Drops all writes and their replies, as the connection has broken. */
    void clear() {
        connection++;
        waiting.clear();
        due = false;
        underWay = 0;
    }

    private List<Entry> nextTransaction() {
        List<Entry> taken = new ArrayList<>();
        Set<Resource> claimed = new HashSet<>();
        int weight = 0;
        while (!waiting.isEmpty()) {
            Write write = waiting.getFirst().write();
            weight += weight(write);
            boolean fits = weight <= MAX_WEIGHT && claimsOnlyNewNames(write, claimed);
            if (fits || taken.isEmpty()) {
                taken.add(waiting.removeFirst());
            }
            // The mirror learns of its own shrink from the reply, so no later event may come before that.
            if (!fits || write instanceof Write.Shrink) {
                break;
            }
        }
        return taken;
    }

    /** The nodes of one transaction get the same place in the order, so no two of them may stand in one queue. */
    private static boolean claimsOnlyNewNames(Write write, Set<Resource> claimed) {
        if (write instanceof Write.Create create) {
            for (Request.Ask ask : create.request().asks()) {
                if (!claimed.add(ask.claim().resource())) {
                    return false;
                }
            }
        }
        return true;
    }

    /** One for each name, and two for the rest of a node; none of these takes a kilobyte. */
    private static int weight(Write write) {
        if (write instanceof Write.Create create) {
            return 2 + create.request().asks().size();
        }
        return write instanceof Write.Shrink shrink
                ? 2 + shrink.request().asks().size()
                : 2;
    }

    private void send(List<Entry> entries) {
        long sentOn = connection;
        underWay++;
        store.transact(entries.stream().map(Entry::write).toList(), applied -> {
            if (sentOn != connection) {
                return;
            }
            underWay--;
            if (applied || entries.size() == 1) {
                entries.forEach(entry -> entry.done().run());
            } else {
                // One node that was gone has undone them all. Alone, a write that finds its node gone is done.
                entries.forEach(entry -> send(List.of(entry)));
            }
        });
    }
}
