package dev.jobplex.cli;

import dev.jobplex.member.Home;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.MemberInfo;
import dev.jobplex.member.api.MemberService;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = {"Stop the member.", "Running jobs finish first, and queued ones stay in the spool."})
final class StopCommand implements Verb {
    private static final Duration POLL = Duration.ofMillis(25);
    private static final Duration QUIET = Duration.ofSeconds(3);

    @Mixin
    NowOption now;

    @Override
    public int run(Context context) throws IOException, InterruptedException {
        if (context.hasSeveralMembers()) {
            throw ApiException.badInput(
                    context.isRemote()
                            ? "stop ends one member, so it takes one URL"
                            : context.home().path() + " holds a local cluster; stop it with 'jobplex cluster down',"
                                    + " or one member with 'jobplex cluster stop MEMBER'");
        }
        Connection member = context.member();
        Optional<Home.Address> address =
                context.isRemote() ? Optional.empty() : context.home().address();
        MemberService.Stop how = now.how();
        try {
            member.call(Request.of("POST", "member", "stop").with("how", how), MemberInfo.class);
        } catch (ApiException e) {
            if (e.kind() != ApiException.Kind.STOPPING) {
                throw e;
            }
        }
        for (Duration waited = Duration.ZERO; ; waited = waited.plus(POLL)) {
            if (address.isPresent() ? !context.home().address().equals(address) : !answers(member)) {
                return Exit.SUCCESS;
            }
            if (waited.equals(QUIET) && how == MemberService.Stop.DRAIN) {
                context.terminal().note("Waiting for running jobs to end; 'jobplex stop --now' interrupts them.");
            }
            Thread.sleep(POLL.toMillis());
        }
    }

    private static boolean answers(Connection member) {
        try {
            member.call(Request.of("GET", "member"), MemberInfo.class);
            return true;
        } catch (ApiException e) {
            return e.kind() == ApiException.Kind.STOPPING;
        } catch (Unreachable gone) {
            return false;
        }
    }
}
