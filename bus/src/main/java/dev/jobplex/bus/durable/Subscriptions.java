package dev.jobplex.bus.durable;

import dev.jobplex.bus.BusView;
import dev.jobplex.bus.Inbox;
import dev.jobplex.bus.exchange.DurableHost;
import dev.jobplex.bus.exchange.Durables.Listener;
import dev.jobplex.bus.exchange.Outcome;
import dev.jobplex.bus.exchange.Publication;
import dev.jobplex.bus.route.MessageKind;
import dev.jobplex.busclient.BusException;
import dev.jobplex.busclient.protocol.SubjectPattern;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A server's durable subscriptions. Each has at most one listener, and the newest displaces the one before. */
final class Subscriptions {
    static final int MOST_IN_PROJECT = 256;
    static final int MOST = 1024;

    private static final Logger LOG = LoggerFactory.getLogger(Subscriptions.class);

    private final String server;
    private final Disk disk;
    private final DurableHost host;
    private final Map<String, Subscription> byFolder = new HashMap<>();
    private final Map<Listener, Subscription> byListener = new HashMap<>();
    private final Audiences<Subscription> index = new Audiences<>();

    Subscriptions(String server, Disk disk, DurableHost host) {
        this.server = server;
        this.disk = disk;
        this.host = host;
    }

    private static final class Subscription {
        private final Backlog backlog;
        private @Nullable Listener listener;
        private boolean onDisk;

        Subscription(Backlog backlog, boolean onDisk) {
            this.backlog = backlog;
            this.onDisk = onDisk;
        }

        Label label() {
            return backlog.label();
        }
    }

    void restore(Label label, Journal journal) {
        add(label, journal);
    }

    private Subscription add(Label label, @Nullable Journal journal) {
        String owner = "durable subscription " + label.name() + " at " + server;
        var subscription = new Subscription(new Backlog(owner, label, journal, disk, host::execute), journal != null);
        byFolder.put(label.folderName(), subscription);
        advertise(subscription, label);
        return subscription;
    }

    private void advertise(Subscription subscription, Label label) {
        index.put(label.project(), subscription, label.patterns());
        label.patterns().forEach(pattern -> host.addInterest(interest(label, pattern), isLocal(label)));
    }

    private void withdraw(Label label) {
        label.patterns().forEach(pattern -> host.removeInterest(interest(label, pattern), isLocal(label)));
    }

    private static BusView.Interest interest(Label label, SubjectPattern pattern) {
        return new BusView.Interest(label.project(), pattern.toString());
    }

    private static boolean isLocal(Label label) {
        return label.kind() == Label.Kind.LOCAL_INBOX;
    }

    void subscribe(String name, BusView.Interest interest, Listener listener, Outcome outcome) {
        String project = interest.project();
        List<SubjectPattern> wanted = List.of(SubjectPattern.parse(interest.pattern()));
        Subscription known = byFolder.get(Label.Kind.SUBSCRIPTION.folderName(project, name));
        if (known != null && !known.label().patterns().equals(wanted)) {
            Outcomes.refuse(
                    outcome,
                    "durable subscription " + name + " is for " + patterns(known.label()) + ", not " + wanted.get(0)
                            + "; drop it first, or choose another name");
        } else if (known == null && isFull(project)) {
            Outcomes.refuse(
                    outcome,
                    server + " holds at most " + MOST_IN_PROJECT + " durable subscriptions of a project, and " + MOST
                            + " in all; drop one first");
        } else {
            Subscription subscription =
                    known != null ? known : add(Label.fresh(Label.Kind.SUBSCRIPTION, project, name, wanted), null);
            seat(subscription, listener);
            subscription.backlog.save(
                    subscription.label(),
                    Outcome.of(
                            () -> {
                                subscription.onDisk = true;
                                outcome.done();
                                feed(subscription, listener);
                            },
                            why -> {
                                detach(listener);
                                if (!subscription.onDisk && subscription.listener == null) {
                                    remove(subscription, Outcomes.logged());
                                }
                                outcome.failed(why);
                            }));
        }
    }

    private boolean isFull(String project) {
        return byFolder.size() >= MOST || inProject(project).size() >= MOST_IN_PROJECT;
    }

    private List<Subscription> inProject(String project) {
        return byFolder.values().stream()
                .filter(one -> one.label().project().equals(project))
                .toList();
    }

    private static String patterns(Label label) {
        return label.patterns().stream().map(SubjectPattern::toString).collect(Collectors.joining(" "));
    }

    private void seat(Subscription subscription, Listener listener) {
        dismiss(
                subscription,
                "another listener has taken over durable subscription "
                        + subscription.label().name());
        subscription.listener = listener;
        byListener.put(listener, subscription);
    }

    private void dismiss(Subscription subscription, String why) {
        Listener listener = subscription.listener;
        if (listener != null) {
            detach(listener);
            listener.end(new BusException(BusException.Reason.REFUSED, why));
        }
    }

