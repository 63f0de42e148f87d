package dev.jobplex.junit;

import dev.jobplex.catalog.CatalogException;
import dev.jobplex.member.Home;
import dev.jobplex.member.Member;
import dev.jobplex.member.Settings;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.Desk;
import dev.jobplex.member.api.MemberService;
import dev.jobplex.records.CodePage;
import dev.jobplex.records.RecordException;
import dev.jobplex.spool.SpoolException;
import dev.jobplex.store.Folders;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * A member on a home folder that goes with it. Requests run on threads of its own: a test's time-out interrupts the
 * test's thread, and an interrupted read would close the spool's file for every later test.
 */
final class TemporarySite implements Closeable {
    interface Request<T> {
        T ask(Desk desk) throws IOException, CatalogException, InterruptedException;
    }

    private final Path home;
    private final Member member;
    private final CodePage codePage;
    private final ExecutorService threads = Executors.newCachedThreadPool(work -> new Thread(work, "jobplex-junit"));

    private TemporarySite(Home home, Setup setup) throws IOException {
        home.create();
        setup.writeTo(home);
        Settings settings = Settings.load(home);
        if (settings.namesServers()) {
            throw ApiException.badInput("an embedded member joins no cluster; take 'cluster' out of its settings");
        }
        this.home = home.path();
        codePage = settings.codePage();
        member = Member.embed(home);
    }

    static TemporarySite start(Setup setup) throws IOException {
        Path folder = Files.createTempDirectory("jobplex-junit-");
        try {
            return new TemporarySite(Home.at(folder), setup);
        } catch (ApiException refusal) {
            Folders.deleteTree(folder);
            throw new IllegalArgumentException(refusal.getMessage().replace(folder + "/jobplex.yaml", "settings"));
        } catch (IOException | RuntimeException e) {
            Folders.deleteTree(folder);
            throw e;
        }
    }

    Path home() {
        return home;
    }

    CodePage codePage() {
        return codePage;
    }

    /** Waits for the answer even if interrupted. A refusal is an IllegalArgumentException that names the subject. */
    <T> T call(String subject, Request<T> request) {
        try {
            return begin(request).join();
        } catch (CompletionException e) {
            throw failure(subject, e.getCause() == null ? e : e.getCause());
        }
    }

    <T> CompletableFuture<T> begin(Request<T> request) {
        if (threads.isShutdown()) {
            throw new IllegalStateException("the member has stopped, and its jobs and data sets are gone");
        }
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        return request.ask(member.desk());
                    } catch (IOException | CatalogException | InterruptedException e) {
                        throw new CompletionException(e);
                    }
                },
                threads);
    }

    /** Made anew, so that its stack trace shows the test's line. */
    static RuntimeException failure(String subject, Throwable cause) {
        if (cause instanceof ApiException
                || cause instanceof CatalogException
                || cause instanceof RecordException
                || cause instanceof SpoolException) {
            String message = String.valueOf(cause.getMessage());
            return new IllegalArgumentException(message.startsWith(subject) ? message : subject + ": " + message);
        }
        return cause instanceof IOException io
                ? new UncheckedIOException(subject + ": " + io, io)
                : new IllegalStateException(subject + ": " + cause, cause);
    }

    /** Interrupts the steps that still run. */
    @Override
    public void close() throws IOException {
        threads.shutdown();
        member.stop(MemberService.Stop.NOW);
        CompletableFuture.runAsync(member::close, work -> new Thread(work, "jobplex-junit").start())
                .join();
        Folders.deleteTree(home);
    }
}
