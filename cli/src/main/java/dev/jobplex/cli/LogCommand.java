package dev.jobplex.cli;

import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.Json;
import dev.jobplex.member.api.LogPage;
import dev.jobplex.spool.SystemLog;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Print the system log: the messages of all jobs and members, and each change with who made it.")
final class LogCommand implements Verb {
    private static final Duration FOLLOW_EVERY = Duration.ofMillis(500);

    /** An entry is dated before its transaction commits, and members' clocks differ, so following looks back this far. */
    private static final Duration LATE = Duration.ofSeconds(15);

    @Option(
            names = {"-n", "--last"},
            paramLabel = "N",
            description = "The last N entries (default: 100, or with --since all).")
    @Nullable
    Integer last;

    @Option(
            names = "--since",
            paramLabel = "TIME",
            description = "From a local time such as '2024-03-01 22:00', or from 90s, 15m, 12h or 7d ago.")
    @Nullable
    String since;

    @Option(names = "--until", paramLabel = "TIME", description = "Up to such a time.")
    @Nullable
    String until;

    @Option(names = "--job", paramLabel = "JOBID", description = "Only entries about this job.")
    @Nullable
    String job;

    @Option(names = "--member", paramLabel = "NAME", description = "Only entries of this member.")
    @Nullable
    String member;

    @Option(
            names = "--user",
            paramLabel = "USER",
            description = "Only what this user did; (owner) is the home folder's token.")
    @Nullable
    String user;

    @Option(names = "--kind", paramLabel = "KIND", split = ",", description = "Only these of ${COMPLETION-CANDIDATES}.")
    List<SystemLog.Kind> kinds = new ArrayList<>();

    @Option(names = "--find", paramLabel = "TEXT", description = "Only entries that have this text, in either case.")
    @Nullable
    String text;

    @Option(
            names = {"-f", "--follow"},
            description = "Go on printing new entries; with --json, an object a line.")
    boolean follow;

    @Mixin
    JsonOption json;

    private @Nullable Instant end;

    @Override
    public int run(Context context) throws IOException, InterruptedException {
        if (last != null && last < 0) {
            throw ApiException.badInput("--last takes a number that is not negative, not " + last);
        }
        if (follow && until != null) {
            throw ApiException.badInput("--follow has no end, so it does not go with --until");
        }
        Instant from = since == null ? null : time("--since", since);
        end = until == null ? null : time("--until", until);
        if (from != null && end != null && from.isAfter(end)) {
            throw ApiException.badInput("--since must be before --until");
        }
        try (Session session = follow ? Session.withRunningMember(context) : Session.forDatasets(context)) {
            var printer = new Printer(context.terminal());
            long after = start(session, from);
            after = printAfter(after, session, printer);
            while (follow) {
                Thread.sleep(FOLLOW_EVERY.toMillis());
                after = printAfter(after, session, printer);
            }
            printer.finish();
        }
        return Exit.SUCCESS;
    }

    /** The id behind which printing starts. */
    private long start(Session session, @Nullable Instant from) throws IOException, InterruptedException {
        long earliest = from == null ? 0 : SystemLog.firstIdAt(from);
        if (last == null && from != null) {
            return earliest;
        }
        // One more than is wanted, whose id is then the start.
        long wanted = Objects.requireNonNullElse(last, 100) + 1L;
        String before = null;
        while (true) {
            LogPage page =
                    page(session, request().with("before", before).with("limit", Math.min(wanted, LogPage.LARGEST)));
            wanted -= page.entries().size();
            if (wanted == 0) {
                return Math.max(earliest, id(page.entries().get(0)));
            }
            if (!page.more()) {
                return earliest;
            }
            before = page.entries().get(0).id();
        }
    }

    /** Prints what is new behind that id, and returns the id behind which to look next. */
    private long printAfter(long first, Session session, Printer printer) throws IOException, InterruptedException {
        LogPage page = pageAfter(first, session);
        // Were it by the last match's time, a rare match would have the whole log searched at each turn.
        long settled = Math.max(first, SystemLog.firstIdAt(page.now().minus(LATE)));
        while (true) {
            for (LogPage.Entry entry : page.entries()) {
                printer.printOnce(entry);
            }
            printer.forgetUpTo(settled);
            if (!page.more()) {
                return settled;
            }
            page = pageAfter(id(page.entries().get(page.entries().size() - 1)), session);
        }
    }

    private LogPage pageAfter(long id, Session session) throws IOException, InterruptedException {
        return page(session, request().with("after", id).with("limit", LogPage.LARGEST));
    }

    private Request request() {
        return Request.of("GET", "log")
                .with("until", end)
                .with("jobid", job)
                .with("member", member)
                .with("who", user)
                .with("text", text)
                .with(
                        "kind",
                        kinds.isEmpty() ? null : kinds.stream().map(Enum::name).collect(Collectors.joining(",")));
    }

    private static LogPage page(Session session, Request request) throws IOException, InterruptedException {
        return session.call(request, LogPage.class);
    }

    private static long id(LogPage.Entry entry) {
        return Long.parseLong(entry.id());
    }

    private static Instant time(String option, String given) {
        Matcher ago =
                Pattern.compile("([0-9]{1,4}) *([smhd])").matcher(given.strip().toLowerCase(Locale.ROOT));
        if (ago.matches()) {
            return Instant.now().minus(Amounts.wholeTime(ago));
        }
        String iso = given.strip().toUpperCase(Locale.ROOT).replace(' ', 'T');
        try {
            Instant time = DateTimeFormatter.ISO_DATE_TIME
                    .withZone(ZoneId.systemDefault())
                    .parse(iso.contains("T") ? iso : iso + "T00:00", Instant::from);
            if (SystemLog.covers(time)) {
                return time;
            }
        } catch (DateTimeParseException e) {
            throw ApiException.badInput(
                    option + " takes a time such as '2024-03-01 22:00' or 15m, not '" + given + "'");
        }
        throw ApiException.badInput(option + " takes a time in " + SystemLog.YEARS + ", not '" + given + "'");
    }

    /** Streams the entries, since a month of them may not fit in memory. */
    private final class Printer {
        private final Terminal terminal;
        private final Set<Long> printed = new HashSet<>();
        private boolean any;

        Printer(Terminal terminal) {
            this.terminal = terminal;
        }

        void printOnce(LogPage.Entry entry) throws IOException {
            if (!printed.add(id(entry))) {
                return;
            }
            if (json.wanted) {
                String inArray = any ? ", " : "[ ";
                terminal.println((follow ? "" : inArray) + Json.MAPPER.writeValueAsString(entry));
            } else {
                terminal.println(String.join("\n", entry.text(ZoneId.systemDefault())));
            }
            any = true;
        }

        void forgetUpTo(long id) throws IOException {
            printed.removeIf(each -> each <= id);
            terminal.flush();
        }

        void finish() throws IOException {
            if (json.wanted) {
                terminal.println(any ? "]" : "[]");
            }
        }
    }
}