    private void feed(Subscription subscription, Listener listener) {
        if (!byListener.containsKey(listener)) {
            return;
        }
        Label label = subscription.label();
        subscription.backlog.attach(new Backlog.Reader() {
            @Override
            public void accept(Entry entry) {
                long position = entry.end().position();
                if (entry instanceof Entry.Message found) {
                    listener.deliver(found.message().in(label.project(), MessageKind.GUARANTEED), label.id(), position);
                } else if (entry instanceof Entry.Gap gap) {
                    listener.gap(gap.why(), position);
                }
            }

            @Override
            public void cannotRead(String why) {
                dismiss(subscription, why);
            }
        });
    }

    void taken(Listener listener, long position) {
        Subscription subscription = byListener.get(listener);
        if (subscription != null) {
            subscription.backlog.take(position);
        }
    }

    void detach(Listener listener) {
        Subscription subscription = byListener.remove(listener);
        if (subscription != null) {
            subscription.listener = null;
            subscription.backlog.detach();
        }
    }

    void drop(String project, String name, Outcome outcome) {
        Subscription subscription = byFolder.get(Label.Kind.SUBSCRIPTION.folderName(project, name));
        if (subscription == null) {
            outcome.failed(new BusException(
                    BusException.Reason.BAD_INPUT,
                    server + " has no durable subscription " + name + " in project " + project));
        } else {
            remove(subscription, outcome);
        }
    }

    private void remove(Subscription subscription, Outcome outcome) {
        Label label = subscription.label();
        if (!byFolder.remove(label.folderName(), subscription)) {
            outcome.done();
            return;
        }
        dismiss(subscription, "durable subscription " + label.name() + " has been dropped");
        index.put(label.project(), subscription, List.of());
        withdraw(label);
        subscription.backlog.discard(outcome);
    }

    void keep(Publication message, Outcome outcome) {
        List<Subscription> wanting = message.kind() == MessageKind.GAP
                ? inProject(message.project())
                : index.matching(message.project(), message.subject());
        if (!message.origin().equals(server)) {
            wanting = wanting.stream().filter(one -> !isLocal(one.label())).toList();
        }
        if (message.guaranteed()) {
            Kept kept = Kept.of(message);
            Outcome part = Outcomes.ofParts(wanting.size(), outcome);
            // An inbox that is full has its gap. The server's own trouble is not the publisher's.
            Outcome lenient = Outcome.of(part::done, why -> part.done());
            for (Subscription one : wanting) {
                if (one.label().kind() == Label.Kind.SUBSCRIPTION) {
                    one.backlog.add(kept, part);
                } else {
                    one.backlog.add(kept.unwillingToWait(), lenient);
                }
            }
            return;
        }
        for (Subscription subscription : wanting) {
            if (subscription.listener != null && subscription.backlog.isAttached()) {
                subscription.listener.pass(message);
            }
        }
        outcome.done();
    }

    /**
     * Keeps just these inboxes. One whose patterns have changed keeps the messages that it has. A journal that cannot be
     * made is logged and tried again, since nobody is there to ask a second time.
     */
    List<Inbox> inboxes(List<Inbox.Order> orders) {
        Set<String> ordered = orders.stream()
                .map(order -> Label.Kind.INBOX.folderName(order.project(), order.name()))
                .collect(Collectors.toSet());
        for (Subscription subscription : List.copyOf(byFolder.values())) {
            Label label = subscription.label();
            if (label.kind() != Label.Kind.SUBSCRIPTION && !ordered.contains(label.folderName())) {
                LOG.info(
                        "{} is no longer wanted; {} messages go with it",
                        label.name(),
                        subscription.backlog.messages());
                remove(subscription, Outcomes.logged());
            }
        }
        List<Inbox> inboxes = new ArrayList<>();
        for (Inbox.Order order : orders) {
            Subscription subscription = fill(order);
            inboxes.add(new OwnInbox(host, this, subscription.backlog, listener -> {
                seat(subscription, listener);
                feed(subscription, listener);
            }));
        }
        return inboxes;
    }

    private Subscription fill(Inbox.Order order) {
        Label.Kind kind = order.local() ? Label.Kind.LOCAL_INBOX : Label.Kind.INBOX;
        Subscription subscription = byFolder.get(kind.folderName(order.project(), order.name()));
        if (subscription == null) {
            subscription = add(Label.fresh(kind, order.project(), order.name(), order.patterns()), null);
        }
        Label before = subscription.label();
        Label wanted = before.changedTo(kind, order.patterns());
        advertise(subscription, wanted);
        withdraw(before);
        subscription.backlog.save(wanted, Outcomes.logged());
        return subscription;
    }

    List<Backlog> backlogs() {
        return byFolder.values().stream().map(one -> one.backlog).toList();
    }

    List<BusView.Durable> view() {
        return byFolder.values().stream()
                .map(one -> new BusView.Durable(
                        one.label().name(),
                        new BusView.Interest(one.label().project(), patterns(one.label())),
                        one.listener != null,
                        one.backlog.messages(),
                        one.backlog.bytes()))
                .sorted(Comparator.comparing(
                                (BusView.Durable one) -> one.interest().project())
                        .thenComparing(BusView.Durable::name))
                .toList();
    }
}
