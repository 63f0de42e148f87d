package dev.jobplex.cli;

import dev.jobplex.member.api.LockInfo;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Show which jobs hold each lock and which wait for it.")
final class LocksCommand implements Verb {
    @Mixin
    JsonOption json;

    @Override
    public int run(Context context) throws IOException {
        LockInfo[] locks = context.member().call(Request.of("GET", "locks"), LockInfo[].class);
        if (json.wanted) {
            context.terminal().printJson(locks);
            return Exit.SUCCESS;
        }
        var table = new Table("QNAME", "RNAME", "SCOPE", "MODE", "JOBID", "JOBNAME", "MEMBER", "STATE");
        for (LockInfo lock : locks) {
            String behind = lock.blockedBy().isEmpty() ? "" : " for " + String.join(", ", lock.blockedBy());
            table.add(
                    lock.qname(),
                    lock.rname(),
                    lock.scope(),
                    lock.mode(),
                    lock.jobid(),
                    lock.jobname(),
                    lock.member(),
                    lock.state() + behind);
        }
        context.terminal().println(table.toString());
        return Exit.SUCCESS;
    }
}
