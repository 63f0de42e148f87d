package dev.jobplex.cli;

import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.MemberInfo;
import dev.jobplex.member.api.PlexMember;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Takes a member out of service, or puts it back. */
abstract class DrainCommand implements Verb {
    private static final Duration POLL = Duration.ofMillis(250);

    @Parameters(
            arity = "0..1",
            paramLabel = "MEMBER",
            description = "Any member of the cluster (default: the one of the home folder or --url).")
    @Nullable
    String name;

    @Mixin
    JsonOption json;

    abstract PlexMember change(String member, Session session, Terminal terminal)
            throws IOException, InterruptedException;

    @Override
    public int run(Context context) throws IOException, InterruptedException {
        try (Session session = Session.withRunningMember(context)) {
            String chosen = name != null ? name.toUpperCase(Locale.ROOT) : ownName(context, session);
            PlexMember member = change(chosen, session, context.terminal());
            if (json.wanted) {
                context.terminal().printJson(member);
            } else {
                context.terminal().println(line(member));
            }
        }
        return Exit.SUCCESS;
    }

    private static String ownName(Context context, Session session) throws IOException, InterruptedException {
        if (context.hasSeveralMembers()) {
            List<String> names =
                    MembersCommand.fetch(session).stream().map(PlexMember::name).toList();
            if (names.size() > 1) {
                throw ApiException.badInput("name one of the members: " + String.join(", ", names));
            }
        }
        return session.call(Request.of("GET", "member"), MemberInfo.class).name();
    }

    private static String line(PlexMember member) {
        String jobs = member.jobs() == 1 ? "1 job has" : member.jobs() + " jobs have";
        boolean busy = member.state() == PlexMember.State.DRAINING && member.jobs() > 0;
        return member.name() + " " + member.state() + (busy ? " - " + jobs + " yet to end" : "");
    }

    private static PlexMember post(String name, String action, Session session)
            throws IOException, InterruptedException {
        Request request = Request.of("POST", "members", name, action).twiceIsHarmless();
        return session.call(request, PlexMember.class);
    }

    @Command(
            description = {
                "Let a member's running jobs end, and give it no more.",
                "It goes on answering commands, and stays drained until 'resume', even if it restarts."
            })
    static final class Drain extends DrainCommand {
        @Option(names = "--wait", description = "Return once its last job has ended.")
        boolean wait;

        @Override
        PlexMember change(String name, Session session, Terminal terminal) throws IOException, InterruptedException {
            PlexMember member = post(name, "drain", session);
            if (!wait || member.state() != PlexMember.State.DRAINING) {
                return member;
            }
            terminal.note(line(member));
            while (member.state() == PlexMember.State.DRAINING) {
                Thread.sleep(POLL.toMillis());
                member = MembersCommand.fetch(session).stream()
                        .filter(listed -> listed.name().equals(name))
                        .findFirst()
                        .orElseThrow(() -> ApiException.conflict(name + " is no longer in the cluster"));
            }
            return switch (member.state()) {
                case ACTIVE -> throw ApiException.conflict(name + " was resumed before it had drained");
                case LOST -> throw ApiException.conflict(name + " was lost before it had drained: " + member.reason());
                case DRAINING, DRAINED, STOPPED -> member;
            };
        }
    }

    @Command(description = "Let a drained member take jobs again.")
    static final class Resume extends DrainCommand {
        @Override
        PlexMember change(String name, Session session, Terminal terminal) throws IOException, InterruptedException {
            return post(name, "resume", session);
        }
    }
}
