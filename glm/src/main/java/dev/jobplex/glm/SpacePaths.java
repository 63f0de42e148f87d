package dev.jobplex.glm;

import java.util.List;

/** Where a lock space keeps its nodes in ZooKeeper. */
record SpacePaths(String plex, String space) {
    static final String ROOT = "/jobplex";

    private static final char SEPARATOR = ',';

    static SpacePaths of(LockSpace space) {
        String plex = ROOT + "/" + space.plex();
        return new SpacePaths(plex, plex + "/" + space.id());
    }

    /** The holder that a child of {@link #fences} stands for. */
    static Holder holderOf(String fence) {
        int separator = fence.indexOf(SEPARATOR);
        try {
            return new Holder(fence.substring(0, Math.max(0, separator)), fence.substring(separator + 1));
        } catch (IllegalArgumentException e) {
            throw new LockException("ZooKeeper node " + fence + " is not a member's fence", e);
        }
    }

    SpacePaths sibling(String id) {
        return new SpacePaths(plex, plex + "/" + id);
    }

    /** In the order to make them: nobody can join before the last is there. */
    List<String> folders() {
        return List.of(ROOT, plex, space, requests(), fences());
    }

    String requests() {
        return space + "/requests";
    }

    String request(String node) {
        return requests() + "/" + node;
    }

    String fences() {
        return space + "/fences";
    }

    String fence(Holder holder) {
        return fences() + "/" + holder.member() + SEPARATOR + holder.incarnation();
    }
}
