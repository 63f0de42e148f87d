package dev.jobplex.cli;

import dev.jobplex.jcl.Deck;
import dev.jobplex.jcl.Diagnostic;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.JobInfo;
import dev.jobplex.member.api.Submission;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The files and symbols of run and submit, and their sending. */
final class Submitter {
    @Parameters(arity = "1..*", paramLabel = "FILE", description = "A file of one or more jobs; - is standard input.")
    List<String> files = new ArrayList<>();

    @Option(names = "--set", paramLabel = "NAME=VALUE", description = "Give a JCL symbol a value.")
    List<String> symbols = new ArrayList<>();

    @Option(
            names = "--replace",
            description = "First cancel a suspended or unfinished job group that has the name of one in the files.")
    boolean replaces;

    /** The content is held so that it can be sent again, under the same key. */
    static final class Loaded {
        private final String name;
        private final byte[] content;
        private final UUID key = UUID.randomUUID();
        private boolean inDoubt;
        private boolean definesGroup;

        Loaded(String name, byte[] content) {
            this.name = name;
            this.content = content;
        }

        /** For a command that gives up, since the user's next submit has another key. */
        void noteDoubt(Terminal terminal) {
            if (inDoubt) {
                terminal.note("The jobs of " + name + " may have been submitted; look with 'jobplex jobs' first.");
            }
        }

        private Deck deck() throws IOException {
            return Deck.read(new ByteArrayInputStream(content), name);
        }

        private void requireJobs() throws IOException {
            Deck deck = deck();
            definesGroup = !deck.groups().isEmpty();
            if (deck.isEmpty()) {
                throw ApiException.badInput(
                        deck.diagnostics().stream().map(Diagnostic::render).collect(Collectors.joining("\n")));
            }
        }
    }

    /**
     * Reads every file first, so that one which holds no job keeps the others from being submitted too. Files that
     * define groups go ahead of the others, whose jobs may join them.
     */
    List<Loaded> load(Terminal terminal) throws IOException {
        Submission.symbolsOf(symbols);
        List<Loaded> loaded = new ArrayList<>();
        for (String name : files) {
            var file = new InputFile(name, terminal);
            try (InputStream in = file.open()) {
                loaded.add(new Loaded(file.displayName(), in.readNBytes(Deck.MAX_BYTES + 1)));
            }
            Loaded last = loaded.get(loaded.size() - 1);
            if (files.size() > 1 || last.content.length > Deck.MAX_BYTES) {
                last.requireJobs();
            }
        }
        loaded.sort(Comparator.comparing(file -> !file.definesGroup));
        return loaded;
    }

    /** Apart from the submit, which may be repeated and must not cancel its own group. */
    void makeWayFor(Loaded file, Session session, Terminal terminal) throws IOException, InterruptedException {
        if (replaces) {
            GroupReplacement.makeWayFor(file.deck(), session, terminal);
        }
    }

    List<JobInfo> submit(Loaded file, Connection member, Context context) throws IOException {
        Request request = request(file.name, owner(context), file.key).withEach("set", symbols);
        List<JobInfo> jobs;
        try {
            jobs = List.of(member.call(request, file.content, JobInfo[].class));
        } catch (ApiException | Unreachable e) {
            file.inDoubt |= Roster.leavesDoubt(e);
            if (e instanceof ApiException refusal
                    && refusal.kind() == ApiException.Kind.CONFLICT
                    && !replaces
                    && !file.deck().groups().isEmpty()) {
                throw ApiException.conflict(e.getMessage() + " (--replace cancels a group that has the name)");
            }
            throw e;
        }
        file.inDoubt = false;
        jobs.forEach(job -> job.diagnostics().forEach(context.terminal()::note));
        return jobs;
    }

    /** @param key lets a member know a request that it gets again */
    static Request request(String fileName, @Nullable String owner, UUID key) {
        return Request.of("POST", "jobs")
                .twiceIsHarmless()
                .with("file", fileName)
                .with("owner", owner)
                .with("key", key);
    }

    /** Null for a user, whose jobs are their own. */
    static @Nullable String owner(Context context) throws IOException {
        return context.isNamedUser() ? null : owner();
    }

    static String owner() {
        return Submission.ownerFor(System.getProperty("user.name", ""));
    }
}
