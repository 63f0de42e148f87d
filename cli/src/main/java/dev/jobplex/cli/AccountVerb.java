package dev.jobplex.cli;

import java.io.IOException;
import picocli.CommandLine.Mixin;

/** A command about users, tokens or rules. With no member running, one that runs no jobs is started meanwhile. */
abstract class AccountVerb implements Verb {
    static final String HOSTING_HELP = "With no member running, one that runs no jobs is started meanwhile.";

    @Mixin
    JsonOption json;

    /** What to print, with --json and without. */
    record Result(Object value, String text) {}

    abstract Result perform(Session session, Terminal terminal) throws IOException, InterruptedException;

    @Override
    public final int run(Context context) throws IOException, InterruptedException {
        Terminal terminal = context.terminal();
        try (Session session = Session.forDatasets(context)) {
            Result result = perform(session, terminal);
            if (json.wanted) {
                terminal.printJson(result.value());
            } else {
                terminal.println(result.text());
            }
            terminal.flush();
        }
        return Exit.SUCCESS;
    }
}
