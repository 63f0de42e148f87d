package dev.jobplex.cli;

import dev.jobplex.catalog.DatasetName;
import dev.jobplex.cli.CompileJob.Note;
import dev.jobplex.cli.CompileRun.Outcome;
import dev.jobplex.member.api.ApiException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Compile COBOL programs into a load library, which is created if need be.",
            "With no member running, one runs in this process meanwhile."
        })
final class CompileCommand implements Verb {
    private static final int LONGEST_OPTION = 70;

    @Parameters(
            arity = "2..*",
            paramLabel = "SOURCE... LIBRARY",
            hideParamSyntax = true,
            description = "Files or folders of programs, then the library.")
    List<String> arguments = new ArrayList<>();

    @Option(
            names = "--copybooks",
            paramLabel = "DIR",
            description = "Look here for copybooks first. Then come the source's folder, and folders in and beside it"
                    + " with names such as cpy, copy and copybooks.")
    List<Path> copybookFolders = new ArrayList<>();

    @Option(names = "--option", paramLabel = "X", description = "A compiler option, such as SSRANGE or 'TRUNC(BIN)'.")
    List<String> options = new ArrayList<>();

    @Mixin
    JsonOption json;

    private final List<Outcome> outcomes = new ArrayList<>();

    @Override
    public int run(Context context) throws IOException, InterruptedException {
        Terminal terminal = context.terminal();
        String library = library();
        List<CompileJob> jobs = jobs(sources(terminal), library, terminal);
        try (Session session = Session.forJobs(context)) {
            CompileRun run = new CompileRun(session, terminal, Submitter.owner(context));
            try (var ignored = new OnInterrupt(() -> {
                run.abandon(context);
                session.close();
            })) {
                build(jobs, library, run, terminal);
            } finally {
                run.abandon(context);
            }
        }
        long stored = outcomes.stream().filter(Outcome::stored).count();
        if (json.wanted) {
            terminal.printJson(outcomes);
        } else {
            terminal.println("%d of %d programs stored in %s%s"
                    .formatted(
                            stored,
                            outcomes.size(),
                            library,
                            stored == outcomes.size() ? "" : "; " + (outcomes.size() - stored) + " failed"));
        }
        return stored == outcomes.size() ? Exit.SUCCESS : Exit.FAILED;
    }

    private void build(List<CompileJob> jobs, String library, CompileRun run, Terminal terminal)
            throws IOException, InterruptedException {
        if (!jobs.isEmpty()) {
            run.requireLibrary(library);
        }
        List<String> jobIds = new ArrayList<>();
        for (CompileJob job : jobs) {
            jobIds.add(run.submit(job.jcl()));
        }
        for (int i = 0; i < jobs.size(); i++) {
            report(run.outcome(jobs.get(i), jobIds.get(i)), terminal);
        }
    }

    private void report(Outcome outcome, Terminal terminal) throws IOException {
        outcomes.add(outcome);
        if (!json.wanted) {
            outcome.diagnostics().forEach(note -> terminal.note(note.render()));
            String failed = outcome.jobid() == null ? "failed" : "failed; the listing is in " + outcome.jobid();
            terminal.println(outcome.file() + ": " + (outcome.stored() ? "stored as " + outcome.member() : failed));
            terminal.flush();
        }
    }

    private String library() {
        String last = arguments.get(arguments.size() - 1);
        if (FileNames.isCobol(Path.of(last)) && Files.exists(Path.of(last))) {
            throw ApiException.badInput(last + " is a source file; name the load library after the sources");
        }
        DatasetName name = DatasetCommand.parse(last);
        if (name.member() != null || name.generation() != null) {
            throw ApiException.badInput(
                    "name the library alone, not " + name + ": each member is named after its file");
        }
        for (String option : options) {
            if (option.length() > LONGEST_OPTION || !option.matches("[ -~]*")) {
                throw ApiException.badInput(
                        "--option takes up to " + LONGEST_OPTION + " plain characters; repeat it for more");
            }
        }
        for (Path folder : copybookFolders) {
            if (!Files.isDirectory(folder)) {
                throw ApiException.badInput("--copybooks: " + folder + " is not a folder");
            }
        }
        return name.toString();
    }

    private List<Path> sources(Terminal terminal) throws IOException {
        Map<Path, Path> sources = new LinkedHashMap<>();
        for (String argument : arguments.subList(0, arguments.size() - 1)) {
            Path path = Path.of(argument);
            if (!Files.exists(path)) {
                throw new NoSuchFileException(argument);
            }
            List<Path> found = Files.isDirectory(path) ? programsIn(path, terminal) : List.of(path);
            if (found.isEmpty()) {
                throw ApiException.badInput(
                        "the folder " + path + " has no COBOL program; its subfolders are not searched");
            }
            found.forEach(file -> sources.putIfAbsent(file.toAbsolutePath().normalize(), file));
        }
        return List.copyOf(sources.values());
    }

    /** Members that were downloaded from z/OS often have no extension, or .txt. */
    private List<Path> programsIn(Path folder, Terminal terminal) throws IOException {
        List<Path> programs = new ArrayList<>();
        for (Path file : InputFile.entriesOf(folder)) {
            boolean named = FileNames.isCobol(file);
            if (Files.isRegularFile(file) && (named || List.of("", "TXT").contains(FileNames.extension(file)))) {
                boolean program;
                try {
                    CobolSource source = CobolSource.read(file);
                    // One that is in the wrong columns is a program still, and the compiler will say so.
                    program = source.programName().isPresent()
                            || (named
                                    && source.lines().stream()
                                            .anyMatch(line -> line.matches("(?i)\\s*PROGRAM-ID\\b.*")));
                } catch (IOException e) {
                    program = named;
                }
                if (program) {
                    programs.add(file);
                } else if (named && !json.wanted) {
                    terminal.note(file + ": note: it has no PROGRAM-ID, so it counts as a copybook");
                }
            }
        }
        return programs;
    }

    /** A source that cannot be sent has its outcome at once. */
    private List<CompileJob> jobs(List<Path> sources, String library, Terminal terminal) throws IOException {
        CopybookFolders copybooks = new CopybookFolders(copybookFolders);
        Map<String, Path> claimed = new HashMap<>();
        List<CompileJob> jobs = new ArrayList<>();
        for (Path file : sources) {
            try {
                CobolSource source = CobolSource.read(file);
                String member = source.memberName()
                        .orElseThrow(
                                () -> new IOException("neither the file's name nor its PROGRAM-ID can name a member"));
                Path earlier = claimed.putIfAbsent(member, file);
                if (earlier != null) {
                    throw new IOException(earlier + " is member " + member + " already");
                }
                jobs.add(new CompileJob(source, member, copybooks.neededBy(source), library, options));
            } catch (IOException e) {
                String why = Exit.message(e).replace(file + ": ", "");
                report(
                        new Outcome(
                                file.toString(),
                                null,
                                false,
                                null,
                                List.of(new Note(file.toString(), 0, "error", "", why))),
                        terminal);
            }
        }
        return jobs;
    }
}
