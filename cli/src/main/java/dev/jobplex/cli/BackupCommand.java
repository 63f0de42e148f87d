package dev.jobplex.cli;

import dev.jobplex.member.api.ApiException;
import dev.jobplex.store.BackupWriter;
import dev.jobplex.store.TransferSummary;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Copy spool, catalog and data to a folder as one consistent set, while jobs run.")
final class BackupCommand extends TransferCommand {
    /** Nobody watches a nightly backup wait for a member that cannot serve. */
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    @Parameters(
            paramLabel = "DIR",
            description = "A new or empty folder, or one whose backup this replaces, copying only new data files.")
    Path folder;

    @Override
    String destination() {
        return folder.toString();
    }

    @Override
    int transfer(Context context) throws IOException, InterruptedException {
        if (folder.toString().equals("-")) {
            throw ApiException.badInput("a backup is a folder, so it cannot go to standard output");
        }
        TransferSummary summary;
        try (var progress = new Progress("backup", 0, context.terminal());
                BackupWriter writer = BackupWriter.open(folder, progress::advance)) {
            summary = context.findMember().isPresent() ? throughMember(context, writer) : directly(context, writer);
        }
        report(context.terminal(), "Backed up to " + folder, summary);
        return Exit.SUCCESS;
    }

    private static TransferSummary throughMember(Context context, BackupWriter writer)
            throws IOException, InterruptedException {
        byte[] known = String.join("\n", writer.known()).getBytes(StandardCharsets.ISO_8859_1);
        try (Session session = Session.withRunningMember(context)) {
            session.limitPatience(PATIENCE);
            return session.repeatable(member -> {
                try (InputStream stream =
                        member.stream(Request.of("POST", "backup").twiceIsHarmless(), known)) {
                    return writer.receive(stream);
                }
            });
        }
    }

    private static TransferSummary directly(Context context, BackupWriter writer)
            throws IOException, InterruptedException {
        try (HeldStorage held = HeldStorage.forReading(context)) {
            return writer.take(held.storage());
        }
    }
}
