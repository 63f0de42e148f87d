package dev.jobplex.cli;

import dev.jobplex.jcl.Conversion;
import dev.jobplex.jcl.Diagnostic;
import dev.jobplex.jcl.JobSource;
import dev.jobplex.jcl.model.Job;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the summary keeps of a conversion.
 *
 * @param job null if its JCL has an error
 * @param listedPrograms for a job with an error, the programs that its listing names
 * @param members the application's files that it calls or includes
 */
record CheckedJob(
        Name name, @Nullable Job job, List<Diagnostic> errors, List<String> listedPrograms, Set<Path> members) {
    private static final Pattern LISTED_EXEC =
            Pattern.compile("[ \\d]*(?://|XX|\\+\\+)[^*\\s]* +EXEC +PGM=([A-Z@#$][A-Z0-9@#$]*)(?:[, ].*)?");

    record Name(String jobname, String file, int line) {
        /** People know a job by its member as often as by its JOB statement. */
        @Override
        public String toString() {
            Path path = Path.of(file);
            return FileNames.stem(path).equals(jobname) ? jobname : jobname + " (" + path.getFileName() + ")";
        }
    }

    static CheckedJob of(JobSource source, Conversion conversion, Set<Path> members) {
        List<String> listing = conversion.job() == null ? conversion.listing() : List.of();
        return new CheckedJob(
                new Name(conversion.header().name(), source.file(), source.firstLine()),
                conversion.job(),
                conversion.diagnostics().stream().filter(Diagnostic::isError).toList(),
                listing.stream()
                        .map(LISTED_EXEC::matcher)
                        .filter(Matcher::matches)
                        .map(exec -> exec.group(1))
                        .toList(),
                members);
    }

    Path file() {
        return Path.of(name.file());
    }
}
