package dev.jobplex.cli;

import dev.jobplex.cli.console.GroupWords;
import dev.jobplex.member.api.GroupInfo;
import dev.jobplex.member.api.GroupInfo.JobState;
import dev.jobplex.member.api.GroupOutline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Job groups as people read them. */
final class GroupText {
    private static final int MOST_NAMED = 10;
    private static final int MOST_PARENTS = 4;

    private GroupText() {}

    static String line(GroupInfo group) {
        return group.jobid() + " " + group.name() + " " + group.state() + ": " + GroupWords.progress(group);
    }

    static String table(List<GroupInfo> groups) {
        var table = new Table("JOBID", "GROUP", "OWNER", "STATE", "RETCODE", "SUBMITTED", "JOBS");
        for (GroupInfo group : groups) {
            table.add(
                    group.jobid(),
                    group.name(),
                    group.owner(),
                    group.state(),
                    group.retcode(),
                    Words.localTime(group.submitted()),
                    GroupWords.progress(group));
        }
        return table.toString();
    }

    static String jobs(List<GroupOutline.Row> rows) {
        var table = new Table("JOBNAME", "JOBID", "STATE", "RETCODE", "ELAPSED", "SET", "AFTER", "");
        for (GroupOutline.Row row : rows) {
            GroupInfo.Job job = row.job();
            table.add(
                    job.name(),
                    job.jobid(),
                    job.state(),
                    job.retcode(),
                    elapsed(job),
                    job.set(),
                    row.after().isEmpty() ? null : GroupWords.after(row, MOST_PARENTS),
                    remark(row));
        }
        return table.toString().indent(2).stripTrailing();
    }

    private static String remark(GroupOutline.Row row) {
        String awaited = GroupWords.waitsFor(row);
        if (!awaited.isEmpty()) {
            return "waits for " + awaited;
        }
        return row.with().isEmpty() ? "" : "with " + GroupOutline.few(row.with(), MOST_PARENTS);
    }

    private static @Nullable String elapsed(GroupInfo.Job job) {
        return job.started() == null || job.ended() == null
                ? null
                : JobText.seconds(Duration.between(job.started(), job.ended()).toMillis());
    }

    static List<GroupInfo.Job> jobsIn(GroupInfo group, JobState... states) {
        List<JobState> wanted = List.of(states);
        return group.graph() == null
                ? List.of()
                : group.graph().jobs().stream()
                        .filter(job -> wanted.contains(job.state()))
                        .toList();
    }

    private static String missing(GroupInfo group) {
        List<String> names = jobsIn(group, JobState.MISSING).stream()
                .map(GroupInfo.Job::name)
                .toList();
        return group.name() + " waits for jobs that nobody has submitted: " + GroupOutline.few(names, MOST_NAMED) + ".";
    }

    /** Why it has stopped and how to go on; nothing for a group that needs nobody. */
    static List<String> advice(GroupInfo group) {
        List<String> lines = new ArrayList<>();
        String id = group.jobid();
        String rerun = "'jobplex restart " + id + "' reruns the failed jobs of " + group.name();
        String giveUp = "'jobplex cancel " + id + "' gives it up and frees its name.";
        boolean lacksJobs = lacksJobs(group);
        if (lacksJobs) {
            lines.add(missing(group));
            lines.add("They join with SCHEDULE JOBGROUP=" + group.name() + "; " + giveUp);
        }
        switch (group.state()) {
            case SUSPENDED, SUSPENDING -> {
                lines.add(rerun + " and goes on; so does submitting a corrected job.");
                if (!lacksJobs) {
                    lines.add(giveUp);
                }
            }
            case FAILED -> lines.add(rerun + ", and those flushed after them.");
            case HELD -> lines.add(release(group));
            case PENDING, ACTIVE, CANCELLED, COMPLETE -> {}
        }
        return lines;
    }

    /** The same for a member that stops with the command, and so by run alone where that can do it. */
    static List<String> adviceWithNoMember(GroupInfo group) {
        String anew = "'jobplex run --replace' of the group's file cancels it and starts afresh.";
        return switch (group.state()) {
            case SUSPENDED, SUSPENDING ->
                List.of("'jobplex run' of a failed job, corrected, goes on from there.", anew);
            case PENDING, ACTIVE ->
                lacksJobs(group)
                        ? List.of(missing(group), "'jobplex run' of those jobs goes on from there.", anew)
                        : List.of();
            case HELD -> List.of("After 'jobplex start --detach', " + release(group), anew);
            case FAILED, CANCELLED, COMPLETE -> List.of();
        };
    }

    private static boolean lacksJobs(GroupInfo group) {
        return group.ended() == null && GroupWords.count(group, JobState.MISSING) > 0;
    }

    private static String release(GroupInfo group) {
        return "'jobplex release " + group.jobid() + "' lets " + group.name() + " go on.";
    }
}
