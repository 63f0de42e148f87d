package dev.jobplex.member.http;

import dev.jobplex.access.Ability;
import dev.jobplex.initiator.JobAction;
import dev.jobplex.jcl.Deck;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.JobFilter;
import dev.jobplex.member.api.JobInfo;
import dev.jobplex.member.api.Submission;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Semaphore;

/** /jobs and /locks. */
final class JobRoutes {
    private static final long LARGEST_ID_LIST = 16L << 20;
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);

    /** Half the usual threads. Further waits are answered at once, so that they cannot starve other requests. */
    private static final int MOST_WAITS = 256;

    private final Semaphore waits = new Semaphore(MOST_WAITS);

    List<Route> routes() {
        return List.of(
                Route.of("POST", "jobs", Ability.SUBMIT, this::submit, "file", "owner", "set", "key"),
                Route.query("jobs/check", Ability.SUBMIT, this::check, "file", "owner", "set"),
                Route.of(
                        "GET",
                        "jobs",
                        Ability.SEE_SITE,
                        this::list,
                        "name",
                        "owner",
                        "class",
                        "status",
                        "after",
                        "limit"),
                Route.query("jobs/wait", Ability.SEE_SITE, this::await, "timeout-ms"),
                Route.of(
                        "GET",
                        "jobs/*",
                        Ability.SEE_SITE,
                        call -> call.reply(call.desk().jobs().get(jobId(call)))),
                Route.of(
                        "DELETE",
                        "jobs/*",
                        Ability.SUBMIT,
                        call -> call.reply(call.desk().jobs().purge(jobId(call)))),
                Route.of(
                        "POST",
                        "jobs/*/hold",
                        Ability.SUBMIT,
                        call -> call.reply(call.desk().jobs().hold(jobId(call)))),
                Route.of(
                        "POST",
                        "jobs/*/release",
                        Ability.SUBMIT,
                        call -> call.reply(call.desk().jobs().release(jobId(call)))),
                Route.of(
                        "POST",
                        "jobs/*/cancel",
                        Ability.SUBMIT,
                        call -> call.reply(call.desk().jobs().cancel(jobId(call)))),
                Route.of("POST", "jobs/*/restart", Ability.SUBMIT, this::restart, "step"),
                Route.of("POST", "jobs/*/change", Ability.SUBMIT, this::change, "class", "priority"),
                Route.of(
                        "GET",
                        "jobs/*/flow",
                        Ability.SEE_SITE,
                        call -> call.reply(call.desk().jobs().flow(jobId(call)))),
                Route.of(
                        "GET",
                        "jobs/*/files",
                        Ability.SEE_SITE,
                        call -> call.reply(call.desk().jobs().outputs(jobId(call)))),
                Route.of("GET", "jobs/*/files/*", Ability.SEE_SITE, this::output, "skip", "attempt"),
                Route.of(
                        "GET",
                        "locks",
                        Ability.SEE_SITE,
                        call -> call.reply(call.desk().jobs().locks())));
    }

    private void submit(Call call) throws IOException {
        call.reply(call.desk().jobs().submit(submission(call), call.upload(Deck.MAX_BYTES)));
    }

    private void check(Call call) throws IOException {
        call.reply(call.desk().jobs().check(submission(call), call.upload(Deck.MAX_BYTES)));
    }

    private static Submission submission(Call call) {
        Target target = call.target();
        return new Submission(
                Objects.requireNonNullElse(target.text("file"), "-"),
                Objects.requireNonNullElse(target.upper("owner"), Submission.ownerFor(call.caller())),
                Submission.symbolsOf(target.all("set")),
                target.text("key"),
                null);
    }

    private void list(Call call) throws IOException {
        Target target = call.target();
        call.reply(call.desk()
                .jobs()
                .list(new JobFilter(
                        target.upper("name"),
                        target.upper("owner"),
                        target.upper("class"),
                        target.choice("status", JobInfo.Status.class),
                        target.upper("after"),
                        (int) target.number("limit", JobFilter.LARGEST_PAGE, 1, JobFilter.LARGEST_PAGE))));
    }

    private void await(Call call) throws IOException, InterruptedException {
        long longest = LONGEST_WAIT.toMillis();
        long millis = Math.min(longest, call.target().number("timeout-ms", longest, 0, Long.MAX_VALUE));
        List<String> ids = jobIds(call);
        boolean mayBlock = waits.tryAcquire();
        try {
            call.reply(call.desk().jobs().await(ids, Duration.ofMillis(mayBlock ? millis : 0)));
        } finally {
            if (mayBlock) {
                waits.release();
            }
        }
    }

    private void restart(Call call) throws IOException {
        call.reply(call.desk().jobs().restart(jobId(call), call.target().upper("step")));
    }

    private void change(Call call) throws IOException {
        Integer priority = call.target().integer("priority", 0, JobAction.HIGHEST_PRIORITY);
        call.reply(call.desk().jobs().change(jobId(call), call.target().upper("class"), priority));
    }

    private void output(Call call) throws IOException {
        long skipped = call.target().number("skip", 0, 0, Long.MAX_VALUE);
        Integer attempt = call.target().integer("attempt", 1, Integer.MAX_VALUE);
        call.reply(
                Call.TEXT, out -> call.desk().jobs().copyOutput(jobId(call), call.argument(1), attempt, skipped, out));
    }

    private static String jobId(Call call) {
        return call.upperArgument(0);
    }

    private static List<String> jobIds(Call call) throws IOException {
        String expected = "a JSON array of job ids";
        String[] ids = call.json(String[].class, LARGEST_ID_LIST, expected);
        if (Arrays.asList(ids).contains(null)) {
            throw ApiException.badInput("the body must be " + expected);
        }
        return Arrays.stream(ids).map(id -> id.toUpperCase(Locale.ROOT)).toList();
    }
}
