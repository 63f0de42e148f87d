package dev.jobplex.cli;

import dev.jobplex.jcl.Diagnostic;
import dev.jobplex.jcl.Environment;
import dev.jobplex.member.Settings;
import dev.jobplex.member.SitePrograms;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.Submission;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Report the errors in JCL without running it, and for a folder what its jobs lack.",
            "It needs no member."
        })
final class CheckCommand implements Verb {
    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description = "A file of jobs, a folder that holds such files, or - for standard input.")
    List<String> names;

    @Option(
            names = "--proclib",
            paramLabel = "DIR",
            description = "A folder of procedures and INCLUDE groups, searched before the site's.")
    List<Path> proclibs = new ArrayList<>();

    @Option(names = "--syntax-only", description = "Look up no procedure, member or site symbol.")
    boolean syntaxOnly;

    @Option(names = "--set", paramLabel = "NAME=VALUE", description = "Give a JCL symbol a value.")
    List<String> symbols = new ArrayList<>();

    @Option(
            names = "--summary",
            description = "Sum up what the jobs lack for files too. With --json, print an object that has the summary.")
    boolean summary;

    @Mixin
    JsonOption json;

    private final SourceTree tree = new SourceTree();
    private final Set<Path> unchecked = new LinkedHashSet<>();

    /** What --json --summary prints. */
    record Report(List<Finding> diagnostics, Readiness summary) {}

    /** The site, with the member that can read its catalog if one runs and is needed. */
    private record Site(
            Settings settings,
            ProcedureLibraries libraries,
            @Nullable Connection catalog) {}

    @Override
    public int run(Context context) throws IOException {
        if (summary && syntaxOnly) {
            throw ApiException.badInput("--summary needs the procedures that --syntax-only leaves out");
        }
        Terminal terminal = context.terminal();
        boolean hasFolder = names.stream().anyMatch(CheckCommand::isFolder);
        boolean sumsUp = summary || (hasFolder && !syntaxOnly && !json.wanted);
        Site site = site(context, !syntaxOnly && (summary || hasFolder));
        var checks = new FileChecks(environment(site), site.settings().nje().names(), sumsUp, terminal);
        checkAll(checks, site, terminal);
        int code = checks.finish();
        if (checks.jobCount() == 0 && checks.groupCount() == 0 && code == Exit.SUCCESS) {
            throw ApiException.badInput("there is no job in " + String.join(" or ", names));
        }
        List<Diagnostic> found = checks.diagnostics();
        if (json.wanted) {
            List<Finding> findings = found.stream().map(Finding::of).toList();
            terminal.printJson(summary ? new Report(findings, readiness(checks.jobs(), site)) : findings);
            return code;
        }
        for (Diagnostic diagnostic : found) {
            terminal.println(diagnostic.render());
        }
        terminal.flush();
        long errors = found.stream().filter(Diagnostic::isError).count();
        int groups = checks.groupCount();
        terminal.note(Words.count(checks.jobCount(), "job")
                + (groups == 0 ? "" : " and " + Words.count(groups, "job group")) + " checked: "
                + Words.count(errors, "error") + ", " + Words.count(found.size() - errors, "warning"));
        ScheduleSymbolsCommand.recommend(found.stream().map(Diagnostic::message), terminal);
        for (String line : sumsUp ? readiness(checks.jobs(), site).lines() : List.<String>of()) {
            terminal.println(line);
        }
        return code;
    }

    static void requireFolders(List<Path> proclibs) {
        for (Path folder : proclibs) {
            if (!Files.isDirectory(folder)) {
                throw ApiException.badInput("--proclib " + folder + " is not a folder");
            }
        }
    }

    private Site site(Context context, boolean asksCatalog) throws IOException {
        requireFolders(proclibs);
        Settings settings = Settings.load(context.home());
        return new Site(
                settings,
                new ProcedureLibraries(proclibs, settings.proclibs(), context),
                asksCatalog ? context.findMember().orElse(null) : null);
    }

    private void checkAll(FileChecks checks, Site site, Terminal terminal) throws IOException {
        Map<String, List<Path>> filesByFolder = new HashMap<>();
        for (String name : names) {
            if (isFolder(name)) {
                filesByFolder.put(name, jclBelow(name));
            }
        }
        List<Path> jobless = new ArrayList<>();
        for (String name : names) {
            List<Path> files = filesByFolder.get(name);
            if (files == null) {
                unchecked.remove(Path.of(name));
                checks.add(name, null);
            }
            for (Path file : files == null ? List.<Path>of() : files) {
                if (tree.kindOf(file) == SourceKind.STATEMENTS) {
                    jobless.add(file);
                } else {
                    checkInTree(file, checks, site);
                }
            }
        }
        for (Path file : jobless) {
            if (!syntaxOnly && !checks.members().contains(file) && SourceKind.mayBeJob(file)) {
                checkInTree(file, checks, site);
            }
        }
        for (Path file : unchecked) {
            if (!checks.members().contains(file) && tree.kindOf(file).resemblesJob(file)) {
                terminal.warn(
                        file + " has JCL but does not start as a job, so it was passed over: name it to check it");
            }
        }
    }

    private void checkInTree(Path file, FileChecks checks, Site site) {
        unchecked.remove(file);
        checks.add(file.toString(), () -> new TreeLibraries(site.libraries(), site.catalog() != null, tree, file));
    }

    /** A file that is named as JCL is checked even if it does not look like it, so that its fault is reported. */
    private List<Path> jclBelow(String folder) throws IOException {
        List<Path> files = tree.add(Path.of(folder));
        unchecked.addAll(files);
        List<Path> jcl = files.stream()
                .filter(file -> FileNames.isJcl(file)
                        ? tree.kindOf(file) != SourceKind.PROCEDURE
                        : tree.kindOf(file) == SourceKind.JOBS || !Files.isReadable(file))
                .toList();
        if (files.isEmpty()) {
            throw ApiException.badInput("the folder " + folder + " has no files");
        }
        return jcl;
    }

    private Environment environment(Site site) {
        Settings settings = site.settings();
        return new Environment(
                Submitter.owner(),
                ZonedDateTime.now(ZoneId.systemDefault()),
                settings.name(),
                settings.symbols(),
                Submission.symbolsOf(symbols),
                settings.codePage().charset(),
                syntaxOnly,
                site.libraries());
    }

    private Readiness readiness(List<CheckedJob> jobs, Site site) throws IOException {
        var programs =
                new ProgramSearch(SitePrograms.of(site.settings()), site.catalog(), tree, JobNeeds.linkingJobs(jobs));
        Map<CheckedJob.Name, Set<Need>> needs = new LinkedHashMap<>();
        for (CheckedJob job : jobs) {
            needs.put(job.name(), JobNeeds.of(job, programs, tree, site.libraries()));
        }
        return Readiness.of(needs, site.catalog() != null);
    }

    private static boolean isFolder(String name) {
        return !name.equals(InputFile.STANDARD) && Files.isDirectory(Path.of(name));
    }
}
