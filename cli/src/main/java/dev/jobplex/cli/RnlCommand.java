package dev.jobplex.cli;

import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.RnlStatus;
import dev.jobplex.rnl.ResourceNameLists;
import dev.jobplex.rnl.RnlException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Show and change the resource name lists of the running cluster.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {RnlCommand.Show.class, RnlCommand.Change.class, RnlCommand.Cancel.class})
final class RnlCommand {
    private static final Duration POLL = Duration.ofMillis(250);

    private static RnlStatus fetch(Session session) throws IOException, InterruptedException {
        return session.call(Request.of("GET", "rnls"), RnlStatus.class);
    }

    private static void noteDelays(RnlStatus status, List<String> told, Terminal terminal) {
        status.delayedBy().stream()
                .filter(delay -> !told.contains(delay))
                .forEach(delay -> terminal.note("The change waits: " + delay));
    }

    @Command(name = "show", description = "Print the RNLDEF statements in force, and any change under way.")
    static final class Show implements Verb {
        @Mixin
        JsonOption json;

        @Override
        public int run(Context context) throws IOException, InterruptedException {
            RnlStatus status;
            try (Session session = Session.withRunningMember(context)) {
                status = fetch(session);
            }
            Terminal terminal = context.terminal();
            if (json.wanted) {
                terminal.printJson(status);
                return Exit.SUCCESS;
            }
            // Standard output can be saved as an rnl-file.
            terminal.println(statements(status.inForce()));
            terminal.flush();
            if (status.coming() != null) {
                terminal.note("A change to these is under way:\n" + statements(status.coming()));
                noteDelays(status, List.of(), terminal);
            }
            return Exit.SUCCESS;
        }

        private static String statements(String text) {
            return text.isBlank() ? "/* No statements: every data set is locked globally. */" : text.stripTrailing();
        }
    }

    @Command(
            name = "set",
            description = {
                "Replace the lists on every member.",
                "The change waits for the jobs that hold or await a name whose scope it changes."
            })
    static final class Change implements Verb {
        @Parameters(paramLabel = "FILE", description = "RNLDEF statements; - is standard input.")
        String file = "";

        @Option(names = "--wait", description = "Return once every member works by the lists.")
        boolean wait;

        @Mixin
        JsonOption json;

        @Override
        public int run(Context context) throws IOException, InterruptedException {
            Terminal terminal = context.terminal();
            var input = new InputFile(file, terminal);
            String text = read(input);
            String wanted = normalForm(input.displayName(), text);
            Request request =
                    Request.of("PUT", "rnls").with("file", input.displayName()).twiceIsHarmless();
            RnlStatus status;
            try (Session session = Session.withRunningMember(context)) {
                status = session.repeatable(
                        member -> member.call(request, text.getBytes(StandardCharsets.UTF_8), RnlStatus.class));
                noteDelays(status, List.of(), terminal);
                while (wait && isUnfinished(status, wanted)) {
                    Thread.sleep(POLL.toMillis());
                    List<String> told = status.delayedBy();
                    status = fetch(session);
                    noteDelays(status, told, terminal);
                }
            }
            boolean inForce = !isSame(status.coming(), wanted);
            if (inForce && !isSame(status.inForce(), wanted)) {
                throw ApiException.conflict("the change was cancelled or replaced; see 'jobplex rnl show'");
            }
            if (json.wanted) {
                terminal.printJson(status);
            } else if (inForce) {
                terminal.println("The new lists are in force.");
            } else {
                terminal.println("The change is under way; 'jobplex rnl show' says what it waits for.");
            }
            terminal.flush();
            terminal.note("Put the same statements in every member's rnl-file before it restarts:"
                    + " with other lists it is refused, or, if it is the first to start, puts them in force.");
            return Exit.SUCCESS;
        }

        /** Whether this change is still to come, or a member has yet to follow the lists in force. */
        private static boolean isUnfinished(RnlStatus status, String wanted) {
            return status.coming() == null ? !status.delayedBy().isEmpty() : isSame(status.coming(), wanted);
        }

        private static String read(InputFile input) throws IOException {
            try (InputStream in = input.open()) {
                return ResourceNameLists.text(input.displayName(), in);
            } catch (RnlException e) {
                throw ApiException.badInput(String.valueOf(e.getMessage()));
            }
        }

        private static boolean isSame(@Nullable String statements, String wanted) {
            return statements != null
                    && normalForm("the member's lists", statements).equals(wanted);
        }

        private static String normalForm(String fileName, String text) {
            try {
                return ResourceNameLists.parse(fileName, text).text();
            } catch (RnlException e) {
                throw ApiException.badInput(String.valueOf(e.getMessage()));
            }
        }
    }

    @Command(name = "cancel", description = "Give up the change under way; the lists in force stay.")
    static final class Cancel implements Verb {
        @Mixin
        JsonOption json;

        @Override
        public int run(Context context) throws IOException, InterruptedException {
            try (Session session = Session.withRunningMember(context)) {
                RnlStatus before = fetch(session);
                Request request = Request.of("POST", "rnls", "cancel").twiceIsHarmless();
                RnlStatus status = session.call(request, RnlStatus.class);
                if (!status.inForce().equals(before.inForce())) {
                    throw ApiException.conflict("the change took effect before it could be cancelled");
                }
                if (json.wanted) {
                    context.terminal().printJson(status);
                } else {
                    context.terminal()
                            .println(before.coming() == null ? "No change is under way." : "The change is cancelled.");
                }
            }
            return Exit.SUCCESS;
        }
    }
}
