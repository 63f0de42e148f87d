package dev.jobplex.busclient.protocol;

import dev.jobplex.busclient.BusException;
import org.jspecify.annotations.Nullable;

/**
 * What a client and its server say after the handshake. The server answers each {@link Request} with one {@link Reply}
 * or {@link Failure}, in any order.
 */
@SuppressWarnings("ArrayRecordComponent") // Bodies are handed on, never copied or compared.
public sealed interface ClientFrame {
    /** Sent by a client. */
    sealed interface ToServer extends ClientFrame {}

    /** Sent by a server. */
    sealed interface ToClient extends ClientFrame {}

    /** It has a number that the client uses for no other. */
    sealed interface Request extends ToServer {
        int request();
    }

    /** Each end sends something within a third of the other's silence, and this if it has nothing else. */
    record Heartbeat() implements ToServer, ToClient {}

    /**
     * A message to pass on.
     *
     * @param sequence 0 for a plain one. Guaranteed ones count from 1 for each publisher id; on a later connection they
     *     begin with the first that was not acknowledged
     */
    record Publish(Subject subject, long sequence, byte[] body) implements ToServer {
        public boolean isGuaranteed() {
            return sequence != 0;
        }
    }

    /** The request's number is also the subscription's. Its messages may come before the reply. */
    record Subscribe(
            int request, SubjectPattern pattern, @Nullable String durable) implements Request {}

    /** A durable subscription goes on keeping messages. To name one that has ended is no failure. */
    record Unsubscribe(int request, int subscription) implements Request {}

    /** Ends a durable subscription for good. */
    record DropDurable(int request, String name) implements Request {}

    /** A command for the named server. */
    record Control(int request, String server, String command) implements Request {}

    /** Answered once all frames before it have been handled. */
    record Flush(int request) implements Request {}

    /** A durable subscription's listener has taken all messages up to this position. */
    record Taken(int subscription, long position) implements ToServer {}

    /**
     * The client has made room for this much more {@link Message#weight}. The server sends messages only while room is
     * above 0, so the client never stops reading, and acks and replies pass the messages that wait for a slow listener.
     */
    record Room(int weight) implements ToServer {}

    /**
     * A message for one subscription.
     *
     * @param journal the same for as long as a durable subscription exists, and another if it is made again; else 0
     * @param position rises within a journal, and is the same when a message is sent again; 0 if it is not from one
     */
    record Message(
            int subscription,
            Subject subject,
            String origin,
            boolean guaranteed,
            long journal,
            long position,
            byte[] body)
            implements ToClient {
        /** About the memory that it takes. */
        public int weight() {
            return 128 + body.length;
        }
    }

    /** Each guaranteed message up to this one is delivered, unless an {@link Undelivered} has named it before. */
    record Ack(long sequence) implements ToClient {}

    /** One guaranteed message has failed. An {@link Ack} covers it later all the same. */
    record Undelivered(long sequence, BusException.Reason reason, String why) implements ToClient {}

    /** The text is empty but for a {@link Control}. */
    record Reply(int request, String text) implements ToClient {}

    /** A request was not carried out. */
    record Failure(int request, BusException.Reason reason, String why) implements ToClient {}

    /**
     * A subscription goes on, but may have missed messages.
     *
     * @param position its place in a journal, which the client answers with {@link Taken}; else 0
     */
    record Gap(int subscription, long position, String why) implements ToClient {}

    /** The server has ended a subscription, say as TOO_SLOW. */
    record Dropped(int subscription, BusException.Reason reason, String why) implements ToClient {}

    /**
     * The server closes the connection, during the handshake or later. A client that reconnects tries again after
     * UNREACHABLE, as when the server stops or is full, and after TOO_SLOW.
     */
    record Refusal(BusException.Reason reason, String why) implements ToClient {}
}
