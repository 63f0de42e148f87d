package dev.jobplex.jcl;

import dev.jobplex.jcl.Keywords.Group;
import dev.jobplex.jcl.model.Schedule;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a job's SCHEDULE statement. Whatever else is wrong with it, a valid group name is kept. */
final class ScheduleReader {
    private static final int MOST_NAMES = 10;
    private static final List<String> NOT_IN_A_GROUP = List.of("AFTER", "BEFORE", "DELAY", "STARTBY");

    private final Context context;
    private final Problems problems;
    private final Values values;
    private Schedule schedule = Schedule.NONE;
    private @Nullable Listed first;

    ScheduleReader(Context context) {
        this.context = context;
        this.problems = context.problems;
        this.values = context.values;
    }

    /** JOBGROUP as it stands on the cards; null unless this is a SCHEDULE statement that has it. */
    static @Nullable Operand codedGroup(Statement statement) {
        if (!statement.is("SCHEDULE")) {
            return null;
        }
        return Operand.split(new Listed(statement, Origin.JOB), statement.operands).stream()
                .filter(operand ->
                        operand.key().equals("JOBGROUP") && !operand.value().isEmpty())
                .findFirst()
                .orElse(null);
    }

    Schedule schedule() {
        return schedule;
    }

    void read(Listed listed, Scope scope, boolean late, String jobName) {
        if (first != null) {
            String message = "a job may have only one SCHEDULE statement, and there is one at line "
                    + first.statement.place().line();
            problems.error(MessageId.REPEATED, listed, message);
        } else if (late) {
            problems.error(MessageId.MISPLACED, listed, "SCHEDULE must come before the first EXEC or IF statement");
        }
        Parameters parameters = new Parameters(context);
        Map<String, Operand> keywords =
                parameters.keywords(Group.SCHEDULE, parameters.substituted(listed, scope), scope);
        keywords.values().removeIf(operand -> operand.value().isEmpty());
        Schedule found = interpret(keywords, jobName);
        if (first == null || schedule.group() == null) {
            schedule = found;
        }
        first = first == null ? listed : first;
    }

    private Schedule interpret(Map<String, Operand> keywords, String jobName) {
        for (String keyword : NOT_IN_A_GROUP) {
            Operand other = keywords.get(keyword);
            if (other != null && keywords.containsKey("JOBGROUP")) {
                problems.error(MessageId.MUTUALLY_EXCLUSIVE, other, keyword + " and JOBGROUP cannot both be coded");
            }
        }
        List<String> after = names(keywords.get("AFTER"));
        Operand followers = keywords.get("BEFORE");
        List<String> before = names(followers);
        for (String name : before) {
            if (followers != null && after.contains(name) && !name.equals(jobName)) {
                problems.error(MessageId.GROUP_ORDER, followers, "the job cannot run both after and before " + name);
            }
        }
        ScheduleTime hold = ScheduleTime.read(keywords.get("HOLDUNTL"), context);
        ScheduleTime start = ScheduleTime.read(keywords.get("STARTBY"), context);
        if (hold != null && start != null) {
            checkOrder(hold, start);
        }
        if (start != null
                && start.instant()
                        .isBefore(context.environment.submitted().toInstant().truncatedTo(ChronoUnit.MINUTES))) {
            problems.warning(MessageId.DOUBTFUL, start.coded(), "STARTBY has passed, which on z/OS is a JCL error");
        }
        return new Schedule(
                values.name(keywords.get("JOBGROUP"), "job group"),
                after,
                before,
                Boolean.TRUE.equals(values.yesOrNo(keywords.get("DELAY"))),
                instant(hold),
                instant(start),
                values.name(keywords.get("WITH"), "job"));
    }

    private static @Nullable Instant instant(@Nullable ScheduleTime time) {
        return time == null ? null : time.instant();
    }

    private void checkOrder(ScheduleTime hold, ScheduleTime start) {
        if (hold.relative() != start.relative()) {
            String message = "HOLDUNTL and STARTBY must both be '+hh:mm', or both a time and date";
            problems.error(MessageId.MUTUALLY_EXCLUSIVE, start.coded(), message);
        } else if (start.instant().isBefore(hold.instant())) {
            problems.badValue(start.coded(), "STARTBY is earlier than HOLDUNTL");
        }
    }

    private List<String> names(@Nullable Operand operand) {
        if (operand == null) {
            return List.of();
        }
        List<Operand> parts = values.atMost(operand, MOST_NAMES);
        if (parts.size() > 1) {
            problems.warning(MessageId.TOO_LONG, parts.get(1), "z/OS takes only one name in " + operand.key());
        }
        Set<String> names = new LinkedHashSet<>();
        for (Operand part : parts.subList(0, Math.min(parts.size(), MOST_NAMES))) {
            String name = values.name(part, "job");
            if (name != null) {
                names.add(name);
            }
        }
        return List.copyOf(names);
    }
}
