package dev.jobplex.cli;

import dev.jobplex.member.api.ScheduleSet;
import dev.jobplex.schedule.StoredSchedule;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "apply",
        description = {
            "Load schedules into the spool, with a copy of their calendars and JCL files: all of them, or none.",
            "Applying the same files again changes nothing."
        })
final class ScheduleApplyCommand implements Verb {
    @Mixin
    ScheduleSources sources;

    @Option(names = "--prune", description = "Also delete your schedules that the files do not have.")
    boolean prune;

    @Option(names = "--dry-run", description = "Only say what would change.")
    boolean dryRun;

    @Mixin
    JsonOption json;

    @Override
    public int run(Context context) throws IOException, InterruptedException {
        Terminal terminal = context.terminal();
        List<String> schedules = ScheduleSources.readSome(sources.names).stream()
                .map(StoredSchedule::write)
                .toList();
        var set = new ScheduleSet(schedules, Submitter.owner(context), prune, dryRun);
        try (Session session = Session.forDatasets(context)) {
            ScheduleSet.Applied applied =
                    session.send(Request.of("POST", "schedules").twiceIsHarmless(), set, ScheduleSet.Applied.class);
            print(applied, terminal);
            applied.warnings().forEach(terminal::warn);
            if (session.isHosting() && !dryRun) {
                terminal.note("No member is running. Schedules fire only while one is: see 'jobplex start'.");
            }
        }
        return Exit.SUCCESS;
    }

    private void print(ScheduleSet.Applied applied, Terminal terminal) throws IOException {
        if (json.wanted) {
            terminal.printJson(applied);
        } else {
            for (ScheduleSet.Change change : applied.changes()) {
                terminal.println(change.name() + " " + change.effect().name().toLowerCase(Locale.ROOT)
                        + (dryRun ? " (dry run)" : ""));
            }
        }
        terminal.flush();
    }
}
