package dev.jobplex.cli;

import dev.jobplex.member.api.GroupInfo;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "List the job groups: those that have not finished, and the latest others.")
final class GroupsCommand implements Verb {
    @Mixin
    JsonOption json;

    @Override
    public int run(Context context) throws IOException, InterruptedException {
        List<GroupInfo> groups;
        try (Session session = Session.forDatasets(context)) {
            groups = List.of(session.call(Request.of("GET", "groups"), GroupInfo[].class));
        }
        if (json.wanted) {
            context.terminal().printJson(groups);
        } else {
            context.terminal().println(GroupText.table(groups));
        }
        return Exit.SUCCESS;
    }
}
