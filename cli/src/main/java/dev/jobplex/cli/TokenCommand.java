package dev.jobplex.cli;

import dev.jobplex.access.Credential;
import dev.jobplex.access.Secret;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.TokenInfo;
import java.io.IOException;
import java.time.Instant;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {"Create, list and revoke users' tokens, for JOBPLEX_TOKEN.", AccountVerb.HOSTING_HELP},
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {TokenCommand.Create.class, TokenCommand.All.class, TokenCommand.Revoke.class})
final class TokenCommand {
    @Command(name = "create", description = "Create a token and print it. It is never shown again.")
    static final class Create extends AccountVerb {
        private static final Pattern TIME = Pattern.compile("([0-9]{1,9})([smhd])");

        @Option(names = "--user", paramLabel = "NAME", description = "Whose it is (default: yours).")
        @Nullable
        String user;

        @Option(names = "--label", paramLabel = "TEXT", description = "What it is for.")
        @Nullable
        String label;

        @Option(
                names = "--expires",
                paramLabel = "TIME",
                description = "How long it lasts, as 12h or 90d (default: for good).")
        @Nullable
        String expires;

        @Override
        Result perform(Session session, Terminal terminal) throws IOException, InterruptedException {
            var draft = new TokenInfo.Draft(user, label, expires == null ? null : seconds(expires));
            TokenInfo token = session.send(Request.of("POST", "tokens"), draft, TokenInfo.class);
            if (!json.wanted) {
                terminal.note(
                        "This token of " + token.user() + " has the id " + token.id() + ". It is shown only now.");
            }
            return new Result(token, Objects.requireNonNull(token.token()));
        }

        private static long seconds(String text) {
            Matcher time = TIME.matcher(text.toLowerCase(Locale.ROOT));
            if (!time.matches()) {
                throw ApiException.badInput(
                        "--expires must be a time such as 30s, 15m, 12h or 90d, not '" + text + "'");
            }
            return Amounts.wholeTime(time).toSeconds();
        }
    }

    @Command(name = "list", description = "List your tokens, or for an admin everyone's.")
    static final class All extends AccountVerb {
        @Option(names = "--user", paramLabel = "NAME", description = "Only this user's.")
        @Nullable
        String user;

        @Override
        Result perform(Session session, Terminal terminal) throws IOException, InterruptedException {
            TokenInfo[] tokens = session.call(Request.of("GET", "tokens").with("user", user), TokenInfo[].class);
            var table = new Table("ID", "USER", "CREATED", "EXPIRES", "LAST-USED", "LABEL");
            for (TokenInfo token : tokens) {
                table.add(
                        token.id(),
                        token.user(),
                        local(token.created()),
                        local(token.expires()),
                        local(token.lastUsed()),
                        token.label());
            }
            return new Result(tokens, table.toString());
        }

        private static @Nullable String local(@Nullable Instant time) {
            return time == null ? null : Words.localTime(time);
        }
    }

    @Command(name = "revoke", description = "End a token, and the sign-ins that were made with it.")
    static final class Revoke extends AccountVerb {
        @Parameters(paramLabel = "ID", description = "As 'jobplex token list' shows it, or the token itself.")
        String id = "";

        @Override
        Result perform(Session session, Terminal terminal) throws IOException, InterruptedException {
            String known = Secret.resembles(id) ? Credential.idOf(Secret.digest(id)) : id;
            TokenInfo token = session.call(Request.of("DELETE", "tokens", known), TokenInfo.class);
            return new Result(token, "token " + token.id() + " of " + token.user() + " revoked");
        }
    }
}
