package dev.jobplex.cli;

import dev.jobplex.member.ProcessIdentity;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.MemberInfo;
import dev.jobplex.member.api.MemberService;
import dev.jobplex.programs.Programs;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Ends members of a local cluster, whatever state they are in, and with them their steps' processes. */
final class Shutdown {
    private static final Duration POLL = Duration.ofMillis(25);
    private static final Duration QUIET = Duration.ofSeconds(3);
    private static final Duration CHECK = Duration.ofSeconds(1);
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(15);

    private final Terminal terminal;
    private final MemberService.Stop how;

    Shutdown(Terminal terminal, MemberService.Stop how) {
        this.terminal = terminal;
        this.how = how;
    }

    /** Does not wait. A frozen member is thawed, so that it can end its steps itself. */
    void ask(List<Daemon> members) throws IOException, InterruptedException {
        for (Daemon member : members) {
            member.thaw();
            Optional<ProcessHandle> process = member.process().flatMap(ProcessIdentity::handle);
            Optional<Endpoint> endpoint = member.endpoint();
            if (how == MemberService.Stop.NOW && endpoint.isPresent()) {
                interrupt(endpoint.get());
            } else {
                // SIGTERM drains it.
                process.ifPresent(ProcessHandle::destroy);
            }
        }
    }

    private void interrupt(Endpoint member) {
        try {
            Request stop = Request.of("POST", "member", "stop").with("how", how);
            new Connection(Roster.among(() -> List.of(member), "")).call(stop.twiceIsHarmless(), MemberInfo.class);
        } catch (ApiException | Unreachable e) {
            // It is ending already, or will be killed for not ending.
        }
    }

    void end(List<Daemon> members) throws IOException, InterruptedException {
        ask(members);
        long start = System.nanoTime();
        boolean told = how == MemberService.Stop.NOW;
        for (Daemon member : members) {
            // A draining member was not asked while the ones before it ended, so that time is no silence.
            long heard = how == MemberService.Stop.DRAIN ? System.nanoTime() : start;
            while (member.isRunning()) {
                if (!told && System.nanoTime() - start > QUIET.toNanos()) {
                    told = true;
                    terminal.note("Waiting for running jobs to end; the same command with --now interrupts them.");
                }
                long silence = System.nanoTime() - heard;
                if (silence > CHECK.toNanos() && how == MemberService.Stop.DRAIN && answers(member)) {
                    heard = System.nanoTime();
                } else if (silence > LONGEST_SILENCE.toNanos()) {
                    terminal.warn(member.name() + " does not stop, and is killed");
                    member.kill();
                }
                Thread.sleep(POLL.toMillis());
            }
            endOrphans(member);
        }
    }

    private static boolean answers(Daemon member) throws IOException {
        return member.endpoint()
                .filter(endpoint -> endpoint.health(QUIET).compareTo(Endpoint.Health.SILENT) < 0)
                .isPresent();
    }

    /** A member that died has left its address, and perhaps its steps' processes. */
    private static void endOrphans(Daemon member) throws IOException {
        if (member.home().lastAddress().isPresent()) {
            try (var ignored = member.home().lock()) {
                new Programs(member.home().path().resolve("processes")).close();
            }
        }
    }
}
