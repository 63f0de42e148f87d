package dev.jobplex.cli;

import dev.jobplex.member.api.MemberInfo;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Show the running member.")
final class InfoCommand implements Verb {
    @Mixin
    JsonOption json;

    @Override
    public int run(Context context) throws IOException {
        Terminal terminal = context.terminal();
        MemberInfo info = context.member().call(Request.of("GET", "member"), MemberInfo.class);
        if (json.wanted) {
            terminal.printJson(info);
            return Exit.SUCCESS;
        }
        terminal.println("name        " + info.name());
        terminal.println("state       " + info.state());
        terminal.println("pid         " + info.pid());
        terminal.println("url         " + info.url());
        if (info.site() != null) {
            terminal.println("site        " + info.site());
        }
        if (info.bus() != null) {
            terminal.println("bus         " + info.bus());
        }
        terminal.println("version     " + info.version());
        terminal.println("initiators  " + info.initiators());
        terminal.println("started     " + Words.localTime(info.started()));
        return Exit.SUCCESS;
    }
}
