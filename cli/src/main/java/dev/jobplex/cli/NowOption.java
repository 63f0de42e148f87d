package dev.jobplex.cli;

import dev.jobplex.member.api.MemberService;
import picocli.CommandLine.Option;

/** --now. */
final class NowOption {
    @Option(names = "--now", description = "Interrupt running steps; their work is rolled back.")
    boolean now;

    MemberService.Stop how() {
        return now ? MemberService.Stop.NOW : MemberService.Stop.DRAIN;
    }
}
