package dev.jobplex.cli;

import dev.jobplex.member.api.ScheduleInfo;
import dev.jobplex.member.api.Submission;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Fire a schedule now, even if it is paused. With --json, print its jobs.")
final class ScheduleRunCommand implements Verb {
    @Parameters(paramLabel = "NAME", description = ScheduleCommand.NAME_HELP)
    String name = "";

    @Option(
            names = "--date",
            paramLabel = "DATE",
            description = "The business date, as in 2027-12-31 (default: the present one).")
    @Nullable
    String date;

    @Option(
            names = "--set",
            paramLabel = "NAME=VALUE",
            description = "Give a JCL symbol another value, or ARRIVED one.")
    List<String> symbols = new ArrayList<>();

    @Option(names = "--wait", description = "Wait for the jobs, and exit 1 unless all succeed.")
    boolean waits;

    @Mixin
    Waiter waiter;

    @Mixin
    JsonOption json;

    @Override
    public int run(Context context) throws IOException, InterruptedException {
        Terminal terminal = context.terminal();
        waiter.validate(waits);
        Request request = request();
        try (Session session = Session.withRunningMember(context)) {
            ScheduleInfo.Firing firing = session.call(request, ScheduleInfo.Firing.class);
            if (firing.jobids().isEmpty()) {
                terminal.note("jobplex: " + name + " submitted nothing: " + firing.reason());
                return Exit.FAILED;
            }
            terminal.note(name + " fired for " + firing.businessDate() + ": " + ScheduleText.jobs(firing));
            if (!waits) {
                JobText.print(Waiter.poll(firing.jobids(), Duration.ZERO, session), json, terminal);
                return Exit.SUCCESS;
            }
            Awaited awaited = waiter.await(firing.jobids(), session, terminal);
            awaited.print(json, terminal);
            return waiter.exitCode(awaited);
        }
    }

    private Request request() {

        Submission.symbolsOf(symbols);
        return Request.of("POST", "schedules", name, "run")
                .twiceIsHarmless()
                .with("business-date", date == null ? null : ZoneTime.day("--date", date))
                .with("request-key", UUID.randomUUID())
                .withEach("set", symbols);
    }
}
