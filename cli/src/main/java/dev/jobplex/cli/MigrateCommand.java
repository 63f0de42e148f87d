package dev.jobplex.cli;

import dev.jobplex.store.Migration;
import dev.jobplex.store.Storage;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(
        description = "Move this machine's spool, catalog and data to the cluster that the settings name, or else to"
                + " the home's local cluster.")
final class MigrateCommand extends TransferCommand {
    @Override
    String destination() {
        return "the cluster's database or data folder";
    }

    @Override
    int transfer(Context context) throws IOException, InterruptedException {
        HeldStorage.requireOwnHome(context, "migrate");
        Terminal terminal = context.terminal();
        Migration.Done done;
        boolean local;
        try (HeldStorage cluster = HeldStorage.forMigrating(context);
                var progress = new Progress("migrate", 0, terminal)) {
            done = Migration.run(Storage.ofSingleMachine(context.home().path()), cluster.storage(), progress::advance);
            local = cluster.isLocalCluster();
        }
        report(terminal, "Moved to PostgreSQL", done.moved());
        terminal.note("The old spool is kept as " + done.kept() + ". "
                + (local ? "Start the cluster with 'jobplex cluster up --members 3'." : "The members may start now."));
        return Exit.SUCCESS;
    }
}
