package dev.jobplex.cli;

import dev.jobplex.access.Ability;
import dev.jobplex.access.Permission;
import dev.jobplex.access.Role;
import dev.jobplex.access.UserNames;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.SessionInfo;
import dev.jobplex.member.api.UserInfo;
import java.io.IOException;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {"Add, list, change and remove the site's users.", AccountVerb.HOSTING_HELP},
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            UserCommand.Add.class,
            UserCommand.All.class,
            UserCommand.Show.class,
            UserCommand.Change.class,
            UserCommand.Password.class,
            UserCommand.Disable.class,
            UserCommand.Enable.class,
            UserCommand.Remove.class
        })
final class UserCommand {
    private static final String NAME_HELP = "A user id: 1 to 8 letters, digits, $, # or @, in either case.";
    private static final String ROLE_HELP = "viewer, submitter, operator or admin.";
    private static final int SHORT_PASSWORD = 8;

    private static String table(UserInfo... users) {
        var table = new Table("USER", "ROLE", "ALLOWED", "UNIX-USER", "STATE", "ADDED");
        for (UserInfo user : users) {
            String allowed = user.permissions().stream()
                    .map(permission -> permission.name().toLowerCase(Locale.ROOT))
                    .collect(Collectors.joining(","));
            String enabled = user.hasPassword() ? "enabled" : "tokens-only";
            table.add(
                    user.name(),
                    user.role(),
                    allowed.isEmpty() ? null : allowed,
                    user.unixUser(),
                    user.disabled() ? "disabled" : enabled,
                    Words.localTime(user.added()));
        }
        return table.toString();
    }

    private static UserInfo change(Session session, String name, UserInfo.Change change)
            throws IOException, InterruptedException {
        return session.send(Request.of("PUT", "users", name).twiceIsHarmless(), change, UserInfo.class);
    }

    private static SessionInfo caller(Session session) throws IOException, InterruptedException {
        return session.call(Request.of("GET", "session"), SessionInfo.class);
    }

    private static String nameOr(SessionInfo caller, @Nullable String name) {
        if (name == null && UserNames.parse(caller.user()).isEmpty()) {
            throw ApiException.badInput("the home folder's token is no user's: name a user");
        }
        return name == null ? caller.user() : name;
    }

    private static void warnOf(@Nullable String password, Terminal terminal) {
        if (password != null && password.length() < SHORT_PASSWORD) {
            terminal.warn("a password of fewer than " + SHORT_PASSWORD + " characters is easy to guess");
        }
        if (password != null && !password.equals(password.strip())) {
            terminal.warn("the password begins or ends with a blank, which is part of it");
        }
    }

    /** What reaches past Jobplex into the host. */
    static final class HostOptions {
        @Option(
                names = "--allow",
                split = ",",
                paramLabel = "WHAT",
                description = "All their permissions: code (to run their own), paths (to name the host's files), or"
                        + " none. Until it is given, an admin has both and others none.")
        @Nullable
        List<String> allowed;

        @Option(
                names = "--unix-user",
                paramLabel = "NAME",
                description = "The account, UID or UID:GID that a root member runs their code as; '' is the default.")
        @Nullable
        String unixUser;

        @Nullable
        Set<Permission> permissions() {
            if (allowed == null) {
                return null;
            }
            Set<Permission> permissions = EnumSet.noneOf(Permission.class);
            if (!String.join(",", allowed).equalsIgnoreCase("none")) {
                allowed.forEach(word -> permissions.add(permission(word)));
            }
            return permissions;
        }

        private static Permission permission(String word) {
            return Arrays.stream(Permission.values())
                    .filter(permission -> permission.name().equalsIgnoreCase(word.strip()))
                    .findFirst()
                    .orElseThrow(() -> ApiException.badInput(
                            "--allow takes code, paths, both, or none alone, not '" + word + "'"));
        }
    }

    @Command(name = "add", description = "Add a user.")
    static final class Add extends AccountVerb {
        @Parameters(paramLabel = "NAME", description = NAME_HELP)
        String name = "";

        @Option(names = "--role", required = true, paramLabel = "ROLE", description = ROLE_HELP)
        Role role = Role.VIEWER;

        @Mixin
        HostOptions host = new HostOptions();

        @Mixin
        PasswordInput input = new PasswordInput();

        @Option(names = "--no-password", description = "For a program, which will have only tokens.")
        boolean withoutPassword;

