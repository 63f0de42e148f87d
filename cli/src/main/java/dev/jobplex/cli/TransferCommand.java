package dev.jobplex.cli;

import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.ApiException.Kind;
import dev.jobplex.store.DiskFullException;
import dev.jobplex.store.StoreException;
import dev.jobplex.store.TransferException;
import dev.jobplex.store.TransferSummary;
import java.io.IOException;
import picocli.CommandLine.Mixin;

/** What backup, restore and migrate share: they use databases and disks themselves, and report alike. */
abstract class TransferCommand implements Verb {
    @Mixin
    JsonOption json;

    abstract int transfer(Context context) throws IOException, InterruptedException;

    /** What this command writes to, for the message about a full disk. */
    abstract String destination();

    @Override
    public final int run(Context context) throws IOException, InterruptedException {
        try {
            return transfer(context);
        } catch (TransferException e) {
            throw new ApiException(e.isUnusableBackup() ? Kind.BAD_INPUT : Kind.CONFLICT, Exit.message(e), e);
        } catch (IOException | StoreException e) {
            if (DiskFullException.caused(e)) {
                throw new ApiException(Kind.DISK_FULL, "the disk that holds " + destination() + " is full", e);
            }
            if (e instanceof StoreException) {
                throw new ApiException(Kind.INTERNAL, String.valueOf(e.getMessage()), e);
            }
            throw e;
        }
    }

    void report(Terminal terminal, String headline, TransferSummary summary) throws IOException {
        if (json.wanted) {
            terminal.printJson(summary);
        } else {
            terminal.println(headline);
            terminal.println("as of            " + Words.localTime(summary.taken()));
            terminal.println("jobs             " + summary.jobs());
            terminal.println("catalog entries  " + summary.entries());
            terminal.println("data files       " + summary.files() + " (" + summary.bytes() + " bytes), "
                    + summary.copied() + " copied");
        }
        terminal.flush();
    }
}
