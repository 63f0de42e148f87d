package dev.jobplex.programs.isolation;

import dev.jobplex.access.Ability;
import dev.jobplex.access.Authority;
import dev.jobplex.access.Permission;
import dev.jobplex.engine.Supervision;
import dev.jobplex.programs.Abend;
import dev.jobplex.programs.StepContext;
import dev.jobplex.records.Printable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What one step may do on the host. Each refusal is an {@link Abend}: S306 for code, S913 for a path.
 *
 * @param console is told of each refusal, even of one that the program survives
 */
public record Rights(Authority authority, Isolation isolation, Supervision supervision, Consumer<String> console) {
    private static final Path NOWHERE = Path.of("/dev/null");

    public static Rights of(StepContext step) {
        return new Rights(step.authority(), step.site().isolation(), step.supervision(), step::systemLog);
    }

    /** Whether nothing is withheld from the step. */
    public boolean areMembersOwn() {
        return authority.isSiteOwner() && isolation.owner() == null;
    }

    /** Refuses a user who lacks the permission, naming the program or feature {@code what}. */
    public void requireCode(String what) {
        if (!authority.has(Permission.CODE)) {
            throw refusal(Permission.CODE, what, "JPX470E", "RUNNING CODE OF ONE'S OWN " + lacking(Permission.CODE));
        }
    }

    private void requirePaths(String what) {
        if (!authority.has(Permission.PATHS)) {
            throw refusal(Permission.PATHS, what, "JPX471E", "NAMING THE HOST'S FILES " + lacking(Permission.PATHS));
        }
    }

    /** For a feature that has the member's own rights, whichever Unix user the job has. */
    public void requireMembersRights(Permission permission, String what, String feature) {
        if (permission == Permission.CODE) {
            requireCode(what);
        } else {
            requirePaths(what);
        }
        if (!authority.can(Ability.ADMINISTER) && Account.isMemberRoot()) {
            throw refusal(
                    permission, what, "JPX472E", feature + " WOULD HAVE ROOT'S RIGHTS, AND SO IS FOR ADMINS ONLY");
        }
    }

    /** A file that the job names, to be opened with the rights of its Unix user. */
    public HostFile reach(Path path) throws IOException {
        if (path.equals(NOWHERE)) {
            return HostFile.direct(path);
        }
        requireNameable(path);
        Optional<Account> account = account();
        return account.isPresent() ? new AccountFile(path, account.get(), supervision) : HostFile.direct(path);
    }

    public void requireNameable(Path path) throws IOException {
        requirePaths(path.toString());
        if (!authority.isSiteOwner() && ClosedFolders.hold(isolation.closed(), path)) {
            throw refusal(
                    Permission.PATHS,
                    path.toString(),
                    "JPX473E",
                    "NO USER MAY NAME A FILE IN THE SITE'S HOME OR DATA FOLDER, OR IN /proc");
        }
    }

    /** Empty if the step's processes run as the member does. */
    Optional<Account> account() throws IOException {
        String name = authority.isSiteOwner()
                ? isolation.owner()
                : Objects.requireNonNullElse(authority.unixUser(), isolation.users());
        if (name == null || !Account.isMemberRoot()) {
            return Optional.empty();
        }
        try {
            Account account =
                    UnixUsers.find(name.equals(Isolation.PER_USER) ? UnixUsers.uidFor(authority.user()) : name);
            ClosedFolders.closeTo(isolation.closed(), account);
            return Optional.of(account);
        } catch (UnfitAccount e) {
            throw new Abend(
                    "S306",
                    0x0C,
                    "JPX474E THE JOBS OF " + authority.user() + " CANNOT RUN AS THE UNIX USER " + name + ": "
                            + e.getMessage() + remedy());
        }
    }

    private String remedy() {
        return authority.isSiteOwner()
                ? ""
                : "; AN ADMIN CHOOSES ANOTHER WITH: jobplex user change " + authority.user() + " --unix-user NAME";
    }

    private String lacking(Permission permission) {
        // The option replaces all that the user has.
        String all = Stream.of(Permission.values())
                .filter(each -> each == permission || authority.has(each))
                .map(Rights::nameOf)
                .collect(Collectors.joining(","));
        return "NEEDS THE PERMISSION " + nameOf(permission) + "; AN ADMIN GRANTS IT WITH: jobplex user change "
                + authority.user() + " --allow " + all;
    }

    private static String nameOf(Permission permission) {
        return permission.name().toLowerCase(Locale.ROOT);
    }

    private Abend refusal(Permission permission, String what, String id, String why) {
        String shown = Printable.of(what);
        console.accept(String.format(
                Locale.ROOT,
                "ICH408I USER(%-8s) %s CL(%-8s) INSUFFICIENT ACCESS AUTHORITY",
                authority.user(),
                shown,
                permission));
        String message = id + " " + shown + " - " + why;
        return permission == Permission.CODE ? new Abend("S306", 0x30, message) : new Abend("S913", 0x38, message);
    }
}
