package dev.jobplex.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** What Picocli knows of one command, as manual pages and completion scripts need it. */
record CommandModel(CommandSpec spec) {
    private static final Pattern FILE = Pattern.compile("FILE|DIR|FOLDER|SOURCE|CONFIG");
    private static final Pattern WORDS = Pattern.compile("[a-z]+(\\|[a-z]+)+");

    /** The command jobplex itself. */
    static CommandModel root(Context context) {
        return new CommandModel(new Jobplex(context.terminal(), context.environment(), context.host())
                .parser()
                .getCommandSpec());
    }

    /** This command, then all below it. */
    List<CommandModel> all() {
        return Stream.concat(Stream.of(this), subcommands().stream().flatMap(below -> below.all().stream()))
                .toList();
    }

    List<CommandModel> subcommands() {
        return spec.subcommands().values().stream()
                .distinct()
                .map(CommandLine::getCommandSpec)
                .filter(below -> !below.usageMessage().hidden())
                .map(CommandModel::new)
                .toList();
    }

    /** The words that call it, from "jobplex" on. */
    String path(String separator) {
        return spec.qualifiedName(separator);
    }

    List<OptionSpec> options() {
        return spec.options().stream().filter(option -> !option.hidden()).toList();
    }

    String summary() {
        return firstSentence(spec.usageMessage().description());
    }

    boolean takesFiles() {
        return spec.positionalParameters().stream().anyMatch(CommandModel::isFile);
    }

    /** The fixed words that its operands may be. */
    List<String> operandChoices() {
        return spec.positionalParameters().stream()
                .flatMap(operand -> choices(operand).stream())
                .toList();
    }

    static boolean takesValue(OptionSpec option) {
        return option.arity().min() > 0;
    }

    static boolean isFile(ArgSpec argument) {
        return Arrays.asList(argument.auxiliaryTypes()).contains(Path.class)
                || FILE.matcher(argument.paramLabel()).find();
    }

    static List<String> choices(ArgSpec argument) {
        if (WORDS.matcher(argument.paramLabel()).matches()) {
            return List.of(argument.paramLabel().split("\\|", -1));
        }
        List<String> choices = new ArrayList<>();
        if (argument.completionCandidates() != null) {
            argument.completionCandidates().forEach(choice -> choices.add(choice.toLowerCase(Locale.ROOT)));
        }
        return choices;
    }

    static String firstSentence(String... description) {
        return text(description).replaceAll("\\s+", " ").replaceFirst("\\.( .*)?$", "");
    }

    /** Picocli's texts are format strings. */
    static String text(String... lines) {
        return String.join("\n", lines).replace("%n", "\n").replace("%%", "%");
    }
}
