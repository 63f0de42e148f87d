package dev.jobplex.bus.exchange;

import dev.jobplex.bus.BusView;
import dev.jobplex.busclient.BusException;
import dev.jobplex.busclient.protocol.ClientCodec;
import dev.jobplex.busclient.protocol.ClientFrame;
import dev.jobplex.busclient.protocol.Frames;
import dev.jobplex.busclient.protocol.Hello;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One client's connection: it checks the client's rights, and carries out its frames in order. */
final class ClientSession implements Receiver {
    private static final Logger LOG = LoggerFactory.getLogger(ClientSession.class);

    /** Further requests wait, as they do while the client does not read its answers. */
    private static final int MOST_OPEN_REQUESTS = 1024;

    /** A command counts as this many requests, since its answer may be long. */
    private static final int COMMAND_WEIGHT = 256;

    private final Parts parts;
    private final Connection connection;
    private final Hello.Client client;
    private final Consumer<ClientSession> onClosed;
    private final ClientCodec codec = new ClientCodec();
    private final Mailbox mailbox;
    private final Backlog backlog;
    private final Publishing.Publisher publisher;
    private final Subscriptions subscriptions;
    private long published;
    private long lastSequence;
    private int openRequests;
    private long drainedMillis;
    private boolean refused;
    private boolean closed;

    ClientSession(Parts parts, Connection connection, Hello.Client client, Consumer<ClientSession> onClosed) {
        this.parts = parts;
        this.connection = connection;
        this.client = client;
        this.onClosed = onClosed;
        mailbox = parts.mailboxes().open(connection);
        publisher = parts.publishing().open(client, mailbox);
        subscriptions = new Subscriptions(parts, client.project(), connection.address(), mailbox);
        drainedMillis = parts.loop().millis();
        backlog = new Backlog(parts.backlogs(), client.project(), connection, mailbox, this::tryHandle);
    }

    @Override
    public void frame(byte[] bytes, int offset, int length) throws IOException {
        backlog.expectNothing();
        ClientFrame.ToServer frame = codec.decodeToServer(ByteBuffer.wrap(bytes, offset, length));
        if (frame instanceof ClientFrame.Publish publish) {
            count(publish);
            backlog.offer(frame);
        } else if (frame instanceof ClientFrame.Room room) {
            mailbox.addRoom(room.weight());
        } else if (frame instanceof ClientFrame.Taken taken) {
            subscriptions.taken(taken);
        } else if (frame instanceof ClientFrame.Request) {
            backlog.offer(frame);
        }
    }

    @Override
    public void expect(int length) {
        backlog.expect(length);
    }

    private void count(ClientFrame.Publish publish) throws ProtocolException {
        published++;
        if (publish.isGuaranteed()) {
            if (publish.sequence() <= lastSequence) {
                throw new ProtocolException("message " + publish.sequence() + " follows message " + lastSequence);
            }
            lastSequence = publish.sequence();
        }
    }

    /** A frame that meets a bug must not be tried again, ahead of all other clients' that wait. */
    private boolean tryHandle(ClientFrame.ToServer frame) {
        try {
            return refused || handle(frame);
        } catch (RuntimeException | Error bug) {
            LOG.error("The bus failed while serving {}", connection.address(), bug);
            refuse(BusException.Reason.UNREACHABLE, Texts.FAILED);
            return true;
        }
    }

    private boolean handle(ClientFrame.ToServer frame) {
        boolean served = parts.joining().isOver() || connection.inProcess();
        if (closed) {
            // What it published before it left still counts, unless too many have left so.
            return !(frame instanceof ClientFrame.Publish last) || (served && tryPublish(last)) || backlog.isOverfull();
        }
        if (!served) {
            return false;
        }
        if (frame instanceof ClientFrame.Publish publish) {
            return (!publish.isGuaranteed() || readsAnswers()) && tryPublish(publish);
        }
        if (openRequests >= MOST_OPEN_REQUESTS || !readsAnswers()) {
            return false;
        }
        carryOut((ClientFrame.Request) frame);
        return true;
    }

