package dev.jobplex.initiator;

import dev.jobplex.jcl.Deck;
import dev.jobplex.jcl.Diagnostic;
import dev.jobplex.jcl.Environment;
import dev.jobplex.jcl.GroupConversion;
import dev.jobplex.jcl.JobSource;
import dev.jobplex.spool.NewJob;
import dev.jobplex.spool.SpoolException;
import dev.jobplex.spool.SpoolException.Reason;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Converts a whole deck: its job groups, and then its jobs. */
final class DeckConversion {
    private DeckConversion() {}

    /** @throws SpoolException if the deck or one of its groups has an error; a job's own errors only fail that job */
    static List<NewJob> convert(
            Admission admission, Deck deck, Environment environment, String origin, @Nullable String messageClass)
            throws IOException {
        if (deck.hasErrors()) {
            throw refusal(deck.diagnostics());
        }
        List<NewJob> jobs = new ArrayList<>();
        for (JobSource source : deck.groups()) {
            GroupConversion group = GroupConversion.of(source, environment.systemName());
            if (group.group() == null) {
                throw refusal(group.diagnostics());
            }
            jobs.add(admission.convertGroup(source, group, environment, origin, messageClass));
        }
        try {
            for (JobSource source : deck.jobs()) {
                jobs.add(admission.convert(source, environment, origin, messageClass));
            }
        } catch (SiteLibraries.Unreadable e) {
            throw new SpoolException(Reason.BAD_REQUEST, String.valueOf(e.getMessage()));
        }
        return jobs.stream().anyMatch(job -> job.role() != null)
                ? admission.sets().checked(jobs)
                : jobs;
    }

    static SpoolException refusal(List<Diagnostic> diagnostics) {
        return new SpoolException(
                Reason.BAD_REQUEST, diagnostics.stream().map(Diagnostic::render).collect(Collectors.joining("\n")));
    }
}
