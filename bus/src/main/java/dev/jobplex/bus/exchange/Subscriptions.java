package dev.jobplex.bus.exchange;

import dev.jobplex.bus.BusView;
import dev.jobplex.bus.route.Interest;
import dev.jobplex.busclient.BusException;
import dev.jobplex.busclient.protocol.ClientFrame;
import dev.jobplex.busclient.protocol.Subject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The subscriptions of one client. */
final class Subscriptions {
    private static final Logger LOG = LoggerFactory.getLogger(Subscriptions.class);

    private final Parts parts;
    private final String project;
    private final String address;
    private final Mailbox mailbox;
    private final Map<Integer, Subscriber> byNumber = new HashMap<>();
    private final Map<Integer, JournalListener> listeners = new HashMap<>();

    Subscriptions(Parts parts, String project, String address, Mailbox mailbox) {
        this.parts = parts;
        this.project = project;
        this.address = address;
        this.mailbox = mailbox;
    }

    int size() {
        return byNumber.size();
    }

    /** The answer is given once every reachable server knows. */
    void subscribe(ClientFrame.Subscribe request, Answer answer) {
        try {
            checkRoomFor(request.request());
        } catch (BusException e) {
            answer.fail(e);
            return;
        }
        String durable = request.durable();
        var interest = new Interest(project, request.pattern(), durable != null);
        var subscriber = new Subscriber(request.request(), interest, mailbox, this::drop);
        byNumber.put(subscriber.number, subscriber);
        Runnable confirm = () -> parts.interests().whenKnown(() -> answer.give(""));
        if (durable == null) {
            parts.delivery().add(subscriber);
            confirm.run();
            return;
        }
        var listener = new JournalListener(subscriber);
        listeners.put(subscriber.number, listener);
        var wanted = new BusView.Interest(project, request.pattern().toString());
        parts.durables().subscribe(durable, wanted, listener, Outcome.of(confirm, why -> {
            end(subscriber);
            answer.fail(why);
        }));
    }

    private void checkRoomFor(int number) throws BusException {
        if (byNumber.containsKey(number)) {
            throw new BusException(BusException.Reason.BAD_INPUT, "subscription " + number + " exists already");
        }
        if (byNumber.size() >= Allowances.SUBSCRIPTIONS_OF_CLIENT) {
            throw new BusException(
                    BusException.Reason.REFUSED,
                    "a client has at most " + Allowances.SUBSCRIPTIONS_OF_CLIENT + " subscriptions");
        }
        if (parts.delivery().isFull()) {
            throw new BusException(
                    BusException.Reason.REFUSED,
                    "a server's clients have at most " + Allowances.SUBSCRIPTIONS_OF_ALL_CLIENTS
                            + " subscriptions, with " + Allowances.LEVELS_OF_ALL_CLIENTS + " levels in all");
        }
    }

    void unsubscribe(int number) {
        Subscriber subscriber = byNumber.get(number);
        if (subscriber != null) {
            end(subscriber);
        }
    }

    void taken(ClientFrame.Taken taken) {
        JournalListener listener = listeners.get(taken.subscription());
        if (listener != null) {
            parts.durables().taken(listener, taken.position());
        }
    }

    private void drop(Subscriber subscriber, BusException why) {
        if (!subscriber.ended) {
            if (why.reason() == BusException.Reason.TOO_SLOW) {
                LOG.warn("Client {} of project {}: {}", address, project, why.getMessage());
            }
            mailbox.send(new ClientFrame.Dropped(subscriber.number, why.reason(), String.valueOf(why.getMessage())));
            end(subscriber);
        }
    }

    private void end(Subscriber subscriber) {
        withdraw(subscriber);
        if (subscriber.queued > 0) {
            mailbox.purge();
        }
    }

    private void withdraw(Subscriber subscriber) {
        if (subscriber.ended) {
            return;
        }
        subscriber.ended = true;
        byNumber.remove(subscriber.number);
        JournalListener listener = listeners.remove(subscriber.number);
        if (listener == null) {
            parts.delivery().remove(subscriber);
        } else {
            // Later, since it may be the journal's own delivery that has ended it.
            parts.loop().execute(() -> parts.durables().detach(listener));
        }
    }

    void close() {
        List.copyOf(byNumber.values()).forEach(this::withdraw);
        mailbox.close();
    }

    private static final class JournalListener implements Durables.Listener {
        private final Subscriber subscriber;

        JournalListener(Subscriber subscriber) {
            this.subscriber = subscriber;
        }

        @Override
        public void deliver(Publication message, long journal, long position) {
            var subject = Subject.parse(message.subject());
            subscriber.mailbox.offerDurable(
                    subscriber, Parcel.fromJournal(subject, message.origin(), message.body(), journal, position));
        }

        @Override
        public void pass(Publication message) {
            Parcel parcel = Parcel.of(Subject.parse(message.subject()), false, message.origin(), false, message.body());
            subscriber.mailbox.offerPlain(subscriber, parcel, message.origin());
        }

        @Override
        public void gap(String why, long position) {
            subscriber.mailbox.offerDurable(subscriber, Parcel.gap(why, position));
        }

        @Override
        public void end(BusException why) {
            subscriber.drop(why);
        }
    }
}
