package dev.jobplex.cli;

import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.ScheduleInfo;
import dev.jobplex.schedule.Schedule;
import dev.jobplex.schedule.ScheduleException;
import dev.jobplex.schedule.StoredSchedule;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Submit jobs by the clock and a calendar, or when something arrives.",
            "Schedules are YAML files, and fire once they are applied and while a member runs."
        },
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            ScheduleCheckCommand.class,
            ScheduleNextCommand.class,
            ScheduleSymbolsCommand.class,
            ScheduleApplyCommand.class,
            ScheduleCommand.All.class,
            ScheduleCommand.Show.class,
            ScheduleCommand.Pause.class,
            ScheduleCommand.Resume.class,
            ScheduleRunCommand.class,
            ScheduleCommand.Delete.class
        })
final class ScheduleCommand {

    static final String NAME_HELP = "The name of a schedule.";

    static List<ScheduleInfo> list(Session session) throws IOException, InterruptedException {
        return List.of(session.call(Request.of("GET", "schedules"), ScheduleInfo[].class));
    }

    static ScheduleInfo get(Session session, String name) throws IOException, InterruptedException {
        return session.call(Request.of("GET", "schedules", name), ScheduleInfo.class);
    }

    static Schedule definition(ScheduleInfo schedule) {
        try {
            return StoredSchedule.read(Objects.requireNonNull(schedule.definition()));
        } catch (ScheduleException e) {
            throw ApiException.badInput("cannot read the schedule " + schedule.name() + ": " + e.getMessage());
        }
    }

    @Command(name = "list", description = "List the schedules that are applied, with their next and last firings.")
    static final class All extends AccountVerb {
        @Override
        Result perform(Session session, Terminal terminal) throws IOException, InterruptedException {
            List<ScheduleInfo> schedules = list(session);
            for (ScheduleInfo schedule : schedules) {
                if (schedule.problem() != null) {
                    terminal.warn(schedule.name() + ": " + schedule.problem());
                }
            }
            return new Result(schedules, ScheduleText.table(schedules));
        }
    }

    @Command(name = "show", description = "Show a schedule, with the history of its firings.")
    static final class Show extends AccountVerb {
        @Parameters(paramLabel = "NAME", description = NAME_HELP)
        String name = "";

        @Option(names = "--yaml", description = "Print its definition instead, with its calendar and every default.")
        boolean yaml;

        @Override
        Result perform(Session session, Terminal terminal) throws IOException, InterruptedException {
            if (yaml && json.wanted) {
                throw ApiException.badInput("--yaml and --json exclude each other");
            }
            ScheduleInfo schedule = get(session, name);
            return new Result(
                    schedule,
                    yaml
                            ? StoredSchedule.asYaml(definition(schedule)).stripTrailing()
                            : ScheduleText.details(schedule));
        }
    }

    /** Changes each of several schedules, and goes on after one that is refused. */
    abstract static class Change implements Verb {
        @Parameters(arity = "1..*", paramLabel = "NAME", description = NAME_HELP)
        List<String> names = new ArrayList<>();

        @Mixin
        JsonOption json;

        abstract Request request(String name);

        abstract String outcome(ScheduleInfo schedule);

        @Override
        public final int run(Context context) throws IOException, InterruptedException {
            Terminal terminal = context.terminal();
            List<ScheduleInfo> changed = new ArrayList<>();
            int code = Exit.SUCCESS;
            try (Session session = Session.forDatasets(context)) {
                for (String name : names) {
                    try {
                        changed.add(session.call(request(name), ScheduleInfo.class));
                    } catch (ApiException | Unreachable e) {
                        code = Math.max(code, Exit.report(e, terminal));
                    }
                }
            }
            if (json.wanted) {
                terminal.printJson(changed);
                return code;
            }
            for (ScheduleInfo schedule : changed) {
                terminal.println(schedule.name() + " " + outcome(schedule));
            }
            return code;
        }
    }

    @Command(name = "pause", description = "Keep schedules from firing. Their jobs go on.")
    static final class Pause extends Change {
        @Override
        Request request(String name) {
            return Request.of("POST", "schedules", name, "pause").twiceIsHarmless();
        }

        @Override
        String outcome(ScheduleInfo schedule) {
            return "paused";
        }
    }

    @Command(name = "resume", description = "Let paused schedules fire again.")
    static final class Resume extends Change {
        @Override
        Request request(String name) {
            return Request.of("POST", "schedules", name, "resume").twiceIsHarmless();
        }

        @Override
        String outcome(ScheduleInfo schedule) {
            ScheduleInfo.Coming next = schedule.next();
            return next == null ? "resumed" : "resumed; next at " + ScheduleText.time(next.due(), schedule.zone());
        }
    }

    @Command(name = "delete", description = "Remove schedules and their history. Their jobs go on.")
    static final class Delete extends Change {
        @Override
        Request request(String name) {
            return Request.of("DELETE", "schedules", name);
        }

        @Override
        String outcome(ScheduleInfo schedule) {
            return "deleted";
        }
    }
}
