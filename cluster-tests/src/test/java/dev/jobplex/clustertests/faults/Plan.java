package dev.jobplex.clustertests.faults;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A job, with what the checker needs to know of it.
 *
 * @param key its request key
 * @param member the only member that may run it; null for any
 * @param doomed whether the test tries to cancel it
 */
record Plan(
        String key,
        String name,
        Set<String> exclusive,
        Set<String> shared,
        List<Step> steps,
        @Nullable String member,
        boolean doomed) {
    /** The class of the jobs that a fault aims at, which has an initiator of its own on each member. */
    static final String AIMED = "T";

    record Step(@JsonIgnore String cards, int code, Effect effect) {}

    Plan aimedAt(String target) {
        return new Plan(key, name, exclusive, shared, steps, target, doomed);
    }

    Plan toBeCancelled() {
        return new Plan(key, name, exclusive, shared, steps, member, true);
    }

    String jcl() {
        String placement = member == null ? "" : ",CLASS=" + AIMED + ",SYSAFF=" + member;
        return "//" + name + " JOB COND=(4,LT)" + (doomed ? ",PRTY=15" : "") + placement + "\n/*JOBPARM RESTART=Y\n"
                + steps.stream().map(Step::cards).collect(Collectors.joining());
    }

    int code() {
        return steps.stream().mapToInt(Step::code).max().orElse(0);
    }
}
