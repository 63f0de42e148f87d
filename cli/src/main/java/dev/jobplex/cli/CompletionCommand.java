package dev.jobplex.cli;

import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Print the script with which a shell completes commands and options.")
final class CompletionCommand implements Verb {
    enum Shell {
        BASH,
        ZSH,
        FISH
    }

    @Parameters(paramLabel = "SHELL", description = "One of bash, zsh and fish.")
    Shell shell;

    @Override
    public int run(Context context) throws IOException {
        CommandModel root = CommandModel.root(context);
        String script = switch (shell) {
            case BASH -> BashCompletion.script(root);
            case ZSH -> ZshCompletion.script(root);
            case FISH -> FishCompletion.script(root);
        };
        context.terminal().println(script.stripTrailing());
        return Exit.SUCCESS;
    }
}
