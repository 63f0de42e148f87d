package dev.jobplex.cli;

import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Model.OptionSpec;

/** Writes fish's rules for each command. */
final class FishCompletion {
    private static final String START = """
            # Completes jobplex in fish.

            # Whether the line so far calls just this command.
            function __jobplex_calls
                set -l called jobplex
                for word in (commandline -opc)[2..]
                    contains -- "$called-$word" %s; and set called "$called-$word"
                end
                test $called = $argv[1]
            end

            complete -c jobplex -f
            """;

    private FishCompletion() {}

    static String script(CommandModel root) {
        var script = new StringBuilder(START.formatted(
                root.all().stream().map(command -> command.path("-")).collect(Collectors.joining(" "))));
        for (CommandModel command : root.all()) {
            String rule = "complete -c jobplex -n '__jobplex_calls " + command.path("-") + "'";
            for (CommandModel below : command.subcommands()) {
                script.append(rule + " -a " + below.spec().name() + " -d " + quoted(below.summary()) + "\n");
            }
            if (command.takesFiles() || !command.operandChoices().isEmpty()) {
                script.append(rule + values(command.takesFiles(), command.operandChoices()) + "\n");
            }
            command.options().forEach(option -> script.append(rule + option(option) + "\n"));
        }
        return script.toString();
    }

    private static String option(OptionSpec option) {
        var words = new StringBuilder();
        for (String name : option.names()) {
            words.append(name.startsWith("--") ? " -l " : name.length() == 2 ? " -s " : " -o ");
            words.append(name.replaceFirst("^-+", ""));
        }
        if (CommandModel.takesValue(option)) {
            words.append(" -r").append(values(CommandModel.isFile(option), CommandModel.choices(option)));
        }
        return words + " -d " + quoted(CommandModel.firstSentence(option.description()));
    }

    private static String values(boolean files, List<String> choices) {
        return (files ? " -F" : " -f") + (choices.isEmpty() ? "" : " -a " + quoted(String.join(" ", choices)));
    }

    private static String quoted(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }
}
