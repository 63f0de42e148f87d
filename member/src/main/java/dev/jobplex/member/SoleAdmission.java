package dev.jobplex.member;

import dev.jobplex.glm.Holder;
import dev.jobplex.glm.LockManager;
import dev.jobplex.rnl.ResourceNameLists;
import dev.jobplex.spool.Departure;
import dev.jobplex.spool.MemberProfile;
import dev.jobplex.spool.Roster;
import dev.jobplex.store.Fence;
import dev.jobplex.store.Store;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Admits the only member of a single machine. It has the home folder, so every earlier incarnation is dead. */
final class SoleAdmission implements Admission {
    /** An incarnation's empty lock space, which can be made while the spool is still opening. */
    record Locks(String incarnation, LockManager manager) {
        static Locks create(String member) {
            String id = Fence.newId();
            return new Locks(id, LockManager.alone(new Holder(member, id), ResourceNameLists.NONE));
        }
    }

    private final Store store;
    private @Nullable Locks prepared;

    SoleAdmission(Store store, Locks first) {
        this.store = store;
        this.prepared = first;
    }

    @Override
    public Optional<Admitted> attempt(Candidate candidate, Optional<String> lastEnd) throws IOException {
        Locks locks = prepared != null ? prepared : Locks.create(candidate.name());
        prepared = locks;
        MemberProfile profile = candidate.profile(Duration.ZERO);
        PlexState state = store.write(sql -> {
            for (Roster.Live dead : Roster.live(sql)) {
                Roster.dismiss(sql, dead.name(), new Departure(dead.id(), Instant.now(), "its process ended"));
            }
            candidate.firstState().establish(sql);
            Roster.admit(sql, locks.incarnation(), profile);
            return PlexState.change(sql, found -> lastEnd.isEmpty() ? candidate.leading(found) : found);
        });
        prepared = null;
        return Optional.of(new Admitted(locks.incarnation(), locks.manager(), state));
    }
}
