package dev.jobplex.cli;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** Parses a command line and runs its verb. */
@Command(
        name = "jobplex",
        description = "Runs z/OS JCL on Linux.",
        synopsisSubcommandLabel = "COMMAND",
        footer = {
            "",
            "State lives in JOBPLEX_HOME (default ~/.jobplex). 'jobplex COMMAND --help' describes a command.",
            "Exit codes: 0 success; 1 a job or a check failed; 2 a wrong call or bad input;",
            "3 the member cannot be reached, or refuses."
        })
final class Jobplex {
    private static final int HELP_WIDTH = 100;
    private static final List<String> VERBS = List.of(
            "run",
            "check",
            "plan",
            "schedule",
            "compile",
            "start",
            "stop",
            "info",
            "submit",
            "wait",
            "jobs",
            "status",
            "groups",
            "group",
            "output",
            "hold",
            "release",
            "cancel",
            "restart",
            "purge",
            "locks",
            "members",
            "drain",
            "resume",
            "rnl",
            "command",
            "console",
            "web",
            "log",
            "events",
            "user",
            "token",
            "rule",
            "login",
            "logout",
            "dataset",
            "cluster",
            "bus",
            "backup",
            "restore",
            "migrate",
            "osh",
            "orchadmin",
            "doctor",
            "completion",
            "manual");

    @Option(
            names = "--url",
            paramLabel = "URL",
            scope = ScopeType.INHERIT,
            description = "The member to call, or several with commas between, with the token in JOBPLEX_TOKEN"
                    + " (default: JOBPLEX_URL, or else a member of the home folder).")
    @Nullable
    String url;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private final Terminal terminal;
    private final Map<String, String> environment;
    private final Host host;

    Jobplex(Terminal terminal, Map<String, String> environment, Host host) {
        this.terminal = terminal;
        this.environment = environment;
        this.host = host;
    }

    int execute(String... args) {
        try {
            try {
                return dispatch(parser(args).parseArgs(args));
            } finally {
                terminal.flush();
            }
        } catch (IOException | InterruptedException | RuntimeException e) {
            return Exit.report(e, terminal);
        }
    }

    /** Describing a verb to Picocli takes milliseconds, so a line that starts with one gets only that one. */
    CommandLine parser(String... args) {
        var parser = new CommandLine(this);
        for (String name : verbsFor(args)) {
            parser.addSubcommand(name, verb(name));
        }
        // Names of data sets and jobs may start with @.
        return parser.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(HELP_WIDTH);
    }

    private static List<String> verbsFor(String... args) {
        if (args.length == 1 && List.of("-V", "--version").contains(args[0])) {
            return List.of();
        }
        return args.length > 0 && VERBS.contains(args[0]) ? List.of(args[0]) : VERBS;
    }

    private int dispatch(ParseResult parsed) throws IOException, InterruptedException {
        List<CommandLine> path = parsed.asCommandLineList();
        CommandLine last = path.get(path.size() - 1);
        for (CommandLine level : path) {
            if (level.isUsageHelpRequested()) {
                terminal.println(usage(last));
                return Exit.SUCCESS;
            }
        }
        if (version) {
            String number = Jobplex.class.getPackage().getImplementationVersion();
            terminal.println("jobplex " + Objects.requireNonNullElse(number, "(unpackaged)"));
            return Exit.SUCCESS;
        }
        if (last.getCommand() instanceof Verb verb) {
            return verb.run(new Context(terminal, environment, host, url));
        }
        terminal.note(usage(last));
        return Exit.WRONG_CALL;
    }

    private static String usage(CommandLine command) {
        return command.getUsageMessage(CommandLine.Help.Ansi.OFF).stripTrailing();
    }

    private static Object verb(String name) {
        return switch (name) {
            case "run" -> new RunCommand();
            case "osh" -> new OshCommand();
            case "orchadmin" -> new OrchadminCommand();
            case "check" -> new CheckCommand();
            case "plan" -> new PlanCommand();
            case "schedule" -> new ScheduleCommand();
            case "compile" -> new CompileCommand();
            case "start" -> new StartCommand();
            case "stop" -> new StopCommand();
            case "info" -> new InfoCommand();
            case "submit" -> new SubmitCommand();
            case "wait" -> new WaitCommand();
            case "jobs" -> new JobsCommand();
            case "status" -> new StatusCommand();
            case "groups" -> new GroupsCommand();
            case "group" -> new GroupCommand();
            case "output" -> new OutputCommand();
            case "hold" -> new ControlCommand.Hold();
            case "release" -> new ControlCommand.Release();
            case "cancel" -> new ControlCommand.Cancel();
            case "restart" -> new ControlCommand.Restart();
            case "purge" -> new ControlCommand.Purge();
            case "locks" -> new LocksCommand();
            case "members" -> new MembersCommand();
            case "drain" -> new DrainCommand.Drain();
            case "resume" -> new DrainCommand.Resume();
            case "rnl" -> new RnlCommand();
            case "command" -> new OperatorCommand();
            case "console" -> new ConsoleCommand();
            case "web" -> new WebCommand();
            case "log" -> new LogCommand();
            case "events" -> new EventsCommand();
            case "user" -> new UserCommand();
            case "token" -> new TokenCommand();
            case "rule" -> new RuleCommand();
            case "login" -> new LoginCommand();
            case "logout" -> new LogoutCommand();
            case "dataset" -> new DatasetCommand();
            case "cluster" -> new ClusterCommand();
            case "bus" -> new BusCommand();
            case "backup" -> new BackupCommand();
            case "restore" -> new RestoreCommand();
            case "migrate" -> new MigrateCommand();
            case "doctor" -> new DoctorCommand();
            case "completion" -> new CompletionCommand();
            case "manual" -> new ManualCommand();
            default -> throw new IllegalArgumentException(name);
        };
    }
}
