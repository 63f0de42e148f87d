package dev.jobplex.jcl.model;

import org.jspecify.annotations.Nullable;

/** DISP as coded; a null was left out. The abnormal disposition is never PASS. */
public record Disp(
        @Nullable Status status,
        @Nullable Action normal,
        @Nullable Action abnormal) {
    public static final Disp NONE = new Disp(null, null, null);

    public enum Status {
        NEW,
        OLD,
        SHR,
        MOD
    }

    public enum Action {
        DELETE,
        KEEP,
        PASS,
        CATLG,
        UNCATLG
    }

    /** NEW is the default. */
    public boolean createsDataset() {
        return status == null || status == Status.NEW;
    }

    public boolean namesDelete() {
        return normal == Action.DELETE || abnormal == Action.DELETE;
    }
}
