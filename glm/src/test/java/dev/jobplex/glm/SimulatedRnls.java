package dev.jobplex.glm;

import dev.jobplex.rnl.ResourceNameLists;
import java.util.List;

/** The plex's resource name lists, which move one name between local and global. Members hear of changes late. */
final class SimulatedRnls {
    private final Referee referee;
    private boolean global = true;
    private boolean changing;
    private int round;

    SimulatedRnls(Referee referee) {
        this.referee = referee;
    }

    void tell(SimulatedMember member) {
        ResourceNameLists coming = changing ? RandomClaims.lists(!global) : null;
        member.scoping = member.scoping.next(RandomClaims.lists(global), coming);
        member.round = round;
    }

    void announceOrCancel() {
        changing = !changing;
        round++;
    }

    boolean isChanging() {
        return changing;
    }

    /** Puts the change in force if every member knows of it and none delays it. */
    boolean commit(List<SimulatedMember> members) {
        boolean free = members.stream()
                .allMatch(member -> member.round == round
                        && member.arbiter
                                .tickets()
                                .delaying(member.scoping, member.holder)
                                .isEmpty());
        if (changing && free) {
            global = !global;
            changing = false;
            round++;
            referee.movingNameIsGlobal(global);
            return true;
        }
        return false;
    }
}
