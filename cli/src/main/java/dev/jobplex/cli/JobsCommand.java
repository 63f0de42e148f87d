package dev.jobplex.cli;

import dev.jobplex.member.api.JobFilter;
import dev.jobplex.member.api.JobInfo;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "List the jobs in the spool.")
final class JobsCommand implements Verb {
    @Option(names = "--name", paramLabel = "PATTERN", description = "A job name; * is any characters, %% is one.")
    @Nullable
    String name;

    @Option(names = "--owner", paramLabel = "USER", description = "Only this user's jobs.")
    @Nullable
    String owner;

    @Option(names = "--class", paramLabel = "CLASS", description = "Only jobs of this class.")
    @Nullable
    String jobClass;

    @Option(names = "--status", paramLabel = "STATUS", description = "INPUT, ACTIVE or OUTPUT.")
    JobInfo.@Nullable Status status;

    @Mixin
    JsonOption json;

    @Override
    public int run(Context context) throws IOException {
        Connection member = context.member();
        Request request = Request.of("GET", "jobs")
                .with("name", name)
                .with("owner", owner)
                .with("class", jobClass)
                .with("status", status);
        var listing = new Listing<JobInfo>(context.terminal(), json, JobText::table);
        List<JobInfo> page = List.of();
        do {
            String after = page.isEmpty() ? null : page.get(page.size() - 1).jobid();
            page = List.of(member.call(request.with("after", after), JobInfo[].class));
            listing.add(page);
        } while (page.size() >= JobFilter.LARGEST_PAGE);
        listing.end();
        return Exit.SUCCESS;
    }
}
