package dev.jobplex.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Write a man page for each command.")
final class ManualCommand implements Verb {
    @Parameters(paramLabel = "DIR", description = "Where the pages go, such as ~/.local/share/man/man1.")
    Path folder;

    @Override
    public int run(Context context) throws IOException {
        Files.createDirectories(folder);
        for (CommandModel command : CommandModel.root(context).all()) {
            Files.writeString(folder.resolve(command.path("-") + ".1"), ManPage.of(command));
        }
        return Exit.SUCCESS;
    }
}
