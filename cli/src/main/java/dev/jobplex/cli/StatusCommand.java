package dev.jobplex.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jobplex.member.api.FlowInfo;
import dev.jobplex.member.api.JobInfo;
import dev.jobplex.member.api.Json;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(description = "Show one job, its steps, why it waits, and the rows of a running flow.")
final class StatusCommand implements Verb {
    @Parameters(paramLabel = "JOBID", description = "A job's id, in either case.")
    String jobId;

    @Mixin
    JsonOption json;

    @Override
    public int run(Context context) throws IOException {
        Terminal terminal = context.terminal();
        JobInfo job = context.member().call(Request.of("GET", "jobs", jobId), JobInfo.class);
        Optional<FlowInfo> flow = FlowText.of(job, context.member());
        if (json.wanted) {
            ObjectNode fields = Json.MAPPER.valueToTree(job);
            flow.ifPresent(running -> fields.putPOJO("flow", running));
            terminal.printJson(fields);
            return Exit.SUCCESS;
        }
        terminal.println(JobText.line(job));
        terminal.println("  owner " + job.owner() + ", class " + job.jobClass() + ", priority " + job.priority()
                + (job.execMember() == null ? "" : ", on " + job.execMember())
                + node("at", job.execNode(), job.execJobid()) + node("from", job.originNode(), job.originJobid()));
        terminal.println(
                "  submitted " + local(job.submitted()) + time("started", job.started()) + time("ended", job.ended()));
        if (job.group() != null) {
            terminal.println((job.logsGroup() ? "  logs" : "  in") + " the job group "
                    + job.group().name() + "; see 'jobplex group " + job.group().jobid() + "'");
        }
        if (!job.steps().isEmpty()) {
            terminal.println(JobText.steps(job));
        }
        if (flow.isPresent()) {
            terminal.println(FlowText.tables(flow.get()));
        }
        for (String diagnostic : job.diagnostics()) {
            terminal.println(diagnostic);
        }
        return Exit.SUCCESS;
    }

    static String local(Instant time) {
        // ZoneId would search every jar for providers of zone rules.
        var offset = ZoneOffset.ofTotalSeconds(TimeZone.getDefault().getOffset(time.toEpochMilli()) / 1000);
        return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss").format(time.atOffset(offset));
    }

    private static String node(String relation, @Nullable String site, @Nullable String idThere) {
        return site == null ? "" : ", " + relation + " " + site + (idThere == null ? "" : " as " + idThere);
    }

    static String time(String event, @Nullable Instant time) {
        return time == null ? "" : ", " + event + " " + local(time);
    }
}
