package dev.jobplex.glm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;

/** ZooKeeper's ordering guarantees and nothing more. Each call, reply and event moves only when told to. */
final class SimulatedZooKeeper {
    private final Map<String, Placed> nodes = new LinkedHashMap<>();
    private final List<Link> links = new ArrayList<>();
    private long zxid;
    private long sessions;

    Link link() {
        Link link = new Link();
        links.add(link);
        return link;
    }

    boolean isEmpty() {
        return nodes.isEmpty();
    }

    private void apply(RequestStore.Write write, long at) {
        String node = write.node();
        if (write instanceof RequestStore.Write.Create create) {
            nodes.put(node, new Placed(create.request(), at));
            broadcast(mirror -> mirror.created(node, at));
        } else if (write instanceof RequestStore.Write.Shrink shrink) {
            nodes.put(node, new Placed(shrink.request(), nodes.get(node).order()));
            broadcast(mirror -> mirror.changed(node, at));
        } else {
            delete(node);
        }
    }

    private void delete(String node) {
        nodes.remove(node);
        broadcast(mirror -> mirror.deleted(node));
    }

    private void broadcast(Consumer<Mirror> event) {
        links.stream().filter(link -> link.up).forEach(link -> link.inbound.add(event));
    }

    /** One holder's connections. Each is a new session, and its start fences off the calls of earlier ones. */
    final class Link implements RequestStore {
        private record Call(long session, Runnable effect) {}

        private final Deque<Call> outbound = new ArrayDeque<>();
        private final Deque<Consumer<Mirror>> inbound = new ArrayDeque<>();
        private long session = ++sessions;
        private final List<Long> earlierSessions = new ArrayList<>();
        private long sessionAsMemberKnowsIt;
        private boolean up;

        @Override
        public void list(Consumer<List<String>> reply) {
            call(() -> {
                List<String> names = List.copyOf(nodes.keySet());
                reply(mirror -> reply.accept(names));
            });
        }

        @Override
        public void sync(Runnable reply) {
            call(() -> reply(mirror -> reply.run()));
        }

        @Override
        public void read(String node, Consumer<Placed> reply) {
            call(() -> {
                Placed placed = nodes.get(node);
                reply(mirror -> reply.accept(placed));
            });
        }

        @Override
        public void transact(List<Write> writes, Consumer<Boolean> reply) {
            call(() -> {
                long at = ++zxid;
                Set<String> there = new HashSet<>(nodes.keySet());
                boolean possible = true;
                for (Write write : writes) {
                    if (write instanceof Write.Create) {
                        assertThat(there.add(write.node())).as("created once").isTrue();
                    } else {
                        possible &= write instanceof Write.Delete
                                ? there.remove(write.node())
                                : there.contains(write.node());
                    }
                }
                boolean applied = possible;
                if (applied) {
                    writes.forEach(write -> apply(write, at));
                }
                reply(mirror -> reply.accept(applied));
            });
        }

        boolean isIdle() {
            return up && outbound.isEmpty() && inbound.isEmpty();
        }

        void serveOneCall() {
            Call call = outbound.poll();
            if (call != null && call.session() == session) {
                call.effect().run();
            }
        }

        void deliverOne(Mirror mirror) {
            Consumer<Mirror> message = inbound.poll();
            if (message != null) {
                message.accept(mirror);
            }
        }

        /** Loses some of the latest replies. Calls on their way can still land, until the next session begins. */
        void cut(Random random) {
            for (int lost = random.nextInt(inbound.size() + 1); up && lost > 0; lost--) {
                inbound.removeLast();
            }
            inbound.add(Mirror::disconnected);
            up = false;
        }

        void expire() {
            inbound.clear();
            inbound.add(Mirror::disconnected);
            up = false;
            newSession();
            for (String node : List.copyOf(nodes.keySet())) {
                if (earlierSessions.contains(nodes.get(node).request().session())) {
                    delete(node);
                }
            }
        }

        /** Some of the calls on their way land before the fence goes. */
        void expel(Random random) {
            for (int landing = random.nextInt(outbound.size() + 1); landing > 0; landing--) {
                serveOneCall();
            }
            links.remove(this);
        }

        void reconnect() {
            if (!up) {
                up = true;
                newSession();
                long current = session;
                inbound.add(mirror -> {
                    sessionAsMemberKnowsIt = current;
                    mirror.connected(current);
                });
            }
        }

        private void newSession() {
            earlierSessions.add(session);
            session = ++sessions;
        }

        private void reply(Consumer<Mirror> message) {
            if (up) {
                inbound.add(message);
            }
        }

        private void call(Runnable effect) {
            outbound.add(new Call(sessionAsMemberKnowsIt, effect));
        }
    }
}
