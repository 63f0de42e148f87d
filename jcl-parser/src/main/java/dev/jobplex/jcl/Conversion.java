package dev.jobplex.jcl;

import dev.jobplex.jcl.model.Job;
import dev.jobplex.jcl.model.JobHeader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the converter made of a job.
 *
 * @param header as much as could be read, even when there are errors
 * @param job null when there is an error, and after a syntax-only or header-only conversion
 * @param diagnostics errors and warnings in the order of their statements
 * @param listing the lines of JESJCL
 */
public record Conversion(JobHeader header, @Nullable Job job, List<Diagnostic> diagnostics, List<String> listing) {
    public Conversion {
        diagnostics = List.copyOf(diagnostics);
        listing = listing instanceof LazyLines ? listing : List.copyOf(listing);
    }

    public boolean hasErrors() {
        return Diagnostic.anyError(diagnostics);
    }
}
