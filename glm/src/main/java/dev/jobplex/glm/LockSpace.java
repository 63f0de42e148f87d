package dev.jobplex.glm;

/** One set of locks of one plex. Managers in different spaces do not see each other. */
public record LockSpace(String plex, String id) {
    public LockSpace {
        Names.requireWord("a plex's id", plex);
        Names.requireWord("a lock space's id", id);
    }
}
