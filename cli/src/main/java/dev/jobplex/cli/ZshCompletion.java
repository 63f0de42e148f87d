package dev.jobplex.cli;

import dev.jobplex.records.ShellWord;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Model.OptionSpec;

/** Writes a function of zsh's completion system for each command. The script may be sourced, or put on the fpath. */
final class ZshCompletion {
    private static final String SCRIPT = """
            #compdef jobplex

            %sif [[ $funcstack[1] == _jobplex ]]; then _jobplex "$@"; else compdef _jobplex jobplex; fi
            """;
    private static final String LEAF = """
            _%s() {
                _arguments -S %s
            }

            """;
    private static final String BRANCH = """
            _%1$s() {
                local curcontext=$curcontext state state_descr line
                local -A opt_args
                local -a verbs=(%3$s)
                _arguments -C %2$s '1: :{_describe command verbs}' '*:: :->below' && return
                [[ $state == below ]] && (( $+functions[_%1$s_$words[1]] )) && _%1$s_$words[1]
            }

            """;

    private ZshCompletion() {}

    static String script(CommandModel root) {
        return SCRIPT.formatted(root.all().stream().map(ZshCompletion::function).collect(Collectors.joining()));
    }

    private static String function(CommandModel command) {
        List<String> arguments = new ArrayList<>();
        for (OptionSpec option : command.options()) {
            for (String name : option.names()) {
                arguments.add(argument(option, name));
            }
        }
        if (command.subcommands().isEmpty()) {
            arguments.add("*: :" + action(command.takesFiles(), command.operandChoices()));
            return LEAF.formatted(command.path("_"), quoted(arguments, " \\\n        "));
        }
        List<String> verbs = command.subcommands().stream()
                .map(below -> below.spec().name() + ":" + below.summary())
                .toList();
        return BRANCH.formatted(command.path("_"), quoted(arguments, " \\\n        "), quoted(verbs, "\n        "));
    }

    private static String argument(OptionSpec option, String name) {
        String start = (option.isMultiValue() ? "*" : "") + name;
        String help = "[" + escaped(CommandModel.firstSentence(option.description())) + "]";
        if (!CommandModel.takesValue(option)) {
            return start + help;
        }
        return start + "=" + help + ":" + escaped(option.paramLabel()) + ":"
                + action(CommandModel.isFile(option), CommandModel.choices(option));
    }

    private static String action(boolean files, List<String> choices) {
        if (files) {
            return "_files";
        }
        return choices.isEmpty() ? " " : "(" + String.join(" ", choices) + ")";
    }

    private static String escaped(String text) {
        return text.replaceAll("[\\[\\]:\\\\]", "\\\\$0");
    }

    private static String quoted(List<String> words, String separator) {
        return words.stream().map(ShellWord::of).collect(Collectors.joining(separator));
    }
}
