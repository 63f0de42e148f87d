package dev.jobplex.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jobplex.member.api.FlowInfo;
import dev.jobplex.member.api.JobInfo;
import dev.jobplex.member.api.Json;
import java.io.IOException;
import java.util.Optional;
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
        Connection member = context.member();
        JobInfo job = member.call(Request.of("GET", "jobs", jobId), JobInfo.class);
        Optional<FlowInfo> flow = FlowText.of(job, member);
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
        terminal.println("  submitted " + Words.localTime(job.submitted()) + Words.andWhen("started", job.started())
                + Words.andWhen("ended", job.ended()));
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

    private static String node(String relation, @Nullable String site, @Nullable String idThere) {
        return site == null ? "" : ", " + relation + " " + site + (idThere == null ? "" : " as " + idThere);
    }
}
