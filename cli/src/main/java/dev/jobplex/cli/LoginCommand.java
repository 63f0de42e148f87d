package dev.jobplex.cli;

import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.SessionInfo;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Sign in to the member that --url or JOBPLEX_URL names.",
            "Later commands for that URL use the sign-in, until it times out or you log out."
        })
final class LoginCommand implements Verb {
    @Option(names = "--user", paramLabel = "NAME", description = "Your user id (default: from your login name).")
    @Nullable
    String user;

    @Mixin
    PasswordInput input = new PasswordInput();

    @Mixin
    JsonOption json;

    /** The reply's token is a bearer credential, which times out as any sign-in does. */
    static SessionInfo signIn(Context context, String user, String password) throws IOException, InterruptedException {
        try (Session session = Session.withRunningMember(context.withoutCredential())) {
            return session.send(
                    Request.of("POST", "session").twiceIsHarmless(),
                    new SessionInfo.Request(user, password, null, null, false),
                    SessionInfo.class);
        }
    }

    /** What to know before typing a password. */
    static List<String> cautions(Context context) {
        return (context.isRemote() ? context.namedUrls() : List.<URI>of())
                .stream()
                        .filter(url -> Endpoint.exposesCredential(url, context))
                        .map(url -> "the password goes to " + url + " unencrypted")
                        .toList();
    }

    static void requireUrl(Context context) {
        if (!context.isRemote()) {
            throw ApiException.badInput("name the member with --url or JOBPLEX_URL; on its own home folder, commands"
                    + " use the folder's token and need no login");
        }
    }

    @Override
    public int run(Context context) throws IOException, InterruptedException {
        requireUrl(context);
        Terminal terminal = context.terminal();
        // Finding the member warns of plain text, which is to come before the password is typed.
        context.withoutCredential().member();
        String name = Objects.requireNonNullElseGet(user, Submitter::owner);
        SessionInfo signedIn = signIn(context, name, input.existing(terminal, name));
        for (URI url : context.namedUrls()) {
            new Logins(context.home()).keep(url, Objects.requireNonNull(signedIn.token()));
        }
        if (!context.environment().getOrDefault("JOBPLEX_TOKEN", "").isBlank()) {
            terminal.warn("JOBPLEX_TOKEN is set, and commands use it rather than this login");
        }
        if (json.wanted) {
            terminal.printJson(signedIn.withoutToken());
        } else {
            terminal.println("signed in as " + signedIn.user() + " (" + signedIn.role() + ")");
        }
        return Exit.SUCCESS;
    }
}
