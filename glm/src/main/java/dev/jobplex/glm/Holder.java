package dev.jobplex.glm;

/**
 * One stay of a member in the plex, which is who makes requests. A member that joins again is a new holder. Each part has
 * 1 to 64 letters, digits or {@code @#$._-} characters.
 */
public record Holder(String member, String incarnation) {
    public Holder {
        Names.requireWord("a member's name", member);
        Names.requireWord("an incarnation's id", incarnation);
    }

    /** Users know the member only. */
    @Override
    public String toString() {
        return member;
    }
}
