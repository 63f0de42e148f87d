package dev.jobplex.member.http;

import dev.jobplex.access.Ability;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.JobFilter;
import dev.jobplex.member.api.JobInfo;
import dev.jobplex.member.api.JobSearch;
import dev.jobplex.member.api.LogPage;
import dev.jobplex.member.api.OutputPage;
import dev.jobplex.spool.SystemLog;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the consoles read. */
final class ViewRoutes {
    private static final int USUAL_PAGE = 100;
    private static final int USUAL_LINES = 1000;
    private static final Duration USUAL_NIGHT = Duration.ofHours(12);

    List<Route> routes() {
        Ability see = Ability.SEE_SITE;
        return List.of(
                Route.of(
                        "GET",
                        "search",
                        see,
                        this::search,
                        "text",
                        "name",
                        "owner",
                        "class",
                        "member",
                        "state",
                        "failed",
                        "output",
                        "order",
                        "from",
                        "limit"),
                Route.of(
                        "GET",
                        "summary",
                        see,
                        call -> call.reply(call.desk().views().summary())),
                Route.of(
                        "GET",
                        "waits",
                        see,
                        call -> call.reply(call.desk().views().waits())),
                Route.of("GET", "timeline", see, this::timeline, "from", "to"),
                Route.of(
                        "GET", "log", see, this::log, "after", "before", "since", "until", "jobid", "member", "who",
                        "text", "kind", "limit"),
                Route.of("GET", "jobs/*/jcl", see, this::jcl),
                Route.of("GET", "jobs/*/files/*/lines", see, this::lines, "skip", "attempt", "limit"));
    }

    private void search(Call call) throws IOException {
        Target target = call.target();
        call.reply(call.desk()
                .views()
                .search(new JobSearch(
                        target.upper("text"),
                        target.upper("name"),
                        target.upper("owner"),
                        target.upper("class"),
                        target.upper("member"),
                        target.choices("state", JobInfo.State.class),
                        target.flag("failed"),
                        target.choice("output", JobSearch.Output.class),
                        Objects.requireNonNullElse(
                                target.choice("order", JobSearch.Order.class), JobSearch.Order.NEWEST),
                        target.upper("from"),
                        (int) target.number("limit", USUAL_PAGE, 1, JobFilter.LARGEST_PAGE))));
    }

    private void timeline(Call call) throws IOException {
        Instant to = call.target().time("to").orElseGet(Instant::now);
        Instant from = call.target().time("from").orElse(to.minus(USUAL_NIGHT));
        if (!from.isBefore(to)) {
            throw ApiException.badInput("from must be before to");
        }
        call.reply(call.desk().views().timeline(from, to));
    }

    private void log(Call call) throws IOException {
        Target target = call.target();
        call.reply(call.desk()
                .views()
                .log(new LogPage.Query(
                        bound(target, "after", "since"),
                        bound(target, "before", "until"),
                        target.upper("jobid"),
                        target.upper("member"),
                        target.upper("who"),
                        target.text("text"),
                        target.choices("kind", SystemLog.Kind.class),
                        (int) target.number("limit", USUAL_PAGE, 1, LogPage.LARGEST))));
    }

    /** An entry's id counts before a time, so that a client can keep its time while it turns pages. */
    private static @Nullable Long bound(Target target, String id, String time) {
        Long given = target.number(id, 0, Long.MAX_VALUE);
        return given != null
                ? given
                : target.time(time).map(SystemLog::firstIdAt).orElse(null);
    }

    private void jcl(Call call) throws IOException {
        call.replyLines(call.desk().views().jcl(call.upperArgument(0)));
    }

    private void lines(Call call) throws IOException {
        Long skipped = call.target().number("skip", 0, Long.MAX_VALUE);
        Integer attempt = call.target().integer("attempt", 1, Integer.MAX_VALUE);
        int limit = (int) call.target().number("limit", USUAL_LINES, 1, OutputPage.MOST_LINES);
        call.reply(call.desk().views().output(call.upperArgument(0), call.argument(1), attempt, skipped, limit));
    }
}
