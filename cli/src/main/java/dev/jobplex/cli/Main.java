package dev.jobplex.cli;

import dev.jobplex.member.Home;
import dev.jobplex.member.Member;
import dev.jobplex.member.api.MemberOptions;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;

/** The jobplex command. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        var out = new FileOutputStream(FileDescriptor.out);
        var terminal = new Terminal(
                System.in,
                Boolean.getBoolean("jobplex.terminal.out") ? new PrintableStream(out) : out,
                new FileOutputStream(FileDescriptor.err),
                Boolean.getBoolean("jobplex.terminal"));
        int code = new Jobplex(terminal, System.getenv(), Main::host).execute(args);
        // From Java 21 on, System.exit searches every jar for a logger. With no other thread, returning does as well.
        if (code != Exit.SUCCESS || Thread.activeCount() > 1) {
            System.exit(code);
        }
    }

    static Host.Hosted host(Home home, MemberOptions options) throws IOException {
        Member member = Member.start(home, options);
        return new Host.Hosted() {
            @Override
            public void awaitStopped() throws InterruptedException {
                member.awaitStopped();
            }

            @Override
            public void close() {
                member.close();
            }
        };
    }
}
