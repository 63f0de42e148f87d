package dev.jobplex.cli;

import dev.jobplex.member.api.ApiException;
import dev.jobplex.store.Backup;
import dev.jobplex.store.TransferException;
import dev.jobplex.store.TransferSummary;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Load a backup into the home's empty spool and data folder, while no member runs.")
final class RestoreCommand extends TransferCommand {
    @Parameters(paramLabel = "DIR", description = "The backup's folder.")
    Path folder;

    @Option(names = "--check", description = "Only verify the backup, and exit with 1 if it cannot be restored.")
    boolean onlyCheck;

    @Option(names = "--local-cluster", description = "Create the database that 'cluster up' uses, and load that.")
    boolean localCluster;

    @Override
    String destination() {
        return "the spool or the data folder";
    }

    @Override
    int transfer(Context context) throws IOException, InterruptedException {
        if (onlyCheck) {
            return check(context.terminal());
        }
        HeldStorage.requireOwnHome(context, "restore");
        TransferSummary summary;
        try (Backup backup = Backup.open(folder);
                HeldStorage held = HeldStorage.forRestoring(context, localCluster);
                var progress = new Progress("restore", backup.bytes(), context.terminal())) {
            summary = backup.restore(held.storage(), progress::advance);
        }
        report(context.terminal(), "Restored " + folder, summary);
        return Exit.SUCCESS;
    }

    private int check(Terminal terminal) throws IOException {
        if (localCluster) {
            throw ApiException.badInput("--check loads nothing, so it does not go with --local-cluster");
        }
        TransferSummary summary;
        try (Backup backup = Backup.open(folder);
                var progress = new Progress("check", backup.bytes(), terminal)) {
            summary = backup.check(progress::advance);
        } catch (TransferException e) {
            Exit.report(e, terminal);
            return e.isUnusableBackup() ? Exit.FAILED : Exit.REFUSED;
        }
        report(terminal, "Verified " + folder, summary);
        return Exit.SUCCESS;
    }
}
