package dev.jobplex.cli;

import dev.jobplex.member.api.PlexMember;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "List every member that has joined, and its state.")
final class MembersCommand implements Verb {
    @Mixin
    JsonOption json;

    @Override
    public int run(Context context) throws IOException, InterruptedException {
        List<PlexMember> members;
        try (Session session = Session.withRunningMember(context)) {
            members = fetch(session);
        }
        Terminal terminal = context.terminal();
        if (json.wanted) {
            terminal.printJson(members);
            return Exit.SUCCESS;
        }
        var table = new Table("NAME", "STATE", "JOBS", "INITIATORS", "ENVIRONMENTS", "HOST", "PID", "VERSION", "SINCE");
        for (PlexMember member : members) {
            table.add(
                    member.name(),
                    member.state(),
                    member.jobs(),
                    member.initiators(),
                    member.environments().isEmpty() ? null : String.join(",", member.environments()),
                    member.host(),
                    member.pid(),
                    member.version(),
                    Words.localTime(member.since()));
        }
        terminal.println(table.toString());
        for (PlexMember member : members) {
            if (member.state() == PlexMember.State.LOST && member.reason() != null) {
                terminal.println(member.name() + " was lost: " + member.reason());
            }
        }
        return Exit.SUCCESS;
    }

    static List<PlexMember> fetch(Session session) throws IOException, InterruptedException {
        return List.of(session.call(Request.of("GET", "members"), PlexMember[].class));
    }
}