        @Override
        Result perform(Session session, Terminal terminal) throws IOException, InterruptedException {
            if (withoutPassword && input.fromStdin) {
                throw ApiException.badInput("--no-password and --password-stdin exclude each other");
            }
            Set<Permission> permissions = host.permissions();
            String password = withoutPassword ? null : input.chosen(terminal);
            var draft = new UserInfo.Draft(name, role, password, permissions, host.unixUser);
            UserInfo user = session.send(Request.of("POST", "users"), draft, UserInfo.class);
            warnOf(password, terminal);
            return new Result(user, user.name() + " added");
        }
    }

    @Command(name = "list", description = "List the users.")
    static final class All extends AccountVerb {
        @Override
        Result perform(Session session, Terminal terminal) throws IOException, InterruptedException {
            UserInfo[] users = session.call(Request.of("GET", "users"), UserInfo[].class);
            return new Result(users, table(users));
        }
    }

    @Command(name = "show", description = "Show a user, by default yourself.")
    static final class Show extends AccountVerb {
        @Parameters(arity = "0..1", paramLabel = "NAME", description = NAME_HELP)
        @Nullable
        String name;

        @Override
        Result perform(Session session, Terminal terminal) throws IOException, InterruptedException {
            UserInfo user = session.call(Request.of("GET", "users", nameOr(caller(session), name)), UserInfo.class);
            return new Result(user, table(user));
        }
    }

    @Command(name = "change", description = "Change a user's role, permissions or Unix user.")
    static final class Change extends AccountVerb {
        @Parameters(paramLabel = "NAME", description = NAME_HELP)
        String name = "";

        @Option(names = "--role", paramLabel = "ROLE", description = ROLE_HELP)
        @Nullable
        Role role;

        @Mixin
        HostOptions host = new HostOptions();

        @Override
        Result perform(Session session, Terminal terminal) throws IOException, InterruptedException {
            if (role == null && host.allowed == null && host.unixUser == null) {
                throw ApiException.badInput("say what to change, with --role, --allow or --unix-user");
            }
            UserInfo user = change(session, name, new UserInfo.Change(role, host.permissions(), host.unixUser, null));
            return new Result(user, table(user));
        }
    }

    @Command(
            name = "password",
            description = {
                "Change a password, by default your own, and end that user's sign-ins.",
                "Unless you are an admin who names the user, it takes the old one too: on standard input, that comes"
                        + " on the line before."
            })
    static final class Password extends AccountVerb {
        @Parameters(arity = "0..1", paramLabel = "NAME", description = NAME_HELP)
        @Nullable
        String name;

        @Mixin
        PasswordInput input = new PasswordInput();

        @Override
        Result perform(Session session, Terminal terminal) throws IOException, InterruptedException {
            SessionInfo caller = caller(session);
            String user = nameOr(caller, name);
            UserInfo.NewPassword change;
            if (name == null
                    || (user.equalsIgnoreCase(caller.user())
                            && !caller.abilities().contains(Ability.ADMINISTER))) {
                List<String> both = input.oldAndNew(terminal);
                change = new UserInfo.NewPassword(both.get(1), both.get(0));
            } else {
                change = new UserInfo.NewPassword(input.chosen(terminal), null);
            }
            UserInfo changed = session.send(Request.of("PUT", "users", user, "password"), change, UserInfo.class);
            warnOf(change.password(), terminal);
            return new Result(changed, changed.name() + " has a new password and is signed out; their tokens stay");
        }
    }

    @Command(name = "disable", description = "Refuse a user's password and tokens, and take their jobs' rights.")
    static final class Disable extends AccountVerb {
        @Parameters(paramLabel = "NAME", description = NAME_HELP)
        String name = "";

        @Override
        Result perform(Session session, Terminal terminal) throws IOException, InterruptedException {
            UserInfo user = change(session, name, new UserInfo.Change(null, null, null, true));
            return new Result(user, user.name() + " disabled");
        }
    }

    @Command(name = "enable", description = "Let a disabled user in again.")
    static final class Enable extends AccountVerb {
        @Parameters(paramLabel = "NAME", description = NAME_HELP)
        String name = "";

        @Override
        Result perform(Session session, Terminal terminal) throws IOException, InterruptedException {
            UserInfo user = change(session, name, new UserInfo.Change(null, null, null, false));
            return new Result(user, user.name() + " enabled");
        }
    }

    @Command(name = "remove", description = "Remove a user with their tokens and rules. Their jobs and data sets stay.")
    static final class Remove extends AccountVerb {
        @Parameters(paramLabel = "NAME", description = NAME_HELP)
        String name = "";

        @Override
        Result perform(Session session, Terminal terminal) throws IOException, InterruptedException {
            UserInfo user = session.call(Request.of("DELETE", "users", name), UserInfo.class);
            terminal.note("The jobs' output and the data sets of " + user.name()
                    + " stay, and would be open to a new user of that name.");
            return new Result(user, user.name() + " removed");
        }
    }
}
