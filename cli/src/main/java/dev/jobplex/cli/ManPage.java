package dev.jobplex.cli;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** A command's help in the macros of man(7). */
final class ManPage {
    private static final String ENVIRONMENT = """
            .SH ENVIRONMENT
            .TP
            .B JOBPLEX_HOME
            The folder that holds all state, and the settings in jobplex.yaml.
            .TP
            .BR JOBPLEX_URL ", " JOBPLEX_TOKEN
            A remote member, and the token to show to it.
            .TP
            .BR JAVA_HOME ", " JOBPLEX_JAVA_OPTS
            The Java to run in place of the one on the PATH, and further options for it.
            .TP
            .B JOBPLEX_CACHE
            The folder of the class data archive (default \\(ti/.cache/jobplex), or off.
            """;

    private final CommandModel command;
    private final CommandSpec spec;
    private final StringBuilder page = new StringBuilder();

    private ManPage(CommandModel command) {
        this.command = command;
        spec = command.spec();
    }

    static String of(CommandModel command) {
        return new ManPage(command).write();
    }

    private String write() {
        String version = Objects.requireNonNullElse(ManPage.class.getPackage().getImplementationVersion(), "");
        line(".TH \"" + command.path("-").toUpperCase(Locale.ROOT) + "\" 1 \"\" \"Jobplex " + version + "\"");
        // Neither hyphens nor stretched lines, which would garble options.
        line(".nh\n.ad l\n.SH NAME");
        line(escaped(command.path("-")) + " \\- " + escaped(command.summary()));
        line(".SH SYNOPSIS");
        line(escaped(synopsis()));
        paragraphs("DESCRIPTION", spec.usageMessage().description());
        items("COMMANDS", command.subcommands().stream().map(ManPage::subcommand));
        items("OPERANDS", spec.positionalParameters().stream().map(ManPage::operand));
        items("OPTIONS", command.options().stream().map(ManPage::option));
        paragraphs("NOTES", spec.usageMessage().footer());
        if (spec.parent() == null) {
            page.append(ENVIRONMENT);
        } else {
            line(".SH SEE ALSO\n" + reference(new CommandModel(spec.parent())));
        }
        return page.toString();
    }

    private String synopsis() {
        return new Help(spec, Help.defaultColorScheme(Help.Ansi.OFF))
                .synopsis(0)
                .replaceAll("\\s+", " ")
                .strip();
    }

    private void paragraphs(String title, String... lines) {
        String text = CommandModel.text(lines).strip();
        if (!text.isEmpty()) {
            line(".SH " + title + "\n" + escaped(text).replaceAll("\n\n+", "\n.PP\n"));
        }
    }

    private void items(String title, Stream<String> items) {
        List<String> all = items.toList();
        if (!all.isEmpty()) {
            line(".SH " + title);
            all.forEach(item -> line(".TP\n" + item));
        }
    }

    private static String subcommand(CommandModel below) {
        return reference(below) + "\n" + escaped(below.summary()) + ".";
    }

    private static String reference(CommandModel other) {
        return "\\fB" + escaped(other.path("-")) + "\\fR(1)";
    }

    private static String operand(PositionalParamSpec operand) {
        return "\\fI" + escaped(operand.paramLabel()) + "\\fR" + below(operand.description());
    }

    private static String option(OptionSpec option) {
        String names = Stream.of(option.names())
                .map(name -> "\\fB" + escaped(name) + "\\fR")
                .collect(Collectors.joining(", "));
        String value = CommandModel.takesValue(option) ? "=\\fI" + escaped(option.paramLabel()) + "\\fR" : "";
        return names + value + below(option.description());
    }

    private static String below(String... description) {
        return description.length == 0 ? "" : "\n" + escaped(CommandModel.text(description));
    }

    /** What the user may copy must not turn into typographic marks, and a leading dot would make a request. */
    private static String escaped(String text) {
        return text.replace("\\", "\\e")
                .replace("-", "\\-")
                .replace("'", "\\(aq")
                .replace("`", "\\(ga")
                .replace("~", "\\(ti")
                .replace("^", "\\(ha")
                .replaceAll("(?m)^\\.", "\\\\&.");
    }

    private void line(String text) {
        page.append(text).append('\n');
    }
}
