package dev.jobplex.member.command;

import dev.jobplex.initiator.JobAction;
import dev.jobplex.spool.Away;
import dev.jobplex.spool.Directives;
import dev.jobplex.spool.Grouping;
import dev.jobplex.spool.JobId;
import dev.jobplex.spool.JobRecord;
import dev.jobplex.spool.JobState;
import dev.jobplex.spool.Sender;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Objects;

/** One of JES2's selection limiting keywords. */
record JobFilter(Field field, Operand.Relation relation, String value) {
    enum Field {
        JOBMASK,
        JOBGROUP,
        /** Whether it is a group's logging job. The object G stands for it, and no operand. */
        LOGGING,
        OWNER,
        CLASS,
        SCHENV,
        XEQNODE,
        ORIGNODE,
        SYSAFF,
        BUSY,
        QUEUE,
        HOLD,
        DELAY,
        PRIORITY,
        AGE,
        HOURS
    }

    private static final String OWN_NODE = "LOCAL";
    private static final int OLDEST = 999_999;

    static JobFilter of(Field field, Operand operand) {
        Operand.Relation relation = Objects.requireNonNull(operand.relation());
        boolean equality = relation == Operand.Relation.EQUAL || relation == Operand.Relation.UNEQUAL;
        boolean age = field == Field.AGE || field == Field.HOURS;
        if (field != Field.PRIORITY && equality == age) {
            throw Rejection.invalid(field + (age ? " NEEDS > OR <" : " NEEDS = OR <>"));
        }
        String value = switch (field) {
            case JOBMASK, JOBGROUP, LOGGING, OWNER, CLASS, SCHENV, XEQNODE, ORIGNODE, SYSAFF, BUSY ->
                Operand.require(
                        operand.single().toUpperCase(Locale.ROOT),
                        "[A-Z0-9$#@_*?]{1,16}",
                        field + " MUST BE A NAME, WITH * AND ? AS WILDCARDS");
            case QUEUE -> operand.choice("XEQ CNV XMT HOLD OUT|PPU|HARDCPY|OUTPUT");
            case HOLD -> operand.choice("ALL JOB NONE");
            case DELAY -> operand.choice("Yes No");
            case PRIORITY -> Integer.toString(operand.number(0, JobAction.HIGHEST_PRIORITY));
            case AGE, HOURS -> Integer.toString(operand.number(0, OLDEST));
        };
        return new JobFilter(field, relation, value);
    }

    boolean passes(JobRecord job, Instant now) {
        return relation.holds(
                switch (field) {
                    case JOBMASK -> differs(Mask.matches(value, job.name()));
                    case JOBGROUP -> differs(isInGroup(job));
                    case LOGGING -> differs(job.isGroup());
                    case OWNER -> differs(Mask.matches(value, job.owner()));
                    case CLASS -> differs(Mask.matches(value, job.jobClass()));
                    case SCHENV ->
                        differs(job.terms().environment() != null
                                && Mask.matches(value, job.terms().environment()));
                    case XEQNODE -> differs(Mask.matches(value, executionNode(job)));
                    case ORIGNODE -> differs(Mask.matches(value, originNode(job)));
                    case SYSAFF ->
                        differs(
                                value.equals("ANY")
                                        ? job.terms().affinity().isEmpty()
                                        : job.terms().affinity().stream()
                                                .anyMatch(member -> Mask.matches(value, member)));
                    case BUSY -> differs(isBusy(job));
                    case QUEUE -> differs(isOnQueue(job));
                    case HOLD -> differs(JobDisplay.hold(job).name().equals(value));
                    case DELAY ->
                        differs((job.state() != JobState.ENDED && job.state() != JobState.RUNNING)
                                == value.equals("YES"));
                    case PRIORITY -> Integer.compare(job.priority(), Integer.parseInt(value));
                    case AGE -> age(job, now).compareTo(Duration.ofDays(Long.parseLong(value)));
                    case HOURS -> age(job, now).compareTo(Duration.ofHours(Long.parseLong(value)));
                });
    }

    /** Whether no job in that state can pass, as far as is plain without the job. */
    boolean rulesOut(JobState state) {
        boolean ended = state == JobState.ENDED;
        boolean equal = relation == Operand.Relation.EQUAL;
        return switch (field) {
            case QUEUE -> value.equals("OUT") ? ended != equal : equal && ended && !value.equals("HOLD");
            case BUSY -> equal && state.isDispatched() == (value.equals("NO") || value.equals("NONE"));
            case DELAY -> equal && (!ended && state != JobState.RUNNING) != value.equals("YES");
            default -> false;
        };
    }

    static String executionNode(JobRecord job) {
        Away away = job.terms().away();
        return away == null ? OWN_NODE : away.site();
    }

    static String originNode(JobRecord job) {
        Sender sender = job.terms().sender();
        return sender == null ? OWN_NODE : sender.site();
    }

    private static int differs(boolean same) {
        return same ? 0 : 1;
    }

    private boolean isInGroup(JobRecord job) {
        Grouping grouping = job.terms().grouping();
        return grouping != null
                && (Mask.matches(value, grouping.name()) || value.equals(new JobId(grouping.group()).toString()));
    }

    private boolean isBusy(JobRecord job) {
        return switch (value) {
            case "YES", "ANY" -> job.state().isDispatched();
            case "NO", "NONE" -> !job.state().isDispatched();
            default -> job.state().isDispatched() && Mask.matches(value, String.valueOf(job.member()));
        };
    }

    private boolean isOnQueue(JobRecord job) {
        boolean toRunHere = job.state() != JobState.ENDED && job.terms().away() == null;
        return switch (value) {
            case "XEQ" -> toRunHere && job.terms().converted();
            case "CNV" -> toRunHere && !job.terms().converted();
            case "XMT" -> job.state() != JobState.ENDED && job.terms().away() != null;
            case "HOLD" -> JobDisplay.hold(job) != Directives.Hold.NONE;
            default -> job.state() == JobState.ENDED;
        };
    }

    /** As JES2 counts it: from the end of a job that has ended, and nothing for one that runs. */
    static Duration age(JobRecord job, Instant now) {
        return job.state().isDispatched()
                ? Duration.ZERO
                : Duration.between(
                        Objects.requireNonNullElse(
                                job.times().ended(), job.times().submitted()),
                        now);
    }
}