    private boolean readsAnswers() {
        return connection.queuedBytes() < Frames.LARGEST;
    }

    private boolean tryPublish(ClientFrame.Publish publish) {
        if (client.key() == Hello.Key.GROUP_SECRET || !publish.subject().isReserved()) {
            return publisher.tryPublish(publish);
        }
        String why = "publishing under /jobplex takes the group's secret";
        if (publish.isGuaranteed()) {
            return publisher.tryRefuse(publish, new BusException(BusException.Reason.REFUSED, why));
        }
        // A plain message has no answer of its own.
        refuse(BusException.Reason.REFUSED, why);
        return true;
    }

    private void carryOut(ClientFrame.Request request) {
        var answer = new Reply(request.request(), request instanceof ClientFrame.Control ? COMMAND_WEIGHT : 1);
        if (request instanceof ClientFrame.Subscribe subscribe) {
            subscriptions.subscribe(subscribe, answer);
        } else if (request instanceof ClientFrame.Unsubscribe unsubscribe) {
            subscriptions.unsubscribe(unsubscribe.subscription());
            answer.give("");
        } else if (request instanceof ClientFrame.DropDurable drop) {
            parts.durables().drop(client.project(), drop.name(), answer.after(""));
        } else if (request instanceof ClientFrame.Control control) {
            control(control, answer);
        } else {
            answer.give("");
        }
    }

    private void control(ClientFrame.Control control, Answer answer) {
        try {
            Command command = Command.parse(control.command());
            if (client.key() != Hello.Key.GROUP_SECRET && command.verb() != Command.Verb.ROUTES) {
                throw new BusException(
                        BusException.Reason.REFUSED,
                        "the command " + command.verb() + " takes the group's secret; a project's key allows routes");
            }
            parts.errands().ask(control.server(), client.project(), command, answer);
        } catch (BusException e) {
            answer.fail(e);
        }
    }

    @Override
    public void drained() {
        drainedMillis = parts.loop().millis();
        mailbox.serve();
        if (!backlog.isEmpty()) {
            backlog.retry();
        }
    }

    /** Its silence does not count while it is paused, so a client that has died then is found by its full socket. */
    void tick() {
        long limit = parts.allowances().patienceMillis()
                + parts.allowances().limits().silence().toMillis();
        if (connection.queuedBytes() == 0) {
            drainedMillis = parts.loop().millis();
        } else if (parts.loop().millis() - drainedMillis > limit) {
            refuse(BusException.Reason.TOO_SLOW, "it has read nothing for " + Texts.seconds(limit));
        }
    }

    /** Closes the connection, and tells the client why. */
    void refuse(BusException.Reason reason, String why) {
        if (!refused) {
            refused = true;
            publisher.acknowledge();
            mailbox.send(new ClientFrame.Refusal(reason, why));
            connection.close(why);
        }
    }

    @Override
    public void closed(String why) {
        closed = true;
        onClosed.accept(this);
        backlog.expectNothing();
        subscriptions.close();
        backlog.retry();
    }

    BusView.Client view() {
        var traffic = new BusView.Traffic(
                published,
                mailbox.sent(),
                connection.bytesIn(),
                connection.bytesOut(),
                mailbox.discarded(),
                mailbox.weight() + connection.queuedBytes());
        return new BusView.Client(connection.address(), client.project(), subscriptions.size(), traffic);
    }

    private final class Reply implements Answer {
        private final int request;
        private final int weight;

        Reply(int request, int weight) {
            this.request = request;
            this.weight = weight;
            openRequests += weight;
        }

        @Override
        public void give(String text) {
            send(new ClientFrame.Reply(request, text));
        }

        @Override
        public void fail(BusException why) {
            send(new ClientFrame.Failure(request, why.reason(), String.valueOf(why.getMessage())));
        }

        private void send(ClientFrame.ToClient frame) {
            openRequests -= weight;
            mailbox.send(frame);
        }
    }
}
