package dev.jobplex.programs.process;

import java.security.SecureRandom;

/**
 * A number that every process of a step inherits: ten digits for the member, then eight for the step.
 *
 * <p>It is carried twice, in a variable and as the soft limit on file locks, which Linux keeps but does not enforce.
 * The limit survives {@code env -i}, {@code setsid} and a daemon that overwrites its environment.
 */
record Mark(String digits) {
    static final String VARIABLE = "JOBPLEX_MARK";
    private static final long STEPS = 100_000_000;
    private static final String LIMIT = "Max file locks            ";

    static Mark forNewMember() {
        return new Mark(Long.toString(new SecureRandom().nextLong(1_000_000_000L, 10_000_000_000L)));
    }

    Mark forStep(long serial) {
        return new Mark(Long.toString(Long.parseLong(digits) * STEPS + serial % STEPS));
    }

    /** A member's mark is also carried by the processes of each of its steps. */
    boolean isCarriedBy(int pid) {
        return Proc.read(pid + "/limits").contains(inLimits())
                || Proc.read(pid + "/environ").contains(inEnvironment());
    }

    String sandboxPrefix() {
        return "jobplex-step-" + digits + "-";
    }

    String inLimits() {
        return LIMIT + digits;
    }

    String inEnvironment() {
        return VARIABLE + "=" + digits;
    }
}
