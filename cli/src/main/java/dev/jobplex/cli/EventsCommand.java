package dev.jobplex.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.EventPage;
import dev.jobplex.records.Printable;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Follow the events of jobs, steps, locks and members, and NOTIFY's messages, as they happen.")
final class EventsCommand implements Verb {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss.SS", Locale.ROOT);

    @Parameters(
            paramLabel = "PATTERN",
            description = "Subjects such as 'job/PAYROLL/*/ended' or 'step/...'. With a slash in front they may be"
                    + " another site's: '/jobplex/*/job/...' (default: all of this site).")
    List<String> patterns = new ArrayList<>();

    @Option(
            names = "--type",
            paramLabel = "TYPE",
            split = ",",
            description = "Only these types, such as job.ended, or kinds: job, step, lock, member, link, site, notify.")
    List<String> types = new ArrayList<>();

    @Option(
            names = "--job",
            paramLabel = "JOB",
            split = ",",
            description = "Only events of these jobs, by id or by name with * and ?.")
    List<String> jobs = new ArrayList<>();

    @Option(names = "--owner", paramLabel = "USER", split = ",", description = "Only events of these users' jobs.")
    List<String> owners = new ArrayList<>();

    @Option(names = "--count", paramLabel = "N", description = "End after N events.")
    @Nullable
    Long count;

    @Option(
            names = "--timeout",
            paramLabel = "S",
            description = "End after this many seconds; with --count, exit 1 if fewer events have come.")
    @Nullable
    Double timeout;

    @Option(names = "--json", description = "Print each event as JSON, an object a line.")
    boolean json;

    @Override
    public int run(Context context) throws IOException, InterruptedException {
        if (count != null && count < 1) {
            throw ApiException.badInput("--count must be 1 or more, not " + count);
        }
        long allowed = Amounts.timeoutNanos(timeout);
        Terminal terminal = context.terminal();
        var follower = new EventFollower(context, request());
        terminal.note("Listening for events.");
        long began = System.nanoTime();

        long wanted = count == null ? Long.MAX_VALUE : count;
        long printed = 0;
        for (long left = allowed; left > 0 && printed < wanted; left = allowed - (System.nanoTime() - began)) {
            int limit = (int) Math.min(EventPage.LARGEST, wanted - printed);
            for (JsonNode event : follower.next(limit, Duration.ofNanos(left))) {
                terminal.println(json ? event.toString() : line(event));
                printed++;
            }
            terminal.flush();
        }
        if (count != null && printed < wanted) {
            terminal.note("jobplex: the time is up after " + printed + " of " + wanted + " events");
            return Exit.FAILED;
        }
        return Exit.SUCCESS;
    }

    private Request request() {
        return Request.of("GET", "events")
                .withEach("pattern", patterns)
                .with("type", listed(types))
                .with("job", listed(jobs))
                .with("owner", listed(owners));
    }

    private static @Nullable String listed(List<String> values) {
        return values.isEmpty() ? null : String.join(",", values);
    }

    private static String line(JsonNode event) {
        return Printable.of("%s %-11s %-15s %s%s"
                .formatted(
                        local(event.path("time").asText()),
                        event.path("site").asText() + "." + event.path("member").asText(),
                        event.path("type").asText(),
                        event.has("to-user") ? "to " + event.path("to-user").asText() + ": " : "",
                        event.path("text").asText()));
    }

    private static String local(String time) {
        try {
            return TIME.format(Instant.parse(time).atZone(ZoneId.systemDefault()));
        } catch (DateTimeParseException notOfAMember) {
            return time;
        }
    }
}
