package dev.jobplex.initiator;

import dev.jobplex.access.Ability;
import dev.jobplex.access.AccessDenied;
import dev.jobplex.access.Authority;
import dev.jobplex.jcl.Conversion;
import dev.jobplex.jcl.Deck;
import dev.jobplex.spool.JobLog;
import dev.jobplex.spool.JobRecord;
import dev.jobplex.spool.NewJob;
import dev.jobplex.spool.SpoolException;
import dev.jobplex.spool.SpoolException.Reason;
import dev.jobplex.store.FileSession;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lets one caller's jobs into the spool. A refusal is a {@link SpoolException} or {@link AccessDenied}. */
public final class JobEntry {
    private static final int LONGEST_KEY = 64;

    private final Services services;
    private final Authority caller;
    private final @Nullable String messageClass;

    public JobEntry(Services services, Authority caller) {
        this(services, caller, null);
    }

    /** Jobs with no MSGCLASS get {@code messageClass}, or if that is null the site's. */
    public JobEntry(Services services, Authority caller, @Nullable String messageClass) {
        this.messageClass = messageClass;
        this.services = services;
        this.caller = caller;
    }

    /** Stores every job of a deck or none; see {@link dev.jobplex.spool.Submissions#submit}. */
    public List<JobRecord> submit(Deck deck, String user, Map<String, String> symbols, @Nullable String requestKey)
            throws IOException {
        try (FileSession files = services.data().session()) {
            String origin = "FROM " + (caller.isSiteOwner() ? user + " " : "") + caller.user();
            List<NewJob> jobs = convert(deck, user, symbols, origin, files);
            return services.submissions()
                    .submit(requestKey == null ? null : storedKey(requestKey), jobs, files, services.author(caller));
        }
    }

    /**
     * The deck's groups and then its jobs, for {@link dev.jobplex.spool.Submissions#prepare} while {@code files} is open.
     *
     * @param origin who sent them, for their logs
     */
    public List<NewJob> convert(Deck deck, String user, Map<String, String> symbols, String origin, FileSession files)
            throws IOException {
        caller.require(Ability.SUBMIT);
        services.data().requireSpace();
        Admission admission = admission(files);
        return DeckConversion.convert(admission, deck, admission.environment(user, symbols), origin, messageClass);
    }

    /** A user's keys are longer than any of the site owner's, which are stored as they come. */
    public String storedKey(String key) {
        return caller.isSiteOwner() ? key : JobLog.padded(caller.user(), LONGEST_KEY) + key;
    }

    private Admission admission(FileSession files) {
        return new Admission(services, caller, services.catalog().begin(files), files);
    }

    /** What converting each job of the deck finds. Nothing is stored. */
    public List<Conversion> check(Deck deck, String user, Map<String, String> symbols) throws IOException {
        try (FileSession files = services.data().session()) {
            Admission admission = admission(files);
            var environment = admission.environment(user, symbols);
            return deck.jobs().stream()
                    .map(source -> admission.check(source, environment))
                    .toList();
        } catch (SiteLibraries.Unreadable e) {
            throw new SpoolException(Reason.BAD_REQUEST, String.valueOf(e.getMessage()));
        }
    }

    /** Converts and queues a job that TYPRUN=JCLHOLD has kept from the converter. */
    JobRecord convertAndRelease(JobRecord held) throws IOException {
        try (FileSession files = services.data().session()) {
            return services.submissions().release(held, admission(files).convertHeld(held), files);
        } catch (SiteLibraries.Unreadable e) {
            throw new SpoolException(Reason.BAD_REQUEST, String.valueOf(e.getMessage()));
        }
    }
}
