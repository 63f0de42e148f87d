package dev.jobplex.cli;

import dev.jobplex.jcl.Deck;
import dev.jobplex.jcl.Diagnostic;
import dev.jobplex.jcl.Environment;
import dev.jobplex.jcl.Libraries;
import dev.jobplex.member.Settings;
import dev.jobplex.schedule.Firing;
import dev.jobplex.schedule.Schedule;
import dev.jobplex.schedule.ScheduleException;
import dev.jobplex.schedule.Timetable;
import dev.jobplex.schedule.Trigger;
import dev.jobplex.schedule.Work;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "check",
        description = "Report the errors in schedules, their calendars and their JCL files. It needs no member.")
final class ScheduleCheckCommand implements Verb {
    @Mixin
    ScheduleSources sources;

    @Option(
            names = "--proclib",
            paramLabel = "DIR",
            description = "A folder of procedures and INCLUDE groups, searched before the site's.")
    List<Path> proclibs = new ArrayList<>();

    @Option(names = "--syntax-only", description = "Look up no procedure, member or site symbol.")
    boolean syntaxOnly;

    @Mixin
    JsonOption json;

    private final Instant now = Instant.now();

    /**
     * What --json prints a list of.
     *
     * @param schedule null for a fault in the YAML files
     * @param place null for what is said of a schedule as a whole
     */
    record Row(@Nullable String schedule, @Nullable String place, String severity, String message) {
        static Row of(Schedule schedule, Diagnostic found) {
            String place = found.file() + ":" + found.line() + ":" + found.column();
            return new Row(schedule.name(), place, found.isError() ? "error" : "warning", found.message());
        }
    }

    @Override
    public int run(Context context) throws IOException {
        Terminal terminal = context.terminal();
        CheckCommand.requireFolders(proclibs);
        List<Row> rows = new ArrayList<>();
        List<Schedule> schedules;
        try {
            schedules = sources.read();
        } catch (ScheduleException e) {
            e.faults().forEach(fault -> rows.add(new Row(null, fault.place(), "error", fault.message())));
            print(rows, List.of(String.valueOf(e.getMessage())), terminal);
            return Exit.FAILED;
        }
        Settings settings = Settings.load(context.home());
        Libraries libraries = new ProcedureLibraries(proclibs, settings.proclibs(), context);
        List<String> texts = new ArrayList<>();
        long errors = 0;
        for (Schedule schedule : schedules) {
            for (String warning : warnings(schedule)) {
                rows.add(new Row(schedule.name(), null, "warning", warning));
                texts.add(schedule.name() + ": warning: " + warning);
            }
            for (Diagnostic diagnostic : checkJcl(schedule, settings, libraries, terminal)) {
                rows.add(Row.of(schedule, diagnostic));
                texts.add(diagnostic.render() + "\n  in the schedule " + schedule.name());
                errors += diagnostic.isError() ? 1 : 0;
            }
        }
        print(rows, texts, terminal);
        if (!json.wanted) {
            terminal.note(Words.count(schedules.size(), "schedule") + " checked: " + Words.count(errors, "error") + ", "
                    + Words.count(rows.size() - errors, "warning"));
        }
        return errors == 0 ? Exit.SUCCESS : Exit.FAILED;
    }

    private void print(List<Row> rows, List<String> texts, Terminal terminal) throws IOException {
        if (json.wanted) {
            terminal.printJson(rows);
        } else {
            for (String text : texts) {
                terminal.println(text);
            }
        }
        terminal.flush();
    }

    private List<String> warnings(Schedule schedule) {
        var timetable = new Timetable(schedule);
        Optional<Firing> next = timetable.next(now);
        if (next.isEmpty() && schedule.trigger() instanceof Trigger.Timed) {
            return List.of("it will not fire again");
        }
        return timetable.calendarWarning(next.orElse(timetable.at(now)).businessDate()).stream()
                .toList();
    }

    /** With the symbols of its next firing. */
    private List<Diagnostic> checkJcl(Schedule schedule, Settings settings, Libraries libraries, Terminal terminal)
            throws IOException {
        if (!(schedule.work() instanceof Work.Files work)) {
            return List.of();
        }
        var timetable = new Timetable(schedule);
        Firing firing = timetable.next(now).orElse(timetable.at(now));
        var environment = new Environment(
                Objects.requireNonNullElse(schedule.owner(), Submitter.owner()),
                firing.at().atZone(ZoneId.systemDefault()),
                settings.name(),
                settings.symbols(),
                timetable.trialSymbols(firing.businessDate()),
                settings.codePage().charset(),
                syntaxOnly,
                libraries);
        List<Deck> decks = new ArrayList<>();
        for (Work.JclFile file : work.files()) {
            decks.add(Deck.read(new ByteArrayInputStream(file.bytes()), file.name()));
        }
        return FileChecks.diagnosticsOf(decks, environment, settings.nje().names(), terminal);
    }
}
