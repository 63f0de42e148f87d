package dev.jobplex.glm;

/**
 * Another job's claim that stands in a request's way.
 *
 * @param owning true if that job owns the name, false if it only waits for it further up the queue
 */
public record Blocker(Resource resource, Owner owner, Holder holder, Mode mode, boolean owning) {
    public String member() {
        return holder.member();
    }

    /** For example {@code SYSZDSN PAY.MASTER is held EXCLUSIVE by PAYROLL(JOB00012) on SYSA}. */
    @Override
    public String toString() {
        return resource + (owning ? " is held " : " is awaited ") + mode + " by " + owner + " on " + member();
    }
}
