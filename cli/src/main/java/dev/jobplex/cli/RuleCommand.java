package dev.jobplex.cli;

import dev.jobplex.access.Level;
import dev.jobplex.access.Role;
import dev.jobplex.access.Rule;
import dev.jobplex.access.Subject;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.RuleInfo;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {"Say who may read, update and alter which data sets.", AccountVerb.HOSTING_HELP},
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {RuleCommand.Put.class, RuleCommand.All.class, RuleCommand.Remove.class, RuleCommand.Check.class})
final class RuleCommand {
    private static final String PATTERN_HELP = "As in RACF: %% is one character, * the rest of a qualifier, and ** any"
            + " qualifiers. Quote it for the shell, as in 'PROD.**'.";

    private static String phrase(RuleInfo rule) {
        return Rule.of(rule.pattern(), rule.subject(), rule.level()).toString();
    }

    /** Whom a rule is for. */
    static final class Whom {
        @Option(names = "--user", paramLabel = "NAME", description = "For one user.")
        @Nullable
        String user;

        @Option(names = "--role", paramLabel = "ROLE", description = "For every viewer, submitter or operator.")
        @Nullable
        Role role;

        @Option(names = "--everyone", description = "For every user.")
        boolean everyone;

        String subject() {
            if (user != null) {
                return Subject.user(user).text();
            }
            if (role == null && !everyone) {
                throw ApiException.badInput("say whom the rule is for, with --user, --role or --everyone");
            }
            return (role == null ? Subject.EVERYONE : Subject.role(role)).text();
        }
    }

    @Command(name = "set", description = "Add a rule, or change its level.")
    static final class Put extends AccountVerb {
        @Parameters(index = "0", paramLabel = "PATTERN", description = PATTERN_HELP)
        String pattern = "";

        @Parameters(index = "1", paramLabel = "LEVEL", description = "none, read, update or alter.")
        Level level = Level.NONE;

        @ArgGroup(multiplicity = "1")
        Whom whom = new Whom();

        @Override
        Result perform(Session session, Terminal terminal) throws IOException, InterruptedException {
            var wanted = new RuleInfo(pattern, whom.subject(), level);
            RuleInfo rule = session.send(Request.of("PUT", "rules").twiceIsHarmless(), wanted, RuleInfo.class);
            if (rule.pattern().endsWith("*") && !rule.pattern().contains("**")) {
                terminal.note("A * stays within one qualifier; end the pattern with .** to cover longer names too.");
            }
            if (whom.role == Role.VIEWER && level.allows(Level.UPDATE)) {
                terminal.note("A viewer only ever reads, so this rule gives no more than READ.");
            }
            return new Result(rule, "set " + phrase(rule));
        }
    }

    @Command(name = "list", description = "List the rules. Of those that apply, the first decides.")
    static final class All extends AccountVerb {
        @Override
        Result perform(Session session, Terminal terminal) throws IOException, InterruptedException {
            RuleInfo[] rules = session.call(Request.of("GET", "rules"), RuleInfo[].class);
            var table = new Table("PATTERN", "LEVEL", "FOR");
            for (RuleInfo rule : rules) {
                table.add(
                        rule.pattern(),
                        rule.level(),
                        Subject.parse(rule.subject()).phrase());
            }
            return new Result(rules, table.toString());
        }
    }

    @Command(name = "remove", description = "Remove a rule.")
    static final class Remove extends AccountVerb {
        @Parameters(paramLabel = "PATTERN", description = "As the rule has it.")
        String pattern = "";

        @ArgGroup(multiplicity = "1")
        Whom whom = new Whom();

        @Override
        Result perform(Session session, Terminal terminal) throws IOException, InterruptedException {
            Request request =
                    Request.of("DELETE", "rules").with("pattern", pattern).with("subject", whom.subject());
            RuleInfo rule = session.call(request, RuleInfo.class);
            return new Result(rule, "removed " + phrase(rule));
        }
    }

    @Command(name = "check", description = "Show a user's access to a data set, and the rule that decides it.")
    static final class Check extends AccountVerb {
        @Parameters(index = "0", paramLabel = "USER", description = "Yourself, or for an admin anyone.")
        String user = "";

        @Parameters(index = "1", paramLabel = "DSN", description = "A data set, which need not exist.")
        String dsname = "";

        @Override
        Result perform(Session session, Terminal terminal) throws IOException, InterruptedException {
            Request request =
                    Request.of("GET", "rules", "check").with("user", user).with("dsname", dsname);
            RuleInfo.Verdict verdict = session.call(request, RuleInfo.Verdict.class);
            return new Result(
                    verdict,
                    verdict.user() + " has " + verdict.level() + " on " + verdict.dsname() + ": " + verdict.reason());
        }
    }
}
