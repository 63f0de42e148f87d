package dev.jobplex.glm;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** This member's tickets in the order they were made, by key and by owner. */
final class Tickets {
    private final Map<RequestKey, Ticket> byKey = new LinkedHashMap<>();
    private final Map<Owner, List<Ticket>> byOwner = new HashMap<>();

    @Nullable
    Ticket get(RequestKey key) {
        return byKey.get(key);
    }

    List<Ticket> of(Owner owner) {
        return byOwner.getOrDefault(owner, List.of());
    }

    boolean areAllEnding(Owner owner) {
        return of(owner).stream().allMatch(ticket -> ticket.state == Ticket.State.ENDING);
    }

    List<Ticket> all() {
        return List.copyOf(byKey.values());
    }

    List<RequestKey> keys() {
        return List.copyOf(byKey.keySet());
    }

    List<RequestKey> latestFirst(Owner owner) {
        List<RequestKey> keys = new ArrayList<>();
        of(owner).forEach(ticket -> keys.add(ticket.key));
        Collections.reverse(keys);
        return keys;
    }

    /**
     * A new ticket, not yet added. A name that the owner holds locally from before a change of the resource name lists
     * stays local: as a global one it would stand behind jobs that wait for this very owner.
     */
    Ticket draft(RequestKey key, Ticket.Kind kind, Wanted wanted) {
        List<Ticket> older = of(key.owner()).stream()
                .filter(ticket -> ticket.state == Ticket.State.GRANTED && ticket.predates(wanted.scoping()))
                .toList();
        Map<Resource, Claim> scoped = older.isEmpty() ? wanted.scoped() : new LinkedHashMap<>(wanted.scoped());
        boolean carriedOver = kind.isImposed();
        for (Ticket ticket : older) {
            for (Claim asked : wanted.asked().values()) {
                Resource name = asked.resource();
                Claim held = ticket.claims.get(name);
                if (held != null && ticket.wanted.asked(name).scope() == asked.scope()) {
                    carriedOver = true;
                    if (!Claims.isGlobal(held)) {
                        scoped.put(name, new Claim(name, asked.mode(), held.scope()));
                    }
                }
            }
        }
        return new Ticket(key, kind, new Wanted(wanted.asked(), scoped, wanted.scoping()), carriedOver);
    }

    /** The claims that must end before the coming resource name lists can take effect. */
    List<Blocker> delaying(Scoping scoping, Holder holder) {
        List<Blocker> delaying = new ArrayList<>();
        for (Ticket ticket : byKey.values()) {
            if (ticket.state != Ticket.State.ENDING && ticket.predates(scoping)) {
                boolean owning = ticket.state == Ticket.State.GRANTED;
                for (Claim claim : ticket.claims.values()) {
                    if (scoping.isChanging(ticket.wanted.asked(claim.resource()))) {
                        delaying.add(new Blocker(claim.resource(), ticket.key.owner(), holder, claim.mode(), owning));
                    }
                }
            }
        }
        return delaying;
    }

    int size() {
        return byKey.size();
    }

    void add(Ticket ticket) {
        byKey.put(ticket.key, ticket);
        byOwner.computeIfAbsent(ticket.key.owner(), owner -> new ArrayList<>()).add(ticket);
    }

    void remove(Ticket ticket) {
        byKey.remove(ticket.key, ticket);
        byOwner.computeIfPresent(ticket.key.owner(), (owner, tickets) -> {
            tickets.remove(ticket);
            return tickets.isEmpty() ? null : tickets;
        });
    }
}
