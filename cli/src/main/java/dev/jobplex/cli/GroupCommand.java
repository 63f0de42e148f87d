package dev.jobplex.cli;

import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.GroupInfo;
import dev.jobplex.member.api.GroupOutline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Show a job group: each job's state, and what it waits for.",
            "Its id is a job's, so wait, output, hold, release, cancel, restart and purge take it too."
        })
final class GroupCommand implements Verb {
    @Parameters(paramLabel = "ID|NAME", description = "A group's id, or the name of the newest such group.")
    String idOrName;

    @Option(
            names = "--state",
            split = ",",
            paramLabel = "STATE",
            description = "Only jobs in these states: ${COMPLETION-CANDIDATES}.")
    List<GroupInfo.JobState> states = new ArrayList<>();

    @Mixin
    JsonOption json;

    @Override
    public int run(Context context) throws IOException, InterruptedException {
        Terminal terminal = context.terminal();
        if (json.wanted && !states.isEmpty()) {
            throw ApiException.badInput("--json gives the whole graph, so it takes no --state");
        }
        GroupInfo group;
        List<String> advice;
        try (Session session = Session.forDatasets(context)) {
            group = session.call(Request.of("GET", "groups", idOrName), GroupInfo.class);
            advice = session.isHosting() ? GroupText.adviceWithNoMember(group) : GroupText.advice(group);
        }
        if (json.wanted) {
            terminal.printJson(group);
            return Exit.SUCCESS;
        }
        terminal.println(GroupText.line(group));
        if (group.reason() != null) {
            terminal.println("  " + group.reason());
        }
        terminal.println("  owner " + group.owner() + ", ONERROR=" + group.onerror()
                + (group.retcode() == null ? "" : ", " + group.retcode()));
        terminal.println("  submitted " + Words.localTime(group.submitted()) + Words.andWhen("started", group.started())
                + Words.andWhen("ended", group.ended()));
        terminal.println(GroupText.jobs(GroupOutline.of(group).stream()
                .filter(row -> states.isEmpty() || states.contains(row.job().state()))
                .toList()));
        terminal.flush();
        advice.forEach(terminal::note);
        return Exit.SUCCESS;
    }
}
