package dev.jobplex.cli;

import dev.jobplex.catalog.DatasetName;
import dev.jobplex.member.api.DatasetInfo;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "delete", description = "Delete a data set, a member, or a group that has no generations.")
final class DeleteCommand implements Verb {
    @Parameters(paramLabel = "DSN", description = DatasetCommand.NAME_HELP)
    String dsname;

    @Override
    public int run(Context context) throws IOException, InterruptedException {
        DatasetName name = DatasetCommand.parse(dsname);
        Request request = Request.of("DELETE", "datasets", name.toString());
        try (Session session = Session.forDatasets(context)) {
            DatasetInfo deleted = session.call(request, DatasetInfo.class);
            context.terminal().println((name.member() == null ? deleted.dsname() : name) + " deleted");
            context.terminal().flush();
        }
        return Exit.SUCCESS;
    }
}
