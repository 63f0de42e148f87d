package dev.jobplex.glm;

/** One name of a request. A name given twice in a request counts once, at the stronger mode. */
public record Claim(Resource resource, Mode mode, Scope scope) {
    /** A shared claim of scope SYSTEMS. */
    public static Claim shared(Resource resource) {
        return new Claim(resource, Mode.SHARED, Scope.SYSTEMS);
    }

    /** An exclusive claim of scope SYSTEMS. */
    public static Claim exclusive(Resource resource) {
        return new Claim(resource, Mode.EXCLUSIVE, Scope.SYSTEMS);
    }

    /** Whether two jobs cannot hold these claims on one name together. */
    boolean conflictsWith(Claim other) {
        return mode.conflictsWith(other.mode) && scope != Scope.STEP && other.scope != Scope.STEP;
    }
}
