package dev.jobplex.cli;

import dev.jobplex.jcl.Conversion;
import dev.jobplex.jcl.Deck;
import dev.jobplex.jcl.Diagnostic;
import dev.jobplex.jcl.Environment;
import dev.jobplex.jcl.JobSource;
import dev.jobplex.jcl.NodeNames;
import dev.jobplex.jcl.OrderCheck;
import dev.jobplex.jcl.Route;
import dev.jobplex.jcl.model.Job;
import dev.jobplex.jcl.model.JobHeader;
import dev.jobplex.member.api.ApiException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks files of jobs. Jobs are converted on every core while the next file is read, and reported in their order. */
final class FileChecks {
    /** Reading waits for the converters once it is so far ahead. */
    private static final int MOST_CARDS_AHEAD = 20_000;

    /** @param forSummary null unless one is wanted */
    private record Converted(
            Route route,
            JobHeader header,
            List<Diagnostic> diagnostics,
            Set<Path> members,
            @Nullable CheckedJob forSummary) {}

    private final Environment environment;
    private final NodeNames nodes;
    private final boolean sumsUp;
    private final Terminal terminal;
    private final OrderCheck order = new OrderCheck();
    private final List<Diagnostic> found = new ArrayList<>();
    private final List<CheckedJob> jobs = new ArrayList<>();
    private final Set<Path> members = new HashSet<>();
    private final Deque<Pending> pending = new ArrayDeque<>();
    private long cardsAhead;
    private int jobCount;
    private int groupCount;
    private int code = Exit.SUCCESS;

    FileChecks(Environment environment, NodeNames nodes, boolean sumsUp, Terminal terminal) {
        this.environment = environment;
        this.nodes = nodes;
        this.sumsUp = sumsUp;
        this.terminal = terminal;
    }

    /** All that a check of these files would report, with the site's procedures alone. */
    static List<Diagnostic> diagnosticsOf(
            List<Deck> decks, Environment environment, NodeNames nodes, Terminal terminal) {
        var checks = new FileChecks(environment, nodes, false, terminal);
        for (Deck deck : decks) {
            checks.report(
                    deck,
                    deck.jobs().stream().map(job -> checks.convert(job, null)).toList());
        }
        checks.finish();
        return checks.diagnostics();
    }

    /** @param own gives each job the procedures of its application; null if it has only the site's */
    void add(String name, @Nullable Supplier<TreeLibraries> own) {
        Deck deck;
        try {
            var file = new InputFile(name, terminal);
            try (InputStream in = file.open()) {
                deck = Deck.read(in, file.displayName());
            }
        } catch (IOException | ApiException e) {
            settle(0);
            code = Math.max(code, Exit.report(e, terminal));
            return;
        }
        var next = new Pending(deck, own);
        pending.add(next);
        cardsAhead += next.cards;
        settle(MOST_CARDS_AHEAD);
    }

    /** The application's files that the jobs so far call or include. */
    Set<Path> members() {
        settle(0);
        return members;
    }

    /** Adds what only the files together show, and returns the exit code. */
    int finish() {
        settle(0);
        found.addAll(order.finish());
        return Math.max(code, found.stream().anyMatch(Diagnostic::isError) ? Exit.FAILED : Exit.SUCCESS);
    }

    List<Diagnostic> diagnostics() {
        return found;
    }

    /** Empty unless a summary is wanted. */
    List<CheckedJob> jobs() {
        return jobs;
    }

    int jobCount() {
        return jobCount;
    }

    int groupCount() {
        return groupCount;
    }

    private void settle(int mostCardsAhead) {
        while (!pending.isEmpty() && cardsAhead >= mostCardsAhead) {
            Pending oldest = pending.remove();
            cardsAhead -= oldest.cards;
            try {
                report(oldest.deck, oldest.await());
            } catch (ApiException e) {
                code = Math.max(code, Exit.report(e, terminal));
            }
        }
    }

    private void report(Deck deck, List<Converted> converted) {
        found.addAll(deck.diagnostics());
        found.addAll(order.addGroups(deck, environment.systemName()));
        groupCount += deck.groups().size();
        jobCount += converted.size();
        for (Converted job : converted) {
            found.addAll(job.diagnostics());
            members.addAll(job.members());
            order.addJob(job.route(), job.header());
            if (job.forSummary() != null) {
                jobs.add(job.forSummary());
            }
        }
        code = Math.max(code, deck.isEmpty() ? Exit.WRONG_CALL : Exit.SUCCESS);
    }

    private Converted convert(JobSource source, @Nullable TreeLibraries own) {
        Route route = Route.of(source, nodes, environment.syntaxOnly());
        Conversion conversion = route.check(own == null ? environment : environment.withLibraries(own));
        List<Diagnostic> diagnostics = new ArrayList<>(conversion.diagnostics());
        Job job = conversion.job();
        if (job != null) {
            diagnostics.addAll(ScriptCheck.of(route.source(), job));
        }
        Set<Path> used = own == null ? Set.of() : own.used();
        CheckedJob forSummary = sumsUp ? CheckedJob.of(source, conversion, used) : null;
        return new Converted(route, conversion.header(), diagnostics, used, forSummary);
    }

    /** A file whose jobs are being converted. */
    private final class Pending {
        final Deck deck;
        final long cards;
        private final List<FutureTask<Converted>> conversions = new ArrayList<>();

        Pending(Deck deck, @Nullable Supplier<TreeLibraries> own) {
            this.deck = deck;
            long count = 1;
            for (JobSource job : deck.jobs()) {
                count += job.cards().size();
                var conversion = new FutureTask<>(() -> convert(job, own == null ? null : own.get()));
                conversions.add(conversion);
                ForkJoinPool.commonPool().execute(conversion);
            }
            cards = count;
        }

        /** This thread converts those that no other has begun. */
        List<Converted> await() {
            conversions.forEach(FutureTask::run);
            List<Converted> converted = new ArrayList<>();
            for (FutureTask<Converted> conversion : conversions) {
                converted.add(result(conversion));
            }
            return converted;
        }
    }

    private static Converted result(FutureTask<Converted> conversion) {
        try {
            return conversion.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RuntimeException failure) {
                throw failure;
            }
            throw e.getCause() instanceof Error error ? error : new AssertionError(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("the check was interrupted", e);
        }
    }
}
