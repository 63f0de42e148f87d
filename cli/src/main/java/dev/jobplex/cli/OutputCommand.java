package dev.jobplex.cli;

import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.JobInfo;
import dev.jobplex.member.api.SpoolFile;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Print a job's output, or the records of one DD.")
final class OutputCommand implements Verb {
    private static final Duration FOLLOW_EVERY = Duration.ofMillis(250);

    @Parameters(index = "0", paramLabel = "JOBID", description = "A job's id, in either case.")
    String jobId;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "STEP/DD",
            description = "STEP.PROCSTEP/DD in a procedure; the DD alone if only one step has it, as with JESMSGLG.")
    @Nullable
    String dd;

    @Option(
            names = {"-f", "--follow"},
            description = "Go on printing until the job ends.")
    boolean follow;

    @Option(names = "--list", description = "List the output files instead; --json implies it.")
    boolean list;

    @Mixin
    JsonOption json;

    @Override
    public int run(Context context) throws IOException, InterruptedException {
        String id = jobId.toUpperCase(Locale.ROOT);
        if (follow && (list || json.wanted)) {
            throw ApiException.badInput("--follow prints records, so it goes with neither --list nor --json");
        }
        try (Session session = Session.withRunningMember(context)) {
            var printer = new OutputPrinter(id, session, context.terminal(), dd == null);
            if (follow) {
                followToEnd(id, printer, session, context.terminal());
            }
            List<SpoolFile> all = printer.files();
            List<SpoolFile> files = chosen(all);
            if (files.isEmpty() && dd != null) {
                printer.noteVanished();
                throw ApiException.notFound(
                        id + " has no output " + dd + (all.isEmpty() ? "" : "; it has " + labels(all)));
            }
            if (list || json.wanted) {
                list(files, context.terminal());
            } else {
                printer.print(files);
                if (follow) {
                    printer.noteVanished();
                }
            }
        }
        return Exit.SUCCESS;
    }

    private void followToEnd(String id, OutputPrinter printer, Session session, Terminal terminal)
            throws IOException, InterruptedException {
        boolean held = false;
        while (true) {
            JobInfo job = Waiter.poll(List.of(id), FOLLOW_EVERY, session).get(0);
            if (job.hasEnded()) {
                return;
            }
            printer.print(chosen(printer.files()));
            if (job.held() && !held) {
                terminal.note(JobText.line(job));
            }
            held = job.held();
        }
    }

    /** Steps may share a name, so one label can stand for several files. */
    private List<SpoolFile> chosen(List<SpoolFile> all) {
        if (dd == null) {
            return all;
        }
        String wanted = dd.toUpperCase(Locale.ROOT);
        List<SpoolFile> exact = all.stream()
                .filter(f -> f.label().equals(wanted) || (f.step() == null && wanted.equals("JES2/" + f.ddname())))
                .toList();
        if (!exact.isEmpty()) {
            return exact;
        }
        List<SpoolFile> named =
                all.stream().filter(f -> f.ddname().equals(wanted)).toList();
        if (named.size() > 1) {
            throw ApiException.badInput("several steps have " + wanted + ": name one of " + labels(named));
        }
        return named;
    }

    private void list(List<SpoolFile> files, Terminal terminal) throws IOException {
        if (json.wanted) {
            terminal.printJson(files);
            return;
        }
        var table = new Table("FILE", "CLASS", "RECORDS");
        files.forEach(file -> table.add(file.label(), file.sysoutClass(), file.records()));
        terminal.println(table.toString());
    }

    private static String labels(List<SpoolFile> files) {
        return files.stream().map(SpoolFile::label).distinct().collect(Collectors.joining(", "));
    }
}
