package dev.jobplex.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.OptionSpec;

/** Writes a table of what may follow each command and each option with a value, and a function that walks it. */
final class BashCompletion {
    private static final String SCRIPT = """
            # Completes jobplex in bash.

            # Sets words, options and files to what may follow $1. Fails if that is no command, nor an option with a value.
            _jobplex_after() {
                case $1 in
            %s        *) return 1 ;;
                esac
            }

            _jobplex() {
                local current=$2 command=jobplex option='' words='' options='' files='' word
                for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
                    if [[ -n $option ]]; then
                        [[ $word == = ]] || option=''
                    elif _jobplex_after "$command $word"; then
                        if [[ $word == -* ]]; then option=" $word"; else command+=" $word"; fi
                    fi
                done
                _jobplex_after "$command$option"
                if [[ $current == -* && -z $option ]]; then
                    words=$options
                elif [[ -n $files ]]; then
                    compopt -o default 2>/dev/null
                fi
                COMPREPLY=($(compgen -W "$words" -- "$current"))
            }

            complete -F _jobplex jobplex
            """;

    private BashCompletion() {}

    static String script(CommandModel root) {
        var table = new StringBuilder();
        for (CommandModel command : root.all()) {
            List<String> words = new ArrayList<>(command.operandChoices());
            command.subcommands().forEach(below -> words.add(below.spec().name()));
            List<String> options = command.options().stream()
                    .flatMap(option -> List.of(option.names()).stream())
                    .toList();
            table.append(row(command.path(" "), words, options, command.takesFiles()));
            for (OptionSpec option : command.options()) {
                if (CommandModel.takesValue(option)) {
                    for (String name : option.names()) {
                        String after = command.path(" ") + " " + name;
                        table.append(row(after, CommandModel.choices(option), List.of(), CommandModel.isFile(option)));
                    }
                }
            }
        }
        return SCRIPT.formatted(table);
    }

    private static String row(String after, List<String> words, List<String> options, boolean files) {
        return "        '%s') words='%s' options='%s' files=%s ;;\n"
                .formatted(after, String.join(" ", words), String.join(" ", options), files ? "yes" : "''");
    }
}
